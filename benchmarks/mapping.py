"""Painting and importing."""

import json

from measuring import command, median_seconds, scratch, seconds, thirty_nations


def paint():
    game = thirty_nations(2)
    first = seconds(lambda: game.paint(width=2400))
    again = median_seconds(lambda: game.paint(width=2400))
    size = len(game.paint(width=2400)) / 1024
    print(
        f"Paint world, 2,400 wide, 30 nations: "
        f"{again:.2f} s ({first:.2f} s at first), {size:.0f} KiB"
    )


def import_image():
    import numpy as np
    from PIL import Image
    from scipy import ndimage

    from turnwright.maps.pixels import edges

    random = np.random.default_rng(1)
    seeds = np.zeros((1024, 2048), np.int32)
    seeds[10::20, 10::20][:50, :100] = np.arange(1, 5001).reshape(50, 100)
    ys, xs = np.nonzero(seeds)
    jittered = np.zeros((4096, 8192), np.int32)
    jittered[4 * ys + random.integers(-25, 25, 5000), 4 * xs + random.integers(-25, 25, 5000)] = (
        seeds[ys, xs]
    )
    cells = jittered[
        tuple(
            ndimage.distance_transform_edt(
                jittered == 0, return_distances=False, return_indices=True
            )
        )
    ]
    colours = (
        random.choice(2**24, 5001, replace=False).astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
    )
    Image.fromarray(colours[cells]).save(scratch("colours.png"), compress_level=1)
    Image.fromarray(~edges(cells, both_sides=True)).convert("RGB").save(
        scratch("blank.png"), compress_level=1
    )
    del jittered, cells
    for kind in ("colours", "blank"):
        _, taken, memory = command("map", "import", scratch(f"{kind}.png"), "--out", scratch("map"))
        found = len(json.loads(command("map", "show", scratch("map"), "--json")[0])["provinces"])
        print(f"Import 8192x4096, {kind}, {found:,} provinces: {taken:.1f} s, {memory:.0f} MB")
