"""Long logs and large rosters, made far more quickly than by playing."""

import json
from dataclasses import replace

from sqlalchemy import insert, select, update

from data.db.schema import entries, snapshots, tables
from data.store import log_index
from data.store.scenes import SNAPSHOT_EVERY, snapshot_of
from tests.wire import command, next_id

_AT_A_TIME = 1000


async def repeat_last_entry(wire, channel, times):
    """The scene stays as it is, and the log no longer verifies."""
    store = wire.bot.store
    table = await store.table(channel)
    last = table.number + times
    async with store.database.reading() as connection:
        its_row = select(entries).filter_by(channel_id=channel, number=table.number)
        row = (await connection.execute(its_row)).one()._asdict()
    content = json.loads(row["content"])
    for first in range(table.number + 1, last + 1, _AT_A_TIME):
        numbers = range(first, min(first + _AT_A_TIME, last + 1))
        copies = [
            row
            | {"number": number, "interaction_id": int(next_id())}
            | {"content": json.dumps(content | {"number": number})}
            for number in numbers
        ]
        async with store.database.writing() as connection:
            await connection.execute(insert(entries), copies)
            for number in numbers:
                if number % SNAPSHOT_EVERY == 0:
                    await log_index.file_recent(connection, replace(table, number=number))
    snapshot = snapshot_of(replace(table, number=last))
    async with store.database.writing() as connection:
        await connection.execute(update(snapshots).filter_by(channel_id=channel).values(snapshot))
        await connection.execute(
            update(tables).filter_by(channel_id=channel).values(last_number=last)
        )


def full_stats(letter="ж"):
    """For a HERO vehicle, with every list and every text as long as it can be."""

    def each(count, value=""):
        return ", ".join(f"{n:02}{letter * 78}{value}" for n in range(count))

    lists = {"crew": each(25), "wounds": each(50, f":{letter * 200}"), "weapons": each(10, ":8d6")}
    return lists | {
        "powers": each(20, ":60"),
        "lost_powers": each(20, ":60"),
        "notes": letter * 500,
    }


def import_of(wire, channel, name, data):
    """`/roster import`, with a file that the bot can fetch."""

    async def fetch(_url):
        return data

    wire.bot.http.get_from_cdn = fetch
    file = {"id": "1", "filename": name, "size": len(data), "url": name, "proxy_url": name}
    return _with_option(command(channel, "roster import"), "file", 11, "attachments", file)


def with_player(payload, user_id):
    user = {"id": str(user_id), "username": "ann", "discriminator": "0", "avatar": None}
    return _with_option(payload, "player", 6, "users", user)


def _with_option(payload, name, kind, among, thing):
    payload["data"]["resolved"] = {among: {thing["id"]: thing}}
    options = payload["data"]["options"][0]["options"]
    options.append({"name": name, "type": kind, "value": thing["id"]})
    return payload
