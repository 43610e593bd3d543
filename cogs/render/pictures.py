"""Small diagrams. They hold only letters and figures; the embed says whom each letter stands for.

Each has an opaque ground of its own, so it reads the same in Discord's light and dark themes.
"""

import cmath
import io
import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple, TypeAlias

from PIL import Image, ImageDraw, ImageFont

from rules.numbers import from_json
from rules.sheet.units import metres

Point: TypeAlias = tuple[float, float]

_WIDTH, _MARGIN = 600, 70  # a phone shows it at about half this size
_SMOOTHING = 2
_GROUND, _FAINT, _INK = "#232833", "#59647a", "#f4f6fa"
_FIRST, _OTHERS, _LAST = "#6fb7ff", "#c3cad9", "#ffb347"


class Stop(NamedTuple):
    """A place on a path, and how it was reached."""

    metres: float
    heading: int
    facing: int


def _distance(value: float) -> str:
    return metres(from_json(value))


def legend(picture: dict[str, Any]) -> list[tuple[str, str]]:
    """Each letter, and in words all that the picture shows of it."""
    if picture["kind"] == "path":
        lines = [f"{picture['name']} loses control"]
        lines += [
            f"{_distance(far)} {f'at {heading}°' if heading else 'straight on'}, facing {facing}°"
            for far, heading, facing in picture["legs"]
        ]
    else:
        lines = [f"{name}{_gap(picture, place, ', ')}" for name, place in picture["markers"]]
    return list(zip(ascii_uppercase, lines, strict=False))


def _gap(picture: dict[str, Any], place: float, before: str = "") -> str:
    gap = from_json(picture["markers"][0][1]) - from_json(place)
    return f"{before}{metres(max(gap, -gap))} {'behind' if gap > 0 else 'ahead'}" if gap else ""


def draw(picture: dict[str, Any]) -> bytes:
    """A PNG."""
    return (_path if picture["kind"] == "path" else _track)(picture).png()


@cache
def _font(size: int) -> Any:
    return ImageFont.load_default(size * _SMOOTHING)


class _Canvas:
    def __init__(self, height: float) -> None:
        self._image = Image.new("RGB", (_WIDTH * _SMOOTHING, round(height) * _SMOOTHING), _GROUND)
        self._pen = ImageDraw.Draw(self._image)

    def line(self, start: Point, end: Point, colour: str, width: int) -> None:
        self._pen.line([_scaled(start), _scaled(end)], colour, width * _SMOOTHING)

    def text(self, at: Point, text: str, anchor: str = "mm", size: int = 26) -> None:
        self._pen.text(
            _scaled(at), text, _INK, _font(size), anchor, stroke_width=8, stroke_fill=_GROUND
        )

    def label(self, on_line: complex, heading: float, text: str) -> None:
        """Above a line, or beside an upright one, far enough out for its corners to clear it."""
        out = min(_toward(heading + 90), _toward(heading - 90), key=lambda way: way.imag)
        half_width = self._pen.textlength(text, _font(26)) / _SMOOTHING / 2
        at = on_line + out * (abs(out.real) * half_width + abs(out.imag) * 24 + 10)
        self.text((min(max(at.real, half_width + 6), _WIDTH - half_width - 6), at.imag), text)

    def marker(self, at: Point, letter: str, facing: float, colour: str) -> None:
        """A vehicle from above, with a pointed nose."""
        turn = _toward(facing)
        corners = (
            complex(*at) + turn * each for each in (-24 - 18j, 14 - 18j, 36, 14 + 18j, -24 + 18j)
        )
        self._pen.polygon([_scaled((each.real, each.imag)) for each in corners], colour, _GROUND, 4)
        self._pen.text(_scaled(at), letter, _GROUND, _font(26), "mm", stroke_width=1)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(_SMOOTHING).save(file, "PNG", compress_level=3)
        return file.getvalue()


def _toward(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def _scaled(point: Point) -> Point:
    return point[0] * _SMOOTHING, point[1] * _SMOOTHING


def _lay_out(legs: Sequence[Stop]) -> list[complex]:
    """Short legs are stretched, and a path that doubles back is moved aside, to stay legible."""
    longest, places = max(leg.metres for leg in legs) or 1, [0j]
    for leg in legs:
        way = _toward(leg.heading)
        place = places[-1] + way * max(0.6, leg.metres / longest)
        while any(abs(place - earlier) < 0.5 for earlier in places):
            place += way * 0.2j
        places.append(place)
    return places


def _on_heading(start: Point, end: Point, heading: int) -> Point:
    """Where a leg must start to keep its heading, if its end has been moved aside."""
    way = _toward(heading)
    moved = complex(*end) - way * ((complex(*end) - complex(*start)) / way).real
    return moved.real, moved.imag


def _path(picture: dict[str, Any]) -> _Canvas:
    legs = [Stop(float(from_json(far)), *angles) for far, *angles in picture["legs"]]
    places = _lay_out(legs)
    left, top = min(p.real for p in places), min(p.imag for p in places)
    wide, tall = max(p.real for p in places) - left, max(p.imag for p in places) - top
    scale = min(300, (_WIDTH - 2 * _MARGIN) / (wide or 1), 420 / (tall or 1))
    indent = (_WIDTH - wide * scale) / 2
    points = [(indent + (p.real - left) * scale, _MARGIN + (p.imag - top) * scale) for p in places]
    height = tall * scale + 2 * _MARGIN + 40
    canvas = _Canvas(height)
    for x in range(0, _WIDTH, 24):  # the course that it left
        canvas.line((x, points[0][1]), (x + 12, points[0][1]), _FAINT, 2)
    starts = [
        _on_heading(*ends, leg.heading) for leg, ends in zip(legs, pairwise(points), strict=True)
    ]
    for before, start in zip(points, starts, strict=False):
        canvas.line(before, start, _FAINT, 2)
    for start, end in zip(starts, points[1:], strict=True):
        canvas.line(start, end, _LAST, 5)
    for number, (point, facing) in enumerate(
        zip(points, (0, *(leg.facing for leg in legs)), strict=True)
    ):
        colour = _FIRST if number == 0 else _LAST if number == len(legs) else _OTHERS
        canvas.marker(point, ascii_uppercase[number], facing, colour)
    for leg, (x1, y1), (x2, y2) in zip(legs, starts, points[1:], strict=True):
        canvas.label(complex(x1 + x2, y1 + y2) / 2, leg.heading, _distance(leg.metres))
    canvas.text(
        (_WIDTH / 2, height - 30), f"Ends facing {legs[-1].facing}° (not to scale)", size=24
    )
    return canvas


def _track(picture: dict[str, Any]) -> _Canvas:
    """A lane for each vehicle, so that no two markers can cover each other."""
    places = [float(from_json(place)) for _, place in picture["markers"]]
    last, span = min(places), max(places) - min(places)
    xs = [
        _MARGIN + (_WIDTH - 2 * _MARGIN) * ((each - last) / span if span else 0.5)
        for each in places
    ]
    facings = picture.get("facings") or [0] * len(places)
    canvas = _Canvas(76 * len(places) + 30)
    canvas.line((xs[0], 20), (xs[0], 76 * len(places) + 10), _FAINT, 2)
    for lane, (x, place) in enumerate(zip(xs, places, strict=True)):
        y = 53 + 76 * lane
        canvas.line((20, y), (_WIDTH - 20, y), _FAINT, 2)
        canvas.line((x, y), (xs[0], y), _LAST, 5)
        canvas.marker((x, y), ascii_uppercase[lane], facings[lane], _LAST if lane else _FIRST)
        if lane:
            beside = (x + 48, y - 22, "lm") if x < _WIDTH / 2 else (x - 48, y - 22, "rm")
            canvas.text(beside[:2], _gap(picture, place) or "alongside", beside[2])
    return canvas
