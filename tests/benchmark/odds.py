"""What odds cost, and what they cost everyone else."""

import asyncio

from tests.benchmark.harness import Fight, compare, fishtail, median, report, timed
from tests.usual import ACTIONS, USUAL
from tests.wire import command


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

        async def keep_the_pool_busy():
            while True:
                await bot.dispatch(command(1, "roll", expression="d100 * d150", odds=True, user=7))

        alone, beside = [], []
        for _ in range(3):
            alone += [await fights[0].time("vehicle-hit") for _ in range(rounds // 3)]
            busy = asyncio.create_task(keep_the_pool_busy())
            beside += [await fights[0].time("vehicle-hit") for _ in range(rounds // 3)]
            busy.cancel()
            await bot.dispatch(command(1, "roll", expression="d6", odds=True))  # waits its turn
        compare("A hit beside constant odds / alone", beside, alone, 2)
