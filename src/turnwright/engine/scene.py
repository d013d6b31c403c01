"""What one reader's map shows. A ruleset makes it from a view, and maps/ paints it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Force:
    province: str
    nation: str
    # A few characters, such as a count of units.
    label: str


@dataclass(frozen=True, slots=True)
class Scene:
    """Provinces go by name and nations by id."""

    owners: Mapping[str, str]
    capitals: Sequence[str] = ()
    cities: Sequence[str] = ()
    forces: Sequence[Force] = ()
