"""What has come of an action, as a value that odds count, the log keeps and code can ask."""

from dataclasses import dataclass, field
from typing import TypeAlias

from rules.numbers import Number


@dataclass(frozen=True)
class Verdict:
    """`key` and `details` are stored, and compared on replay. `words` may change freely."""

    key: str
    words: str = field(compare=False)
    details: tuple[str | Number, ...] = ()

    def __str__(self) -> str:
        return self.words


Settled: TypeAlias = Verdict | int | str
"""A number is a total. A game may also settle with bare words, which odds show as they are."""

SUCCESS = Verdict("success", "Success")
FAILURE = Verdict("failure", "Failure")
REFUSED = Verdict("refused", "Cannot be rolled")  # once the dice had fallen
