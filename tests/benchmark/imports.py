"""Importing 100 vehicles against 10, and what that costs another table."""

import json

from data.files.sheets import LARGEST_FILE
from tests.benchmark.harness import compare, fishtail, timed
from tests.benchmark.holdups import BUSY, holdup_of, report_holdup, start_tables
from tests.data.files.test_roster_import import workbook
from tests.long_log import import_of
from tests.wire import is_result

MOST_GROWTH = 12
_HEADER = ["Name", "Movement", "BODY", "PD", "ED", "Crew", "Weapons"]
_NOT_DESIGNS = {
    "nested XML": b"<a>" * (LARGEST_FILE // 3),
    "XML elements": b"<a>" + b"<b/>" * (LARGEST_FILE // 4 - 1),
}


def _files(count):
    rows = [[f"Car {n}", 30 + n, 14, 3, 3, 2, "Gun:2d6 RKA"] for n in range(count)]
    sheet = [[*_HEADER, "Cost"], *([*row, 900] for row in rows)]

    def text(separator):
        return "\n".join(separator.join(map(str, row)) for row in sheet).encode()

    vehicles = [dict(zip(map(str.lower, _HEADER), row, strict=True)) for row in rows]
    as_json = json.dumps(vehicles).encode()
    return {"csv": text(","), "md": text(" | "), "xlsx": workbook(sheet), "json": as_json}


async def _import(bot, suffix, data):
    took, reply = await timed(bot, import_of(bot, BUSY, f"roster.{suffix}", data))
    assert is_result(reply), reply
    await bot.do(BUSY, "vehicle remove", vehicle="all")
    return took


async def imports(folder, rounds):
    few, many = _files(10), _files(100)
    async with fishtail(folder / "imports.db") as bot:
        await start_tables(bot)
        for suffix in many:
            pairs = [
                (await _import(bot, suffix, many[suffix]), await _import(bot, suffix, few[suffix]))
                for _ in range(rounds // 6)
            ]
            compare(f"`.{suffix}`: 100 vehicles / 10", *zip(*pairs, strict=True), MOST_GROWTH)
            holdup = await holdup_of(bot, import_of(bot, BUSY, f"roster.{suffix}", many[suffix]))
            report_holdup(f"`.{suffix}`, 100 vehicles", holdup)
            await bot.do(BUSY, "vehicle remove", vehicle="all")
        for what, data in _NOT_DESIGNS.items():
            holdup = await holdup_of(bot, import_of(bot, BUSY, "ship.hdc", data))
            report_holdup(f"Refusing 10 MB of {what}", holdup)
