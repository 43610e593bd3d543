import io
import random
from itertools import combinations

import pytest
from PIL import Image

from cogs.render.canvas import Canvas
from cogs.render.pictures import draw, legend
from tests.sketches import car, feature, road

SORTS = ("bend", "stretch", "obstacle", "finish")


@pytest.fixture
def drawn(monkeypatch):
    """Draws a picture, and gives the middle of each marker and of each piece of lettering."""
    markers, texts = {}, {}
    marker, text = Canvas.marker, Canvas.text

    def note_marker(canvas, at, mark, *more, **named):
        markers[mark] = tuple(map(round, at))
        marker(canvas, at, mark, *more, **named)

    def note_text(canvas, at, words, *more, **named):
        texts[words] = tuple(map(round, at))
        text(canvas, at, words, *more, **named)

    def draw_and_note(picture):
        markers.clear()
        texts.clear()
        return Image.open(io.BytesIO(draw(picture))), markers, texts

    monkeypatch.setattr(Canvas, "marker", note_marker)
    monkeypatch.setattr(Canvas, "text", note_text)
    return draw_and_note


def test_places_are_to_scale_with_the_ruler(drawn):
    _, markers, texts = drawn(road([car(0), car(100), car(400)], [feature(300)]))
    assert [markers[mark][0] for mark in "AB1C"] == [44, 172, 428, 556]
    assert (texts["100 m"][0], texts["300 m"][0]) == (172, 428)


def test_one_far_ahead_is_at_the_edge_and_does_not_squash_the_rest(drawn):
    bunch = [car(at) for at in range(300, 420, 10)]
    image, markers, texts = drawn(road([*bunch, car(5000)]))
    assert (markers["A"][0], markers["L"][0], markers["M"]) == (44, 556, (536, 29))
    assert "4590 m on" in texts and image.size == (600, 210)


def test_twelve_at_one_place_are_all_drawn_and_a_crowd_is_counted(drawn):
    _, markers, texts = drawn(road([car(0)] * 100))
    assert len(markers) == 12 and "+88" in texts


def test_those_beside_the_road_are_on_their_own_side_of_it(drawn):
    _, markers, _ = drawn(road([car(0, offset=-9), car(0), car(0, offset=9)]))
    assert [markers[mark][1] for mark in "ABC"] == [33, 87, 141]


def without_colour(picture):
    """Which pixels are not the ground."""
    return bytes(map(bool, Image.open(io.BytesIO(draw(picture))).tobytes()))


def test_every_difference_shows_without_colour():
    rivals = [car(50, team="others"), car(100, team="police")]
    states = [{}, {"heading": "down"}, {"wrecked": True}, {"hidden": True}]
    states += [{"team": team} for team in ("others", "police", "bandits")]
    pictures = [road([*rivals, car(0, **{"team": "players"} | state)]) for state in states]
    pictures += [
        road(rivals, [feature(70, sort=sort, hidden=hidden)])
        for sort in SORTS
        for hidden in (False, True)
    ]
    assert len(set(map(without_colour, pictures))) == 15


def test_nothing_that_users_type_is_drawn():
    one = road([car(0, "Ann", team="red")], [feature(9, label="Gate")])
    other = road([car(0, "卡车 @everyone", team="**blue**")], [feature(9, label="🚧")])
    assert draw(one) == draw(other)


def random_road(chance):
    reach = chance.choice([0, 5, 300, 5000, 10_000_000])
    middle = chance.choice([0, reach - 10_000_000, 10_000_000 - reach])

    def place():
        return middle + chance.randint(-reach, reach)

    vehicles = [
        car(
            place(),
            team=str(chance.randrange(30)),
            offset=chance.choice([0, 0, 0, -5, 5]),
            wrecked=chance.random() < 0.2,
        )
        for _ in range(chance.choice([0, 1, 2, 13, 100]))
    ]
    features = [
        feature(*sorted((place(), place())), sort)
        if sort == "stretch"
        else feature(place(), sort=sort)
        for sort in chance.choices(SORTS, k=chance.choice([0, 1, 30]))
    ]
    return road(vehicles, features)


def test_on_any_road_markers_are_whole_apart_and_explained(drawn):
    for seed in range(80):
        picture = random_road(random.Random(seed))
        image, markers, _ = drawn(picture)
        assert image.width == 600 and image.height < 1200
        assert set(markers) <= set(dict(legend(picture)))
        assert len(legend(picture)) == len(picture["vehicles"]) + len(picture["features"])
        assert all(34 <= x <= 566 and 20 <= y <= image.height - 20 for x, y in markers.values())
        for (x1, y1), (x2, y2) in combinations(markers.values(), 2):
            assert abs(x1 - x2) >= 45 or abs(y1 - y2) >= 42
