"""The Roll it button, under odds."""

from cogs.interaction.context import Context
from cogs.interaction.dispatch import roll_without_a_table, show
from cogs.render.custom_ids import RollItId, RollItWithoutATableId
from data.services import playing
from data.store import prompts


async def at_a_table(context: Context, pressed: RollItId) -> None:
    await show(context, await playing.roll_it(context.store, context.caller, pressed.prompt_id))


async def without_a_table(context: Context, pressed: RollItWithoutATableId) -> None:
    asked = await prompts.use_up(context.store, context.caller, pressed.prompt_id)
    await roll_without_a_table(context, asked["options"])
