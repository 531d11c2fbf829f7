"""What one side knows at a question, and ways to look ahead from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cache, cached_property
from random import Random
from types import MappingProxyType
from typing import Any, Self

from opfor.engine.content.mission import mission_of
from opfor.engine.core import Answer, Draft, Figure, Mode, Option, Question, World
from opfor.engine.core.chance import AppDice, digest
from opfor.engine.core.draft import Answerer
from opfor.engine.core.state import Pause, State
from opfor.engine.core.steps import advance
from opfor.engine.core.trackers import memo_of
from opfor.engine.core.world import Result
from opfor.engine.tactics.commands import Commands
from opfor.maps.board import Board
from opfor.maps.errors import InputError
from opfor.maps.names import unknown

_Seed = tuple[object, ...]
Decide = Callable[["View", Question], Answer]
FindPolicy = Callable[[Any, str], Decide]
"""A function that returns the decider for a policy (or its name) and a side. The standard policy backs it up."""


def _gives_orders_to(question: Question, figure: Figure) -> bool:
    return figure.id == question.figure or (isinstance(question, Commands) and figure in question.team)


class View:
    """What one side knows at a question."""

    def __init__(
        self, world: World, side: str, figure: str, state: Callable[[], State], seed: _Seed, find: FindPolicy
    ) -> None:
        self.world = world.seen_by(side)
        """Everything that this side can know."""
        self.world.figures = MappingProxyType(world.figures)
        self.side = side
        self.figure: Figure | None = self.world.figures.get(figure)
        """The figure that the question concerns, if any."""
        self._state, self._seed, self._find = state, seed, find

    @property
    def board(self) -> Board:
        """The board, with its networkx `graph`, its `places` and, on a grid, its shapely `geometry`."""
        return self.world.board

    @property
    def turn(self) -> int:
        return self.world.turn

    @property
    def friends(self) -> list[Figure]:
        """This side's figures, on the board or waiting to enter it."""
        return self.world.in_play(self.side)

    @property
    def enemies(self) -> list[Figure]:
        """The other sides' figures on the board."""
        return self.world.enemies(self.side)

    @property
    def memo(self) -> Any:
        """The last memo that this side wrote. Lists come back as tuples."""
        return self.world[memo_of(self.side)]

    def with_memo(self, memo: Any) -> View:
        """Return this view as if the side had written that memo, to ask a policy what a plan would lead to."""
        planned = self.world.with_values({memo_of(self.side).name: memo})
        return View(planned, self.side, self.figure.id if self.figure else "", self._state, self._seed, self._find)

    @cached_property
    def random(self) -> Random:
        """A generator that repeats whenever this question is reached with this seed. It is apart from the dice."""
        return Random(digest("policy", *self._seed))

    def die(self, key: str) -> int:
        """A d6 that shows the same all through this turn for the same key. It is apart from the game's dice."""
        return digest("policy die", self._seed[0], self.turn, key) % 6 + 1

    def stat(self, figure: Figure, name: str) -> int:
        """A stat, with every card and special rule that changes it."""
        return self.world.stat(figure, name)

    def sees(self, figure: Figure, target: Figure | str) -> bool:
        """True if a figure has line of sight to another, or to a location, by the game's rules."""
        location = target if isinstance(target, str) else target.at
        return location is not None and mission_of(self.world).game.sees(self.world, figure, location)

    def route(self, figure: Figure, target: Figure | str | Iterable[str]) -> Option | None:
        """An order that takes a figure as far as it can now go toward a figure, a place or some locations.

        None if it can get no nearer. For a figure that the question gives orders to, the order is a legal answer:
        it is None too where the question allows no such move. For any other figure, it is only a forecast.
        """
        if isinstance(target, Figure):
            locations = [target.at] if target.at else []
        elif isinstance(target, str):
            locations = list(self.board.places.get(target) or [self.board.locate(target)])
        else:
            locations = [self.board.locate(location) for location in target]
        route = mission_of(self.world).game.route(self.world, figure, locations) if locations else None
        if route and figure.side == self.side and self._question and _gives_orders_to(self._question, figure):
            try:
                self._question.check(route)
            except InputError:
                return None
        return route

    @cached_property
    def _question(self) -> Question | None:
        """The question that this is a view of. The step that asks it is run again, up to where it asks."""
        return advance(self._state(), lambda question, draft: None, gated=False).question

    def odds(self, figure: Figure, target: Figure, do: str) -> list[float]:
        """The exact chance that one attack, such as a "shoot" or a "melee", deals no wound, one wound, and so on."""
        return mission_of(self.world).game.odds(self.world, figure, target, do)

    def fork(self) -> Fork:
        """A copy of the game at this question, with fresh dice and a fresh guess at what this side cannot know."""
        return Fork(as_guessed_by(self.side, self._state(), self.random), self.random.getrandbits(64), self._find)


def as_guessed_by(side: str, state: State, random: Random) -> State:
    """A state in which the other sides' secrets are replaced by guesses that fit what `side` knows."""
    known = state.world.seen_by(side)
    secrets = (tracker for tracker in known.rules.trackers.values() if tracker.owner not in (None, side))
    guesses = {tracker.name: tracker.guess(known, random) for tracker in secrets if tracker.guess}
    return state._replace(world=known.with_values(guesses))


class Fork:
    """An imagined game, stopped at a decision of either side's or at its end. It never changes."""

    def __init__(self, state: State, seed: int, find: FindPolicy) -> None:
        self._seed, self._find = seed, find
        self._advance(state, None)

    @property
    def world(self) -> World:
        return self._pause.world

    @property
    def question(self) -> Question | None:
        """The pending question, or None once the game (or the one turn of a position) is over."""
        return self._pause.question

    @property
    def result(self) -> Result | None:
        return self.world.result

    @property
    def view(self) -> View:
        """What the side that must answer `question` knows."""
        question, pause = self._pending(), self._pause
        seed = self._seed, pause.world.turn, question.key, pause.times_asked
        return View(pause.world, question.side or "", question.figure, lambda: pause.state, seed, self._find)

    def play(self, option: Option) -> Self:
        """The game after an answer, and after whatever dice follow it."""
        self._check(option)
        return self._after(Answer(option, "fork"))

    def play_out(
        self, option: Option, policies: Mapping[str, Any], stop: Callable[[World, Question], bool], memo: Any = None
    ) -> Self:
        """Like `play`, but each side's policy then plays on, up to the first decision at which `stop` holds.

        `policies` has a `Policy` or a name for each side. The standard policy plays whatever they leave.
        """
        self._check(option)
        if strange := policies.keys() - self.world.setup.info.sides.keys():
            raise unknown("side", min(strange), self.world.setup.info.sides)
        dice, deciders = AppDice(self._seed), cache(lambda side: self._find(policies.get(side, "standard"), side))

        def answerer(question: Question, draft: Draft) -> Answer | None:
            if question.side is None or stop(draft, question):
                return dice(question, draft)
            seed = self._seed, draft.turn, question.key, draft.times_asked(question)
            view = View(draft, question.side, question.figure, draft.run.state, seed, self._find)
            return deciders(question.side)(view, question)

        return self._after(Answer(option, "fork", memo=memo), answerer)

    def _check(self, option: Option) -> None:
        if not isinstance(option, Option):
            raise InputError(f"give an Option, such as one of the question's options, and not {option!r:.60}.")
        self._pending().check(option)

    def _after(self, answer: Answer, answerer: Answerer | None = None) -> Self:
        later, state = copy(self), self._pause.state
        later._advance(state._replace(inputs=(*state.inputs, answer)), answerer)
        return later

    def _advance(self, state: State, answerer: Answerer | None) -> None:
        last_turn = state.world.turn if state.world.setup.mode is Mode.POSITION else None
        self._pause: Pause = advance(state, answerer or AppDice(self._seed), last_turn=last_turn, gated=False)

    def _pending(self) -> Question:
        if self.question is None:
            raise InputError("the game is over.")
        return self.question
