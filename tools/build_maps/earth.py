"""Natural Earth on one grid of pixels, in Miller's projection."""

import csv
import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from shapely.geometry import shape

from turnwright.engine.words import fold
from turnwright.maps.pixels import Array, spread

WIDTH = 4800
# The map is cut at the Bering Strait, so that no mainland is split.
WEST = -168.9
NORTH, SOUTH = 84.0, -58.0
_SCALE = WIDTH / (2 * math.pi)
_KM_AT_THE_EQUATOR = 40_075 / WIDTH
_TERRAIN = {"Range/mtn": "mountains", "Desert": "desert", "Plateau": "plateau", "Tundra": "tundra"}
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "Ł": "L", "ø": "o", "Ø": "O", "ı": "i", "đ": "d", "Đ": "D"}
)


def _miller(latitude: Any) -> Any:
    return 1.25 * np.arcsinh(np.tan(0.8 * np.radians(latitude)))


HEIGHT = round((_miller(NORTH) - _miller(SOUTH)) * _SCALE / 2) * 2


def project(longitude: Any, latitude: Any) -> tuple[Any, Any]:
    return np.radians(longitude - WEST) * _SCALE, (_miller(NORTH) - _miller(latitude)) * _SCALE


def pixel(longitude: float, latitude: float) -> tuple[int, int]:
    """As (row, column)."""
    x, y = project(longitude, latitude)
    return min(max(int(y), 0), HEIGHT - 1), math.floor(x) % WIDTH


def typed_point(text: str) -> tuple[int, int]:
    return pixel(*map(float, text.split()))


def square_km_by_row() -> Array:
    height = _miller(NORTH) - np.arange(HEIGHT) / _SCALE
    latitude = np.arctan(np.sinh(height / 1.25)) / 0.8
    return _KM_AT_THE_EQUATOR**2 * np.cos(latitude) * np.cos(0.8 * latitude)


def table(name: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=";"))


def plain_name(name: str) -> str:
    """The name as it can be typed on any keyboard."""
    letters = (fold(c).upper() if c.isupper() else fold(c) for c in name.translate(_PLAIN_LETTERS))
    plain = " ".join("".join(letters).replace(",", "").replace("`", "").split())
    return _respellings().get(plain, plain)


@cache
def _respellings() -> dict[str, str]:
    return {row["in the data"]: row["on the map"] for row in table("names.csv")}


@dataclass(frozen=True)
class City:
    name: str
    country: str
    is_capital: bool
    population: int
    at: tuple[int, int]


@dataclass(frozen=True)
class Earth:
    # The properties of each admin-1 unit, after a blank one for the sea.
    units: list[dict[str, Any]]
    # Each pixel's index in `units`.
    unit_at: Array
    # Largest first.
    cities: list[City]
    terrain: dict[str, Array]


def read_earth(folder: Path) -> Earth:
    units = [f for f in _features(folder / "admin1.geojson") if f["properties"]["adm0_a3"] != "ATA"]
    units.sort(key=lambda feature: -feature["properties"]["area_km2"])
    unit_at = _drawn(units)
    _fill_lakes(unit_at)
    cities = [
        City(plain_name(p["ascii"]), p["adm0_a3"], bool(p["capital"]), p["pop"], pixel(*at))
        for feature in _features(folder / "places.geojson")
        for p, at in [(feature["properties"], feature["geometry"]["coordinates"])]
    ]
    regions = _features(folder / "terrain.geojson")
    return Earth(
        [{}, *(feature["properties"] for feature in units)],
        unit_at,
        sorted(cities, key=lambda city: (-city.population, city.name)),
        {
            tag: _drawn([f for f in regions if f["properties"]["kind"] == kind]) > 0
            for kind, tag in _TERRAIN.items()
        },
    )


def _features(path: Path) -> list[dict[str, Any]]:
    return list(json.loads(path.read_text(encoding="utf-8"))["features"])


def _drawn(features: list[dict[str, Any]]) -> Array:
    """Later features cover earlier ones, so the largest must come first."""
    image = Image.new("I", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(image)
    for number, feature in enumerate(features, 1):
        geometry = shape(feature["geometry"])
        for polygon in getattr(geometry, "geoms", [geometry]):
            xs, ys = project(*np.array(polygon.exterior.coords).T)
            for shift in (0, WIDTH) if xs.min() < 0 else (0,):
                pen.polygon(list(zip(xs + shift, ys, strict=True)), fill=number)
    return np.array(image)


def _fill_lakes(unit_at: Array) -> None:
    """Slivers and inlets that the grid has closed off. The Black Sea and the Caspian are larger."""
    waters, _ = ndimage.label(unit_at == 0)
    spread(unit_at, np.bincount(waters.ravel())[waters] < 1_500, 100)
