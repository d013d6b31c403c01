"""Finds the installed games."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.words import slug, unknown
from turnwright.rulesets.protocol import AnyRuleset


def ruleset_names() -> list[str]:
    return sorted(_installed())


def find_ruleset(name: str) -> type[AnyRuleset]:
    found = _installed().get(slug(name))
    if found is None:
        raise TurnwrightError(unknown("ruleset", name, ruleset_names()))
    ruleset: type[AnyRuleset] = found.load()
    return ruleset


@cache
def _installed() -> dict[str, EntryPoint]:
    return {slug(entry.name): entry for entry in entry_points(group="turnwright.rulesets")}
