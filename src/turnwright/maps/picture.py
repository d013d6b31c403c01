"""All that the painter is told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from turnwright.engine.scene import Scene


@dataclass(frozen=True, slots=True)
class Picture:
    title: str
    scene: Scene
    # Each nation's name and any colour that it chose, by id, in the order of joining.
    names: Mapping[str, str] = field(default_factory=dict)
    colours: Mapping[str, str | None] = field(default_factory=dict)
    # The provinces that changed hands this turn, each with its last owner if it had one.
    former_owners: Mapping[str, str | None] = field(default_factory=dict)
    battles: Sequence[str] = ()
