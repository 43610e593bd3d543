import discord

from tests.wire import command


def text_options(payload):
    for each in payload.get("options", []):
        if each["type"] == discord.AppCommandOptionType.string.value:
            yield each
        yield from text_options(each)


async def test_every_text_option_is_synced_with_its_length(wire):
    tree = wire.bot.tree
    synced = [
        each for command in tree.get_commands() for each in text_options(command.to_dict(tree))
    ]
    assert {each["max_length"] for each in synced} == {200, 1000, 6000}


async def test_text_that_is_too_long_is_refused_first(wire):
    reply = await wire.dispatch(command(7, "skid", vehicle="ﷺ," * 2999))
    assert reply["content"] == "vehicle can be up to 200 characters long; this is 5,998."
    assert reply["flags"] & discord.MessageFlags(ephemeral=True).value
