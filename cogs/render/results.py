"""One message for the entries of one interaction: an action, say, and the turn that it passes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cogs.render import pictures
from cogs.render.illustrated import with_picture
from cogs.render.message import UNNAMED, Button, Message, Page
from cogs.render.next_step import card_buttons
from cogs.render.result import result_buttons, result_page
from cogs.render.road.pages import move_page
from cogs.render.text import bold, key_lines
from cogs.render.turn import turn_buttons
from rules.road.sketch import ROAD
from rules.view import SeenEntry


async def result_message(*entries: SeenEntry, private: bool = False) -> Message:
    """Of their pictures, the last is shown."""
    as_message = partial(Page.message, private=private, buttons=_buttons(entries))
    drawn = next((each for each in reversed(entries) if each.picture), None)
    if drawn is None or drawn.picture is None:
        return as_message(_joined([result_page(each) for each in entries]))
    if drawn.picture["kind"] == ROAD:
        pages = [move_page(each) if each is drawn else result_page(each) for each in entries]
        return await with_picture(as_message(_joined(pages)), drawn.picture)
    page = _joined([result_page(each) for each in entries])
    key = key_lines(pictures.legend(drawn.picture))
    with_key = replace(page, sections=[*page.sections, ("In the picture", key)])
    return await with_picture(as_message(with_key), drawn.picture, partial(as_message, page))


def _joined(pages: Sequence[Page]) -> Page:
    first, *later = pages
    if not later:
        return first
    sections = list(first.sections)
    for page in later:
        sections += [(UNNAMED, [bold(page.title), *page.body]), *page.sections]
    return replace(first, sections=sections)


def _buttons(entries: Sequence[SeenEntry]) -> list[Button]:
    """Once the turn has passed, nobody is invited to go again."""
    turn = turn_buttons(entries)
    offers = [button for each in entries for button in result_buttons(each, again=not turn)]
    return [*turn, *card_buttons(entries, has_play=bool(turn)), *offers]
