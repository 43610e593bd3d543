from tests.game import Game


def test_each_figure_takes_all_the_systems_that_feed_it():
    stats = "max_speed=100 acceleration=10 handling=10 range=100 capacity=10 locomotion=90 "
    stats += "engine=60 speed_system=50 acceleration_system=30 steering=60 fuel=10 cargo=9.9"
    machine = Game("exp", T=stats)["T"]
    figures = ("max_speed", "acceleration", "handling", "range", "capacity")
    assert [machine.effective(each) for each in figures] == [27, 2, 6, 10, 0]
