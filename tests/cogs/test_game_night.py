"""A GM's tools, each in a channel and in a thread."""

import csv
import gzip
import io
import json

import pytest

from rules.registry import RULESETS
from tests.channel import labels, text_of
from tests.random_play import RandomPlay

HIT = {"damage": "2", "dice": "9 7 1 1 1"}


async def scene(channel):
    return (await channel.table()).scene


async def test_undo_walks_back_through_whole_scenes_and_erases_nothing(anywhere):
    channel, scenes = anywhere, []
    await channel.start()
    for command, options in [
        (
            "vehicle add",
            {"name": "Car", "count": 2, "stats": "speed=200", "player": channel.player},
        ),
        ("table rule", {"name": "players", "value": "anyone"}),
        ("escape", {"vehicle": "Car 1", "pursuer": "Car 2"}),
        ("ram", {"vehicle": "Car 1", "target": "Car 2", "dice": "9"}),
        ("turn start", {}),
        ("vehicle remove", {"vehicle": "Car 1"}),
        ("table new-fight", {}),
    ]:
        scenes.append(await scene(channel))
        await channel.do(command, **options)
        await channel.do("roll", expression="d6")
    await channel.refusal("undo", channel.player)
    while scenes:
        await channel.do("undo")
        await channel.restart()
        assert await scene(channel) == scenes.pop()
    assert "nothing" in await channel.refusal("undo")
    assert [each["number"] for each in await channel.log()] == list(range(1, 23))


async def test_undo_by_number_names_what_stands_in_the_way(channel):
    await channel.start(Car="", Van="")
    first = await channel.do("vehicle-hit", target="Car", **HIT)
    for target in ("Van", "Car"):
        await channel.do("vehicle-hit", target=target, **HIT)
    assert "/undo number:6" in await channel.refusal("undo", number=4)
    await channel.do("undo", number=5)
    assert [each["mobility"] for each in (await channel.roster()).values()] == [6, 10]
    assert "already" in await channel.refusal("undo", number=5)
    assert "cannot" in await channel.refusal("undo", number=7)
    assert "cannot" in await channel.refusal("undo", number=1)
    await channel.do("undo")
    assert "expired" in await channel.refused(channel.click(first, "Again"))
    assert "(undone by 7)" in await channel.says("log show")


async def test_a_removal_cannot_be_undone_onto_a_name_taken_since(channel):
    await channel.start(Car="")
    await channel.do("vehicle remove", vehicle="Car")
    await channel.do("vehicle add", name="car")
    assert "Entry 4" in await channel.refusal("undo", number=3)


async def test_turns_ping_nobody_unless_the_table_asks(anywhere):
    channel = anywhere
    await channel.start("chaos", A="initiative=2", B="")
    await channel.do("vehicle assign", vehicle="all", player=channel.player)
    assert not (await channel.do("turn start")).message.mentions
    await channel.refusal("turn next", channel.other)
    await channel.do("table rule", name="ping_turns", value="yes")
    passed = await channel.do("turn next", channel.player)
    assert [each.id for each in passed.message.mentions] == [channel.player.id]


async def test_the_edit_form_changes_only_what_was_edited(anywhere):
    channel = anywhere
    await channel.start(Car="speed=300")
    await channel.refusal("vehicle edit", channel.player, vehicle="Car")
    forms = [await channel.slash("vehicle edit", vehicle="Car") for _ in range(4)]
    shown = forms[0].modal["components"][1]["component"]["value"]
    await channel.do("vehicle-hit", target="Car", **HIT)
    await channel.restart()

    def submit(old, new):
        answers = {"name": "Coupé", "stats": shown.replace(old, new), "notes": "Red\nfast"}
        return channel.gm.submit_modal(forms.pop(), answers)

    assert "skill=lots" in await channel.refused(submit("skill=0", "skill=lots"))
    assert "while the form was open" in await channel.refused(
        submit("\nmobility=10", "\nmobility=9")
    )
    await submit("skill=0", "skill=4")
    stats = await channel.stats("Coupé")
    assert (stats["skill"], stats["mobility"], stats["speed"], stats["notes"]) == (
        4,
        8,
        240,
        "Red\nfast",
    )
    await channel.do("vehicle remove", vehicle="Coupé")
    assert "no longer" in await channel.refused(submit("skill=0", "skill=5"))


async def test_copy_from_brings_vehicles_players_and_rules(channel):
    await channel.start(Car="armor=2", Ghost="hidden=yes")
    await channel.do("vehicle assign", vehicle="Car", player=channel.player)
    await channel.do("table rule", name="overrun_rate", value="1")
    original = await channel.download("roster export")
    channel.move_to_a_thread()
    assert "not the GM" in await channel.refusal(
        "table setup", channel.player, ruleset="2300ad", copy_from=channel.parent
    )
    assert "2300ad" in await channel.refusal(
        "table setup", ruleset="hero", copy_from=channel.parent
    )
    assert "Ghost" not in await channel.says(
        "table setup", ruleset="2300ad", copy_from=channel.parent
    )
    assert await channel.download("roster export") == original
    assert "`overrun_rate` **1**" in await channel.says("table show")


async def test_a_new_fight_keeps_damage_and_expires_buttons(anywhere):
    channel = anywhere
    await channel.start(Car="speed=9", Van="speed=9", Wreck="wrecked=yes")
    await channel.do("vehicle-hit", target="Van", **HIT)
    chase = await channel.do("escape", vehicle="Car", pursuer="Van")
    await channel.do("table new-fight", remove_wrecks=True)
    assert not (await scene(channel)).records
    assert {name: each["mobility"] for name, each in (await channel.roster()).items()} == {
        "Car": 10,
        "Van": 8,
    }
    assert "expired" in await channel.refused(channel.click(chase, "Again"))


async def test_changing_the_game_asks_first(channel):
    await channel.start(Car="")
    asked = (await channel.slash("table setup", ruleset="hero")).response
    await channel.do("roll", expression="d6")
    assert "latest entry" in await channel.refused(channel.click(asked, "Start again"))
    assert not (await channel.click(asked, "Cancel")).response.components
    asked = (await channel.slash("table setup", ruleset="hero")).response
    await channel.click(asked, "Start again")
    await channel.restart()
    assert await channel.roster() == {} and len(await channel.log()) == 4
    assert "afresh" in await channel.refusal("undo", number=2)


async def test_forgetting_asks_first_and_leaves_nothing(anywhere):
    channel = anywhere
    await channel.start(Car="")
    old = await channel.do("skid", vehicle="Car", dice="9")
    await channel.refusal("table forget", channel.player)
    asked = (await channel.slash("table forget")).response
    await channel.restart()
    await channel.click(asked, "Forget it")
    assert await channel.table() is None and not channel.here.pinned_messages()
    await channel.start(Car="", Van="")
    assert len(await channel.log()) == 3
    await channel.refused(channel.click(old, "Again"))
    await channel.refused(channel.click(asked, "Forget it"))


async def test_a_member_can_take_their_identity_out_of_the_log(anywhere):
    channel, ann = anywhere, anywhere.player
    await channel.start(Car="")
    await channel.do("vehicle assign", vehicle="Car", player=ann)
    await channel.do("skid", ann, vehicle="Car")
    await channel.do("vehicle assign", vehicle="Car", player=ann, remove=True)
    before = await channel.log()
    assert str(ann.id) in json.dumps(before)
    await channel.click(await channel.do("privacy", ann), "Erase me from the log", ann)
    after = await channel.log()
    assert str(ann.id) not in json.dumps(after) + repr(await channel.table())
    assert [each["head"] for each in after] == [each["head"] for each in before]


@pytest.mark.parametrize("format_", ["csv", "json"])
@pytest.mark.parametrize("name", RULESETS)
async def test_a_battered_roster_survives_a_round_trip(channel, name, format_):
    await channel.start(name)
    dealer, names = RandomPlay(RULESETS[name], 1), ["=1+1", "'@x", 'Truck, "Red"', "-5"]
    for each in names:
        await channel.do("vehicle add", **dealer.vehicle(each), player=channel.player)
    await channel.do("vehicle set", vehicle="=1+1", stats="hidden=yes attack=-3 notes=+1; so")
    for _ in range(12):
        command, options = dealer.action(names)
        await channel.slash(command, **options)
    original, file = (
        await channel.download("roster export"),
        await channel.download("roster export", format=format_),
    )
    if format_ == "csv":
        assert [row[0] for row in csv.reader(io.StringIO(file.decode()))][1:3] == ["'=1+1", "''@x"]
    channel.move_to_a_thread()
    await channel.start(name)
    assert "4 added" in await channel.says("roster import", file=(f"r.{format_}", file))
    assert await channel.download("roster export") == original
    assert "4 unchanged" in await channel.says("roster import", file=(f"r.{format_}", file))
    await channel.do("undo")
    assert await channel.roster() == {}


async def test_a_bad_import_changes_nothing_and_lists_every_fault(channel):
    await channel.start()
    assert "Only a GM" in await channel.refusal(
        "roster import", channel.player, file=("a.csv", b"name\nA")
    )
    assert "1 MB" in await channel.refusal("roster import", file=("a.csv", b"x" * (2**20 + 1)))
    sheet = "name,speed\nGood,1\n" + "".join(f"V{n},fast\n" for n in range(90))
    response = (await channel.slash("roster import", file=("a.csv", sheet.encode()))).response
    assert "Row 3, column speed" in response.content and b"Row 92, column" in channel.read(response)
    assert await channel.roster() == {}


async def test_the_log_pages_filters_and_links(anywhere):
    channel = anywhere
    await channel.start(Car="", Van="")
    mine = await channel.do("roll", channel.player, expression="d6 # mine")
    for _ in range(10):
        await channel.do("speed", vehicle="Van", to="0")
    newest = await channel.do("log show")
    assert labels(newest) == ["Older"] and "`5`" in text_of(newest) and "`4`" not in text_of(newest)
    await channel.restart()
    older = (await channel.click(newest, "Older")).response
    assert labels(older) == ["Newer"] and f"/{channel.here.id}/{mine.id})" in text_of(older)
    assert "`14`" in text_of((await channel.click(older, "Newer")).response)
    for only, number in (({"vehicle": "Car"}, 2), ({"player": channel.player}, 4)):
        description = (await channel.do("log show", **only)).embeds[0].description
        assert description.startswith(f"`{number}`") and "\n" not in description
    assert "1d6" in await channel.says("log show", number=4)


async def test_the_log_exports_as_markdown_and_csv(channel):
    await channel.start()
    await channel.do("roll", expression="d6 # =cmd|*x*", dice="4")
    rows = list(
        csv.DictReader(
            io.StringIO((await channel.download("log export", format="csv")).decode("utf-8-sig"))
        )
    )
    assert (rows[1]["headline"], rows[1]["dice"]) == ("'=cmd|*x*: 4", "d6=4")
    assert rb"## 2. =cmd\|\*x\*: 4" in await channel.download("log export", format="markdown")


@pytest.mark.parametrize(("limit", "several"), [(60_000, False), (9_000, True)])
async def test_a_log_past_the_file_limit_is_compressed_and_then_split(
    channel, monkeypatch, limit, several
):
    await channel.start()
    for _ in range(10):
        await channel.do("roll", expression="200d1000")
    monkeypatch.setattr("cogs.commands.log.FILE_LIMIT", limit)
    exported = await channel.slash("log export")
    parts = [channel.read(each) for each in (exported.response, *exported.followups)]
    assert (len(parts) > 1) == several and all(len(part) <= limit for part in parts)
    entries = [entry for part in parts for entry in json.loads(gzip.decompress(part))["entries"]]
    assert [each["number"] for each in entries] == list(range(1, 12))
