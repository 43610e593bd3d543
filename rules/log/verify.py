"""Checking an exported log, with nothing but the file and what was posted in the channel."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.log import chain
from rules.log.entry import content_of
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.table.diff import Diff, apply
from rules.table.referee import resolve
from rules.table.request import Request, Viewer
from rules.table.ruleset import Ruleset
from rules.table.scene import Scene

OUTSIDE_THE_HASH = ("digest", "head", "user", "member", "undone_by")
_STUB = {"number", "digest", "head", "stub", "secret"}
_NOT_A_RULES = {"table setup", "table gm", "undo", "reveal", "log prove"}
_REPLAYED = ("dice", "steps", "headline", "changes", "records", "offers", "picture")
_MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, RecursionError)


class Broken(Exception):
    """The message names the first entry that fails, and how."""


class _Fault(Exception):
    pass


def verify(entries: Sequence[Any], commitments: Sequence[str] = (), head: str = "") -> Counter[str]:
    """How many of each thing was checked, or could not be. `head` may be the start of one."""
    audit = _Audit(entries)
    for number, entry in enumerate(entries, 1):
        try:
            audit.check(number, entry)
        except _Fault as fault:
            raise Broken(f"Entry {number} fails: {fault}.") from None
        except _MALFORMED:
            raise Broken(f"Entry {number} fails: it is not in the form of a log entry.") from None
    for commitment in commitments:
        if commitment not in audit.commitments:
            raise Broken(f"Entry 1 fails: neither it nor any later one commits to {commitment}.")
    audit.counts["unvouched"] = sum(
        dice for commitment, dice in audit.proven_under.items() if commitment not in commitments
    )
    if head:
        anchor = next((each["number"] for each in entries if each["head"].startswith(head)), 0)
        if not anchor:
            raise Broken(
                f"Entry {len(entries) + 1} is missing, or the log has been rewritten: "
                f"no entry in the file has the head {head}."
            )
        audit.counts["anchored"] = anchor
    return audit.counts


class _Audit:
    def __init__(self, entries: Sequence[Any]) -> None:
        self.counts: Counter[str] = Counter()
        self.commitments: set[str] = set()
        self.proven_under: Counter[str] = Counter()  # dice, by their seed's commitment
        self._head = chain.FIRST_HEAD
        self._commitment = ""
        self._interactions: set[str] = set()
        self._scene: Scene | None = Scene()  # followed for as long as no entry is missing
        # An entry's seed is the next to be published, and so the last of these.
        self._proofs = [each for each in entries if isinstance(each, dict) and "seed" in each][::-1]

    def check(self, number: int, entry: dict[str, Any]) -> None:
        if entry["number"] != number:
            raise _Fault(
                f"it is missing or out of order, with entry {entry['number']} in its place"
            )
        content = {name: value for name, value in entry.items() if name not in OUTSIDE_THE_HASH}
        is_stub = set(entry) == _STUB
        if not is_stub and chain.digest_of(chain.canonical(content)) != entry["digest"]:
            raise _Fault("its content does not match its digest")
        self._head = chain.next_head(self._head, number, entry["digest"])
        if self._head != entry["head"]:
            raise _Fault("it does not follow from the entry before")
        self.counts["entries"] += 1
        if is_stub:
            self.counts["stubs"] += 1
            self._scene = None
            return
        if content["interaction"] in self._interactions:
            raise _Fault("it has the interaction id of an earlier entry")
        self._interactions.add(content["interaction"])
        self._check_dice(content)
        self._check_seed(content)
        self._check_outcome(content)

    def _seed(self) -> str | None:
        """The published seed of the entries at hand, if it is the one committed to."""
        if not self._proofs:
            return None
        seed: str = self._proofs[-1]["seed"]
        try:
            fits = self._commitment in {"", chain.commitment_to(seed)}
        except _MALFORMED:
            return None
        return seed if fits else None

    def _check_dice(self, content: dict[str, Any]) -> None:
        rolled = [die for die in content["dice"] if not die["typed"]]
        self.counts["typed"] += len(content["dice"]) - len(rolled)
        seed = self._seed()
        if content["secret"] or seed is None:
            self.counts["secret" if content["secret"] else "unproven"] += len(rolled)
            return
        draw = chain.SeededDice(seed, int(content["interaction"]))
        for die in rolled:
            if (face := draw(die["sides"])) != die["face"]:
                raise _Fault(f"a d{die['sides']} shows {die['face']}, but the seed gives {face}")
        self.counts["proven"] += len(rolled)
        self.proven_under[chain.commitment_to(seed)] += len(rolled)

    def _check_seed(self, content: dict[str, Any]) -> None:
        if "seed" in content:
            if self._seed() is None:
                raise _Fault("the seed that it publishes is not the one committed to")
            self.commitments.add(chain.commitment_to(self._proofs.pop()["seed"]))
        elif self._commitment and content.get("commitment", self._commitment) != self._commitment:
            raise _Fault("it commits to a new seed without publishing the old")
        if "commitment" in content:
            self._commitment = content["commitment"]
            self.commitments.add(self._commitment)

    def _check_outcome(self, content: dict[str, Any]) -> None:
        game = RULESETS.get(content["ruleset"])
        if game is None or game.version != content["version"]:
            self.counts["other version"] += 1
            self._scene = None
            return
        if content["command"] not in _NOT_A_RULES:
            read = Scene.restore(game.sheet, content["read"])
            if self._scene and not (
                read.vehicles.items() <= self._scene.vehicles.items()
                and read.records.items() <= self._scene.records.items()
            ):
                raise _Fault("it starts from stats that the entries before it do not lead to")
            _replay(game, read, content)
            self.counts["replayed"] += 1
        if self._scene:
            self._scene = apply(
                game.sheet, self._scene, Diff(content["changes"], content["records"])
            )


def _replay(game: Ruleset[Any], scene: Scene, content: dict[str, Any]) -> None:
    rolled = iter([die for die in content["dice"] if not die["typed"]])

    def draw(sides: int) -> int:
        die = next(rolled, None)
        if die is None or die["sides"] != sides or not 1 <= die["face"] <= sides:
            raise _Fault("the rules call for other dice than it has")
        return int(die["face"])

    request = Request(
        content["command"], content["options"], Viewer(**content["by"]), content["number"]
    )
    try:
        outcome = resolve(game, scene, request, draw)
    except Refusal as refusal:
        raise _Fault(f"the rules refuse it ({refusal})") from None
    again = json.loads(
        chain.canonical(content_of(outcome, game, {}, time="", interaction_id=0, salt=""))
    )
    for part in _REPLAYED:
        if again[part] != content[part]:
            raise _Fault(f"played again with the same dice, it gives other {part}")
