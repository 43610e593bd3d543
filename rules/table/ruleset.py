"""What a game's author declares. `description` has the fields."""

from rules.sheet.vehicle import V
from rules.table.description import ActionDescription, GameDescription
from rules.table.house_rules import HouseRule
from rules.table.play import Play

__all__ = ["Action", "HouseRule", "Ruleset"]


class Action(ActionDescription[Play[V]]):
    """One command in one game."""


class Ruleset(GameDescription[V, Play[V]]):
    """One game."""
