"""The one path from a request to its outcome."""

from collections.abc import Callable
from typing import Any

from rules.declarations import fight
from rules.declarations.command import Command
from rules.declarations.options import OF_EVERY_ACTION
from rules.declarations.roster import (
    ROSTER_IMPORT,
    VEHICLE_ADD,
    VEHICLE_ASSIGN,
    VEHICLE_EDIT,
    VEHICLE_REMOVE,
    VEHICLE_REPAIR,
    VEHICLE_SET,
)
from rules.declarations.table import NEW_FIGHT, TABLE_RULE
from rules.dice.cup import Cup, Draw
from rules.dice.roller import Roller
from rules.dice.trail import Trail
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.sheet.copying import replace
from rules.table.commands import edit_form, importing, roster, settings, turns
from rules.table.commands.free_roll import free_roll
from rules.table.description import ActionDescription
from rules.table.diff import Diff, compare
from rules.table.house_rules import ANYONE, TYPED_DICE
from rules.table.outcome import Aftermath, Outcome, aftermath_of
from rules.table.play import Play
from rules.table.records import Record
from rules.table.request import Offer, Request
from rules.table.ruleset import Ruleset
from rules.table.scene import Scene
from rules.words import listed

_SAME_IN_EVERY_GAME: dict[Command, Callable[[Play[Any]], str]] = {
    fight.ROLL: lambda play: free_roll(play.option("expression"), play.roll),
    fight.SPEED: roster.change_speed,
    fight.TURN_START: turns.start,
    fight.TURN_NEXT: turns.advance,
    fight.TURN_END: turns.end,
    VEHICLE_ADD: roster.add,
    VEHICLE_SET: roster.set_stats,
    VEHICLE_REPAIR: roster.repair,
    VEHICLE_REMOVE: roster.remove,
    VEHICLE_ASSIGN: roster.assign,
    VEHICLE_EDIT: edit_form.submit,
    ROSTER_IMPORT: importing.import_rows,
    TABLE_RULE: settings.set_rule,
    NEW_FIGHT: settings.new_fight,
}
_EVERY_ACTIONS_OPTIONS = {option.name for option in OF_EVERY_ACTION}


def run(game: Ruleset[Any], scene: Scene, request: Request, roll: Roller) -> tuple[Play[Any], str]:
    """Apply the rule with any roller, and give the finished play and its headline."""
    play = Play(game, scene, request, roll)
    play.command.check_authority(is_gm=request.by.gm)
    if play.given("dice") and not request.by.gm and play.rule(TYPED_DICE) != ANYONE:
        raise Refusal(
            "Only a GM can type dice here. Leave dice out, or ask for "
            "/table rule name:typed_dice value:anyone."
        )
    if rule := _SAME_IN_EVERY_GAME.get(play.command):
        return play, rule(play)
    action = _action_for(game, request)
    play.situation = play.situations("situation")
    return play, action.run(play)


def resolve(
    game: Ruleset[Any], scene: Scene, request: Request, draw: Draw, *, secret: bool = False
) -> Outcome:
    trail = Trail(Cup(draw, request.options.get("dice", "")))
    play, headline = run(game, scene, request, trail)
    _clear_up_wrecks(play)
    if play.command.repeatable:
        _note_unused_options(play, game.actions[request.command])
        _offer_again(play)
    trail.report_left_over()

    after = play.after
    diff, involved = compare(scene, after), sorted(play.vehicles_read)
    secret = secret or _is_secret(play, involved)
    return Outcome(
        request=request,
        headline=headline,
        scene=after,
        diff=diff,
        vehicles=involved,
        actor=play.actor_id,
        verdict=trail.outcome,
        steps=trail.steps,
        dice=trail.cup.dealt,
        read=play.read(),
        offers=[each for each in play.offers if not _is_moot(each, play)],
        picture=play.picture,
        secret=secret,
        aftermath=_aftermath(play, diff) if secret else None,
        receipt=play.receipt,
        pings=play.pings,
    )


def _action_for(game: Ruleset[Any], request: Request) -> ActionDescription[Any]:
    action = game.actions.get(request.command)
    if action is None:
        owners = [each.title for each in RULESETS.values() if request.command in each.actions]
        own = [f"/{name}" for name, each in game.actions.items() if each.about]
        raise Refusal(
            f"/{request.command} belongs to {listed(owners)}, and this table plays {game.title}. "
            f"Here you have {listed(own)}."
        )
    for option in request.options:
        if option not in (*action.options, *_EVERY_ACTIONS_OPTIONS, *action.button_options):
            raise Refusal(
                f"{game.title} does not use {option} in /{request.command}. Leave it out; "
                f"here the command takes {listed(action.options)}."
            )
    return action


def _clear_up_wrecks(play: Play[Any]) -> None:
    for id_ in sorted(play.vehicles_read & play.before.vehicles.keys()):
        vehicle = play.after.vehicles.get(id_)
        if vehicle and vehicle.wrecked and not play.before.vehicles[id_].wrecked:
            play.put(replace(vehicle, speed=0))
            for record in play.records(Record, vehicle, public=not vehicle.hidden):
                if not record.LASTING:
                    play.drop(record)


def _is_moot(offer: Offer, play: Play[Any]) -> bool:
    """A wreck cannot act, though a GM may still have rulings to make on it."""
    acts = play.game.command(offer["command"]).by_a_vehicle
    return acts and play.after.vehicles[offer["vehicle"]].wrecked


def _note_unused_options(play: Play[Any], action: ActionDescription[Any]) -> None:
    offered = (*action.options, "modifier")
    if unused := [name for name in offered if play.given(name) and name not in play.options_read]:
        play.roll.note("Not needed here", listed(unused))


def _offer_again(play: Play[Any]) -> None:
    if play.receipt or not play.repeatable:
        return
    left_out = play.once_only | {each.name for each in play.command.options if not each.repeated}
    options = {
        name: play.named.get(name, value)
        for name, value in play.request.options.items()
        if name not in left_out
    }
    owner = play.actor_id if play.actor_id is not None else int(play.named["target"][0])
    play.offer("Again", play.command.name, play.get(owner), options, again=True)


def _is_secret(play: Play[Any], involved: list[int]) -> bool:
    if play.request.options.get("secret") or play.receipt or play.after.hides(involved):
        return True
    # An action that brings a vehicle into view is public; an edit may show what it was before.
    return play.request.command not in play.game.actions and play.before.hides(involved)


def _aftermath(play: Play[Any], diff: Diff) -> Aftermath | None:
    seen = aftermath_of(diff, play.before, play.after, struck=play.command.strikes)
    if play.notice:
        headline, vehicles = play.notice
        if not headline or play.after.hides(vehicles):
            return None
        effects, changed = (seen["effects"], seen["vehicles"]) if seen else ([], [])
        return Aftermath(headline=headline, effects=effects, vehicles=sorted({*vehicles, *changed}))
    if seen and play.command.edits_roster:
        return seen | {"headline": "The roster changes"}
    return seen
