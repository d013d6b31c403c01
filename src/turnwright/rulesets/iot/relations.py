"""Who is at war with whom, and who is allied. These read a state and a view alike."""

from collections.abc import Mapping
from typing import Protocol

from turnwright.rulesets.iot.state import War, pair, sides


class Relations(Protocol):
    @property
    def wars(self) -> Mapping[str, War]: ...

    @property
    def alliances(self) -> Mapping[str, int]: ...


def war_between(world: Relations, one: str, other: str) -> War | None:
    war = world.wars.get(pair(one, other))
    return war if war is not None and war.ended is None else None


def enemies(world: Relations, nation: str) -> list[str]:
    return _partners([key for key, war in world.wars.items() if war.ended is None], nation)


def allies(world: Relations, nation: str) -> list[str]:
    return _partners(list(world.alliances), nation)


def are_friends(world: Relations, one: str, other: str | None) -> bool:
    return other is not None and (one == other or pair(one, other) in world.alliances)


def _partners(pairs: list[str], nation: str) -> list[str]:
    both = [sides(key) for key in pairs if nation in key]
    return sorted(
        one if other == nation else other for one, other in both if nation in (one, other)
    )
