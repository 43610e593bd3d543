"""A bot in a process of its own."""

import asyncio
import itertools
import multiprocessing

from bot import create_bot
from tests.channel import QUICK
from tests.wire import Wire, command, is_result

HIT = {"target": "Tub", "damage": "1"}


def spawner():
    """Forks from a server that has done the imports once, where the platform has that."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "cogs.app.client", "alembic.ddl", "aiosqlite"])
    return context


def keep_hitting(url, pipe, times=None):
    """Sends the id of each interaction that it answers, four at a time."""

    async def hit(wire, turns):
        for _ in turns:
            payload = command(1, "vehicle-hit", **HIT)
            assert is_result(await wire.dispatch(payload))
            pipe.send(payload["id"])

    async def play():
        async with Wire(create_bot(url, **QUICK)) as wire:
            turns = itertools.islice(itertools.count(), times)
            await asyncio.gather(*(hit(wire, turns) for _ in range(4)))

    asyncio.run(play())


def start_and_stop(url, barrier=None):
    async def start():
        async with Wire(create_bot(url, **QUICK)):
            pass

    if barrier:
        barrier.wait(60)
    asyncio.run(start())
