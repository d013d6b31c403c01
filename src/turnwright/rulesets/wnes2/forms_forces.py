"""How players word orders to their forces and spies."""

from decimal import Decimal
from typing import cast

from turnwright.engine.words import listing, words
from turnwright.orders.grammar import (
    NATION,
    NUMBER,
    PLACE,
    Filled,
    Form,
    Slot,
    UnclearError,
    Value,
    whole_number,
)
from turnwright.rulesets.wnes2 import orders
from turnwright.rulesets.wnes2.orders import Items, Move, Order, Sortie
from turnwright.rulesets.wnes2.settings import Job, Settings
from turnwright.rulesets.wnes2.terms import GROUPS, INFANTRY, PROPAGANDA
from turnwright.rulesets.wnes2.view import View

_UNITS = Slot("units", "unit", "Which units?", many=True, counted=True)
_ALL = Slot("all", "all")
_AIM = Slot("aim", "facility")
_VIA = Slot("via", PLACE, roles=words("via, through, by way of"), needs_role=True)
_FROM = Slot("origin", PLACE, roles=words("from, out of"), needs_role=True)
_WHERE = Slot("origin", PLACE, roles=words("in, at, from"))
_TARGET = Slot("target", PLACE, "Where?")
_TO = Slot("target", PLACE, "Where to?", roles=words("to, into, onto, ->, =>, >, on, over"))
_STRICT_TO = Slot("target", PLACE, "Where to?", roles=_TO.roles, needs_role=True)
# Whose it is says nothing that the map does not: "Poland's factory in Warsaw".
_OWNER = Slot("owner", NATION)
_MOVE = words(
    "move, mv, march, advance, sail, ship, ferry, transport, transfer, redeploy, rebase, "
    "relocate, withdraw, retreat, pull back, land, embark, load, unload, disembark, shift"
)
_ATTACK = words(
    "attack, atk, invade, assault, strike, hit, raid, bomb, storm, take, capture, occupy, seize, "
    "conquer, launch, fire, nuke, drop, hunt, torpedo"
)


def forms(view: View, settings: Settings) -> list[Form[Order]]:
    read = ForceReader(view, settings)
    move = "Move <units> from <place> to <place> [via <place>]"
    attack = "Attack [the <facility> in] <place> with <units> from <place>"
    return [
        Form(
            move,
            "March, sail, rebase planes, or cross by Transport. Entering foreign land attacks it.",
            _MOVE,
            [_UNITS, _ALL, _WHERE, _STRICT_TO, _VIA],
            read.move,
        ),
        Form(
            "Send <units> from <place> to <place>",
            "The same, but planes sent over foreign land attack or scout it.",
            words("send, fly, dispatch"),
            [_UNITS, _ALL, _WHERE, _STRICT_TO, _VIA],
            read.send,
            verb_optional=True,
        ),
        Form(
            attack,
            "Attack with planes, missiles, a Nuclear Bomb, or any other units.",
            _ATTACK,
            [_UNITS, _ALL, _TARGET, _FROM, _VIA, _AIM, _OWNER],
            read.attack,
            words=["city"],
        ),
        Form(
            "<units> in <place> attack <place>",
            "The same.",
            _ATTACK,
            [
                _UNITS,
                _ALL,
                _TARGET,
                Slot("origin", PLACE, "From where?", roles=["in"], needs_role=True),
            ],
            read.attack,
        ),
        Form(
            "Scout <place> with <scouts> from <place>",
            "Identify some of the units and facilities there.",
            words("scout, recon, reconnoitre, reconnoiter"),
            [Slot("units", "unit", many=True, counted=True), _TARGET, _FROM],
            read.scout,
        ),
        Form(
            "Fortify <units> in <place>",
            "Dig in until they move.",
            words("fortify, dig in, entrench"),
            [Slot("units", "unit", many=True, counted=True), _ALL, _WHERE],
            read.fortify,
        ),
        Form(
            "Disband <units> in <place>",
            "Be rid of them and their upkeep.",
            words("disband, scrap, dismiss, scuttle, demobilize, decommission"),
            [_UNITS, _ALL, _WHERE],
            lambda filled: orders.Disband(*read.located(filled)),
        ),
        Form(
            "Retreat after <number> losses [in <place>]",
            "A standing order for every battle, or for those in one place.",
            words("retreat, withdraw, fall back, pull back"),
            [
                Slot("losses", NUMBER, "After how many losses?"),
                Slot("place", PLACE, roles=words("in, at, from"), needs_role=True),
            ],
            lambda filled: orders.Retreat(filled.whole("losses") or 0, filled.get("place")),
            words=words(
                "after, loss, losses, casualty, losing, lost, unit, dead, if i lose, if we lose"
            ),
        ),
        Form(
            "Never retreat [in <place>]",
            "Lift that standing order.",
            words("never retreat, do not retreat, don't retreat"),
            [Slot("place", PLACE, roles=words("in, at, from"))],
            lambda filled: orders.Retreat(0, filled.get("place")),
        ),
        Form(
            "Take losses in this order: <unit>, <unit>",
            "A standing order. The rest follow, cheapest first.",
            words("take losses in this order, casualty order, loss order, order of losses"),
            [Slot("units", "unit", "Which units?", many=True)],
            read.lose_first,
        ),
        Form(
            "Send a spy to <place> for <job>",
            "Each spy does one job a turn.",
            words("send, order, use, dispatch, infiltrate"),
            [
                Slot("job", "job", "For which job?"),
                Slot("place", PLACE),
                _AIM,
                Slot("owner", NATION, roles=["from"]),
            ],
            read.mission,
            words=words("spy, agent, capital, mission, spread, conduct, run"),
            verb_optional=True,
        ),
        Form(
            "Publish my forces in <place>",
            "Show the world what you have and detect there.",
            words("publish, reveal, make public"),
            [Slot("place", PLACE, "Where?")],
            lambda filled: orders.Publish(filled["place"]),
            words=words("forces, units, troops, army, fleet, facilities"),
        ),
    ]


class ForceReader:
    """Settles what a player left out from what the nation has, where only one thing fits."""

    def __init__(self, view: View, settings: Settings) -> None:
        self.view = view
        self.settings = settings

    def move(self, filled: Filled) -> Order:
        units, origin = self.located(filled, self._passengers(filled))
        return Move(units, origin, filled["target"], filled.get("via"))

    def send(self, filled: Filled) -> Order:
        foreign = self.view.owners.get(filled["target"]) not in (None, self.view.reader)
        return self.attack(filled) if foreign else self.move(filled)

    def attack(self, filled: Filled) -> Order:
        named = self._passengers(filled)
        stores = [value for value in named if self._role(value) in ("missile", "bomb")]
        named = [value for value in named if value not in stores]
        if not named and any(self._role(value) == "bomb" for value in stores):
            carriers = [n for n, u in self.settings.units.items() if "carries the bomb" in u.traits]
            named = [Value(name, Decimal(count_of(stores[-1]))) for name in carriers[:1]]
        units, origin = self.located(filled, named) if named else ((), None)
        units += merged([(value.text, count_of(value)) for value in _without_verb(stores)])
        flies = any(self.settings.units[name].arm == "air" for name, _ in units)
        if origin and not flies and not filled.get("aim"):
            return Move(units, origin, filled["target"], filled.get("via"))
        if filled.get("via"):
            raise UnclearError("Planes take the shortest way; order other units separately.")
        return Sortie(units, origin, filled["target"], filled.get("aim"))

    def scout(self, filled: Filled) -> Order:
        named = list(filled.values.get("units", [Value("Scout")]))
        if len(named) > 1 and named[0] == Value("Scout"):
            del named[0]
        units, origin = self.located(filled, named)
        if not all(self.settings.units[name].sees for name, _ in units):
            raise UnclearError("Only scouts can scout.")
        return Sortie(units, origin, filled["target"])

    def fortify(self, filled: Filled) -> Order:
        named = filled.values.get("units", ())
        if not all(value in (Value("units"), Value("troops")) for value in named):
            units, place = self.located(filled)
            return orders.Fortify(place, units)
        if not filled.get("origin"):
            raise UnclearError("Where?")
        return orders.Fortify(filled["origin"])

    def lose_first(self, filled: Filled) -> Order:
        for group in GROUPS.keys() & filled.all("units"):
            raise UnclearError(f"Which kind of {group}?")
        return orders.LoseFirst(tuple(dict.fromkeys(filled.all("units"))))

    def mission(self, filled: Filled) -> Order:
        job, place, owner = filled["job"], filled.get("place"), filled.get("owner")
        if job == PROPAGANDA:
            at_home = self.view.owners.get(place or "") == self.view.reader
            job = "Domestic Propaganda" if at_home else "Foreign Propaganda"
        if place is None and owner and self.settings.spy_jobs[cast(Job, job)].capital_only:
            place = self.view.nations[owner].capital
        if place is None:
            raise UnclearError("In which territory?")
        return orders.Mission(cast(Job, job), place, filled.get("aim"))

    def located(self, filled: Filled, named: list[Value] | None = None) -> tuple[Items, str]:
        """The units, by kind and number, and the place where they are."""
        named = list(filled.values["units"]) if named is None else named
        origin = filled.get("origin") or self._only_place(named, filled.get("target"))
        every = filled.get("all") is not None
        units = [item for value in named for item in self._units(value, origin, every)]
        return merged(units), origin

    def _passengers(self, filled: Filled) -> list[Value]:
        """Troops bring their own Transports, so a bare "transport" beside them is only a manner."""
        named = list(filled.values["units"])
        return [value for value in named if value != Value("Transport")] or named

    def _role(self, value: Value) -> str:
        return "" if value.text in GROUPS else self.settings.units[value.text].role

    def _held(self, name: str, place: str) -> dict[str, int]:
        stack = self.view.mine.forces.get(place, {})
        if name not in GROUPS:
            return {name: stack[name]} if stack.get(name) else {}
        return {
            unit: count
            for unit, count in stack.items()
            if count and self.settings.units[unit].move and in_group(unit, name, self.settings)
        }

    def _only_place(self, named: list[Value], target: str | None) -> str:
        places = [
            place
            for place in self.view.mine.forces
            if place != target and all(self._held(value.text, place) for value in named)
        ]
        if len(places) != 1:
            raise UnclearError(f"From where{': ' * bool(places)}{listing(places[:6], 'or')}?")
        return places[0]

    def _units(self, value: Value, place: str, every: bool) -> list[tuple[str, int]]:
        held = self._held(value.text, place)
        is_group = value.text in GROUPS
        if is_group and not held:
            raise UnclearError(f"You have no {value.text} that can move in {place}.")
        if value.count is None and held and (every or is_group or sum(held.values()) == 1):
            return list(held.items())
        if value.count is None and held:
            raise UnclearError(f"How many of the {sum(held.values())} {value.text} in {place}?")
        if len(held) > 1 and count_of(value) != sum(held.values()):
            raise UnclearError(f"Which {value.text}: {listing(held, 'or')}?")
        if len(held) > 1:
            return list(held.items())
        return [(next(iter(held), value.text), count_of(value))]


def in_group(unit: str, group: str, settings: Settings) -> bool:
    fits = group != INFANTRY or INFANTRY in unit.lower()
    return fits and settings.units[unit].role in GROUPS[group][0]


def count_of(value: Value) -> int:
    return 1 if value.count is None else whole_number(value.count)


def merged(items: list[tuple[str, int]]) -> Items:
    summed: dict[str, int] = {}
    for name, count in items:
        summed[name] = summed.get(name, 0) + count
    return tuple(summed.items())


def _without_verb(stores: list[Value]) -> list[Value]:
    """In "nuke Moscow with 1 Nuclear Bomb", the first word is no second bomb."""
    repeated = stores and stores[0].count is None and stores[0].text in [v.text for v in stores[1:]]
    return stores[1:] if repeated else stores
