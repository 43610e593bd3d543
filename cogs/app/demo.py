"""The real bot on SimCord's simulated Discord: a sample fight, then a page to play in."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import discord
import simcord

from cogs.app.client import Fishtail
from cogs.app.settings import Settings
from cogs.render.message import UNNAMED


def _sample(player: simcord.MemberActor) -> Sequence[tuple[str, str, dict[str, Any]]]:
    explorer = {"template": "Explorer ATV", "stats": "skill=6 dex=12 crew=Max weapons=Cannon:3"}
    return [
        ("GM", "table setup", {"ruleset": "2300ad"}),
        ("GM", "vehicle add", {"name": "Explorer", **explorer, "player": player}),
        ("GM", "vehicle add", {"name": "Raider", "template": "Family Car", "stats": "skill=3"}),
        ("GM", "vehicle add", {"name": "Swift", "template": "Bridgeport Swift"}),
        ("GM", "escape", {"vehicle": "Explorer", "pursuer": "Raider", "distance": "300"}),
        ("Max", "ram", {"vehicle": "Explorer", "target": "Raider", "angle": "head-on"}),
        ("Max", "vehicle-hit", {"target": "Raider"}),
        ("GM", "skid", {"vehicle": "Swift", "maneuver": "formidable", "odds": True}),
        ("GM", "skid", {"vehicle": "Swift", "maneuver": "formidable", "situation": "hazardous"}),
        ("GM", "roster show", {}),
    ]


def _for_a_terminal(embed: discord.Embed) -> str:
    blocks = [embed.title, embed.description]
    for field in embed.fields:
        blocks += [f"{field.name}:" if field.name != UNNAMED else "", field.value]
    markdown = "\n".join(filter(None, blocks))
    text = re.sub(r"\\(.)|\*+|`|~~", lambda match: match[1] or "", markdown)
    return "\n".join(f"    {each}" for each in text.splitlines())


async def demo(*, once: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Built without reading the environment, so that a host's own settings play no part.
        settings = Settings.on_database(f"sqlite:///{Path(folder, 'demo.db')}", pin_delay=0)
        bot = Fishtail(settings)
        try:
            async with simcord.run(bot, settle_timeout=30) as env:
                await _play(env, once=once)
        finally:
            await bot.close()


async def _play(env: simcord.Env, *, once: bool) -> None:
    env.backend.bot_user.name = "Fishtail"
    guild = env.create_guild("Game night")
    channel = guild.create_text_channel("highway")
    members = {name: guild.add_member(env.create_user(name)) for name in ("GM", "Max")}
    await env.settle()
    for who, command, options in _sample(members["Max"]):
        typed = " ".join(
            f"{name}:{getattr(value, 'name', value)}" for name, value in options.items()
        )
        print(f"\n{who}: /{command} {typed}")
        response = (await members[who].slash(channel, command, **options)).response
        assert response is not None
        text = "\n".join(map(_for_a_terminal, response.embeds)) or f"    {response.content}"
        for name, member in members.items():
            text = text.replace(member.mention, f"@{name}")
        print(text)
    if once:
        return
    async with env.preview(channel, viewers=list(members.values()), layout="channel") as page:
        print(f"\nNow play on, as the GM or as Max:\n\n    {page.url}\n\nCtrl+C stops.", flush=True)
        await page.wait_closed()
