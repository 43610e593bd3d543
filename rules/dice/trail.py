"""The roller of real play. It writes each step as it throws, so no die can be left out."""

from collections.abc import Sequence
from typing import TypedDict

from rules.dice.cup import Cup, Die
from rules.dice.pool import Dice, FateDice
from rules.dice.roller import PRINTED, Basis, Question, Roller, T, spelled, summed
from rules.dice.verdict import Settled
from rules.numbers import show

TYPED_MARK = "✎"
_FATE_FACES = {1: "−", 2: "0", 3: "+"}


class Step(TypedDict):
    title: str
    working: str
    result: str
    basis: str


def step_in_words(step: Step) -> str:
    result = f" → {step['result']}" if step["result"] else ""
    basis = "" if step["basis"] == PRINTED else f" ({step['basis']})"
    return f"{step['title']}: {step['working']}{result}{basis}"


def _faces_in_words(dice: Dice, thrown: Sequence[Die]) -> str:
    if dice.is_single and not thrown[0].typed:
        return str(thrown[0].face)
    if isinstance(dice, FateDice):
        return ", ".join([_FATE_FACES[face] + TYPED_MARK * typed for _, face, typed in thrown])
    shown = [f"{face}{TYPED_MARK}" if typed else str(face) for _, face, typed in thrown]
    if not dice.reroll:
        return ", ".join(shown)
    text, replaced = "", False
    for die, face in zip(thrown, shown, strict=True):
        replaced = die.face in dice.reroll and (dice.reroll_again or not replaced)
        text += face + ("→" if replaced else ", ")
    return text.removesuffix(", ")


class Trail(Roller):
    def __init__(self, cup: Cup) -> None:
        super().__init__()
        self.cup = cup
        self.steps: list[Step] = []
        self.outcome: Settled | None = None

    def ask(self, question: Question[T]) -> T:
        title, dice, modifiers, read, say, against, basis, again = question
        while True:
            already_dealt = len(self.cup.dealt)
            natural = dice.throw(self.cup.deal)
            total = natural + summed(modifiers) if modifiers else natural
            answer = read(total)
            thrown = self.cup.dealt[already_dealt:]
            added = spelled(modifiers) if modifiers else ""
            working = f"{dice.notation} ({_faces_in_words(dice, thrown)}){added}"
            if added or len(thrown) != 1 or thrown[0].face != natural or dice.successes:
                working += f" = {show(total)}"
            if against:
                working += f", {against}"
            result = say(total, answer)
            self.steps.append(
                {"title": title, "working": working, "result": result, "basis": basis}
            )
            if again is None or not again(answer):
                return answer

    def note(self, title: str, text: str, basis: Basis = PRINTED) -> None:
        self.steps.append({"title": title, "working": text, "result": "", "basis": basis})

    def faces(self) -> Sequence[int]:
        return [die.face for die in self.cup.dealt]

    def _conclude(self, outcome: Settled, unit: str) -> None:
        if self.outcome is None:
            self.outcome = outcome

    def report_left_over(self) -> None:
        if faces := self.cup.left_over:
            self.note("Typed dice left over", ", ".join(faces))
