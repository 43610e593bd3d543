import pytest

from cogs.render.road.marks import signs_of, tokens_of
from cogs.render.road.window import window_on
from tests.sketches import car, feature, road

BUNCH = [car(at) for at in range(300, 420, 10)]


@pytest.mark.parametrize(
    ("picture", "ends"),
    [
        pytest.param(road(), (-20, 20), id="nothing at all"),
        pytest.param(road([], [feature(100), feature(300)]), (100, 300), id="nobody"),
        pytest.param(road([car(0)], [feature(500), feature(900)]), (0, 500), id="a start"),
        pytest.param(road([*BUNCH, car(5000)]), (300, 410), id="one far ahead"),
        pytest.param(road([car(-5000), *BUNCH, car(5000)]), (300, 410), id="one far each way"),
        pytest.param(road([*BUNCH, car(600)]), (300, 600), id="one not so far"),
        pytest.param(road([*BUNCH, car(100, wrecked=True)]), (300, 410), id="a wreck left behind"),
        pytest.param(road(BUNCH, [feature(500), feature(600)]), (300, 500), id="what is near"),
        pytest.param(road([car(0), car(10), car(300)]), (0, 300), id="a small chase"),
        pytest.param(road([car(0), car(9000)]), (0, 9000), id="neither of two is an outlier"),
    ],
)
def test_the_scale_follows_the_action(picture, ends):
    assert window_on(tokens_of(picture), signs_of(picture))[:2] == ends
