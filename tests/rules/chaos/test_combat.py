import pytest

from tests.rules.chaos.pair import hits, pair, shoot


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


def test_a_penalty_typed_without_its_sign_is_still_a_penalty():
    game = pair()
    game.rule("awkward", "2")
    assert not hits(game, "attack d20:6", "awkward")


def test_the_slowest_movement_is_enough_to_dodge():
    assert not hits(pair(target="speed=1"), "attack d20:10; dodge d20:11")


def test_the_trail_gives_an_outright_miss_before_bonuses():
    game = pair()
    shoot(game, "attack d20:4")
    assert "misses outright, with 4 before bonuses" in game.trail


def test_a_natural_20_never_misses_outright():
    game = pair("speed=9", "speed=9")  # driving, at a moving target, and called: −16
    assert not hits(game, "attack d20:19", "tire, expert")
    assert not hits(game, "attack d20:20; dodge d20:5", "tire, expert")
    assert hits(game, "attack d20:20; dodge d20:4", "tire, expert")


@pytest.mark.parametrize(("accuracy", "misses"), [(3, 4), (-3, 7)])
def test_accuracy_is_a_bonus_or_a_penalty(accuracy, misses):
    game = pair(f"weapons=Gun:1 accuracy {accuracy}")
    assert not hits(game, f"attack d20:{misses}", damage="Gun")
    assert hits(game, f"attack d20:{misses + 1}", damage="Gun")
