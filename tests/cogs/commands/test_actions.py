CARS = {"Car": "speed=300 armor=0.4", "Van": "speed=100 armor=0.4"}

BAD_INPUT = [
    ("skid", {"vehicle": "Lorry"}, "Car"),
    ("skid", {"vehicle": "Wreck"}, "/vehicle repair"),
    ("skid", {"vehicle": "Car", "dice": "11"}, "d10"),
    ("skid", {"vehicle": "Car", "speed": "NaN"}, "not a number"),
    ("skid", {"vehicle": "Car", "situation": "hazerdous"}, "hazardous"),
    ("skid", {"vehicle": "Car", "maneuver": "turn 90"}, "routine"),
    ("skid", {"vehicle": "Car", "modifier": 2**50}, "9999"),
    ("skid", {"vehicle": "x" * 200}, "roster"),
    ("ram", {"vehicle": "Car", "target": "Car"}, "itself"),
    ("vehicle-hit", {"target": "Car", "damage": "-3"}, "out of range"),
    ("vehicle-hit", {"target": "Car", "damage": "-2d6"}, "not damage"),
    ("vehicle-hit", {"target": "Car", "damage": "1e999"}, "Type a number"),
    ("vehicle-hit", {"target": "Car", "damage": "NaN"}, "not damage"),
    ("vehicle-hit", {"target": "Car"}, "Add damage"),
    ("vehicle-hit", {"target": "Car", "damage": "3", "occupant": "Zed"}, "aboard Car"),
    ("speed", {"vehicle": "Car", "to": "301"}, "top speed"),
    ("table rule", {"name": "kind_refere", "value": "yes"}, "kind_referee"),
    ("table setup", {"ruleset": "2300ad"}, "Start again"),
    ("log show", {"number": 99}, "1 to"),
    ("roll", {"expression": "1d6 1d20"}, "operator"),
]


async def test_bad_input_is_refused_privately_and_changes_nothing(channel):
    await channel.start(**CARS, Wreck="wrecked=yes")
    for command, options, advice in BAD_INPUT:
        assert advice in await channel.refusal(command, **options)


async def test_players_drive_what_they_are_given_and_gms_do_the_rest(channel):
    await channel.start(**CARS)
    ann = channel.player
    assert "not assigned" in await channel.refusal("skid", ann, vehicle="Car")
    await channel.do("vehicle assign", vehicle="Car", player=ann)
    await channel.do("speed", ann, vehicle="Car", to="200")
    for command, options in [
        ("vehicle add", {"name": "Mine"}),
        ("vehicle set", {"vehicle": "Car", "stats": "armor=9"}),
        ("vehicle repair", {"vehicle": "Car"}),
        ("vehicle remove", {"vehicle": "Van"}),
        ("vehicle assign", {"vehicle": "Van", "player": ann}),
        ("table rule", {"name": "players", "value": "anyone"}),
        ("table gm", {"member": ann}),
        ("table setup", {"ruleset": "2300ad"}),
        ("skid", {"vehicle": "Car", "dice": "10"}),
    ]:
        assert "Only a GM" in await channel.refusal(command, ann, **options)
    await channel.do("table rule", name="players", value="anyone")
    await channel.do("table rule", name="typed_dice", value="anyone")
    await channel.do("skid", channel.other, vehicle="Van", dice="10")
