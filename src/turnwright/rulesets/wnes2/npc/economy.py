"""What the computer builds and researches."""

from collections import Counter
from collections.abc import Iterable

from turnwright.rulesets.wnes2.geography import FAR
from turnwright.rulesets.wnes2.npc.services import stranded
from turnwright.rulesets.wnes2.npc.staff import Staff
from turnwright.rulesets.wnes2.orders import Build, MoveCapital, Research, Upgrade
from turnwright.rulesets.wnes2.planning.works import planned, price, slots, spare_hangars
from turnwright.rulesets.wnes2.research import open_techs, prices
from turnwright.rulesets.wnes2.settings import CITY, SPY, TREES, Role
from turnwright.rulesets.wnes2.state import totals

# It pays for speed in research only from credits above this.
_RESERVE = 12


def spend(staff: Staff) -> None:
    plan = staff.plan
    if plan.anarchy or not plan.land:
        return
    if not plan.owns(plan.nation.capital):
        staff.order(
            MoveCapital(
                max(plan.land, key=lambda p: (staff.to_front.get(p, 0) > 1, staff.worth(p)))
            )
        )
    _supply(staff)
    at_war = any(staff.view.owners.get(place) in staff.enemies for place in staff.border)
    share = staff.temper.arms * (1.5 if at_war else 1)
    _raise_army(staff, keep=int(plan.credits * (1 - share)))
    _invest(staff)
    _research(staff)
    _raise_services(staff)
    _raise_army(staff, keep=_RESERVE)


def _build(staff: Staff, name: str, sites: Iterable[str], count: int = 1) -> bool:
    """At the first site that will take it."""
    cost, needs = price(name, staff.settings)
    plan = staff.plan
    if cost * count > plan.credits or any(plan.stock[r] < n * count for r, n in needs.items()):
        return False
    return any(staff.order(Build(((name, count),), site)) for site in sites)


def _own(staff: Staff) -> Counter[str]:
    """Its facilities and units, with those now being built."""
    plan = staff.plan
    held = Counter(totals({place: staff.view.facilities.get(place, {}) for place in plan.land}))
    return held + Counter(totals(plan.nation.forces)) + Counter(work.name for work in plan.works)


def _room_for(staff: Staff, name: str) -> list[str]:
    """The safest first."""
    plan, cities = staff.plan, staff.view.cities
    sites = [place for place in plan.land if planned(plan, name, place) < cities.get(place, 0)]
    return sorted(sites, key=lambda place: -min(staff.to_front.get(place, FAR), 3))


def _supply(staff: Staff) -> None:
    """A little of every resource that its units use."""
    own, plan = _own(staff), staff.plan
    for name, facility in staff.settings.facilities.items():
        short = any(plan.stock[resource] < 2 for resource in facility.makes)
        wanted = 1 + own["Factory"] // 2 if "Food" in facility.makes else plan.credits > 30
        if short and own[name] < wanted and not facility.fed_by:
            _build(staff, name, _room_for(staff, name))


def _invest(staff: Staff) -> None:
    """Whatever adds to regular income, the cheapest for its return first, and then more cities."""
    plan, facilities = staff.plan, staff.settings.facilities
    earners = [name for name, facility in facilities.items() if facility.sure_credits]
    own = _own(staff)
    for name in sorted(
        earners, key=lambda name: (bool(facilities[name].fed_by), facilities[name].cost)
    ):
        feeder = facilities[name].fed_by
        for site in _room_for(staff, name):
            chain = [name, *([feeder] if feeder and own[feeder] <= own[name] else [])]
            affordable = sum(facilities[part].cost for part in chain) <= plan.credits
            if affordable and staff.order(Build(tuple((part, 1) for part in chain), site)):
                own.update(chain)
    if any(_room_for(staff, name) for name in earners[-1:]) and plan.credits < _RESERVE:
        return
    capital = plan.nation.capital
    # No more cities than next turn's income can fill with facilities.
    quota = 1 + (staff.view.own.regular_income or 0) // 12
    for site in sorted(
        plan.land,
        key=lambda p: (p != capital, staff.to_front.get(p) == 1, staff.view.cities.get(p, 0)),
    ):
        if quota and staff.view.cities.get(site, 0) < staff.settings.max_cities:
            quota -= _build(staff, CITY, [site])


def _research(staff: Staff) -> None:
    plan, settings = staff.plan, staff.settings
    fighting = {unit.tech for unit in settings.units.values() if unit.role == "ground"}
    choices = sorted(
        open_techs(plan.nation.techs, settings),
        key=lambda name: (
            not settings.techs[name].atomic,
            settings.techs[name].optional,
            name not in fighting,
        ),
    )
    for tree in TREES:
        running = plan.projects.get(tree)
        taken = [project.tech for project in plan.projects.values()]
        fitting = [n for n in choices if settings.techs[n].tree in (tree, None) and n not in taken]
        tech = running.tech if running else next(iter(fitting), None)
        if tech is None:
            continue
        spare = max(plan.credits - _RESERVE, 0) // 3 + (running.paid if running else 0)
        scale = prices(tech, plan.nation.techs, settings)
        useful = scale[: max(len(scale) - (running.progress if running else 0), 1)]
        credits = max(price for price in useful if price <= spare)
        if running is None or credits > running.paid:
            staff.order(Research(tech, credits))


def _best(staff: Staff, role: Role, trait: str = "") -> list[str]:
    """The mobile units of a role that it can build, the strongest first."""
    known = (None, *staff.plan.nation.techs)
    fitting = {
        name: unit.attack * 2 + unit.defence + unit.move + unit.support - unit.cost / 2
        for name, unit in staff.settings.units.items()
        if unit.role == role and unit.tech in known and "basic" not in unit.traits
        if not trait or trait in unit.traits
    }
    return sorted(fitting, key=fitting.__getitem__, reverse=True)


def _raise_army(staff: Staff, keep: int) -> None:
    plan, view = staff.plan, staff.view
    front = sorted(plan.land, key=lambda place: staff.to_front.get(place, FAR))
    for place in front:
        exposed = any(view.owners.get(p) in staff.enemies for p in staff.graph.land_beside(place))
        guards = sum(p.unit.role == "ground" and not p.path for p in plan.pieces.get(place, ()))
        wanted = (exposed or place == plan.nation.capital) * min(staff.worth(place) // 2, 3)
        if (
            guards + sum(work.at == place for work in plan.works if work.line) < wanted
            and plan.credits > keep
        ):
            _build(staff, "Militia", [place])
    land_units = [
        name for name, unit in staff.settings.units.items() if unit.role == "ground" and unit.move
    ]
    own = _own(staff)
    size = (8 + len(plan.land) * 3 // 2) if staff.temper.expands else 4 + len(plan.land) // 2
    size += min(plan.credits // 50, len(plan.land)) * bool(staff.enemies)
    room, kinds = size - sum(own[name] for name in land_units), _best(staff, "ground")
    for place in front:
        for _ in range(min(slots(plan, place, "land"), room)):
            if plan.credits <= keep or not any(_build(staff, name, [place]) for name in kinds):
                return
            room -= 1


def _raise_services(staff: Staff) -> None:
    """Spies, ships, planes and upgrades, from what the economy could not use."""
    plan, own = staff.plan, _own(staff)
    coast = [place for place in plan.land if staff.graph.is_coastal(place)]
    scale = 1 + len(plan.land) // 8

    def count(role: Role) -> int:
        return sum(
            own[name]
            for name, unit in staff.settings.units.items()
            if unit.role == role and unit.move
        )

    def add(role: Role, wanted: int, trait: str = "") -> None:
        line = "sea" if role in ("ship", "sub", "transport") else "land"
        if count(role) < wanted:
            sites = [place for place in plan.land if slots(plan, place, line)][:1]
            any(_build(staff, name, sites) for name in _best(staff, role, trait))

    if staff.temper.expands and (waiting := stranded(staff)):
        if not own["Shipyard"]:
            _build(staff, "Shipyard", [p for p in _room_for(staff, "Shipyard") if p in coast])
        add("transport", min(len(waiting), 3 + scale))
    if plan.credits < _RESERVE:
        return
    if plan.nation.spies < min(scale, 3):
        staff.order(Build(((SPY, 1),)))
    if spare_hangars(plan) < 1 and own["Airbase"] < scale:
        _build(
            staff,
            "Airbase",
            sorted(plan.land, key=lambda p: abs(staff.to_front.get(p, FAR) - 2))[:1],
        )
    add("plane", 4 * scale, staff.random.choice(["interceptor", "no air attack"]))
    add("ship", 2 * scale)
    add("sub", scale)
    add("artillery", scale)
    if (
        staff.enemies
        and staff.temper.margin
        and not any(p.unit.role == "bomb" for p in plan.all_pieces())
    ):
        add("bomb", 1)
    for old, choices in staff.settings.upgrades.items():
        if own[old] and "basic" not in staff.settings.units[old].traits:
            better = [
                new
                for new in choices
                if staff.settings.units[new].attack >= staff.settings.units[old].attack
            ]
            any(staff.order(Upgrade(old, 1, new)) for new in better)
