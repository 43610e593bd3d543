import hashlib
import hmac
from collections import Counter

import pytest

from rules.log import chain

SEED = "00" * 31 + "01"


def test_the_dice_are_as_the_docs_specify():
    draw = chain.SeededDice(SEED, 1234567890)
    macs = [hmac.digest(bytes.fromhex(SEED), b"1234567890:%d" % n, "sha256") for n in range(3)]
    expected = [
        int.from_bytes(mac[:8]) % sides + 1 for mac, sides in zip(macs, (6, 10, 100), strict=True)
    ]
    assert [draw(6), draw(10), draw(100)] == expected
    assert chain.commitment_to(SEED) == hashlib.sha256(bytes(31) + b"\x01").hexdigest()


def test_a_word_that_would_favour_low_faces_is_drawn_again():
    # With these sides, a plain remainder would give the lower third of faces half of the time.
    sides = 3 * 2**62
    draw = chain.SeededDice(SEED, 1)
    assert sum(draw(sides) <= 2**62 for _ in range(3000)) / 3000 == pytest.approx(1 / 3, abs=0.03)


@pytest.mark.parametrize(("sides", "one_in_a_thousand"), [(6, 20.5), (10, 27.9), (100, 148.2)])
def test_faces_are_uniform_by_chi_squared(sides, one_in_a_thousand):
    draws = (chain.SeededDice(SEED, interaction) for interaction in range(10**18, 10**18 + 100_000))
    counts = Counter(draw(sides) for draw in draws for _ in range(4))
    expected = 400_000 / sides
    assert counts.keys() == set(range(1, sides + 1))
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < one_in_a_thousand
