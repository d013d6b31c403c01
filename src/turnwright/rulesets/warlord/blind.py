"""Legal orders picked blindly: a kind of order, and then its targets."""

from collections.abc import Callable
from random import Random

from turnwright.rulesets.warlord import armies
from turnwright.rulesets.warlord.npc_staff import Staff
from turnwright.rulesets.warlord.orders import (
    Answer,
    Develop,
    Leave,
    Order,
    Pick,
    Propose,
    Research,
)
from turnwright.rulesets.warlord.state import Project, Terms
from turnwright.rulesets.warlord.view import View
from turnwright.rulesets.warlord.world import World

_TRIES = 12


def random_orders(world: World[View], random: Random) -> list[Order]:
    staff = Staff(world)
    kinds: list[Callable[[Staff, Random], object]] = [_build, _move, _study, _talk]
    if not world.board.own.founded:
        free = [place for place in world.graph.land if place not in world.board.owners]
        count = min(len(free), world.settings.starting_territories)
        staff.give(Pick(tuple(random.sample(free, count))))
        kinds = [_build]
    for _ in range(_TRIES):
        random.choice(kinds)(staff, random)
    return staff.orders


def _build(staff: Staff, random: Random) -> None:
    world, points = staff.world, staff.plan.points
    names = [name for name in (*world.units, *world.buildings) if world.cost(name) <= points]
    if names := [name for name in names if world.can_build(staff.key, name)]:
        name = random.choice(names)
        count = random.randint(1, points // world.cost(name)) if name in world.units else 1
        staff.build(name, count, random.choice(staff.land) if staff.land else None)


def _move(staff: Staff, random: Random) -> None:
    if places := sorted(p for p, army in staff.free.items() if army and staff.graph.neighbours(p)):
        origin = random.choice(places)
        names = staff.world.in_order(staff.free[origin])
        count = random.randint(1, armies.size(staff.free[origin]))
        units = armies.first(staff.free[origin], count, random.sample(names, len(names)))
        beside = list(staff.graph.neighbours(origin))
        any(staff.move(units, origin, place) for place in random.sample(beside, len(beside)))


def _study(staff: Staff, random: Random) -> None:
    if staff.plan.points and random.randrange(2):
        staff.give(Research(random.randint(1, staff.plan.points)))
    else:
        staff.give(Develop(Project(random.choice(list(staff.world.units)))))


def _talk(staff: Staff, random: Random) -> None:
    view = staff.view
    others = [key for key in view.in_play() if key != staff.key]
    choices: list[Order] = [
        Leave(key) if staff.world.allied(staff.key, key) else Propose(key, Terms(alliance=True))
        for key in others
    ]
    choices += [
        Answer(offer.proposer, offer.number, accept)
        for offer in view.offers
        for accept in (True, False)
        if offer.recipient == staff.key
    ]
    if choices:
        staff.give(random.choice(choices))
