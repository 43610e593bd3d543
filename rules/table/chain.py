"""The arithmetic that makes a log tamper-evident. docs/verifying.md is its specification."""

import hashlib
import hmac
import json
from itertools import count
from typing import Any

FIRST_HEAD = "0" * 64
SHORT_HEAD = 24  # hex digits in a footer: 96 bits

_WORD = 2**64


def canonical(content: Any) -> str:
    return json.dumps(content, sort_keys=True, separators=(",", ":"))


def digest_of(canonical_text: str) -> str:
    return hashlib.sha256(canonical_text.encode()).hexdigest()


def next_head(head: str, number: int, digest: str) -> str:
    return digest_of(f"{head}:{number}:{digest}")


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


class SeededDice:
    """The dice of one interaction. Anyone who has the seed can draw them again."""

    def __init__(self, seed: str, interaction_id: int) -> None:
        self._key = bytes.fromhex(seed)
        self._messages = (f"{interaction_id}:{counter}".encode() for counter in count())

    def __call__(self, sides: int) -> int:
        # The top of the range would favour low faces, so it is drawn again.
        fair_below = _WORD - _WORD % sides
        while True:
            word = int.from_bytes(hmac.digest(self._key, next(self._messages), "sha256")[:8])
            if word < fair_below:
                return word % sides + 1
