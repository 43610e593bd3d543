"""The buttons under a result."""

import discord

from cogs.components import forms
from cogs.interaction.context import Call
from cogs.interaction.dispatch import show
from cogs.render.message import CHOICES
from data.services import playing
from rules.common.collision import PEDESTRIAN
from rules.dice.cup import Cup
from rules.dice.trail import Trail
from rules.sheet.vehicle import Vehicle
from rules.table.play import Play
from rules.table.request import Request
from rules.words import clip


async def press(call: Call, interaction_id: int, place: int) -> None:
    submitted = call.interaction.type is discord.InteractionType.modal_submit
    answers = forms.answers(call.interaction) if submitted else {}
    button = playing.Button(interaction_id, place)
    await show(call, await playing.press(call.store, call.caller, button, answers))


async def ask(call: Call, interaction_id: int, place: int) -> None:
    """Put the offer's questions in a form, whose answers come back to `press`."""
    table, offer = await playing.peek(
        call.store, call.caller, playing.Button(interaction_id, place)
    )
    viewer = table.viewer(call.caller.user_id)
    seen = table.seen_by(viewer)
    # Refuse now, sooner than after the form is filled in.
    request = Request(offer["command"], {"vehicle": [offer["vehicle"]]}, viewer)
    Play[Vehicle](table.game, table.scene, request, Trail(Cup(playing.system_dice))).actor()

    others = [each.name for each in seen.vehicles if each.id != offer["vehicle"]]
    targets = list(dict.fromkeys([*table.game.obstacles, PEDESTRIAN, *others]))
    form = discord.ui.Modal(
        title=clip(offer["label"], 45), custom_id=f"offer:{interaction_id}:{place}"
    )
    for question in offer["asks"]:
        label, name = question["label"], question["option"]
        if "choices" in question:
            form.add_item(forms.menu(label, name, question["choices"]))
        elif len(targets) <= CHOICES:
            form.add_item(forms.menu(label, name, [[each, each] for each in targets]))
        else:
            form.add_item(forms.text_box(label, name, default=targets[0]))
    await call.reply.open_form(form)
