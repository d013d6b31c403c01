"""The eight national attributes."""

from dataclasses import dataclass
from typing import Annotated

import msgspec

from turnwright.engine.edits import named_key
from turnwright.engine.values import MAX_COUNT

Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    # As a table heads it.
    short: str
    is_percent: bool = False

    @property
    def ceiling(self) -> int:
        return 100 if self.is_percent else MAX_COUNT

    def shown(self, value: int) -> str:
        return f"{value}%" if self.is_percent else str(value)


# By the name of the nation's field.
ATTRIBUTES = {
    "linguistic_unity": Attribute("Linguistic Unity", "Unity", is_percent=True),
    "manageability": Attribute("Manageability", "Manageability"),
    "lfs": Attribute("Land Force Strength", "LFS"),
    "sfs": Attribute("Sea Force Strength", "SFS"),
    "afs": Attribute("Air Force Strength", "AFS"),
    "militancy": Attribute("Militancy", "Militancy"),
    "patriotism": Attribute("Patriotism", "Patriotism", is_percent=True),
    "industrialization": Attribute("Industrialization", "Industry", is_percent=True),
}
FORCES = ("lfs", "sfs", "afs")
SPELLINGS = {
    spelling: key
    for key, attribute in ATTRIBUTES.items()
    for spelling in (attribute.name, attribute.short)
} | {"NFS": "sfs"}


def attribute_called(typed: str) -> str:
    return SPELLINGS[named_key(SPELLINGS, typed, "attribute")]
