"""Whole turns in Chromium, as the GM and as a player."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.drawing import blank_island

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not (CHROMIUM or "CI" in os.environ), reason="Install chromium.")
expect.set_options(timeout=20_000)


@pytest.fixture
def page(cli):
    with cli.serving() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
        errors = []
        page.context.on("weberror", errors.append)
        page.goto(address)
        yield page
        assert not errors


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def copied(page, name):
    press(page, name)
    expect(page.locator(".copied").last).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def test_a_whole_turn_as_gm_and_player(page):
    follow(page, "New game of Global Domination")
    page.get_by_label("The game's name").fill("Cold War")
    for row, nation in enumerate(["Avalon", "Borduria"]):
        page.get_by_label("Nation", exact=True).nth(row).fill(nation)
    page.get_by_role("heading", name="Settings").click()
    page.get_by_label("starting_ammo").fill("1")
    press(page, "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("at least 3 nations")
    page.get_by_label("Nation", exact=True).nth(2).fill("Carpathia")
    press(page, "Start the game")
    expect(page.get_by_role("status")).to_contain_text("opening update")

    follow(page, "Hosting")
    press(page, "Make a link for Carpathia")
    link = copied(page, "Copy link")
    player = page.context.new_page()
    player.goto(link)
    player.get_by_label("In your own words").fill("For glory! soliders attack avalon B")
    expect(player.locator("#reading")).to_contain_text("Soldiers attack Avalon's city B")
    press(player, "Send orders")
    expect(player.get_by_role("status")).to_contain_text("Your orders are in")

    page.bring_to_front()
    follow(page, "Inbox")
    page.get_by_label("Paste a thread").fill(
        "ava_1: deploy battery\nBorduria: ~~ready a sub~~ build"
    )
    press(page, "Read it")
    page.get_by_label("ava_1 plays").select_option("Avalon")
    press(page, "Remember")
    expect(page.locator("mark.unclear")).to_have_text("deploy battery")
    press(page, "Deploy Anti-Missile Battery")
    expect(page.get_by_role("status")).to_contain_text("Spends 1 Anti-Missile")

    follow(page, "Go on to Resolve")
    press(page, "Close Turn 1")
    expect(page.get_by_role("status")).to_contain_text("real dice")
    page.get_by_text("Set a roll").click()
    page.get_by_text("damage/carpathia").click()
    page.get_by_label("from 1 to 4").fill("3")
    page.locator("#rolls details[open]").get_by_label("Reason").fill("table dice")
    press(page, "Set this roll")
    expect(page.locator(".changes")).to_contain_text("cities b 30 27")
    press(page, "Publish Turn 1")
    assert "[B]3 damage[/B]" in copied(page, "Copy the update")

    player.reload()
    expect(player.locator(".report").first).to_contain_text("Did 3 damage")


def test_rules_forms_check_on_opening_and_guard_unsaved_changes(page):
    page.set_viewport_size({"width": 390, "height": 800})
    follow(page, "Rules")
    press(page, "Copy Hives")
    expect(page.locator("#checked")).to_contain_text("The rules are sound")
    page.get_by_role("link", name="combat", exact=True).click()
    page.locator("[name=value-ties]").click()
    page.keyboard.type("x")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    follow(page, "Start a game")
    assert asked == ["beforeunload"]


def test_provinces_are_named_and_merged_by_clicking(page, tmp_path):
    def click(x, y):
        viewer = page.locator(".viewer")
        page.wait_for_load_state("networkidle")
        width = viewer.bounding_box()["width"]
        viewer.click(position={"x": x * width / 600, "y": y * width / 600})

    follow(page, "Maps")
    page.get_by_label("The map", exact=True).set_input_files(blank_island(tmp_path / "isle.png"))
    press(page, "Upload")
    expect(page.get_by_role("status")).to_contain_text("Found 7 provinces")
    click(150, 200)
    page.get_by_label("Name of province 2").fill("Westmark")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("saved")
    page.get_by_label("The next click").select_option("merge")
    click(300, 200)
    expect(page.locator("#province")).to_contain_text("Merge Westmark into Province 3?")
    press(page, "Merge")
    expect(page.get_by_role("heading", name="All 6 provinces")).to_be_visible()
