"""Line charts, as coordinates for an SVG template."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_WIDTH, _HEIGHT = 520, 200
MOST_LINES = 8


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    top: str
    bottom: str
    # Each nation's name, points and last figure, the leader first.
    lines: list[tuple[str, str, str]]


def charts(
    history: Sequence[Mapping[str, Mapping[str, float]]], names: Mapping[str, str]
) -> list[Chart]:
    titles = dict.fromkeys(
        title for turn in history for figures in turn.values() for title in figures
    )
    return [_chart(title, history, names) for title in titles]


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _chart(
    title: str, history: Sequence[Mapping[str, Mapping[str, float]]], names: Mapping[str, str]
) -> Chart:
    series = {
        nation: {
            turn: float(at[nation][title])
            for turn, at in enumerate(history)
            if title in at.get(nation, ())
        }
        for nation in names
    }
    last = len(history) - 1
    leaders = sorted(filter(series.get, series), key=lambda nation: -series[nation].get(last, 0))[
        :MOST_LINES
    ]
    values = [value for nation in leaders for value in series[nation].values()]
    low, high = min([0, *values]), max([0, *values])

    def point(turn: int, value: float) -> str:
        return (
            f"{_WIDTH * turn / max(last, 1):.0f},{_HEIGHT * (high - value) / (high - low or 1):.0f}"
        )

    lines = [
        (
            names[nation],
            " ".join(point(*pair) for pair in series[nation].items()),
            figure(series[nation].get(last, 0)),
        )
        for nation in leaders
    ]
    return Chart(title, figure(high), figure(low), lines)
