"""People and weapons, as Discord shows them."""

import pytest


@pytest.fixture
async def truck(channel):
    await channel.start(Truck="crew=Max, Kim speed=100 weapons=Gun:1 ammo 9", Van="crew=nobody")
    await channel.do("crew add", name="Max", stats="driver_skill=6")
    await channel.do("crew add", name="Zoe", vehicle="Truck", stats="wounds=Zoe:dead")
    await channel.do("vehicle set", vehicle="Truck", stats="ammo=Gun:4 wounds=Kim:trapped")
    return channel


async def test_the_roster_lists_characters_under_their_vehicle(truck):
    lines = (await truck.says("roster show")).replace("**", "").replace("~~", "").splitlines()
    assert lines[-5:] == [
        "2 vehicles, 2 characters",
        "Truck · 100 m/action · Kim trapped",
        "↳ Max · driving · unhurt",
        "↳ Zoe · aboard · dead",
        "Van · still · unharmed · no driver",
    ]


async def test_a_sheet_has_its_ammunition_its_people_and_its_drivers_figures(truck):
    sheet = (await truck.says("vehicle show", vehicle="Truck")).replace("**", "")
    assert "Gun 1 ammo 9 · 4 of 9 left" in sheet
    assert "Max driving · unhurt\nKim trapped\nZoe dead" in sheet
    assert "Max's figures stand in:\nskill 6" in sheet
    assert "driving Truck" in await truck.says("vehicle show", vehicle="Max")


async def test_people_are_suggested_but_not_those_who_are_hidden(truck):
    await truck.do("vehicle add", name="Ghost", stats="crew=Spy hidden=yes")
    assert await truck.suggest("crew leave", "person", by=truck.player) == ["Max", "Zoe", "Kim"]


@pytest.mark.parametrize(
    ("command", "options", "outcome"),
    [
        ("crew leave", {"person": "Max"}, "wounded"),
        ("crew board", {"person": "Max", "vehicle": "Van"}, "Falls"),
        ("vehicle-hit", {"attacker": "Max", "target": "Van"}, "Miss"),
    ],
)
async def test_odds_change_nothing(truck, command, options, outcome):
    before = (await truck.table()).scene
    assert outcome in await truck.says(command, **options, odds=True)
    assert (await truck.table()).scene == before


@pytest.mark.parametrize(
    ("topic", "says"), [("people", "driver_skill"), ("ammo", "burst N"), ("templates", "are house")]
)
async def test_help(channel, topic, says):
    await channel.start()
    assert says in await channel.says("help", topic=topic)
