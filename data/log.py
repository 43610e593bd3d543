"""Reading a table's log."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from data.schema import entries
from data.store import Store
from data.table import Table
from rules.refusal import Refusal
from rules.table.entry import Entry
from rules.table.request import Viewer
from rules.table.view import SeenEntry

PAGE = 10
_BATCH = 100


def entry_from(row: Row[Any]) -> Entry:
    outside = (row.user_id, row.member_id, row.message_id, row.undone_by, row.revealed_by)
    return Entry(json.loads(row.content), row.digest, row.head, *outside)


def entries_of(table: Table) -> Select[Any]:
    """No further than the table as loaded, whose scene decides what is hidden."""
    return select(entries).where(
        entries.c.channel_id == table.channel_id, entries.c.number <= table.number
    )


def involves(vehicle_id: int) -> ColumnElement[bool]:
    return entries.c.vehicles.contains(f" {vehicle_id} ")


async def numbered(connection: AsyncConnection, table: Table, number: int) -> Entry:
    if not 1 <= number <= table.number:
        raise Refusal(f"This table's entries run from 1 to {table.number}. See /log show.")
    found = await connection.execute(entries_of(table).where(entries.c.number == number))
    return entry_from(found.one())


async def seen(store: Store, table: Table, viewer: Viewer, number: int) -> SeenEntry:
    async with store.database.reading() as connection:
        return table.entry_seen_by(await numbered(connection, table, number), viewer)


@dataclass(frozen=True)
class Query:
    """The page just before entry `before`, or with `after` the one just after that."""

    vehicle_id: int = 0
    user_id: int = 0
    before: int = 0
    after: int = 0


@dataclass(frozen=True)
class LogPage:
    entries: list[SeenEntry]  # newest first
    has_older: bool
    has_newer: bool


async def page(store: Store, table: Table, viewer: Viewer, query: Query) -> LogPage:
    statement = entries_of(table)
    if query.vehicle_id:
        statement = statement.where(involves(query.vehicle_id))
    if query.user_id:
        statement = statement.where(entries.c.user_id == query.user_id)
    if (query.vehicle_id or query.user_id) and not viewer.gm:
        # A stub that matched a filter would tell who or what it was about.
        hidden = [each.id for each in table.scene.vehicles.values() if each.hidden]
        public = or_(~entries.c.secret, entries.c.revealed_by.is_not(None))
        statement = statement.where(public, *(~involves(each) for each in hidden))
    if query.after:
        statement = statement.where(entries.c.number > query.after).order_by(entries.c.number)
    else:
        below = query.before or table.number + 1
        statement = statement.where(entries.c.number < below).order_by(entries.c.number.desc())
    async with store.database.reading() as connection:
        rows = (await connection.execute(statement.limit(PAGE + 1))).all()
    found, more = (
        [table.entry_seen_by(entry_from(row), viewer) for row in rows[:PAGE]],
        len(rows) > PAGE,
    )
    if query.after:
        return LogPage(found[::-1], has_older=True, has_newer=more)
    return LogPage(found, has_older=more, has_newer=bool(query.before))


async def batches(store: Store, table: Table, viewer: Viewer) -> AsyncIterator[list[SeenEntry]]:
    """The whole log in order, never more than a batch of it in memory."""
    for start in range(0, table.number, _BATCH):
        batch = entries_of(table).where(entries.c.number.between(start + 1, start + _BATCH))
        async with store.database.reading() as connection:
            rows = (await connection.execute(batch.order_by(entries.c.number))).all()
        yield [table.entry_seen_by(entry_from(row), viewer) for row in rows]
