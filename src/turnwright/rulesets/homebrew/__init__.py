"""A GM's own game, run from a rules file. docs/homebrew-reference.md describes the file."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib import resources
from random import Random

import msgspec

from turnwright.engine.graph import Graph
from turnwright.engine.odds import Odds
from turnwright.engine.rules import CommonSettings, Rules, load_rules
from turnwright.engine.scene import Scene
from turnwright.engine.turn import Turn, Verdict
from turnwright.engine.values import plain_data
from turnwright.orders.grammar import Grammar
from turnwright.reports.document import Document
from turnwright.rulesets.homebrew import forms, npc, opening, orders, reading, report, supposing
from turnwright.rulesets.homebrew.book import Book
from turnwright.rulesets.homebrew.checking import check_book
from turnwright.rulesets.homebrew.effects import hand_over
from turnwright.rulesets.homebrew.orders import Order
from turnwright.rulesets.homebrew.plan import Plan
from turnwright.rulesets.homebrew.player import random_orders
from turnwright.rulesets.homebrew.rulebook import rulebook
from turnwright.rulesets.homebrew.state import State, View
from turnwright.rulesets.homebrew.turn import open_turn, play_turn
from turnwright.rulesets.homebrew.view import planning_world, view_of
from turnwright.rulesets.homebrew.wording import check_wording, examples
from turnwright.rulesets.homebrew.world import World, year_of
from turnwright.rulesets.protocol import News, Ruleset, RulesFiles

_STARTERS = ("ashes", "hives", "ledger-of-powers")


@lru_cache(maxsize=32)
def _book(tables: bytes) -> Book:
    book = Book(reading.file_of(msgspec.json.decode(tables)))
    check_book(book)
    return book


class Homebrew(Ruleset[CommonSettings, State, View, Order], RulesFiles):
    title = "Your own rules"
    settings_type = CommonSettings
    state_type = State
    scenarios = ("standard", "empty")

    def __init__(self, rules: Rules, graph: Graph) -> None:
        super().__init__(rules, graph)
        self.book = _book(msgspec.json.encode(rules.tables))
        self.title = self.book.file.game.title
        self.default_map = self.book.file.game.map if self.book.has_map else None
        self.odds_example = supposing.odds_example(self.book)

    @classmethod
    def default_rules(cls) -> Rules:
        common = load_rules("turnwright.engine").settings
        return Rules(common, {section: {} for section in reading.SECTIONS})

    @classmethod
    def starters(cls) -> dict[str, str]:
        folder = resources.files(__name__) / "starters"
        return {name: (folder / f"{name}.toml").read_text(encoding="utf-8") for name in _STARTERS}

    @classmethod
    def read_rules(cls, text: str) -> Rules:
        tables, rules = reading.tables_of(text), cls.default_rules()
        with reading.with_lines(text):
            book = Book(reading.file_of(tables))
            check_book(book)
            check_wording(book)
        rules.tables |= plain_data(tables)
        return rules

    @classmethod
    def run_examples(cls, text: str) -> list[str]:
        book = cls(cls.read_rules(text), Graph()).book
        with reading.with_lines(text):
            return [supposing.run_example(book, *row) for row in book.file.examples.items()]

    @classmethod
    def explain(cls, path: str) -> str:
        return reading.explain(path)

    def start(self, scenario: str | None) -> State:
        return opening.first_state(self.book, self.graph, scenario != "empty")

    def join(self, state: State, nation: str, name: str) -> None:
        state.nations[nation] = opening.new_nation(self.book, name)

    def transfer(self, state: State, owners: Mapping[str, str | None]) -> None:
        hand_over(self._world(state), owners)

    def check(self, state: State) -> None:
        opening.check_state(self.book, self.graph, state)

    def view(self, state: State, reader: str | None) -> View:
        return view_of(self._world(state), reader)

    def grammar(self, view: View) -> Grammar[Order]:
        return forms.grammar(self._planning(view))

    def sentence(self, view: View, order: Order) -> str:
        return orders.sentence(self.book, view, order)

    def judge(self, view: View, given: Sequence[Order], /) -> list[Verdict]:
        plan = Plan(self._planning(view), view.own_id)
        return [plan.judge(order) for order in given]

    def awaits_orders(self, view: View) -> bool:
        needs_land = self.book.has_map and not view.own.capital
        return view.own.founded or needs_land or any(a.setup for a in self.book.actions.values())

    def adjudicate(self, state: State, turn: Turn) -> None:
        play_turn(self._world(state), turn)

    def open_turn(self, state: State, turn: Turn) -> None:
        open_turn(self._world(state), turn)

    def suggest(self, view: View, random: Random) -> list[Order]:
        return npc.best_orders(self._planning(view), view.temperament, random)

    def random_orders(self, view: View, random: Random) -> list[Order]:
        return random_orders(self._planning(view), random)

    def stand_in(self, view: View, random: Random) -> list[Order]:
        return [] if view.own.founded else self.suggest(view, random)

    def update(self, news: News[View]) -> Document:
        return report.update(self.book, news)

    def private_report(self, news: News[View]) -> Document:
        return report.private_report(self.book, news)

    def template(self, view: View) -> tuple[list[Order], list[Order]]:
        return [], examples(self._planning(view))

    def rulebook(self) -> Document:
        return rulebook(self.book)

    def standings(self, view: View) -> dict[str, dict[str, float]]:
        return report.standings(self.book, view)

    def scene(self, view: View) -> Scene:
        return report.scene(self.book, view)

    def pages(self, view: View) -> dict[str, Document]:
        return report.pages(self.book, view)

    def odds(self, attacker: str, defender: str) -> Odds:
        return supposing.odds(self.book, attacker, defender)

    def turn_name(self, turn: int) -> str:
        if not turn or self.book.file.game.first_year is None:
            return super().turn_name(turn)
        year = year_of(self.book, turn)
        return str(year) if year >= 0 else f"{-year} BC"

    def _world(self, state: State) -> World:
        return World(self.book, self.graph, state)

    def _planning(self, view: View) -> World:
        return planning_world(self.book, self.graph, view)
