"""Importing a roster. Checking a large one is slow, so it is done before the table is locked."""

import asyncio
from dataclasses import replace

from data.services.set_up import AskFirst
from data.services.system_dice import system_dice
from data.store import prompts
from data.store.table import Caller, Table
from data.store.transaction import Saved, Store
from rules.declarations.roster import ROSTER_IMPORT
from rules.table.commands.importing import Row
from rules.table.commands.shared_set_up import SET_UP, SetUp, differences
from rules.table.outcome import Outcome
from rules.table.referee import resolve
from rules.table.request import Request


async def import_rows(
    store: Store,
    caller: Caller,
    rows: list[Row],
    set_up: SetUp | None = None,
    prompt_id: int | None = None,
) -> Saved:
    """The rows name their players by Discord id. The set-up changes only in answer to a prompt."""
    foreseen = await store.table(caller.channel_id)
    seats, outcome = await asyncio.to_thread(_merge, foreseen, caller, rows, set_up)
    async with store.change(caller, ROSTER_IMPORT) as transaction:
        table = transaction.table
        if (table.head, table.seats) != (foreseen.head, foreseen.seats):
            seats, outcome = await asyncio.to_thread(_merge, table, caller, rows, set_up)
        if prompt_id is not None:
            await prompts.take(transaction.connection, caller, prompt_id)
        elif changes := differences(table.scene, outcome.scene):
            question = "That file would also change this table's set-up. Nothing is imported yet."
            raise AskFirst("\n".join([question, *changes]), {"rows": rows, SET_UP: set_up})
        await transaction.amend(seats=seats)
        return await transaction.save(outcome)


async def confirm(store: Store, caller: Caller, prompt_id: int, *, with_set_up: bool) -> Saved:
    asked = await prompts.read(store, caller, prompt_id)
    set_up = asked[SET_UP] if with_set_up else None
    return await import_rows(store, caller, asked["rows"], set_up, prompt_id)


def _merge(
    table: Table, caller: Caller, rows: list[Row], set_up: SetUp | None
) -> tuple[tuple[int | None, ...], Outcome]:
    """The table's seats, with one for each newcomer, and what the rules make of the rows."""
    players = dict.fromkeys(each for row in rows for each in row["players"])
    seats = (*table.seats, *(each for each in players if each not in table.seats))
    seated = [{**row, "players": [seats.index(each) for each in row["players"]]} for row in rows]
    by = replace(table, seats=seats).viewer(caller.user_id)
    options = {"rows": seated, **({SET_UP: set_up} if set_up else {})}
    request = Request(ROSTER_IMPORT.name, options, by, table.number + 1)
    return seats, resolve(table.game, table.scene, request, system_dice)
