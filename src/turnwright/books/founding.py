"""The first entries of a new game."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from turnwright.books.changes import seat
from turnwright.books.entries import Amended, Created, Entry
from turnwright.books.position import Position
from turnwright.books.records import StateRecord, store_state
from turnwright.books.timeline import Timeline
from turnwright.engine.dice import Seeds
from turnwright.engine.edits import named_key
from turnwright.engine.errors import TurnwrightError
from turnwright.engine.files import FilePath
from turnwright.engine.graph import Graph
from turnwright.engine.values import plain_data
from turnwright.engine.words import slug
from turnwright.maps.table import open_map
from turnwright.rulesets.registry import find_ruleset

_FIRST_RECORD = "start.json"


def found_game(
    ruleset_name: str,
    nations: Sequence[str],
    scenario: str | None,
    map_name: FilePath | None,
    settings: Mapping[str, Any],
    seed: int | None,
) -> Position:
    """A game with turn 0 open."""
    kind = find_ruleset(ruleset_name)
    if isinstance(nations, str):
        raise TurnwrightError("Give the nations as a list of names.")
    if scenario is not None and not kind.scenarios:
        raise TurnwrightError(f"{kind.title} has no scenarios.")
    if scenario is not None:
        scenario = named_key(dict.fromkeys(kind.scenarios), scenario, "scenario")
    if map_name is not None and kind.default_map is None:
        raise TurnwrightError(f"{kind.title} is played without a map.")
    chosen = map_name or kind.default_map
    game_map = None if chosen is None else open_map(chosen)
    seeds = Seeds.fresh() if seed is None else Seeds.derived(f"{seed}/0/0")
    entries: list[Entry] = [
        Created(0, slug(ruleset_name), kind.default_rules(), _FIRST_RECORD, seeds, seed),
        *(Amended(0, "", path, plain_data(value), 0) for path, value in settings.items()),
    ]
    rules = Timeline(entries).rules(0, kind.default_rules())
    ruleset = kind(rules, game_map.graph if game_map else Graph())
    state = ruleset.start(scenario or next(iter(kind.scenarios), None))
    seat(ruleset, state, nations)
    record = msgspec.json.encode(StateRecord(store_state(ruleset, state)))
    records = {_FIRST_RECORD: record, **(game_map.members() if game_map else {})}
    return Position(entries, ChainMap(records)).checked()
