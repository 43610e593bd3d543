"""`/roll`: logged at a table, and simply rolled anywhere else."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from cogs.interaction.context import Call, answered
from cogs.interaction.dispatch import play, typed_options
from cogs.render.message import Page
from cogs.render.result import trail_lines
from data.errors import NoTable
from data.services.playing import system_dice
from data.store import prompts
from rules.dice.cup import Cup
from rules.dice.trail import TYPED_MARK, Trail
from rules.table.commands.free_roll import free_roll


class Dice(commands.Cog):
    @app_commands.command(description="Roll any dice")
    @answered
    async def roll(
        self, call: Call, expression: str, dice: str = "", secret: bool = False, odds: bool = False
    ) -> None:
        try:
            await play(call)
        except NoTable:
            await roll_without_a_table(call, typed_options(call))


async def roll_it_without_a_table(call: Call, prompt_id: int) -> None:
    asked = await prompts.use_up(call.store, call.caller, prompt_id)
    await roll_without_a_table(call, asked["options"])


async def roll_without_a_table(call: Call, options: dict[str, Any]) -> None:
    trail = Trail(Cup(system_dice, options.get("dice", "")))
    headline = free_roll(options["expression"], trail)
    trail.report_left_over()
    footer = f"{TYPED_MARK} typed in" if any(die.typed for die in trail.cup.dealt) else ""
    page = Page(headline, sections=[("Trail", trail_lines(trail.steps))], footer=footer)
    await call.send(page.message(private=bool(options.get("secret"))))
