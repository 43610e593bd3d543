"""`/help` and `/privacy`."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interaction.context import Call, answered
from cogs.render.help import help_page
from cogs.render.message import Button, Page, notice
from cogs.render.text import line, link
from data.services import erasure

_PRIVACY = [
    (
        "What is stored",
        "For each table: its server and channel, its vehicles and house rules, and a log of what "
        "was typed into commands, when, and by whose Discord id. Also the ids of its GMs and "
        "players. No names, no avatars, and no chat messages.",
    ),
    (
        "Who sees it",
        "Members of the channel, with /log; secrets only its GMs. Whoever hosts the bot can read "
        "its database. Nothing is sent anywhere else.",
    ),
    (
        "For how long",
        "Until a GM uses /table forget, or 30 days after the channel is deleted or the bot is "
        "removed from the server.",
    ),
    (
        "Erasing yourself",
        "The button takes your id out of every table's log, for good. The entries stay, with no "
        "name on them. You remain a GM, or assigned to a vehicle, until that is changed. Messages "
        "in Discord and files already exported are not affected.",
    ),
]


class About(commands.Cog):
    @app_commands.command(description="How to play, and this game's manoeuvres, stats and rules")
    @answered
    async def help(self, call: Call, topic: str | None = None) -> None:
        table = await call.store.find(call.caller.channel_id)
        await call.send(help_page(table.game if table else None, topic).message(private=True))

    @app_commands.command(description="What is stored, and how to take yourself out of the log")
    @answered
    async def privacy(self, call: Call) -> None:
        url = call.bot.settings.privacy_url
        body = [link("This host's privacy policy", url)] if url else []
        page = Page("Privacy", body, [(name, [line(text)]) for name, text in _PRIVACY])
        button = Button("Erase me from the log", "erase", discord.ButtonStyle.danger)
        await call.send(page.message(private=True, buttons=[button]))


async def erase(call: Call) -> None:
    erased = await erasure.erase_member(call.store, call.caller.user_id)
    call.saved_as = "You are erased from the log"
    done = f"Done. Entries that named you: {erased}." if erased else "No entry names you."
    await call.reply.replace(notice(done))
