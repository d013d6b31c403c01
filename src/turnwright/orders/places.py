"""A map's provinces as terms that orders can name."""

from collections import Counter
from functools import lru_cache

from turnwright.engine.graph import Graph
from turnwright.orders.grammar import PLACE, Term
from turnwright.orders.lexer import phrase_key


@lru_cache(maxsize=8)
def place_terms(graph: Graph) -> tuple[Term, ...]:
    """A province goes by its name, its number, and any alias or city that no other shares."""
    provinces = graph.provinces.values()
    uses = Counter(
        key
        for province in provinces
        for key in set(map(phrase_key, (province.name, province.city, *province.aliases)))
    )
    return tuple(
        Term(
            PLACE,
            province.name,
            province.name,
            [
                *(a for a in (*province.aliases, province.city) if a and uses[phrase_key(a)] == 1),
                *(_undotted(province.name) if "." in province.name else ()),
                *(f"{lead}{province.id}" for lead in ("#", "province ")),
            ],
            weak_aliases=[str(province.id)],
        )
        for province in provinces
    )


def _undotted(name: str) -> list[str]:
    return [name.replace(".", " "), name.replace("St. ", "Saint ")]
