import pytest

from tests.game import Game

CREW_HIT = "where d10:4; row d10:9; severity d6:1,1,1"


def wounds(script, dpv, stats=""):
    game = Game("2300ad", Car=f"crew=Max, Ann {stats}")
    game.do("vehicle-hit", f"{CREW_HIT}; {script}", target="Car", damage=dpv)
    return game["Car"].wounds


@pytest.mark.parametrize(
    ("place", "full", "lesser"),
    [(1, "dead", "1 serious"), (2, "dead", "1 serious"), (3, "1 serious", "1 light")]
    + [(4, "1 serious", "1 light"), (5, "1 light", None), (10, "1 light", None)],
)
def test_wounds_by_location(place, full, lesser):
    assert wounds(f"place d10:{place}", "1")["Max"] == full
    assert wounds(f"place d10:{place}; how bad d10:3", "0.3")["Max"] == full
    assert wounds(f"place d10:{place}; how bad d10:4", "0.3").get("Max") == lesser


def test_wounds_add_up_and_the_dead_are_passed_over():
    found = wounds("place d10:5", "2", "wounds=Max:1 light + dead, Ann:1 light")
    assert found == {"Max": "1 light + dead", "Ann": "2 light"}


@pytest.mark.parametrize(("how_bad", "wound"), [(9, "1 serious"), (10, "1 light")])
def test_only_whole_tenths_of_dpv_count_toward_the_full_wound(how_bad, wound):
    assert wounds(f"place d10:3; how bad d10:{how_bad}", "0.95") == {"Max": wound}


def test_a_vehicle_outlasts_its_crew():
    game = Game("2300ad", Car="")
    game.do("vehicle-hit", f"{CREW_HIT}; place d10:1", target="Car", damage="2")
    assert (game["Car"].wounds, game["Car"].wrecked) == ({"Driver": "dead"}, False)
