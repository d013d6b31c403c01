"""A ruleset's sample game: the pasted thread of each turn, from its sample.toml."""

import tomllib
from importlib import resources
from typing import Any

import msgspec

from turnwright.rulesets.protocol import AnyRuleset


class SampleTurn(msgspec.Struct, forbid_unknown_fields=True):
    thread: str
    prose: str = ""
    answers: dict[str, Any] = {}


class Sample(msgspec.Struct, forbid_unknown_fields=True):
    nations: list[str]
    seed: int
    turns: list[SampleTurn]
    # Each handle with its nation.
    handles: dict[str, str] = {}
    settings: dict[str, Any] = {}
    scenario: str | None = None
    # Whether the first thread is the set-up's.
    setup: bool = False


def load_sample(ruleset: type[AnyRuleset]) -> Sample:
    text = resources.files(ruleset.__module__).joinpath("sample.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Sample)
