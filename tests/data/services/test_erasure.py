"""Forgetting and erasing a long log, a portion at a time."""

import pytest
from sqlalchemy import func, select

from data.db.schema import entries, forgotten, topics
from data.errors import NotSaved
from data.services import erasure, retention
from data.store import portions
from tests.long_log import repeat_last_entry
from tests.wire import GM_ID, click, command, is_result

ANN = GM_ID + 10


async def long_table(wire, channel):
    await wire.do(channel, "table setup", ruleset="hero")
    await wire.do(channel, "roll", expression="d6", user=ANN)
    await repeat_last_entry(wire, channel, 258)


async def counts(wire, *stored, **where):
    async with wire.bot.store.database.reading() as connection:
        return [
            await connection.scalar(select(func.count()).select_from(each).filter_by(**where))
            for each in stored
        ]


async def forget(wire, channel):
    asked = await wire.dispatch(command(channel, "table forget"))
    assert is_result(await wire.dispatch(click(channel, asked, "Forget it")))


async def test_forgetting_deletes_the_log_and_its_index_and_no_other(wire):
    for channel in (1, 2):
        await long_table(wire, channel)
    await forget(wire, 1)
    assert await counts(wire, entries, topics, forgotten, channel_id=1) == [0, 0, 0]
    assert await counts(wire, entries, topics, channel_id=2) == [260, 263]


@pytest.mark.parametrize("finished_by", ["a new table", "the sweep"])
async def test_a_table_that_is_half_deleted_is_gone(wire, monkeypatch, finished_by):
    await long_table(wire, 1)
    next_portion, calls = portions.next_portion, iter([True, False])

    async def only_once(*arguments):
        if not next(calls, True):
            raise NotSaved
        return await next_portion(*arguments)

    monkeypatch.setattr(portions, "next_portion", only_once)
    await forget(wire, 1)
    assert await counts(wire, entries, forgotten) == [160, 1]
    assert "no table" in (await wire.dispatch(command(1, "log show")))["content"]
    if finished_by == "the sweep":
        await retention.finish_deleting(wire.bot.store)
        assert await counts(wire, entries, topics, forgotten) == [0, 0, 0]
    await wire.do(1, "table setup", ruleset="chaos")
    await portions.purge(wire.bot.store.database, 1)  # one that was still running
    assert await counts(wire, entries, topics, forgotten) == [1, 0, 0]


async def test_erasing_takes_a_member_out_of_every_index(wire):
    for channel in (1, 2):
        await long_table(wire, channel)
    assert await erasure.erase_member(wire.bot.store, ANN) == 518
    assert await counts(wire, entries, topics, user_id=ANN) == [0, 0]
    assert await counts(wire, entries, topics, user_id=GM_ID) == [2, 2]
