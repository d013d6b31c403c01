"""The phases of a turn, in order."""

import math
from collections import Counter
from dataclasses import replace

from turnwright.engine.state import leaders
from turnwright.engine.turn import Issued, Turn
from turnwright.engine.words import slug
from turnwright.rulesets.homebrew.arithmetic import figure, stored
from turnwright.rulesets.homebrew.book import label
from turnwright.rulesets.homebrew.diplomacy import declare_wars, leave_pacts, make_deals
from turnwright.rulesets.homebrew.effects import Deeds, hand_over
from turnwright.rulesets.homebrew.formula import Number
from turnwright.rulesets.homebrew.land import found_nations, settle_claims
from turnwright.rulesets.homebrew.luck import Rolled
from turnwright.rulesets.homebrew.orders import Act, deed
from turnwright.rulesets.homebrew.plan import Plan
from turnwright.rulesets.homebrew.state import Note, Project
from turnwright.rulesets.homebrew.war import move_and_fight
from turnwright.rulesets.homebrew.world import Scope, World

PHASES = (
    "Orders are paid for as written, and simple purchases take effect. Then come new nations, "
    "declarations of war, deals, other actions, claims, moves, battles, timers, events and "
    "victory. Income, upkeep and growth follow, before the next orders."
)


def play_turn(world: World, turn: Turn) -> None:
    world.story = Counter({key: len(text.split()) for key, text in turn.stories.items()})
    _forget_repealed(world)
    begin(world)
    paid = _pay_for_orders(world, turn)
    # The phases see only the orders that went through.
    turn = replace(turn, issued=[issued for issued in turn.issued if id(issued) in paid])
    found_nations(world, turn)
    declare_wars(world, turn)
    make_deals(world, turn)
    _carry_out_actions(world, turn)
    if world.state.turn:
        settle_claims(world, turn, paid)
        move_and_fight(world, turn)
        leave_pacts(world, turn)
        _count_down(world, turn)
        _roll_events(world, turn)
        _judge_victory(world, turn)


def begin(world: World) -> None:
    """Puts last turn's values into history, and resets the stats that last one turn."""
    book = world.book
    for key, nation in world.state.in_play().items():
        if world.state.turn > 1 and not (world.seen and key != world.reader):
            now = {
                s: stored(world.scope(key).value(s), book.stats[s].decimals) for s in book.memory
            }
            nation.history = {
                s: [*nation.history.get(s, []), now[s]][-book.memory[s] :] for s in now
            }
    for stat, row in book.stats.items():
        for holder in world.holders(stat) if row.resets else ():
            holder.put(stat, holder(row.start))
    world.derived.clear()


def open_turn(world: World, turn: Turn) -> None:
    for growth in (False, True):
        # All are worked out before any is paid, so that their order in the file does not matter.
        due = [
            (stat, holder, _account(turn, holder, stat, growth))
            for stat in world.book.stats
            if world.book.lines(stat, growth)
            for holder in world.holders(stat)
        ]
        short = [(stat, holder, _pay(turn, holder, stat, lines)) for stat, holder, lines in due]
        for stat, holder, missing in short:
            if missing > 0 and (row := world.book.stats[stat]).short:
                deeds, holder.local["shortfall"] = Deeds(world), missing
                deeds.run(row.short, holder)
                text = holder.worded(f"{{nation}} is {world.book.count(stat, missing)} short.")
                deeds.tell(turn, "Events", holder, text, secret=stat in world.book.secrets)
    for stat, row in world.book.stats.items():
        for holder in world.holders(stat) if not row.formula and (row.max or row.min.path) else ():
            holder.add(stat, 0)


def score(world: World, nation: str) -> Number:
    scope, formula = world.scope(nation), world.book.file.victory.score
    return scope(formula) if formula else scope.value("territories")


def _purpose(kind: str, name: str, scope: Scope) -> str:
    return "/".join(filter(None, [kind, name, scope.nation, scope.place and slug(scope.place)]))


def _account(turn: Turn, holder: Scope, stat: str, growth: bool) -> list[tuple[str, Number]]:
    book = holder.world.book
    lines = book.lines(stat, growth)
    secret = stat in book.secrets or book.is_secret(lines, book.stats[stat].short)
    holder.luck = Rolled(turn, _purpose("growth" if growth else "income", stat, holder), secret)
    return [(name, sign * holder(formula)) for name, sign, formula in lines]


def _pay(turn: Turn, holder: Scope, stat: str, lines: list[tuple[str, Number]]) -> Number:
    book, before = holder.world.book, holder.value(stat)
    missing = holder.add(stat, sum(amount for _, amount in lines))
    terms = "".join(
        f" {'-' if n < 0 else '+'} {figure(max(n, -n))} {name}" for name, n in lines if n
    )
    title = book.stats[stat].plural + (f" in {holder.place}" if holder.place else "")
    text = f"{title}: {figure(before)}{terms} = {figure(holder.value(stat))}"
    text += (
        "" if not missing else ", the least it can be" if missing > 0 else ", the most it can be"
    )
    note = Note("Income", text, working=tuple(holder.luck.log), private=bool(holder.nation))
    if terms and holder.nation:
        turn.tell([holder.nation], note)
    elif terms and not getattr(holder.luck, "secret", False):
        turn.announce(note)
    return missing


def _forget_repealed(world: World) -> None:
    state, book = world.state, world.book
    for values in (
        state.world,
        *state.provinces.values(),
        *(n.stats for n in state.nations.values()),
    ):
        for stat in [s for s in values if s not in book.stats or book.stats[s].formula]:
            del values[stat]
    for nation in state.nations.values():
        nation.projects = [project for project in nation.projects if project.action in book.actions]
    state.stats_in_use = book.in_state


def _pay_for_orders(world: World, turn: Turn) -> dict[int, dict[str, Number]]:
    plans = {key: Plan(world, key) for key in world.state.in_play()}
    paid = {}
    public: Counter[tuple[str, str, str | None]] = Counter()
    for issued in turn.issued:
        verdict, order = plans[issued.nation].judge(issued.order), issued.order
        issued.outcome = verdict.note if verdict.legal else f"Not carried out. {verdict.note}"
        if verdict.legal:
            paid[id(issued)] = plans[issued.nation].paid
        if verdict.legal and isinstance(order, Act) and order.action in world.book.immediate:
            issued.outcome = f"Done. {verdict.note}".strip()
            if f"done:{order.action}" not in world.book.secrets:
                public[issued.nation, order.action, order.target] += order.amount
    for (nation, action, place), amount in public.items():
        turn.announce(Note("Orders carried out", deed(world.book, action, amount, place), nation))
    return paid


def _carry_out_actions(world: World, turn: Turn) -> None:
    """Those left to chance, time or other nations. Lots decide which nation goes first."""
    state, book = world.state, world.book
    orders: dict[int, Issued[Act]] = {}
    for issued in (i for i in turn.orders(Act) if i.order.action not in book.immediate):
        order, action = issued.order, book.actions[issued.order.action]
        scope = world.aimed(issued.nation, action.target, order.target)
        wait = max(math.floor(scope(action.delay)), 0) if action.delay else 0
        project = Project(order.action, state.turn + wait, order.amount, order.target, order.text)
        state.nations[issued.nation].projects.append(project)
        orders[id(project)] = issued
    acting = [k for k, n in state.in_play().items() if any(p.due <= state.turn for p in n.projects)]
    for key in turn.dice.lots("action-order", acting, secret=bool(book.secrets)):
        nation, counts = state.nations[key], Counter[str]()
        due = [project for project in nation.projects if project.due <= state.turn]
        nation.projects = [project for project in nation.projects if project.due > state.turn]
        for project in due:
            outcome = _complete(world, turn, key, project, counts, id(project) in orders)
            if id(project) in orders:
                orders[id(project)].outcome = f"{orders[id(project)].outcome} {outcome}".strip()


def _complete(
    world: World, turn: Turn, key: str, project: Project, counts: Counter[str], new: bool
) -> str:
    book, state, action = world.book, world.state, world.book.actions[project.action]
    scope, deeds = world.aimed(key, action.target, project.target), Deeds(world)
    purpose = "/".join(filter(None, [project.action, key, project.target and slug(project.target)]))
    counts[purpose] += 1
    secret = f"done:{project.action}" in book.secrets
    scope.luck = Rolled(
        turn,
        f"action/{purpose}" + f"/again-{counts[purpose]}" * (counts[purpose] > 1),
        secret or book.is_secret(action.chance, action.effects, action.failure),
        filter(None, [project.text]),
    )
    lost = action.target == "own province" and not scope.value("ours")
    hits = 0
    for amount in (
        [] if lost else [project.amount] if project.action in book.in_bulk else [1] * project.amount
    ):
        scope.local["amount"] = amount
        hit = not action.chance or scope.luck.chance(scope(action.chance))
        deeds.run(action.effects if hit else action.failure, scope)
        hits += amount * hit
    state.nations[key].done[project.action] = state.nations[key].done.get(project.action, 0) + hits
    world.derived.clear()
    target = (
        state.name(project.target)
        if project.target and action.target == "nation"
        else project.target
    )
    fate = "Done." if hits == project.amount else f"{hits} succeeded." if hits else "It failed."
    words = f' "{project.text}"' if project.text else ""
    text = f"{state.name(key)}: {deed(book, project.action, project.amount, target)}{words}. {fate}"
    result = deeds.tell(turn, "Orders carried out", scope, text, secret=secret, actor=new)
    rolls = f"({'; '.join(scope.luck.log)})" if scope.luck.log else ""
    return " ".join(filter(None, [fate, result, rolls]))


def _count_down(world: World, turn: Turn) -> None:
    for stat, row in world.book.stats.items():
        for holder in [h for h in world.holders(stat) if h.value(stat) > 0] if row.timer else ():
            holder.put(stat, max(holder.value(stat) - 1, 0))
            if not holder.value(stat) and row.expires:
                deeds, secret = Deeds(world), stat in world.book.secrets
                holder.luck = Rolled(
                    turn,
                    _purpose("timer", stat, holder),
                    secret or world.book.is_secret(row.expires),
                )
                deeds.run(row.expires, holder)
                text = (
                    "" if deeds.said else holder.worded(f"Time is up for {{nation}}: {row.name}.")
                )
                deeds.tell(turn, "Events", holder, text, secret=secret)


def _roll_events(world: World, turn: Turn) -> None:
    for name, event in world.book.file.events.items():
        nations = [key for key, nation in world.state.in_play().items() if nation.founded]
        scopes = {
            "world": [world.scope(None)],
            "nation": [world.scope(key) for key in nations],
            "province": [
                world.at(p) for key in nations for p in world.land[key] if event.each == "province"
            ],
        }
        hidden = event.secret or world.book.is_secret(event)
        for scope in scopes.get(event.each, ()):
            deeds, scope.luck = Deeds(world), Rolled(turn, _purpose("event", name, scope), hidden)
            if deeds.happen(event, scope) and (deeds.said or deeds.changes()):
                whom = scope.worded("{nation}") + (f", in {scope.place}" if scope.place else "")
                named = any(scope.worded("{nation}") in said for said in deeds.said)
                text = (
                    ""
                    if named or (deeds.said and not scope.nation)
                    else f"{label(name).capitalize()} ({whom}):"
                )
                deeds.tell(turn, "Events", scope, text, secret=event.secret)


def _judge_victory(world: World, turn: Turn) -> None:
    state, rule = world.state, world.book.file.victory
    has_land = world.book.has_map or "territories" in world.book.stats
    for key, nation in sorted(state.nations.items()):
        scope = world.scope(key)
        beaten = (has_land and scope.value("territories") <= 0) or (rule.out and scope(rule.out))
        if nation.founded and (nation.out or beaten):
            nation.out, nation.founded = True, False
            hand_over(world, dict.fromkeys(world.land[key]))
            state.relations = [relation for relation in state.relations if key not in relation[1:]]
            state.offers = [offer for offer in state.offers if not offer.concerns(key)]
            turn.announce(Note("Events", f"{nation.name} is out of the game."))
    playing = list(state.in_play())
    met = state.winners or [key for key in playing if rule.when and world.scope(key)(rule.when)]
    alone = rule.last_standing and len(playing) == 1 < len(state.nations)
    if met or alone or not playing or (rule.turns and state.turn >= rule.turns):
        state.end(leaders({key: math.floor(score(world, key) * 10**6) for key in met or playing}))
