"""The public `odds`."""

from collections.abc import Mapping
from typing import Any

from turnwright.engine.files import FilePath
from turnwright.engine.graph import Graph
from turnwright.engine.odds import Odds
from turnwright.rulesets.registry import choose


def odds(
    ruleset: FilePath, attacker: str, defender: str, *, settings: Mapping[str, Any] | None = None
) -> Odds:
    """The chances of a battle between two sides given in words, such as "3 armies, tech 2"."""
    choice = choose(ruleset)
    return choice.kind(choice.with_settings(settings), Graph()).odds(attacker, defender)
