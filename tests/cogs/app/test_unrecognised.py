import pytest

from tests.stand_in import EPHEMERAL
from tests.wire import command, press, submit


def with_an_unresolved_channel():
    payload = command(1, "table setup", ruleset="hero")
    payload["data"]["options"][0]["options"].append({"name": "copy_from", "type": 7, "value": "9"})
    return payload


@pytest.mark.parametrize(
    ("payload", "told"),
    [
        (command(1, "teleport"), "out of date"),
        (command(1, "table flip"), "out of date"),
        (command(1, "roll"), "out of date"),
        (with_an_unresolved_channel(), "I cannot use that channel"),
        (press(1, "warp:9"), "do not know that button"),
        (press(1, "offer:x"), "do not know that button"),
        (submit(1, "warp:9", {}), "do not know that button or form"),
    ],
)
async def test_what_reaches_no_handler_gets_a_private_answer(wire, payload, told):
    reply = await wire.dispatch(payload)
    assert reply["flags"] == EPHEMERAL and told in reply["content"]


async def test_an_unknown_command_has_no_suggestions(wire):
    assert (await wire.dispatch(command(1, "teleport", focus="to", to="M")))["choices"] == []
