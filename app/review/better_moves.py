"""Finding the player's moves that another would clearly have bettered."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from opfor.app.review.chances import Chance
from opfor.app.review.playouts import Outcome, Playouts, Trial
from opfor.app.review.turns import Turn
from opfor.app.service.advice import Move, advised, move_by
from opfor.app.simulation.confidence import Comparison
from opfor.engine.core import Answer, Draft, Question
from opfor.engine.record.reading import MALFORMED

_SHARE, _TURNS, _MOST_MOVES, _FINALISTS = 0.25, 3, 16, 2
"""Its share of the budget; the turns and the moves that are looked at; and the moves that are put to the test."""
_FEWEST_GAMES, _MOST_GAMES = 8, 60


class Alternative(NamedTuple):
    """A move that the player made, and the one that a hint would have given."""

    turn: int
    decision: int
    played: Move
    advised: Move

    @property
    def trials(self) -> tuple[Trial, Trial]:
        return Trial(self.turn, self.decision, self.advised.answers), Trial(
            self.turn, self.decision, self.played.answers
        )


def _alternatives(index: int, turn: Turn) -> Iterator[Alternative]:
    """Each of the player's moves in a turn that is not the one advised."""
    left = deque(given for given in turn.given_so_far if given.side == turn.start.world.setup.info.player)

    def as_logged(question: Question, draft: Draft) -> Answer | None:
        return left.popleft().answer if left and left[0].key == question.key else None

    while left:
        first = left[0]
        with suppress(*MALFORMED):
            state = turn.decisions.get(first.entry)
            if state and (played := move_by(as_logged, state)) and (other := advised(state)):
                yield from [Alternative(index, first.entry, played, other)] * (played.effect != other.effect)
        if left and left[0] is first:
            left.popleft()


def _compared(playouts: Playouts, moves: Sequence[Alternative], numbers: range) -> list[Comparison]:
    def won(outcomes: Sequence[Outcome], others: Sequence[Outcome]) -> list[bool]:
        return [bool(one.won) and other.won is not None for one, other in zip(outcomes, others, strict=True)]

    played = playouts.play([trial for move in moves for trial in move.trials], numbers)
    return [Comparison.of(won(a, b), won(b, a)) for a, b in zip(played[::2], played[1::2], strict=True)]


def better_moves(
    playouts: Playouts, turns: Sequence[Turn], chances: Sequence[Chance], has_won: bool | None
) -> list[tuple[Alternative, Comparison]]:
    """Look through the turns in which the chance fell the most.

    A few games pick the likeliest moves. Those are then tested on fresh dice, so that no move passes by the luck that
    picked it.
    """
    values = [chance.value for chance in chances]
    values.append(values[-1] if has_won is None else float(has_won))
    worst = sorted(range(len(turns)), key=lambda index: values[index + 1] - values[index])[:_TURNS]
    moves = [move for index in worst for move in _alternatives(index, turns[index])][:_MOST_MOVES]
    half = max(_SHARE * playouts.budget, playouts.budget - playouts.spent) / 2

    def games_for(some: Sequence[Alternative]) -> int:
        return min(_MOST_GAMES, int(half / sum(2 * chances[move.turn].cost for move in some))) if some else 0

    while len(moves) > _FINALISTS and games_for(moves) < 2:
        moves.pop()
    if len(moves) > _FINALISTS:
        gains = [compared.difference for compared in _compared(playouts, moves, range(1000, 1000 + games_for(moves)))]
        ranked = sorted(zip(gains, moves, strict=True), key=lambda pair: -pair[0])
        moves = [move for gain, move in ranked[:_FINALISTS] if gain > 0]
    while moves and games_for(moves) < _FEWEST_GAMES:
        moves.pop()
    tested = zip(moves, _compared(playouts, moves, range(2000, 2000 + games_for(moves))), strict=True)
    return sorted((pair for pair in tested if pair[1].difference > 0 and pair[1].real), key=lambda p: p[0].decision)
