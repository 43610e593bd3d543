"""An index of every log, and the tables that are forgotten but not yet wholly deleted.

The topics are a copy of those in `data/store/log_index.py`, as they were in this format.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Row, Text, text

revision = "0003"
down_revision = "0002"

_NEXT_ENTRIES = text(
    "SELECT * FROM entries WHERE (channel_id, number) > (:channel, :number) "
    "ORDER BY channel_id, number LIMIT 100"
)


def upgrade() -> None:
    op.create_table(
        "forgotten", Column("channel_id", BigInteger, primary_key=True, autoincrement=False)
    )
    topics = op.create_table(
        "topics",
        Column("channel_id", BigInteger, primary_key=True),
        Column("user_id", BigInteger, primary_key=True),
        Column("topic", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    connection, place = op.get_bind(), {"channel": -1, "number": 0}
    while batch := connection.execute(_NEXT_ENTRIES, place).all():
        rows = [
            {"channel_id": row.channel_id, "user_id": user_id, "topic": topic, "number": row.number}
            for row in batch
            for user_id, topic in set(_topics(row))
        ]
        if rows:
            connection.execute(topics.insert(), rows)
        place = {"channel": batch[-1].channel_id, "number": batch[-1].number}
    op.create_index("ix_topics_entry", "topics", ["channel_id", "number"])
    an_undo = text("undoes IS NOT NULL")
    op.create_index(
        "ix_entries_undos",
        "entries",
        ["channel_id", "number", "undoes"],
        sqlite_where=an_undo,
        postgresql_where=an_undo,
    )


def _topics(row: Row[Any]) -> Iterator[tuple[int, str]]:
    content = json.loads(row.content)
    secret = content["secret"] and not row.revealed_by
    audience, vehicles = "gms" if secret else "all", content["vehicles"]
    if row.user_id:
        yield from ((row.user_id, f"{audience} {each}") for each in (0, *vehicles))
    topics = [f"{audience} {each}" for each in vehicles]
    if secret and content["aftermath"]:
        topics += [f"players {each}" for each in content["aftermath"]["vehicles"]]
    if row.footprint and not row.undone_by:
        digests = (hashlib.sha256(each.encode()).hexdigest() for each in json.loads(row.footprint))
        topics += ["standing", *(f"touched {each[:16]}" for each in digests)]
    if row.actor is not None:
        topics.append(f"acted {row.actor}")
    if row.uses:
        topics.append(f"used {row.uses}")
    if row.undoes:
        topics += [f"undid {each}" for each in vehicles]
    if row.command in {"table setup", "table new-fight"}:
        topics.append("cleared")
    if len(row.content) > 100_000:
        topics.append("large")
    yield from ((0, topic) for topic in topics)
