"""`/road`. What hidden vehicles and features do is each command's sequel."""

from collections.abc import Sequence

from rules.common import gaps, road_move
from rules.common.road_move import UNSEEN
from rules.common.verdicts import KEEPS_CONTROL
from rules.declarations.road import ROAD_END, ROAD_START
from rules.dice.verdict import Verdict
from rules.refusal import Refusal
from rules.road import geometry
from rules.road.course import is_laid
from rules.road.layout import MOST_FEATURES, read_layout
from rules.road.records import Feature, HiddenFeature, Pursuit, Road, SeenFeature, WayPast
from rules.road.sketch import road_picture
from rules.sheet.copying import replace
from rules.sheet.placed import PLACE, UNPLACED
from rules.sheet.vehicle import V
from rules.table.play import Play
from rules.table.records import R
from rules.table.request import Sequel
from rules.words import counted, listed

MOST_MOVES = 10
ALONE = "alone"  # the option by which odds ask about one vehicle's part in a move
MOVES = Verdict("moves", "Everyone moves")


def start(play: Play[V]) -> str:
    if _is_sequel(play):
        _place(play, hidden=True)
        return "The hidden take their places on the road"
    _check_game(play)
    if is_laid(play):
        raise Refusal("A road is already laid. Change it with /road add, or use /road end first.")
    features = read_layout(play.game, play.option("layout", ""))
    play.keep(Road(()))
    for feature in features:
        play.keep(feature)
    _place(play, hidden=False)
    if any(play.after.hides(each.vehicles) for each in play.browse(gaps.Chase)):
        play.sequel = Sequel(ROAD_START.name, {UNSEEN: True})
    play.picture = road_picture(play.after)
    return "The road is laid"


def lay_in_one_entry(play: Play[V]) -> None:
    """For a request that has no sequel. A hidden vehicle's chase makes the whole of it secret."""
    if not is_laid(play):
        play.keep(Road(()))
        _place(play, hidden=False)
        _place(play, hidden=True)


def _place(play: Play[V], *, hidden: bool) -> None:
    """Each stays where it is, except that those in a chase are put that far apart."""
    chases = _records(play, gaps.Chase, hidden=hidden)
    pursuers = {chase.vehicles[1] for chase in chases}
    placed = {each.id for each in play.roster() if hidden and not each.hidden}
    while chases:
        joined = (each for each in chases if placed & set(each.vehicles))
        foremost = (each for each in chases if each.vehicles[0] not in pursuers)
        chase = next(joined, None) or next(foremost, chases[0])
        quarry, pursuer = map(play.get, chase.vehicles)
        if pursuer.id not in placed:
            gaps.place_behind(play, quarry, pursuer, chase.gap)
        elif quarry.id not in placed:
            gaps.place_behind(play, pursuer, quarry, -chase.gap)
        placed.update(chase.vehicles)
        chases.remove(chase)
        play.drop(chase)
        gaps.remember(play, chase)


def add(play: Play[V]) -> str:
    _check_laid(play)
    features, there = read_layout(play.game, play.option("layout")), play.browse(Feature)
    if not features:
        raise Refusal("Say what to add, such as layout:900 wall.")
    if len(there) + len(features) > MOST_FEATURES:
        raise Refusal(f"A road takes up to {MOST_FEATURES} features. Make room with /road remove.")
    play.in_secret = play.option("hidden", False)
    for feature in features:
        if any(each.slot == feature.slot for each in there):
            raise Refusal(f"The road already has {feature.name}. /road show lists what it has.")
        play.keep(feature.as_a(HiddenFeature) if play.in_secret else feature)
    play.picture = road_picture(play.after, even_hidden=play.in_secret)
    return f"The road gains {_names(features)}"


def remove(play: Play[V]) -> str:
    """What starts there, or else a stretch over it. What is in view goes before what is hidden."""
    _check_laid(play)
    at = PLACE.parse(play.option("at"))
    there = [each for each in play.browse(Feature) if each.start <= at <= each.end]
    there = [each for each in there if each.start == at] or there
    if not there:
        raise Refusal(f"The road has nothing at {at} m. /road show lists what it has.")
    there = [each for each in there if isinstance(each, SeenFeature)] or there
    play.in_secret = isinstance(there[0], HiddenFeature)
    for feature in there:
        play.drop(play.noted(feature))
    return f"The road loses {_names(there)}"


def move(play: Play[V]) -> str:
    _check_laid(play)
    times = times_to_move(play)
    if play.given(ALONE):
        for _ in range(times):
            road_move.move_alone(play, play.vehicle(ALONE))
        play.roll.settle(KEEPS_CONTROL)
        return "It goes on"
    play.roll.settle(MOVES)
    move_once = road_move.move_unseen if _is_sequel(play) else road_move.move_in_view
    news = [line for _ in range(times) for line in move_once(play)]
    who = "The hidden move" if _is_sequel(play) else "Everyone moves"
    headline = who if times == 1 else f"{who} {counted(times, 'action')}"
    return f"{headline}: {'; '.join(road_move.in_a_headline(news))}" if news else headline


def times_to_move(play: Play[V]) -> int:
    times: int = play.option("times", 1)
    if not 1 <= times <= MOST_MOVES and not play.given(UNSEEN):
        raise Refusal(f"times runs from 1 to {MOST_MOVES}.")
    return times


def end(play: Play[V]) -> str:
    if _is_sequel(play):
        _take_up(play, hidden=True)
        return "The hidden leave the road"
    _check_laid(play)
    take_away(play)
    return "The road is gone"


def take_away(play: Play[V]) -> None:
    """Chases go on without it, at the gaps that they had on it."""
    play.drop(play.record(Road))
    hidden = [each for each in play.roster() if each.hidden]
    # Their gaps are worked out now, while those in view are still in their places.
    chases = [
        [*each.vehicles, _gap_of(play, each), each.race]
        for each in play.browse(Pursuit)
        if play.after.hides(each.vehicles)
    ]
    _take_up(play, hidden=False)
    if chases or play.browse(HiddenFeature) or any(map(_is_placed, hidden)):
        play.sequel = Sequel(ROAD_END.name, {UNSEEN: True, "chases": chases})


def _take_up(play: Play[V], *, hidden: bool) -> None:
    pursuits = _records(play, Pursuit, hidden=hidden)
    if hidden:
        chases = [gaps.Chase((q, p), gap, race) for q, p, gap, race in play.option("chases")]
    else:
        chases = [gaps.as_chase(play, each) for each in pursuits]
    features = play.records(HiddenFeature if hidden else SeenFeature)
    for record in (*pursuits, *features, *_records(play, WayPast, hidden=hidden)):
        play.drop(record)
    for chase in chases:
        if any(each.vehicles == chase.vehicles for each in pursuits):
            play.keep(chase)
    for vehicle in play.roster():
        if vehicle.hidden == hidden and _is_placed(vehicle):
            play.put(replace(play.get(vehicle.id), **UNPLACED))


def _gap_of(play: Play[V], pursuit: Pursuit) -> int:
    quarry, pursuer = (play.after.vehicles[each] for each in pursuit.vehicles)
    return geometry.gap(quarry, pursuer, race=pursuit.race)


def _is_placed(vehicle: V) -> bool:
    return any(getattr(vehicle, name) != value for name, value in UNPLACED.items())


def _records(play: Play[V], kind: type[R], *, hidden: bool) -> list[R]:
    found = [each for each in play.browse(kind) if play.after.hides(each.vehicles) == hidden]
    return [play.noted(each) for each in sorted(found, key=lambda each: each.key)]


def _is_sequel(play: Play[V]) -> bool:
    if play.given(UNSEEN):
        play.in_secret = True
    return play.given(UNSEEN)


def _check_game(play: Play[V]) -> None:
    if play.game.road is None:
        raise Refusal(f"{play.game.title} is played without a road. /escape runs its chases.")


def _check_laid(play: Play[V]) -> None:
    _check_game(play)
    if not is_laid(play):
        raise Refusal("No road is laid. A GM lays one with /road start.")


def _names(features: Sequence[Feature]) -> str:
    return listed((each.name for each in features), most=3)
