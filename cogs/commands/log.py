"""`/log`."""

import tempfile
from pathlib import Path
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interaction.context import Call, answered
from cogs.interaction.dispatch import result_message, show
from cogs.render.log import log_message
from cogs.render.message import notice
from data.files import log_export
from data.services import set_up
from data.store import log

FILE_LIMIT = 10 * 2**20  # what every server allows


@app_commands.guild_only()
class Logs(commands.GroupCog, name="log", description="Everything that has happened at this table"):
    @app_commands.command(name="show", description="The latest entries, or one in full")
    @answered
    async def show_log(
        self,
        call: Call,
        number: int | None = None,
        vehicle: str = "",
        player: discord.User | None = None,
    ) -> None:
        table, viewer = await call.table()
        if number is not None:
            entry = await log.seen(call.store, table, viewer, number)
            await call.send(await result_message(entry, private=True))
            return
        vehicle_id = table.seen_by(viewer).find(vehicle).id if vehicle else 0
        query = log.Query(vehicle_id, player.id if player else 0)
        await call.send(log_message(table, await log.page(call.store, table, viewer, query), query))

    @app_commands.command(description="Save the log as a file")
    @answered
    async def export(self, call: Call, format: Literal["json", "markdown", "csv"] = "json") -> None:
        table, viewer = await call.table()
        limit = min(FILE_LIMIT, call.interaction.filesize_limit)
        with tempfile.TemporaryDirectory() as folder:
            paths = await log_export.export(call.store, table, viewer, format, Path(folder), limit)
            for part, path in enumerate(paths, 1):
                which = f", part {part} of {len(paths)}" if len(paths) > 1 else ""
                message = notice(f"The log up to entry {table.number}{which}.")
                message.files = [discord.File(path)]
                await call.send(message)

    @app_commands.command(description="Publish the dice seed, so that anyone can check the dice")
    @answered
    async def prove(self, call: Call) -> None:
        await show(call, await set_up.prove(call.store, call.caller))


async def turn_page(call: Call, *query_fields: int) -> None:
    table, viewer = await call.table()
    query = log.Query(*query_fields)
    page = await log.page(call.store, table, viewer, query)
    await call.reply.replace(log_message(table, page, query))
