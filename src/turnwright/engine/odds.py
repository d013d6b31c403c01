"""The chances of one battle."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Odds:
    attacker_wins: float
    # Each way that the battle can end, in words, with its chance. They add up to 1.
    outcomes: dict[str, float] = field(default_factory=dict)
    # The units that each side can expect to lose.
    attacker_losses: float = 0.0
    defender_losses: float = 0.0
    # False if the figures were sampled; `error` is then the standard error of `attacker_wins`.
    exact: bool = True
    error: float = 0.0
    # For a game whose battles compare two scores.
    attacker_score: float | None = None
    defender_score: float | None = None
