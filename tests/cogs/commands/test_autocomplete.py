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
