"""`/vehicle`."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.components import edit_form
from cogs.interaction.context import Call, answered
from cogs.interaction.dispatch import play
from cogs.render.roster import vehicle_page
from rules.table.request import PUBLIC


@app_commands.guild_only()
class Vehicles(commands.GroupCog, name="vehicle", description="The vehicles on the roster"):
    @app_commands.command(description="Put a vehicle on the roster")
    @answered
    async def add(
        self,
        call: Call,
        name: str,
        template: str = "",
        stats: str = "",
        player: discord.Member | None = None,
        hidden: bool = False,
        count: int = 1,
    ) -> None:
        await play(call, player)

    @app_commands.command(description="Change any stat, damage included")
    @answered
    async def set(self, call: Call, vehicle: str, stats: str) -> None:
        await play(call)

    @app_commands.command(description="Change a vehicle in a form")
    @answered
    async def edit(self, call: Call, vehicle: str) -> None:
        await edit_form.open_form(call, vehicle)

    @app_commands.command(description="Mend one system, or everything")
    @answered
    async def repair(self, call: Call, vehicle: str, system: str = "") -> None:
        await play(call)

    @app_commands.command(description="Take vehicles off the roster")
    @answered
    async def remove(self, call: Call, vehicle: str) -> None:
        await play(call)

    @app_commands.command(description="Let a player act with a vehicle")
    @answered
    async def assign(
        self, call: Call, vehicle: str, player: discord.Member, remove: bool = False
    ) -> None:
        await play(call, player)

    @app_commands.command(description="A vehicle's stats, damage and crew")
    @answered
    async def show(self, call: Call, vehicle: str) -> None:
        table, viewer = await call.table()
        found = table.seen_by(viewer).find(vehicle)
        seen = table.seen_by(viewer if found.hidden else PUBLIC)
        await call.send(vehicle_page(table, seen, found).message(private=found.hidden))
