"""`world-regions`: the territories of regions.csv."""

import math

import numpy as np

from build_maps.draft import Draft, Land, drop_far_islets, island_groups
from build_maps.earth import City, Earth, pixel, table
from turnwright.engine.words import unknown
from turnwright.maps.pixels import spread


def draft_regions(earth: Earth) -> Draft:
    """A unit goes where it is named, or else to the nearest city listed with its country."""
    lands, named = [Land("")], {}
    seeds: dict[str, list[tuple[int, tuple[int, int]]]] = {}
    for number, row in enumerate(table("regions.csv"), 1):
        countries, units = _items(row["countries"]), _items(row["also holds"])
        within = {*countries, *(unit[:3] for unit in units)}
        cities = [_city(earth, name, within) for name in _items(row["cities"])]
        lands.append(Land(row["name"], cities[0].name, _items(row["aliases"]), _items(row["tags"])))
        named |= dict.fromkeys(units, number)
        for country in countries:
            seeds.setdefault(country, []).extend((number, city.at) for city in cities)
    land_of_unit = [0]
    for unit in earth.units[1:]:
        middle, choices = pixel(unit["lon"], unit["lat"]), seeds.get(unit["adm0_a3"], [(0, (0, 0))])
        nearest, _ = min(choices, key=lambda seed, middle=middle: math.dist(seed[1], middle))
        land_of_unit.append(named.get(f"{unit['adm0_a3']}:{unit['name_en']}", nearest))
    labels = np.array(land_of_unit)[earth.unit_at]
    spread(labels, earth.unit_at > 0, 10)
    drop_far_islets(labels)
    for row, pixels in island_groups(earth):
        if row["region"]:
            if row["region"] not in (land.name for land in lands):
                lands.append(Land(row["region"], row["town"], tags=["island group"]))
            labels.flat[pixels] = [land.name for land in lands].index(row["region"])
    return Draft(labels, lands)


def _items(cell: str) -> list[str]:
    return cell.split(",") if cell else []


def _city(earth: Earth, name: str, countries: set[str]) -> City:
    cities = [city for city in earth.cities if city.country in countries]
    for city in cities:
        if city.name == name:
            return city
    raise ValueError(unknown("city", name, (city.name for city in cities)))
