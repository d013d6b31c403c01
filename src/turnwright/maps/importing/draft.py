"""What every kind of import gives, and how it becomes a map."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.graph import MAX_PROVINCES, Border, Province
from turnwright.engine.words import plural, slug
from turnwright.maps.mapfile import MapData
from turnwright.maps.pixels import Array, anchors, encode_labels, touching


@dataclass(slots=True)
class Draft:
    # Each pixel's province id, or 0.
    labels: Array
    # Their names may be blank or repeated.
    provinces: list[Province]
    borders: Iterable[tuple[int, int]]
    wraps: bool
    # What the GM should know or check.
    notes: list[str] = field(default_factory=list)

    def add_sea(self) -> None:
        """Makes one sea of all that no province covers."""
        if self.labels.all():
            return
        number = max(province.id for province in self.provinces) + 1
        self.labels[self.labels == 0] = number
        coasts = [pair for pair in touching(self.labels, wraps=self.wraps) if number in pair]
        self.provinces.append(Province(number, "Open Sea", sea=True))
        self.borders = [*self.borders, *coasts]

    def finished(self) -> MapData:
        check_count(len(self.provinces))
        at = anchors(self.labels)
        named = zip(self.provinces, _unique_names(self.provinces), strict=True)
        game_map = MapData.of(
            (replace(province, name=name, at=at.get(province.id)) for province, name in named),
            (Border(*pair) for pair in self.borders),
            encode_labels(self.labels),
            wraps=self.wraps,
        )
        graph = game_map.graph
        if alone := sum(not graph.neighbours(name) for name in graph.provinces):
            self.notes.append(f"{plural(alone, 'province has', 'provinces have')} no neighbour.")
        return game_map


def check_count(provinces: int) -> None:
    if provinces >= MAX_PROVINCES:
        raise TurnwrightError(
            f"This gives {provinces:,} provinces; the limit is {MAX_PROVINCES - 1:,}."
        )
    if provinces < 2:
        raise TurnwrightError(
            "Fewer than two provinces were found; each needs its own colour or a closed border."
        )


def _unique_names(provinces: list[Province]) -> list[str]:
    names, taken = [], set()
    for province in provinces:
        name = " ".join(province.name.split())[:80]
        if not any(map(str.isalpha, name)):
            name = f"{'Sea' if province.sea else 'Province'} {province.id}"
        while slug(name) in taken:
            name = f"{name} {province.id}"
        taken.add(slug(name))
        names.append(name)
    return names
