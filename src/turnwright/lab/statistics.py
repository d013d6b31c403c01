"""What a run shows, with 95% confidence intervals."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from turnwright.lab.running import Run

_Z = 1.96


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float


def share(hits: int, tries: int) -> Estimate:
    """Wilson's interval, which holds up for few tries and for shares near 0 or 1."""
    value, pad = hits / tries, _Z**2 / tries
    middle = (value + pad / 2) / (1 + pad)
    reach = _Z * math.sqrt(value * (1 - value) / tries + pad / (4 * tries)) / (1 + pad)
    return Estimate(value, max(middle - reach, 0), min(middle + reach, 1))


def mean(values: Sequence[float]) -> Estimate:
    value = statistics.fmean(values)
    reach = _Z * statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf
    return Estimate(value, value - reach, value + reach)


def sole_winners(run: Run, name: Callable[[int, int], str]) -> list[str | None]:
    """For each game, `name(game, seat)` of its one winner, or None for a draw."""
    return [
        name(n, r.winners[0]) if len(r.winners) == 1 else None for n, r in enumerate(run.results)
    ]


def winning_players(run: Run) -> list[str | None]:
    return sole_winners(run, lambda number, seat: run.trial.seating(number)[seat])


def winning_nations(run: Run) -> list[str | None]:
    return sole_winners(run, lambda _, seat: run.trial.nations[seat])


def summary(run: Run) -> dict[str, Any]:
    by_player, by_nation = Counter(winning_players(run)), Counter(winning_nations(run))
    return {
        "games": len(run.results),
        "turns": sum(result.turns for result in run.results),
        "orders": sum(result.orders for result in run.results),
        "seconds": round(run.seconds, 4),
        "draws": by_player[None],
        "cut_off": sum(result.cut_off for result in run.results),
        "wins_by_player": {player: by_player[player] for player in run.trial.players},
        "wins_by_nation": {nation: by_nation[nation] for nation in run.trial.nations},
        "seed": run.trial.seed,
    }
