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
    async with studio(folder) as (channel, shoot):
        await channel.start()
        crew = "skill=6 dex=12 crew=Max weapons=Cannon:3"
        await channel.do(
            "vehicle add",
            name="Explorer",
            template="Explorer ATV",
            stats=crew,
            player=channel.player,
        )
        await channel.do(
            "vehicle add", name="Raider", template="Family Car", count=2, stats="skill=3 crew=Vex"
        )
        hit = await channel.do(
            "vehicle-hit", target="Raider 1", attacker="Explorer", dice="7 5 8 4 2 3"
        )
        await shoot("hit", hit)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if sys.argv[1:] else "docs/images"))
