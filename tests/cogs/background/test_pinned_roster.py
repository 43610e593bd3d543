import asyncio
import contextlib

import discord
import pytest

from cogs.interaction.admission import CROWD, Admission
from data.store.table import Caller
from tests.channel import text_of
from tests.wire import command


def pinned(channel):
    (roster,) = channel.here.pinned_messages()
    return roster


def edits(channel):
    return sum(
        each.method == "PATCH" and "/channels/" in each.path for each in channel.env.http_requests
    )


async def test_it_is_current_after_every_change(anywhere):
    channel = anywhere
    await channel.start()
    assert "No vehicles" in text_of(pinned(channel))
    for command_name, options, expected in [
        (
            "vehicle add",
            {"name": "Car", "stats": "speed=300", "player": channel.player},
            channel.player.mention,
        ),
        ("vehicle-hit", {"target": "Car", "damage": "2", "dice": "9 7 1 1 1"}, "mobility 8/10"),
        ("vehicle repair", {"vehicle": "Car"}, "unharmed"),
        ("vehicle remove", {"vehicle": "Car"}, "No vehicles"),
        ("undo", {}, "240 m/action"),
        ("vehicle add", {"name": "Van", "stats": "speed=240"}, "Van"),
        ("escape", {"vehicle": "Car", "pursuer": "Van"}, "Van chases Car by 100 m"),
        ("ram", {"vehicle": "Car", "target": "Van", "dice": "9"}, "owes a check"),
        ("turn start", {}, "Car's turn"),
    ]:
        await channel.do(command_name, **options)
        assert expected in text_of(pinned(channel))
    last_calls = [each.path for each in channel.env.http_requests[-2:]]
    assert "/callback" in last_calls[0] and "/messages/" in last_calls[1]


async def test_a_change_to_a_hidden_vehicle_does_not_even_edit_it(channel):
    await channel.start(Car="")
    before = edits(channel)
    await channel.do("vehicle add", name="Ghost", hidden=True)
    await channel.do("roll", expression="d6")
    assert edits(channel) == before


@pytest.mark.bot(pin_delay=3600)
async def test_a_burst_makes_one_edit(wire, monkeypatch):
    gate, shown = asyncio.Event(), []
    monkeypatch.setattr("cogs.background.pinned_roster.asyncio.sleep", lambda _: gate.wait())
    monkeypatch.setattr(
        "cogs.background.pinned_roster._post_or_edit", lambda _, pin, m: record(pin, m)
    )

    async def record(pin, message):
        shown.append(str(message.embed.fields))
        return pin

    await wire.do(1, "table setup", ruleset="hero")
    await asyncio.gather(
        *(wire.dispatch(command(1, "vehicle add", name=f"V{n}")) for n in range(9))
    )
    gate.set()
    await wire.bot.pins.close(30)
    assert len(shown) == 1 and "9 vehicles" in shown[0]


@pytest.mark.parametrize(
    ("inside", "patience", "held"),
    [(CROWD - 1, 3600, False), (CROWD, 3600, True), (CROWD, 0, False)],
)
async def test_it_gives_way_to_a_crowd_but_not_for_ever(inside, patience, held):
    admission = Admission(per_minute=1)
    with contextlib.ExitStack() as crowd:
        for n in range(inside):
            crowd.enter_context(admission.admit(Caller(n, n, n)))
        edit = asyncio.create_task(admission.give_way(patience))
        for _ in range(10):
            await asyncio.sleep(0)
        assert edit.done() != held
    await edit


async def test_it_comes_back_when_deleted(channel):
    await channel.start(Car="")
    first = pinned(channel)
    await channel.join("mod", manage_messages=True).delete(first)
    assert pinned(channel).id != first.id and "Car" in text_of(pinned(channel))


async def test_it_comes_back_when_deleted_unheard(channel):
    await channel.start()
    del channel.env.backend.messages[channel.here.id][pinned(channel).id]
    await channel.do("vehicle add", name="Car")
    assert "Car" in text_of(pinned(channel))


async def test_after_discord_fails_on_it_the_gm_is_told_and_a_restart_catches_up(channel):
    await channel.start()
    channel.env.inject_error("PATCH", "/channels/*/messages/*")
    added = await channel.slash("vehicle add", name="Car")
    assert "behind" in added.followups[0].content and "Car" not in text_of(pinned(channel))
    await channel.restart()
    assert "Car" in text_of(pinned(channel))


async def test_it_fits_a_hundred_long_names(channel):
    await channel.start()
    await channel.do(
        "vehicle add", name="*_" * 38, count=100, stats="speed=99999", player=channel.player
    )
    roster = pinned(channel)
    assert text_of(roster).count("99999") == 100
    assert channel.read(roster).decode().count("*_" * 38) == 100


@pytest.mark.parametrize(
    ("denied", "told", "posted"),
    [
        ("send_messages", "Send Messages", 0),
        ("embed_links", "Embed Links", 0),
        ("pin_messages", "Pin Messages", 1),
    ],
)
async def test_without_permission_play_goes_on_and_the_gm_is_told_once(
    channel, denied, told, posted
):
    channel.move_to_where_the_bot_lacks(denied)
    (warning,) = (await channel.slash("table setup", ruleset="chaos")).followups
    assert warning.ephemeral and told in warning.content
    await channel.restart()
    added = await channel.slash("vehicle add", name="Car")
    assert added.response.embeds and not added.followups
    rosters = [each for each in channel.here.history() if "Roster:" in text_of(each)]
    assert len(rosters) == posted and all("Car" in text_of(each) for each in rosters)


async def test_in_a_private_thread_the_gm_is_told_to_mention_the_bot(channel):
    channel.move_to_a_thread(type=discord.ChannelType.private_thread.value)
    channel.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    (advice,) = (await channel.slash("table setup", ruleset="hero")).followups
    assert advice.ephemeral and "@mention me" in text_of(advice)


async def test_in_a_voice_channels_chat_it_is_kept_current_and_never_pinned(channel):
    channel.here = channel.guild.create_voice_channel("talk")
    (advice,) = (await channel.slash("table setup", ruleset="hero")).followups
    assert "has no pins" in advice.content
    assert not (await channel.slash("vehicle add", name="Car")).followups
    (roster,) = [each for each in channel.here.history() if "Roster:" in text_of(each)]
    assert "Car" in text_of(roster)
    assert not any("/pins" in each.path for each in channel.env.http_requests)
