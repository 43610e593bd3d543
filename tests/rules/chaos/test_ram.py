from tests.game import Game


def pair(attacker="", target=""):
    return Game("chaos", A=f"attack=3 {attacker}", T=f"quality=2 armor=5 {target}")


def test_a_ram_uses_quality_and_then_both_drive():
    game = pair("quality=1 speed=30 skill=6 ram_damage=6", "speed=20 skill=6")
    assert not game.do("ram", "d20:10,9", vehicle="A", target="T").diff.changes
    game.do("ram", "d20:10,8 d10:5,4", vehicle="A", target="T")
    assert (game["A"].general_damage, game["A"].in_control, game["A"].speed) == (1, True, 20)
    assert (game["T"].general_damage, game["T"].in_control) == (1, False)


def test_a_fishtail_needs_no_more_speed_and_changes_none():
    game = pair("speed=20 ram_damage=5", "speed=30 ram_damage=0")
    assert not game.do(
        "ram", "d20:15,1 d10:5,3", vehicle="A", target="T", situation="fishtail"
    ).diff.changes


def test_charging_trampling_and_knocking_over():
    game = Game(
        "chaos",
        Horse="kind=mount speed=30 ram_damage=6 strength_bonus=3",
        P="kind=pedestrian",
        Pony="kind=mount",
    )
    game.do("ram", "d20:10,9 d10:1", vehicle="Horse", target="P")
    game.do("ram", "d20:10,9", vehicle="Horse", target="P", situation="trample", speed="0")
    assert game["P"].wounds == {"Self": "13 damage"}
    game.do(
        "ram", "d20:10 d10:1", vehicle="Horse", target="Pony", situation="knocked over", speed="9"
    )
    assert not game["Pony"].mounted
    assert "Only a mount" in pair("speed=9").refusal(
        "ram", vehicle="A", target="T", situation="trample"
    )


def test_nobody_rolls_for_an_empty_vehicle():
    game = pair("speed=30", "crew=0")
    game.do("ram", "d20:9 d10:1", vehicle="A", target="T")
    assert game["T"].in_control
