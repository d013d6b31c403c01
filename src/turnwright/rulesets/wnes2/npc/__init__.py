"""The computer player. It plays from its view, and tries each order on a plan as a player's is."""

from random import Random

from turnwright.engine.graph import Graph
from turnwright.rulesets.wnes2.npc import army, economy, services, statecraft
from turnwright.rulesets.wnes2.npc.staff import Staff
from turnwright.rulesets.wnes2.orders import Order
from turnwright.rulesets.wnes2.planning.plan import Plan
from turnwright.rulesets.wnes2.settings import Settings
from turnwright.rulesets.wnes2.view import View


def suggest(view: View, graph: Graph, settings: Settings, random: Random) -> list[Order]:
    if view.turn == 0:
        # The default positions are its choice.
        return []
    staff = Staff(Plan(view, graph, settings), random)
    statecraft.answer_offers(staff)
    statecraft.seek_peace(staff)
    staff.choose_targets()
    army.attack(staff)
    services.fly(staff)
    services.ferry(staff)
    services.sail(staff)
    army.deploy(staff)
    statecraft.spy(staff)
    economy.spend(staff)
    return staff.plan.orders
