"""`/ram`: closing in, colliding, and boarding."""

import re

from rules.common.collision import Angle, Ram, closing_speed, come_to_rest, is_mutual, read_ram
from rules.common.verdicts import MISS, WOUNDED
from rules.dice.roller import HOUSE, PRINTED
from rules.dice.verdict import Verdict
from rules.exp.collisions import IMPACTS, knock_down, mass_scale, throw_about
from rules.exp.damage import Blow, in_words, take_blows
from rules.exp.edition import Edition, Gunner
from rules.exp.hit import to_hit
from rules.exp.sheet import Machine
from rules.exp.situations import (
    BOARDING,
)
from rules.exp.wounds import the_walker
from rules.numbers import Number
from rules.refusal import Refusal
from rules.sheet.copying import replace
from rules.sheet.kinds import LONGEST_NAME, MOST_CREW
from rules.table.play import Play
from rules.words import counted, fold

BOARDS = Verdict("boards", "Boards")


def ram(edition: Edition, play: Play[Machine]) -> str:
    if BOARDING in play.situation:
        return _board(edition, play)
    attempt = read_ram(play)
    rammer, target = attempt.rammer, attempt.victim
    if target is None or is_mutual(play, attempt):
        return collide(edition, play, attempt)
    if attempt.vehicle and not edition.closes_in(play, attempt, target):
        failure = f"{rammer.name} is too slow off the mark to ram {target.name}"
    elif not to_hit(edition, play, Gunner.aboard(rammer, rammer.attack), target):
        failure = f"{rammer.name} misses {target.name}"
    elif attempt.vehicle and edition.avoids(play, target):
        failure = f"{target.name} swerves clear of {rammer.name}"
    else:
        return collide(edition, play, attempt)
    play.roll.settle(MISS)
    return failure


def _closing(play: Play[Machine], ram: Ram[Machine]) -> Number:
    slower, faster = sorted((ram.rammer.speed, ram.vehicle.speed if ram.vehicle else 0))
    speed = closing_speed(ram, t_bone=faster, sideswipe=faster - slower)
    title = f"Closing speed, {ram.angle}" if ram.vehicle else "Speed"
    row = f"row {IMPACTS.span(speed)}: {counted(IMPACTS[speed].rolls, 'damage roll')}"
    basis = HOUSE if ram.angle is Angle.SIDESWIPE else PRINTED
    play.roll.note(
        title, f"{play.speed_text(speed)}, {row}, {IMPACTS[speed].to_people} a person", basis
    )
    return speed


def collide(edition: Edition, play: Play[Machine], ram: Ram[Machine]) -> str:
    rammer, target, speed = ram.rammer, ram.vehicle, _closing(play, ram)
    if ram.people:
        play.roll.settle(WOUNDED)
        person = ram.people[0]
        taken = knock_down(play, person, the_walker(person), speed)
        return f"{rammer.name} hits {person.name} for {taken}"
    parties: list[tuple[Machine, Number]] = [(rammer, 1)]
    if target:
        parties = [(target, mass_scale(target, rammer)), (rammer, mass_scale(rammer, target))]
        lighter, ratio = max(parties, key=lambda party: party[1])
        if ratio > 1:
            play.roll.note("Mass", f"{lighter.name} takes × {ratio}, the other ÷ {ratio}")
    harm = []
    for machine, scale in parties:
        hits = take_blows(edition, play, machine, [Blow(scale=scale)] * IMPACTS[speed].rolls)
        harm.append(in_words(play.get(machine.id), hits))
    for machine, scale in parties:
        throw_about(play, machine, speed, scale)
    if IMPACTS[speed].rolls:
        play.roll.note("Fire", "the GM's call")
    come_to_rest(play, ram)
    if target:
        return f"{rammer.name} rams {target.name}: {harm[0]}; {rammer.name}: {harm[1]}"
    return f"{rammer.name} hits {ram.target_name}: {harm[0]}"


def _board(edition: Edition, play: Play[Machine]) -> str:
    leap = read_ram(play, leaping=True)
    source, target = leap.rammer, leap.vehicle
    if target is None or not source.aboard:
        raise Refusal("Boarding needs someone to leap, and a vehicle as the target.")
    member = source.aboard[-1]
    who = source.who(member)
    listed_as = " ".join(re.sub(r"[,;:]", " ", who[:LONGEST_NAME]).split()) or "Boarder"
    if len(target.aboard) >= MOST_CREW or fold(listed_as) in map(fold, target.aboard):
        raise Refusal(f"{target.name} is full, or {who} is already aboard. Check its crew.")
    play.roll.note("Boarding", f"{who} leaps, whatever the speed", HOUSE)
    speed = _closing(play, leap)
    landed = to_hit(edition, play, Gunner.aboard(source, source.attack), target)
    play.roll.settle(BOARDS if landed else MISS)
    taken = knock_down(play, source, member, speed)
    if not landed:
        return f"{who} fails to board {target.name}, and takes {taken}"
    _go_aboard(play, play.get(source.id), member, target, listed_as)
    return f"{who} boards {target.name}, and takes {taken}"


def _go_aboard(
    play: Play[Machine], source: Machine, member: str, target: Machine, listed_as: str
) -> None:
    target = replace(target, crew=(*target.aboard, listed_as))
    if not source.on_foot:  # the last of the crew changes vehicles, wounds and all
        wounds = dict(source.wounds)
        carried = {listed_as: wounds.pop(member)} if member in wounds else {}
        crew = source.crew - 1 if isinstance(source.crew, int) else source.aboard[:-1] or 0
        play.put(replace(source, crew=crew, wounds=wounds))
        target = replace(target, wounds={**target.wounds, **carried})
    play.put(target)
