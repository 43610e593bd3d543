"""`/roll`: logged at a table, and simply rolled anywhere else."""

from typing import Any

from cogs.interaction.context import Context
from cogs.interaction.dispatch import play, roll_without_a_table
from data.errors import NoTable
from rules.declarations.fight import ROLL


async def roll(context: Context, **options: Any) -> None:
    try:
        await play(context, ROLL, **options)
    except NoTable:
        await roll_without_a_table(context, options)
