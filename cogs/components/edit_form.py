"""The `/vehicle edit` form."""

import discord

from cogs.components import forms
from cogs.interaction.context import Call
from cogs.interaction.dispatch import show
from data.services import playing
from data.store import prompts
from rules.refusal import Refusal
from rules.sheet.kinds import LONGEST_NAME
from rules.table.commands import edit_form
from rules.words import clip

_LONGEST_BOX = 4000


async def open_form(call: Call, name: str) -> None:
    table, viewer = await call.table()
    table.require_gm(call.caller.user_id, "edit vehicles")
    vehicle = table.seen_by(viewer).find(name)
    boxes = edit_form.boxes(vehicle)
    if len(boxes["stats"]) > _LONGEST_BOX:
        raise Refusal(f"{vehicle.name}'s stats are too long for a form. Use /vehicle set.")
    prompt = await prompts.ask(call.store, call.caller, vehicle.stored)
    form = discord.ui.Modal(title=clip(f"Edit {vehicle.name}", 45), custom_id=f"edit:{prompt}")
    long = {"style": discord.TextStyle.paragraph, "required": False}
    form.add_item(forms.text_box("Name", "name", default=boxes["name"], max_length=LONGEST_NAME))
    form.add_item(forms.text_box("Stats, one to a line", "stats", default=boxes["stats"], **long))
    form.add_item(forms.text_box("Notes", "notes", default=boxes["notes"] or None, **long))
    await call.reply.open_form(form)


async def submit(call: Call, prompt_id: int) -> None:
    answers = forms.answers(call.interaction)
    await show(call, await playing.submit_edit(call.store, call.caller, prompt_id, answers))
