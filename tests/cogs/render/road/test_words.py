from cogs.render.pictures import legend
from tests.sketches import car, feature, road


def test_one_list_says_all_that_is_drawn():
    vehicles = [
        car(320, "Sniper", offset=-30, hidden=True),
        car(300, "Truck", team="players"),
        car(350, "Bus", heading="down"),
        car(280, "Bike", wrecked=True),
        car(5000, "Scout", team="players"),
    ]
    features = [
        feature(290, hidden=True),
        feature(300, sort="bend", what="difficult", label="Hairpin"),
        feature(330, 400, "stretch", "slick"),
    ]
    assert legend(road(vehicles, features)) == [
        ("D", "5000 m ↑ Scout · players · 4650 m farther on"),
        ("B", "350 m ↓ Bus · others"),
        ("2", "330 to 400 m: slick"),
        ("E", "320 m ↑ Sniper · others · −30 m beside · hidden"),
        ("1", "300 m: bend, difficult (Hairpin)"),
        ("A", "300 m ↑ Truck · players"),
        ("3", "290 m: wall · hidden"),
        ("C", "280 m ↑ Bike · others · wrecked"),
    ]


def test_a_team_that_everyone_is_on_goes_unsaid():
    assert legend(road([car(0)])) == [("A", "0 m ↑ Car")]


def test_each_of_a_hundred_has_a_mark_of_its_own():
    marks = [mark for mark, _ in legend(road([car(0)] * 100))]
    assert len(set(marks)) == 100 and (marks[25], marks[26], marks[99]) == ("Z", "A2", "V4")
