"""Tells an image's fills from its border lines and their smoothing."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from turnwright.engine.errors import TurnwrightError
from turnwright.maps.colours import SEA
from turnwright.maps.pixels import Array, edges, open_image

_MOST_COLOURS = 200_000
# Lines hold this share of all the pixels at which colours meet.
_LINE_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Coloured:
    # As 0xRRGGBB. The other lists are in the same order.
    colours: Array
    # Each pixel's index in `colours`.
    pixels: Array
    sizes: Array
    is_fill: Array

    @property
    def has_lines(self) -> bool:
        return not self.is_fill.all()

    def is_blue(self, index: int) -> bool:
        red, green, blue = int(self.colours[index]).to_bytes(3)
        return blue > red + 15 and blue >= green - 10


def read_image(data: bytes) -> Coloured:
    packed = _packed(open_image(data, ["PNG", "GIF", "BMP"]))
    present = np.zeros(2**24, bool)
    present[packed] = True
    colours = np.flatnonzero(present)
    if len(colours) > _MOST_COLOURS:
        raise TurnwrightError("This image is shaded like a photograph; a map needs flat colours.")
    pixels = (np.cumsum(present, dtype=np.int32) - 1)[packed]
    del packed
    sizes = np.bincount(pixels.ravel())
    at_edges = np.bincount(pixels[edges(pixels, both_sides=True)], minlength=len(sizes))
    solid = sizes - at_edges
    if solid.sum() < 0.2 * pixels.size:
        raise TurnwrightError("This image is shaded or dithered; a map needs flat colours.")
    is_line = np.zeros(len(colours), bool)
    for index in np.flatnonzero(at_edges > _LINE_SHARE * at_edges.sum()):
        is_dark = max(int(colours[index]).to_bytes(3)) < 110
        is_line[index] = solid[index] < (0.85 if is_dark else 0.35) * sizes[index] and _sprawls(
            pixels == index
        )
    is_thin = solid < np.maximum(0.02 * sizes, 1)
    # Without lines or smoothing, even one pixel of its own colour is a province.
    is_smoothed = is_line.any() or is_thin.mean() > 0.3
    return Coloured(colours, pixels, sizes, ~(is_line | (is_thin & is_smoothed)))


def _packed(image: Image.Image) -> Array:
    if image.mode in ("I", "I;16"):
        return np.asarray(image).astype(np.uint32) % 2**24
    if image.has_transparency_data:
        # On a sheet of bare lines, clear is the paper; beside painted land, it is the sea.
        image = Image.alpha_composite(Image.new("RGBA", image.size, SEA), image.convert("RGBA"))
    raw = image.convert("RGB").tobytes("raw", "BGRX")
    return np.asarray(np.frombuffer(raw, "<u4").reshape(image.height, image.width) & 0xFFFFFF)


def _sprawls(mask: Array) -> bool:
    """Whether it reaches over much of the image and fills little of what it reaches over."""
    box = int(np.ptp(np.flatnonzero(mask.any(0))) + 1) * int(
        np.ptp(np.flatnonzero(mask.any(1))) + 1
    )
    is_one_stroke = mask.all(0).any() or mask.all(1).any()
    return bool(mask.sum() < 0.5 * box and box > 0.15 * mask.size) or bool(
        is_one_stroke and mask.mean() < 0.05
    )
