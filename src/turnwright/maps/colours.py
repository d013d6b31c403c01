"""Nations' colours, kept apart for readers with and without red-green colour blindness."""

from collections.abc import Mapping
from functools import cache
from itertools import product

import numpy as np

from turnwright.maps.pixels import Array

Rgb = tuple[int, int, int]

SEA: Rgb = (208, 226, 238)
UNOWNED: Rgb = (243, 240, 231)
# Each takes two places in a palette of 256. Past that, nations share colours.
MAX_COLOURS = 116

# From Okabe and Ito's and Paul Tol's colour-blind-safe sets.
_FIRST: list[Rgb] = [
    (204, 102, 119),
    (46, 134, 193),
    (221, 204, 119),
    (17, 119, 51),
    (230, 159, 0),
    (136, 34, 85),
]
# Linear RGB as seen with full sight, protanopia and deuteranopia (Machado and others, 2009).
_SIGHTS = np.array(
    [
        np.eye(3),
        [
            [0.152286, 1.052583, -0.204868],
            [0.114503, 0.786281, 0.099216],
            [-0.003882, -0.048116, 1.051998],
        ],
        [
            [0.367322, 0.860646, -0.227968],
            [0.280085, 0.672501, 0.047413],
            [-0.011820, 0.042940, 0.968881],
        ],
    ]
)
# Linear RGB to XYZ, relative to white.
_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]])
_TOO_CLOSE = 9


def nation_colours(chosen: Mapping[str, str | None]) -> dict[str, Rgb]:
    """A colour goes by the order of joining, so it stays from turn to turn. A chosen one wins."""
    own = {nation: _rgb(colour) for nation, colour in chosen.items() if colour}
    usual = _palette(min(max(len(chosen) + 2 * len(own), len(_FIRST)), MAX_COLOURS))
    spare = [
        colour for colour in usual if all(difference(colour, c) > _TOO_CLOSE for c in own.values())
    ]
    reserve = iter([colour for colour in spare if colour not in usual[: len(chosen)]])
    colours: dict[str, Rgb] = {}
    for seat, nation in enumerate(chosen):
        colour = usual[seat % len(usual)]
        colour = own.get(nation) or (colour if colour in spare else next(reserve, colour))
        in_use = set(colours.values())
        if len(in_use) >= MAX_COLOURS and colour not in in_use:
            colour = min(sorted(in_use), key=lambda other: difference(colour, other))
        colours[nation] = colour
    return colours


def difference(one: Rgb, other: Rgb) -> float:
    """The CIELAB distance for the reader who finds the two most alike."""
    return float(np.linalg.norm(_seen_once(one) - _seen_once(other), axis=-1).min())


@cache
def _seen_once(colour: Rgb) -> Array:
    return _seen(np.array([colour]))


@cache
def _palette(size: int) -> list[Rgb]:
    """Each further colour is the one least like any before it."""
    candidates = np.array(list(product(range(30, 256, 15), repeat=3)))
    lab = _seen(candidates)
    chroma = np.hypot(lab[0, :, 1], lab[0, :, 2])
    fit_for_a_map = (lab[0, :, 0] > 36) & (lab[0, :, 0] < 86) & (chroma > 16) & (chroma < 58)
    candidates, lab = candidates[fit_for_a_map], lab[:, fit_for_a_map]

    def apart(colour: Rgb) -> Array:
        # Colours must differ for everybody, and by more than that for full sight.
        gaps = np.linalg.norm(lab - _seen_once(colour), axis=-1)
        return np.asarray((gaps * [[0.55], [1], [1]]).min(axis=0))

    colours = list(_FIRST)
    room = np.min([*map(apart, colours), apart(SEA) * 0.6, apart(UNOWNED) * 0.7], axis=0)
    while len(colours) < size:
        red, green, blue = candidates[room.argmax()].tolist()
        colours.append((red, green, blue))
        room = np.minimum(room, apart(colours[-1]))
    return colours


def _seen(colours: Array) -> Array:
    """CIELAB, by sight and then by colour."""
    scaled = colours / 255
    linear = np.where(scaled > 0.04045, ((scaled + 0.055) / 1.055) ** 2.4, scaled / 12.92)
    xyz = np.clip(linear @ _SIGHTS.transpose(0, 2, 1), 0, 1) @ _TO_XYZ.T
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def _rgb(colour: str) -> Rgb:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue
