"""`/turn`."""

from discord import app_commands
from discord.ext import commands

from cogs.interaction.context import Call, answered
from cogs.interaction.dispatch import play


@app_commands.guild_only()
class Turns(commands.GroupCog, name="turn", description="Whose turn it is"):
    @app_commands.command(description="Begin round 1, in this game's own order")
    @answered
    async def start(self, call: Call) -> None:
        await play(call)

    @app_commands.command(description="Pass the turn on")
    @answered
    async def next(self, call: Call) -> None:
        await play(call)

    @app_commands.command(description="Stop keeping turn order")
    @answered
    async def end(self, call: Call) -> None:
        await play(call)
