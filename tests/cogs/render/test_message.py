import pytest


async def test_a_long_trail_is_attached_whole(channel):
    await channel.start(Bus="speed=30000 crew=25 armor=9999 belted=no")
    many = await channel.do("roll", expression="500d100")
    rolled = [die["face"] for die in (await channel.log())[-1]["dice"]]
    assert many.embeds[0].title.endswith(str(sum(rolled)))
    assert ", ".join(map(str, rolled)) in channel.read(many).decode()

    survivable = "6 6 6 6 1 1 1 9" + " 5" * 25 + " 5 5" * 25 + (" 6" + " 5 1" * 6) * 25
    crash = await channel.do(
        "skid", vehicle="Bus", situation="failed, shrapnel", dice=f"6 {survivable}"
    )
    steps = (await channel.log())[-1]["steps"]
    assert len(steps) > 600 and f"\n{len(steps)}. " in channel.read(crash).decode()


@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        ("abcd\\", "abcd\\\\"),
        ("**Rig**", r"\*\*Rig\*\*"),
        ("@everyone", r"\@everyone"),
        ("{0}", "{0}"),
        ("[a](b) [c](d)", r"\[a\](b) \[c\](d)"),
        ("<#1>", r"\<#1\>"),
        ("http://a.b/_c_", r"http\://a.b/\_c\_"),
        ("Жук", "Жук"),
        ("🚚", "🚚"),
    ],
)
async def test_names_are_shown_as_typed(channel, name, escaped):
    await channel.start()
    shown = [
        await channel.do("vehicle add", name=name),
        await channel.do("skid", vehicle=name, dice="9"),
        await channel.do("vehicle show", vehicle=name),
        await channel.do("roster show"),
        await channel.do("log show"),
    ]
    for embed in (each.embeds[0] for each in shown):
        assert escaped in "".join(
            [embed.title, embed.description or "", *(f.value for f in embed.fields)]
        )
    assert escaped in (await channel.slash("vehicle add", name=name)).response.content
    assert await channel.suggest("skid", "vehicle") == [name]
    assert not any(message.mention_everyone for message in channel.here.history())
