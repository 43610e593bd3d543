import asyncio
import threading

import pytest
from sqlalchemy import text

from data.db import sqlite_driver
from data.db.connection import Database

ADD = text("INSERT INTO forgotten VALUES (:id)")
ALL = text("SELECT channel_id FROM forgotten ORDER BY 1")


@pytest.fixture
async def database(tmp_path):
    made = Database(f"sqlite:///{tmp_path / 'test.db'}")
    await made.open()
    yield made
    await made.close()


async def stored(database):
    async with database.reading() as connection:
        return list(await connection.scalars(ALL))


async def test_a_statement_gives_its_rows_their_names_and_their_count(database):
    async with database.writing() as connection:
        added = await connection.execute(ADD, [{"id": 1}, {"id": 2}, {"id": 3}])
        deleting = text("DELETE FROM forgotten WHERE channel_id = 2 RETURNING channel_id AS gone")
        deleted = await connection.execute(deleting)
        assert (added.rowcount, deleted.rowcount, deleted.one().gone) == (3, 1, 2)
    assert await stored(database) == [1, 3]


async def test_an_error_rolls_back_what_was_written(database):
    with pytest.raises(ZeroDivisionError):
        async with database.writing() as connection:
            await connection.execute(ADD, {"id": 1})
            raise ZeroDivisionError
    async with database.writing() as connection:
        await connection.execute(ADD, {"id": 2})
    assert await stored(database) == [2]


async def test_a_write_cancelled_before_it_begins_is_not_committed_by_the_next(
    database, monkeypatch
):
    reached, released = threading.Event(), threading.Event()
    usual = sqlite_driver.Connection.with_a_cursor

    async def held_up(self, work):
        def wait_and_work(cursor):
            reached.set()
            released.wait(30)
            work(cursor)

        await usual(self, wait_and_work)

    async def add(number):
        async with database.writing() as connection:
            await connection.execute(ADD, {"id": number})

    monkeypatch.setattr(sqlite_driver.Connection, "with_a_cursor", held_up)
    adding = asyncio.create_task(add(1))
    await asyncio.to_thread(reached.wait, 30)
    adding.cancel()
    await asyncio.sleep(0)
    released.set()
    await asyncio.wait([adding])
    await add(2)
    assert await stored(database) == [2]


@pytest.mark.sqlite_only
async def test_an_action_makes_three_trips_to_the_databases_thread(wire, monkeypatch):
    await wire.do(1, "table setup", ruleset="hero")
    await wire.bot.pins.close(30)
    trips, usual = [], sqlite_driver.Connection._execute

    async def counted(self, work):
        trips.append(work.__name__)
        return await usual(self, work)

    with monkeypatch.context() as patch:
        patch.setattr(sqlite_driver.Connection, "_execute", counted)
        patch.setattr(wire.bot.pins, "replied", lambda *_: None)
        await wire.do(1, "roll", expression="d6")
    assert trips == ["in_the_thread", "in_the_thread", "commit"]
