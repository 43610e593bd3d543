"""How a game describes itself. Cogs and storage read this, and know no game by name.

A game's rules take a `Play`, and a `Play` reads its game. To keep that from being a circle of
imports, the play is the type `P` here, and `ruleset` fills it in.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.declarations import COMMANDS
from rules.declarations.command import Command, Who
from rules.dice.roller import Roller
from rules.sheet.kinds import Amount
from rules.sheet.stats import stats_of
from rules.sheet.vehicle import V
from rules.table.house_rules import IN_EVERY_GAME, HouseRule

P = TypeVar("P")


@dataclass(frozen=True)
class ActionDescription(Generic[P]):
    """One command in one game. `run` gives the headline.

    Situations and manoeuvres map each name to a few words of help. A situation whose name ends
    in ` N` is typed with a number in that place.
    """

    run: Callable[[P], str]
    options: tuple[str, ...]
    about: str = ""  # empty for an action that only a button reaches
    situations: Mapping[str, str] = field(default_factory=dict)
    maneuvers: Mapping[str, str] = field(default_factory=dict)
    button_options: tuple[str, ...] = ()  # those that only an offer carries
    personal: bool = False  # it remembers something of each member, who therefore needs a seat
    who: Who = Who.OWNER  # for a button of the game's own, which has no other declaration


@dataclass(frozen=True)
class GameDescription(Generic[V, P]):
    name: str
    title: str
    credit: str
    version: int  # raise it with any change to a result: replay depends on it
    sheet: type[V]
    actions: Mapping[str, ActionDescription[P]]  # by the name of their command
    templates: Mapping[str, str]  # each as stats would be typed
    own_rules: Sequence[HouseRule[Any]]
    repairs: Mapping[str, Callable[[V], V]]  # by system
    turn_order: Callable[[P, Sequence[V]], list[tuple[V, str]]]
    check_damage: Callable[[str], object]  # refuses what is not damage in this game
    obstacles: tuple[str, ...] = ("wall",)
    # The game's own way of writing dice for /roll; gives None for any other text.
    notation: Callable[[str, Roller], str | None] | None = None

    @property
    def house_rules(self) -> Mapping[str, HouseRule[Any]]:
        return {rule.name: rule for rule in (*self.own_rules, *IN_EVERY_GAME)}

    @property
    def speed(self) -> Amount:
        kind = stats_of(self.sheet)["speed"].kind
        assert isinstance(kind, Amount)
        return kind

    def command(self, name: str) -> Command:
        """Its declaration, be it one that all games share or a button of this game's own."""
        if name in COMMANDS:
            return COMMANDS[name]
        who = self.actions[name].who if name in self.actions else Who.GM
        return Command(name, "", who, typed=False, revealable=True)
