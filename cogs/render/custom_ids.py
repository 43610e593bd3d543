"""What each button and form carries: a route and whole numbers, joined by colons.

An id holds all that is needed, so it works after a restart. Those already posted must go on
working, so a route's fields never change.
"""

from dataclasses import astuple, dataclass
from typing import ClassVar


@dataclass(frozen=True)
class CustomId:
    ROUTE: ClassVar[str]

    def __str__(self) -> str:
        return ":".join(map(str, (self.ROUTE, *astuple(self))))


@dataclass(frozen=True)
class OfferId(CustomId):
    """An entry is found by its interaction, as a table set up afresh reuses entry numbers."""

    ROUTE = "offer"

    interaction_id: int
    place: int


@dataclass(frozen=True)
class AskId(CustomId):
    """An offer that has questions to put first."""

    ROUTE = "ask"

    interaction_id: int
    place: int


@dataclass(frozen=True)
class RevealId(CustomId):
    ROUTE = "reveal"

    interaction_id: int


@dataclass(frozen=True)
class LogPageId(CustomId):
    ROUTE = "log"

    vehicle_id: int
    user_id: int
    before: int
    after: int


@dataclass(frozen=True)
class EraseId(CustomId):
    ROUTE = "erase"


@dataclass(frozen=True)
class PromptId(CustomId):
    """The answer to a private question."""

    prompt_id: int


class RollItId(PromptId):
    ROUTE = "roll"


class RollItWithoutATableId(PromptId):
    ROUTE = "free"


class EditFormId(PromptId):
    ROUTE = "edit"


class SetUpId(PromptId):
    ROUTE = "setup"


class ForgetId(PromptId):
    ROUTE = "forget"


class CancelId(PromptId):
    ROUTE = "cancel"


_BY_ROUTE = {
    kind.ROUTE: kind
    for kind in (*CustomId.__subclasses__(), *PromptId.__subclasses__())
    if kind is not PromptId
}


def parse(text: str) -> CustomId | None:
    """None for an id that this release never made."""
    route, *numbers = text.split(":")
    try:
        return _BY_ROUTE[route](*map(int, numbers))
    except (KeyError, TypeError, ValueError):
        return None
