"""Posts as players type them, each with the order meant. They are model-written and model-labelled.

At least 90% must be read right, and none as a different order.
"""

import pytest
from support.tables import SHARED, each_table, read_jsonl


def orders_in(game, nation, text):
    return [line.order for line in game.read(nation, text) if line.order]


@each_table
@pytest.mark.parametrize("source", ["own", "shared"])
def test_sample_posts(table, source):
    reading = table["reading"]
    path = table.folder / "posts.jsonl"
    if source == "shared":
        path = SHARED / "orders" / f"{table['ruleset']}.jsonl"
        if not path.exists():
            pytest.skip("There are no shared posts for this game.")
    game, nation = table.new_game(reading), reading["orderer"]
    samples, wrong, missed = read_jsonl(path), [], []
    for sample in samples:
        means = sample["means"] or []
        meant = [means] if isinstance(means, str) else means
        canonical = [order for sentence in meant for order in orders_in(game, nation, sentence)]
        assert len(canonical) == len(meant), meant
        found = orders_in(game, nation, sample["typed"])
        if not set(found) <= set(canonical):
            wrong.append((sample["typed"], found))
        elif found != canonical:
            missed.append(sample["typed"])
    assert not wrong
    assert len(missed) <= len(samples) // 10, missed
