"""Answering one interaction: in a single call when quick, after a private deferral when not.

Should the interaction be lost, what is public goes to the channel as a message of the bot's own.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from http import HTTPStatus
from typing import TypeVar

import discord

from cogs.background.access import CALL_FAILED, Access
from cogs.render.message import Message, notice
from cogs.render.text import line, mentions

log = logging.getLogger(__name__)

T = TypeVar("T")

LARGE_UPLOAD = 128 * 1024  # a second on a slow line, and uploading counts against Discord's three
_ALREADY_ACKNOWLEDGED = 40060
_TURNED_DOWN = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
_DONE = notice("Done: the result is below.")


class CannotPost(Exception):
    """The bot is not allowed a message of its own in this channel."""


class Reply:
    def __init__(self, interaction: discord.Interaction, defer_after: float) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(defer_after, self._start_deferring)
        self._deferring: asyncio.Task[None] | None = None
        self._acknowledged = False
        self._thinking = False

    @property
    def shows_options(self) -> bool:
        """Whether a public answer would show what was typed, to anyone who clicks on its header."""
        return any(self._interaction.namespace)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Privately, since the first response fixes the audience and that is not yet known.
        with contextlib.suppress(*CALL_FAILED):
            await self._interaction.response.defer(ephemeral=True, thinking=True)
            self._acknowledged = self._thinking = True

    async def stop_timer(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def _get_ready_for(self, message: Message) -> None:
        await self.stop_timer()
        if message.upload_size >= LARGE_UPLOAD and not self._acknowledged:
            await self._defer()

    async def send(self, message: Message) -> int | None:
        """Gives the id of the message sent."""
        await self._get_ready_for(message)
        try:
            return await _or_plainer(self._answer, message)
        except CALL_FAILED as error:
            if message.private:
                raise
            log.warning(
                "Interaction %s is answered in its channel: %r", self._interaction.id, error
            )
        return await self._post_instead(message)

    async def _answer(self, message: Message) -> int | None:
        interaction = self._interaction
        if not self._acknowledged:
            try:
                return await self._respond(message)
            except CALL_FAILED as error:
                original = await self._arrived_despite(error)
                if original is None:
                    raise
            self._acknowledged, self._thinking = True, original.flags.loading
            if not self._thinking and original.flags.ephemeral == message.private:
                return original.id
        if self._thinking:
            placeholder = message if message.private else _DONE
            edited = await interaction.edit_original_response(
                **placeholder.arguments("attachments")
            )
            self._thinking = False
            if message.private:
                return edited.id
        sent = await interaction.followup.send(
            **message.arguments(), ephemeral=message.private, wait=True
        )
        return sent.id

    async def _respond(self, message: Message) -> int | None:
        response = await self._interaction.response.send_message(
            **message.arguments(), ephemeral=message.private
        )
        self._acknowledged = True
        return response.message_id

    async def _arrived_despite(self, error: Exception) -> discord.InteractionMessage | None:
        """A response or a deferral can reach Discord, and only the word of that be lost."""
        if not _is_refusal(error):
            with contextlib.suppress(*CALL_FAILED):
                return await self._interaction.original_response()
        return None

    async def _post_instead(self, message: Message) -> int:
        # Such a message has no header to say whose command it was.
        caller = line("For ", mentions([self._interaction.user.id]), ", as the reply was lost.")
        content = "\n".join(filter(None, (caller.markdown, message.content)))
        posted = await self.post(replace(message, content=content))
        if self._thinking or not self._acknowledged:
            with contextlib.suppress(*CALL_FAILED):
                await self._answer(_DONE)  # or Discord would tell them that the command failed
        return posted

    async def post(self, message: Message) -> int:
        """As a message of the bot's own, which nothing ties to the command. It is no answer."""
        assert not message.private
        access = Access.of(self._interaction)
        if not access.may_post:
            raise CannotPost
        if not access.permissions.attach_files:
            message = replace(message.plainer(), files=[])
        try:
            return await _or_plainer(self._send_to_channel, message)
        except discord.Forbidden as error:
            raise CannotPost from error

    async def _send_to_channel(self, message: Message) -> int:
        interaction = self._interaction
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        # Discord makes one message of a nonce, however often it is sent.
        return (await channel.send(**message.arguments(), nonce=interaction.id)).id

    async def replace(self, message: Message) -> None:
        """In place of the private message whose button was pressed."""
        await self._get_ready_for(message)
        if self._acknowledged:
            await self.send(message)
        else:
            arguments = message.arguments("attachments")
            arguments.setdefault("view", None)
            await self._interaction.response.edit_message(**arguments)
            self._acknowledged = True

    async def open_form(self, form: discord.ui.Modal) -> None:
        await self.stop_timer()
        if self._acknowledged:
            await self.send(notice("That was too slow for Discord to open a form. Try again."))
        else:
            form.stop()  # its answer is routed by id, which works after a restart too
            await self._interaction.response.send_modal(form)
            self._acknowledged = True


def _is_refusal(error: Exception) -> bool:
    """Whether it is certain that Discord has no response to the interaction."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        and error.code != _ALREADY_ACKNOWLEDGED
    )


async def _or_plainer(send: Callable[[Message], Awaitable[T]], message: Message) -> T:
    try:
        return await send(message)
    except discord.HTTPException as error:
        if message.in_words is None or error.status not in _TURNED_DOWN:
            raise
        log.warning("Sending a result without its picture: %s", error)
        return await send(message.plainer())
