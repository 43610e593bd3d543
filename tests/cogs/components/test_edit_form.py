HIT = {"damage": "2", "dice": "9 7 1 1 1"}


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
