"""The article's Mad Maximillian fight, typed into a channel with its own dice."""

from tests.channel import text_of


async def test_mad_maximillian_meets_three_kafers(channel):
    gm, max_ = channel.gm, channel.player

    async def headline(command, by, **options):
        return (await channel.do(command, by, **options)).embeds[0].title

    await channel.start("2300ad")
    await channel.do("table rule", name="overrun_rate", value="1")
    await channel.do("table rule", name="typed_dice", value="anyone")
    await channel.do("vehicle add", name="ATV", template="Explorer ATV", stats="crew=Max")
    await channel.do("crew add", name="Max", stats="driver_skill=6 dex=12 coolness=9", player=max_)
    officer = 'athletics=3 dex=12 coolness=10 attack=3 weapons="Flashlight:2 range 200"'
    await channel.do("crew add", name="Officer", stats=officer)
    for unaware in ("One", "Two"):
        await channel.do("crew add", name=unaware, stats="athletics=0 dex=12 coolness=4")

    # The officer spends its first action thwacking the troops.
    assert "initiative 10: Officer's turn" in await headline("turn start", gm)
    assert "initiative 9: ATV's turn" in await headline("turn next", gm)

    charge = {"vehicle": "ATV", "target": "Officer, One, Two"}
    assert "ATV misses Officer, One and Two" in await headline("ram", max_, dice="3", **charge)
    backing_up = await channel.says("ram", max_, dice="5", situation="reverse", **charge)
    assert "formidable" in backing_up and "ATV misses Officer, One and Two" in backing_up

    assert "initiative 5: Officer's turn" in await headline("turn next", max_)
    assert "initiative 4: ATV's turn" in await headline("turn next", gm)

    # To hit; then a place and how bad, for One (the abdomen) and Two (the head).
    strike = await channel.do("ram", max_, dice="4 4 2 1 7", **charge)
    assert "strikes One (seriously wounded) and Two (seriously wounded)" in text_of(strike)

    # To hit; then the head and the abdomen. The Over-run button would roll its own dice.
    squish = await channel.says(
        "ram", max_, vehicle="ATV", target="One, Two", situation="prone", dice="9 1 4"
    )
    assert "DPV 30" in squish and "ATV runs over One (killed) and Two (killed)" in squish

    assert "Round 2, initiative 10: Officer's turn" in await headline("turn next", max_)

    # To hit; not the suspension; Two crew; severity, which the article skips; the abdomen.
    pot_shot = {"attacker": "Officer", "target": "ATV", "distance": "60", "situation": "rear"}
    shot = await channel.says("vehicle-hit", dice="4 7 10 2 2 2 4", **pot_shot)
    assert "DPV 4 against 1: 3 gets through" in shot
    assert "Officer hits ATV: the crew is hit (Max seriously wounded)" in shot

    roster = await channel.roster()
    assert roster["Max"]["wounds"] == {"Self": "1 serious"}
    assert [name for name, stats in roster.items() if stats["wrecked"]] == ["One", "Two"]

    dazed = await channel.says("turn next")
    assert "Max is dazed" in dazed and "initiative 5: Officer's turn" in dazed
