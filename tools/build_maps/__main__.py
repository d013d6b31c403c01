import argparse
from pathlib import Path

from build_maps.earth import read_earth
from build_maps.finishing import finished, sea_zones
from build_maps.regions import draft_regions
from build_maps.world import draft_world

parser = argparse.ArgumentParser(prog="python -m build_maps")
parser.add_argument("natural_earth", type=Path, help="the folder with the GeoJSON files")
earth = read_earth(parser.parse_args().natural_earth)
zones = sea_zones(earth)
folder = Path(__file__).parents[2] / "src/turnwright/maps/builtin"
for name, draft in (("world-regions", draft_regions), ("world", draft_world)):
    built = finished(earth, draft(earth), zones)
    (folder / f"{name}.twmap").write_bytes(built.packed())
    print(f"{name}: {len(built.graph.land)} land provinces and {len(built.graph.seas)} seas")
