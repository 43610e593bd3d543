"""`/vehicle show` and `/vehicle edit`. The group's other commands are rules."""

from cogs.components import edit_form
from cogs.interaction.context import Context
from cogs.render.roster import vehicle_page
from rules.table.request import PUBLIC


async def show_vehicle(context: Context, vehicle: str) -> None:
    table, viewer = await context.table()
    found = table.seen_by(viewer).find(vehicle)
    shown = table.shown_to(viewer if found.hidden else PUBLIC)
    await context.send(vehicle_page(shown, found).message(private=found.hidden))


async def edit(context: Context, vehicle: str) -> None:
    await edit_form.open_form(context, vehicle)
