"""The one place that knows Discord's size limits."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from cogs.render.custom_ids import CustomId
from cogs.render.text import Rich, bold, escape, italic, plain
from rules.words import clip

TITLE, DESCRIPTION, FIELD, EMBED, FIELDS = 256, 4096, 1024, 6000, 25
CONTENT, LABEL, BUTTONS, CHOICE, CHOICES = 2000, 80, 25, 100, 25

GREY, GREEN, AMBER, RED, PURPLE = 0x7F8C9A, 0x3BA55D, 0xE8A33D, 0xD83C3E, 0x9B6DD7

UNNAMED = "\u200b"
_ATTACHED = italic("Too long to show here: it is all in the attached file.").markdown


class Button(NamedTuple):
    label: str
    custom_id: CustomId
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


@dataclass
class Message:
    embed: discord.Embed | None = None
    content: str | None = None
    files: list[discord.File] = field(default_factory=list)
    buttons: Sequence[Button] = ()
    private: bool = False
    pings: Sequence[int] = ()
    plainer: "Message | None" = None  # to send instead, should Discord turn this one down

    def arguments(self, files_as: str = "files") -> dict[str, Any]:
        """For any of discord.py's ways to send or edit; edits call the files `attachments`."""
        arguments: dict[str, Any] = {"content": self.content}
        if self.embed or files_as != "files":
            arguments["embed"] = self.embed
        if self.files or files_as != "files":
            arguments[files_as] = self.files
        if self.buttons:
            arguments["view"] = _view(self.buttons)
        if self.pings:
            users = [discord.Object(user_id) for user_id in self.pings]
            arguments["allowed_mentions"] = discord.AllowedMentions(users=users)
        return arguments


def _view(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for label, custom_id, style in buttons[:BUTTONS]:
        view.add_item(
            discord.ui.Button(
                label=clip(plain(label), LABEL), custom_id=str(custom_id), style=style
            )
        )
    view.stop()  # clicks are routed by id, so discord.py need not keep every view ever sent
    return view


def notice(text: str, buttons: Sequence[Button] = ()) -> Message:
    """A few private words. Should there be many, they are all attached too."""
    lines = [escape(each) for each in text.split("\n")]
    message = Message(content="\n".join(lines), buttons=buttons, private=True)
    if sum(len(each) + 1 for each in lines) > CONTENT:
        message.content = "\n".join([*_chunks(lines, CONTENT - len(_ATTACHED) - 1)[:1], _ATTACHED])
        message.files = [attachment("details.txt", text.encode(errors="replace"))]
    return message


def attachment(name: str, data: bytes) -> discord.File:
    return discord.File(io.BytesIO(data), filename=name)


@dataclass
class Page:
    title: str
    body: Sequence[Rich] = ()
    sections: Sequence[tuple[str, Sequence[Rich]]] = ()
    footer: str = ""
    colour: int = GREY
    file_name: str = "details.txt"

    def message(self, *, private: bool = False, buttons: Sequence[Button] = ()) -> Message:
        """What does not fit is never cut: the whole page is attached as text."""
        embed, whole = self._embed()
        files = [] if whole else [attachment(self.file_name, self.as_text().encode())]
        return Message(embed, files=files, buttons=buttons, private=private)

    def as_text(self) -> str:
        blocks = [plain(self.title), "\n".join(each.plain for each in self.body)]
        blocks += [
            "\n".join([name, *(e.plain for e in lines)]) for name, lines in self.sections if lines
        ]
        return "\n\n".join(filter(None, (*blocks, self.footer))) + "\n"

    def _embed(self) -> tuple[discord.Embed, bool]:
        title, body = escape(self.title), [each.markdown for each in self.body]
        if len(title) > TITLE:
            body.insert(0, bold(self.title).markdown)
            title = escape(clip(self.title, TITLE // 2))
        embed = discord.Embed(title=title, colour=self.colour)
        if self.footer:
            embed.set_footer(text=self.footer)
        sections = [(name, lines) for name, lines in self.sections if lines]
        # Every section is sure of room to say that it is attached.
        room = EMBED - len(embed) - sum(len(name) + len(_ATTACHED) for name, _ in sections)

        description = "\n".join(body)
        whole = len(description) <= min(DESCRIPTION, room)
        if not whole:
            shown = _chunks(body, min(DESCRIPTION, room) - len(_ATTACHED) - 1)
            description = "\n".join([*shown[:1], _ATTACHED])
        embed.description = description or None
        room -= len(description)
        for place, (name, lines) in enumerate(sections):
            values = _chunks([each.markdown for each in lines], FIELD)
            size = sum(len(value) + 1 for value in values) - len(_ATTACHED)
            spare_fields = FIELDS - len(embed.fields) - (len(sections) - place - 1)
            too_long = any(len(each.markdown) > FIELD for each in lines)
            if too_long or size > room or len(values) > spare_fields:
                values, size, whole = [_ATTACHED], 0, False
            for number, value in enumerate(values):
                embed.add_field(name=UNNAMED if number else name, value=value, inline=False)
            room -= size
        return embed, whole


def _chunks(lines: Sequence[str], longest: int) -> list[str]:
    """Whole lines, packed. It stops at a line that fits no chunk."""
    chunks: list[str] = []
    for each in lines:
        if len(each) > longest:
            break
        if chunks and len(chunks[-1]) + 1 + len(each) <= longest:
            chunks[-1] += f"\n{each}"
        else:
            chunks.append(each)
    return chunks
