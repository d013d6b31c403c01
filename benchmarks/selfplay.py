"""Self-play: its speed, and how strong the NPCs are."""

import json
import random

from measuring import command, seconds


def _simulated(ruleset, games, players, *options):
    asked = ("simulate", ruleset, "--games", games, "--players", players, "--seed", 1, "--json")
    return json.loads(command(*asked, *options)[0])


def orders_beside_diplomacy():
    import diplomacy

    choose, taken, given = random.Random(1).choice, 0, 0
    for _ in range(4):
        game = diplomacy.Game()
        for _ in range(40):
            possible = game.get_all_possible_orders()
            orders = {
                power: [
                    choose(sorted(possible[at]))
                    for at in game.get_orderable_locations(power)
                    if possible[at]
                ]
                for power in game.powers
            }

            def play(game=game, orders=orders):
                for power, listed in orders.items():
                    game.set_orders(power, listed)
                game.process()

            taken += seconds(play)
            given += sum(map(len, orders.values()))
    run = _simulated("global-domination", 200, "random,random,random,random")
    ours, theirs = 1e6 * run["seconds"] / run["orders"], 1e6 * taken / given
    print(
        f"An order in self-play: "
        f"{ours:.0f} microseconds, {ours / theirs:.2f} of diplomacy's {theirs:.0f}"
    )


def jobs():
    one, two = (
        _simulated("global-domination", 400, "random,random,random,random", "--jobs", n)
        for n in (1, 2)
    )
    print(f"Two jobs against one: {one['seconds'] / two['seconds']:.2f} times the games")


def strength():
    for ruleset, games, players, turns in (
        ("global-domination", 200, "npc,random,random,random", 100),
        ("warlord", 20, "npc,random,random,random", 100),
        ("map-game", 20, "npc,random", 100),
        ("iot", 8, "npc,random", 25),
        ("wnes2", 22, "npc,random", 46),
    ):
        run = _simulated(ruleset, games, players, "--jobs", 2, "--max-turns", turns)
        seats = len(run["wins_by_nation"])
        print(
            f"One npc among {seats - 1} random, {ruleset}: "
            f"wins {run['wins_by_player']['npc']} of {games}"
        )
