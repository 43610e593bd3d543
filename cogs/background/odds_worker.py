"""What runs in an odds process. It imports the rules and nothing heavier."""

import multiprocessing
import os
import random
import signal
import threading
import time

from rules.dice.odds import Odds, exact_odds, sampled_odds
from rules.forecast import as_rule
from rules.registry import RULESETS
from rules.table.request import Request
from rules.view import SeenScene


def start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then stops us
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def compute(ruleset: str, seen: SeenScene, request: Request, deadline: float) -> Odds | None:
    """Half the time left goes to exact odds, and the rest to sampling. None if it is up."""
    now = time.time()
    if now > deadline:
        return None
    rule, halfway = as_rule(RULESETS[ruleset], seen, request), (now + deadline) / 2
    generator = random.Random()
    return exact_odds(rule, lambda: time.time() > halfway) or sampled_odds(
        rule, lambda sides: generator.randrange(sides) + 1, lambda: time.time() > deadline
    )
