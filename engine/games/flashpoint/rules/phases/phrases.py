"""Orders as a player types them: "o1 C4", "o2 shoot D5 hit 3", "open o1"."""

from contextlib import suppress

from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.rules import attacks, core
from opfor.engine.games.flashpoint.rules.actions import Attack
from opfor.engine.games.flashpoint.rules.core import OPERATIVES
from opfor.engine.games.flashpoint.rules.deeds import Deed, Task, deed
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.engine.tactics.naming import find_figure, join_names
from opfor.engine.tactics.orders import order
from opfor.maps.errors import InputError
from opfor.maps.names import pick

_SYNONYMS = {"go": "move", "drive": "move", "enter": "move", "ascend": "move", "fire": "shoot", "leave": "extract"}
_OUTCOMES = {"miss": attacks.MISS, "missed": attacks.MISS, "dead": attacks.DEAD, "killed": attacks.DEAD}
_HELP = {
    "move": "go or drive there; the route, its doors and its tokens are worked out",
    "sneak": "make a Careful Move",
    "climb": "climb the fence to that zone",
    "cut": "cut the fence toward that zone",
    "open": "open a door of its zone",
    "close": "close a door of its zone",
    "bypass": "unlock a Security Door by Sabotage",
    "cover": "take cover, or leave it",
    "shoot": "shoot; at the table, add miss, hit N or dead if you have rolled",
    "strike": "attack in its own zone, silently",
    "grenade": "throw a grenade",
    "plant": "plant a Remote Explosive",
    "detonate": "set one off",
    "revive": "revive a downed Operative",
    "extract": "leave by the Extraction Point",
    "cab": "get into the truck's cab",
    "cargo": "get into the truck's cargo section",
    "dismount": "get out of the truck",
    "side": "change to the truck's other side",
    "drop": "drop or roll a barrel",
}
_AIMS = {"square": " ZONE", "figure": " TARGET", "door": " [ZONE]", "": ""}


def _verbs(world: World) -> dict[str, Deed]:
    return {do: deed(world, do) for do, action in actions_in(world).items() if action.side in ("", OPERATIVES)}


def usage(world: World) -> list[tuple[str, str]]:
    lines = []
    for do, action in _verbs(world).items():
        if do not in _SYNONYMS:
            text = _HELP.get(do) or (f"it {action.doing}" if isinstance(action, Task) else action.__doc__ or "")
            lines.append((f"{do} FIGURE{_AIMS[action.aim]}", " ".join(text.split())))
    return [*lines, ("end", "end your phase")]


def read(world: World, text: str) -> Option:
    if ";" in text or text.startswith("report "):
        return Option.named(text)
    words = [word for word in join_names(world, text.split()) if word.lower() not in ("to", "at")]
    if not words:
        raise InputError("say what an Operative does, or type 'end' to end your phase.")
    verbs = [*_verbs(world), *_SYNONYMS, "end"]
    if words[0].lower() not in verbs and _own(world, words[0]):  # "o1 shoot C2", or "o1 F5" for a move
        moves = len(words) == 2 and words[1].lower() in map(str.lower, world.board.graph)
        words = ["move", *words] if moves or len(words) == 1 else [words[1], words[0], *words[2:]]
    do = pick("command", words.pop(0), dict.fromkeys(verbs))
    if do == "end":
        return Option(do)
    action = deed(world, do := _SYNONYMS.get(do, do))
    outcome = _outcome(words) if isinstance(action, Attack) else ""
    figure = _actor(world, action, words)
    if len(words) > bool(action.aim) or (do == "move" and not words):
        raise InputError(f"write it as: {do} FIGURE{_AIMS[action.aim]}")
    if do == "move":
        return Option("go", (figure.id, world.board.locate(words[0])))
    target = _target(world, figure, action, words[0] if words else "")
    return Option("report", (figure.id, do, target, outcome)) if outcome else order(figure, [(do, target)])


def _outcome(words: list[str]) -> str:
    """How an attack went, if the last words say. They are removed."""
    if len(words) > 1 and words[-2].lower() == "hit":
        amount, words[-2:] = words[-1], []
        return amount
    if words and words[-1].lower() == "hit":
        raise InputError("say how much damage it dealt, as in: hit 3")
    return _OUTCOMES[words.pop().lower()] if words and words[-1].lower() in _OUTCOMES else ""


def _own(world: World, word: str) -> Figure | None:
    with suppress(InputError):
        return find_figure(world, f"o{word}" if word.isdecimal() else word, world.in_play(OPERATIVES))
    return None


def _actor(world: World, action: Deed, words: list[str]) -> Figure:
    """The Operative that the first word names, which is then removed. It may go unsaid if there is no doubt."""
    team = [operative for operative in world.in_play(OPERATIVES) if core.DOWNED not in operative.marks]
    is_zone = bool(words) and words[0].lower() in map(str.lower, world.board.graph)
    if len(words) > bool(action.aim) or (words and not is_zone and action.name != "revive" and _own(world, words[0])):
        word = words.pop(0)
        return _own(world, word) or find_figure(world, word, world.in_play(OPERATIVES))
    able = [op for op in team if action.aim or not why_not(world, op, action.name)] or team
    if not able or (len(able) > 1 and not isinstance(action, Task)):
        raise InputError(f"say which Operative, as in: o1 {action.name} {' '.join(words)}".strip())
    return able[0]


def _target(world: World, figure: Figure, action: Deed, word: str) -> str:
    if not action.aim:
        return ""
    possible = [target for target in action.targets(world, figure) if not action.impossible(world, figure, target)]
    if not word:
        legal = [target for target in possible if not why_not(world, figure, action.name, target)]
        if len(found := legal or possible) != 1:
            choices = f": {' or '.join(found[:4])}" if found else ". There is none to hand"
            raise InputError(f"say which {'zone' if action.aim == 'square' else action.aim}{choices}.")
        return found[0]
    if action.aim == "square":
        return world.board.locate(word)
    if action.aim == "figure":
        with suppress(InputError):
            return find_figure(world, word, [world.figures[name] for name in possible]).id
        return find_figure(world, word, [other for other in world.on_board() if other.id != figure.id]).id
    if "-" in word:
        return pick("door", word, world.board.doors)
    if door := figure.at and world.board.door_between(figure.at, world.board.locate(word)):
        return door
    raise InputError(f"there is no door between {world.who(figure)} and {word}.")
