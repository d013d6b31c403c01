"""The computer player's diplomacy, spending and claims."""

from decimal import Decimal
from random import Random

from turnwright.rulesets.iot import economy, founding, npc_war, orders
from turnwright.rulesets.iot.cabinet import Cabinet
from turnwright.rulesets.iot.geography import extent
from turnwright.rulesets.iot.orders import Order
from turnwright.rulesets.iot.plan import Plan
from turnwright.rulesets.iot.relations import war_between
from turnwright.rulesets.iot.settings import Kind
from turnwright.rulesets.iot.spending import cost_of
from turnwright.rulesets.iot.state import Terms

# Industry that takes longer than this many turns to pay for itself comes last.
_PAYBACK_TURNS = 22
_WEARY_AFTER = 6
_MAX_BOUGHT_XP = 20


def npc_orders(plan: Plan, random: Random) -> list[Order]:
    if founding.is_setting_up(plan.view.turn, plan.nation):
        return first_claim(plan, random)
    cabinet = Cabinet(plan, random)
    _answer_offers(cabinet)
    if plan.view.temperament == "caretaker":
        _place_cities(cabinet)
        _keep_house(cabinet)
        return cabinet.orders
    _sue_for_peace(cabinet)
    prey = npc_war.choose_prey(cabinet)
    npc_war.declare(cabinet, prey)
    _place_cities(cabinet)
    _spend(cabinet, prey)
    npc_war.campaign(cabinet, prey)
    _claim(cabinet, overseas=cabinet.own("navy") > 0)
    return cabinet.orders


def routine(plan: Plan, random: Random) -> list[Order]:
    """For a player who is silent, absent or suspended. It leaves real choices to them."""
    if founding.is_setting_up(plan.view.turn, plan.nation):
        return first_claim(plan, random)
    cabinet = Cabinet(plan, random)
    _keep_house(cabinet)
    return cabinet.orders


def first_claim(plan: Plan, random: Random) -> list[Order]:
    owners, size = plan.view.owners, plan.settings.starting_provinces
    sites = [] if plan.nation.founded else founding.good_sites(plan.graph, owners, size)
    if not sites:
        return []
    land = founding.grown(plan.graph, [random.choice(sites)], lambda name: name not in owners, size)
    cabinet = Cabinet(plan, random)
    cabinet.draft(orders.Claim(tuple(land)))
    return cabinet.orders


def _keep_house(cabinet: Cabinet) -> None:
    plan = cabinet.plan
    _recruit(cabinet, "army", len(plan.land) - cabinet.own("army"), plan.view.own.income / 2)
    _claim(cabinet, overseas=False)


def _answer_offers(cabinet: Cabinet) -> None:
    view, plan = cabinet.view, cabinet.plan
    for offer in (offer for offer in view.offers if offer.recipient == plan.key):
        terms, rival = offer.terms, offer.proposer
        per_province = view.own.income / max(view.own.territories, Decimal(1)) * 10
        gain = terms.pays - terms.receives + per_province * (len(terms.cedes) - len(terms.gains))
        if terms.treaty == "alliance":
            accepts = gain >= 0 and len(plan.allies) < 2 and cabinet.edge_over(rival) < 1.5
        elif _is_losing(cabinet, rival):
            accepts = gain >= -view.own.income * 2 and plan.nation.capital not in terms.gains
        else:
            content = cabinet.character.edge is None or not _is_winning(cabinet, rival)
            accepts = gain >= (0 if content else view.own.income * 3)
        if not (accepts and cabinet.draft(orders.Answer(rival, terms.treaty, True))):
            cabinet.draft(orders.Answer(rival, terms.treaty, False))


def _balance(cabinet: Cabinet, rival: str) -> int:
    war = war_between(cabinet.view, cabinet.plan.key, rival)
    return war.taken.get(cabinet.plan.key, 0) - war.taken.get(rival, 0) if war else 0


def _is_losing(cabinet: Cabinet, rival: str) -> bool:
    return _balance(cabinet, rival) < -2 and cabinet.edge_over(rival) < 1


def _is_winning(cabinet: Cabinet, rival: str) -> bool:
    in_reach = rival in cabinet.neighbours or (cabinet.has_coast(rival) and cabinet.own("navy") > 1)
    return in_reach and cabinet.edge_over(rival) > 1


def _sue_for_peace(cabinet: Cabinet) -> None:
    plan, view = cabinet.plan, cabinet.view
    talking = {party for offer in view.offers for party in (offer.proposer, offer.recipient)}
    for rival in sorted(plan.enemies - talking):
        war = war_between(view, plan.key, rival)
        weary = war and view.turn - war.since >= _WEARY_AFTER and not _is_winning(cabinet, rival)
        if weary or _is_losing(cabinet, rival) or cabinet.character.edge is None:
            cabinet.draft(orders.Propose(rival, Terms("peace")))


def _place_cities(cabinet: Cabinet) -> None:
    plan, nation = cabinet.plan, cabinet.plan.nation
    for _ in range(min(nation.cities_earned - nation.cities_placed, len(plan.land), 3)):
        cities = list(filter(plan.is_city, plan.land))
        cabinet.draft(
            orders.FoundCity(founding.city_site(plan.graph, plan.land, plan.land, cities))
        )
    if nation.capital and not plan.owns(nation.capital):
        cities = sorted(filter(plan.is_city, plan.land), key=lambda name: -len(plan.regions[name]))
        if cities:
            cabinet.draft(orders.MoveCapital(cities[0]))


def _spend(cabinet: Cabinet, prey: str | None) -> None:
    plan, nation, character = cabinet.plan, cabinet.plan.nation, cabinet.character
    income, at_war = plan.view.own.income, bool(plan.enemies)
    tech = cost_of(plan, "military technology", 1)
    if tech <= nation.treasury and tech <= 8 * cabinet.own("army"):
        cabinet.draft(orders.Research(nation.tech + 1))
    if at_war and nation.propaganda < 3 and cabinet.own("army") > 20:
        cabinet.draft(orders.Raise("propaganda", Decimal(1)))
    _fit_out(cabinet, prey)
    threatened = at_war or bool(cabinet.neighbours) or prey is not None
    wanted = len(plan.land) + float(income) * character.armies_per_income * (2 if at_war else 1)
    share = max(character.arms, 0.6) if at_war else character.arms if threatened else 0.1
    budget = nation.treasury * Decimal(str(share))
    # Recruits come out of the population, so a draft beyond its growth eats the economy.
    draft = nation.population // (100 if at_war else 150) + 1
    _recruit(
        cabinet, "army", min(int(wanted) - cabinet.own("army"), draft), budget, _depot(cabinet)
    )
    step_yield = nation.population * plan.settings.industry_step
    if nation.industry_price > step_yield * _PAYBACK_TURNS or (income > 150 and not at_war):
        xp = min(int(nation.treasury / 2 / plan.settings.xp_price), len(cabinet.open_land))
        xp = min(xp, _MAX_BOUGHT_XP)
        cabinet.draft(orders.Convert(Decimal(xp * plan.settings.xp_price), xp))
    saving = tech <= 8 * cabinet.own("army") and nation.tech < plan.settings.tech_levels
    if not (saving and tech <= nation.treasury + income):
        cabinet.draft(orders.Invest("industry"))


def _fit_out(cabinet: Cabinet, prey: str | None) -> None:
    """Ships, aircraft, agents, a general and barracks, as far as a part of the treasury goes."""
    plan, nation = cabinet.plan, cabinet.plan.nation
    income = float(plan.view.own.income)
    overseas = {prey, *plan.enemies} - {None, *cabinet.neighbours}
    navies = int(income // 120) + (len(cabinet.open_land) < 5)
    navies = max(navies, cabinet.own("army") // 10 + 1) if overseas else navies
    _recruit(cabinet, "navy", navies - cabinet.own("navy"), nation.treasury / 2)
    if cabinet.neighbours or overseas:
        _recruit(cabinet, "agent", min(int(income // 50), 6) - nation.agents, nation.treasury / 5)
    if plan.enemies:
        _recruit(cabinet, "wing", int(income // 60) - cabinet.own("wing"), nation.treasury / 10)
        generals = min(cabinet.own("army") // 30, 3) - cabinet.own("general")
        _recruit(cabinet, "general", generals, nation.treasury / 4)
    capital = nation.capital
    if capital and income > 150 and "barracks" in plan.settings.buildings:
        missing = "barracks" if plan.built(capital, "barracks") < 2 else "military base"
        if missing in plan.settings.buildings and plan.built(capital, "military base") < 1:
            cabinet.draft(orders.Build(missing, 1, capital))


def _depot(cabinet: Cabinet) -> str | None:
    """In the region with the longest front, and at the capital if that lies in it."""
    plan, owners = cabinet.plan, cabinet.view.owners
    foes = [
        name for name in cabinet.border if owners.get(name) in (plan.enemies or cabinet.neighbours)
    ]
    front = [own for name in foes for own in plan.graph.land_beside(name) if plan.owns(own)]
    if not front:
        return None
    region = plan.regions[cabinet.random.choice(front)]
    return None if plan.nation.capital in region else region[0]


def _recruit(
    cabinet: Cabinet, kind: Kind, wanted: int, budget: Decimal, at: str | None = None
) -> None:
    plan = cabinet.plan
    each = economy.price(plan.settings.units[kind].cost, plan.view.cycle, plan.settings)
    count = min(wanted, int(min(budget, plan.nation.treasury) / each))
    if count > 0:
        cabinet.draft(orders.Recruit(kind, count, at))


def _claim(cabinet: Cabinet, *, overseas: bool) -> None:
    """Land that is most enclosed by its own comes first, which keeps a nation compact."""
    plan, graph, owners = cabinet.plan, cabinet.plan.graph, cabinet.view.owners
    xp, claims = plan.nation.xp, list[str]()
    choices = list(cabinet.open_land)
    cabinet.random.shuffle(choices)
    choices.sort(key=lambda name: -sum(map(plan.owns, graph.land_beside(name))))
    if overseas and len(choices) < xp:
        ports = [
            n for n in graph.land if n not in owners and graph.is_coastal(n) and n not in choices
        ]
        choices += cabinet.random.sample(ports, min(len(ports), 1 + int(xp) // 3))
    for name in choices:
        if extent(graph, [*claims, name]) <= xp:
            claims.append(name)
            choices += [n for n in graph.land_beside(name) if n not in owners and n not in choices]
    if claims:
        cabinet.draft(orders.Claim(tuple(claims)))
