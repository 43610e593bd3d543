async def test_roll_works_without_a_table_and_is_logged_with_one(channel):
    assert (await channel.do("roll", expression="1D20+4", dice="10")).embeds[0].title.endswith("14")
    assert (await channel.player.user.slash("roll", expression="d6")).response.embeds
    await channel.start()
    await channel.do("roll", channel.player, expression="d20 # Spot")
    assert (await channel.log())[-1]["headline"].startswith("Spot: ")
