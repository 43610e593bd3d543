"""What is said in a thread that has no table, under a channel that has one."""

from cogs.render.message import Message
from cogs.render.text import Rich, line


def _channel(channel_id: int) -> Rich:
    return Rich(f"<#{channel_id}>", "the parent channel")


def play_in_the_parent(parent_id: int, ruleset: str, *, to_gm: bool) -> Message:
    parent = _channel(parent_id)
    lines = [line("This thread has no table of its own. The table is in ", parent, ": play there.")]
    if to_gm:
        setup = f"/table setup ruleset:{ruleset} copy_from:"
        lines.append(line("For a separate table here, with a copy of its roster: ", setup, parent))
    return Message(content="\n".join(each.markdown for each in lines), private=True)


def not_logged(parent_id: int) -> Rich:
    return line("Not logged: the table is in ", _channel(parent_id), ".")
