"""The desk's pages and forms, for every game."""

import csv
import io

import pytest
from support.drawing import blank_island
from support.tables import small_game, text_of

from turnwright import Game
from turnwright.overview.land import owners
from turnwright.overview.sheets import SHEETS
from turnwright.rulesets.registry import ruleset_names

PAGES = "resolve post nations records charts journal rules house-rules values files hosting rolls"


def upload(text, name="sheet.csv"):
    file = io.BytesIO(text if isinstance(text, bytes) else text.encode())
    file.name = name
    return file


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_sample_opens_on_every_page_and_publishes(ruleset, new_gm):
    from turnwright.desk.answers import fields
    from turnwright.desk.models import Table
    from turnwright.overview.table import Overview

    gm = new_gm()
    assert "Start the game" in gm.page(f"/new/{ruleset}")
    gm.at = gm.do(f"/sample/{ruleset}")
    gm.table = Table.objects.get(owner=gm.user)
    turn = gm.game.turn
    for address in ("", *PAGES.split(), gm.link(gm.game.inbox()[0].nation)):
        gm.page(address)
    for name, (write, read) in SHEETS.items():
        assert (name == "provinces" and not owners(gm.game)) or read(
            gm.game, write(gm.game), "x"
        ) == 0
    gm.do("close", force="")
    for question in gm.game.questions()[:3]:
        shown = {f"answer-{field.key}": field.value for field in fields(question)}
        gm.do("answer", question=question.id, **shown)
        assert {q.id: q.answer for q in gm.game.questions()}[question.id] == question.default
    gm.do("publish", version=Overview(gm.game).version)
    assert gm.game.turn == turn + 1


def test_a_new_game_takes_its_players_handles_and_settings(new_gm):
    gm = new_gm()
    form = {
        "name": "War",
        "nation": ["Avalon", "Borduria", "", "Dorne"],
        "handle": ["ava", "", "", ""],
    }
    assert "at most 1" in gm.refusal(
        "/new/global-domination", **form, **{"setting-propaganda_backfire_chance": 9}
    )
    gm.at = gm.do(
        "/new/global-domination", **form, **{"setting-starting_population": 12}
    ).removesuffix("post")
    assert "House rule: starting_population is 12" in gm.page("post")
    assert "Avalon (@ava), Borduria and Dorne" in gm.page("")


def test_a_stale_page_cannot_publish(new_gm):
    gm = new_gm().keep(small_game())
    gm.do("close", force="")
    assert "has changed since this preview" in gm.refusal("publish", version=1)
    assert "moved on to turn 1" in gm.refusal("undo", turn=0)


def test_forms_change_a_value_and_add_a_row_to_the_rules(new_gm):
    gm = new_gm().keep(small_game())
    gm.do("edit", path="nations.avalon.cities", reason="plague", **{"value-B": 4, "was-B": 30})
    gm.do(
        "amend", path="weapons", reason="vote", **{"new-name": "Commandos", "new-like": "Soldiers"}
    )
    gm.do(
        "amend",
        path="weapons.Commandos",
        reason="vote",
        **{"value-damage": "[6, 9]", "was-damage": ""},
    )
    assert gm.game.state("avalon.cities.B") == 4
    assert "6 to 9 damage" in text_of(gm.game.rules())


def test_a_running_game_comes_over_from_a_spreadsheet(new_gm):
    gm = new_gm().keep(small_game())
    sheet = "Turn 12;;\r\n\r\nNAME;Cities A;Stock.nuclear\r\navalon;7;\r\nCôte Dorée;9;3\r\n;;\r\n"
    gm.do("spreadsheet", sheet="nations", reason="moved here", file=upload(sheet))
    rows = {row["name"]: row for row in csv.DictReader(gm.page("nations.csv")[1:].splitlines())}
    assert [(rows[n]["cities.A"], rows[n]["stock.Nuclear"]) for n in ("Avalon", "Côte Dorée")] == [
        ("7", "2"), ("9", "3"),
    ]  # fmt: skip
    bad = upload("name,cities.A\nElbonia,1\nAvalon,-1")
    assert "at least 0" in gm.refusal("spreadsheet", sheet="nations", reason="x", file=bad)
    assert "Elbonia" not in gm.game.nations


def test_land_changes_hands_by_click_and_by_sheet(new_gm):
    gm = new_gm().keep(Game.new("map-game", ["Russia"], seed=1))
    assert "Congo" in gm.page("province", x=0.53, y=0.352)
    gm.do("transfer", province="Congo", owner="Russia", reason="a gift")
    gm.do(
        "spreadsheet", sheet="provinces", reason="x", file=upload("Province,Owner\nchad,germany\n")
    )
    assert (owners(gm.game)["Congo"], owners(gm.game)["Chad"]) == ("Russia", "Germany")
    assert "The GM gives Congo to Russia (a gift)" in text_of(gm.game.preview())


def test_a_game_is_handed_to_another_gm_by_its_file(new_gm):
    gm, other = new_gm().keep(small_game()), new_gm()
    gm.do("paste", nation="Avalon", text="ready a sub")
    other.at = other.do(
        "/import", file=upload(gm.client.get(f"{gm.at}game-file").content, "war.turnwright")
    )
    assert "Ready a Submarine" in other.page("")
    assert "damaged" in other.refusal("/import", file=upload("junk"))


def test_a_game_starts_on_an_uploaded_map(new_gm, tmp_path):
    gm = new_gm()
    own = gm.do("/maps/upload", file=upload(blank_island(tmp_path / "a.png").read_bytes(), "a.png"))
    gm.do(f"{own}change", deed="save", province=2, name="Home")
    gm.do(f"{own}change", deed="merge", province=3, other=2)
    gm.do(f"{own}change", deed="undo")
    form = {
        "name": "Isle",
        "nation": ["Avalon", "Borduria"],
        "handle": ["", ""],
        "scenario": "empty",
    }
    gm.at = gm.do("/new/map-game", map=own.split("/")[2], **form).removesuffix("post")
    assert [row[0] for row in csv.reader(gm.page("provinces.csv").splitlines())][1:3] == [
        "Home",
        "Province 3",
    ]
