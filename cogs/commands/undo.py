"""`/undo`, and the Reveal button."""

from discord import app_commands
from discord.ext import commands

from cogs.interaction.context import Call, answered
from cogs.interaction.dispatch import result_message, show
from data.services import undoing
from rules.table.request import PUBLIC


class Undo(commands.Cog):
    @app_commands.command(description="Take back the latest change, or a numbered one")
    @app_commands.guild_only()
    @answered
    async def undo(self, call: Call, number: int | None = None) -> None:
        await show(call, await undoing.undo(call.store, call.caller, number))


async def reveal(call: Call, interaction_id: int) -> None:
    saved, revealed = await undoing.reveal(call.store, call.caller, interaction_id)
    await show(call, saved, await result_message(saved.table.entry_seen_by(revealed, PUBLIC)))
