"""Replies and a crowd again, with Fishtail and the floor on the server at TEST_POSTGRES_URL."""

import contextlib
import os
import uuid

from sqlalchemy.ext.asyncio import create_async_engine

from data.db.connection import read_url
from tests.benchmark.crowds import crowd
from tests.benchmark.harness import Floor, fishtail_on, report
from tests.benchmark.replies import every_action
from tests.usual import USUAL
from tests.wire import Wire


@contextlib.asynccontextmanager
async def _side_by_side(server):
    """In a database that is made for the purpose, and dropped afterwards."""
    name = f"benchmark_{uuid.uuid4().hex}"
    url = server.url.set(database=name).render_as_string(hide_password=False)
    async with server.connect() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            async with fishtail_on(url) as bot, Wire(Floor(url)) as floor:
                yield floor, bot
        finally:
            await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


async def postgres(_folder, rounds):
    if not (url := os.environ.get("TEST_POSTGRES_URL")):
        report("PostgreSQL", "not measured: set TEST_POSTGRES_URL")
        return
    server = create_async_engine(read_url(url), isolation_level="AUTOCOMMIT")
    try:
        async with _side_by_side(server) as (floor, bot):
            await every_action(floor, bot, USUAL[:1], rounds)
        async with _side_by_side(server) as (floor, bot):
            await crowd(floor, bot, rounds)
    finally:
        await server.dispose()
