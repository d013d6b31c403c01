"""Odd and oversized input is read or refused, and never crashes."""

import json
import random
import re
import zipfile
from contextlib import suppress

import pytest
from support.play import posts
from support.tables import each_table, read_jsonl, small_game

from turnwright import Game, Map, TurnwrightError

ODD_VALUES = [None, -1, 10**30, "", "x", [], {}, True, 1.5]


@each_table
def test_shuffled_words_of_real_posts_never_crash_the_reader(table):
    game, nation = table.new_game(table["reading"]), table["reading"]["orderer"]
    samples = [sample["typed"].split(" ") for sample in read_jsonl(table.folder / "posts.jsonl")]
    shuffler = random.Random(1)
    for _ in range(60):
        words = shuffler.choice(samples) + shuffler.choice(samples)
        words = [word for word in words if shuffler.random() < 0.8]
        words.insert(
            shuffler.randint(0, len(words)), shuffler.choice(["0", "0.5", "-1", "9" * 12, "x"])
        )
        text = " ".join(words)
        assert all(text[slice(*line.span)] == line.text for line in game.read(nation, text)), text


@each_table
@pytest.mark.parametrize("number", ["999999999999", "9" * 400, "0"])
def test_absurd_numbers_in_orders_spoil_no_turn(table, number):
    game = table.new_game(table["play"])
    for nation, text in posts(game, "random").items():
        game.submit(nation, re.sub(r"\b\d+\b", number, text))
    turn = game.turn
    game.resolve(force=True)
    assert game.turn == turn + 1


def spoil(data, chooser):
    while True:
        key = chooser.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if not (isinstance(data[key], dict | list) and data[key]) or chooser.random() < 0.1:
            data[key] = chooser.choice(ODD_VALUES)
            return
        data = data[key]


def test_a_spoilt_game_file_is_refused_or_plays_on(tmp_path):
    game = small_game()
    game.submit("Avalon", "Soldiers attack Borduria's city A")
    game.resolve(force=True)
    game.rollback("why")
    game.edit("avalon.cities.A", 3, "why")
    game.reassign("Borduria", "npc")
    game.correct("Carpathia", "build", "why")
    game.amend("turn_limit", 9, "why")
    game.save(tmp_path / "good")
    with zipfile.ZipFile(tmp_path / "good") as good:
        members = {name: good.read(name) for name in good.namelist() if name.endswith(".json")}
    chooser, refused = random.Random(1), 0
    for _ in range(150):
        name = chooser.choice(["journal.json", *members])
        data = json.loads(members[name])
        spoil(data, chooser)
        with zipfile.ZipFile(tmp_path / "bad", "w") as bad:
            for member, original in members.items():
                bad.writestr(member, json.dumps(data) if member == name else original)
        refused += 1
        with suppress(TurnwrightError):
            loaded = Game.load(tmp_path / "bad")
            refused -= 1
            loaded.resolve(force=True)
            loaded.report(format="discord")
            loaded.report(turn=0, format="discord")
            loaded.proof()
    assert refused > 75


@pytest.mark.parametrize("load", [Game.load, Map.load])
def test_a_zip_that_says_it_expands_enormously_is_refused(load, tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb", "w") as bomb:
        bomb.writestr("journal.json", "{}")
        bomb.getinfo("journal.json").file_size = 3 * 10**9
    with pytest.raises(TurnwrightError, match="unpacks to more than the limit"):
        load(tmp_path / "bomb")


def test_deep_nesting_is_read_or_refused():
    game = small_game()
    lines = game.read("Avalon", "[quote]" * 5000 + "ready a sub" + "[/quote]" * 5000 + "build")
    assert [line.order for line in lines if line.order] == ["Build Weapons"]
    nested = []
    for _ in range(100_000):
        nested = [nested]
    with pytest.raises(TurnwrightError, match="A value must be"):
        game.edit("avalon.ready", nested, "why")


def test_a_turn_that_would_overflow_a_count_is_refused():
    game = small_game()
    game.edit("avalon.stock", dict.fromkeys(game.state("avalon.stock"), 10**9), "why")
    game.submit("Avalon", "build")
    with pytest.raises(TurnwrightError, match="stock past its limit"):
        game.resolve(force=True)
