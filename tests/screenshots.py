"""Retake the docs' screenshots at phone width: `python -m tests.screenshots [folder]`.

Needs `pip install playwright`, and Chromium on PATH.
"""

import asyncio
import contextlib
import functools
import shutil
import sys
import tempfile
from pathlib import Path

import simcord
from playwright.async_api import BrowserType

from bot import create_bot
from tests.channel import QUICK, Channel

PHONE = (400, 1400)
SAMPLE = Path(__file__).parent.parent.joinpath("docs/samples/2300ad.csv").read_bytes()


@contextlib.asynccontextmanager
async def studio(folder):
    """A channel, and a function that photographs one of its messages."""
    options = ["--disable-background-networking", "--disable-component-update"]
    BrowserType.launch = functools.partialmethod(
        BrowserType.launch, executable_path=shutil.which("chromium"), args=options
    )
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite:///{scratch}/screenshots.db"
        async with simcord.run(create_bot(url, **QUICK), settle_timeout=60) as env:
            channel = Channel(env, url, QUICK)
            env.backend.bot_user.name = "Fishtail"
            async with env.preview(channel.here, viewers=[channel.gm, channel.player]) as page:

                async def shoot(name, message, viewer=channel.gm):
                    await page.screenshot(
                        Path(folder, f"{name}.png"),
                        target=message,
                        viewer=viewer,
                        viewport=PHONE,
                        allow_incomplete=True,
                    )

                try:
                    yield channel, shoot
                finally:
                    await env.bot.close()


async def main(folder):
    """The evening in docs/gm-guide.md, with typed dice so that it always goes the same way."""
    async with studio(folder) as (channel, shoot):
        await channel.start()
        await channel.do("roster import", file=("2300ad.csv", SAMPLE))
        await channel.do("vehicle assign", vehicle="Explorer", player=channel.player)
        await channel.do("turn start")
        chase = await channel.do(
            "escape", vehicle="Explorer", pursuer="Raider 1, Raider 2", distance="300", speed="200"
        )
        await shoot("chase", chase)
        await shoot("roster", channel.here.pinned_messages()[0])
        hit = await channel.do(
            "vehicle-hit", target="Raider 1", attacker="Explorer", dice="7 5 8 4 2 3"
        )
        await shoot("hit", hit)
        swerve = {"vehicle": "Raider 2", "maneuver": "difficult", "situation": "hazardous"}
        await shoot("odds", await channel.do("skid", **swerve, odds=True))
        await shoot("spin", await channel.do("skid", **swerve, dice="2 4 4 3 4 4 1 3"))
        ambush = await channel.slash(
            "vehicle-hit", target="Supply Van", attacker="Sniper", dice="8 6 7 3 3 2"
        )
        await shoot("secret-gm", ambush.response)
        await shoot("secret-player", channel.posts()[-1], channel.player)
        await channel.do("undo")
        await shoot("log", await channel.do("log show"))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if sys.argv[1:] else "docs/images"))
