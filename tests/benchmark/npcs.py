"""A run of ten NPC turns, against the same ten shots typed one at a time."""

from data.services.playing import play
from data.store.table import Caller
from rules.declarations.roster import VEHICLE_ASSIGN
from tests.benchmark.harness import compare, fishtail, report, timed
from tests.wire import GM_ID, GUILD_ID, command, is_result, next_id

CHANNEL, TURNS = 1, 10
CAR = "armor=50 attack=3 weapons=Gun:1"  # so that every shot meets the same scene


async def ten_turns(folder, rounds):
    async with fishtail(folder / "bot.db") as bot:
        await bot.do(CHANNEL, "table setup", ruleset="2300ad")
        await bot.do(CHANNEL, "vehicle add", name="Foe", count=TURNS, stats=f"{CAR} coolness=12")
        await bot.do(CHANNEL, "vehicle add", name="Mine", stats=f"{CAR} coolness=9")
        gm = Caller(int(next_id()), CHANNEL, GM_ID, GUILD_ID)
        await play(bot.bot.store, gm, VEHICLE_ASSIGN, {"vehicle": "Mine"}, GM_ID + 9)
        runs, singles, calls = [], [], set()
        for _ in range(rounds):
            await bot.do(CHANNEL, "turn start")
            runs.append(await _time(bot, "turn auto"))
            calls.add(bot.calls_for_last_answer)
            shots = [
                await _time(bot, "vehicle-hit", attacker=f"Foe {n}", target="Mine", damage="Gun")
                for n in range(1, TURNS + 1)
            ]
            singles.append(sum(shots))
        compare("A run of ten NPC turns / ten typed shots", runs, singles, 1)
        report("Calls to Discord for a run", max(calls), "1", calls == {1})


async def _time(bot, name, **options):
    took, reply = await timed(bot, command(CHANNEL, name, **options))
    assert is_result(reply), reply
    return took
