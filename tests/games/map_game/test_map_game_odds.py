"""The battle algorithm's worked values, and the odds against resolved battles."""

from random import Random

import pytest

from turnwright import Game, TurnwrightError, odds

RUSSIA = "location 5, lfs 10, sfs 10, afs 0, decades 4, industrialization 3"
GERMANY = "location 0, lfs 5, sfs 15, afs 0, decades 3.5, industrialization 10"
DIVIDING = {"navy_divisor": 20, "industrialization_mode": "divide"}


def score(side, **settings):
    return odds("map-game", side, RUSSIA, settings=settings).attacker_score


@pytest.mark.parametrize(
    ("settings", "russia", "germany", "germany_wins"),
    [
        ({}, 0.8515765, 1.9587007, 1),
        ({"navy_divisor": 20}, 0.7765765, 1.7712007, 1),
        (DIVIDING, 862.8628176, 177.1200726, 0),
    ],
)
def test_the_battle_of_moscow(settings, russia, germany, germany_wins):
    """MG-R01, MG-R03, and worked values 2 to 5."""
    result = odds("map-game", GERMANY, RUSSIA, settings=settings)
    assert (result.attacker_score, result.defender_score) == pytest.approx((germany, russia))
    assert (result.attacker_wins, result.exact) == (germany_wins, True)


@pytest.mark.parametrize(
    ("decades", "expected"),
    [(4, 18.3858845), (3.5, 15.8370073), (0, 0), (1, 2.1978022), (8, 27.5977776), (20, 8.1138673)],
)
def test_stability(decades, expected):
    """MG-24, MG-R06, and worked values 1 and 6."""
    assert score(f"lfs 0, decades {decades}, industry 100%") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("side", "settings", "expected"),
    [
        ("lfs 40, sfs 0, decades 0, industry 100", {}, 0),
        ("lfs 40, sfs 0, decades 0, industry 100", {"min_effective_sfs": 1}, 2),
        ("location 4, lfs 20, nfs 10, afs 6, 25 years, industrialization 40%", {}, 12.0626329),
        ("abroad", {}, 0.1723901),
        ("colony", {}, 0.2223901),
        ("at the capital", {}, 0.4223901),
        ("sneak attack", {"sneak_attack_bonus": 1}, 0.2223901),
        ("industry 0", {}, 0),
        ("lfs 0, decades 0, location 2, industry 0", DIVIDING, 200),
    ],
)
def test_scores(side, settings, expected):
    """MG-R02, MG-R03, MG-R07, and worked values 7 to 9."""
    assert score(side, **settings) == pytest.approx(expected)


def test_scores_are_compared_unrounded():
    """MG-R04."""
    result = odds("map-game", "decades 1.001", "decades 1")
    assert result.outcomes == {"The attacker wins: 0.172 against 0.172": 1}


@pytest.mark.parametrize(
    "side",
    ["industry 101", "lfs -1", "decades 99999", "capital, colony", "2 tanks", "years 5, decades 1"],
)
def test_an_impossible_side_is_refused(side):
    with pytest.raises(TurnwrightError):
        score(side)


def test_resolved_battles_match_the_odds():
    random, wins = Random(4), []
    game = Game.new("map-game", ["Russia", "Germany"], settings={"start_year": 1910}, seed=1)
    game.submit("Germany", "Declare war on Russia with the reason Conquer.")
    game.resolve(force=True)
    for _ in range(16):
        city, points = random.choice([("Moscow", 5), ("Minsk", 4), ("Riga", 2)])
        sides = []
        for nation, location in (("Germany", 0), ("Russia", points)):
            values = {key: random.randint(0, 30) for key in ("lfs", "sfs", "afs")}
            values |= {
                key: random.randint(0, 100) for key in ("years_in_power", "industrialization")
            }
            game.edit(nation, values, "for the test")
            named = [f"{key.replace('_', ' ')} {value}" for key, value in values.items()]
            sides.append(", ".join([f"location {location}", *named]))
        game.submit("Germany", f"Attack {city} in battle.")
        report = " ".join(game.preview())
        wins.append(game.odds(*sides).attacker_wins)
        assert f"{city} and {'won' if wins[-1] else 'lost'}" in report
    assert 3 < sum(wins) < 13
