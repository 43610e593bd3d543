from tests.channel import labels, text_of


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
