"""`/play`."""

from cogs.interaction.cards import card_message
from cogs.interaction.context import Context


async def open_card(context: Context, vehicle: str | None = None) -> None:
    await context.send(await card_message(context, vehicle))
