"""A request as odds see it."""

from dataclasses import replace
from typing import Any

from rules.declarations import COMMANDS
from rules.declarations.fight import ROLL
from rules.dice.odds import Rule
from rules.log.chain import SeededDice, canonical, digest_of
from rules.table.commands.free_roll import separate_rolls
from rules.table.referee import resolve, run
from rules.table.request import Request
from rules.table.ruleset import Ruleset
from rules.view import SeenScene


def separately(request: Request) -> dict[str, Request]:
    """The requests within this one that have odds of their own, by title."""
    if COMMANDS.get(request.command) is not ROLL:
        return {request.command: request}
    return {
        each: replace(request, options={**request.options, "expression": each})
        for each in separate_rolls(request.options["expression"])
    }


def as_rule(game: Ruleset[Any], seen: SeenScene, request: Request) -> Rule:
    """It has only what the asker can see, so the odds can tell them nothing more."""
    return lambda roll: run(game, seen.scene, request, roll)[1]


def footing(game: Ruleset[Any], seen: SeenScene, request: Request) -> str:
    """A digest of what the odds rest on. Its dry run refuses what is refused before any die."""
    read = resolve(game, seen.scene, request, SeededDice("", 0)).read
    return digest_of(canonical([game.name, read]))
