"""Judges a nation's orders in written order, against a plan built from its own view.

Adjudication builds the same plan and carries it out, so a receipt cannot disagree with the rules.
"""

from collections.abc import Callable, Sequence
from typing import Any

from turnwright.engine.graph import Graph
from turnwright.engine.turn import Verdict
from turnwright.rulesets.wnes2 import orders
from turnwright.rulesets.wnes2.orders import Order
from turnwright.rulesets.wnes2.planning import flights, home, moves, politics, setup, works
from turnwright.rulesets.wnes2.planning.plan import IllegalError, Plan
from turnwright.rulesets.wnes2.settings import Settings
from turnwright.rulesets.wnes2.view import View

# Each adds the order to the plan and gives its receipt, or refuses it and changes nothing.
_PLANNERS: dict[type, Callable[[Plan, Any], str]] = {
    orders.Build: works.build,
    orders.Upgrade: works.upgrade,
    orders.Place: setup.place,
    orders.Disband: moves.disband,
    orders.Move: moves.move,
    orders.Fortify: moves.fortify,
    orders.Sortie: flights.sortie,
    orders.Research: home.research,
    orders.Abandon: home.abandon,
    orders.Retreat: home.retreat,
    orders.LoseFirst: home.lose_first,
    orders.Mission: home.mission,
    orders.Publish: home.publish,
    orders.MoveCapital: home.move_capital,
    orders.ChangeGovernment: politics.change_government,
    orders.DeclareWar: politics.declare_war,
    orders.Propose: politics.propose,
    orders.Barter: politics.barter,
    orders.Answer: politics.answer,
    orders.Cancel: politics.cancel,
}


def add_order(plan: Plan, order: Order) -> Verdict:
    if not plan.view.turn and not isinstance(
        order, orders.Place | orders.Retreat | orders.LoseFirst
    ):
        return Verdict(False, "At set-up you only place your forces and facilities.")
    try:
        receipt = _PLANNERS[type(order)](plan, order)
    except IllegalError as refusal:
        return Verdict(False, str(refusal))
    plan.orders.append(order)
    return Verdict(True, receipt)


def judge(view: View, given: Sequence[Order], graph: Graph, settings: Settings) -> list[Verdict]:
    plan = Plan(view, graph, settings)
    # Anarchy comes first in the turn, wherever its order stands in the list.
    first = sorted(
        range(len(given)), key=lambda n: not isinstance(given[n], orders.ChangeGovernment)
    )
    verdicts = {number: add_order(plan, given[number]) for number in first}
    return [verdicts[number] for number in range(len(given))]
