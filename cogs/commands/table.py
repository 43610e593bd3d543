"""`/table`."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interaction.context import Call, answered
from cogs.interaction.dispatch import play, show
from cogs.render.message import Button, Page, notice
from cogs.render.result import commitment_line, result_page
from cogs.render.roster import table_page
from cogs.render.text import italic, line
from data.services import erasure, set_up
from data.store import prompts
from data.store.transaction import Saved
from rules.log.chain import commitment_to
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.table.request import PUBLIC
from rules.words import counted

_GAMES = [app_commands.Choice(name=game.title, value=name) for name, game in RULESETS.items()]


@app_commands.guild_only()
class Tables(commands.GroupCog, name="table", description="This channel's game"):
    @app_commands.command(description="Start a table in this channel, with you as its GM")
    @app_commands.choices(ruleset=_GAMES)
    @answered
    async def setup(
        self,
        call: Call,
        ruleset: str,
        copy_from: app_commands.AppCommandChannel | app_commands.AppCommandThread | None = None,
    ) -> None:
        source = copy_from.id if copy_from else None
        try:
            saved = await set_up.set_up(call.store, call.caller, ruleset, source)
        except set_up.AskFirst as ask:
            await ask_first(call, ask, "Start again", "setup")
        else:
            await _welcome(call, saved)

    @app_commands.command(description="Add or remove a GM")
    @answered
    async def gm(self, call: Call, member: discord.Member, remove: bool = False) -> None:
        if member.bot:
            raise Refusal("A bot cannot be a GM. Name a person.")
        await show(call, await set_up.change_gm(call.store, call.caller, member.id, remove=remove))

    @app_commands.command(description="Change a house rule")
    @answered
    async def rule(self, call: Call, name: str, value: str) -> None:
        await play(call)

    @app_commands.command(name="show", description="The game, its GMs and its house rules")
    @answered
    async def show_table(self, call: Call) -> None:
        table, _ = await call.table()
        await call.send(table_page(table, table.seen_by(PUBLIC)).message())

    @app_commands.command(
        name="new-fight", description="Clear chases, checks and turns. Damage and the log stay"
    )
    @answered
    async def new_fight(self, call: Call, remove_wrecks: bool = False) -> None:
        await play(call)

    @app_commands.command(description="Delete this table and its log, after asking")
    @answered
    async def forget(self, call: Call) -> None:
        table, _ = await call.table()
        await ask_first(call, erasure.ask_to_forget(table, call.caller), "Forget it", "forget")


async def confirm_forget(call: Call, prompt_id: int) -> None:
    table = await erasure.forget(call.store, call.caller, prompt_id)
    call.saved_as = "The table is forgotten"
    try:
        page = Page("This table is forgotten", [line("Its roster and its log are deleted.")])
        await call.send(page.message())
    finally:
        await call.bot.pins.take_down(table)


async def ask_first(call: Call, ask: set_up.AskFirst, label: str, route: str) -> None:
    prompt = await prompts.ask(call.store, call.caller, ask.prompt)
    buttons = [
        Button(label, f"{route}:{prompt}", discord.ButtonStyle.danger),
        Button("Cancel", f"cancel:{prompt}"),
    ]
    await call.send(notice(ask.question, buttons))


async def confirm_setup(call: Call, prompt_id: int) -> None:
    await _welcome(call, await set_up.confirm_set_up(call.store, call.caller, prompt_id))


async def cancel(call: Call, prompt_id: int) -> None:
    await prompts.use_up(call.store, call.caller, prompt_id)
    await call.reply.replace(notice("Cancelled. Nothing changed."))


async def _welcome(call: Call, saved: Saved) -> None:
    table = saved.table
    page = result_page(table.entry_seen_by(saved.entry, PUBLIC))
    copied = len(table.seen_by(PUBLIC).vehicles)
    page.body = [
        line(
            f"{counted(copied, 'vehicle')} copied."
            if copied
            else "Add vehicles with /vehicle add.",
            " /help shows how to play.",
        ),
        italic(table.game.credit),
        commitment_line(commitment_to(table.seed)),
    ]
    await show(call, saved, page.message())
