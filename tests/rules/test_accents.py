import pytest

from rules.refusal import Refusal
from rules.words import complete
from tests.game import Game


@pytest.mark.parametrize(
    ("typed", "names", "found"),
    [
        ("Citroen", ["Citroën Méhari", "Van"], "Citroën Méhari"),
        ("citroen-mehari", ["Citroën Méhari"], "Citroën Méhari"),
        ("Zoë", ["Zoe"], "Zoe"),
        ("Soren", ["Søren"], "Søren"),
        ("Mehari", ["Méhari", "Mehari"], "Mehari"),
        ("Méhari", ["Méhari", "Mehari"], "Méhari"),
        ("Meh", ["Méhari", "Mehari"], "Mehari"),
    ],
)
def test_accents_may_be_left_out_and_an_exact_name_wins(typed, names, found):
    assert complete(typed, names, "here") == found


@pytest.mark.parametrize("names", [["Zoë", "Zoé"], ["Zoë", "Zoe's van"], ["Zo e", "Zo-e"]])
def test_two_names_that_fit_are_asked_about(names):
    with pytest.raises(Refusal, match="could be"):
        complete("Zoe", names, "here")


def test_vehicles_that_differ_by_accents_stay_distinct():
    game = Game("2300ad", **{"Méhari": "", "Mehari": "", "Citroën, red": ""})
    game.set("Méhari, Citroen, red", "skill=2")
    assert [each.skill for each in game.scene.vehicles.values()] == [2, 0, 2]


def test_a_crew_member_is_found_without_accents():
    assert Game("2300ad", Car="crew=Max, Zoë")["Car"].member("zoe") == "Zoë"
