import pytest

from tests.game import Game


def test_speed_goes_up_to_noncombat_and_converts_by_spd():
    game = Game("hero", A="flight=30 spd=4 driver_spd=3")
    game.do("speed", vehicle="A", to="54 km/h")
    assert (game["A"].speed, game["A"].max_move) == (60, 90)
    assert "top speed" in game.refusal("speed", vehicle="A", to="61")


def test_at_spd_one_a_phase_is_the_whole_twelve_seconds():
    game = Game("hero", A="movement=60 spd=1")
    game.do("speed", vehicle="A", to="18 km/h")
    assert game["A"].speed == 60


def test_spd_runs_from_nothing_to_twelve():
    game = Game("hero", A="spd=12", B="spd=0")
    assert "12" in game.refusal("vehicle set", vehicle="A", stats="spd=13")


@pytest.mark.parametrize("typed", ["12", "12-", "12 or less"])
def test_a_skill_roll_is_typed_as_the_book_writes_it(typed):
    assert Game("hero", A=f'piloting="{typed}"')["A"].piloting == 12


def test_with_no_movement_its_max_is_nothing():
    assert Game("hero", A="")["A"].max_move == 0


def test_its_condition_lists_lost_body_and_powers():
    game = Game("hero", T="powers=Cloak:40")
    assert game["T"].condition() == []
    game.do("vehicle-hit", "damage table d6:3", target="T", damage="1")
    assert game["T"].condition() == ["BODY 9/10", "no Cloak"]
