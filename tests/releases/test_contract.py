"""Whatever was written against a release still works."""

import contextlib
import importlib
import sys

import pytest

from rules.log.replay import Fault, replay
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.sheet.kinds import as_text
from rules.sheet.stats import find_stat, stats_of
from rules.table.records import Record
from rules.table.ruleset import Ruleset
from rules.table.scene import Scene
from tests.game import Game
from tests.random_play import RandomPlay
from tests.releases import contract
from tests.releases.recorded import every_release, every_released_game


@every_release
async def test_commands_keep_their_options_and_require_no_new_one(release, wire):
    today = contract.commands(wire.bot)
    for command, options in release.json("contract")["commands"].items():
        for name, then in options.items():
            now = today[command][name]
            assert now["type"] == then["type"], (command, name)
            assert set(now["choices"]) >= set(then["choices"]), (command, name)
        required = {name for name, now in today[command].items() if now["required"]}
        assert required <= {name for name, then in options.items() if then["required"]}, command


@every_release
async def test_settings_keep_their_defaults(release, wire):
    assert release.json("contract")["settings"].items() <= contract.settings(wire.bot).items()


@every_released_game
def test_stats_keep_their_names_words_and_defaults(release, name):
    for stat_name, then in release.json("contract")["games"][name]["stats"].items():
        stat = find_stat(RULESETS[name].sheet, stat_name)
        assert as_text(stat.default) == then["default"], stat_name
        assert all(find_stat(RULESETS[name].sheet, each) is stat for each in then["synonyms"])
        assert [as_text(stat.parse(word)) for word in then["words"]] == then["words"]


@every_released_game
def test_a_stat_left_out_of_a_stored_vehicle_has_its_released_default(release, name):
    sheet, released = RULESETS[name].sheet, release.json("contract")["games"][name]["stats"]
    bare = sheet.restore({"id": 1, "name": "Van", "players": [], "stats": {}})
    for stat_name, then in released.items():
        assert as_text(getattr(bare, find_stat(sheet, stat_name).attribute)) == then["default"]


@pytest.mark.parametrize("name", RULESETS)
def test_every_stat_says_what_it_is_when_left_out(name):
    sheet = RULESETS[name].sheet
    assert {find_stat(sheet, each).name for each in sheet.LEFT_OUT} == set(stats_of(sheet))


@every_released_game
def test_a_game_keeps_its_templates_house_rules_and_words(release, name):
    then, now = release.json("contract")["games"][name], contract.game(RULESETS[name])
    for part in ("templates", "house_rules"):
        assert then[part].items() <= now[part].items()
    for part in ("repairs", "obstacles"):
        assert set(then[part]) <= set(now[part])
    for action, parts in then["actions"].items():
        for part, words in parts.items():
            assert set(words) <= set(now["actions"][action][part]), (action, part)


@every_released_game
def test_a_result_changes_only_with_its_games_version(release, name):
    game, plays = RULESETS[name], release.plays(name)
    assert len(plays) > 500 and game.version >= plays[0]["version"]
    for play in (each for each in plays if each["version"] == game.version):
        try:
            replay(game, Scene.restore(game.sheet, play["read"]), play)
        except Fault as fault:
            pytest.fail(f"Raise {name}'s version: {play['command']} {play['options']}: {fault}")


def can_stand_in(now, then):
    """Whether every call that fitted the parameters `then` fits those of `now`."""

    def in_place(parameters):
        names = parameters[: parameters.index("*")] if "*" in parameters else parameters
        return [each.rstrip("=") for each in names]

    kept = all(each in now or f"{each}=" in now for each in then if each != "*")
    none_added = all(each in then or each.endswith("=") for each in now if each != "*")
    return kept and none_added and in_place(now)[: len(in_place(then))] == in_place(then)


@every_release
def test_the_names_that_a_game_imports_take_the_same_arguments(release):
    for path, then in release.json("contract")["names"].items():
        now = contract.parameters(contract.look_up(*path.split(":")))
        assert then is None or can_stand_in(now, then), path


@pytest.fixture
def released_game(release, name, monkeypatch):
    """The release's own source of a game, imported from outside `rules` and put in the registry."""
    monkeypatch.syspath_prepend(release.folder / "games.zip")
    monkeypatch.setattr(Record, "_BY_KIND", dict(Record._BY_KIND))
    folder = RULESETS[name].sheet.__module__.split(".")[1]
    declared = vars(importlib.import_module(f"released_{folder}")).values()
    (game,) = (each for each in declared if isinstance(each, Ruleset) and each.name == name)
    monkeypatch.setitem(RULESETS, name, game)
    yield game
    for module in [each for each in sys.modules if each.startswith("released_")]:
        del sys.modules[module]


@every_released_game
def test_a_game_written_for_the_release_still_plays(released_game):
    played = set()
    for seed in range(25):
        game, dealer = Game(released_game.name), RandomPlay(released_game, seed)
        for vehicle in "ABCD":
            game.do("vehicle add", **dealer.vehicle(vehicle))
        for _ in range(25):
            with contextlib.suppress(Refusal):
                request = dealer.request(game.scene, game.last.offers, game.number + 1)
                played.add(game.apply(request, dealer.draw).request.command)
    assert played >= {name for name, action in released_game.actions.items() if action.about}
