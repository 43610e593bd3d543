import pytest

from cogs.app import demo_fights
from rules.registry import RULESETS
from tests.channel import labels, text_of


@pytest.mark.parametrize("game", RULESETS)
async def test_the_visitor_begins_by_pressing_play_and_has_a_shot(channel, game):
    for command, options in demo_fights.commands(game, channel.player):
        last = await channel.do(command, **options)
    card = (await channel.click(last, "Play", channel.player)).response
    assert "Explorer: your turn" in text_of(card)
    if RULESETS[game].road:
        assert "Hairpin" in text_of(card) and "Shoot" in labels(card)
