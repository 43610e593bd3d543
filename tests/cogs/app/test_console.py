import io
import logging
import threading

from cogs.app.console import Console


class Selected(io.StringIO):
    """A console in which someone has selected text."""

    def __init__(self):
        super().__init__()
        self.reached, self.released = threading.Event(), threading.Event()

    def write(self, text):
        self.reached.set()
        self.released.wait(30)
        return super().write(text)


def test_what_does_not_fit_is_dropped_and_counted():
    stream = Selected()
    console = Console(stream)
    console.handle(logging.makeLogRecord({"msg": "first"}))
    stream.reached.wait(30)
    for number in range(1, 1501):
        console.handle(logging.makeLogRecord({"msg": number}))
    stream.released.set()
    console.close()
    lines = stream.getvalue().splitlines()
    assert lines[:2] == ["first", "1"]
    assert lines[1000:] == ["1000", "Log messages dropped while the console was blocked: 500"]


def test_a_message_that_cannot_be_formatted_gives_away_nothing(capsys):
    stream = io.StringIO()
    console = Console(stream)
    console.handle(logging.makeLogRecord({"msg": "%d", "args": ("hunter2",)}))
    console.close()
    assert stream.getvalue() == "Could not log :0: <class 'TypeError'>\n"
    assert capsys.readouterr().err == ""
