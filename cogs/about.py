"""`/help`."""

from discord import app_commands
from discord.ext import commands

from cogs.call import Call, answered
from cogs.render.help import help_page


class About(commands.Cog):
    @app_commands.command(description="How to play, and this game's manoeuvres, stats and rules")
    @answered
    async def help(self, call: Call, topic: str | None = None) -> None:
        table = await call.store.find(call.caller.channel_id)
        await call.send(help_page(table.game if table else None, topic).message(private=True))
