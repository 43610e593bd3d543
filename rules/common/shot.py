"""Who shoots at what, with which weapon."""

from dataclasses import dataclass
from typing import Generic

from rules.common.damage import MOST_DAMAGE as MOST_DAMAGE
from rules.common.damage import looks_like_damage
from rules.common.damage import read_damage as read_damage
from rules.common.damage import roll_damage as roll_damage
from rules.declarations.fight import HIT
from rules.refusal import Refusal
from rules.sheet.vehicle import V
from rules.table.play import Play
from rules.table.situations import split_off_situations
from rules.words import complete, fold, listed, quoted

HIT_OPTIONS = ("target", "damage", "attacker", "attack")


@dataclass(frozen=True)
class Shot(Generic[V]):
    target: V
    attacker: V | None
    rolls_to_hit: bool
    damage: str
    weapon: str

    @property
    def shooter(self) -> str:
        return self.attacker.name if self.attacker else "The shot"

    def headline(self, verb: str) -> str:
        """Such as "Kafer hits Explorer", or "The shot misses Explorer"."""
        return f"{self.shooter} {verb} {self.target.name}"

    def bonus(self, play: Play[V]) -> int:
        return play.bonus("attack", self.attacker.attack if self.attacker else 0)


def read_shot(play: Play[V], *, needs_damage: bool = True, at_itself: bool = False) -> Shot[V]:
    """The weapon's own situations join the play's."""
    target = play.vehicle("target")
    attacker = _attacker(play, target)
    if attacker and attacker.id == target.id and not at_itself:
        raise Refusal(f"{target.name} cannot shoot itself. Name another target.")
    weapon, description = _weapon(play, attacker, needs_damage)
    known = tuple(play.game.actions[HIT.name].situations)
    damage, situations = split_off_situations(description, known)
    play.game.check_damage(damage)
    play.situation = situations | play.situation
    if weapon:
        play.roll.note("Weapon", f"{weapon}: {description}")
    return Shot(target, attacker, bool(attacker) or play.given("attack"), damage, weapon)


def _attacker(play: Play[V], target: V) -> V | None:
    if play.given("attacker"):
        return play.actor("attacker")
    own = [] if play.author.gm else [v for v in play.roster() if play.author.seat in v.players]
    able = [each for each in own if not each.wrecked and each.id != target.id] or own
    if len(able) == 1:
        play.named["attacker"] = [able[0].id]
        return play.act_with(able[0])
    if able:
        raise Refusal(f"Say who shoots, with attacker: {listed((v.name for v in able), 'or')}.")
    if play.viewer.gm or (play.given("attack") and play.may_use(target)):
        return None
    if play.author.gm:
        play.require_gm("repeat a hit that has no attacker")
    raise Refusal("Say who shoots, with attacker. A GM gives you a vehicle with /vehicle assign.")


def _weapon(play: Play[V], attacker: V | None, needs_damage: bool) -> tuple[str, str]:
    weapons = attacker.weapons if attacker else {}
    typed = play.option("damage")
    if typed is None:
        if len(weapons) == 1:
            return next(iter(weapons.items()))
        if not needs_damage:
            return "", "0"
        choice = f", or a weapon: {listed(weapons, 'or')}" if weapons else ""
        raise Refusal(f"Add damage: a number such as 4, or dice such as 2d6{choice}.")
    if looks_like_damage(typed) and fold(typed) not in map(fold, weapons):
        return "", play.figure("damage")
    if not attacker or not weapons:
        raise Refusal(
            f"{quoted(typed)} is not damage. Type a number, dice such as 2d6, "
            "or one of the attacker's weapons."
        )
    name = complete(typed, weapons, f"one of {attacker.name}'s weapons")
    return name, weapons[name]
