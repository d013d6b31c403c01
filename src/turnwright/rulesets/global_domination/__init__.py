"""Global Domination: five cities each, one secret order a turn, and the last one standing wins."""

from collections.abc import Sequence
from random import Random

from turnwright.engine.turn import Turn, Verdict
from turnwright.orders.grammar import Grammar
from turnwright.reports.document import Document
from turnwright.rulesets.global_domination import forms, npc, orders, report
from turnwright.rulesets.global_domination.orders import Build, Order
from turnwright.rulesets.global_domination.rulebook import rulebook
from turnwright.rulesets.global_domination.settings import Settings
from turnwright.rulesets.global_domination.state import State, check_state, new_nation
from turnwright.rulesets.global_domination.turn import play_turn
from turnwright.rulesets.global_domination.view import View, view_of
from turnwright.rulesets.protocol import News, Ruleset


class GlobalDomination(Ruleset[Settings, State, View, Order]):
    title = "Global Domination"
    settings_type = Settings
    state_type = State

    def join(self, state: State, nation: str, name: str) -> None:
        state.nations[nation] = new_nation(name, self.settings)

    def check(self, state: State) -> None:
        check_state(state, self.settings)

    def view(self, state: State, reader: str | None) -> View:
        return view_of(state, reader, self.settings)

    def grammar(self, view: View) -> Grammar[Order]:
        return forms.grammar(view, self.settings)

    def sentence(self, view: View, order: Order) -> str:
        return orders.sentence(view, order)

    def judge(self, view: View, given: Sequence[Order], /) -> list[Verdict]:
        return [orders.judge(view, order, self.settings) for order in given]

    def awaits_orders(self, view: View) -> bool:
        return view.turn > 0

    def adjudicate(self, state: State, turn: Turn) -> None:
        play_turn(state, turn, self.settings)

    def suggest(self, view: View, random: Random) -> list[Order]:
        return [npc.best_order(view, self.settings, random)]

    def random_orders(self, view: View, random: Random) -> list[Order]:
        return [npc.random_order(view, self.settings, random)]

    def stand_in(self, view: View, random: Random) -> list[Order]:
        if self.settings.missing_order_action == "npc":
            return self.suggest(view, random)
        return [Build()] if self.settings.missing_order_action == "build" else []

    def update(self, news: News[View]) -> Document:
        return report.update(news, self.settings)

    def private_report(self, news: News[View]) -> Document:
        return report.private_report(news)

    def template(self, view: View) -> tuple[list[Order], list[Order]]:
        aim = orders.targets(view)[:1]
        examples = [
            order
            for order in orders.legal_orders(view, self.settings)
            if not isinstance(order, orders.Aimed) or (order.target, order.city) in aim
        ]
        return examples[:1], examples[1:]

    def standings(self, view: View) -> dict[str, dict[str, float]]:
        return {
            key: {"Population": nation.population, "Cities": sum(map(bool, nation.cities.values()))}
            for key, nation in view.nations.items()
        }

    def rulebook(self) -> Document:
        return rulebook(self.settings)
