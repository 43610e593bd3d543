import pytest

from rules.dice.lookup import Lookup

TABLE = Lookup("Test", (1, 2, "low"), (3, 3, "middle"), (4, 6, "high"))


@pytest.mark.parametrize(
    ("total", "row", "span"),
    [
        (0, "low", "up to 2"),
        (1, "low", "1–2"),
        (2, "low", "1–2"),
        (3, "middle", "3"),
        (4, "high", "4–6"),
        (6, "high", "4–6"),
        (7, "high", "4+"),
    ],
)
def test_a_total_finds_its_row_or_the_nearest_end(total, row, span):
    assert (TABLE[total], TABLE.span(total)) == (row, span)


@pytest.mark.parametrize(
    ("low", "high", "fault"), [(4, 6, "gap"), (2, 6, "overlap"), (3, 2, "backwards")]
)
def test_a_table_with_a_gap_or_overlap_cannot_be_built(low, high, fault):
    with pytest.raises(ValueError, match=fault):
        Lookup("Test", (1, 2, "first"), (low, high, "second"))
