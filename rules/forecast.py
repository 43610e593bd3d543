"""A request as odds see it."""

from typing import Any

from rules.dice.odds import Rule
from rules.log.chain import SeededDice, canonical, digest_of
from rules.table.referee import resolve, run
from rules.table.request import Request
from rules.table.ruleset import Ruleset
from rules.view import SeenScene


def as_rule(game: Ruleset[Any], seen: SeenScene, request: Request) -> Rule:
    """It has only what the asker can see, so the odds can tell them nothing more."""
    return lambda roll: run(game, seen.scene, request, roll)[1]


def footing(game: Ruleset[Any], seen: SeenScene, request: Request) -> str:
    """A digest of what the odds rest on. This dry run also refuses what the action itself would."""
    outcome = resolve(game, seen.scene, request, SeededDice("", 0))
    return digest_of(canonical([game.name, outcome.read]))
