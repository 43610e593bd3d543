"""Routing clicks and forms. An id holds all that is needed, so each works after a restart."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.ext import commands

from cogs.commands import about, log, roll, table, undo
from cogs.components import edit_form, offers
from cogs.interaction import dispatch
from cogs.interaction.context import Call

# An id is a route and its whole-number arguments, joined by colons.
_ROUTES: dict[str, Callable[..., Awaitable[None]]] = {
    "offer": offers.press,
    "ask": offers.ask,
    "roll": dispatch.roll_it,
    "free": roll.roll_it_without_a_table,
    "log": log.turn_page,
    "setup": table.confirm_setup,
    "forget": table.confirm_forget,
    "reveal": undo.reveal,
    "edit": edit_form.submit,
    "erase": about.erase,
    "cancel": table.cancel,
}


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        route, *arguments = data.get("custom_id", "").split(":")
        if handle := _ROUTES.get(route):
            await Call(interaction).run(lambda call: handle(call, *map(int, arguments)))
