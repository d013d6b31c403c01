"""The example package adds a game without touching Turnwright."""

import json
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples/auction"


def test_the_example_plays_through_its_entry_point(cli):
    # What pip would write for it.
    groups = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]
    installed = cli.folder / "auction-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: auction\nVersion: 1.0\n")
    lines = [
        f"[{group}]\n{name} = {target}"
        for group in groups
        for name, target in groups[group].items()
    ]
    (installed / "entry_points.txt").write_text("\n".join(lines))
    cli.env["PYTHONPATH"] = str(EXAMPLE)

    assert "Avalon buys a crown for 7." in cli("demo", "auction", "--out", "out")
    assert "You have 13 gold." in (cli.folder / "out/turn-01/private-avalon.txt").read_text()
    assert json.loads(cli("simulate", "auction", "--games", 4, "--json"))["cut_off"] == 0
