"""What can happen in a turn. All of it is public, but for offers that have not been agreed."""

from typing import Literal

from turnwright.engine.turn import Event
from turnwright.rulesets.warlord.battle import Result
from turnwright.rulesets.warlord.state import Army, Terms


class Deed(Event, frozen=True):
    nation: str


class Founded(Deed, frozen=True):
    territories: list[str]


class Drafted(Event, frozen=True):
    order: list[str]


class Invented(Deed, frozen=True):
    name: str
    unique: bool


class Befell(Deed, frozen=True):
    text: str
    roll: int | None
    points: int
    research: int
    # Units and buildings that came or went, as (place, name, change).
    changes: list[tuple[str, str, int]]


class Earned(Deed, frozen=True):
    # How many territories gave each yield, and how many there are of each building.
    land: dict[int, int]
    buildings: dict[str, int]
    points: int
    recruits: Army


class Researched(Deed, frozen=True):
    points: int


class Built(Deed, frozen=True):
    place: str
    name: str
    count: int


class Dealt(Deed, frozen=True):
    partner: str
    terms: Terms
    fate: Literal["agreed", "rejected", "lapsed", "failed"]
    why: str = ""


class Parted(Deed, frozen=True):
    ally: str


class Fought(Deed, frozen=True):
    defender: str
    place: str
    origins: list[str]
    armies: tuple[Army, Army]
    rolls: list[int]
    easy: bool
    head_on: bool
    result: Result


class Captured(Deed, frozen=True):
    place: str
    former: str | None
    unopposed: bool
    razed: dict[str, int]
    seized: dict[str, int]


class Sunk(Deed, frozen=True):
    sea: str
    cargo: Army


class Retreated(Deed, frozen=True):
    place: str
    units: Army
    # None if they had nowhere to go, and were lost.
    refuge: str | None


class Eliminated(Deed, frozen=True):
    pass


class Ended(Event, frozen=True):
    cause: Literal["last standing", "turn limit"]
