"""Making a request, and telling each audience what it may know of the result."""

import asyncio
import logging
from typing import Any

import discord

from cogs.interaction.context import Call
from cogs.interaction.odds import show_odds
from cogs.render import pictures
from cogs.render.message import Message, attachment, notice
from cogs.render.result import result_buttons, result_page
from cogs.render.text import code, line, mentions
from data.services import playing
from data.store.transaction import Saved
from rules.table.request import PUBLIC
from rules.view import SeenEntry

log = logging.getLogger(__name__)


def typed_options(call: Call) -> dict[str, Any]:
    """The command's options as given. A member is not among them: the rules know only seats."""
    return {
        name: value for name, value in call.interaction.namespace if isinstance(value, str | int)
    }


async def play(call: Call, player: discord.Member | None = None) -> None:
    """Put the slash command, as typed, before the rules."""
    assert call.interaction.command is not None
    command, options = call.interaction.command.qualified_name, typed_options(call)
    if options.pop("odds", False):
        await show_odds(call, command, options)
        return
    player_id = player.id if player else None
    await show(call, await playing.play(call.store, call.caller, command, options, player_id))


async def roll_it(call: Call, prompt_id: int) -> None:
    await show(call, await playing.roll_it(call.store, call.caller, prompt_id))


async def show(call: Call, saved: Saved, instead: Message | None = None) -> None:
    """`instead` is a public message that stands for the entry's own."""
    table, entry = saved.table, saved.entry
    call.saved_as = f"That is saved as entry {entry.number} (/log show number:{entry.number})"
    message_id = None
    try:
        message_id = await (call.send(instead) if instead else _tell_everyone(call, saved))
    finally:
        call.bot.pins.replied(call.interaction, table, message_id)


async def _tell_everyone(call: Call, saved: Saved) -> int | None:
    """The caller first, where they get more than the channel. Gives the public message's id."""
    table, entry = saved.table, saved.entry
    viewer, public = table.viewer(call.caller.user_id), table.entry_seen_by(entry, PUBLIC)
    if public.secret and viewer.gm:
        await call.send(await result_message(table.entry_seen_by(entry, viewer), private=True))
    elif public.secret and (saved.outcome.receipt or entry.content["options"].get("secret")):
        receipt = saved.outcome.receipt or "Rolled in secret."
        await call.send(notice(f"{receipt} A GM can read it with /log show number:{entry.number}."))
    elif not public.has_news:
        await call.send(notice(f"Saved as entry {entry.number}."))
    if not public.has_news:
        return None
    message = await result_message(public)
    if pinged := table.members(tuple(saved.outcome.pings)):
        message.content, message.pings = mentions(pinged).markdown, pinged
    return await call.send(message)


async def result_message(entry: SeenEntry, *, private: bool = False) -> Message:
    page, buttons = result_page(entry), result_buttons(entry)
    in_words = page.message(private=private, buttons=buttons)
    if entry.picture is None:
        return in_words
    try:
        png = await asyncio.to_thread(pictures.draw, entry.picture)
        key = [
            line(code(letter), text, between=" ") for letter, text in pictures.legend(entry.picture)
        ]
    except Exception:
        log.exception("Could not draw entry %s", entry.number)
        return in_words
    page.sections = [*page.sections, ("In the picture", key)]
    message = page.message(private=private, buttons=buttons)
    assert message.embed
    message.embed.set_image(url="attachment://picture.png")
    message.files.append(attachment("picture.png", png))
    message.plainer = in_words
    return message
