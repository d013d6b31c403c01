"""The computer's navy and air force."""

from collections.abc import Mapping

from turnwright.engine.graph import distances
from turnwright.rulesets.wnes2.geography import FAR, spaces
from turnwright.rulesets.wnes2.npc.staff import Staff, is_troop, items
from turnwright.rulesets.wnes2.orders import ANY_FACILITY, Move, Sortie
from turnwright.rulesets.wnes2.pieces import Piece


def fly(staff: Staff) -> None:
    plan, view = staff.plan, staff.view
    enemies = plan.relations.enemies(plan.key)
    hostile = [place for place, owner in view.owners.items() if owner in enemies]
    if not (hostile and staff.temper.strikes):
        return
    hostile.sort(key=lambda place: (place not in staff.assaults, -staff.worth(place), place))
    towns = sorted((p for p in hostile if view.cities.get(p)), key=lambda p: p in staff.assaults)
    for place in list(plan.pieces):
        for name, _ in items(p for p in plan.idle(place) if p.unit.role in ("plane", "missile")):
            if wing := [piece for piece in plan.idle(place) if piece.name == name]:
                _use_wing(staff, wing, hostile, towns)


def _use_wing(staff: Staff, wing: list[Piece], hostile: list[str], towns: list[str]) -> None:
    plan, lead = staff.plan, wing[0]
    if lead.unit.role == "missile":
        any(staff.order(Sortie(items(wing), None, town)) for town in towns if town in staff.border)
        return
    in_reach = [place for place in hostile if spaces(staff.graph, lead.at, place) <= lead.move]
    bombable = [town for town in towns if town in in_reach and town not in staff.assaults]
    bombs = [p for p in plan.all_pieces() if p.unit.role == "bomb" and not p.busy]
    if bombs and bombable and lead.has("carries the bomb"):
        staff.order(Sortie(items([lead, bombs[0]]), lead.at, bombable[0]))
    elif not in_reach:
        _rebase(staff, wing, hostile)
    elif lead.unit.sees:
        staff.order(Sortie(items(wing[:1]), lead.at, in_reach[-1]))
    elif in_reach[0] in staff.assaults:
        # One interceptor of several stays at home.
        staff.order(
            Sortie(items(wing[lead.has("interceptor") and len(wing) > 1 :]), lead.at, in_reach[0])
        )
    elif lead.has("hits facilities") and bombable:
        staff.order(Sortie(items(wing), lead.at, bombable[0], ANY_FACILITY))
    elif not lead.has("interceptor"):
        staff.order(Sortie(items(wing), lead.at, in_reach[0]))


def _rebase(staff: Staff, wing: list[Piece], hostile: list[str]) -> None:
    plan, lead = staff.plan, wing[0]
    if lead.ship:
        return

    def away(place: str) -> int:
        return min(spaces(staff.graph, place, other) for other in hostile)

    reach = [p for p in plan.land if spaces(staff.graph, lead.at, p) <= 2 * lead.move]
    best = min((place for place in reach if plan.hangar_room(place) > 0), key=away, default=None)
    if best and away(best) < away(lead.at):
        staff.order(Move(items(wing[: plan.hangar_room(best)]), lead.at, best))


def stranded(staff: Staff) -> list[Piece]:
    """Troops on a coast with no front that they could walk to soon."""
    return [
        piece
        for piece in staff.troops()
        if not piece.busy
        and piece.unit.role == "ground"
        and staff.graph.is_coastal(piece.at)
        and staff.to_front.get(piece.at, FAR) > 4
    ]


def ferry(staff: Staff) -> None:
    """Loaded Transports make for a beach worth landing on, and empty ones for stranded troops."""
    graph, plan = staff.graph, staff.plan
    transports = [piece for piece in plan.all_pieces() if piece.unit.carries]
    if not transports:
        return
    # A war is never started from the sea by a lone boat.
    ready = sum(bool(ship.riders) for ship in transports) + len(stranded(staff)) > 2
    open_to_us = [
        p for p in staff.targets if ready or staff.view.owners.get(p) in (None, *staff.enemies)
    ]
    beaches = [p for p in open_to_us if graph.is_coastal(p) and p not in staff.assaults]
    to_beach = _seas_toward(staff, beaches)
    for ship in transports:
        waiting = stranded(staff)
        troop = next(
            iter(ship.aboard or [p for p in waiting if ship.at in graph.seas_beside(p.at)]), None
        )
        if ship.busy or (troop and troop.busy):
            continue
        if troop is None:
            _steer(staff, [ship], _seas_toward(staff, [piece.at for piece in waiting]))
        elif not _land(staff, ship, troop, beaches) and (
            sea := _next_sea(staff, ship.at, to_beach)
        ):
            staff.order(Move(items([troop]), troop.at, sea))


def _land(staff: Staff, ship: Piece, troop: Piece, beaches: list[str]) -> bool:
    graph = staff.graph
    seas = distances([ship.at], graph.seas_beside, limit=ship.move)
    shores = {shore for sea in seas for shore in graph.land_beside(sea)}
    party = [
        troop,
        *(p for s in staff.plan.idle(ship.at) for p in s.aboard if is_troop(p) and p is not troop),
    ]
    for beach in sorted((beach for beach in beaches if beach in shores), key=staff.worth):
        good = staff.chance(party, beach) >= staff.temper.nerve
        if good and staff.order(Move(items(party if troop.ship else [troop]), troop.at, beach)):
            beaches.remove(beach)
            return True
    return False


def sail(staff: Staff) -> None:
    """In war, fleets make for the enemy's coasts, and submarines lie in wait off them."""
    plan = staff.plan
    coasts = [place for place, owner in staff.view.owners.items() if owner in staff.enemies]
    if not (coasts and staff.temper.expands):
        return
    to_enemy = _seas_toward(staff, coasts)
    for sea in filter(staff.graph.is_sea, list(plan.pieces)):
        for role in ("ship", "sub"):
            fleet = [piece for piece in plan.idle(sea) if piece.unit.role == role and piece.move]
            if fleet and to_enemy.get(sea) == 0:
                patrol = [s for s in staff.graph.seas_beside(sea) if to_enemy[s] == 0]
                goal = staff.random.choice([sea, *patrol])
                if role == "sub" or (
                    goal != sea and staff.chance(fleet, goal) >= staff.temper.nerve
                ):
                    staff.order(Move(items(fleet), sea, goal))
            elif fleet:
                _steer(staff, fleet, to_enemy)


def _seas_toward(staff: Staff, shores: list[str]) -> dict[str, int]:
    graph = staff.graph
    return distances(
        sorted({sea for p in shores for sea in graph.seas_beside(p)}), graph.seas_beside
    )


def _next_sea(staff: Staff, sea: str, away: Mapping[str, int]) -> str | None:
    """A step nearer, or along the coast if it is there already."""
    limit = max(away.get(sea, 0), 1)
    steps = [other for other in staff.graph.seas_beside(sea) if away.get(other, FAR) < limit]
    return staff.random.choice(steps) if steps else None


def _steer(staff: Staff, fleet: list[Piece], away: Mapping[str, int]) -> None:
    sea = _next_sea(staff, fleet[0].at, away)
    if sea and (
        not fleet[0].unit.attack
        or staff.chance(fleet, sea) >= staff.temper.nerve
        or fleet[0].unit.role == "sub"
    ):
        staff.order(Move(items(fleet), fleet[0].at, sea))
