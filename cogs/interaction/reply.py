"""Answering one interaction: in a single call when quick, after a private deferral when not."""

import asyncio
import contextlib

import discord

from cogs.render.message import Message, notice


class Reply:
    def __init__(self, interaction: discord.Interaction, defer_after: float) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(defer_after, self._start_deferring)
        self._deferring: asyncio.Task[None] | None = None
        self._thinking = False

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Privately, since the first response fixes the audience and that is not yet known.
        with contextlib.suppress(discord.HTTPException, OSError):
            await self._interaction.response.defer(ephemeral=True, thinking=True)
            self._thinking = True

    async def stop_timer(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, message: Message) -> int | None:
        """Gives the id of the message sent."""
        await self.stop_timer()
        interaction = self._interaction
        if not interaction.response.is_done():
            response = await interaction.response.send_message(
                **message.arguments(), ephemeral=message.private
            )
            return response.message_id
        if self._thinking:
            placeholder = message if message.private else notice("Done: the result is below.")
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

    async def replace(self, message: Message) -> None:
        """In place of the private message whose button was pressed."""
        await self.stop_timer()
        if self._interaction.response.is_done():
            await self.send(message)
        else:
            arguments = message.arguments("attachments")
            arguments.setdefault("view", None)
            await self._interaction.response.edit_message(**arguments)

    async def open_form(self, form: discord.ui.Modal) -> None:
        await self.stop_timer()
        if self._interaction.response.is_done():
            await self.send(notice("That was too slow for Discord to open a form. Try again."))
        else:
            form.stop()  # its answer is routed by id, which works after a restart too
            await self._interaction.response.send_modal(form)
