"""Making a request, and telling each audience what it may know of the result."""

from dataclasses import replace
from functools import partial
from typing import Any

from cogs.background.access import CALL_FAILED, Access
from cogs.interaction.context import Context
from cogs.interaction.members import check_in_server
from cogs.interaction.odds import show_odds
from cogs.interaction.reply import CannotPost
from cogs.render import pictures
from cogs.render.illustrated import with_picture
from cogs.render.message import Message, Page, notice
from cogs.render.result import result_buttons, result_page, trail_lines
from cogs.render.road.pages import move_page
from cogs.render.text import key_lines, mentions
from cogs.render.threads import not_logged
from data.services import playing
from data.services.system_dice import system_dice
from data.store.transaction import Saved
from rules.declarations.command import Command
from rules.declarations.options import ODDS, REMOVE
from rules.dice.cup import Cup
from rules.dice.trail import TYPED_MARK, Trail
from rules.road.sketch import ROAD
from rules.table.commands.free_roll import free_roll
from rules.table.request import PUBLIC
from rules.view import SeenEntry, see_entry


async def play(context: Context, command: Command, **options: Any) -> None:
    """Put a slash command, as typed, before the rules."""
    if options.pop(ODDS.name, False):
        await show_odds(context, command, options)
        return
    player = options.pop("player", None)  # the rules know only seats
    if player and not options.get(REMOVE.name):
        check_in_server(player)
    saved = await playing.play(
        context.store, context.caller, command, options, player and player.id
    )
    await show(context, saved)


async def roll_without_a_table(context: Context, options: dict[str, Any]) -> None:
    trail = Trail(Cup(system_dice, options.get("dice", "")))
    headline = free_roll(options["expression"], trail)
    trail.report_left_over()
    footer = f"{TYPED_MARK} typed in" if any(die.typed for die in trail.cup.dealt) else ""
    page = Page(headline, sections=[("Trail", trail_lines(trail.steps))], footer=footer)
    if parent := await context.parent_table():
        page.body = [*page.body, not_logged(parent.channel_id)]
    await context.send(page.message(private=bool(options.get("secret"))))


async def show(context: Context, saved: Saved, instead: Message | None = None) -> None:
    """`instead` is a public message that stands for the entry's own."""
    table, entry = saved.table, saved.entry
    context.saved_as = f"That is saved as entry {entry.number} (/log show number:{entry.number})"
    message_id = None
    try:
        message_id = await (context.send(instead) if instead else _tell_everyone(context, saved))
    finally:
        context.resources.pins.replied(context.interaction, table, message_id)
    viewer = table.viewer(context.caller.user_id)
    if saved.sequel and viewer.gm:
        await context.send(await result_message(see_entry(saved.sequel, viewer), private=True))
    if saved.outcome.gm_note:
        await context.say(saved.outcome.gm_note)


async def _tell_everyone(context: Context, saved: Saved) -> int | None:
    """Gives the public message's id."""
    public = see_entry(saved.entry, PUBLIC)
    if public.secret:
        return await _tell_in_halves(context, saved, public)
    return await context.send(await _public_message(saved, public))


async def _tell_in_halves(context: Context, saved: Saved, public: SeenEntry) -> int | None:
    """The caller first, and then the channel, whether or not the caller could be reached."""
    try:
        if own := await _private_half(context, saved, public):
            await context.send(own)
    except CALL_FAILED as error:
        await context.own_up(error)
    if not public.has_news:
        return None
    message = await _public_message(saved, public)
    if not context.reply.shows_options:
        return await context.send(message)
    try:
        return await context.reply.post(message)
    except CannotPost:
        access = Access.of(context.interaction)
        advice = (
            "The channel has not been told, as I cannot post here and a reply would show what you "
            f"typed. Players can read their part with /log show number:{public.number}."
        )
        await context.send(access.advise(f"{advice} {access.remedy()}"))
        return None


async def _private_half(context: Context, saved: Saved, public: SeenEntry) -> Message | None:
    """None where the public half can be the answer, and there is nothing to add to it."""
    entry, viewer = saved.entry, saved.table.viewer(context.caller.user_id)
    if viewer.gm:
        return await result_message(see_entry(entry, viewer), private=True)
    if saved.outcome.receipt or entry.content["options"].get("secret"):
        receipt = saved.outcome.receipt or "Rolled in secret."
        return notice(f"{receipt} A GM can read it with /log show number:{entry.number}.")
    if context.reply.shows_options or not public.has_news:
        return notice(f"Saved as entry {entry.number}.")
    return None


async def _public_message(saved: Saved, public: SeenEntry) -> Message:
    message = await result_message(public)
    if pinged := saved.table.members(tuple(saved.outcome.pings)):
        message.content, message.pings = mentions(pinged).markdown, pinged
    return message


async def result_message(entry: SeenEntry, *, private: bool = False) -> Message:
    as_message = partial(Page.message, private=private, buttons=result_buttons(entry))
    picture = entry.picture
    if picture is None:
        return as_message(result_page(entry))
    if picture["kind"] == ROAD:
        return await with_picture(as_message(move_page(entry)), picture)
    page, key = result_page(entry), key_lines(pictures.legend(picture))
    with_key = replace(page, sections=[*page.sections, ("In the picture", key)])
    return await with_picture(as_message(with_key), picture, partial(as_message, page))
