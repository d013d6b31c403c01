"""A view at a glance: the map, and the order template."""

from turnwright.engine.graph import Graph
from turnwright.engine.scene import Force, Scene
from turnwright.rulesets.wnes2 import orders
from turnwright.rulesets.wnes2.orders import Order
from turnwright.rulesets.wnes2.research import open_techs
from turnwright.rulesets.wnes2.settings import CITY, SPY, TREES, Settings
from turnwright.rulesets.wnes2.view import View


def scene(view: View) -> Scene:
    """Forces seen now are counted. Those reported last turn carry a question mark."""
    labels: dict[tuple[str, str], str] = {}
    files = view.private.intelligence if view.private else {}
    reported = [*view.published.items(), *((p, s) for p, listed in files.items() for s in listed)]
    for place, sighting in reported:
        for key, stack in sighting.forces.items():
            if sighting.turn == view.turn - 1 and key != view.reader:
                labels[place, key] = f"{sum(stack.values())}?"
    for key, nation in view.nations.items():
        labels |= {(place, key): str(sum(stack.values())) for place, stack in nation.forces.items()}
    return Scene(
        view.owners,
        [n.capital for key, n in view.in_play().items() if view.owners.get(n.capital) == key],
        [place for place, count in view.cities.items() if count],
        [Force(place, key, label) for (place, key), label in sorted(labels.items())],
    )


def template(view: View, graph: Graph, settings: Settings) -> tuple[list[Order], list[Order]]:
    """Free research for each idle tree stands, since it costs nothing."""
    mine = view.mine
    units = [(p, name, settings.units[name]) for p, stack in mine.forces.items() for name in stack]
    if view.turn == 0:
        return [], [orders.Place(((name, 1),), place) for place, name, _ in units[:3]]
    choices = [] if mine.new_government else open_techs(mine.techs, settings)
    standing: list[Order] = []
    for tree in (tree for tree in TREES if tree not in mine.projects):
        standing += [orders.Research(n) for n in choices if settings.techs[n].tree == tree][:1]
    examples: list[Order] = [
        *orders.answers(view),
        orders.Build((("Militia", 1),), mine.capital),
        orders.Build(((CITY, 1),), mine.capital),
        orders.Build(((SPY, 1),)),
        orders.Fortify(mine.capital),
        orders.Retreat(2),
    ]
    marches = (
        orders.Move(((name, 1),), place, other)
        for place, name, unit in units
        if unit.role == "ground" and unit.move
        for other in graph.land_beside(place)
        if view.owners.get(other) == view.reader
    )
    return standing, [*examples, *list(marches)[:1]]
