"""Sketches of a road, as the rules hand them to be drawn."""


def car(at, name="Car", *, heading="up", offset=0, team="others", wrecked=False, hidden=False):
    return [name, at, heading, offset, team, wrecked, hidden]


def feature(start, end=None, sort="obstacle", what="wall", *, label="", hidden=False):
    return [start, start if end is None else end, sort, what, label, hidden]


def road(vehicles=(), features=()):
    return {"kind": "road", "vehicles": list(vehicles), "features": list(features)}
