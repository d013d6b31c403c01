"""The computer player."""

from random import Random

from turnwright.rulesets.warlord import npc_army
from turnwright.rulesets.warlord.founding import next_best
from turnwright.rulesets.warlord.npc_navy import Navy
from turnwright.rulesets.warlord.npc_staff import Staff
from turnwright.rulesets.warlord.orders import Answer, Build, Develop, Leave, Order, Pick, Research
from turnwright.rulesets.warlord.settings import Building
from turnwright.rulesets.warlord.state import Project, Terms
from turnwright.rulesets.warlord.view import View
from turnwright.rulesets.warlord.world import World

# A territory is worth its yield for this many turns.
_LAND_PRICE = 10
# Only the higher total counts, so more Attack than this is seldom needed.
_ENOUGH_ATTACK = 4


def best_orders(world: World[View], random: Random) -> list[Order]:
    staff = Staff(world)
    _talk(staff)
    if not world.board.own.founded:
        _found(staff, random)
        return staff.orders
    front = npc_army.front(staff)
    navy = Navy(staff, front)
    navy.sail()
    npc_army.attack(staff)
    npc_army.advance(staff, front)
    _invest(staff)
    _study(staff)
    navy.fit_out(staff.plan.points // 2 if front else staff.plan.points)
    npc_army.recruit(staff, front)
    return staff.orders


def _found(staff: Staff, random: Random) -> None:
    world, taken = staff.world, dict(staff.view.owners)
    free = [place for place in staff.graph.land if place not in taken]
    wishes: list[str] = []
    if free:
        # The best of a few, so that two computer players seldom start in one spot.
        few = random.sample(free, min(len(free), 6))
        place: str | None = max(few, key=lambda p: len(staff.graph.land_beside(p)))
        while place is not None and len(wishes) < world.settings.starting_territories:
            wishes.append(place)
            taken[place] = staff.key
            place = next_best(world, wishes, taken)
        staff.give(Pick(tuple(wishes)))
    most = len(wishes) * world.settings.buildings_per_territory
    budget = int(staff.plan.points * staff.manner.investment)
    for name in _investments(staff)[:1]:
        staff.build(name, min(budget // world.cost(name), most), None)
    if troop := staff.best_buy(None):
        staff.build(troop, staff.plan.points, None)


def _investments(staff: Staff) -> list[str]:
    """The buildings that pay, those that pay for themselves soonest first."""
    world = staff.world

    def profit(building: Building) -> float:
        recruits = sum(world.cost(name) * count for name, count in building.recruits.items())
        each_turn = world.settings.city_infantry == "each_turn"
        return (building.income + recruits * each_turn) / building.cost

    paying = [n for n, b in world.buildings.items() if profit(b) and world.can_build(staff.key, n)]
    return sorted(paying, key=lambda name: -profit(world.buildings[name]))


def _invest(staff: Staff) -> None:
    world = staff.world
    safe = [place for place in staff.land if not npc_army.threat(staff, place)]
    budget = int(staff.plan.points * staff.manner.investment)
    for name in _investments(staff):
        room = [
            p for p in safe if world.built(p).get(name, 0) < world.settings.buildings_per_territory
        ]
        # Free units are of most use where there is land to take.
        room.sort(key=lambda place: -sum(map(staff.is_target, staff.graph.land_beside(place))))
        places = tuple(room[: budget // world.cost(name)])
        if places and staff.give(Build(((name, 1),), places)):
            budget -= world.cost(name) * len(places)


def _study(staff: Staff) -> None:
    world, own = staff.world, staff.view.own
    # No territory is named "", so this is the best unit that can be built outside the homeland.
    unit = staff.best_buy("")
    if unit is not None and own.project is None:
        staff.give(Develop(Project(unit)))
    if unit is None or world.units[unit].attack >= _ENOUGH_ATTACK:
        return
    lacking = world.settings.research_cost - own.research
    if world.settings.research_minimum < lacking <= staff.plan.points // 2:
        staff.give(Research(lacking))


def _talk(staff: Staff) -> None:
    view = staff.view
    others = [key for key in view.in_play() if key != staff.key]
    rivals = [key for key in others if not staff.world.allied(staff.key, key)]
    for offer in view.offers:
        if offer.recipient == staff.key:
            # An alliance with the last rival would leave nobody to win against.
            may_ally = view.temperament != "aggressor" and len(rivals) > 1
            may_ally |= staff.manner.confidence is None
            wanted = _is_fair(staff, offer.terms) and (may_ally or not offer.terms.alliance)
            if not (wanted and staff.give(Answer(offer.proposer, offer.number, True))):
                staff.give(Answer(offer.proposer, offer.number, False))
            elif offer.terms.alliance and offer.proposer in rivals:
                rivals.remove(offer.proposer)
    if others and not rivals and staff.manner.confidence is not None:
        staff.give(Leave(min(others, key=lambda key: len(staff.world.land(key)))))


def _is_fair(staff: Staff, terms: Terms) -> bool:
    """Terms in words cannot be judged, so they are refused. So is giving up the capital."""

    def value(land: tuple[str, ...], points: int) -> int:
        return points + _LAND_PRICE * sum(npc_army.worth(staff, place) for place in land)

    gain = value(terms.give_land, terms.give_points) - value(terms.get_land, terms.get_points)
    return gain >= 0 and not terms.text and set(staff.land[:1]).isdisjoint(terms.get_land)
