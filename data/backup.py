"""Copying a SQLite database, even while the bot writes to it."""

import sqlite3
from contextlib import closing
from pathlib import Path


def copy_sqlite(source: Path, destination: Path) -> None:
    """One consistent snapshot, in a single file that appears whole or not at all."""
    partial = destination.with_name(f"{destination.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)  # it holds the tables' seeds
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as live:
            live.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
