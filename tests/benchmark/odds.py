"""What odds cost, and what they cost everyone else."""

import asyncio
import time
from statistics import median

from tests.benchmark.harness import Fight, compare, fishtail, report, timed
from tests.usual import ACTIONS, USUAL
from tests.wire import command, is_result


async def odds(folder, rounds):
    async with fishtail(folder / "bot.db") as bot:
        fights = [await Fight(bot, n, usual).start() for n, usual in enumerate(USUAL, 1)]
        first, _ = await timed(bot, fights[0].payload("skid", odds=True))
        for fight in fights:
            ratios = []
            for action in ACTIONS:
                plain, exact = [], []
                for _ in range(max(5, rounds // 10)):
                    took, reply = await timed(bot, fight.payload(action, odds=True))
                    assert reply["embeds"][0]["footer"]["text"].startswith("Exact")
                    exact.append(took)
                    plain.append(await fight.time(action))
                ratios.append(median(exact) / median(plain))
            figure = ", ".join(f"{ratio:.1f}×" for ratio in ratios)
            report(
                f"{fight.usual.ruleset} odds / action (skid, hit, ram)",
                figure,
                "< 100×",
                max(ratios) < 100,
            )
        report("The first odds, which start a process", f"{first / 1000:.2f} s")

        async def keep_the_pool_busy(enough):
            while not enough.is_set():
                await bot.dispatch(command(1, "roll", expression="d100 * d150", odds=True, user=7))

        alone, beside = [], []
        for _ in range(3):
            alone += [await fights[0].time("vehicle-hit") for _ in range(rounds // 3)]
            enough = asyncio.Event()
            busy = asyncio.create_task(keep_the_pool_busy(enough))
            beside += [await fights[0].time("vehicle-hit") for _ in range(rounds // 3)]
            enough.set()
            await busy
        compare("A hit beside constant odds / alone", beside, alone, 2)

        await large_requests(bot, max(2, rounds // 60))


async def large_requests(bot, rounds):
    await bot.do(11, "table setup", ruleset="exp")
    for name in "ABCDE":
        await bot.do(11, "vehicle add", name=name, template="Sedan", stats="speed=30")
    await bot.do(12, "table setup", ruleset="hero")
    for name in "AB":
        await bot.do(12, "vehicle add", name=name, template="Car")
    chase = {"vehicle": "A", "pursuer": "B, C, D, E", "maneuver": "turn 90"}
    ram = {"vehicle": "A", "target": "B", "speed": "5000"}
    requests = {
        "an EXP chase with four pursuers": (11, "escape", chase),
        "a HERO ram at speed 5,000": (12, "ram", ram),
        **{
            f"`{each}`": (12, "roll", {"expression": each})
            for each in ("d390!", "1000d1000", "60/(d6-1)")
        },
    }
    small, stalls = [], []
    for what, (channel, name, options) in requests.items():
        times = []
        for _ in range(rounds):
            large = asyncio.create_task(timed(bot, command(channel, name, odds=True, **options)))
            stall = asyncio.create_task(longest_stall(large))
            while not large.done():
                beside = command(1, "roll", expression="2d6", odds=True, user=8)
                small.append((await timed(bot, beside))[0])
                await asyncio.wait([large], timeout=0.1)
            took, reply = await large
            assert is_result(reply), reply
            times.append(took)
            stalls.append(await stall)
        slowest = max(times) / 1000
        report(f"Odds of {what}, at worst", f"{slowest:.2f} s", "≤ 2 s", slowest <= 2)
    figure = f"{median(small):.0f} ms; at worst {max(small):.0f} ms"
    report("Odds of `2d6` beside those", figure, "≤ 250 ms", max(small) <= 250)
    worst = max(stalls)
    report("The event loop's longest stall meanwhile", f"{worst:.0f} ms", "≤ 20 ms", worst <= 20)


async def longest_stall(until):
    """Milliseconds of the loop's own CPU time between two turns of it."""
    longest = 0
    while not until.done():
        start = time.thread_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.thread_time() - start)
    return longest * 1000
