"""A table of provinces' colours, such as Paradox's definition.csv."""

import re

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.graph import MAX_PROVINCES, Province
from turnwright.engine.spreadsheets import by_title, rows_from
from turnwright.engine.words import quoted, slug

_COLOUR_TITLES = [("r", "g", "b"), ("red", "green", "blue"), ("hex",), ("color",), ("colour",)]
_WATERS = ("sea", "ocean", "lake", "water")
_KINDS = (*_WATERS, "land")


def read_definitions(text: str) -> dict[int, Province]:
    """Each province by its colour, as 0xRRGGBB."""
    rows = rows_from(text, lambda cells: _is_paradox(cells) or bool(_colour_titles(cells)))
    rows = [
        (number, cells)
        for number, cells in rows
        if not re.match(r"#(?![0-9a-f]{6}$)", cells[0], re.I)
    ]
    if not rows:
        raise TurnwrightError(
            "The definitions need columns called r, g and b, or one called colour."
        )
    header = rows[0][1]
    if _is_paradox(header) or list(map(slug, header[:5])) == [
        "province",
        "red",
        "green",
        "blue",
        "x",
    ]:
        # Its fifth column is a name in some games, and land or sea in others.
        titles = ["id", "r", "g", "b", "name", "coastal", "terrain"]
        rows = [(0, titles), *((n, cells[:7]) for n, cells in rows[not _is_paradox(header) :])]
    records = [(number, row) for number, row in by_title(rows) if row.get("id") != "0"]
    if not records:
        raise TurnwrightError("The definitions have a header, and no provinces.")
    ids = [re.sub(r"^\D*", "", _first(row, "id", "province")) for _, row in records]
    numbers = [int(text) for text in ids if re.fullmatch(r"[0-9]{1,9}", text)]
    if len({number for number in numbers if 0 < number < MAX_PROVINCES}) != len(records):
        numbers = list(range(1, len(records) + 1))
    provinces: dict[int, Province] = {}
    for (line, row), number in zip(records, numbers, strict=True):
        colour = _colour([row[title] for title in _colour_titles(rows[0][1])], line)
        if colour in provinces:
            raise TurnwrightError(
                f"Row {line} of the definitions repeats the colour #{colour:06x}."
            )
        provinces[colour] = _province(number, row)
    return provinces


def _province(number: int, row: dict[str, str]) -> Province:
    name = _first(row, "name", "province-name", "province", "id")
    kind = _first(row, "type", "province-type", "kind").lower()
    if name.lower() in (*_KINDS, "x") and "coastal" in row:
        name, kind = "", name.lower()
    sea = kind in _WATERS or row.get("sea", "").lower() in ("yes", "true", "1")
    terrain = _first(row, "terrain", "province-terrain").lower()
    tags = [terrain] * (terrain not in ("", "x", "unknown") and not sea) + ["lake"] * (
        kind == "lake"
    )
    return Province(number, name, sea, city=row.get("city", ""), tags=tuple(tags))


def _colour(cells: list[str], line: int) -> int:
    if len(cells) == 1 and re.fullmatch("#?[0-9a-fA-F]{6}", cells[0]):
        return int(cells[0].removeprefix("#"), 16)
    cells = [cell.removesuffix(".0") for cell in cells]
    if len(cells) == 3 and all(re.fullmatch("[0-9]{1,3}", c) and int(c) < 256 for c in cells):
        return int.from_bytes(bytes(map(int, cells)))
    raise TurnwrightError(
        f"Row {line} of the definitions: {quoted(' '.join(cells))} is not a colour."
    )


def _colour_titles(cells: list[str]) -> tuple[str, ...]:
    titles = set(map(slug, cells))
    return next((wanted for wanted in _COLOUR_TITLES if titles.issuperset(wanted)), ())


def _is_paradox(cells: list[str]) -> bool:
    return len(cells) >= 4 and all(cell.isdigit() for cell in cells[:4])


def _first(row: dict[str, str], *titles: str) -> str:
    return next((row[title] for title in titles if row.get(title)), "")
