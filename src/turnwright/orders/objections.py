"""Why words are not taken as an order, and what that is judged from."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

from turnwright.orders.clauses import Clause


class Weight(enum.Enum):
    # Not an order: story.
    ASIDE = enum.auto()
    # Unclear, unless the player gave their one order elsewhere.
    PERHAPS = enum.auto()
    UNCLEAR = enum.auto()


@dataclass(frozen=True, slots=True)
class Objection:
    weight: Weight
    message: str


@dataclass(frozen=True, slots=True)
class Setting:
    """Where the words stand in their post."""

    clauses: Sequence[Clause]
    before: Clause | None
    after: Clause | None
    # The heading that the clauses are listed under.
    label: Clause | None
    own: str
    story_is_a_move: bool = False
