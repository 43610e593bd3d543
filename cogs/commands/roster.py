"""`/roster`."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interaction.context import Call, answered
from cogs.interaction.dispatch import show
from cogs.render.message import attachment, notice
from cogs.render.roster import roster_message
from data.files import roster_export, roster_import, sheets
from rules.words import counted


@app_commands.guild_only()
class Rosters(commands.GroupCog, name="roster", description="All the vehicles at this table"):
    @app_commands.command(name="show", description="Every vehicle's speed and condition")
    @answered
    async def show_roster(self, call: Call) -> None:
        table, viewer = await call.table()
        message = roster_message(table, table.seen_by(viewer))
        # Always private, so that a GM's audience does not give away that something is hidden.
        message.private = True
        await call.send(message)

    @app_commands.command(name="import", description="Add and update vehicles from a file")
    @answered
    async def import_file(self, call: Call, file: discord.Attachment) -> None:
        table, _ = await call.table()
        table.require_gm(call.caller.user_id, "import a roster")
        sheets.check_size(file.size)
        data = await file.read()
        rows = await asyncio.to_thread(roster_import.read_rows, table.game, file.filename, data)
        await show(call, await roster_import.merge(call.store, call.caller, rows))

    @app_commands.command(description="Save the roster as a file")
    @answered
    async def export(self, call: Call, format: Literal["json", "csv"] = "json") -> None:
        table, viewer = await call.table()
        seen = table.seen_by(viewer)
        message = notice(f"The roster: {counted(len(seen.vehicles), 'vehicle')}.")
        message.files = [attachment(f"roster.{format}", roster_export.WRITERS[format](table, seen))]
        await call.send(message)
