"""Orders as a player types them: "move grunt 1 F5 E", "g1 F5", "shoot C2 x2", "open"."""

import re
from contextlib import suppress
from functools import partial

from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.core.world import IN_PLAY, World
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.actions import Attack, DoorAction, Equipment, Switch, exit_squares
from opfor.engine.games.incursion.rules.core import (
    ACTIVATED,
    KNOCKED_DOWN,
    grid,
    hand_of,
    has_no_facing,
    is_two_player,
    rules,
)
from opfor.engine.games.incursion.rules.phase import journeys
from opfor.engine.tactics.actions import Action, actions_in
from opfor.engine.tactics.naming import find_figure, join_names
from opfor.engine.tactics.orders import Act, order
from opfor.maps.errors import InputError
from opfor.maps.grid.squares import FACINGS, quarter_turns
from opfor.maps.names import pick

_SYNONYMS = {"go": "move", "face": "turn", "fire": "shoot", "attack": "melee", "throw": "grenade", "leave": "exit"}
_OUTCOMES = {"miss": "0", "missed": "0", "hit": "1", "wounded": "1", "dead": "dead", "killed": "dead"}
_COMMON = {
    "move": ("SQUARE [FACING]", "go there; the route, its doors and its AP are worked out"),
    "turn": ("FACING", "turn to face N, E, S or W"),
    "shoot": ("TARGET [xN]", "shoot; at the table, add miss, hit or dead if you have rolled"),
    "melee": ("TARGET [xN]", "strike hand to hand"),
    "grenade": ("SQUARE", "throw a grenade"),
    "open": ("", "open the door beside it"),
    "close": ("", "close the door beside it"),
    "exit": ("", "go to the exit and leave the board"),
}


def usage(world: World, side: str, *, holding: bool) -> list[tuple[str, str]]:
    common = (do for do in _COMMON if not is_two_player(world) or _is_of_use(world, side, do))
    lines = [(_form(actions_in(world)[do]), _COMMON[do][1]) for do in common]
    if any(KNOCKED_DOWN in figure.marks for figure in world.in_play(side)):
        lines.append(("stand FIGURE", "get up; a move does this by itself"))
    if any(world.base(figure, "fulcrum") for figure in world.in_play(side)):
        lines.append(("lend FIGURE TARGET [xN]", "give the Sarge's AP to another model"))
    if any(world.base(figure, "kaboom") for figure in world.in_play(side)):
        lines.append(("detonate FIGURE", "set off a mine"))
    for do, action in actions_in(world).items():
        if do not in rules.actions and action.side in ("", side) and _is_equipped(world, side, action):
            lines.append((_form(action), action.help or " ".join((action.__doc__ or "").split())))
    if holding:
        lines.append(("play CARD [FIGURE]", "play a card from your hand"))
    if holding and is_two_player(world):
        lines.append(("discard CARD", "give up a card, to draw another next turn"))
    if world[IN_PLAY]:
        lines.append(("cancel CARD [FIGURE]", "spend CP to kill a card in play"))
    if world[IN_PLAY] and cards.SNAFU in hand_of(world, side):
        lines.append(("snafu CARD [FIGURE]", "remove a card in play with your SNAFU"))
    return [*lines, ("end", "end your phase")]


def _is_of_use(world: World, side: str, do: str) -> bool:
    if do == "exit":
        return bool(exit_squares(world, side))
    stat = {"shoot": "rof", "grenade": "grenades"}.get(do)
    return not stat or any(world.base(figure, stat) for figure in world.in_play(side))


def _is_equipped(world: World, side: str, action: Action) -> bool:
    return not isinstance(action, Equipment) or any(action.is_carried(world, figure) for figure in world.in_play(side))


def _form(action: Action) -> str:
    aimed = {"square": "SQUARE", "figure": "TARGET", "choice": "WHICH"}.get(action.aim, "")
    return f"{action.name} FIGURE {_COMMON.get(action.name, (aimed, ''))[0]}".strip()


def read(world: World, side: str, active: Figure | None, text: str) -> Option:
    if ";" in text:
        return Option.named(text)
    words = [word for word in join_names(world, text.split()) if word.lower() not in ("to", "at", "facing")]
    if not words:
        raise InputError("say what a model does, or type 'end' to end your phase.")
    verbs = [*actions_in(world), *_SYNONYMS, "activate", *cards.VERBS, "done", "end"]
    if words[0].lower() not in verbs and _own(world, side, words[0]):  # "g1 shoot C2", or "g1 F5" for a move
        named = len(words) > 1 and words[1].lower() in verbs
        words = [words[1], words[0], *words[2:]] if named else ["move" if len(words) > 1 else "activate", *words]
    do = pick("command", words.pop(0), verbs)
    do = _SYNONYMS.get(do, do)
    if do in ("done", "end"):
        return Option(do)
    if do in cards.VERBS:
        return cards.read(world, side, do, words)
    outcome = (
        _OUTCOMES[words.pop().lower()]
        if isinstance(actions_in(world).get(do), Attack) and words[-1:] and words[-1].lower() in _OUTCOMES
        else None
    )
    figure = _actor(world, side, active, do, words)
    if do == "activate":
        return Option(do, (figure.id,))
    if do == "exit":
        return Option("go", (figure.id, journeys.OFF))
    if do == "move":
        _expect(actions_in(world)[do], words, 1, 2)
        return Option("go", (figure.id, world.board.locate(words[0]), *map(world.board.read_facing, words[1:])))
    acts = _acts(world, figure, do, words)
    return order(figure, acts) if outcome is None else Option("report", (figure.id, *acts[0], outcome))


def _own(world: World, side: str, word: str) -> Figure | None:
    with suppress(InputError):
        return find_figure(world, word, world.in_play(side))
    return None


def _actor(world: World, side: str, active: Figure | None, do: str, words: list[str]) -> Figure:
    """The model that the first word names, which is then removed. It may go unsaid if there is no doubt."""
    mine = world.in_play(side)
    targets = int(do not in ("activate", "enter") and actions_in(world)[do].aim not in ("", "door"))
    if len(words) > targets and (_own(world, side, words[0]) or not _is_target(world, words[0])):
        return find_figure(world, words.pop(0), mine)
    if isinstance(action := actions_in(world).get(do), Equipment):
        mine = [figure for figure in mine if action.is_carried(world, figure)] or mine
    candidates = (
        [active] if active and active in mine else [figure for figure in mine if ACTIVATED not in figure.marks] or mine
    )
    if len(candidates) != 1:
        raise InputError(f"say which model, as in: {do} {candidates[0].id} {' '.join(words)}".strip())
    return candidates[0]


def _is_target(world: World, word: str) -> bool:
    for find in (world.board.locate, partial(find_figure, world)):
        with suppress(InputError):
            return bool(find(word))
    return word.upper() in world.board.doors


def _acts(world: World, figure: Figure, do: str, words: list[str]) -> list[Act]:
    action, board = actions_in(world)[do], grid(world)
    if isinstance(action, DoorAction):
        return door_acts(world, figure, action, words)
    if do == "enter" and not words and not figure.at:
        words = [world.place(figure.entry)[0]]
    times = 1
    if action.aim == "figure" and len(words) == 2 and (repeat := re.fullmatch(r"[xX]?([1-9])", words[1])):
        times, words = int(repeat[1]), words[:1]
    _expect(action, words, int(bool(action.aim)))
    if isinstance(action, Switch):
        return [*(("turn", way) for way in action.turns_needed(world, figure)), (do, "")]
    if action.aim == "facing":
        if has_no_facing(figure):
            raise InputError(f"{world.who(figure)} has no facing.")
        if not figure.at or not (turns := quarter_turns(figure.facing, board.read_facing(words[0]))):
            raise InputError(f"{world.who(figure)} {'already faces that way' if figure.at else 'is not on the board'}.")
        return [("turn", facing) for facing in turns]
    if action.aim == "figure":
        return [(do, _target(world, figure, do, words[0]).id)] * times
    if action.aim == "choice":
        return [(do, pick("choice", words[0], action.targets(world, figure), partial=True))]
    return [(do, board.locate(words[0]) if words else "")]


def _target(world: World, figure: Figure, do: str, word: str) -> Figure:
    try:
        return find_figure(world, word)
    except InputError:
        heavy = (a for a in actions_in(world).values() if isinstance(a, Equipment) and a.aim == "square")
        forms = [_form(action) for action in heavy if action.is_carried(world, figure)]
        if do == "shoot" and forms and is_two_player(world) and _is_target(world, word):
            raise InputError(f"no model is at {word.upper()}. To aim at a square: {', or '.join(forms)}") from None
        raise


def door_acts(world: World, figure: Figure, action: DoorAction, words: list[str]) -> list[Act]:
    """Turn to the door beside a model, if need be, and work it. `words` may name the door or the square beyond."""
    board, ways = grid(world), []
    for facing in FACINGS:
        door = figure.at and board.edge(figure.at, board.ahead(figure.at, facing))
        if (
            door
            and (door in world.closed) == action.needs_closed
            and all(w.upper() in (door, *door.split("-")) for w in words)
        ):
            turns = quarter_turns(figure.facing or facing, facing)
            ways.append([*(("turn", way) for way in turns), (action.name, door)])
    if not ways:
        raise InputError(f"{world.who(figure)} is not beside such a door. Move it there first.")
    return min(ways, key=len)


def _expect(action: Action, words: list[str], least: int, most: int | None = None) -> None:
    if not least <= len(words) <= (most or least):
        raise InputError(f"write it as: {_form(action)}")
