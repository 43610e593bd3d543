import os
import uuid

import pytest
import simcord
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url
from sqlalchemy.ext.asyncio import create_async_engine

from bot import create_bot
from data.db.connection import read_url
from tests.channel import QUICK, Channel
from tests.wire import Wire

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def pytest_collection_modifyitems(config, items):
    """With TEST_POSTGRES_URL, every test that has a database runs on that server, and no other."""
    marker = "sqlite_only" if POSTGRES else "postgres_only"
    chosen = [
        item
        for item in items
        if not item.get_closest_marker(marker) and (not POSTGRES or "url" in item.fixturenames)
    ]
    config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
    items[:] = chosen


@pytest.fixture
async def url(tmp_path):
    if not POSTGRES:
        yield f"sqlite+aiosqlite:///{tmp_path / 'test.db'}"
        return
    name = f"test_{uuid.uuid4().hex}"
    server = create_async_engine(read_url(POSTGRES), isolation_level="AUTOCOMMIT")
    async with server.connect() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
        await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    await server.dispose()


@pytest.fixture
def bot_settings(request):
    """A test overrides any with `@pytest.mark.bot(...)`."""
    marker = request.node.get_closest_marker("bot")
    return QUICK | (marker.kwargs if marker else {})


@pytest.fixture
async def channel(url, bot_settings):
    # Not simcord.run, which must be left in the context that entered it.
    env = simcord.Env(create_bot(url, **bot_settings), settle_timeout=60)
    await env.start()
    made = Channel(env, url, bot_settings)
    await env.settle()
    yield made
    await env.bot.close()
    await env.shutdown()
    env.raise_errors()


@pytest.fixture(params=["channel", "thread"])
async def anywhere(channel, request):
    if request.param == "thread":
        channel.move_to_a_thread()
    return channel


@pytest.fixture
async def wire(url, bot_settings):
    async with Wire(create_bot(url, **bot_settings)) as wired:
        yield wired
