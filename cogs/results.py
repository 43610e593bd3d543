"""Making a request, and telling each audience what it may know of the result."""

from typing import Any

import discord

from cogs.call import Call
from cogs.render.message import Message, notice
from cogs.render.result import result_buttons, result_page
from data import playing
from data.store import Saved
from rules.table.request import PUBLIC
from rules.table.view import SeenEntry


def typed_options(call: Call) -> dict[str, Any]:
    """The command's options as given. A member is not among them: the rules know only seats."""
    return {
        name: value for name, value in call.interaction.namespace if isinstance(value, str | int)
    }


async def play(call: Call, player: discord.Member | None = None) -> None:
    """Put the slash command, as typed, before the rules."""
    assert call.interaction.command is not None
    command, player_id = call.interaction.command.qualified_name, player.id if player else None
    await show(
        call, await playing.play(call.store, call.caller, command, typed_options(call), player_id)
    )


async def show(call: Call, saved: Saved, instead: Message | None = None) -> None:
    """`instead` is a public message that stands for the entry's own."""
    table, entry = saved.table, saved.entry
    call.saved_as = f"That is saved as entry {entry.number} (/log show number:{entry.number})"
    viewer, public = table.viewer(call.caller.user_id), table.entry_seen_by(entry, PUBLIC)
    if instead:
        await call.send(instead)
        return
    if public.secret and viewer.gm:
        await call.send(await result_message(table.entry_seen_by(entry, viewer), private=True))
    elif public.secret and (saved.outcome.receipt or entry.content["options"].get("secret")):
        receipt = saved.outcome.receipt or "Rolled in secret."
        await call.send(notice(f"{receipt} A GM can read it with /log show number:{entry.number}."))
    elif not public.has_news:
        await call.send(notice(f"Saved as entry {entry.number}."))
    if public.has_news:
        await call.send(await result_message(public))


async def result_message(entry: SeenEntry, *, private: bool = False) -> Message:
    return result_page(entry).message(private=private, buttons=result_buttons(entry))
