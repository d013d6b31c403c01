"""Provinces from GeoJSON: one for each feature, or Azgaar's cells gathered by province."""

import math
from typing import Any

import msgspec
import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.errors import ShapelyError
from shapely.geometry import shape

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.graph import MAX_PROVINCES, Province
from turnwright.engine.spreadsheets import read_records
from turnwright.engine.words import plural
from turnwright.maps.importing.draft import Draft, check_count
from turnwright.maps.pixels import Array

_LONGER_SIDE = 3600
# Outlines closer than this share of the map's size touch.
_TOLERANCE = 2e-6
_MARKER_RADIUS = 4
_NAME_KEYS = ("name", "name_en", "province", "title", "label", "region", "admin", "name_1", "id")
_WATERS = ("sea", "ocean", "lake", "water", "gulf", "bay")


class _Feature(msgspec.Struct):
    geometry: dict[str, Any] | None = None
    properties: dict[str, Any] | None = None


class _Collection(msgspec.Struct):
    features: list[_Feature]


class _Cell(msgspec.Struct):
    id: int
    neighbors: list[int]
    province: int
    state: int = 0
    type: str = ""


def draft_geojson(text: str, definitions: str | None, wraps: bool | None) -> Draft:
    try:
        features = msgspec.json.decode(text, type=_Collection).features
    except (msgspec.DecodeError, RecursionError) as error:
        raise TurnwrightError(f"This is not a GeoJSON collection of features ({error}).") from None
    areas = [
        f for f in features if f.geometry and f.geometry.get("type") in ("Polygon", "MultiPolygon")
    ]
    if not areas:
        raise TurnwrightError(
            "This GeoJSON has no polygons; from Azgaar's generator, export the cells."
        )
    shapes = np.array([_shape(feature, number) for number, feature in enumerate(areas, 1)])
    facts = [{key.lower(): value for key, value in (f.properties or {}).items()} for f in areas]
    if {"neighbors", "province"} <= facts[0].keys():
        draft = _from_cells(shapes, facts, definitions)
    elif definitions is not None:
        raise TurnwrightError(
            "Definitions go with an image or with Azgaar's cells, not this GeoJSON."
        )
    else:
        draft = _from_features(shapes, facts, wraps)
    if skipped := len(features) - len(areas):
        draft.notes.append(f"{plural(skipped, 'feature')} without an area had no use.")
    return draft


def _shape(feature: _Feature, number: int) -> Any:
    try:
        outline = shapely.force_2d(shape(feature.geometry))
        if outline.is_empty or not np.isfinite(outline.area):
            raise ValueError
    except (ShapelyError, ValueError, TypeError, LookupError, OverflowError):
        raise TurnwrightError(f"The outline of polygon {number} cannot be read.") from None
    return outline


def _from_features(shapes: Array, facts: list[dict[str, Any]], wraps: bool | None) -> Draft:
    check_count(len(shapes))
    provinces = [
        Province(
            number,
            next((str(fact[key]) for key in _NAME_KEYS if fact.get(key)), ""),
            fact.get("sea") in (True, "yes")
            or any(str(fact.get(key)).lower() in _WATERS for key in ("type", "kind")),
            city=str(fact.get("city") or fact.get("capital") or ""),
        )
        for number, fact in enumerate(facts, 1)
    ]
    west, south, east, north = shapely.total_bounds(shapes)
    wraps = bool(abs(east - west - 360) < 0.1) if wraps is None else wraps
    tolerance = _TOLERANCE * max(east - west, north - south)
    whole = shapely.make_valid(shapes, method="structure")
    borders = _shared_edges(whole, whole, tolerance)
    if wraps:
        shifted = shapely.transform(whole, lambda points: points + np.array([east - west, 0]))
        borders |= _shared_edges(whole, shifted, tolerance)
    labels = _drawn(shapes, [province.id for province in provinces])
    return Draft(labels, provinces, borders, wraps, ["Each feature is a province."])


def _shared_edges(shapes: Array, others: Array, tolerance: float) -> set[tuple[int, int]]:
    """Pairs of ids that share more than a corner."""
    grown = shapely.buffer(shapes, tolerance, quad_segs=1)
    ones, partners = shapely.STRtree(others).query(grown, "intersects")
    wanted = ones < partners if shapes is others else ones != partners
    ones, partners = ones[wanted], partners[wanted]
    lengths = shapely.length(shapely.intersection(grown[ones], shapely.boundary(others)[partners]))
    return {
        (a + 1, b + 1) for a, b in np.stack([ones, partners], 1)[lengths > 12 * tolerance].tolist()
    }


def _from_cells(shapes: Array, facts: list[dict[str, Any]], definitions: str | None) -> Draft:
    try:
        cells = msgspec.convert(facts, list[_Cell])
    except msgspec.ValidationError as error:
        raise TurnwrightError(f"These are not the cells of Azgaar's generator ({error}).") from None
    by_state = not any(cell.province for cell in cells)
    owner = {cell.id: cell.state if by_state else cell.province for cell in cells}
    if not all(0 <= number < MAX_PROVINCES for number in owner.values()):
        raise TurnwrightError(f"A cell's province is not a number from 0 to {MAX_PROVINCES - 1}.")
    title = "state" if by_state else "province"
    rows = (
        {row["id"]: row for _, row in read_records(definitions, ["id", title])}
        if definitions
        else {}
    )
    provinces = [
        Province(number, row.get(title, ""), city=row.get("capital", ""))
        for number in sorted(set(owner.values()) - {0})
        for row in [rows.get(str(number), {})]
    ]
    pairs = {(owner[cell.id], owner.get(other, 0)) for cell in cells for other in cell.neighbors}
    notes = [f"Azgaar's cells are gathered by {title}."]
    notes += [f"For names, give its table of {title}s as the definitions."] * (not rows)
    if wild := sum(cell.type not in ("ocean", "lake") and not owner[cell.id] for cell in cells):
        notes.append(f"{plural(wild, 'cell')} of land in no {title} will look like sea.")
    labels = _drawn(shapes, [owner[cell.id] for cell in cells])
    return Draft(labels, provinces, [(a, b) for a, b in pairs if a and b and a != b], False, notes)


def _drawn(shapes: Array, numbers: list[int]) -> Array:
    west, south, east, north = shapely.total_bounds(shapes)
    in_degrees = max(-south, north) <= 90 and max(-west, east) <= 360
    squeeze = max(math.cos(math.radians((north + south) / 2)), 0.3) if in_degrees else 1
    extent = np.array([(east - west) * squeeze, north - south])
    if not extent.all():
        raise TurnwrightError("The polygons have no area.")
    scale = _LONGER_SIDE / extent.max()
    image = Image.new("I", tuple((extent * scale).astype(int) + 1))
    pen = ImageDraw.Draw(image)
    placed = shapely.transform(shapes, lambda xy: (xy - [west, north]) * [squeeze * scale, -scale])
    rings = [
        (shapely.Polygon(ring), number if ring is outer else 0)
        for outline, number in zip(placed, numbers, strict=True)
        for part in shapely.get_parts(outline)
        for outer in [part.exterior]
        for ring in (outer, *part.interiors)
    ]
    # The largest first, and a hole before what fills it, so that nothing hides an enclave.
    for ring, number in sorted(rings, key=lambda item: -item[0].area * (1 if item[1] else 1.01)):
        if not ring.is_empty:
            pen.polygon(list(ring.exterior.coords), number)
    unseen = set(numbers) - set(np.unique(np.asarray(image)).tolist()) - {0}
    for outline, number in zip(placed, numbers, strict=True):
        if number in unseen:
            pen.circle(shapely.get_coordinates(outline)[0].tolist(), _MARKER_RADIUS, number)
    return np.array(image)
