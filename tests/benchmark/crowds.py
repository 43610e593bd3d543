"""Many vehicles at one table, and many tables at once."""

import asyncio
import time
from statistics import median
from typing import NamedTuple

from data.store.scenes import SNAPSHOT_EVERY
from tests.benchmark.harness import Fight, compare, fishtail, report, side_by_side, timed
from tests.usual import USUAL
from tests.wire import command

TABLES = 200
LEAST_THROUGHPUT, MOST_WAIT = 0.7, 2


class Burst(NamedTuple):
    rate: float  # answers a second
    longest_wait: float  # milliseconds


async def a_hundred_vehicles(folder, rounds):
    async with fishtail(folder / "bot.db") as bot:
        fights = [
            await Fight(bot, 1, USUAL[0]).start(),
            await Fight(bot, 2, USUAL[0]).start(others=98),
        ]
        samples = {(what, fight): [] for what in ("hit", "empty", "typed") for fight in fights}
        for _ in range(rounds):
            for fight in fights:
                samples["hit", fight].append(await fight.time("vehicle-hit"))
                for what, typed in (("empty", ""), ("typed", "a")):
                    payload = command(fight.channel, "ram", focus="target", target=typed)
                    samples[what, fight].append((await timed(bot, payload))[0])
        names = {
            "hit": "A hit",
            "empty": "Autocomplete, empty",
            "typed": "Autocomplete, one letter",
        }
        for what, name in names.items():
            compare(
                f"{name}: 100 vehicles / 2", samples[what, fights[1]], samples[what, fights[0]], 1.5
            )


async def _all_at_once(wire, payload_for, each):
    """Each table sends its next command once it has its answer."""
    waits = []

    async def play(channel):
        for _ in range(each):
            took, reply = await timed(wire, payload_for(channel))
            assert reply.get("embeds") or reply["content"] == "Done", reply
            waits.append(took)

    start = time.perf_counter()
    await asyncio.gather(*(play(channel) for channel in range(1, TABLES + 1)))
    return Burst(len(waits) / (time.perf_counter() - start), max(waits))


async def two_hundred_tables(folder, rounds):
    async with side_by_side(folder) as (floor, bot):
        await crowd(floor, bot, rounds)


async def crowd(floor, bot, rounds):
    fights = {n: await Fight(bot, n, USUAL[n % len(USUAL)]).start() for n in range(1, TABLES + 1)}
    for n in fights:  # as in real use, their snapshots do not all fall due together
        for _ in range(n // len(USUAL) % SNAPSHOT_EVERY):
            await bot.do(n, "roll", expression="d6")
    bare, ours = [], []
    for _ in range(max(2, rounds // 60)):
        await asyncio.sleep(2)  # for the pinned rosters to settle, off the floor's time
        bare.append(await _all_at_once(floor, lambda n: command(n, "bare"), 5))
        ours.append(await _all_at_once(bot, lambda n: fights[n].payload("vehicle-hit"), 5))
        for fight in fights.values():
            await fight.reset()
    rate, bare_rate = (median(burst.rate for burst in each) for each in (ours, bare))
    report(
        f"{TABLES} tables at once: throughput / floor",
        f"{rate / bare_rate:.2f}× ({rate:.0f} / {bare_rate:.0f} a second)",
        f"≥ {LEAST_THROUGHPUT}×",
        rate >= LEAST_THROUGHPUT * bare_rate,
    )
    wait, bare_wait = (max(burst.longest_wait for burst in each) for each in (ours, bare))
    report(
        f"{TABLES} tables at once: longest wait / floor",
        f"{wait / bare_wait:.2f}× ({wait:.0f} ms / {bare_wait:.0f} ms)",
        f"≤ {MOST_WAIT}×",
        wait <= MOST_WAIT * bare_wait,
    )
