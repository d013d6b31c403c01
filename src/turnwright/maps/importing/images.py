"""Provinces from an image: one for each colour, or one for each area that a paint bucket fills."""

from typing import Literal

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.graph import MAX_PROVINCES, Province
from turnwright.engine.words import plural
from turnwright.maps.importing.draft import Draft, check_count
from turnwright.maps.importing.palette import Coloured
from turnwright.maps.pixels import Array, edges, spread, touching

Kind = Literal["areas", "colours"]

_SPECK = 50
# Where lines are rubbed out, provinces that met at a corner touch for a pixel or two.
_CORNER = 2
_WIDEST_LINE = 300
_FARTHEST_ISLET = 60
_NO_SEA = "No sea was found; mark any seas in the province table."


def draft_image(
    image: Coloured, defined: dict[int, Province] | None, kind: Kind | None, wraps: bool | None
) -> Draft:
    if defined is None and kind != "colours":
        areas, count = _areas(image)
        sizes = np.bincount(areas.ravel())
        sizes[0] = 0
        # On a small image a province may itself be tiny.
        usual = np.percentile(sizes[1:], 75) if count else 0
        kept = sizes >= max(min(_SPECK, usual / 4 if image.pixels.size < 250_000 else _SPECK), 1)
        if kind == "areas" or kept.sum() >= (1.3 if image.has_lines else 4) * image.is_fill.sum():
            return _by_area(image, areas, sizes, kept, wraps)
        del areas
    return _by_colour(image, defined or {}, wraps)


def _areas(image: Coloured) -> tuple[Array, int]:
    pixels = image.pixels
    fill = image.is_fill[pixels]
    # Two fills that meet without a line are parted by a pixel.
    inside = fill.copy()
    inside[:, :-1] &= (pixels[:, :-1] == pixels[:, 1:]) | ~fill[:, 1:]
    inside[:-1] &= (pixels[:-1] == pixels[1:]) | ~fill[1:]
    areas, count = ndimage.label(inside)
    return areas, count


def _by_area(image: Coloured, areas: Array, sizes: Array, kept: Array, wraps: bool | None) -> Draft:
    check_count(int(kept.sum()))
    colour_of = np.zeros(len(sizes), np.int32)
    colour_of[areas] = image.pixels
    is_sea = colour_of == _sea_colour(image, colour_of[kept], sizes[kept])
    ends = (image.pixels[:, 0], image.pixels[:, -1])
    if wraps is None:
        at_sea = is_sea[areas[:, 0]] & kept[areas[:, 0]]
        wraps = _is_a_world(areas) and bool(np.equal(*ends).mean() > 0.85 and at_sea.any())
    same_as = np.arange(len(sizes))
    for left, right in np.unique(areas[:, [0, -1]], axis=0) if wraps else ():
        if kept[left] and kept[right] and is_sea[left] and is_sea[right]:
            same_as[same_as == same_as[right]] = same_as[left]
    firsts = np.flatnonzero(kept & (same_as == np.arange(len(sizes))))
    number_of = np.zeros(len(sizes), np.uint16)
    number_of[firsts] = range(1, len(firsts) + 1)
    labels = number_of[same_as][areas]
    borders = _closed_up(labels, wraps)
    provinces = [Province(number, "", bool(is_sea[area])) for number, area in enumerate(firsts, 1)]
    specks = (sizes > 0) & ~kept
    _keep_islets(labels, (specks & ~is_sea)[areas], np.append(False, is_sea[firsts]))
    notes = [
        f"Each filled area is a province; {plural(int(specks.sum()), 'speck')} joined a neighbour."
    ]
    if len(set(colour_of[firsts].tolist())) > 6:
        notes.append(
            "The image is already painted, so a legend or lettering may have made provinces."
        )
    return Draft(labels, provinces, borders, wraps, notes + [_NO_SEA] * (not is_sea[firsts].any()))


def _by_colour(image: Coloured, defined: dict[int, Province], wraps: bool | None) -> Draft:
    listed = np.isin(image.colours, list(defined))
    if defined and not listed.any():
        raise TurnwrightError("None of the colours in the definitions is in the image.")
    others = np.flatnonzero(~listed & image.is_fill & (image.sizes >= (_SPECK if defined else 0)))
    check_count(int(listed.sum()) + len(others))
    found = {index: defined[int(image.colours[index])] for index in np.flatnonzero(listed).tolist()}
    used = {province.id for province in defined.values()}
    free = (number for number in range(1, MAX_PROVINCES + len(used)) if number not in used)
    for index in others.tolist():
        is_sea = image.is_blue(index) and image.sizes[index] > 0.25 * image.pixels.size
        found[index] = Province(next(free), "", bool(is_sea), (f"#{image.colours[index]:06x}",))
    number_of = np.zeros(len(image.colours), np.uint16)
    number_of[list(found)] = [province.id for province in found.values()]
    labels = number_of[image.pixels]
    wraps = _carries_over(labels) if wraps is None else wraps
    notes = ["Each colour is a province."]
    if defined and len(others):
        notes.append(f"{plural(len(others), 'colour')} missing from the definitions got a number.")
    if unused := len(defined) - int(listed.sum()):
        notes.append(f"{plural(unused, 'definition')} had no colour in the image.")
    notes += [_NO_SEA] * (not any(province.sea for province in found.values()))
    return Draft(labels, list(found.values()), _closed_up(labels, wraps), wraps, notes)


def _sea_colour(image: Coloured, colours: Array, sizes: Array) -> int:
    """The widest colour if it is blue, or if it surrounds areas of another. Else -1."""
    totals = np.bincount(colours, sizes)
    fills: list[int] = np.flatnonzero(totals).tolist()
    if len(fills) < 2:
        return -1
    widest = int(totals.argmax())
    blues = [fill for fill in fills if image.is_blue(fill) and (fill == widest or len(fills) <= 4)]
    if blues:
        return max(blues, key=totals.__getitem__)
    rim = np.concatenate([image.pixels[[0, -1]].ravel(), image.pixels[:, [0, -1]].ravel()])
    return widest if (rim == widest).mean() > 0.5 and (colours == widest).mean() < 0.5 else -1


def _closed_up(labels: Array, wraps: bool) -> list[tuple[int, int]]:
    """Rubs out the lines and specks between provinces, and gives the borders."""
    had_lines = (labels == 0).mean() > 0.001
    spread(labels, labels == 0, _WIDEST_LINE)
    lengths = touching(labels, wraps=wraps)
    return [pair for pair, length in lengths.items() if length > _CORNER * had_lines]


def _keep_islets(labels: Array, specks: Array, is_sea: Array) -> None:
    """Specks of land that the sea has swallowed join the nearest shore."""
    at_sea = is_sea[labels]
    islets, shores = (
        np.argwhere(specks & at_sea),
        np.argwhere(edges(at_sea, both_sides=True) & ~at_sea),
    )
    if len(islets) and len(shores):
        distance, nearest = KDTree(shores).query(islets, distance_upper_bound=_FARTHEST_ISLET)
        near = np.isfinite(distance)
        labels[tuple(islets[near].T)] = labels[tuple(shores[nearest[near]].T)]


def _carries_over(labels: Array) -> bool:
    """Whether provinces go on across the edge, or on a world's shape, their borders do."""
    left, right = labels[:, 0], labels[:, -1]
    shared = set(left[(left == right) & (left > 0)].tolist())
    if any(not (labels[:, labels.shape[1] // 2] == number).any() for number in shared):
        return True
    steps = [np.flatnonzero(np.diff(side.astype(int))) for side in (left, right)]
    is_grid = len(np.unique(np.diff(steps[0]))) <= 3
    lined_up = np.isin(steps[0], (steps[1][:, None] + np.arange(-1, 2)).ravel())
    return _is_a_world(labels) and not is_grid and bool(lined_up.mean() > 0.7)


def _is_a_world(pixels: Array) -> bool:
    return bool(pixels.shape[1] >= 1.7 * pixels.shape[0])
