"""Puts an order's outcome on the record."""

from typing import Any

from turnwright.engine.turn import Issued, Turn
from turnwright.rulesets.map_game.events import Deed


def record(turn: Turn, issued: Issued[Any], text: str) -> None:
    """`text` follows the nation's name in the update, and stands alone in its report."""
    turn.announce(Deed(issued.nation, text))
    issued.outcome = f"{text[0].upper()}{text[1:]}."
