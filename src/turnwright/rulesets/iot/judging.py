"""Takes a nation's orders through its plan, phase by phase and otherwise as written."""

from collections.abc import Callable, Sequence
from typing import Any

from turnwright.engine.turn import Verdict
from turnwright.rulesets.iot import (
    deployment,
    founding,
    orders,
    recruiting,
    roleplay,
    spending,
    treaties,
)
from turnwright.rulesets.iot.orders import Order
from turnwright.rulesets.iot.plan import IllegalError, Plan

Step = Callable[[Plan, Any], str]

_PHASES: list[dict[type, Step]] = [
    {orders.Describe: roleplay.describe, orders.BreakAlliance: treaties.break_alliance},
    {
        orders.DeclareWar: treaties.declare,
        orders.Propose: treaties.propose,
        orders.Answer: treaties.answer,
        orders.Release: treaties.release,
    },
    {
        orders.Recruit: recruiting.recruit,
        orders.Retrain: recruiting.retrain,
        orders.Build: recruiting.build,
        orders.FoundCity: recruiting.found_city,
        orders.MoveCapital: recruiting.move_capital,
        orders.Invest: spending.invest,
        orders.Raise: spending.raise_by,
        orders.Research: spending.research,
        orders.Undermine: spending.undermine,
        orders.Convert: spending.convert,
    },
    {orders.Spy: deployment.spy, orders.Post: deployment.post, orders.Move: deployment.move},
    # Before the other missions, which need the war that an attack may start.
    {orders.Attack: deployment.attack},
    {
        orders.Engage: deployment.sail,
        orders.Blockade: deployment.sail,
        orders.Bombard: deployment.strike,
        orders.Raid: deployment.strike,
    },
    {orders.Claim: spending.claim},
    {orders.Yield: spending.give_way},
]
_STEPS = {kind: step for phase in _PHASES for kind, step in phase.items()}
_PHASE_OF = {kind: number for number, phase in enumerate(_PHASES) for kind in phase}


def phase_of(order: Order) -> int:
    return _PHASE_OF[type(order)]


def attempt(plan: Plan, order: Order) -> Verdict:
    """Adds the order to the plan if it is legal, and otherwise leaves the plan as it was."""
    nation = plan.nation
    troops, unguarded = list(nation.troops), list(nation.unguarded)
    setting_up = founding.is_setting_up(plan.view.turn, nation)
    try:
        if setting_up and not isinstance(order, orders.Describe):
            return Verdict(True, founding.wish(plan, order))
        return Verdict(True, _STEPS[type(order)](plan, order))
    except IllegalError as error:
        nation.troops, nation.unguarded = troops, unguarded
        return Verdict(False, str(error))


def judge(plan: Plan, given: Sequence[Order]) -> list[Verdict]:
    in_phases = sorted(range(len(given)), key=lambda line: phase_of(given[line]))
    verdicts = {line: attempt(plan, given[line]) for line in in_phases}
    return [verdicts[line] for line in range(len(given))]
