"""One interaction, from the moment it is let in until it is answered."""

import contextlib
import functools
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

import discord
from discord.ext import commands

from cogs.interaction.reply import Reply
from cogs.render.message import Message, notice
from data.errors import AlreadyHandled, MaybeSaved, NotSaved
from data.store.table import Caller, Table
from rules.refusal import Refusal
from rules.table.request import Viewer

if TYPE_CHECKING:
    from cogs.app.client import Fishtail

log = logging.getLogger(__name__)

P = ParamSpec("P")
CogT = TypeVar("CogT", bound=commands.Cog)


def client_of(interaction: discord.Interaction) -> "Fishtail":
    return cast("Fishtail", interaction.client)


class Call:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.bot = client_of(interaction)
        self.store = self.bot.store
        self.reply = Reply(interaction, self.bot.settings.defer_after)
        self.caller = Caller(
            interaction.id,
            interaction.channel_id or 0,
            interaction.user.id,
            interaction.guild_id or 0,
            getattr(interaction.channel, "parent_id", None),
            interaction.permissions.manage_channels,
        )
        self.saved_as: str | None = None  # what to say has been stored, should the reply fail

    async def table(self) -> tuple[Table, Viewer]:
        table = await self.store.table(self.caller.channel_id)
        return table, table.viewer(self.caller.user_id)

    async def send(self, message: Message) -> int | None:
        try:
            return await self.reply.send(message)
        except discord.HTTPException as error:
            if message.plainer is None:
                raise
            log.warning("Sending a result without its picture: %s", error)
            return await self.reply.send(message.plainer)

    async def run(self, work: Callable[["Call"], Awaitable[None]]) -> None:
        """The one error handler."""
        try:
            with self.bot.door.admit(self.caller):
                try:
                    await work(self)
                except (Refusal, AlreadyHandled):
                    raise
                except Exception as error:
                    await self._say(self._report(error))
        except AlreadyHandled:
            log.info("Interaction %s was delivered again, and ignored", self.interaction.id)
        except Refusal as refusal:
            await self._say(str(refusal))
        finally:
            await self.reply.stop_timer()

    def _report(self, error: Exception) -> str:
        reference = secrets.token_hex(4)
        log.error("Reference %s, in channel %s", reference, self.caller.channel_id, exc_info=error)
        if self.saved_as:
            what = f"{self.saved_as}, but I could not show the result. Do not repeat the command."
        elif isinstance(error, MaybeSaved):
            what = "I lost the database while saving. Look in /log show before you try again."
        elif isinstance(error, NotSaved):
            what = "The database is busy, full or out of reach, so nothing changed. Try again soon."
        else:
            what = "Something went wrong on my side, and nothing changed."
        return f"{what} Whoever hosts the bot can look up reference {reference}."

    async def _say(self, text: str) -> None:
        with contextlib.suppress(discord.HTTPException, OSError):
            await self.send(notice(text))


def answered(
    command: Callable[Concatenate[CogT, Call, P], Awaitable[None]],
) -> Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Hand a command a `Call` in place of its interaction."""

    @functools.wraps(command)
    async def callback(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await Call(interaction).run(lambda call: command(cog, call, *args, **kwargs))

    return callback
