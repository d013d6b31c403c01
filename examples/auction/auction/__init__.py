"""Auction: bid secret gold for a crown each turn, and be the first to hold enough."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from turnwright import ext


class Settings(ext.CommonSettings, kw_only=True, frozen=True):
    starting_gold: ext.Count
    crowns_to_win: ext.Positive


class Nation(ext.Nation, kw_only=True):
    crowns: ext.Count = 0
    # In a view, 0 for everybody but the reader.
    gold: ext.Count = 0


class State(ext.State[Nation], kw_only=True):
    pass


class View(ext.View[Nation], kw_only=True):
    pass


@dataclass(frozen=True)
class Bid:
    gold: int


class Sold(ext.Event, frozen=True):
    buyer: str
    price: int


class Auction(ext.Ruleset[Settings, State, View, Bid]):
    title = "Auction"
    settings_type = Settings
    state_type = State

    def join(self, state: State, nation: str, name: str) -> None:
        state.nations[nation] = Nation(name=name, gold=self.settings.starting_gold)

    def check(self, state: State) -> None:
        if not state.nations:
            raise ext.TurnwrightError("An auction needs a bidder.")

    def view(self, state: State, reader: str | None) -> View:
        nations = {
            key: Nation(**n.public_fields(), crowns=n.crowns, gold=n.gold if key == reader else 0)
            for key, n in state.nations.items()
        }
        return View(**state.view_fields(reader), nations=nations)

    def grammar(self, view: View) -> ext.Grammar[Bid]:
        bid = ext.Form(
            "Bid <number> gold.",
            "The highest bid buys the crown. Only it is paid.",
            verbs=["bid", "offer", "pay"],
            slots=[ext.Slot("gold", ext.NUMBER, "How much?")],
            make=lambda filled: Bid(filled.whole("gold") or 0),
            words=["gold"],
        )
        return ext.Grammar([bid], one_order=True)

    def sentence(self, view: View, order: Bid) -> str:
        return f"Bid {order.gold} gold."

    def judge(self, view: View, orders: Sequence[Bid], /) -> list[ext.Verdict]:
        return [
            ext.Verdict(bid.gold <= view.own.gold, f"You have {view.own.gold}.") for bid in orders
        ]

    def awaits_orders(self, view: View) -> bool:
        return view.turn > 0

    def adjudicate(self, state: State, turn: ext.Turn) -> None:
        bids = {issued.nation: issued.order.gold for issued in turn.orders(Bid)}
        # Who tied is not public, so the lots are secret.
        for buyer in turn.dice.lots("tie", ext.leaders(bids), secret=True)[:1]:
            state.nations[buyer].gold -= bids[buyer]
            state.nations[buyer].crowns += 1
            turn.announce(Sold(buyer, bids[buyer]))
            if state.nations[buyer].crowns >= self.settings.crowns_to_win:
                state.end([buyer])

    def suggest(self, view: View, random: Random) -> list[Bid]:
        return [Bid(view.own.gold // max(self.settings.crowns_to_win - view.own.crowns, 1))]

    def random_orders(self, view: View, random: Random) -> list[Bid]:
        return [Bid(random.randint(0, view.own.gold))]

    def update(self, news: ext.News[View]) -> ext.Document:
        sales = news.of(Sold)
        return [
            ext.Paragraph(f"{news.after.name(s.buyer)} buys a crown for {s.price}.") for s in sales
        ]

    def private_report(self, news: ext.News[View]) -> ext.Document:
        return [ext.Paragraph(f"You have {news.after.own.gold} gold.")]

    def template(self, view: View) -> tuple[list[Bid], list[Bid]]:
        return [Bid(0)], []

    def rulebook(self) -> ext.Document:
        return [ext.Paragraph(f"The first to hold {self.settings.crowns_to_win} crowns wins.")]

    def standings(self, view: View) -> dict[str, dict[str, float]]:
        return {key: {"Crowns": nation.crowns} for key, nation in view.nations.items()}
