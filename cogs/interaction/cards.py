"""Drawing a member's card from the table as it now stands."""

from dataclasses import replace

from cogs.interaction.context import Context
from cogs.interaction.turns import gms_buttons
from cogs.render.card.controls import Controls, View
from cogs.render.card.page import card_page
from cogs.render.message import Message
from data.store import history
from rules.card.card import Card, Settings
from rules.card.chances import queries
from rules.card.outlook import Outlook
from rules.card.seat import playable
from rules.refusal import Refusal


async def card_message(
    context: Context,
    vehicle: int | str | None = None,
    settings: Settings | None = None,
    *,
    view: View = View.MAIN,
    page: int = 0,
    notice: str = "",
) -> Message:
    """`vehicle` is an id from an earlier card, or a name as typed. Unset, the likeliest."""
    table, viewer = await context.table()
    shown = table.shown_to(viewer)
    theirs = playable(table.game, shown.scene, viewer)
    by_id = {each.id: each for each in theirs}
    if isinstance(vehicle, str):
        named = shown.find(vehicle)
        vehicle = (shown.crews.driven_by(named) or named).id
        if vehicle not in by_id:
            raise Refusal(f"{named.name} is not assigned to you. /play alone opens your own card.")
    if vehicle not in by_id:
        vehicle, settings = theirs[0].id, None
    outlook = Outlook(table.game, shown.scene, viewer, vehicle)
    driver = shown.crews.driver(outlook.vehicle)
    ids = list(dict.fromkeys([vehicle, *([driver.sheet.id] if driver else [])]))
    last_used, since = await history.of(context.store, table, viewer, ids)
    card = Card(outlook, settings) if settings else Card.opened(outlook, last_used)

    controls = Controls(card, table.number, page)
    views = {View.MAIN: controls.main, View.SPEED: controls.speed}
    menus, buttons = controls.more(theirs) if view is View.MORE else views[view]()
    if viewer.gm and view is View.MAIN:
        buttons += gms_buttons(table)
    asked = list(queries(card))
    chances = await context.resources.card_odds.of(shown, asked, to_gm=viewer.gm)
    answers = list(zip(asked, chances, strict=True))
    message = card_page(shown, card, since, notice, answers).message(private=True, buttons=buttons)
    return replace(message, menus=menus)
