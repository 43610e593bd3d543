"""The roster, one vehicle's sheet, and the table's settings."""

from collections.abc import Callable
from functools import partial
from textwrap import wrap

from cogs.render.message import GREEN, GREY, RED, Message, Page, attachment
from cogs.render.result import commitment_line, result_page
from cogs.render.road.pages import record_in_words, road_section
from cogs.render.text import Rich, bold, code, italic, line, mentions, struck
from rules.log.chain import SHORT_HEAD
from rules.numbers import show
from rules.sheet.kinds import as_text
from rules.sheet.stats import stats_of
from rules.sheet.storing import dump
from rules.sheet.vehicle import Vehicle
from rules.table import turn_order
from rules.table.effects import value_in_words
from rules.table.records import CheckOwed, Setting
from rules.view import SeenEntry, SeenTable
from rules.words import clip, counted

_ON_THEIR_OWN = {"speed", "crew", "wounds", "weapons", "notes", "hidden", "wrecked"}


def roster_message(table: SeenTable) -> Message:
    """The fullest roster that fits one embed. Where that leaves anything out, all is attached."""
    whole = _roster(table, partial(_in_full, table))
    if not (message := whole.message()).files:
        return message
    for longest in (40, 24, 12):
        message = _roster(table, partial(_in_brief, table, longest=longest)).message()
        if not message.files:
            break
    message.files = [attachment(whole.file_name, whole.as_text().encode())]
    return message


def _roster(table: SeenTable, describe: Callable[[Vehicle], Rich]) -> Page:
    scene = table.scene
    turn = [
        bold(text) if not place else line(text)
        for place, text in enumerate(turn_order.describe(table.game, scene))
    ]
    under_way = [
        line(text)
        for _, record in sorted(scene.records.items())
        if not isinstance(record, CheckOwed) and (text := record_in_words(scene, record))
    ]
    vehicles = [describe(each) for each in table.vehicles]
    body = turn if vehicles else [line("No vehicles yet. A GM adds them with /vehicle add.")]
    return Page(
        f"Roster: {table.game.title}",
        body,
        [
            (counted(len(vehicles), "vehicle").capitalize(), vehicles),
            road_section(table),
            ("Under way", under_way),
        ],
        # In groups, so that it wraps on a phone.
        " ".join(["Dice commitment", *wrap(table.commitment, 16)]),
        file_name="roster.txt",
    )


def _owes_check(table: SeenTable, vehicle: Vehicle) -> bool:
    return CheckOwed.key_of([vehicle.id]) in table.scene.records


def _state(table: SeenTable, vehicle: Vehicle) -> list[Rich]:
    if vehicle.wrecked:
        state = [line("down" if vehicle.on_foot else "wrecked")]
    else:
        speed = f"{show(vehicle.speed)} {table.game.speed.unit}" if vehicle.speed else "still"
        state = [line(speed), line(", ".join(vehicle.condition()) or "unharmed")]
    state += [bold("owes a check")] if _owes_check(table, vehicle) else []
    state += [italic("hidden")] if vehicle.hidden else []
    players = table.players[vehicle.id]
    return [*state, mentions(players)] if players else state


def _in_full(table: SeenTable, vehicle: Vehicle) -> Rich:
    name = (struck if vehicle.wrecked else bold)(vehicle.name)
    return line(name, *_state(table, vehicle), between=" · ")


def _in_brief(table: SeenTable, vehicle: Vehicle, longest: int) -> Rich:
    name = vehicle.name
    if len(name) > longest:  # numbered vehicles differ at the end
        name = clip(name, longest - 4) + name[-4:]
    state = "wrecked" if vehicle.wrecked else show(vehicle.speed)
    harmed = "damaged" if vehicle.condition() and not vehicle.wrecked else ""
    return line(name, state, harmed, "check" if _owes_check(table, vehicle) else "", between=" · ")


def vehicle_page(table: SeenTable, vehicle: Vehicle) -> Page:
    scene = table.scene
    body = [line(*_state(table, vehicle), between=" · ")]
    body += [line(each) for each in vehicle.notes.splitlines()]
    stats = [
        line(f"{name} ", bold(value_in_words(dump(value))))
        for name, stat in stats_of(type(vehicle)).items()
        if name not in _ON_THEIR_OWN
        and (value := getattr(vehicle, stat.attribute)) not in (None, (), {})
    ]
    crew = dict.fromkeys(vehicle.aboard, "unhurt") | dict(vehicle.wounds)
    records = [
        line(text)
        for record in scene.records.values()
        if vehicle.id in record.vehicles and (text := record.describe(scene.names(record)))
    ]
    sections = [
        ("Condition", [line(bold(name), value, between=" ") for name, value in vehicle.gauges()]),
        ("Weapons", [line(bold(n), value, between=" ") for n, value in vehicle.weapons.items()]),
        ("Aboard", [line(bold(name), value, between=" ") for name, value in crew.items()]),
        ("Under way", records),
        ("Stats", [line(*stats, between=" · ")]),
    ]
    colour = RED if vehicle.wrecked else GREY if vehicle.condition() else GREEN
    return Page(vehicle.name, body, sections, table.game.title, colour, "vehicle.txt")


def table_page(table: SeenTable) -> Page:
    changed = {r.name: r.value for r in table.scene.records.values() if isinstance(r, Setting)}
    rules = [
        line(code(name), " ", bold(changed[name]) if name in changed else as_text(rule.default))
        for name, rule in table.game.house_rules.items()
    ]
    body = [
        line("GMs: ", mentions(table.gms)),
        line(f"{counted(len(table.vehicles), 'vehicle')} on the roster"),
        commitment_line(table.commitment),
        italic(table.game.credit),
    ]
    footer = f"Latest entry {table.number} · head {table.head[:SHORT_HEAD]}"
    return Page(f"This table plays {table.game.title}", body, [("House rules", rules)], footer)


def welcome_page(table: SeenTable, entry: SeenEntry) -> Page:
    copied = len(table.vehicles)
    roster = (
        f"{counted(copied, 'vehicle')} copied." if copied else "Add vehicles with /vehicle add."
    )
    page = result_page(entry)
    page.body = [
        line(f"{roster} /help shows how to play."),
        italic(table.game.credit),
        commitment_line(table.commitment),
    ]
    return page
