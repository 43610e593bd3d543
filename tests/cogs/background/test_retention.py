import pytest

from cogs.background import retention

DAY = 24 * 3600


@pytest.fixture
def days_later(channel, monkeypatch):
    """Moves the calendar on and runs the daily sweep. Gives whether the table is still there."""
    today = retention._now()
    monkeypatch.setattr(retention, "_now", lambda: today)

    async def later(days):
        nonlocal today
        today += days * DAY
        await channel.env.bot.get_cog("Retention").sweep()
        return await channel.table() is not None

    return later


@pytest.mark.parametrize("what", ["channel", "thread", "thread's channel", "server"])
async def test_what_is_gone_is_deleted_after_thirty_days(channel, days_later, what):
    if "thread" in what:
        channel.move_to_a_thread()
    await channel.start(Car="")
    if what == "server":
        channel.env.backend.remove_guild(channel.guild.id)
    else:
        channel.env.backend.delete_channel(channel.here.id)
        if what == "thread's channel":
            channel.env.backend.delete_channel(channel.parent.id)
    await channel.env.settle()
    assert await days_later(29)
    assert not await days_later(1)


async def test_a_deletion_while_the_bot_was_down_is_noticed(channel, days_later):
    await channel.start()
    await channel.env.bot.close()
    channel.env.backend.delete_channel(channel.here.id)
    await channel.restart()
    assert not await days_later(30)


async def test_an_outage_deletes_nothing(channel, days_later):
    await channel.start()
    channel.env.backend.emit("GUILD_DELETE", {"id": str(channel.guild.id), "unavailable": True})
    await channel.env.settle()
    channel.env.inject_error("GET", "/channels/*", status=404, code=10003, times=None)
    assert await days_later(1) and await days_later(90)


@pytest.mark.parametrize("status", [None, 403, 503])
async def test_a_thread_that_is_merely_out_of_sight_is_kept(channel, days_later, status):
    channel.move_to_a_thread()
    await channel.start()
    guild = channel.env.bot.get_guild(channel.guild.id)
    guild._remove_thread(guild.get_thread(channel.here.id))
    if status:
        channel.env.inject_error("GET", "/channels/*", status=status, times=None)
    assert await days_later(1) and await days_later(90)


async def test_a_server_that_has_the_bot_back_keeps_its_tables(channel, days_later):
    await channel.start()
    bot = channel.env.bot
    await bot.get_cog("Retention").on_guild_remove(bot.get_guild(channel.guild.id))
    assert await days_later(31)
    channel.env.backend.delete_channel(channel.here.id)
    await channel.env.settle()
    assert await days_later(29)


async def test_where_the_bot_is_no_member_play_keeps_a_table_and_the_gm_is_told(
    channel, days_later
):
    bot = channel.env.bot
    bot._connection._remove_guild(bot.get_guild(channel.guild.id))
    channel.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    (advice,) = (await channel.slash("table setup", ruleset="hero")).followups
    assert advice.ephemeral and "missing from this server" in advice.content
    assert "[Invite Fishtail](https://discord.com/oauth2/authorize?" in advice.content

    assert await days_later(0) and await days_later(20)
    await channel.do("roll", expression="d6")
    assert await days_later(11)
    assert not await days_later(30)
