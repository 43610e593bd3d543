"""Changing a stat by an amount, as in `body+=3`."""

from dataclasses import dataclass

from rules.numbers import Number, has_sign
from rules.refusal import Refusal
from rules.sheet.kinds import Amount, Crew
from rules.sheet.stats import BadValue, Stat
from rules.sheet.vehicle import Vehicle
from rules.words import clip


@dataclass(frozen=True)
class Adjustment:
    stat: Stat
    scale: Amount
    by: Number

    @classmethod
    def read(cls, stat: Stat, typed: str, *, subtract: bool) -> "Adjustment":
        if not isinstance(stat.kind, Amount):
            raise BadValue(stat.name, f"+= and -= are for numbers. Give all of it: {stat.name}=…")
        try:
            by = stat.kind.read_change(typed)
        except Refusal as refusal:
            raise BadValue(stat.name, str(refusal)) from None
        return cls(stat, stat.kind, -by if subtract else by)

    def result_for(self, vehicle: Vehicle) -> Number:
        name, now = self.stat.name, getattr(vehicle, self.stat.attribute)
        if now is None:
            raise Refusal(f"{vehicle.name}'s {name} is unset. Give it a value with {name}=.")
        try:
            return self.scale.plus(now, self.by)
        except Refusal as refusal:
            raise Refusal(f"{vehicle.name}'s {name}: {refusal}") from None


def check_sign(stat: Stat, typed: str) -> None:
    """`body=+3` could be a value or a change. A bonus, which can be negative, is a value."""
    if not has_sign(typed):
        return
    name, sign, size = stat.name, "+" if "+" in typed else "-", clip(typed.strip()[1:].strip(), 20)
    if isinstance(stat.kind, Crew):
        raise BadValue(name, "A sign cannot change a crew. Give all of it, as in Max, 3 guards.")
    if isinstance(stat.kind, Amount) and stat.kind.low >= 0:
        raise Refusal(
            f"Did you mean {name}{sign}={size}, to change it by {size}, "
            f"or {name}={size}, to set it?"
        )
