import pytest

from rules.sheet.introduction import introduction
from tests.game import Game


@pytest.mark.parametrize(
    ("ruleset", "stats", "line"),
    [
        (
            "2300ad",
            "speed=100 armor=0.4 crew=Max, Ann weapons=Gun:3",
            "a ground vehicle going 100 m/action, with Max and Ann aboard. "
            "Armour 0.4, 1000 kg. Armed with Gun.",
        ),
        (
            "hero",
            "kind=air body=4 max_body=9 crew=3 hidden=yes",
            "a hidden aircraft standing still, with 3 aboard. BODY 4, PD 0, ED 0, SPD 2. "
            "Condition: BODY 4/9.",
        ),
        (
            "exp",
            "kind=air crew=nobody",
            "an aircraft standing still, with nobody aboard. Armour 500, handling 5, 1500 kg.",
        ),
        ("chaos", "kind=pedestrian", "a character standing still. Armour 0, skill 5."),
    ],
)
def test_a_vehicle_is_introduced_in_words(ruleset, stats, line):
    assert introduction(Game(ruleset, It=stats)["It"]) == line
