"""How the game rounds and prints its numbers."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

Exact = int | Decimal | Fraction


def nearest(value: Exact) -> int:
    """Halves round up."""
    return math.floor(Fraction(value) + Fraction(1, 2))


def rounded(value: Exact, places: int) -> Decimal:
    """Without trailing zeros, so that equal amounts are stored alike."""
    return Decimal(figure(Decimal(nearest(Fraction(value) * 10**places)).scaleb(-places)))


def as_ep(value: Exact) -> Decimal:
    return rounded(value, 2)


def as_industry(value: Exact) -> Decimal:
    return rounded(value, 6)


def percent_of(value: Exact, percent: Exact) -> Fraction:
    return Fraction(value) * Fraction(percent) / 100


def figure(value: Exact) -> str:
    """A fraction that does not end is cut at four decimals."""
    if isinstance(value, Fraction):
        value = Decimal(round(value * 10_000)).scaleb(-4)
    text = f"{Decimal(value):f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def signed(value: Exact) -> str:
    return f"{'+' if value >= 0 else ''}{figure(value)}"


def apportion(total: int, weights: Sequence[int]) -> list[int]:
    """Whole shares by weight, largest remainder first. The earlier share wins a tie."""
    whole = sum(weights)
    shares = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda at: -(total * weights[at] % whole))
    for at in by_remainder[: total - sum(shares)]:
        shares[at] += 1
    return shares
