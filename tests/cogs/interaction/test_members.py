async def test_someone_who_has_left_can_be_removed_but_not_added(channel):
    await channel.start(Car="")
    await channel.do("table gm", member=channel.player)
    await channel.do("vehicle assign", vehicle="Car", player=channel.player)
    channel.guild.remove_member(channel.player)
    gone = channel.player.user

    await channel.do("table gm", member=gone, remove=True)
    await channel.do("vehicle assign", vehicle="Car", player=gone, remove=True)
    assert gone.mention not in await channel.says("table show") + await channel.says("roster show")
    for command, options in [
        ("table gm", {"member": gone}),
        ("vehicle assign", {"vehicle": "Car", "player": gone}),
        ("vehicle add", {"name": "Van", "player": gone}),
    ]:
        assert "not in this server" in await channel.refusal(command, **options)
