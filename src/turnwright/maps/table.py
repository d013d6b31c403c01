"""A map's provinces as a table that a GM edits in a spreadsheet."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.files import FilePath, read_text
from turnwright.engine.graph import MAX_PROVINCES, BorderKind, Graph, Province
from turnwright.engine.spreadsheets import MAX_CSV_BYTES, in_row, read_records, write_csv
from turnwright.engine.words import quoted
from turnwright.maps.edits import Pair, border_kinds, pair, redrawn
from turnwright.maps.mapfile import MapData, read_map

_BORDER_COLUMNS: dict[str, BorderKind] = {
    "neighbours": "plain",
    "straits": "strait",
    "canals": "canal",
}
_YES_OR_NO = dict.fromkeys(["yes", "y", "true", "1", "x", "sea"], True) | dict.fromkeys(
    ["no", "n", "false", "0", "", "land"], False
)


def open_map(name_or_path: FilePath) -> MapData:
    """A built-in map, a map file, or a table, which gives a map without a picture."""
    if str(name_or_path).lower().endswith(".csv"):
        return apply_table(MapData.of([], [], None), read_text(name_or_path, MAX_CSV_BYTES))
    return read_map(name_or_path)


def write_table(game_map: MapData) -> str:
    """Borders go by id, so that renaming a province breaks no other row."""
    graph = game_map.graph
    rows = [
        [
            province.id,
            name,
            "yes" if province.sea else "",
            province.city,
            " | ".join(province.aliases),
            " | ".join(province.tags),
            *(
                " | ".join(map(str, sorted(_beside(graph, name, kind))))
                for kind in _BORDER_COLUMNS.values()
            ),
            "",
        ]
        for name, province in graph.provinces.items()
    ]
    return write_csv(
        [["id", "name", "sea", "city", "aliases", "tags", *_BORDER_COLUMNS, "merge into"], *rows]
    )


def apply_table(game_map: MapData, text: str) -> MapData:
    """Rows and columns that are left out change nothing. A border need change in only one row."""
    records = read_records(text, ["id", "name"])
    old = {province.id: province for province in game_map.chart.provinces}
    provinces: dict[int, Province] = {}
    for number, row in records:
        with in_row(number):
            province = _province(row, old, may_add=game_map.labels_png is None)
            if provinces.setdefault(province.id, province) is not province:
                raise TurnwrightError(f"The id {province.id} is used twice.")
    if not provinces:
        raise TurnwrightError("The table has no provinces.")
    graph = Graph((old | provinces).values())

    def find(typed: str) -> int:
        return graph.provinces[graph.named(typed.removesuffix(".0"))].id

    before = border_kinds(game_map)
    borders: dict[Pair, BorderKind | None] = {}
    merges = {}
    for (number, row), own in zip(records, provinces, strict=True):
        with in_row(number):
            for ends, kind in _border_changes(game_map.graph, old.get(own), own, row, find):
                if kind != before.get(ends) and (kind is not None or ends not in borders):
                    borders[ends] = kind
            if row.get("merge-into"):
                merges[own] = find(row["merge-into"])
    return redrawn(game_map, provinces.values(), borders, merges)


def _province(row: dict[str, str], old: dict[int, Province], may_add: bool) -> Province:
    digits = re.fullmatch(r"(\d{1,5})(?:[.,]0+)?", row["id"])
    if not digits or not 1 <= int(digits[1]) <= MAX_PROVINCES:
        raise TurnwrightError(
            f"The id {quoted(row['id'])} is not a number from 1 to {MAX_PROVINCES}."
        )
    number = int(digits[1])
    if number not in old and not may_add:
        raise TurnwrightError(f"The map's picture has no province {number}.")
    province = old.get(number, Province(number, ""))
    sea = _YES_OR_NO.get(row["sea"].lower()) if "sea" in row else province.sea
    if sea is None:
        raise TurnwrightError(f"Under sea, write yes or no, not {quoted(row['sea'])}.")
    return replace(
        province,
        name=" ".join(row["name"].split()),
        sea=sea,
        city=row.get("city", province.city),
        aliases=tuple(_items(row["aliases"])) if "aliases" in row else province.aliases,
        tags=tuple(_items(row["tags"].lower())) if "tags" in row else province.tags,
    )


def _border_changes(
    graph: Graph, old: Province | None, own: int, row: dict[str, str], find: Callable[[str], int]
) -> Iterator[tuple[Pair, BorderKind | None]]:
    for title, kind in _BORDER_COLUMNS.items():
        cell = row.get(title, row.get(title.replace("ou", "o")))
        if cell is not None:
            listed = set(map(find, _items(cell)))
            dropped = _beside(graph, old.name, kind) - listed if old else set()
            yield from ((pair(own, other), None) for other in sorted(dropped))
            yield from ((pair(own, other), kind) for other in sorted(listed))


def _beside(graph: Graph, name: str, kind: BorderKind) -> set[int]:
    return {graph.provinces[n].id for n in graph.neighbours(name) if graph.border(name, n) == kind}


def _items(cell: str) -> list[str]:
    return [item.strip() for item in re.split("[|;,\n]", cell) if item.strip()]
