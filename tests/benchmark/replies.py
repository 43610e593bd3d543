"""How long one reply takes."""

from tests.benchmark.harness import Fight, compare, side_by_side, timed
from tests.usual import ACTIONS, USUAL
from tests.wire import command


async def against_the_floor(folder, rounds):
    async with side_by_side(folder) as (floor, bot):
        for channel, usual in enumerate(USUAL, 1):
            fight = await Fight(bot, channel, usual).start()
            for action in ACTIONS:
                bare, ours = [], []
                for _ in range(rounds):
                    bare.append((await timed(floor, command(channel, "bare")))[0])
                    ours.append(await fight.time(action))
                compare(f"{usual.ruleset} `/{action}` / floor", ours, bare, 2)
