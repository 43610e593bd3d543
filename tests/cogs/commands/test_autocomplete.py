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


async def test_suggestions_ignore_accents(channel):
    await channel.start(**{"Citroën Méhari": "weapons=Épée:2"})
    assert await channel.suggest("skid", "vehicle", "mehari") == ["Citroën Méhari"]
    assert await channel.suggest("vehicle-hit", "damage", "epee", attacker="Citroen") == ["Épée"]


async def test_a_label_means_its_value(channel):
    await channel.start(A='speed=10 weapons="20mm:3, Mk:1, Mk: 1:5"', B="")

    async def understood(command, **options):
        await channel.do(command, **options)
        return (await channel.log())[-1]["options"]

    for label in ("simple: the task needs 2", "simple: the ta…", "simple:"):
        assert (await understood("skid", vehicle="A", maneuver=label, dice="9"))[
            "maneuver"
        ] == "simple"
    shot = {"attacker": "A", "target": "B", "dice": "1"}
    assert (await understood("vehicle-hit", damage="20mm: 3", **shot))["damage"] == "20mm"
    assert (await understood("vehicle-hit", damage="Mk: 1", **shot))["damage"] == "Mk: 1"
    assert "Mk: 9" in await channel.refusal("vehicle-hit", damage="Mk: 9", **shot)
    rule = "typed_dice: who may type in dice"
    assert await channel.suggest("table rule", "value", "any", name=rule) == ["anyone"]
    assert (await understood("table rule", name=rule, value="anyone"))["name"] == "typed_dice"
