"""A diff in words: the consequences, as before → after."""

from typing import Any

from rules.numbers import from_json, show
from rules.sheet.kinds import as_text
from rules.sheet.vehicle import SELF
from rules.table.diff import WHOLE, Change, Diff
from rules.table.records import Setting
from rules.words import clip, counted


def effects(diff: Diff) -> list[tuple[str, str]]:
    """Lines of (subject, what happened to it), a subject's together. The subject may be empty."""
    lines = [(each["vehicle"], text) for each in diff.changes for text in _in_words(each)]
    for each in diff.records:
        was, now = each["before"] or {}, each["after"] or {}
        if (now or was)["kind"] == Setting.KIND:
            values = f"{was.get('value', 'default')} → {now.get('value', 'default')}"
            lines.append(((now or was)["name"], values))
        elif each["text"]:
            lines.append(("", each["text"]))
    return lines


def value_in_words(value: Any) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return show(from_json(value))
    return as_text(value).replace(":", ": ") if isinstance(value, dict) else as_text(value)


def _in_words(change: Change) -> list[str]:
    stat, before, after = change["stat"], change["before"], change["after"]
    if stat == WHOLE:
        if after is None:
            return ["removed"]
        stats = [f"{name} {clip(value_in_words(v), 60)}" for name, v in after["stats"].items()]
        return [" · ".join(["added", *stats])]
    if stat == "players":
        return [f"now has {counted(len(after), 'player')}"]
    if isinstance(after, dict):
        names = [name for name in before | after if before.get(name) != after.get(name)]
        label, absent = ("", "unhurt") if stat == "wounds" else (f"{stat}: ", "none")
        return [
            f"{label}{'' if name == SELF else name + ' '}"
            f"{before.get(name, absent)} → {after.get(name, absent)}"
            for name in names
        ] or [f"{stat} are in a new order"]
    was, now = (clip(value_in_words(value), 100) or "none" for value in (before, after))
    return [f"{stat} {was} → {now}"]
