"""Playing with nobody at the board: the app rolls the dice, and a policy plays each side."""

from collections.abc import Callable, Iterable, Mapping

from opfor.ai.loading import seat_for
from opfor.ai.policy import Policy
from opfor.ai.seats import STANDARD, Seat, Seats
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.core import Answer, Draft, Question, Setup, World
from opfor.engine.core.chance import AppDice
from opfor.engine.core.state import Recorder, State
from opfor.engine.core.steps import advance

OnFault = Callable[[str], None]


def seats_for(mission: Mission, policies: Mapping[str, str | Policy]) -> dict[str, Seat]:
    """A seat for each side. A side that `policies` leaves out gets the standard policy."""
    sides = mission.info.opponent, mission.info.player
    return {side: seat_for(policies.get(side, STANDARD), mission, side) for side in sides}


class AutoPlayer:
    """Answers every question of one game. A subclass can watch the game by extending `answer`.

    `rolls` are die faces to use before the seed's. A policy's fault is raised, unless `on_fault` is given.
    """

    def __init__(
        self, seats: Mapping[str, Seat], seed: int, rolls: Iterable[int] = (), on_fault: OnFault | None = None
    ) -> None:
        self.seed, self._dice, self._policies = seed, AppDice(seed, rolls), Seats(seats, seed, on_fault)

    def answer(self, question: Question, draft: Draft) -> Answer | None:
        return self._dice(question, draft) or self._policies(question, draft)

    def play_game(self, setup: Setup, recorder: Recorder | None = None) -> World:
        """Play from the set-up to a result, or to the mission's turn cap, and return the last world."""
        return advance(State(World.blank(setup)), self.answer, recorder, mission_of(setup).spec.turn_cap).world

    def finish_turn(self, state: State, recorder: Recorder | None = None) -> World:
        return advance(state, self.answer, recorder, state.world.turn).world
