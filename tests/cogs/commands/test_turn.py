from tests.channel import text_of


async def test_turns_ping_nobody_unless_the_table_asks(anywhere):
    channel = anywhere
    await channel.start("chaos", A="initiative=2", B="")
    await channel.do("vehicle assign", vehicle="all", player=channel.player)
    assert not (await channel.do("turn start")).message.mentions
    await channel.refusal("turn next", channel.other)
    await channel.do("table rule", name="ping_turns", value="yes")
    passed = await channel.do("turn next", channel.player)
    assert [each.id for each in passed.message.mentions] == [channel.player.id]


async def test_only_the_gm_hears_that_a_hidden_vehicle_acts_first(channel):
    await channel.start("chaos", A="initiative=2", Lurker="initiative=99 hidden=yes")
    started = await channel.slash("turn start")
    (note,) = started.followups
    assert note.ephemeral and "Hidden, and first: Lurker" in text_of(note)
    assert not started.response.ephemeral and "Lurker" not in text_of(started.response)
