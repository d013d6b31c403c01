"""Tells red and blue text from the rest, however a forum writes the colour."""

import re

_REDS = frozenset(["red", "darkred", "crimson", "maroon", "firebrick"])
_BLUES = frozenset(["blue", "darkblue", "navy", "mediumblue", "royalblue", "dodgerblue"])


def is_red(colour: str) -> bool:
    red, green, blue = _channels(colour)
    return colour.lower() in _REDS or (red >= 128 and red >= 2 * max(green, blue))


def is_blue(colour: str) -> bool:
    red, green, blue = _channels(colour)
    return colour.lower() in _BLUES or (blue >= 128 and blue >= 2 * red and blue >= 1.4 * green)


def _channels(colour: str) -> tuple[int, ...]:
    digits = colour.removeprefix("#")
    if re.fullmatch("[0-9a-fA-F]{3}", digits):
        digits = "".join(digit * 2 for digit in digits)
    if re.fullmatch("[0-9a-fA-F]{6}", digits):
        return tuple(bytes.fromhex(digits))
    numbers = re.findall(r"\d{1,3}", colour) if colour.lower().startswith("rgb") else []
    return tuple(map(int, numbers[:3])) if len(numbers) >= 3 else (0, 0, 0)
