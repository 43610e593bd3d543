"""A page of the log."""

from dataclasses import astuple, replace

from cogs.render.message import Button, Message, Page
from cogs.render.text import Rich, code, italic, line, link, mentions, struck
from data.store.log import LogPage, Query
from data.store.table import Table
from rules.log.chain import SHORT_HEAD
from rules.view import SeenEntry
from rules.words import clip


def log_message(table: Table, page: LogPage, query: Query) -> Message:
    lines = [_line(table, entry) for entry in page.entries] or [line("No entry matches.")]
    first = replace(query, before=0, after=0)
    buttons = []
    if page.entries and page.has_newer:
        buttons.append(_turn_to("Newer", replace(first, after=page.entries[0].number)))
    if page.entries and page.has_older:
        buttons.append(_turn_to("Older", replace(first, before=page.entries[-1].number)))
    footer = (
        "/log show number: gives an entry's trail · "
        f"Latest entry {table.number} · head {table.head[:SHORT_HEAD]}"
    )
    return Page("Log", lines, footer=footer).message(private=True, buttons=buttons)


def _turn_to(label: str, query: Query) -> Button:
    return Button(label, ":".join(map(str, ("log", *astuple(query)))))


def _line(table: Table, entry: SeenEntry) -> Rich:
    headline = clip(entry.headline, 110)
    parts: list[str | Rich] = [
        code(entry.number),
        struck(headline) if entry.undone_by else headline,
    ]
    if entry.undone_by:
        parts.append(italic(f"(undone by {entry.undone_by})"))
    if entry.secret and entry.content:
        parts.append(italic("(secret)"))
    if entry.user_id:
        parts.append(mentions([entry.user_id]))
    if entry.message_id:
        place = f"{table.guild_id}/{table.channel_id}/{entry.message_id}"
        parts.append(link("jump", f"https://discord.com/channels/{place}"))
    return line(*parts, between=" ")
