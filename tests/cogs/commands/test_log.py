import csv
import gzip
import io
import json

import pytest

from tests.channel import labels, text_of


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
