"""Members who are named in an option."""

import discord

from rules.refusal import Refusal


def check_in_server(user: discord.User | discord.Member) -> None:
    """Options take any user, so that someone who has left can still be removed."""
    if not isinstance(user, discord.Member):
        raise Refusal("That person is not in this server. Name a member.")
