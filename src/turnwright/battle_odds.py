"""The public `odds`."""

from collections.abc import Mapping
from typing import Any

from turnwright.engine.graph import Graph
from turnwright.engine.odds import Odds
from turnwright.engine.values import plain_data
from turnwright.rulesets.registry import find_ruleset


def odds(
    ruleset: str, attacker: str, defender: str, *, settings: Mapping[str, Any] | None = None
) -> Odds:
    """The chances of a battle between two sides given in words, such as "3 armies, tech 2"."""
    kind = find_ruleset(ruleset)
    rules = kind.default_rules()
    for path, value in (settings or {}).items():
        rules = rules.amended(path, plain_data(value))
    return kind(rules, Graph()).odds(attacker, defender)
