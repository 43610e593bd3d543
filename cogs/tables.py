"""`/table`."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.call import Call, answered
from cogs.render.message import Button, notice
from cogs.render.result import commitment_line, result_page
from cogs.render.roster import table_page
from cogs.render.text import italic, line
from cogs.results import play, show
from data import admin, prompts
from data.store import Saved
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.table.chain import commitment_to
from rules.table.request import PUBLIC

_GAMES = [app_commands.Choice(name=game.title, value=name) for name, game in RULESETS.items()]


@app_commands.guild_only()
class Tables(commands.GroupCog, name="table", description="This channel's game"):
    @app_commands.command(description="Start a table in this channel, with you as its GM")
    @app_commands.choices(ruleset=_GAMES)
    @answered
    async def setup(self, call: Call, ruleset: str) -> None:
        try:
            saved = await admin.set_up(call.store, call.caller, ruleset)
        except admin.AskFirst as ask:
            await ask_first(call, ask, "Start again", "setup")
        else:
            await _welcome(call, saved)

    @app_commands.command(description="Add or remove a GM")
    @answered
    async def gm(self, call: Call, member: discord.Member, remove: bool = False) -> None:
        if member.bot:
            raise Refusal("A bot cannot be a GM. Name a person.")
        await show(call, await admin.change_gm(call.store, call.caller, member.id, remove=remove))

    @app_commands.command(description="Change a house rule")
    @answered
    async def rule(self, call: Call, name: str, value: str) -> None:
        await play(call)

    @app_commands.command(name="show", description="The game, its GMs and its house rules")
    @answered
    async def show_table(self, call: Call) -> None:
        table, _ = await call.table()
        await call.send(table_page(table, table.seen_by(PUBLIC)).message())


async def ask_first(call: Call, ask: admin.AskFirst, label: str, route: str) -> None:
    prompt = await prompts.ask(call.store, call.caller, ask.prompt)
    buttons = [
        Button(label, f"{route}:{prompt}", discord.ButtonStyle.danger),
        Button("Cancel", f"cancel:{prompt}"),
    ]
    await call.send(notice(ask.question, buttons))


async def confirm_setup(call: Call, prompt_id: int) -> None:
    await _welcome(call, await admin.confirm_set_up(call.store, call.caller, prompt_id))


async def cancel(call: Call, prompt_id: int) -> None:
    await prompts.use_up(call.store, call.caller, prompt_id)
    await call.reply.replace(notice("Cancelled. Nothing changed."))


async def _welcome(call: Call, saved: Saved) -> None:
    table = saved.table
    page = result_page(table.entry_seen_by(saved.entry, PUBLIC))
    page.body = [
        line("Add vehicles with /vehicle add. /help shows how to play."),
        italic(table.game.credit),
        commitment_line(commitment_to(table.seed)),
    ]
    await show(call, saved, page.message())
