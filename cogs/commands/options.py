"""What Discord shows beside each option. An option means the same wherever it appears."""

from typing import Any

from discord import app_commands

from cogs.commands.autocomplete import autocomplete_for

_DESCRIPTIONS = {
    "vehicle": "A vehicle on the roster; the start of its name will do",
    "target": "A vehicle on the roster",
    "ram target": "A vehicle, pedestrian, or an obstacle such as wall",
    "angle": "rear (the default), head-on, t-bone or sideswipe",
    "speed": "The vehicle's speed from now on, in the game's unit or as 60 km/h",
    "to": "The new speed, in the game's unit or as 60 km/h",
    "maneuver": "What the driver tries",
    "damage": "A number, dice, or one of the attacker's weapons",
    "attacker": "Who shoots. A player's own vehicle by default",
    "attack": "The shooter's bonus to hit",
    "distance": "In metres, or as 2 km",
    "occupant": "Aim at someone aboard",
    "pursuer": "Who gives chase; several with commas. Not needed once the chase runs",
    "pursuer_situation": "Circumstances for the pursuers' rolls",
    "opponent": "The other vehicle",
    "reply": "GM: the opponent's manoeuvre, to resolve the turn at once",
    "turns": "GM: repeat the pair of manoeuvres up to this many times",
    "action": "What to do at the station",
    "skill": "Your roll, such as 12. It is remembered for this station",
    "situation": "Circumstances, separated by commas",
    "modifier": "For the roll to hit or to drive. Positive always helps",
    "dice": "Faces rolled at the table, in order: 3 4 ? 6",
    "secret": "Only GMs see the dice and the trail",
    "odds": "Show me the chances, and change nothing",
    "expression": "Such as 2d6+3, 4d6kh3, d20 >= 15 # label, or 8d6 normal",
    "ruleset": "The game to play",
    "copy_from": "A channel where you are GM, whose vehicles and house rules to copy",
    "remove_wrecks": "Take the wrecks off the roster too",
    "file": "CSV, XLSX or JSON, up to 1 MB. Vehicles are matched by name",
    "member": "Who becomes a GM",
    "remove": "Remove them instead",
    "table rule name": "The house rule",
    "value": "Its new value, or: default",
    "name": "What to call it",
    "template": "Stats to start from",
    "stats": 'Such as speed=300 armor=0.4 crew="Max, Ann"',
    "player": "A member who may act with it",
    "hidden": "Only GMs know of it",
    "count": "Add this many, numbered",
    "system": "Only this system",
    "format": "The kind of file",
    "number": "An entry's number, from its footer",
    "log show vehicle": "Only entries about this vehicle",
    "log show player": "Only this member's entries",
    "topic": "A command, stats, templates, rules or dice",
} | {
    f"vehicle {command} vehicle": "One vehicle, a list with commas, all, or wrecked"
    for command in ("set", "repair", "remove", "assign")
}


def equip(command: app_commands.Command[Any, ..., Any]) -> None:
    """Give a command's options their descriptions and their autocomplete."""
    for name in [each.name for each in command.parameters]:
        description = _DESCRIPTIONS.get(f"{command.qualified_name} {name}") or _DESCRIPTIONS[name]
        app_commands.describe(**{name: description})(command)
        if callback := autocomplete_for(command.qualified_name, name):
            command.autocomplete(name)(callback)
