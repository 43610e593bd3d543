"""The commands of a starship fight. A game that lacks them refuses them."""

from discord import app_commands
from discord.ext import commands

from cogs.interaction.context import Call, answered
from cogs.interaction.dispatch import play


class Bridge(commands.Cog):
    @app_commands.command(description="HERO: one Turn of a dogfight")
    @app_commands.guild_only()
    @answered
    async def dogfight(
        self, call: Call, vehicle: str, opponent: str, situation: str = "", modifier: int = 0,
        dice: str = "", secret: bool = False, odds: bool = False,
    ) -> None:  # fmt: skip
        await play(call)

    @app_commands.command(description="HERO: declare close, jink or disengage, in private")
    @app_commands.guild_only()
    @answered
    async def intercept(
        self, call: Call, vehicle: str, opponent: str, maneuver: str, reply: str = "",
        distance: str = "", turns: int = 1, situation: str = "", modifier: int = 0, dice: str = "",
        secret: bool = False, odds: bool = False,
    ) -> None:  # fmt: skip
        await play(call)

    @app_commands.command(description="HERO: work a bridge station")
    @app_commands.guild_only()
    @answered
    async def station(
        self, call: Call, vehicle: str, action: str, skill: str = "", target: str = "",
        situation: str = "", modifier: int = 0, dice: str = "", secret: bool = False,
        odds: bool = False,
    ) -> None:  # fmt: skip
        await play(call)
