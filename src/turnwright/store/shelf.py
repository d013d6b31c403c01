"""Keeps games by name."""

import zlib
from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction

from turnwright.books.entries import Entry, Published
from turnwright.books.position import Position
from turnwright.engine.errors import TurnwrightError
from turnwright.engine.words import quoted, slug, unknown
from turnwright.game import Game, position_of
from turnwright.store.models import MAX_NAME_LENGTH, StoredEntry, StoredGame, StoredRecord


def game_names() -> list[str]:
    return list(StoredGame.objects.order_by("key").values_list("name", flat=True))


def add_game(name: str, game: Game) -> StoredGame:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise TurnwrightError(f"A game's name must be 1 to {MAX_NAME_LENGTH} printable characters.")
    position = position_of(game)
    with transaction.atomic():
        stored, is_new = StoredGame.objects.get_or_create(
            key=slug(name), defaults={"name": name, "ruleset": position.timeline.created.ruleset}
        )
        if not is_new:
            raise TurnwrightError(f"There is already a game called {quoted(stored.name)}.")
        _append(stored, position, None)
    return stored


def find_game(name: str) -> StoredGame:
    stored = StoredGame.objects.filter(key=slug(name)).first()
    if stored is None:
        raise TurnwrightError(unknown("game", name, game_names()))
    return stored


def open_game(stored: StoredGame) -> Game:
    """For reading. What is done to this game is not kept."""
    rows = StoredEntry.objects.filter(game=stored).order_by("number").values_list("json", flat=True)
    try:
        entries = msgspec.json.decode(b"[" + b",".join(rows) + b"]", type=list[Entry])
    except msgspec.DecodeError:
        raise TurnwrightError(
            f"The game {quoted(stored.name)} needs a newer Turnwright, or is damaged."
        ) from None
    records: Any = _Records(stored)
    return Game(Position(entries, ChainMap(records)))


@contextmanager
def changing(stored: StoredGame) -> Iterator[Game]:
    """Keeps all that is done to the game inside the block, or nothing. Other writers wait."""
    with transaction.atomic():
        StoredGame.objects.select_for_update().get(pk=stored.pk)
        game = open_game(stored)
        before = position_of(game)
        yield game
        _append(stored, position_of(game), before)


def published_since(stored: StoredGame, moment: datetime) -> bool:
    entries = StoredEntry.objects.filter(game=stored, stored_at__gt=moment)
    return entries.filter(kind=Published.__struct_config__.tag).exists()


def _append(stored: StoredGame, position: Position, before: Position | None) -> None:
    kept = len(before.entries) if before else 0
    StoredEntry.objects.bulk_create(
        StoredEntry(
            game=stored,
            number=number,
            kind=str(entry.__struct_config__.tag),
            json=msgspec.json.encode(entry),
        )
        for number, entry in enumerate(position.entries[kept:], kept)
    )
    new_records = position.records.maps[: -len(before.records.maps) if before else None]
    StoredRecord.objects.bulk_create(
        StoredRecord(game=stored, name=name, zlib_data=zlib.compress(data))
        for records in new_records
        for name, data in records.items()
    )


class _Records(Mapping[str, bytes]):
    """Reads each record when it is first asked for, so a long game opens as fast as a short one."""

    def __init__(self, stored: StoredGame) -> None:
        self._rows = StoredRecord.objects.filter(game=stored)
        self._read: dict[str, bytes | None] = {}

    def __getitem__(self, name: str) -> bytes:
        if name not in self._read:
            row = self._rows.filter(name=name).first()
            self._read[name] = None if row is None else zlib.decompress(row.zlib_data)
        if (data := self._read[name]) is None:
            raise KeyError(name)
        return data

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows.values_list("name", flat=True))

    def __len__(self) -> int:
        return self._rows.count()
