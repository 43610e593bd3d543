import pytest

from rules.hero.ranges import range_penalty


@pytest.mark.parametrize(
    ("metres", "at_it", "just_beyond"),
    [(8, 0, -2), (16, -2, -4), (32, -4, -6), (64, -6, -8), (125, -8, -10), (250, -10, -12)]
    + [(500, -12, -14), (1000, -14, -16), (2000, -16, -18), (4000, -18, -20), (8000, -20, -22)]
    + [(16_000, -22, -24), (32_000, -24, -26), (64_000, -26, -28), (125_000, -28, -30)]
    + [(250_000, -30, -32), (500_000, -32, -34), (1_000_000, -34, -36), (2_000_000, -36, -38)],
)
def test_both_edges_of_every_range(metres, at_it, just_beyond):
    assert (range_penalty(metres), range_penalty(metres + 1)) == (at_it, just_beyond)
