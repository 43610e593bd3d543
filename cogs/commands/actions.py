"""The commands of a fight. Each only declares its options: the table's game gives them meaning."""

from discord import app_commands
from discord.ext import commands

from cogs.interaction.context import Call, answered
from cogs.interaction.dispatch import play


class Actions(commands.Cog):
    @app_commands.command(description="Drive into a vehicle, a person or an obstacle")
    @app_commands.guild_only()
    @answered
    async def ram(
        self, call: Call, vehicle: str, target: str, angle: str = "", speed: str = "",
        situation: str = "", modifier: int = 0, dice: str = "", secret: bool = False,
        odds: bool = False,
    ) -> None:  # fmt: skip
        await play(call)

    @app_commands.command(description="Try a manoeuvre, or make a control check")
    @app_commands.guild_only()
    @answered
    async def skid(
        self, call: Call, vehicle: str, maneuver: str = "", speed: str = "", situation: str = "",
        modifier: int = 0, dice: str = "", secret: bool = False, odds: bool = False,
    ) -> None:  # fmt: skip
        await play(call)

    @app_commands.command(name="vehicle-hit", description="Shoot at a vehicle, or apply a hit")
    @app_commands.guild_only()
    @answered
    async def vehicle_hit(
        self, call: Call, target: str, damage: str = "", attacker: str = "", attack: int = 0,
        distance: str = "", occupant: str = "", situation: str = "", modifier: int = 0,
        dice: str = "", secret: bool = False, odds: bool = False,
    ) -> None:  # fmt: skip
        await play(call)

    @app_commands.command(description="Play one action of a chase or race")
    @app_commands.guild_only()
    @answered
    async def escape(
        self, call: Call, vehicle: str, pursuer: str = "", maneuver: str = "", distance: str = "",
        speed: str = "", pursuer_situation: str = "", situation: str = "", modifier: int = 0,
        dice: str = "", secret: bool = False, odds: bool = False,
    ) -> None:  # fmt: skip
        await play(call)

    @app_commands.command(description="Change a vehicle's speed, with no roll")
    @app_commands.guild_only()
    @answered
    async def speed(self, call: Call, vehicle: str, to: str) -> None:
        await play(call)
