"""Filling in what a position does not say, so that its mission can be played on to a result."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from opfor.engine.content.mission import mission_of
from opfor.engine.core import STAND_IN, Answer, Draft, Figure, Mode, Question, Setup, World, later
from opfor.engine.core.chance import AppDice
from opfor.engine.core.draft import Answerer
from opfor.engine.core.events import Corrected
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.questions import PLAYER
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.state import State
from opfor.engine.core.steps import advance
from opfor.engine.core.trackers import RESUME_AT, SERIAL, TURN, Counter, Flag
from opfor.engine.core.world import IN_PLAY, MAP
from opfor.engine.tactics.positions import CATCH_UP, FILL_IN, LEFT_OUT
from opfor.maps.board import Board
from opfor.maps.errors import InputError


def filled_in(given: World, seed: int = 0) -> tuple[World, list[str]]:
    """A position's world with the rest of its mission's trackers, props and secrets, and what to tell the player.

    What the position leaves out is as the set-up has it, unless the rules can work it out from the table. Nothing
    that the set-up chose or drew is taken, and of its figures only the mission's own neutrals.
    """
    info, answer = given.setup.info, _defaults(seed)
    start = set_up(given.setup, given.board, answer, SET_UP)
    left_out = {*info.secrets, *mission_of(given).game.set_up_choices, SERIAL.name, MAP.name, IN_PLAY.name}
    values = {name: value for name, value in start.values.items() if name not in left_out and ":" not in name}
    worked_out = {key: fact for key, fact in start.data.facts.items() if fact.source is STAND_IN}
    data = given.data.with_facts({key: fact for key, fact in worked_out.items() if fact != given.data.facts.get(key)})
    world = World(given.setup, data, given.figures, values | {SERIAL.name: _last_serial(given)}, given.closed)
    world, notices = _with_props(world.with_values(given.values), start)
    derived = _reach(world, answer, FILL_IN)
    world = world.with_values(derived.values).with_values(given.values)
    random = Random(seed)
    for name, tracker in world.rules.trackers.items():
        if tracker.guess and tracker.owner != info.player and name not in world.values:
            world = world.with_values({name: tracker.guess(world, random)})
    return world, notices


def first_checkpoint(world: World, given: World) -> World:
    """A position that has been filled in from what was `given`, as the world between two turns."""
    info = world.setup.info
    if not world.in_play(info.player):
        raise InputError(f"it has no figure of {info.called(info.player)} in play, so there is nothing to play on.")
    counted = (name for name, tracker in world.rules.trackers.items() if isinstance(tracker, Counter | Flag))
    left_out = tuple(name for name in counted if name in world.values and name not in (*given.values, TURN.name))
    stage = world[RESUME_AT] or info.player
    return world.with_values({TURN.name: world.turn - 1, RESUME_AT.name: stage, LEFT_OUT.name: left_out})


def check_undecided(world: World) -> None:
    """Raise `InputError` if the rules would end the game on seeing a filled-in position, before anyone is asked."""
    steps = (later(Draft.emit, Corrected("")), later(Draft.reach, CATCH_UP))
    start = world.with_values({RESUME_AT.name: world[RESUME_AT] or world.setup.info.player})
    if result := advance(State(start, steps), AppDice(0), last_turn=world.turn).world.result:
        raise InputError(f"the game would be over at once: {result.why} Has a figure been left out?")


def set_up(setup: Setup, board: Board, answerer: Answerer, *moments: str) -> World:
    """The world after some moments of a mission's set-up, on screen and with one board for all of its maps."""
    setup = replace(setup, boards=(board,) * len(setup.boards), mode=Mode.SCREEN, real=())
    return _reach(World.blank(setup), answerer, *moments)


def named_figures(world: World) -> list[Figure]:
    """The figures that a mission's set-up gives ids of their own."""
    return list(filter(is_one_of_a_kind, set_up(world.setup, world.board, _defaults(0), SET_UP).figures.values()))


def is_one_of_a_kind(figure: Figure) -> bool:
    """True for a figure that rules may know by its id, unlike one that was merely given the next number."""
    return bool(figure.name) or not figure.id.rpartition("-")[2].isdecimal()


def _reach(world: World, answerer: Answerer, *moments: str) -> World:
    steps = tuple(later(Draft.reach, moment) for moment in reversed(moments))
    return advance(State(world, steps), answerer, last_turn=world.turn).world


def _defaults(seed: int) -> Answerer:
    dice = AppDice(seed)

    def answer(question: Question, draft: Draft) -> Answer:
        return dice(question, draft) or Answer(question.default or question.options[0], PLAYER)

    return answer


def _last_serial(world: World) -> int:
    numbers = (figure.id.rpartition("-")[2] for figure in world.figures.values() if not is_one_of_a_kind(figure))
    return max((int(number) for number in numbers if len(number) < 7), default=0)


def _missing(world: World, start: World) -> Iterator[Figure]:
    return (figure for figure in start.in_play() if is_one_of_a_kind(figure) and figure.id not in world.figures)


def _with_props(world: World, start: World) -> tuple[World, list[str]]:
    mission, notices = mission_of(world), []
    for figure in _missing(world, start):
        if figure.side == NEUTRAL and (figure.at or figure.entry):
            if not world.board.shared and any(at in world.occupied for at in figure.footprint):
                raise InputError(f"the mission needs {world.title(figure)}. Add a figure with the id {figure.id!r}.")
            world = world.with_figures({figure.id: figure})
            if not any(prop.id == figure.id for prop in mission.spec.props):
                spot = figure.at or mission.info.place_label(figure.entry)
                where = f"so it is where the set-up puts it, at {spot}. Move it if it is elsewhere"
                notices.append(f"The position leaves out {world.title(figure)} ({figure.id}), {where}.")
        elif figure.side == mission.info.opponent and (figure.at or figure.entry):
            how = "If it is in play, add it to the position with that id"
            notices.append(f"The position leaves out {world.title(figure)} ({figure.id}), who is not dead. {how}.")
    return world, notices
