"""Writing the log from a thread, so that a console that has stopped cannot stop the bot.

`logging.handlers.QueueListener` will not do: it and its handler wait for the console at exit.
"""

import contextlib
import logging
import queue
import threading
from typing import TextIO

_MOST_WAITING = 1000
_SECONDS_TO_DRAIN = 2


class Console(logging.Handler):
    def __init__(self, stream: TextIO) -> None:
        """`stream` must be ours alone: Python takes the lock of `sys.stderr` as it exits."""
        super().__init__()
        self._stream = stream
        self._waiting: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._stopped = False
        self._writer = threading.Thread(target=self._write, name="console", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._waiting.qsize() >= _MOST_WAITING:
            self._dropped += 1
            return
        self._own_up()
        try:
            self._waiting.put(self.format(record))
        except Exception as error:  # `handleError` would write to the console, unredacted
            self._waiting.put(f"Could not log {record.pathname}:{record.lineno}: {type(error)}")

    def close(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._own_up()
            self._waiting.put(None)
            self._writer.join(_SECONDS_TO_DRAIN)
        super().close()

    def _own_up(self) -> None:
        if self._dropped:
            self._waiting.put(
                f"Log messages dropped while the console was blocked: {self._dropped}"
            )
            self._dropped = 0

    def _write(self) -> None:
        for line in iter(self._waiting.get, None):
            with contextlib.suppress(OSError):  # the console has gone, or the disk is full
                print(line, file=self._stream, flush=True)
