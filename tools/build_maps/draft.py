"""Land provinces while they are being made."""

from dataclasses import dataclass, field

import numpy as np
from scipy import ndimage

from build_maps.earth import HEIGHT, WIDTH, Earth, pixel, table
from turnwright.maps.pixels import Array

_LARGEST_IN_A_GROUP = 2_500
_MARKER_RADIUS = 7
# An island farther than this from the rest of its province would give it a false coast.
_OFFSHORE = 22
_LARGE_ISLAND = 250


@dataclass
class Land:
    name: str
    city: str = ""
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)


@dataclass
class Draft:
    # Each pixel's index in `lands`, which starts with a blank for the sea.
    labels: Array
    lands: list[Land]


def island_groups(earth: Earth) -> list[tuple[dict[str, str], Array]]:
    """Each row of islands.csv with its pixels: the islands whose middles are in its box."""
    islands, count = ndimage.label(earth.unit_at > 0, np.ones((3, 3)))
    sizes = np.bincount(islands.ravel())[1:]
    ys, xs = np.array(ndimage.center_of_mass(islands > 0, islands, range(1, count + 1))).T
    free = sizes < _LARGEST_IN_A_GROUP * np.where(ys < HEIGHT / 6, 10, 1)
    groups = []
    for row in table("islands.csv"):
        top, left = pixel(float(row["west"]), float(row["north"]))
        bottom, right = pixel(float(row["east"]), float(row["south"]))
        inside = (
            free & (ys >= top) & (ys <= bottom) & ((xs - left) % WIDTH <= (right - left) % WIDTH)
        )
        free &= ~inside
        mask = np.append(False, inside)[islands]
        if not inside.any():
            raise ValueError(f"There is no island in the box of {row['name']}.")
        largest = np.argmax(sizes * inside)
        if sizes[largest] < 2 * _MARKER_RADIUS**2:
            rows, columns = np.ogrid[:HEIGHT, :WIDTH]
            marker = (rows - ys[largest]) ** 2 + (columns - xs[largest]) ** 2 <= _MARKER_RADIUS**2
            mask |= marker & (earth.unit_at == 0)
        groups.append((row, np.flatnonzero(mask)))
    return groups


def drop_far_islets(labels: Array) -> None:
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        if box is None:
            continue
        own = labels[box] == number
        blobs, _ = ndimage.label(own, np.ones((3, 3)))
        sizes = np.bincount(blobs.ravel())
        sizes[0] = 0
        main = (sizes >= min(_LARGE_ISLAND, sizes.max()))[blobs]
        if (own & ~main).any():
            near = np.unique(blobs[ndimage.distance_transform_cdt(~main) <= _OFFSHORE])
            labels[box][own & ~np.isin(blobs, near)] = 0
