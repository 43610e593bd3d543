"""The real bot on SimCord's simulated Discord: a chase begins, then a page to play it in."""

import re
import tempfile
from pathlib import Path

import discord
import simcord

from cogs.app import demo_fights
from cogs.app.client import Fishtail
from cogs.app.settings import Settings
from cogs.render.message import UNNAMED

_INVITATION = """
It is Max's turn, and you are Max. Open this page, and press Play under the last message:

    {url}

Choose GM as the viewer, at the top of the page, to play the raiders.
To type a command there, type / and pick it from the list: a pasted line is posted as chat.
Ctrl+C stops."""


def _for_a_terminal(embed: discord.Embed) -> str:
    blocks = [embed.title, embed.description]
    for field in embed.fields:
        blocks += [f"{field.name}:" if field.name != UNNAMED else "", field.value]
    markdown = "\n".join(filter(None, blocks))
    text = re.sub(r"\\(.)|\*+|`|~~", lambda match: match[1] or "", markdown)
    return "\n".join(f"    {each}" for each in text.splitlines())


async def demo(game: str, *, once: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Built without reading the environment, so that a host's own settings play no part.
        settings = Settings.on_database(f"sqlite:///{Path(folder, 'demo.db')}", pin_delay=0)
        bot = Fishtail(settings)
        try:
            async with simcord.run(bot, settle_timeout=30) as env:
                await _play(env, game, once=once)
        finally:
            await bot.close()


async def _play(env: simcord.Env, game: str, *, once: bool) -> None:
    env.backend.bot_user.name = "Fishtail"
    guild = env.create_guild("Game night")
    channel = guild.create_text_channel("highway")
    members = {name: guild.add_member(env.create_user(name)) for name in ("Max", "GM")}
    await env.settle()
    for command, options in demo_fights.commands(game, members["Max"]):
        typed = " ".join(
            f"{name}:{getattr(value, 'name', value)}" for name, value in options.items()
        )
        print(f"\nGM: /{command} {typed}")
        response = (await members["GM"].slash(channel, command, **options)).response
        assert response is not None
        text = "\n".join(map(_for_a_terminal, response.embeds)) or f"    {response.content}"
        for name, member in members.items():
            text = text.replace(member.mention, f"@{name}")
        print(text)
    if once:
        return
    async with env.preview(channel, viewers=list(members.values()), layout="channel") as page:
        print(_INVITATION.format(url=page.url), flush=True)
        await page.wait_closed()
