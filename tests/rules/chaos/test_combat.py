import pytest

from tests.rules.chaos.pair import hits, pair


@pytest.mark.parametrize(
    ("target", "situation"), [("", ""), ("speed=9 in_control=no", ""), ("speed=9", "no room")]
)
def test_with_no_dodge_only_four_or_less_before_bonuses_misses(target, situation):
    game = pair(target=target)
    assert not hits(game, "attack d20:8", f"awkward, {situation}", modifier=9)
    assert hits(game, "attack d20:9", f"awkward, {situation}")


def test_a_house_penalty_can_be_set():
    game = pair()
    game.rule("awkward", "-2")
    assert hits(game, "attack d20:7", "awkward") and game.last.steps[0]["basis"] == "house"
