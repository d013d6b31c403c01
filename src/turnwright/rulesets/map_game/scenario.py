"""The powers of 1890."""

import tomllib
from importlib import resources

import msgspec

from turnwright.engine.errors import TurnwrightError
from turnwright.engine.graph import Graph
from turnwright.engine.words import slug
from turnwright.rulesets.map_game.settings import Settings
from turnwright.rulesets.map_game.state import Colony, State, new_nation


class _Power(msgspec.Struct, forbid_unknown_fields=True):
    colour: str
    aliases: tuple[str, ...]
    home: tuple[str, ...]
    colonies: dict[str, tuple[str, ...]] = {}


def great_powers(graph: Graph, settings: Settings) -> State:
    text = resources.files(__package__).joinpath("scenario.toml").read_text(encoding="utf-8")
    state = State()
    for name, power in msgspec.convert(tomllib.loads(text), dict[str, _Power]).items():
        land = [place for part in (power.home, *power.colonies.values()) for place in part]
        for absent in (place for place in land if place not in graph.land):
            raise TurnwrightError(
                f'The scenario 1890 needs {absent}, which this map lacks; use the scenario "empty".'
            )
        nation = state.nations[slug(name)] = new_nation(name, settings)
        nation.controller, nation.colour, nation.aliases = "npc", power.colour, power.aliases
        nation.capital = power.home[0]
        nation.colonies = {key: Colony(part[0], part) for key, part in power.colonies.items()}
        # A power has as much room to grow as a new nation with its one territory.
        nation.manageability += len(land) - 1
        state.owners |= dict.fromkeys(land, slug(name))
    return state
