"""JSON by the megabyte, as a table of long names and notes has, without stalling the event loop.

One call of `json.loads` or `json.dumps` holds the GIL throughout, so a thread alone is no help:
the work must also come back to Python now and then.
"""

import asyncio
import json
from collections.abc import Callable
from typing import Any, TypeVar

LARGE = 100_000  # characters of JSON
MANY = 20  # vehicles; fewer are quick to write out, however full they are

T = TypeVar("T")


async def run(work: Callable[..., T], *arguments: Any, heavy: bool) -> T:
    """Light work is spared the trip to a thread."""
    return await asyncio.to_thread(work, *arguments) if heavy else work(*arguments)


def parse(text: str, **options: Any) -> Any:
    """`json.loads`, which in a large text lets other threads run after each object."""
    hook = (lambda parsed: parsed) if len(text) > LARGE else None
    return json.loads(text, object_hook=hook, **options)
