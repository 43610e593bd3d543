"""aiosqlite, with one trip to a connection's thread for each statement.

Its own cursor makes a trip each to open, execute, fetch and close, and a trip costs more than a
small statement does. SQLAlchemy fetches every row at once anyway, so all four can go together.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Any, Self

import aiosqlite


class Connection(aiosqlite.Connection):
    def __init__(self, database: str, **options: Any) -> None:
        super().__init__(partial(sqlite3.connect, database, **options), iter_chunk_size=64)
        self._thread.daemon = True  # or one that is left open would stop Python from exiting

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    async def rollback(self) -> None:
        # The pool asks for one whenever a connection is returned, even straight after a commit.
        if self.in_transaction:
            await super().rollback()

    async def with_a_cursor(self, work: Callable[[sqlite3.Cursor], None]) -> None:
        def in_the_thread() -> None:
            with closing(self._conn.cursor()) as cursor:
                work(cursor)

        await self._execute(in_the_thread)  # type: ignore[no-untyped-call]


class _Cursor:
    """What SQLAlchemy asks of a cursor, short of streaming. It holds nothing open."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Sequence[Any] = ()) -> None:
        await self._connection.with_a_cursor(lambda real: self._keep(real.execute(sql, parameters)))

    async def executemany(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        await self._connection.with_a_cursor(lambda real: self._keep(real.executemany(sql, rows)))

    def _keep(self, executed: sqlite3.Cursor) -> None:
        self._rows = executed.fetchall()  # first, as RETURNING counts its rows while they are read
        self.description = executed.description
        self.rowcount, self.lastrowid = executed.rowcount, executed.lastrowid

    async def fetchall(self) -> list[Any]:
        rows, self._rows = self._rows, []
        return rows

    async def close(self) -> None:
        self._rows = []
