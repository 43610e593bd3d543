"""Reading a table's log."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.schema import entries
from data.store.table import Table
from data.store.transaction import Store
from rules.log.entry import Entry
from rules.refusal import Refusal
from rules.table.request import Viewer
from rules.view import SeenEntry, see_entry

PAGE = 10
_BATCH = 100


def entry_from(row: Row[Any]) -> Entry:
    outside = (row.user_id, row.member_id, row.message_id, row.undone_by, row.revealed_by)
    return Entry(json.loads(row.content), row.digest, row.head, *outside)


def entries_of(table: Table) -> Select[Any]:
    """No further than the table as loaded."""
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
        return see_entry(await numbered(connection, table, number), viewer)


@dataclass(frozen=True)
class Query:
    """The page just before entry `before`, or with `after` the one just after that."""

    vehicle_id: int = 0
    user_id: int = 0
    before: int = 0
    after: int = 0

    def fits(self, entry: SeenEntry) -> bool:
        """Judged on what the viewer sees, or a stub that matched would tell what it was about."""
        by_vehicle = not self.vehicle_id or self.vehicle_id in entry.vehicles
        return by_vehicle and self.user_id in {0, entry.user_id}


@dataclass(frozen=True)
class LogPage:
    entries: list[SeenEntry]  # newest first
    has_older: bool
    has_newer: bool


async def page(store: Store, table: Table, viewer: Viewer, query: Query) -> LogPage:
    found: list[SeenEntry] = []
    edge = query.after or query.before or table.number + 1
    async with store.database.reading() as connection:
        while len(found) <= PAGE:
            rows = (await connection.execute(_beyond(edge, table, query))).all()
            found += filter(query.fits, (see_entry(entry_from(r), viewer) for r in rows))
            if len(rows) <= PAGE:
                break
            edge = rows[-1].number
    shown, more = found[:PAGE], len(found) > PAGE
    if query.after:
        return LogPage(shown[::-1], has_older=True, has_newer=more)
    return LogPage(shown, has_older=more, has_newer=bool(query.before))


def _beyond(edge: int, table: Table, query: Query) -> Select[Any]:
    """A page of entries that may fit, and one more to show whether there are others."""
    statement, number = entries_of(table).limit(PAGE + 1), entries.c.number
    if query.vehicle_id:
        statement = statement.where(involves(query.vehicle_id))
    if query.user_id:
        statement = statement.where(entries.c.user_id == query.user_id)
    if query.after:
        return statement.where(number > edge).order_by(number)
    return statement.where(number < edge).order_by(number.desc())


async def batches(store: Store, table: Table, viewer: Viewer) -> AsyncIterator[list[SeenEntry]]:
    """The whole log in order, never more than a batch of it in memory."""
    for start in range(0, table.number, _BATCH):
        batch = entries_of(table).where(entries.c.number.between(start + 1, start + _BATCH))
        async with store.database.reading() as connection:
            rows = (await connection.execute(batch.order_by(entries.c.number))).all()
        yield [see_entry(entry_from(row), viewer) for row in rows]
