"""Odds are computed in other processes: a busy thread here would slow every table's replies."""

import asyncio
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from cogs.background import odds_worker
from rules.dice.odds import Odds
from rules.refusal import Refusal
from rules.table.request import Request
from rules.view import SeenScene

_GRACE = 5  # seconds past the deadline, for a worker to start up and to report


class OddsPool:
    def __init__(self, workers: int, deadline: float) -> None:
        self._workers, self._deadline = workers, deadline
        self._pool: ProcessPoolExecutor | None = None
        self._waiting: set[int] = set()

    async def compute(self, user_id: int, ruleset: str, seen: SeenScene, request: Request) -> Odds:
        if user_id in self._waiting:
            raise Refusal("I am still working out your last odds. Ask again when they are in.")
        self._pool = pool = self._pool or ProcessPoolExecutor(
            self._workers, multiprocessing.get_context("spawn"), odds_worker.start
        )
        self._waiting.add(user_id)
        try:
            async with asyncio.timeout(self._deadline + _GRACE):
                deadline = time.time() + self._deadline
                odds = await asyncio.wrap_future(
                    pool.submit(odds_worker.compute, ruleset, seen, request, deadline)
                )
        except TimeoutError:
            odds = None
        except BrokenProcessPool:
            self._pool = None if self._pool is pool else self._pool
            raise
        finally:
            self._waiting.discard(user_id)
        if odds is None:
            raise Refusal("I am too busy to work out odds just now. Try again, or just roll.")
        return odds

    async def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)
