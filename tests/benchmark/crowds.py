"""Many vehicles at one table, and many tables at once."""

import asyncio
import time

from tests.benchmark.harness import Fight, compare, fishtail, median, report, side_by_side, timed
from tests.usual import USUAL
from tests.wire import command

TABLES = 200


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
    """Each table sends its next command once it has its answer. Gives a rate and the worst wait."""
    waits = []

    async def play(channel):
        for _ in range(each):
            took, reply = await timed(wire, payload_for(channel))
            assert reply.get("embeds") or reply["content"] == "Done", reply
            waits.append(took)

    start = time.perf_counter()
    await asyncio.gather(*(play(channel) for channel in range(1, TABLES + 1)))
    return len(waits) / (time.perf_counter() - start), max(waits)


async def two_hundred_tables(folder, rounds):
    async with side_by_side(folder) as (floor, bot):
        fights = {
            n: await Fight(bot, n, USUAL[n % len(USUAL)]).start() for n in range(1, TABLES + 1)
        }
        bare, ours, longest = [], [], 0
        for _ in range(max(2, rounds // 60)):
            await asyncio.sleep(2)  # for the pinned rosters to settle, off the floor's time
            bare.append((await _all_at_once(floor, lambda n: command(n, "bare"), 5))[0])
            rate, wait = await _all_at_once(bot, lambda n: fights[n].payload("vehicle-hit"), 5)
            ours.append(rate)
            longest = max(longest, wait)
            for fight in fights.values():
                await fight.reset()
        ratio = median(ours) / median(bare)
        figure = f"{ratio:.2f}× ({median(ours):.0f} / {median(bare):.0f} a second)"
        report("200 tables at once: throughput / floor", figure, "≥ 0.5×", ratio >= 0.5)
        report(
            "200 tables at once: longest wait", f"{longest / 1000:.2f} s", "< 1.5 s", longest < 1500
        )
