"""The form into which a GM pastes a table, a row a line."""

from typing import Any

import discord

from cogs.components import forms
from cogs.interaction.context import Context
from cogs.interaction.dispatch import show
from cogs.render.custom_ids import RowsFormId
from data.services import playing
from data.store import prompts
from rules.declarations.table import TABLE_RULE
from rules.refusal import Refusal
from rules.table.commands.settings import find_rule
from rules.table.own_tables import TableRule
from rules.table.stage import Stage
from rules.words import clip


async def open_form(context: Context, name: str) -> None:
    table, viewer = await context.table()
    table.authorize(TABLE_RULE, context.caller.user_id)
    rule = find_rule(table.game, name)
    if not isinstance(rule, TableRule):
        raise Refusal(f"Add a value for {rule.name}: {rule.kind.accepts()}; or default.")
    rows = rule.as_it_stands(Stage[Any](table.seen_by(viewer).scene, viewer)).lines()
    prompt = await prompts.ask(context.store, context.caller, {"name": rule.name})
    form = discord.ui.Modal(
        title=clip(f"Table: {rule.name}", 45), custom_id=str(RowsFormId(prompt))
    )
    box = {"style": discord.TextStyle.paragraph, "default": "\n".join(rows)}
    form.add_item(forms.text_box("A row a line, or: default", "rows", **box))
    await context.reply.open_form(form)


async def submit(context: Context, form: RowsFormId) -> None:
    rows = forms.answers(context.interaction)["rows"]
    await show(
        context, await playing.submit_rows(context.store, context.caller, form.prompt_id, rows)
    )
