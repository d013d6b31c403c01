"""What users have stored opens whole, and plays on. The files in saved/ never change."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import pytest
from support.databases import POSTGRES

from turnwright import Game, Map
from turnwright.engine.proof import verify_proof

SAVED = Path(__file__).parent / "saved"


def holds(found, stored):
    """Later releases may add keys."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def check_whole(game, ruleset):
    """Against what the game showed when it was saved."""
    shown = json.loads(gzip.decompress((SAVED / "shown.json.gz").read_bytes()))[ruleset]
    assert (game.turn, game.nations) == (shown["turn"], shown["nations"])
    assert holds(game.view(shown["reader"]), shown["view"])
    assert game.report() == shown["update"]
    assert game.report(shown["reader"]) == shown["report"]
    assert [line.order for post in game.inbox() for line in post.lines if line.order] == shown[
        "orders"
    ]


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.turnwright")), ids=lambda path: path.stem)
def test_a_game_file_opens_whole_and_plays_on(path):
    game = Game.load(path)
    check_whole(game, path.stem)
    turn = game.turn
    game.resolve(force=True)
    assert verify_proof(game.proof()).turns[-1].revealed.commitments.turn == turn


@pytest.mark.skipif(bool(POSTGRES), reason="It is a SQLite file.")
def test_a_database_opens_whole_and_plays_on(cli):
    database = cli.folder / "home/turnwright.sqlite3"
    database.parent.mkdir()
    database.write_bytes(gzip.decompress((SAVED / "database.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(database)) as stored:
        (token,) = stored.execute("SELECT token FROM desk_playerlink").fetchone()
    cli("export", "war", "war")
    check_whole(Game.load(cli.folder / "war"), "global-domination")
    with cli.serving() as address, urlopen(f"{address}play/{token}/") as page:
        assert b"Your orders for Turn 5" in page.read()
    assert "Published turn 5" in cli("resolve", "war", "--force")


def test_a_map_a_rules_file_and_a_proof_open():
    island = Map.load(SAVED / "island.twmap")
    assert [province["name"] for province in island.provinces[:2]] == ["Sea 1", "Home"]
    assert island.paint(width=300).startswith(b"\x89PNG")
    assert Game.new(SAVED / "rules.toml", ["Avalon", "Borduria"]).turn == 1
    assert len(verify_proof((SAVED / "proof.json").read_text("utf-8")).turns) == 5
