"""`/road show`. The rest of `/road` goes to the referee."""

from cogs.interaction.context import Context
from cogs.render.illustrated import with_picture
from cogs.render.road.pages import picture_of, road_page
from rules.refusal import Refusal


async def show_road(context: Context) -> None:
    table, viewer = await context.table()
    shown = table.shown_to(viewer)
    picture = picture_of(shown)
    if picture is None:
        raise Refusal(
            "No road is laid here. A GM lays one with /road start, such as "
            "/road start layout:1200 finish."
            if table.game.road
            else f"{table.game.title} is played without a road. /roster show has every chase."
        )
    await context.send(await with_picture(road_page(shown).message(private=True), picture))
