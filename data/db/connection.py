"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, AsyncAdaptedQueuePool, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from data.db import process_lock
from data.db.migrate import migrate
from data.errors import CannotOpen, MaybeSaved, NotSaved

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_FAILURES = (exc.DBAPIError, exc.TimeoutError, OSError)

# At DEBUG it prints every statement's parameters, seeds among them.
logging.getLogger("aiosqlite").setLevel(logging.INFO)


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
        return url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (exc.ArgumentError, KeyError, ValueError):
        raise CannotOpen(
            "DATABASE_URL must look like sqlite:///fishtail.db "
            "or postgresql://user:password@host/database."
        ) from None


def sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() != "sqlite" or url.database in {None, "", ":memory:"}:
        return None
    return Path(str(url.database)).resolve()


class Database:
    def __init__(self, url: str, patience: float = 10) -> None:
        """`patience` is how many seconds a write waits for a lock."""
        self.url = read_url(url)
        on_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = (_sqlite_engine if on_sqlite else _postgres_engine)(self.url, patience)
        self.insert: Any = sqlite.insert if on_sqlite else postgresql.insert
        # SQLite has one writer at a time, and a queue here is far quicker than its own retries.
        self._writers = asyncio.Lock() if on_sqlite else nullcontext()
        self._patience = patience
        self._claimed: Path | None = None

    async def open(self) -> None:
        try:
            if file := sqlite_file(self.url):
                file.parent.mkdir(parents=True, exist_ok=True)
                process_lock.claim(file)
                self._claimed = file
                if not file.exists():
                    file.touch(mode=0o600)  # it holds the tables' seeds
            async with self.engine.begin() as connection:
                await connection.run_sync(migrate)
            if file:
                async with self.engine.connect() as connection:
                    await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        except Exception as error:
            await self.close()
            if isinstance(error, CannotOpen):
                raise
            reason = getattr(error, "orig", error)
            raise CannotOpen(f"Cannot open the database at {self.url}: {reason}") from error

    async def close(self) -> None:
        await self.engine.dispose()
        if self._claimed:
            process_lock.release(self._claimed)
            self._claimed = None

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self.engine.connect() as connection:
                yield connection
        except _FAILURES as error:
            raise NotSaved from error

    @asynccontextmanager
    async def writing(self, since: float | None = None) -> AsyncIterator[AsyncConnection]:
        """A transaction. On SQLite it begins with its first write, so start with one.

        `since` is when the caller began to queue, by `time.perf_counter`.
        """
        since = since or time.perf_counter()
        committing = False
        try:
            async with self._writers, self.engine.connect() as connection:
                if time.perf_counter() - since > self._patience:
                    raise NotSaved("Gave up queueing for the database")
                yield connection
                committing = True
                await connection.commit()
        except _FAILURES as error:
            # SQLite knows that its commit failed; a server may have finished one out of earshot.
            in_doubt = committing and not isinstance(getattr(error, "orig", None), sqlite3.Error)
            raise (MaybeSaved if in_doubt else NotSaved) from error


def _sqlite_engine(url: URL, patience: float) -> AsyncEngine:
    pool: dict[str, Any] = {"pool_size": 4, "max_overflow": 0, "pool_use_lifo": True}
    if not sqlite_file(url):
        # Each connection to :memory: is a database of its own, so everyone queues for one.
        pool |= {"pool_size": 1, "poolclass": AsyncAdaptedQueuePool}
    engine = create_async_engine(
        url,
        connect_args={"timeout": patience, "isolation_level": "IMMEDIATE"},
        hide_parameters=True,
        **pool,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")  # an answered action survives a power cut
        cursor.execute("PRAGMA secure_delete=ON")  # what is forgotten is overwritten
        cursor.close()

    return engine


def _postgres_engine(url: URL, patience: float) -> AsyncEngine:
    try:
        return create_async_engine(
            url,
            connect_args={"server_settings": {"lock_timeout": f"{round(patience * 1000)}ms"}},
            hide_parameters=True,
            pool_pre_ping=True,
            pool_size=10,
            max_overflow=0,
            pool_timeout=patience,
        )
    except ImportError:
        raise CannotOpen('PostgreSQL needs its driver: pip install ".[postgres]"') from None
