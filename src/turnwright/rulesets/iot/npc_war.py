"""The computer player's wars."""

from fractions import Fraction

from turnwright.rulesets.iot import detaching, modifiers, orders
from turnwright.rulesets.iot.cabinet import SURVEY_LIFE, Cabinet
from turnwright.rulesets.iot.modifiers import Stance, corps_of
from turnwright.rulesets.iot.odds import rough_chance
from turnwright.rulesets.iot.orders import Answer, Force
from turnwright.rulesets.iot.state import Troop, pair

_MAX_ATTACKS = 12
_TRUCE_TURNS = 5


def choose_prey(cabinet: Cabinet) -> str | None:
    """The weakest nation that it could attack: a neighbour, or failing that one overseas."""
    plan, view = cabinet.plan, cabinet.view
    if cabinet.character.edge is None:
        return None

    def is_fair_game(key: str) -> bool:
        rival, last = view.nations[key], view.wars.get(pair(plan.key, key))
        bound = key in plan.allies or (
            last and view.turn - (last.ended or view.turn) < _TRUCE_TURNS
        )
        courted = any(isinstance(o, Answer) and o.target == key for o in cabinet.orders)
        return key != plan.key and rival.founded and not (rival.reserved or bound or courted)

    rivals = list(filter(is_fair_game, cabinet.neighbours))
    if not cabinet.neighbours and len(cabinet.open_land) < 3 and cabinet.has_coast(plan.key):
        rivals = [key for key in view.in_play() if is_fair_game(key) and cabinet.has_coast(key)]
    return max(rivals, key=cabinet.edge_over, default=None)


def declare(cabinet: Cabinet, prey: str | None) -> None:
    plan, edge = cabinet.plan, cabinet.character.edge
    if prey is None or edge is None:
        return
    fronts = sum(enemy in cabinet.neighbours for enemy in plan.enemies)
    # While there is free land, a war costs the free XP.
    needed = edge * (1 if cabinet.open_land else 0.75) * (1 + 2 * fronts)
    ready = cabinet.own("army") >= len(plan.land) * 0.4 and len(plan.enemies) < 3
    if ready and cabinet.edge_over(prey) >= needed:
        cabinet.draft(orders.DeclareWar(prey))


def campaign(cabinet: Cabinet, prey: str | None) -> None:
    plan = cabinet.plan
    settling = {o.target for o in cabinet.orders if isinstance(o, Answer) and o.accepts}
    foes = sorted(plan.enemies - settling)
    _survey(cabinet, [*foes, *filter(None, [prey])])
    if not foes:
        return
    _reinforce(cabinet, foes)
    aimed = _assault(cabinet, foes)
    for foe in foes:
        if foe not in cabinet.neighbours:
            _land(cabinet, foe, aimed)
    for foe in foes:
        if cabinet.idle("navy") > 1.5 * cabinet.estimate(foe, "navy"):
            cabinet.draft(orders.Blockade((("navy", None),), foe))
    for target in list(aimed)[:4] if cabinet.idle("wing") else ():
        if cabinet.draft(orders.Bombard((("wing", None),), target)):
            break


def _survey(cabinet: Cabinet, rivals: list[str]) -> None:
    surveys, turn = cabinet.view.mine.surveys, cabinet.view.turn
    stale = [
        key for key in rivals if key not in surveys or turn - surveys[key].turn >= SURVEY_LIFE - 1
    ]
    if stale:
        cabinet.draft(orders.Spy("survey", stale[0], None))


def _fronts(cabinet: Cabinet, foes: list[str]) -> dict[str, list[str]]:
    """The enemy provinces that each region borders, by the region's first province."""
    plan, fronts = cabinet.plan, dict[str, list[str]]()
    for name in (name for name in cabinet.border if cabinet.view.owners.get(name) in foes):
        beside = (plan.regions[own][0] for own in plan.graph.land_beside(name) if plan.owns(own))
        for region in dict.fromkeys(beside):
            fronts.setdefault(region, []).append(name)
    return fronts


def _reinforce(cabinet: Cabinet, foes: list[str]) -> None:
    """Ships armies from a quiet region to the front, and guards a capital that lies on it."""
    plan, fronts = cabinet.plan, _fronts(cabinet, foes)
    pools, capital = detaching.pools(plan), plan.nation.capital
    quiet = max((name for name in pools if name not in fronts), key=pools.__getitem__, default=None)
    ports = [p for name in fronts for p in plan.regions[name] if plan.graph.is_coastal(p)]
    if quiet and ports:
        spare = pools[quiet] - len(plan.regions[quiet]) // 2
        count = min(spare, cabinet.idle("navy") * plan.settings.navy_capacity)
        cabinet.draft(orders.Move((("army", count),), ports[0], quiet))
    if capital is None or not plan.owns(capital):
        return
    exposed = any(cabinet.view.owners.get(n) in foes for n in plan.graph.land_beside(capital))
    region, posted = plan.regions[capital], any(troop.posted for troop in plan.nation.troops)
    guard = min(3 * pools[region[0]] // len(region), pools[region[0]] // 3)
    if exposed and guard and not posted:
        cabinet.draft(orders.Post((capital,), guard))
    elif posted and not exposed:
        guarded = dict.fromkeys(troop.at for troop in plan.nation.troops if troop.posted)
        cabinet.draft(orders.Post(tuple(guarded), None))


def _assault(cabinet: Cabinet, foes: list[str]) -> dict[str, None]:
    """Gives the provinces that are now under attack."""
    plan, aimed = cabinet.plan, dict[str, None]()
    for region, targets in _fronts(cabinet, foes).items():
        budget = int(detaching.pools(plan)[region] * cabinet.character.offensive + 0.5)
        thrusts: list[tuple[list[str], int]] = []
        for target in sorted(targets, key=lambda name: -_worth(cabinet, name)):
            if target in aimed or len(thrusts) == _MAX_ATTACKS:
                continue
            path = _path(cabinet, target, foes, aimed)
            if (needed := _needed(cabinet, path, budget, landing=False)) is not None:
                thrusts.append((path, needed))
                aimed.update(dict.fromkeys(path))
                budget -= needed
        for path, needed in thrusts:
            armies = needed + min(budget // len(thrusts), needed)
            force: Force = (("army", armies), ("general", 1))
            force = force if cabinet.idle("general") else force[:1]
            beside = (n for n in plan.graph.land_beside(path[0]) if plan.owns(n))
            origin = next(name for name in beside if plan.regions[name][0] == region)
            cabinet.draft(orders.Attack(force, tuple(path), origin))
    return aimed


def _land(cabinet: Cabinet, foe: str, aimed: dict[str, None]) -> None:
    plan = cabinet.plan
    beaches = [name for name in cabinet.view.held[foe] if plan.graph.is_coastal(name)]
    navies = cabinet.idle("navy")
    if not beaches or navies < 1.2 * cabinet.estimate(foe, "navy"):
        return
    pool = max(detaching.pools(plan).values(), default=0)
    armies = min(int(pool * cabinet.character.offensive), navies * plan.settings.navy_capacity)
    path = _path(cabinet, cabinet.random.choice(beaches), [foe], aimed)
    if _needed(cabinet, path, armies, landing=True) is not None:
        cabinet.draft(orders.Attack((("army", armies), ("navy", navies)), tuple(path)))


def _worth(cabinet: Cabinet, name: str) -> int:
    plan = cabinet.plan
    return 2 * plan.is_city(name) + sum(map(plan.owns, plan.graph.land_beside(name)))


def _path(cabinet: Cabinet, first: str, foes: list[str], aimed: dict[str, None]) -> list[str]:
    plan, path = cabinet.plan, [first]
    while len(path) < modifiers.depth(plan.nation.tech, 0, plan.settings):
        onward = [
            name
            for name in plan.graph.land_beside(path[-1])
            if cabinet.view.owners.get(name) in foes and name not in aimed and name not in path
        ]
        if not onward:
            break
        path.append(max(onward, key=lambda name: _worth(cabinet, name)))
    return path


def _needed(cabinet: Cabinet, path: list[str], most: int, *, landing: bool) -> int | None:
    """The fewest armies with good odds at the first province, and some to carry on with."""
    plan, view, settings = cabinet.plan, cabinet.view, cabinet.plan.settings
    key = view.owners[path[0]]
    foe, built = view.nations[key], view.buildings.get(path[0], {})
    garrison = cabinet.estimate(key, "army") / len(cabinet.view.held[key]) + 0.1
    lead = plan.nation.tech - foe.tech
    ground = modifiers.ground(built, plan.is_city(path[0]), path[0] == foe.capital, settings)
    count = int(garrison) + 1
    defence = corps_of(
        Troop(kind="army", at="", count=count),
        0,
        Stance(False, -lead, landing=landing, ground=ground),
        settings,
        Fraction(round(100 * garrison / count), 100),
    )
    armies = max(1, int(garrison / 1.3 ** max(lead, 0)))
    while armies <= most:
        attack = corps_of(Troop(kind="army", at="", count=armies), 0, Stance(True, lead), settings)
        if rough_chance([attack], [defence]) >= cabinet.character.confidence:
            return min(armies + int(garrison * (len(path) - 1) / 4), most)
        armies += 1 + armies // 5
    return None
