"""`/undo`."""

from cogs.interaction.context import Context
from cogs.interaction.dispatch import show
from data.services import undoing


async def undo(context: Context, number: int | None = None) -> None:
    await show(context, await undoing.undo(context.store, context.caller, number))
