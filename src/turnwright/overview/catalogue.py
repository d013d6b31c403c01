"""The games that can be started, and what each lets a GM choose."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.graph import Graph
from turnwright.engine.rules import Setting
from turnwright.maps.mapfile import read_map
from turnwright.rulesets.registry import find_ruleset, ruleset_names


@dataclass(frozen=True, slots=True)
class Offering:
    name: str
    title: str
    about: str
    scenarios: list[str]
    default_map: str | None
    settings: dict[str, Setting]


def offerings() -> list[Offering]:
    """One broken add-on does not hide the other games."""
    found = []
    for name in ruleset_names():
        with suppress(TurnwrightError):
            found.append(offering(name))
    return found


@cache
def offering(name: str) -> Offering:
    kind = find_ruleset(name)
    summary = (sys.modules[kind.__module__].__doc__ or "").partition("\n")[0]
    about = summary.partition(": ")[2] or summary
    settings = kind.default_rules().settings
    return Offering(
        name,
        kind.title,
        about[:1].upper() + about[1:],
        list(kind.scenarios),
        kind.default_map,
        settings,
    )


@cache
def seats(name: str) -> list[str]:
    """The nations of the default scenario."""
    kind = find_ruleset(name)
    graph = read_map(kind.default_map).graph if kind.default_map else Graph()
    state = kind(kind.default_rules(), graph).start(next(iter(kind.scenarios), None))
    return [nation.name for nation in state.nations.values()]
