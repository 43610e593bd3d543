from cogs.render import result

CARS = {"Car": "speed=300 armor=0.4", "Van": "speed=100 armor=0.4"}


async def test_an_unexpected_error_shows_the_reference_that_is_logged(channel, monkeypatch, caplog):
    await channel.start(**CARS)
    monkeypatch.setattr("data.services.playing.resolve", lambda *_: 1 / 0)
    response = (await channel.slash("skid", vehicle="Car")).response
    reference = response.content.split()[-1].rstrip(".")
    assert response.ephemeral and "nothing changed" in response.content
    assert reference in caplog.text and "ZeroDivisionError" in caplog.text


async def test_a_result_that_cannot_be_shown_is_still_owned_up_to(channel, monkeypatch):
    await channel.start(**CARS)
    monkeypatch.setattr(result, "trail_lines", lambda _: 1 / 0)
    assert "saved as entry 4" in (await channel.slash("skid", vehicle="Car")).response.content
