"""A skirmish: any mission that we have no book for. A short form becomes the text of an owner's mission."""

from collections.abc import Iterator
from itertools import cycle
from typing import Annotated, Any

from pydantic import Field

from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.content.mission_spec import OBJECTIVE, WANTS, Count
from opfor.engine.content.owners_missions import parse_mission
from opfor.maps.formats.files import Schema, validated
from opfor.maps.names import pick

SKIRMISH = "skirmish"
TASK_DONE = "My task is done"
_ENTRIES = "entry-1", "entry-2"


class Squad(Schema):
    type: str
    copies: Annotated[int, Field(ge=1, le=20)] = 1


class Timed(Schema):
    """Something that comes as a turn starts and, with `every`, again after each so many."""

    turn: Count
    every: Count | None = None


class Wave(Squad, Timed):
    pass


class Reminder(Timed):
    text: Annotated[str, Field(min_length=1, max_length=400)]


class Skirmish(Schema):
    title: Annotated[str, Field(min_length=1, max_length=80)] = "Skirmish"
    own: Annotated[list[Squad], Field(max_length=20)] = []
    """The player's figures, in a game whose set-up does not ask for them."""
    forces: Annotated[list[Squad], Field(max_length=20)] = []
    arrivals: Annotated[list[Wave], Field(max_length=20)] = []
    wants: str = "hunt"
    turns: Count = 8
    reminders: Annotated[list[Reminder], Field(max_length=20)] = []


def usual_form(game: Game) -> Skirmish:
    return validated(Skirmish, game.skirmish["form"])


def mission_for(game: Game, form: Skirmish) -> Mission:
    """The mission that a form describes. Its `text` can be kept as one of the owner's own."""
    import tomlkit

    like = next(mission for mission in bundled_missions(game) if mission.name == game.skirmish["like"])
    wants, turn = pick("aim", form.wants, WANTS, partial=True), game.terms.turn
    deployed = [squad.model_dump() for squad in form.forces if game.skirmish.get("deploys")]
    document = {
        "format": 1,
        "game": game.id,
        "title": form.title,
        "goal": f"The enemy wants to {WANTS[wants]}. You have {form.turns} {turn}s.",
        "wants": wants,
        "force": [*_own_force(game, form), *(squad | {"entry": _ENTRIES[0]} for squad in deployed)],
        "event": list(_events(form.model_copy(update={"forces": []}) if deployed else form, wants)),
        "victory": list(_victories(form, wants, like.spec.player, like.spec.opponent)),
    }
    return parse_mission(
        tomlkit.dumps({key: value for key, value in document.items() if value}), {game.id: game}, SKIRMISH
    )


def _own_force(game: Game, form: Skirmish) -> Iterator[dict[str, Any]]:
    for squad in form.own:
        name = game.data.under(f"type.{squad.type}").get("name", squad.type.replace("-", " ").title())
        for number in range(1, squad.copies + 1):
            yield {"type": squad.type, "name": name + f" {number}" * (squad.copies > 1), **game.skirmish["start"]}


def _events(form: Skirmish, wants: str) -> Iterator[dict[str, Any]]:
    entries = cycle(_ENTRIES)
    if form.forces:
        starts = cycle([OBJECTIVE]) if wants == "guard" else entries
        yield {"turn": 1, "arrive": [squad.model_dump() | {"entry": next(starts)} for squad in form.forces]}
    for wave in form.arrivals:
        arrival = {"type": wave.type, "copies": wave.copies, "entry": next(entries)}
        yield wave.model_dump(include={"turn", "every"}, exclude_none=True) | {"arrive": [arrival]}
    for reminder in form.reminders:
        yield reminder.model_dump(include={"turn", "every"}, exclude_none=True) | {"message": reminder.text}
    if wants == "stop":
        yield {"word": TASK_DONE, "points": 1}


def _victories(form: Skirmish, wants: str, player: str, enemy: str) -> Iterator[dict[str, Any]]:
    ways: dict[str, list[dict[str, Any]]] = {
        "guard": [{"winner": player, "hold": OBJECTIVE, "why": "You have taken the objective."}],
        "reach": [{"winner": enemy, "hold": OBJECTIVE, "why": "The enemy has reached the objective."}],
        "hold": [{"winner": enemy, "hold": OBJECTIVE, "turn": form.turns, "why": "The enemy holds the objective."}],
        "stop": [{"winner": player, "points": 1, "why": "Your task is done."}],
    }
    yield {"winner": enemy, "none_left": player, "why": "None of your figures is left."}
    yield from ways.get(wants, ())
    yield {"winner": enemy if wants in ("guard", "stop") else player, "turn": form.turns, "why": "Time is up."}
