"""What a release promises to those who write against it, as plain data."""

import ast
import enum
import importlib
import inspect
import re
from pathlib import Path

from rules.registry import RULESETS
from rules.sheet.kinds import as_text
from rules.sheet.stats import stats_of

# A game may import from these. The rest of `rules` may move.
FOR_GAMES = re.compile(
    r"rules\.(registry|refusal|numbers|words|common\.\w+|sheet\.\w+"
    r"|dice\.(lookup|pool|roller|grammar|expression|verdict)"
    r"|table\.(play|stage|ruleset|records|request|scene|referee))"
)


def commands(bot):
    """Each command's options, as they are synced to Discord."""
    found = {}

    def walk(payload, group=""):
        name, options = f"{group} {payload['name']}".strip(), payload.get("options", [])
        if any(each["type"] == 1 for each in options):
            for each in options:
                walk(each, name)
            return
        found[name] = {
            each["name"]: {
                "type": each["type"],
                "required": each["required"],
                "choices": [choice["value"] for choice in each.get("choices", [])],
            }
            for each in options
        }

    for command in bot.tree.get_commands():
        walk(command.to_dict(bot.tree))
    return found


def settings(bot):
    def default(field):
        return getattr(field.default, "get_secret_value", lambda: field.default)()

    return {name: default(field) for name, field in type(bot.settings).model_fields.items()}


def game(ruleset):
    return {
        "stats": {
            name: {
                "default": as_text(stat.default),
                "synonyms": list(stat.synonyms),
                "words": list(stat.kind.examples()),
            }
            for name, stat in stats_of(ruleset.sheet).items()
        },
        "templates": dict(ruleset.templates),
        "house_rules": {name: as_text(rule.default) for name, rule in ruleset.house_rules.items()},
        "actions": {
            name: {
                "options": [*action.options, *action.button_options],
                "situations": list(action.situations),
                "maneuvers": list(action.maneuvers),
            }
            for name, action in ruleset.actions.items()
        },
        "repairs": list(ruleset.repairs),
        "obstacles": list(ruleset.obstacles),
    }


def parameters(thing):
    """As `name`, or `name=` where it may be left out; a `*` comes before the keyword-only."""
    if isinstance(thing, enum.EnumType):  # its signature is Python's, and varies
        return None
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return None
    found = []
    for each in signature.parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in found:
            found.append("*")
        optional = each.default is not each.empty or each.kind in (
            each.VAR_POSITIONAL,
            each.VAR_KEYWORD,
        )
        found.append(each.name + "=" * optional)
    return found


def look_up(module, dotted):
    thing = importlib.import_module(module)
    for name in dotted.split("."):
        thing = getattr(thing, name)
    return thing


def game_files():
    folders = {Path(inspect.getfile(each.sheet)).parent for each in RULESETS.values()}
    return sorted(path for folder in folders for path in folder.rglob("*.py"))


def names_for_games(checkout):
    """What the games and `tests/game.py` import, with the members of those classes they use."""
    paths = [checkout / "tests/game.py", *game_files()]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    imported = {
        (node.module, alias.name)
        for node in nodes
        if isinstance(node, ast.ImportFrom) and FOR_GAMES.fullmatch(node.module)
        for alias in node.names
    }
    names = {}
    for module, name in sorted(imported):
        thing = look_up(module, name)
        ours = inspect.isclass(thing) and thing.__module__.startswith("rules.")
        members = sorted(attributes & set(dir(thing)) - set(dir(str))) if ours else []
        for dotted in (name, *(f"{name}.{member}" for member in members)):
            names[f"{module}:{dotted}"] = parameters(look_up(module, dotted))
    return names


def describe(bot, checkout):
    return {
        "commands": commands(bot),
        "settings": settings(bot),
        "games": {name: game(ruleset) for name, ruleset in RULESETS.items()},
        "names": names_for_games(checkout),
    }
