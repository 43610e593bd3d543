from rules.declarations import COMMANDS, GROUPS


def commands_in(synced):
    found = {}
    for top in synced:
        if top["name"] in GROUPS:
            found |= {f"{top['name']} {each['name']}": each for each in top["options"]}
        else:
            found[top["name"]] = top
    return found


def parts_of(part):
    yield part
    for each in part.get("options", ()):
        yield from parts_of(each)


async def test_every_command_and_option_is_synced_with_its_description(wire):
    synced = {
        name: (each["description"], {o["name"]: o["description"] for o in each["options"]})
        for name, each in commands_in(wire.synced).items()
    }
    assert synced == {
        name: (each.about, {option.name: option.about for option in each.options})
        for name, each in COMMANDS.items()
        if each.typed
    }
    assert synced["table gm"][1] == {"member": "Who becomes a GM", "remove": "Remove them instead"}


async def test_what_is_synced_is_within_discords_limits(wire):
    assert len(wire.synced) <= 100
    for top in wire.synced:
        size = 0
        for part in parts_of(top):
            options, choices = part.get("options", ()), part.get("choices", ())
            texts = [each[key] for each in choices for key in ("name", "value")]
            assert len(part["name"]) <= 32 and 1 < len(part["description"]) <= 100
            assert len(options) <= 25 and len(choices) <= 25
            assert all(len(each) <= 100 for each in texts)
            size += len(part["name"] + part["description"] + "".join(texts))
        assert size <= 8000
