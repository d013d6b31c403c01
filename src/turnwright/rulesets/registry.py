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
    try:
        ruleset: type[AnyRuleset] = found.load()
    except (ImportError, AttributeError) as error:
        raise TurnwrightError(
            f"The ruleset {name} is installed, but cannot start: {error}."
        ) from error
    return ruleset


@cache
def _installed() -> dict[str, EntryPoint]:
    return {slug(entry.name): entry for entry in entry_points(group="turnwright.rulesets")}
