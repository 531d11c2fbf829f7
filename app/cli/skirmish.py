"""The form for a skirmish, as options of `opfor play` or as questions at a keyboard."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import click

from opfor.app.cli.keyboard import interactive
from opfor.app.cli.screen import Screen
from opfor.app.service import skirmishes
from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission
from opfor.engine.content.mission_spec import WANTS
from opfor.engine.content.skirmish import Skirmish, mission_for, usual_form
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import validated

_QUESTIONS = {
    "own": ("LIST", "Your figures, such as '2 grunt, sarge'"),
    "forces": ("LIST", "The enemy's figures at the start, such as '4 guard, brute'"),
    "arrivals": ("LIST", "Its arrivals, such as '3: 2 guard; every 2: brute'"),
    "wants": ("AIM", f"What it wants: {', '.join(WANTS)}"),
    "rounds": ("N", "The last round"),
    "reminders": ("LIST", "Reminders, such as '4: The lights fail; every 1: Check for gas'"),
}
NAMES = (*_QUESTIONS, "keep_as")


def options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--keep-as", metavar="TITLE", help="Skirmish: keep it as a mission of your own.")(command)
    for name, (metavar, text) in reversed(_QUESTIONS.items()):
        command = click.option(f"--{name}", metavar=metavar, help=f"Skirmish: {text[0].lower()}{text[1:]}.")(command)
    return command


def filled_in(game: Game, given: dict[str, str | None]) -> Mission:
    """The skirmish that some options describe. With none, someone at a keyboard is asked."""
    form, asks = usual_form(game), interactive() and not any(given.values())
    usual = _written(form)
    if given["forces"] is not None and given["arrivals"] is None:  # our example's would be no part of their mission
        given = given | {"arrivals": "none"}
    if given["own"] is not None and not form.own:
        raise InputError(f"--own: {game.title} asks for your figures as the game is set up.")
    for name in (name for name in _QUESTIONS if name != "own" or form.own):
        text = given[name]
        while text is not None or asks:
            typed = click.prompt(_QUESTIONS[name][1], default=usual[name] or "none") if text is None else text
            try:
                with located(name if asks else f"--{name}"):
                    mission_for(game, changed := validated(Skirmish, form.model_dump() | _read(game, name, typed)))
            except InputError as error:
                if not asks:
                    raise
                Screen().complain(str(error))
            else:
                form = changed
                break
    title = click.prompt("A title, to keep it as a mission of your own", default="no") if asks else given["keep_as"]
    return mission_for(game, form) if title in (None, "no") else skirmishes.keep(game, form, str(title))


def _read(game: Game, name: str, text: str) -> dict[str, Any]:
    text = "" if text.strip().lower() in ("none", "no") else text
    if name in ("own", "forces"):
        return {name: list(_squads(game, text, own=name == "own"))}
    if name == "arrivals":
        return {name: [when | squad for when, rest in _timed(text) for squad in _squads(game, rest)]}
    if name == "reminders":
        return {name: [when | {"text": rest} for when, rest in _timed(text)]}
    return {name: text} if name == "wants" else {"turns": int(text) if text.strip().isdecimal() else text}


def _squads(game: Game, text: str, *, own: bool = False) -> Iterator[dict[str, Any]]:
    kinds = skirmishes.types(game, own=own)
    for part in filter(str.strip, text.split(",")):
        copies, name = re.findall(r"^\s*(?:(\d{1,3})\s*x?\s)?(.*)", part)[0]
        yield {"type": skirmishes.find_type(kinds, name.strip()), "copies": int(copies or 1)}


def _timed(text: str) -> Iterator[tuple[dict[str, Any], str]]:
    for part in filter(str.strip, text.split(";")):
        match = re.fullmatch(r"\s*(?:(?:round|turn)\s*)?(\d{1,3})?[\s,]*(?:every\s*(\d{1,3}))?\s*:(.+)", part, re.I)
        if not (match and (match[1] or match[2])):
            raise InputError(f"write {part.strip()!r} with its round first, as in '3: ...' or '3 every 2: ...'.")
        yield {"turn": int(match[1] or match[2]), "every": match[2] and int(match[2])}, match[3].strip()


def _written(form: Skirmish) -> dict[str, str]:
    waves = (f"{w.turn}{f' every {w.every}' * bool(w.every)}: {w.copies} {w.type}" for w in form.arrivals)
    own, forces = (", ".join(f"{s.copies} {s.type}" for s in squads) for squads in (form.own, form.forces))
    rest = {"arrivals": "; ".join(waves), "wants": form.wants, "rounds": str(form.turns), "reminders": ""}
    return {"own": own, "forces": forces, **rest}
