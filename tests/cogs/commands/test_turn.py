async def test_turns_ping_nobody_unless_the_table_asks(anywhere):
    channel = anywhere
    await channel.start("chaos", A="initiative=2", B="")
    await channel.do("vehicle assign", vehicle="all", player=channel.player)
    assert not (await channel.do("turn start")).message.mentions
    await channel.refusal("turn next", channel.other)
    await channel.do("table rule", name="ping_turns", value="yes")
    passed = await channel.do("turn next", channel.player)
    assert [each.id for each in passed.message.mentions] == [channel.player.id]
