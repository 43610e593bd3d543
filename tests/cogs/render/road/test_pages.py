import pytest

from cogs.render import pictures
from tests.channel import text_of

LAYOUT = "900 wall # *Gate*"
IN_WORDS = "`1` 900 m: wall (*Gate*)\n`A` 400 m ↑ Truck\n`B` 100 m ↑ Bike"


@pytest.fixture
async def laid(channel):
    await channel.start(Truck="at=400, speed=100", Bike="speed=100")
    await channel.do("escape", vehicle="Truck", pursuer="Bike", distance="300")
    return await channel.slash("road start", layout=LAYOUT)


def pinned(channel):
    (roster,) = channel.here.pinned_messages()
    return roster


async def test_the_road_is_shown_privately_with_each_gap(channel, laid):
    shown = await channel.do("road show", channel.player)
    assert text_of(shown) == f"The road\n{IN_WORDS}\nUnder way\nBike chases Truck by 300 m"
    assert shown.ephemeral and shown.embeds[0].image.url
    assert channel.read(shown).startswith(b"\x89PNG")
    assert r"\*Gate\*" in shown.embeds[0].description


async def test_an_empty_road_says_how_to_fill_it(channel):
    await channel.start()
    await channel.do("road start")
    assert "Nothing is on it yet" in await channel.says("road show")


@pytest.mark.parametrize(
    ("game", "advice"), [("2300ad", "lays one with /road start"), ("hero", "without a road")]
)
async def test_with_no_road_there_is_none_to_show(channel, game, advice):
    await channel.start(game)
    assert advice in await channel.refusal("road show", channel.player)


async def test_both_rosters_draw_it_and_name_each_feature_once(channel, laid):
    for roster in (pinned(channel), await channel.do("roster show", channel.player)):
        text = text_of(roster)
        assert f"The road\n{IN_WORDS}\nUnder way\nBike chases Truck by 300 m" in text
        assert text.count("wall") == 1 and roster.embeds[0].image.url
        assert channel.read(roster) == channel.read(laid.response)


async def test_when_it_ends_the_picture_goes_and_so_does_all_that_was_on_it(channel, laid):
    await channel.do("road end")
    roster = pinned(channel)
    assert not roster.attachments and not roster.embeds[0].image.url
    assert not any(word in text_of(roster) for word in ("road", "wall", "↑"))


async def test_hidden_things_leave_no_trace_for_a_player(channel, laid, monkeypatch):
    async def seen():
        shown = [await channel.do(each, channel.player) for each in ("road show", "roster show")]
        return [(text_of(each), channel.read(each)) for each in (*shown, pinned(channel))]

    before, draw, drawn = await seen(), pictures.draw, []
    await channel.do("road add", layout="450 wall", hidden=True)
    monkeypatch.setattr(pictures, "draw", lambda picture: drawn.append(picture) or draw(picture))
    await channel.do("vehicle add", name="Ghost", stats="at=-200, team=ghosts", hidden=True)
    assert not drawn  # the pinned roster is as it was
    assert await seen() == before
    for command in ("road show", "roster show"):
        for_a_gm = await channel.do(command)
        assert "`2` 450 m: wall · hidden" in text_of(for_a_gm)
        assert "`C` −200 m ↑ Ghost · ghosts · hidden" in text_of(for_a_gm)
        assert channel.read(for_a_gm) != before[0][1]


async def test_a_result_tells_each_move_and_new_feature_once(channel, laid):
    assert text_of(laid.response).count("wall") == 1
    moved = await channel.slash("road move")
    assert "`B` 100 → 200 m ↑ Bike" in text_of(moved.response)
    assert text_of(moved.response).count("400 → 500") == 1


async def test_a_picture_that_cannot_be_drawn_costs_only_itself(channel, monkeypatch):
    monkeypatch.setattr(pictures, "draw", lambda _: 1 / 0)
    await channel.start(Truck="at=400", Bike="at=100")
    result = (await channel.slash("road start", layout=LAYOUT)).response
    for each in (result, pinned(channel), await channel.do("road show")):
        assert IN_WORDS in text_of(each) and not each.attachments and not each.embeds[0].image.url


@pytest.mark.parametrize(("status", "code"), [(413, 40005), (403, 50013)])
async def test_a_pinned_picture_that_is_turned_down_costs_only_itself(channel, status, code):
    await channel.start(Truck="at=400", Bike="at=100")
    channel.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    assert not (await channel.slash("road start", layout=LAYOUT)).followups
    assert IN_WORDS in text_of(pinned(channel)) and not pinned(channel).embeds[0].image.url


async def test_without_attach_files_the_pinned_roster_has_the_words(channel):
    channel.move_to_where_the_bot_lacks("attach_files")
    await channel.start(Truck="at=400", Bike="at=100")
    assert not (await channel.slash("road start", layout=LAYOUT)).followups
    assert IN_WORDS in text_of(pinned(channel)) and not pinned(channel).embeds[0].image.url


async def test_a_hundred_long_names_are_attached_beside_the_picture(channel):
    await channel.start()
    await channel.do("vehicle add", name="*_" * 38, count=100)
    result = (await channel.slash("road start", layout=LAYOUT)).response
    for each in (result, pinned(channel), await channel.do("road show")):
        assert channel.read(each).decode().count("0 m ↑ *_") == 100
        assert each.attachments[1].filename == "picture.png"
