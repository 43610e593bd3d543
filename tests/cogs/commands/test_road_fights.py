"""Whole fights on a road, through the bot."""

from rules.log.verify import verify
from tests.channel import text_of


async def places(channel, by=None):
    return {name: stats["at"] for name, stats in (await channel.roster(by)).items()}


async def test_a_convoy_ambush(channel):
    await channel.start(
        Truck="speed=200 max_speed=200 skill=9 armor=5 at=100 weapons=Tail:1 range 400 arc rear",
        Raider="speed=300 max_speed=300 skill=9 armor=5 at=-100",
        Sniper="kind=pedestrian at=600 offset=40 hidden=yes weapons=Rifle:1 range 500",
        Flanker="speed=100 at=1000 heading=down hidden=yes",
    )
    await channel.do("vehicle assign", vehicle="Truck", player=channel.player)
    await channel.do("road start", layout="400 routine; 1.2 km finish")
    trap = await channel.slash("road add", layout="650 wall # Felled tree", hidden=True)
    assert trap.response.ephemeral and not channel.posts()

    fled = await channel.slash("escape", channel.player, vehicle="Truck", pursuer="Raider")
    assert "Truck is 100 m ahead of Raider" in text_of(fled.response) and not fled.followups
    assert (await places(channel))["Flanker"] == 900
    assert "100 m" in await channel.says("vehicle-hit", channel.player, target="Raider")

    moved = await channel.slash("road move", dice="5 5")
    assert "Flanker" not in text_of(moved.response) and moved.followups[0].ephemeral
    assert await places(channel, channel.player) == {"Truck": 500, "Raider": 500}
    before = (await channel.table()).scene
    met = await channel.says("road move", dice="5")
    assert "Truck stops at Felled tree at 650 m" in met
    assert await places(channel) == {"Truck": 649, "Raider": 649, "Sniper": 600, "Flanker": 700}

    await channel.do("undo")
    assert (await channel.table()).scene == before
    assert "Felled" not in await channel.says("road show", channel.player)
    assert verify(await channel.log()).replayed and verify(await channel.log(channel.player)).stubs


async def test_a_go_cart_race(channel):
    cart = "speed=30 max_speed=30 skill=2 coolness="
    await channel.start(Ann=f"{cart}8", Bob=f"{cart}6", Cy=f"{cart}4 at=-5")
    await channel.do("road start", layout="40 routine, 100 finish")
    await channel.do("escape", vehicle="Ann", pursuer="Bob, Cy", situation="race")
    odds = await channel.says("road move", odds=True)
    assert odds.count("70.0%") == 3 and all(name in odds for name in ("Ann", "Bob", "Cy"))
    assert "Bob is forced to slow" in await channel.says("road move", dice="9  1 1 1  9")
    assert await places(channel) == {"Ann": 60, "Bob": 50, "Cy": 55}
    finish = await channel.says("road move", times=2)
    assert "Ann crosses the finish, then Cy" in finish and "Bob crosses" not in finish


async def test_a_numbered_undo_of_either_half_of_a_move_takes_back_both(channel):
    await channel.start(Car="speed=10", Ghost="speed=20 hidden=yes", Parked="")
    await channel.do("road start")
    for half in (0, 1):
        number = (await channel.table()).number + 1
        await channel.do("road move")
        await channel.do("vehicle set", vehicle="Parked", stats="armor+=1")
        await channel.slash("undo", number=number + half)
        assert await places(channel) == {"Car": 0, "Ghost": 0, "Parked": 0}
