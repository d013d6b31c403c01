"""Adds the seas, borders, crossings and terrain to a draft."""

import math

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from build_maps.draft import Draft
from build_maps.earth import Earth, table, typed_point
from turnwright.engine.graph import Border, Province, distances
from turnwright.maps.mapfile import MapData
from turnwright.maps.pixels import Array, anchors, encode_labels, spread, touching

_CREDIT = "Made with Natural Earth"
# Shorter contacts are corners, and specks of coast.
_SHORTEST_BORDER = 2
_SHORTEST_COAST = 4
_TERRAIN_SHARE = 0.42


def sea_zones(earth: Earth) -> Array:
    """Each pixel's row in seas.csv, from 1: the zone with a point that is nearest by water."""
    height, width = (side // 2 for side in earth.unit_at.shape)
    water = (earth.unit_at == 0).reshape(height, 2, width, 2).all(axis=(1, 3))
    node = np.arange(water.size).reshape(water.shape)
    starts, ends, costs = [], [], []
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        joined = water & np.roll(water, -down, 0) & np.roll(water, -right, 1)
        joined &= np.roll(water, (-down, -right), (0, 1))
        joined[height - down :] = False
        starts.append(node[joined])
        ends.append(np.roll(node, (-down, -right), (0, 1))[joined])
        costs.append(np.full(joined.sum(), math.hypot(down, right)))
    links = (np.concatenate(costs), (np.concatenate(starts), np.concatenate(ends)))
    zone_of = np.zeros(water.size + 1, int)
    for number, row in enumerate(table("seas.csv"), 1):
        for y, x in map(typed_point, row["points"].split(",")):
            if not water[y // 2, x // 2]:
                raise ValueError(f"A point of {row['name']} is on land.")
            zone_of[node[y // 2, x // 2]] = number
    graph = sparse.csr_array(links, shape=(water.size, water.size))
    sources = dijkstra(graph, False, np.flatnonzero(zone_of), True, min_only=True)[2]
    zones = zone_of[np.maximum(sources, -1)].reshape(water.shape).repeat(2, 0).repeat(2, 1)
    spread(zones, earth.unit_at == 0, 400)
    # Zones go on under the land, for where an islet has been left out.
    return zones[tuple(ndimage.distance_transform_edt(zones == 0, return_indices=True)[1])]


def finished(earth: Earth, draft: Draft, zones: Array) -> MapData:
    last_land = len(draft.lands) - 1
    labels = np.where(draft.labels > 0, draft.labels, zones + last_land)
    at = anchors(labels)
    if lost := [
        land.name for number, land in enumerate(draft.lands) if number and number not in at
    ]:
        raise ValueError(f"No land is left for {lost}.")
    borders = [
        Border(one, other)
        for (one, other), length in touching(labels, wraps=True).items()
        if length >= (_SHORTEST_COAST if one <= last_land < other else _SHORTEST_BORDER)
    ]
    for row in table("crossings.csv"):
        ends = sorted(int(labels[typed_point(row[end])]) for end in ("from", "to"))
        if any((end <= last_land) != (row["kind"] in ("strait", "none")) for end in ends):
            raise ValueError(f"An end of {row['name']} is misplaced.")
        if row["kind"] == "none":
            borders = [border for border in borders if border != Border(*ends)]
        elif ends[0] != ends[1] and (row["kind"] == "canal" or Border(*ends) not in borders):
            borders.append(Border(*ends, row["kind"]))
    inland = {end for b in borders if max(b.one, b.other) <= last_land for end in (b.one, b.other)}
    sizes = np.bincount(labels.ravel())
    shares = {
        tag: np.bincount(labels.ravel(), m.ravel()) / sizes.clip(1)
        for tag, m in earth.terrain.items()
    }
    provinces = [
        Province(number, row["name"], sea=True, at=at[number])
        for number, row in enumerate(table("seas.csv"), last_land + 1)
    ]
    for number, land in enumerate(draft.lands[1:], 1):
        terrain = [tag for tag, share in shares.items() if share[number] >= _TERRAIN_SHARE]
        tags = [*land.tags, *(terrain or ["lowland"]), *["island"] * (number not in inland)]
        provinces.append(
            Province(
                number, land.name, False, tuple(land.aliases), land.city, tuple(tags), at[number]
            )
        )
    built = MapData.of(
        provinces, borders, encode_labels(labels, compress_level=9), wraps=True, credit=_CREDIT
    )
    graph = built.graph
    if stranded := graph.provinces.keys() - distances(graph.land[:1], graph.neighbours).keys():
        raise ValueError(f"Nothing leads to {stranded}.")
    return built
