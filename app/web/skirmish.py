"""A skirmish's form: what it offers, what is wrong with it, and keeping it as a mission of the owner's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import FastAPI
from pydantic import Field
from typing_extensions import TypedDict

from opfor.app.service import skirmishes
from opfor.app.storage import layouts
from opfor.app.storage.preferences import MINE, chosen_box
from opfor.app.web import armies, naming, replies
from opfor.app.web.routing import Body, FieldError, noting_errors
from opfor.engine.content import catalogue
from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission
from opfor.engine.content.mission_spec import WANTS
from opfor.engine.content.skirmish import SKIRMISH, Skirmish, mission_for, usual_form
from opfor.maps.errors import InputError
from opfor.maps.formats.files import validated
from opfor.maps.names import slug


class Force(Body):
    type: str
    copies: int


class Arrival(Force):
    turn: int
    every: int | None


class Reminder(Body):
    text: str
    turn: int
    every: int | None


class SkirmishForm(Body):
    """The form as the page holds it, which may have mistakes."""

    own: Annotated[list[Force], Field(max_length=100)]
    forces: Annotated[list[Force], Field(max_length=100)]
    arrivals: Annotated[list[Arrival], Field(max_length=100)]
    wants: str
    turns: int
    reminders: Annotated[list[Reminder], Field(max_length=100)]


class Keeping(Body):
    form: SkirmishForm
    title: str


class SkirmishPage(TypedDict):
    """`own` and `enemies` name the types on offer. `own` is empty in a game whose set-up asks for them.

    `board` names the owner's board for skirmishes, if they have one, and `previous` the one that they had before.
    Any `problems` stop a game on a board.
    """

    game: str
    turn: str
    usual: SkirmishForm
    own: dict[str, str]
    enemies: dict[str, str]
    wants: dict[str, str]
    box: str | None
    armies: replies.ArmyChoices | None
    board: str | None
    previous: str | None
    problems: list[str]


def add_skirmishes(app: FastAPI) -> None:
    @app.get("/api/skirmishes/{name}")
    def page(name: str) -> SkirmishPage:
        usual = usual_form(game := catalogue.find_game(name))
        mission, board, problems = mission_for(game, usual), None, list[str]()
        with noting_errors(problems):
            board = layouts.laid_out(mission, 1)
        previous = layouts.previous_board(mission, 1)
        return {
            "game": game.title,
            "turn": game.terms.turn,
            "usual": SkirmishForm(**usual.model_dump(exclude={"title"})),
            "own": naming.told_apart(skirmishes.types(game, own=True)) if usual.own else {},
            "enemies": naming.told_apart(skirmishes.types(game)),
            "wants": dict(WANTS),
            "box": (chosen_box(game) or MINE) if game.terms.confirms else None,
            "armies": armies.choices(game),
            "board": board.name if board else None,
            "previous": previous.name if previous else None,
            "problems": problems,
        }

    @app.post("/api/skirmishes/{name}")
    def keep(name: str, body: Keeping) -> replies.Created:
        mission_of_form(game := catalogue.find_game(name), body.form)
        with _about("title"):
            if not body.title.strip() or slug(body.title) == SKIRMISH:
                raise InputError("give it a title of its own.")
            return {"id": skirmishes.keep(game, validated(Skirmish, body.form.model_dump()), body.title).id}


def has_a_skirmish(game: Game) -> bool:
    try:
        return bool(game.skirmish)
    except InputError:
        return False


def mission_of_form(game: Game, form: SkirmishForm) -> Mission:
    """The mission that a form describes. An error says which part of the form is at fault."""
    for part, message in _mistakes(game, form):
        raise FieldError(message, part)
    given = form.model_dump()
    try:
        return mission_for(game, validated(Skirmish, given))
    except InputError:
        for part, value in given.items():
            with _about(part):
                mission_for(game, validated(Skirmish, usual_form(game).model_dump() | {part: value}))
        raise


def _mistakes(game: Game, form: SkirmishForm) -> Iterator[tuple[str, str]]:
    """What the page's own controls let a player get wrong, and in which part."""
    turn = game.terms.turn
    if usual_form(game).own and not form.own:
        yield "own", "add at least one figure of your own."
    if not (form.forces or form.arrivals or game.armies):
        yield "forces", "add at least one enemy, here or among the arrivals."
    for part, rows in (("arrivals", form.arrivals), ("reminders", form.reminders)):
        for late in (row.turn for row in rows if row.turn > form.turns):
            yield part, f"{turn} {late} never comes, since the last is {turn} {form.turns}."
    if not all(reminder.text.strip() for reminder in form.reminders):
        yield "reminders", "write what to remind you of, or remove the empty reminder."


@contextmanager
def _about(part: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise FieldError(str(error), part) from None
