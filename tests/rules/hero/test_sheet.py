from tests.game import Game


def test_speed_goes_up_to_noncombat_and_converts_by_spd():
    game = Game("hero", A="flight=30 spd=4 driver_spd=3")
    game.do("speed", vehicle="A", to="54 km/h")
    assert (game["A"].speed, game["A"].max_move) == (60, 90)
    assert "top speed" in game.refusal("speed", vehicle="A", to="61")
