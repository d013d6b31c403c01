"""Changes to a map. Each gives a new one."""

from collections.abc import Iterable, Mapping

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.graph import Border, BorderKind, Province
from turnwright.maps.mapfile import MapData

Pair = tuple[int, int]


def pair(one: int, other: int) -> Pair:
    return min(one, other), max(one, other)


def border_kinds(game_map: MapData) -> dict[Pair, BorderKind]:
    return {pair(border.one, border.other): border.kind for border in game_map.chart.borders}


def redrawn(
    game_map: MapData,
    provinces: Iterable[Province] = (),
    borders: Mapping[Pair, BorderKind | None] | None = None,
    merges: Mapping[int, int] | None = None,
) -> MapData:
    """A province replaces the one with its id, None removes a border, and a key joins its value."""
    chart = game_map.chart
    kept = {province.id: province for province in (*chart.provinces, *provinces)}
    hosts = {number: _host(number, merges or {}) for number in kept}
    joined: dict[Pair, BorderKind] = {}
    for (one, other), kind in (border_kinds(game_map) | dict(borders or {})).items():
        if one == other:
            raise TurnwrightError(f"{kept[one].name} cannot border itself.")
        ends = pair(hosts[one], hosts[other])
        if kind is not None and ends[0] != ends[1] and joined.get(ends) != "plain":
            joined[ends] = kind
    image = game_map.labels_png
    if merges and image is not None:
        from turnwright.maps.pixels import relabelled

        image = relabelled(image, hosts)
    return MapData.of(
        (province for number, province in kept.items() if hosts[number] == number),
        (Border(*ends, kind) for ends, kind in joined.items()),
        image,
        wraps=chart.wraps,
        credit=chart.credit,
    )


def _host(number: int, merges: Mapping[int, int]) -> int:
    passed = {number}
    while number in merges:
        number = merges[number]
        if number in passed:
            raise TurnwrightError(f"Province {number} would be merged into itself.")
        passed.add(number)
    return number
