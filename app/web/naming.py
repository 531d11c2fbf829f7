"""What the page calls each item of a list of choices, since a player is never shown an id."""

import re
from collections.abc import Mapping, Sequence

from opfor.app.service import status
from opfor.app.web import replies
from opfor.engine.content.rosters import NONE
from opfor.engine.core import Rules, World
from opfor.engine.core.data import Data
from opfor.engine.core.setup import MissionInfo
from opfor.engine.tactics import effects
from opfor.engine.tactics.effect_schema import effect_keys

_INITIALS = re.compile(r"\b([b-z]|a$|[ab]\d+|ap|cp|da|exp|[ns][ew])\b")
_NUMBERS = ("number", "count", "switch")
_LASTS = {"now": "Only as it is played", "turn": "This turn", "game": "While in play"}


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _in_words(name: str) -> str:
    return _capital(_INITIALS.sub(lambda found: found[0].upper(), re.sub("[-_]", " ", name)))


def of_choices(data: Data, choices: Sequence[str]) -> dict[str, str]:
    """Their printed names if all are figures, cards or the like, and otherwise their own words."""
    if tuple(choices) == tuple(_LASTS):
        return _LASTS
    data, labels = data.unguarded, {choice: _in_words(choice) for choice in choices}
    for section in data.sections():
        named = {choice: data.under(f"{section}.{choice}").get("name", "") for choice in choices if choice != NONE}
        if all(named.values()):
            return labels | told_apart(named)
    return labels


def told_apart(named: Mapping[str, str]) -> dict[str, str]:
    """Where two have one name, as the two sides of a card may, the words of its id follow each."""
    names = list(named.values())
    return {
        choice: name if names.count(name) == 1 or name.lower() == words.lower() else f"{name} ({words})"
        for choice, name in named.items()
        for words in [_in_words(choice)]
    }


def of_tracked(world: World, choices: Sequence[str]) -> dict[str, str]:
    """The names that a tracker may hold, which may also be places, doors, figures on the board, or sides."""
    info, board = world.setup.info, world.board
    for known in (
        {name: _capital(info.place_label(name)) if info.place(name) else _in_words(name) for name in board.places},
        {name: _capital(world.who(figure)) for name, figure in world.figures.items()},
        info.sides,
    ):
        if known.keys() >= set(choices):
            return {choice: known[choice] for choice in choices}
    borders = {choice: choice.replace("-", " to ") for choice in choices if all(map(board.has, choice.split("-")))}
    shorter = {one: called for one in choices if (called := status.held(world, one)) != status.name_of(world, one)}
    return of_choices(world.data, choices) | shorter | borders


def vocabulary(rules: Rules, data: Data, info: MissionInfo) -> replies.Vocabulary:
    """The effects that a card may be given in a mission. Hidden counters, and stats that are words, are left out."""
    known = effects.names(rules, data, info)
    types = of_choices(data, sorted(known["type"], key=lambda kind: data.stats[kind].get("side") != info.opponent))
    stats = {stat: data.fields[f"type.{stat}"] for stat in known["stat"]}
    names = {
        "stat": {stat: _capital(field.label) for stat, field in stats.items() if field.kind in _NUMBERS},
        "type": types,
        "types": types,
        "counter": {name: label for name in known["counter"] if (label := rules.trackers[name].label)},
        "token": {name: rules.trackers[name].label or _in_words(name) for name in known["token"]},
        "mark": {name: _capital(info.marks[name]) for name in known["mark"]},
    }
    return {"names": names, "effects": effect_keys({key: list(named) for key, named in names.items()})}
