import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.refusal import Refusal
from rules.sheet.kinds import Crew, as_text


@pytest.mark.parametrize(
    ("typed", "crew"),
    [
        ("1 driver, 2 passengers", ("Driver", "Passenger 1", "Passenger 2")),
        ("Max, 3 guards", ("Max", "Guard 1", "Guard 2", "Guard 3")),
        ("Max and two crewmen", ("Max", "Crewman 1", "Crewman 2")),
        ("Max, guard x2", ("Max", "Guard 1", "Guard 2")),
        ("Guard 1, 2x guard", ("Guard 1", "Guard 2", "Guard 3")),
        ("Max + 2", ("Max", "Crew 1", "Crew 2")),
        ("Max, 0 passengers", ("Max",)),
        ("2 + 6", 8),
        ("2+6", 8),
        ("4 people", 4),
        ("4", 4),
        ("Two Feathers, 7 of 9, Agent 47, 47", ("Two Feathers", "7 of 9", "Agent 47", "47")),
        ("Tom and Jerry, 007", ("Tom and Jerry", "007")),
        ("[50 Cent], [Max]", ("50 Cent", "[Max]")),
    ],
)
def test_head_counts_are_so_many_people(typed, crew):
    assert Crew().parse(typed) == crew


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("Max, 25 guards", "That is 26 people"), ("2, 6", r"Write \[2\] or 2 crew")],
)
def test_a_count_that_is_too_large_or_could_be_a_name_is_refused(typed, advice):
    with pytest.raises(Refusal, match=advice):
        Crew().parse(typed)


PIECES = st.sampled_from(["2", "47", "guards", " ", " ", "+", " and ", "[", "]", "x3", "two"])
NAMES = st.lists(PIECES, min_size=1, max_size=6).map(lambda each: " ".join("".join(each).split()))


@given(st.lists(NAMES.filter(bool), min_size=2, max_size=4, unique=True).map(tuple))
def test_any_stored_names_are_written_so_that_they_read_back(names):
    assert Crew().parse(as_text(names)) == names
