"""The phases of a turn."""

from collections import Counter

from msgspec.structs import replace

from turnwright.engine.graph import Graph
from turnwright.engine.state import leaders
from turnwright.engine.turn import Issued, Turn
from turnwright.engine.words import plural
from turnwright.rulesets.iot import diplomacy, economy, espionage, hosting, roleplay
from turnwright.rulesets.iot.claims import settle_claims
from turnwright.rulesets.iot.events import Notice, Spent
from turnwright.rulesets.iot.founding import found_nations
from turnwright.rulesets.iot.geography import extent
from turnwright.rulesets.iot.judging import attempt, phase_of
from turnwright.rulesets.iot.land import fight_on_land
from turnwright.rulesets.iot.orders import (
    Describe,
    Diplomacy,
    FoundCity,
    MoveCapital,
    Order,
    Spending,
    Undermine,
    sentence,
)
from turnwright.rulesets.iot.plan import Mission, Plan
from turnwright.rulesets.iot.relations import enemies
from turnwright.rulesets.iot.sea import fight_at_sea
from turnwright.rulesets.iot.settings import Settings
from turnwright.rulesets.iot.state import State, Troop
from turnwright.rulesets.iot.strikes import strike
from turnwright.rulesets.iot.theatre import Theatre
from turnwright.rulesets.iot.troops import merged
from turnwright.rulesets.iot.view import public_view


def play_turn(state: State, turn: Turn, graph: Graph, settings: Settings) -> None:
    stories = roleplay.judge_roleplay(state, turn)
    if state.turn:
        theatre = Theatre(state, turn, graph, settings)
        diplomacy.negotiate(theatre)
        books = _Books(theatre)
        books.spend_and_deploy()
        _open_hostilities(theatre)
        espionage.spy(theatre, books.mustered, books.sentence)
        roleplay.ask_shock(state, turn, theatre.missions, stories, settings)
        fight_at_sea(theatre)
        strike(theatre)
        fight_on_land(theatre)
        books.close_missions()
        _eliminate(theatre)
        settle_claims(theatre, books.claims)
        economy.grow(state, turn, settings)
        _end_the_year(theatre)
        economy.turn_cycle(state, turn, settings)
    found_nations(state, turn, graph, settings)
    hosting.call_the_roll(state, turn, settings)
    if settings.turn_limit is not None and state.turn >= settings.turn_limit:
        nations = public_view(state, graph).in_play()
        state.end(leaders({key: int(2 * nation.territories) for key, nation in nations.items()}))


class _Books:
    """Each nation's plan, made from the board as diplomacy left it and then carried out."""

    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre
        self.public = public_view(theatre.state, theatre.graph)
        self.claims: dict[str, list[str]] = {}
        self.mustered: dict[str, list[Troop]] = {}
        self.missions: list[tuple[Issued[Order], Mission]] = []

    def sentence(self, order: Order) -> str:
        return sentence(self.public, order, self.theatre.settings)

    def spend_and_deploy(self) -> None:
        theatre, state = self.theatre, self.theatre.state
        given: dict[str, list[Issued[Order]]] = {key: [] for key in state.in_play()}
        for issued in theatre.turn.issued:
            if not isinstance(issued.order, Diplomacy | Describe):
                given[issued.nation].append(issued)
        propaganda: Counter[str] = Counter()
        for key in (key for key in given if state.nations[key].founded):
            view = self.public.adding(reader=key, home=state.nations[key])
            plan = Plan(view, theatre.graph, theatre.settings)
            self.mustered[key] = list(plan.nation.troops)
            for issued in sorted(given[key], key=lambda issued: phase_of(issued.order)):
                self._carry_out(plan, issued)
            self._enter(plan)
            propaganda.update(plan.propaganda)
        for key, change in propaganda.items():
            nation = state.nations[key]
            nation.propaganda = theatre.settings.propaganda.clamp(nation.propaganda + change)
        # So that rewriting a post in another order leaves the dice as they were.
        theatre.missions.sort(key=lambda mission: (mission.nation, repr(mission.order)))

    def close_missions(self) -> None:
        for mission in self.theatre.missions:
            self.theatre.bring_home(mission.nation, mission.troops + mission.transports)
        for issued, mission in self.missions:
            issued.outcome = " ".join(mission.log) or "It never set out."

    def _carry_out(self, plan: Plan, issued: Issued[Order]) -> None:
        known = len(plan.missions)
        verdict = attempt(plan, issued.order)
        issued.outcome = verdict.note if verdict.legal else f"Failed. {verdict.note}"
        self.missions += [(issued, mission) for mission in plan.missions[known:]]
        if verdict.legal and isinstance(issued.order, Spending):
            self.mustered[plan.key] = list(plan.nation.troops)
            self._publicise(plan.key, issued.order)

    def _publicise(self, key: str, order: Spending) -> None:
        state, turn = self.theatre.state, self.theatre.turn
        name = state.name(key)
        if isinstance(order, FoundCity):
            turn.announce(Notice("home", f"{name} founds a Major City in {order.at}."))
        elif isinstance(order, MoveCapital):
            turn.announce(Notice("home", f"{name} moves its capital to {order.at}."))
        elif isinstance(order, Undermine):
            deed = (
                f"lower propaganda in {state.name(order.target)} by {plural(order.levels, 'level')}"
            )
            turn.announce(Notice("home", f"{'Somebody' if order.secret else name} pays to {deed}."))

    def _enter(self, plan: Plan) -> None:
        state = self.theatre.state
        state.nations[plan.key] = plan.nation
        state.cities += plan.new_cities
        for (province, building), count in plan.new_buildings.items():
            built = state.buildings.setdefault(province, {})
            built[building] = built.get(building, 0) + count
        self.claims[plan.key] = plan.claims
        self.theatre.missions += plan.missions
        self.theatre.turn.tell([plan.key], Spent(plan.key, plan.spent))


def _open_hostilities(theatre: Theatre) -> None:
    state = theatre.state
    for mission in theatre.missions:
        for province in mission.path:
            diplomacy.start_war(theatre, mission.nation, state.owners[province], "attacks")
    theatre.records = {key: dict(war.wins) for key, war in state.wars.items()}


def _eliminate(theatre: Theatre) -> None:
    state = theatre.state
    landed = set(state.owners.values())
    for key, nation in state.in_play().items():
        if nation.founded and key not in landed:
            hosting.dissolve(state, key, theatre.settings, beaten=True)
            theatre.turn.announce(
                Notice("diplomacy", f"{nation.name} has no land left, and falls.")
            )


def _end_the_year(theatre: Theatre) -> None:
    state, settings = theatre.state, theatre.settings
    for key, nation in state.in_play().items():
        land = theatre.regions(key)
        earned = int(extent(theatre.graph, land)) // settings.territories_per_city
        nation.cities_earned = max(nation.cities_earned, earned)
        if enemies(state, key):
            nation.war_turns += 1
            period = settings.propaganda_decay_turns
            if period is not None and nation.war_turns % period == 0:
                nation.propaganda = settings.propaganda.clamp(nation.propaganda - 1)
        anchors: dict[str, str] = {}
        rested = []
        for troop in nation.troops:
            # Only armies that attacked this turn keep their momentum.
            keeps = troop.spent and not troop.posted and settings.blitz_carries_over
            at = anchors.setdefault(land[troop.at][0], troop.at) if troop.pooled else troop.at
            out_until = troop.out_until if troop.out_until > state.turn else 0
            troop = replace(troop, at=at, blitz=troop.blitz * keeps, out_until=out_until)
            rested.append(replace(troop, spent=False, retreated=False))
        nation.troops = merged(rested)
