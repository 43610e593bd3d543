"""PostgreSQL, as hosted databases offer it: with libpq's URLs, behind PgBouncer, and far away."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import Any
from urllib.parse import urlencode

import asyncpg
from sqlalchemy import URL, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

log = logging.getLogger(__name__)

# asyncpg understands these in a URL, but SQLAlchemy would hand them to it as keywords.
_LIBPQ_OPTIONS = (
    "application_name",
    "options",
    "sslcert",
    "sslcrl",
    "sslkey",
    "sslmode",
    "sslnegotiation",
    "sslpassword",
    "sslrootcert",
)
_IGNORED_OPTIONS = ("channel_binding", "connect_timeout")

# The server gives up when we do. The settings are local, as behind PgBouncer the session is shared.
_BEGIN_WRITING = text(
    "SELECT pg_backend_pid() AS pid, now() AS began, set_config('lock_timeout', :limit, true), "
    "set_config('idle_in_transaction_session_timeout', :limit, true)"
)
_END_TRANSACTION = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE pid = :pid AND xact_start = :began"
)


class _Connection(asyncpg.Connection):  # type: ignore[misc]
    async def close(self, **_how: object) -> None:
        """Say goodbye without waiting for an answer, which a frozen server would never give."""
        self.terminate()


def _make_engine(url: URL) -> AsyncEngine:
    return create_async_engine(
        url.difference_update_query(_LIBPQ_OPTIONS + _IGNORED_OPTIONS),
        connect_args={
            "dsn": f"postgresql://?{urlencode(_libpq_options(url))}",
            "connection_class": _Connection,
            # A prepared statement belongs to a session, so none is named or kept.
            "statement_cache_size": 0,
            "prepared_statement_cache_size": 0,
            "prepared_statement_name_func": lambda: "",
        },
        hide_parameters=True,
        pool_pre_ping=True,
        pool_size=10,
        max_overflow=0,
        pool_timeout=None,  # `connect` has the deadline
    )


def _libpq_options(url: URL) -> dict[str, Any]:
    options = {name: url.query[name] for name in _LIBPQ_OPTIONS if name in url.query}
    if url.query.get("channel_binding") == "require":
        if options.get("sslmode") not in {"verify-ca", "verify-full"}:
            options["sslmode"] = "require"  # there is no binding without TLS
        if options["sslmode"] != "verify-full":
            log.warning(
                "The PostgreSQL driver cannot enforce channel_binding=require. To check who the "
                "server is, add sslmode=verify-full and sslrootcert to DATABASE_URL."
            )
    return options


class Server:
    def __init__(self, url: URL) -> None:
        self.engine = _make_engine(url)
        self._abandoned: list[dict[str, Any]] = []

    @asynccontextmanager
    async def connect(self, seconds: float, *, to_write: bool) -> AsyncIterator[AsyncConnection]:
        """A connection that is cut after so many seconds, failing whatever then waits on it."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        async with asyncio.timeout_at(deadline):
            connection = await self.engine.connect()
        # Cancelling would not do: the rollback that follows would wait for the server again.
        driver: Any = (await connection.get_raw_connection()).driver_connection
        cutting = loop.call_at(deadline, driver.terminate)
        transaction = None
        try:
            async with aclosing(connection):
                if to_write:
                    limit = {"limit": f"{seconds * 1000 + 1:.0f}ms"}
                    transaction = (await connection.execute(_BEGIN_WRITING, limit)).one()
                    await self._end_abandoned(connection)
                yield connection
        finally:
            cutting.cancel()
            if transaction and driver.is_closed():
                self._abandoned.append({"pid": transaction.pid, "began": transaction.began})

    async def _end_abandoned(self, connection: AsyncConnection) -> None:
        """The server may not have heard that we left. In mid-statement it would wait for ever,
        whatever its timeouts, with the table locked.
        """
        while self._abandoned:
            await connection.execute(_END_TRANSACTION, self._abandoned.pop())
