async def test_it_asks_for_no_privileged_intent(channel):
    intents = channel.env.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)
