"""Deleting on request: a whole table, or one member's identity."""

import json

from sqlalchemy import delete, update
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.schema import entries, prompts, snapshots, tables
from data.services.set_up import AskFirst, confirmed
from data.store.table import Caller, Table
from data.store.transaction import Store
from rules.declarations.table import TABLE_FORGET
from rules.words import counted


def ask_to_forget(table: Table, caller: Caller) -> AskFirst:
    table.authorize(TABLE_FORGET, caller.user_id)
    return AskFirst(
        f"Forget this table? Its {counted(len(table.scene.vehicles), 'vehicle')} and its whole log "
        "will be deleted for good. To keep them, use /roster export and /log export first.",
        {"head": table.head},
    )


async def forget(store: Store, caller: Caller, prompt_id: int) -> Table:
    async with store.change(caller, TABLE_FORGET) as transaction:
        await confirmed(transaction, prompt_id)
        await delete_table(transaction.connection, caller.channel_id)
    store.scenes.discard(caller.channel_id)
    await store.database.scrub()
    return transaction.table


async def delete_table(connection: AsyncConnection, channel_id: int) -> None:
    for stored in (tables, snapshots, entries, prompts):
        await connection.execute(delete(stored).where(stored.c.channel_id == channel_id))


async def erase_member(store: Store, user_id: int) -> int:
    """From every table's log, which still verifies. Gives the number of entries that named them.

    A role that they still hold, as a GM or with a vehicle, is left to them.
    """
    async with store.database.writing() as connection:
        await connection.execute(delete(prompts).where(prompts.c.user_id == user_id))
        # A write that changes nothing, to lock the tables at which they have a seat.
        seated = await connection.execute(
            update(tables)
            .where(tables.c.seats.contains(str(user_id)))
            .values(last_number=tables.c.last_number)
            .returning(tables)
        )
        for row in seated.all():
            if table := await store.scenes.load(connection, row):
                await _give_up_seat(connection, table, user_id)
        erased = 0
        for column in (entries.c.user_id, entries.c.member_id):
            # The jump link goes too, as the message shows who they were.
            anonymous = (
                update(entries).where(column == user_id).values({column: None, "message_id": None})
            )
            erased += (await connection.execute(anonymous)).rowcount
    await store.database.scrub()
    return erased


async def _give_up_seat(connection: AsyncConnection, table: Table, user_id: int) -> None:
    seat = table.viewer(user_id).seat
    if not any(seat in vehicle.players for vehicle in table.scene.vehicles.values()):
        seats = json.dumps([None if each == user_id else each for each in table.seats])
        here = tables.c.channel_id == table.channel_id
        await connection.execute(update(tables).where(here).values(seats=seats))
