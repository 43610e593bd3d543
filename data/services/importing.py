"""Importing a roster. Checking a large one is slow, so it is done before the table is locked."""

import asyncio
from dataclasses import replace

from data.services.system_dice import system_dice
from data.store.table import Caller, Table
from data.store.transaction import Saved, Store
from rules.declarations.roster import ROSTER_IMPORT
from rules.table.commands.importing import Row
from rules.table.outcome import Outcome
from rules.table.referee import resolve
from rules.table.request import Request


async def import_rows(store: Store, caller: Caller, rows: list[Row]) -> Saved:
    """The rows name their players by Discord id."""
    foreseen = await store.table(caller.channel_id)
    seats, outcome = await asyncio.to_thread(_merge, foreseen, caller, rows)
    async with store.change(caller, ROSTER_IMPORT) as transaction:
        table = transaction.table
        if (table.head, table.seats) != (foreseen.head, foreseen.seats):
            seats, outcome = await asyncio.to_thread(_merge, table, caller, rows)
        await transaction.amend(seats=seats)
        return await transaction.save(outcome)


def _merge(table: Table, caller: Caller, rows: list[Row]) -> tuple[tuple[int | None, ...], Outcome]:
    """The table's seats, with one for each newcomer, and what the rules make of the rows."""
    players = dict.fromkeys(each for row in rows for each in row["players"])
    seats = (*table.seats, *(each for each in players if each not in table.seats))
    seated = [{**row, "players": [seats.index(each) for each in row["players"]]} for row in rows]
    by = replace(table, seats=seats).viewer(caller.user_id)
    request = Request(ROSTER_IMPORT.name, {"rows": seated}, by, table.number + 1)
    return seats, resolve(table.game, table.scene, request, system_dice)
