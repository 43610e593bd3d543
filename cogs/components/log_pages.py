"""A page of the log, and the buttons that turn it."""

from cogs.interaction.context import Context
from cogs.render.custom_ids import LogPageId
from cogs.render.log import log_page
from cogs.render.message import Button, Message
from data.store import log
from data.store.table import Table


async def page_message(context: Context, table: Table, query: log.Query) -> Message:
    viewer = table.viewer(context.caller.user_id)
    page = await log.page(context.store, table, viewer, query)
    filters, buttons = (query.vehicle_id, query.user_id), []
    if page.entries and page.has_newer:
        buttons.append(Button("Newer", LogPageId(*filters, before=0, after=page.entries[0].number)))
    if page.entries and page.has_older:
        buttons.append(
            Button("Older", LogPageId(*filters, before=page.entries[-1].number, after=0))
        )
    return log_page(table.shown_to(viewer), page.entries).message(private=True, buttons=buttons)


async def turn_page(context: Context, pressed: LogPageId) -> None:
    table, _ = await context.table()
    query = log.Query(pressed.vehicle_id, pressed.user_id, pressed.before, pressed.after)
    await context.reply.replace(await page_message(context, table, query))
