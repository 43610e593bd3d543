"""Autocomplete. It reads the table through the same projection as everything else."""

import logging
import re
from collections.abc import Callable, Coroutine, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import discord
from discord.app_commands import Choice

from cogs.render.help import topics
from cogs.render.message import CHOICE, CHOICES
from data.errors import NotSaved
from data.store.transaction import Store
from rules.common.collision import ANGLES, PEDESTRIAN
from rules.declarations.command import Command, Suggest
from rules.refusal import Refusal
from rules.sheet.stats import find_stat, is_stat, stats_of
from rules.sheet.vehicle import Vehicle
from rules.table.commands.roster import CREW, GROUPS
from rules.table.request import Viewer
from rules.table.ruleset import Ruleset
from rules.view import SeenScene
from rules.words import clip, fold

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Typing:
    game: Ruleset[Any]
    seen: SeenScene
    viewer: Viewer
    command: Command
    typed: str
    others: Mapping[str, Any]  # the options filled in so far

    def own_first(self) -> list[Vehicle]:
        seen, seat = self.seen.vehicles, self.viewer.seat
        return sorted(seen, key=lambda each: (seat not in each.players, each.wrecked))

    def named(self, option: str) -> list[Vehicle]:
        try:
            return [self.seen.find(str(self.others[option]))]
        except (KeyError, Refusal):
            return []


Suggestions = Iterable[tuple[str, str]]  # what is shown, and what is sent


def _matching(typed: str, names: Iterable[str], keys: Iterable[str] | None = None) -> list[str]:
    """Those that start with what is typed, then those that hold it."""
    names, wanted = list(names), fold(typed)
    if not wanted:
        return names
    pairs = list(zip(names, map(fold, names) if keys is None else keys, strict=True))
    return [name for name, key in pairs if key.startswith(wanted)] + [
        name for name, key in pairs if wanted in key and not key.startswith(wanted)
    ]


def _words(typed: str, names: Iterable[str]) -> Suggestions:
    return ((name, name) for name in _matching(typed, names))


def _explained(typed: str, meanings: Mapping[str, str]) -> Suggestions:
    return ((f"{name}: {meanings[name]}", name) for name in _matching(typed, meanings))


def _next_in_list(typed: str, names: Iterable[str]) -> Suggestions:
    """What is shown is what is sent, so that one can pick, type a comma, and pick again."""
    *done, last = (part.strip() for part in typed.split(","))
    taken = set(map(fold, done))
    fresh = (name for name in _matching(last, names) if fold(name) not in taken)
    return _words("", (", ".join((*done, name)) for name in fresh))


def _vehicles(typing: Typing, words: Iterable[str] = (), *, several: bool = False) -> Suggestions:
    roster, words = typing.own_first(), list(words)
    names, keys = [each.name for each in roster], [each.key for each in roster]
    found, words = _matching(typing.typed, names, keys), _matching(typing.typed, words)
    if several and "," in typing.typed and not found:
        return _next_in_list(typing.typed, names)
    return _words("", found[: CHOICES - len(words)] + words)


def _ram_target(typing: Typing) -> Suggestions:
    return _vehicles(typing, (*typing.game.obstacles, PEDESTRIAN), several=True)


def _situation(typing: Typing) -> Suggestions:
    action = typing.game.actions.get(typing.command.name)
    names = [re.sub(" N$", " 1", name) for name in action.situations] if action else []
    return _next_in_list(typing.typed, names)


def _maneuver(typing: Typing) -> Suggestions:
    action = typing.game.actions.get(typing.command.name)
    return _explained(typing.typed, action.maneuvers if action else {})


def _weapon(typing: Typing) -> Suggestions:
    own = [each for each in typing.own_first() if typing.viewer.seat in each.players]
    armed = typing.named("attacker") or own
    return _explained(typing.typed, {n: text for each in armed for n, text in each.weapons.items()})


def _occupant(typing: Typing) -> Suggestions:
    return _words(typing.typed, [name for each in typing.named("target") for name in each.aboard])


def _stat(typing: Typing) -> Suggestions:
    sheet, typed = typing.game.sheet, typing.typed
    last = re.split(r"[\s,]", typed)[-1]
    done = typed.removesuffix(last)
    name, equals, value = last.partition("=")
    if not equals:
        fresh = [each for each in stats_of(sheet) if not re.search(rf"\b{each}=", done)]
        return _words("", (f"{done}{each}=" for each in _matching(name, fresh)))
    examples = find_stat(sheet, name).kind.examples() if is_stat(sheet, name) else ()
    return _words("", [f"{done}{name}={each}" for each in _matching(value, examples)] or [typed])


def _rule_name(typing: Typing) -> Suggestions:
    rules = typing.game.house_rules
    return _explained(typing.typed, {name: rule.about for name, rule in rules.items()})


def _rule_value(typing: Typing) -> Suggestions:
    rule = typing.game.house_rules.get(str(typing.others.get("name")))
    return _words(typing.typed, (*(rule.kind.examples() if rule else ()), "default"))


_SUGGESTERS: dict[Suggest, Callable[[Typing], Suggestions]] = {
    Suggest.VEHICLE: _vehicles,
    Suggest.VEHICLES: lambda typing: _vehicles(typing, several=True),
    Suggest.SELECTION: lambda typing: _vehicles(typing, GROUPS, several=True),
    Suggest.RAM_TARGET: _ram_target,
    Suggest.ANGLE: lambda typing: _words(typing.typed, ANGLES),
    Suggest.SITUATION: _situation,
    Suggest.MANEUVER: _maneuver,
    Suggest.WEAPON: _weapon,
    Suggest.OCCUPANT: _occupant,
    Suggest.STAT: _stat,
    Suggest.TEMPLATE: lambda typing: _words(typing.typed, typing.game.templates),
    Suggest.SYSTEM: lambda typing: _words(typing.typed, (*typing.game.repairs, CREW)),
    Suggest.RULE_NAME: _rule_name,
    Suggest.RULE_VALUE: _rule_value,
    Suggest.TOPIC: lambda typing: _words(typing.typed, topics(typing.game)),
}


def autocomplete_for(
    command: Command, suggest: Suggest, store: Store
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def autocomplete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            table = await store.find(interaction.channel_id or 0)
        except NotSaved:
            log.warning("No suggestions: the database cannot be read", exc_info=True)
            return []
        if table:
            viewer, others = table.viewer(interaction.user.id), dict(iter(interaction.namespace))
            typing = Typing(table.game, table.seen_by(viewer), viewer, command, typed, others)
            found = _SUGGESTERS[suggest](typing)
        else:
            found = _words(typed, topics(None) if suggest is Suggest.TOPIC else ())
        usable = (each for each in found if 0 < len(each[1]) <= CHOICE)
        return [
            Choice(name=clip(shown, CHOICE), value=sent) for shown, sent in islice(usable, CHOICES)
        ]

    return autocomplete
