"""`python scripts/dev.py bench [--quick] [part ...]`. docs/performance.md gives the method."""

import argparse
import asyncio
import os
import platform
import sqlite3
import tempfile
from pathlib import Path

from tests.benchmark import crowds, expressions, holdups, odds, replies, scale

PARTS = {
    "replies": replies.against_the_floor,
    "roster": crowds.a_hundred_vehicles,
    "tables": crowds.two_hundred_tables,
    "odds": odds.odds,
    "expressions": expressions.expressions,
    "holdups": holdups.holdups,
    "scale": scale.scale,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("bench")
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="a tenth of the rounds and the data")
    arguments = parser.parse_args()
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {versions}\n")
    print("| Measure | Result | Target | Met |\n|---|---|---|---|")
    # Beside the checkout, as the system's temporary folder may be in memory, where fsync is free.
    Path(".cache").mkdir(exist_ok=True)
    for part in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory(dir=".cache") as folder:
            asyncio.run(PARTS[part](Path(folder), 30 if arguments.quick else 300))
