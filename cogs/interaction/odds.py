"""`odds:true`, and the "Roll it" button under the answer."""

from typing import Any

import discord

from cogs.interaction.context import Call
from cogs.render.message import Button
from cogs.render.odds import odds_page
from data.errors import NoTable
from data.store import prompts
from rules.forecast import footing
from rules.registry import RULESETS
from rules.table.request import GM, Request
from rules.table.scene import Scene
from rules.view import see_scene


async def show_odds(call: Call, command: str, options: dict[str, Any]) -> None:
    table = await call.store.find(call.caller.channel_id)
    if table:
        game, viewer = table.game, table.viewer(call.caller.user_id)
    elif command == "roll":
        game, viewer = next(iter(RULESETS.values())), GM  # it is the same in any game
    else:
        raise NoTable
    seen = see_scene(table.scene if table else Scene(), viewer)
    request = Request(command, options, viewer)
    asked = {"command": command, "options": options, "footing": footing(game, seen, request)}
    odds = await call.bot.odds.compute(call.caller.user_id, game.name, seen, request)
    prompt = await prompts.ask(call.store, call.caller, asked)
    button = Button(
        "Roll it", f"{'roll' if table else 'free'}:{prompt}", discord.ButtonStyle.primary
    )
    await call.send(odds_page(request, odds).message(private=True, buttons=[button]))
