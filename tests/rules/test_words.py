import pytest

from rules import words
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("one", "other"), [(" War  Rig", "war rig"), ("Ann’s", "ann's"), ("ＡＴＶ", "atv")]
)
def test_spellings_of_one_name_fold_together(one, other):
    assert words.fold(one) == words.fold(other)


@pytest.mark.parametrize(("one", "other"), [("Front Armour", "front_armor"), ("T bone", "t-bone")])
def test_keywords_ignore_punctuation_and_british_spelling(one, other):
    assert words.keyword(one) == words.keyword(other)


def test_text_may_be_as_long_as_its_limit():
    assert words.printable(" abc ", "A name", 3) == "abc"


@pytest.mark.parametrize(("text", "cause"), [("abcd", "up to 3"), ("a\x00", "control")])
def test_text_that_is_too_long_or_unprintable_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        words.printable(text, "A name", 3)


@pytest.mark.parametrize(("text", "clipped"), [("abcd", "abcd"), ("abcde", "abc…")])
def test_clipped_text_fits_its_limit_with_the_ellipsis(text, clipped):
    assert words.clip(text, 4) == clipped


@pytest.mark.parametrize(
    ("names", "text"),
    [("", ""), ("A", "A"), ("AB", "A or B"), ("ABC", "A, B or C"), ("ABCDE", "A, B, C or 2 more")],
)
def test_a_list_counts_the_names_that_it_leaves_out(names, text):
    assert words.listed(names, "or", most=3) == text


@pytest.mark.parametrize(("count", "text"), [(0, "0 wrecks"), (1, "1 wreck"), (2, "2 wrecks")])
def test_only_one_is_singular(count, text):
    assert words.counted(count, "wreck") == text


def test_a_list_splits_at_commas_semicolons_and_lines():
    assert words.split_list("a  b, c;d\ne,, ") == ["a b", "c", "d", "e"]


@pytest.mark.parametrize(
    ("typed", "advised"),
    [("si", ["sideswipe"]), ("raer", ["rear"]), ("zzz", ["rear", "sideswipe"])],
)
def test_an_unknown_word_is_answered_with_the_nearest_or_else_all(typed, advised):
    names = ["rear", "sideswipe"]
    advice = str(words.unknown(typed, names, "an angle"))
    assert [name for name in names if name in advice] == advised


def test_a_games_word_is_chosen_in_any_spelling():
    assert words.choose("HEAD ON", ["rear", "head-on"], "an angle") == "head-on"


def test_a_games_word_must_be_typed_in_full():
    with pytest.raises(Refusal, match="not an angle"):
        words.choose("head", ["rear", "head-on"], "an angle")


@pytest.mark.parametrize(
    ("typed", "name"), [("truck 1", "Truck 1"), ("w", "War Rig"), ("warrig", "War Rig")]
)
def test_a_name_is_completed_from_its_start(typed, name):
    assert words.complete(typed, ["Truck 10", "Truck 1", "War Rig"], "here") == name


@pytest.mark.parametrize(
    ("typed", "cause"), [("tr", "Truck 10 or Truck 1"), ("", "not here"), ("rig", "not here")]
)
def test_a_start_that_fits_several_names_or_none_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        words.complete(typed, ["Truck 10", "Truck 1", "War Rig"], "here")
