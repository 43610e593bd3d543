"""How a game describes itself. Cogs and storage read this, and know no game by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.dice.roller import Roller
from rules.sheet.kinds import FLAG, Amount, Kind, OneOf
from rules.sheet.stats import stats_of
from rules.sheet.vehicle import V

if TYPE_CHECKING:
    from rules.table.play import Play

T = TypeVar("T")

EVERY_ACTIONS_OPTIONS = ("situation", "modifier", "dice", "secret")


@dataclass(frozen=True)
class HouseRule(Generic[T]):
    name: str
    default: T
    kind: Kind[Any]
    about: str


PLAYERS = HouseRule(
    "players", "assigned", OneOf("assigned", "anyone"), "who may act with a visible vehicle"
)
TYPED_DICE = HouseRule("typed_dice", "gm", OneOf("gm", "anyone"), "who may type in dice")
PING_TURNS = HouseRule("ping_turns", False, FLAG, "ping a vehicle's players when its turn comes")


@dataclass(frozen=True)
class Action(Generic[V]):
    """One command in one game. `run` gives the headline.

    Situations and manoeuvres map each name to a few words of help. A situation whose name ends
    in ` N` is typed with a number in that place.
    """

    run: Callable[["Play[V]"], str]
    options: tuple[str, ...]
    about: str = ""  # empty for an action that only a button reaches
    situations: Mapping[str, str] = field(default_factory=dict)
    maneuvers: Mapping[str, str] = field(default_factory=dict)
    button_options: tuple[str, ...] = ()  # those that only an offer carries
    personal: bool = False  # it remembers something of each member, who therefore needs a seat


@dataclass(frozen=True)
class Ruleset(Generic[V]):
    name: str
    title: str
    credit: str
    version: int  # raise it with any change to a result or a trail: replay depends on it
    sheet: type[V]
    actions: Mapping[str, Action[V]]
    templates: Mapping[str, str]  # each as stats would be typed
    own_rules: Sequence[HouseRule[Any]]
    repairs: Mapping[str, Callable[[V], V]]  # by system
    turn_order: Callable[["Play[V]", Sequence[V]], list[tuple[V, str]]]
    check_damage: Callable[[str], object]  # refuses what is not damage in this game
    obstacles: tuple[str, ...] = ("wall",)
    # The game's own way of writing dice for /roll; gives None for any other text.
    notation: Callable[[str, Roller], str | None] | None = None

    @property
    def house_rules(self) -> Mapping[str, HouseRule[Any]]:
        return {rule.name: rule for rule in (*self.own_rules, PLAYERS, TYPED_DICE, PING_TURNS)}

    @property
    def speed(self) -> Amount:
        kind = stats_of(self.sheet)["speed"].kind
        assert isinstance(kind, Amount)
        return kind
