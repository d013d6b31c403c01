"""The computer player's use of the sea, to reach the land that it cannot walk to."""

from functools import cache

from turnwright.engine.graph import distances, route
from turnwright.rulesets.warlord import armies
from turnwright.rulesets.warlord.npc_staff import Staff
from turnwright.rulesets.warlord.state import Army

_ISLANDS_CONSIDERED = 8
# A rival's fleet is hunted down if that takes at most one part in this many of the budget.
_SPARE = 4
# Land that can be walked to counts as this many seas farther off.
_WALKABLE = 4


class Navy:
    def __init__(self, staff: Staff, front: list[str]) -> None:
        self.staff = staff
        self.world = staff.world
        self.graph = staff.graph
        self.front = set(front)
        self.own = set(staff.land)
        self.walkable = distances(staff.land, staff.graph.land_beside, staff.is_target)
        # Coasts that a fleet is already making for.
        self.claimed: set[str] = set()
        self.blockades = {
            sea: ships for sea in self.graph.seas if (ships := self._rival_ships(sea))
        }

    def sail(self) -> None:
        for sea in sorted(filter(self.graph.is_sea, self.staff.view.own.forces)):
            self._board(sea)
            self._land(sea)
            if self.world.cargo(self.staff.free[sea]):
                self._carry(sea)
            else:
                self._hunt(sea)

    def fit_out(self, budget: int) -> None:
        """Builds troops and ships for the nearest islands that no fleet is bound for."""
        shores = [sea for place in self.staff.land for sea in self.graph.seas_beside(place)]
        near = distances(shores, self.graph.seas_beside)
        coasts = dict.fromkeys(place for sea in near for place in self.graph.land_beside(sea))
        islands = [p for p in coasts if p not in self.walkable and self._is_open(p)]
        floor = self.staff.plan.points - budget
        for island in islands[:_ISLANDS_CONSIDERED]:
            self._expedition(island, self.staff.plan.points - floor)
        for sea, ships in self.blockades.items() if self.staff.manner.confidence else ():
            warship = self.staff.best_buy(sea, ship=True)
            if (
                warship
                and sea in shores
                and not self.world.attack(self.world.army(self.staff.key, sea))
            ):
                count = self.world.defense(ships) + 2
                if count * self.world.cost(warship) * _SPARE <= self.staff.plan.points - floor:
                    self.staff.build(warship, count, sea)

    def _is_open(self, place: str) -> bool:
        return place not in self.claimed and self.staff.is_target(place)

    def _rival_ships(self, sea: str) -> Army:
        rivals = self.world.rivals_at(sea, self.staff.key)
        return self.world.without_cargo(armies.combined(self.world.army(k, sea) for k in rivals))

    def _board(self, sea: str) -> None:
        staff, world = self.staff, self.world
        for port in self.graph.land_beside(sea):
            if port in self.own and port not in self.front:
                idle = world.cargo(staff.free[port])
                going = armies.first(idle, staff.plan.routes.room(sea), world.in_order(idle))
                staff.move(going, port, sea)

    def _land(self, sea: str) -> None:
        for place in self.graph.land_beside(sea):
            afloat = self.staff.plan.routes.afloat(sea)
            if afloat and self._is_open(place) and place not in self.walkable:
                self._storm(sea, place, afloat)

    def _storm(self, sea: str, place: str, afloat: Army) -> None:
        if self.staff.move(self.staff.enough(afloat, place), sea, place):
            self.claimed.add(place)

    def _hunt(self, sea: str) -> None:
        staff = self.staff
        warships = {n: count for n, count in staff.free[sea].items() if self.world.units[n].attack}
        for prey in (sea, *self.graph.seas_beside(sea)) if staff.manner.confidence else ():
            if prey in self.blockades and staff.beats(warships, self.blockades[prey], prey):
                staff.move(warships, sea, prey)
                return

    def _carry(self, sea: str) -> None:
        """Makes for the nearest coast that the cargo can take, or else lands it at the front."""
        staff, world = self.staff, self.world
        cargo, ships = world.cargo(staff.free[sea]), world.of_kind(staff.free[sea], "ship")

        escorted = world.attack(ships) > 0

        @cache
        def is_passable(other: str) -> bool:
            blockade = self.blockades.get(other)
            return not blockade or (escorted and staff.beats(ships, blockade, other))

        goals = [
            (steps + _WALKABLE * (place in self.walkable), place, water)
            for water, steps in distances([sea], self.graph.seas_beside, is_passable).items()
            for place in self.graph.land_beside(water)
            if place in self.front or self._is_open(place)
        ]
        for _, place, water in sorted(goals):
            if place in self.own or staff.beats(cargo, world.garrison(place), place):
                way = route(sea, water, self.graph.seas_beside, is_passable) or [sea]
                if len(way) > 1 and not staff.move(ships | cargo, sea, way[1]):
                    return
                if len(way) <= 2 and place in self.own:
                    staff.move(cargo, water, place)
                elif len(way) <= 2:
                    self._storm(water, place, cargo)
                self.claimed.add(place)
                return

    def _expedition(self, island: str, budget: int) -> None:
        staff, world, graph = self.staff, self.world, self.graph
        seas = distances(graph.seas_beside(island), graph.seas_beside)
        ports = ((s, p) for s in seas for p in graph.land_beside(s) if p in self.own)
        sea, port = next(((s, p) for s, p in ports if p not in self.front), ("", ""))
        carriers = world.able(world.of_kind(dict.fromkeys(world.units, 1), "ship"), "transport")
        transport = next((name for name in carriers if world.can_build(staff.key, name)), None)
        troop, escort = staff.best_buy(port), staff.best_buy(sea, ship=True)
        if not (port and transport and troop and escort):
            return
        waters = [water for water, steps in seas.items() if steps <= seas[sea]]
        blockades = [self.blockades[water] for water in waters if water in self.blockades]
        guard = max((world.defense(ships) + 2 for ships in blockades), default=0)
        # A garrison grows while the fleet is on its way.
        growth = (seas[sea] + 2) * 3 if island in staff.view.owners else 2
        troops = 2 * world.defense(world.garrison(island)) + growth
        berths = max(troops - staff.plan.routes.room(sea), 0)
        bill = [
            (troop, troops, port),
            (transport, -(-berths // world.settings.transport_capacity), sea),
            (escort, guard, sea),
        ]
        if sum(world.cost(name) * count for name, count, _ in bill) <= budget:
            for item in bill:
                staff.build(*item)
