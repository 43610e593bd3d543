from rules.common.verdicts import KEEPS_CONTROL, LOSES_CONTROL
from rules.table.records import CheckOwed
from tests.game import Game
from tests.rules.hero.duel import piloting


def test_a_failed_piloting_roll_leaves_a_check_owed():
    game = Game("hero", A="piloting=12- speed=10")
    assert game.do("skid", piloting(13), vehicle="A").verdict == LOSES_CONTROL
    assert game.records(CheckOwed)
    assert game.press("Control check", piloting(12)).verdict == KEEPS_CONTROL
    assert not game.records(CheckOwed)
