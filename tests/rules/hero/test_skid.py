from rules.table.records import CheckOwed
from tests.game import Game, faces


def test_a_failed_piloting_roll_leaves_a_check_owed():
    game = Game("hero", A="piloting=12- speed=10")
    game.do("skid", faces(13, 3), vehicle="A")
    assert game.records(CheckOwed)
    game.press("Control check", faces(12, 3))
    assert not game.records(CheckOwed)


def test_speed_goes_up_to_noncombat_and_converts_by_spd():
    game = Game("hero", A="flight=30 spd=4 driver_spd=3")
    game.do("speed", vehicle="A", to="54 km/h")
    assert (game["A"].speed, game["A"].max_move) == (60, 90)
    assert "top speed" in game.refusal("speed", vehicle="A", to="61")
