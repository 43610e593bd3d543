"""Slash commands, and their suggestions."""
