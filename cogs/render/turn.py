"""The buttons of a message that begins a turn."""

from collections.abc import Sequence

import discord

from cogs.render.custom_ids import PlayId, RunNpcsId
from cogs.render.message import Button
from rules.view import SeenEntry

PLAY = Button("Play", PlayId(), discord.ButtonStyle.success)


def turn_buttons(entries: Sequence[SeenEntry]) -> list[Button]:
    return [PLAY] if any(each.begins_a_turn for each in entries) else []


def run_npcs(round_number: int, place: int) -> Button:
    return Button("Run NPCs", RunNpcsId(round_number, place), discord.ButtonStyle.primary)
