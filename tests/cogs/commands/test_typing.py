import pytest

from rules.log.verify import verify
from tests.channel import labels, text_of


@pytest.fixture
async def fight(channel):
    await channel.start(Mine="speed=100 max_speed=300 coolness=9", Foe="speed=100 armor=50")
    await channel.do("vehicle assign", vehicle="Mine", player=channel.player)
    return channel


async def test_a_player_with_one_vehicle_need_not_name_it(fight):
    assert "Mine is going 120" in await fight.says("speed", fight.player, to="120")
    assert "Mine" in await fight.says("skid", fight.player)
    log = await fight.log()
    assert log[-1]["options"] == {"vehicle": [200]} and verify(log).replayed


async def test_a_driver_means_their_vehicle(fight):
    await fight.do("vehicle add", name="Van", stats="crew=Bo max_speed=300")
    await fight.do("crew add", name="Bo", vehicle="Van", player=fight.other)
    assert "Van is going 20" in await fight.says("speed", fight.other, to="20")


async def test_anyone_else_is_asked_which(fight):
    assert "/roster show" in await fight.refusal("skid")
    assert "/vehicle assign" in await fight.refusal("skid", fight.other)
    await fight.do("vehicle assign", vehicle="Foe", player=fight.player)
    assert "vehicle: Mine or Foe" in await fight.refusal("skid", fight.player)


async def test_a_typed_action_says_whose_turn_it_is(fight):
    assert "Play" not in labels(await fight.do("skid", vehicle="Mine", modifier=99, dice="9"))
    await fight.do("turn start")
    own = await fight.do("skid", vehicle="Mine", modifier=99, dice="9")
    assert "Still Mine's turn" in text_of(own) and "Play" in labels(own)
    other = await fight.do("skid", vehicle="Foe", modifier=99, dice="9")
    assert "Out of turn: it is Mine's." in text_of(other) and "Play" in labels(other)


async def test_a_checks_button_lasts_while_the_check_is_owed_and_no_longer(fight):
    nudge = await fight.do("ram", vehicle="Mine", target="Foe", situation="mutual")
    await fight.do("vehicle-hit", attacker="Foe", target="Mine", damage="1", dice="1")
    assert (await fight.click(nudge, "Control check: Foe")).response.embeds
    assert "already used" in await fight.refused(fight.click(nudge, "Control check: Foe"))
    await fight.do("undo")
    assert (await fight.click(nudge, "Control check: Foe")).response.embeds
    await fight.do("undo")
    await fight.do("vehicle repair", vehicle="Foe")
    assert "no longer owed" in await fight.refused(fight.click(nudge, "Control check: Foe"))


async def test_taking_up_the_road_lists_no_places(fight):
    await fight.do("road start")
    await fight.do("road move")
    assert "→" not in await fight.says("road end")


async def test_only_a_result_with_dice_shows_a_head(fight):
    assert (await fight.do("speed", vehicle="Mine", to="90")).embeds[0].footer.text == "Entry 5"
    assert "Entry 6 · head " in await fight.says("skid", vehicle="Mine")
