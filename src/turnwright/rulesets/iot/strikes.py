"""Shore bombardment, bombing, and air raids on navies."""

from collections import Counter

from msgspec.structs import replace

from turnwright.engine.dice import LOT_SIDES
from turnwright.engine.words import plural, slug
from turnwright.rulesets.iot.events import Operated
from turnwright.rulesets.iot.fates import shoot_down
from turnwright.rulesets.iot.orders import Bombard, Raid
from turnwright.rulesets.iot.plan import Mission
from turnwright.rulesets.iot.settings import Arm
from turnwright.rulesets.iot.state import Troop
from turnwright.rulesets.iot.theatre import Theatre
from turnwright.rulesets.iot.troops import census, fights, number, parted, spoken, taken


def strike(theatre: Theatre) -> None:
    for mission in theatre.missions:
        order = mission.order
        if not isinstance(order, Bombard | Raid):
            continue
        arm: Arm = "navy" if order.force[0][0] == "navy" else "wing"
        sent = theatre.settings.counted(number(mission.troops), arm)
        if isinstance(order, Raid):
            deed, result = f"raided the port of {order.at}", _raid(theatre, mission, order.at)
        else:
            deed = f"{'bombarded' if arm == 'navy' else 'bombed'} {order.at}"
            result = _bombard(theatre, mission, arm, order.at)
        mission.log.append(result)
        text = f"{theatre.state.name(mission.nation)} {deed} with {sent}. {result}"
        theatre.turn.announce(Operated(mission.nation, mission.target, text), battle_at=order.at)


def _run_the_guns(theatre: Theatre, mission: Mission, name: str, guns: list[int]) -> str:
    mission.troops, lost = shoot_down(theatre, f"{name}/flak", mission.troops, guns)
    return f"{theatre.settings.counted(lost, 'wing')} shot down. " if lost else ""


def _bombard(theatre: Theatre, mission: Mission, arm: Arm, at: str) -> str:
    name = f"{'bombard' if arm == 'navy' else 'bomb'}/{slug(at)}/{mission.nation}"
    flak = _run_the_guns(theatre, mission, name, theatre.flak(mission.target, at))
    rule = theatre.settings.strikes[arm]
    chance = rule.chance + theatre.state.nations[mission.nation].tech
    hits = sum(roll <= chance for roll in theatre.roll(name, number(mission.troops), 1, 100))
    kills = sum(theatre.roll(f"{name}/kills", hits, *rule.kills))
    dead = _kill(theatre, f"{name}/victims", at, kills) if kills else []
    effect = (
        f", good for {plural(kills, 'kill')}: {spoken(census(dead), theatre.settings)} destroyed"
    )
    return f"{flak}At {chance}% each they scored {plural(hits, 'hit')}{effect if hits else ''}."


def _kill(theatre: Theatre, name: str, at: str, kills: int) -> list[Troop]:
    """Any combat unit in the province can be hit, and the garrison is rounded up."""
    body = theatre.garrisons([at])[at]
    body.troops += theatre.from_pool(body.nation, at, int(body.part is not None))
    body.troops += theatre.withdraw(body.nation, lambda t: t.at == at and not t.pooled)
    units = [place for place, t in enumerate(body.troops) for _ in range(t.count * fights(t))]
    if kills < len(units) and len(set(units)) > 1:
        # How many lots are drawn would tell what is there.
        lots = theatre.roll(name, len(units), 1, LOT_SIDES, secret=True)
        units = [unit for _, unit in sorted(zip(lots, units, strict=True))]
    victims = Counter(units[:kills])
    dead = [replace(troop, count=victims[place]) for place, troop in enumerate(body.troops)]
    body.troops = [
        replace(t, count=t.count - victims[place]) for place, t in enumerate(body.troops)
    ]
    theatre.dismiss(body)
    return dead


def _raid(theatre: Theatre, mission: Mission, at: str) -> str:
    state, settings = theatre.state, theatre.settings
    name = f"raid/{slug(at)}/{mission.nation}"
    moored = theatre.withdraw(mission.target, lambda t: t.kind == "navy" and t.at == at)
    able, crippled = parted(moored, theatre.is_active)
    guns = theatre.flak(mission.target, at) + [settings.navy_flak] * bool(able)
    flak = _run_the_guns(theatre, mission, name, guns)
    if not moored:
        return f"{flak}No navy was there."
    # On a d200, since destroying has half the chance of disabling.
    chance = settings.raid_chance + state.nations[mission.nation].tech
    rolls = theatre.roll(name, number(mission.troops), 1, 200)
    sunk, afloat = taken(able + crippled, sum(roll <= chance for roll in rolls))
    disabled, whole = taken(afloat, sum(chance < roll <= 3 * chance for roll in rolls))
    until = state.turn + settings.navy_disable_turns
    state.nations[mission.target].troops += whole + [replace(t, out_until=until) for t in disabled]
    return (
        f"{flak}{settings.counted(number(sunk), 'navy')} destroyed (at {chance / 2:g}%) and "
        f"{number(disabled)} disabled (at {chance}%)."
    )
