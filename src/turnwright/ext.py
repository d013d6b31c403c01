"""What a third-party ruleset may import. Provisional: it can change between releases."""

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.rules import CommonSettings
from turnwright.engine.state import Nation, Record, State, View
from turnwright.engine.turn import Event, Issued, Turn, Verdict
from turnwright.orders.grammar import Filled, Form, Grammar, Slot, Term, UnclearError
from turnwright.reports.document import (
    Bullets,
    Document,
    Heading,
    Paragraph,
    Strong,
    Table,
    section,
)
from turnwright.rulesets.protocol import News, Ruleset

__all__ = [
    "Bullets", "CommonSettings", "Document", "Event", "Filled", "Form", "Grammar", "Heading",
    "Issued", "Nation", "News", "Paragraph", "Record", "Ruleset", "Slot", "State", "Strong",
    "Table", "Term", "Turn", "TurnwrightError", "UnclearError", "Verdict", "View", "section",
]  # fmt: skip
