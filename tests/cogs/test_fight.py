"""A 2300AD table through the real bot."""

import pytest

from cogs.render import result
from tests.channel import labels, text_of

CARS = {"Car": "speed=300 armor=0.4", "Van": "speed=100 armor=0.4"}


async def test_the_articles_first_example_and_its_damage_after_a_restart(channel):
    trooper = "kind=pedestrian dex=12"
    await channel.start(Officer="kind=pedestrian skill=3 dex=12", One=trooper, Two=trooper)
    stats = "skill=6 dex=12 crew=“Max” armor=1.0 mass=3100"
    await channel.do("vehicle add", name="Explorer", template="Explorer ATV", stats=stats)
    everyone = {"vehicle": "Explorer", "target": "Officer, One, Two"}
    assert "misses" in await channel.says("ram", dice="3", **everyone)
    assert "misses" in await channel.says("ram", dice="5", situation="reverse", **everyone)
    struck = await channel.do("ram", dice="4 4 2 1 7", **everyone)
    assert labels(struck) == ["Over-run", "Again"] and not struck.ephemeral

    await channel.restart()
    assert "routine" in text_of((await channel.click(struck, "Over-run")).response)
    shot = {"damage": "2", "attack": 3, "situation": "close range, rear"}
    await channel.do("vehicle-hit", target="explorer", dice="4 7 10 3 3 3 4", **shot)

    await channel.restart()
    explorer = await channel.stats("Explorer")
    assert (explorer["damage"], explorer["wounds"]) == ("minor", {"Max": "1 serious"})
    assert explorer["mass"] == 3100
    entry = (await channel.log())[-1]
    assert entry["command"] == "vehicle-hit"
    assert entry["dice"][0] == {"sides": 10, "face": 4, "typed": True}
    assert {
        "vehicle": "Explorer",
        "stat": "damage",
        "before": "none",
        "after": "minor",
    }.items() <= (entry["changes"][-1].items())


async def test_hit_something_asks_what_and_when(channel):
    await channel.start(**CARS)
    spin = await channel.do("skid", vehicle="Car", situation="failed", dice="5 5 3 3 10 4")
    assert "not assigned" in await channel.refused(
        channel.click(spin, "Hit something", channel.player)
    )
    form = await channel.click(spin, "Hit something")
    await channel.restart()
    crash = await channel.gm.submit_modal(form, {"target": ["wall"], "when": ["2:150"]})
    assert "at 150 m/action: DPV 0.7" in text_of(crash.response)
    assert "already used" in await channel.refused(channel.click(spin, "Hit something"))


async def test_a_check_owed_is_a_button_that_works_once(channel):
    await channel.start(**CARS)
    await channel.do("vehicle set", vehicle="Van", stats="skill=50 speed=0 max_speed=100")
    await channel.do("vehicle assign", vehicle="Van", player=channel.player)
    await channel.do("speed", channel.player, vehicle="Van", to="100")
    ram = await channel.do(
        "ram", vehicle="Car", target="Van", angle="sideswipe", situation="mutual"
    )
    assert "owes a check" in await channel.says("roster show")
    await channel.refused(channel.click(ram, "Control check: Van", channel.other))
    assert (await channel.click(ram, "Control check: Van", channel.player)).response.embeds
    assert "owes a check" not in await channel.says("roster show")
    await channel.refused(channel.click(ram, "Control check: Van"))


async def test_again_rolls_afresh_and_expires_when_the_vehicle_next_acts(channel):
    await channel.start(Car="speed=10 armor=9")
    first = await channel.do("skid", vehicle="Car", maneuver="simple", dice="9")
    await channel.do("vehicle set", vehicle="Car", stats="name=Renamed")
    second = (await channel.click(first, "Again")).response
    entry = (await channel.log())[-1]
    assert entry["options"]["maneuver"] == "simple" and not entry["dice"][0]["typed"]
    await channel.do("skid", vehicle="Renamed", dice="9")
    assert "expired" in await channel.refused(channel.click(second, "Again"))


async def test_two_channels_and_a_thread_each_have_their_own_table(channel):
    first = channel.here
    await channel.start(Car="speed=10")
    channel.here = channel.guild.create_text_channel("other")
    assert "/table setup" in await channel.refusal("skid", vehicle="Car")
    await channel.start(Car="speed=20")
    channel.move_to_a_thread()
    await channel.start(Car="speed=30")
    speeds = []
    for place in (channel.here, channel.parent, first):
        channel.here = place
        speeds.append((await channel.stats("Car"))["speed"])
    assert speeds == [30, 20, 10]


BAD_INPUT = [
    ("skid", {"vehicle": "Lorry"}, "Car"),
    ("skid", {"vehicle": "Wreck"}, "/vehicle repair"),
    ("skid", {"vehicle": "Car", "dice": "11"}, "d10"),
    ("skid", {"vehicle": "Car", "speed": "NaN"}, "not a number"),
    ("skid", {"vehicle": "Car", "situation": "hazerdous"}, "hazardous"),
    ("skid", {"vehicle": "Car", "maneuver": "turn 90"}, "routine"),
    ("skid", {"vehicle": "Car", "modifier": 2**50}, "9999"),
    ("skid", {"vehicle": "x" * 6000}, "roster"),
    ("ram", {"vehicle": "Car", "target": "Car"}, "itself"),
    ("vehicle-hit", {"target": "Car", "damage": "-3"}, "out of range"),
    ("vehicle-hit", {"target": "Car", "damage": "-2d6"}, "not damage"),
    ("vehicle-hit", {"target": "Car", "damage": "1e999"}, "Type a number"),
    ("vehicle-hit", {"target": "Car", "damage": "NaN"}, "not damage"),
    ("vehicle-hit", {"target": "Car"}, "Add damage"),
    ("vehicle-hit", {"target": "Car", "damage": "3", "distance": "5"}, "does not use distance"),
    ("speed", {"vehicle": "Car", "to": "301"}, "top speed"),
    ("table rule", {"name": "kind_refere", "value": "yes"}, "kind_referee"),
    ("table setup", {"ruleset": "2300ad"}, "already"),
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


async def test_a_moderator_can_make_themself_gm_in_public_and_one_gm_always_remains(channel):
    await channel.start()
    moderator = channel.join("mod", manage_channels=True)
    await channel.refusal("table gm", moderator, member=channel.player)
    assert not (await channel.do("table gm", moderator, member=moderator)).ephemeral
    await channel.do("table gm", moderator, member=channel.gm, remove=True)
    assert "needs a GM" in await channel.refusal(
        "table gm", moderator, member=moderator, remove=True
    )
    shown = await channel.says("table show")
    assert moderator.mention in shown and channel.gm.mention not in shown


async def test_roll_works_without_a_table_and_is_logged_with_one(channel):
    assert (await channel.do("roll", expression="1D20+4", dice="10")).embeds[0].title.endswith("14")
    assert (await channel.player.user.slash("roll", expression="d6")).response.embeds
    await channel.start()
    await channel.do("roll", channel.player, expression="d20 # Spot")
    assert (await channel.log())[-1]["headline"].startswith("Spot: ")


async def test_a_long_trail_is_attached_whole(channel):
    await channel.start(Bus="speed=30000 crew=25 armor=9999 belted=no")
    many = await channel.do("roll", expression="500d100")
    rolled = [die["face"] for die in (await channel.log())[-1]["dice"]]
    assert many.embeds[0].title.endswith(str(sum(rolled)))
    assert ", ".join(map(str, rolled)) in channel.read(many).decode()

    survivable = "6 6 6 6 1 1 1 9" + " 5" * 25 + " 5 5" * 25 + (" 6" + " 5 1" * 6) * 25
    crash = await channel.do(
        "skid", vehicle="Bus", situation="failed, shrapnel", dice=f"6 {survivable}"
    )
    steps = (await channel.log())[-1]["steps"]
    assert len(steps) > 600 and f"\n{len(steps)}. " in channel.read(crash).decode()


@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        ("abcd\\", "abcd\\\\"),
        ("**Rig**", r"\*\*Rig\*\*"),
        ("@everyone", r"\@everyone"),
        ("{0}", "{0}"),
        ("[a](b) [c](d)", r"\[a\](b) \[c\](d)"),
        ("<#1>", r"\<#1\>"),
        ("http://a.b/_c_", r"http\://a.b/\_c\_"),
        ("Жук", "Жук"),
        ("🚚", "🚚"),
    ],
)
async def test_names_are_shown_as_typed(channel, name, escaped):
    await channel.start()
    shown = [
        await channel.do("vehicle add", name=name),
        await channel.do("skid", vehicle=name, dice="9"),
        await channel.do("vehicle show", vehicle=name),
        await channel.do("roster show"),
        await channel.do("log show"),
    ]
    for embed in (each.embeds[0] for each in shown):
        assert escaped in "".join(
            [embed.title, embed.description or "", *(f.value for f in embed.fields)]
        )
    assert escaped in (await channel.slash("vehicle add", name=name)).response.content
    assert await channel.suggest("skid", "vehicle") == [name]
    assert not any(message.mention_everyone for message in channel.here.history())


async def test_autocomplete(channel):
    assert await channel.suggest("skid", "vehicle") == []
    await channel.start()
    await channel.do("vehicle add", name="Bike", count=29)
    await channel.do("vehicle add", name="Zed", player=channel.player, stats="weapons=Gun:2")
    own_first = await channel.suggest("skid", "vehicle", by=channel.player)
    assert (len(own_first), own_first[0]) == (25, "Zed")
    assert "wall" in await channel.suggest("ram", "target")
    assert await channel.suggest("escape", "pursuer", "Bike 1, z") == ["Bike 1, Zed"]
    assert await channel.suggest("skid", "situation", "slick, haz") == ["slick, hazardous"]
    assert await channel.suggest("skid", "maneuver", "dou") == ["double speed"]
    assert await channel.suggest("vehicle-hit", "damage", attacker="zed") == ["Gun"]
    assert await channel.suggest("vehicle add", "template", "atv") == ["Explorer ATV"]
    assert await channel.suggest("vehicle set", "stats", "skill=1 coo") == ["skill=1 coolness="]
    assert await channel.suggest("vehicle set", "stats", "drive=t") == [
        "drive=treads",
        "drive=skirts",
    ]
    assert await channel.suggest("table rule", "name", "kind") == ["kind_referee"]


async def test_an_unexpected_error_shows_the_reference_that_is_logged(channel, monkeypatch, caplog):
    await channel.start(**CARS)
    monkeypatch.setattr("data.services.playing.resolve", lambda *_: 1 / 0)
    response = (await channel.slash("skid", vehicle="Car")).response
    reference = response.content.split()[-1].rstrip(".")
    assert response.ephemeral and "nothing changed" in response.content
    assert reference in caplog.text and "ZeroDivisionError" in caplog.text


async def test_a_result_that_cannot_be_shown_is_still_owned_up_to(channel, monkeypatch):
    await channel.start(**CARS)
    monkeypatch.setattr(result, "trail_lines", lambda _: 1 / 0)
    assert "saved as entry 4" in (await channel.slash("skid", vehicle="Car")).response.content


async def test_it_asks_for_no_privileged_intent(channel):
    intents = channel.env.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)
