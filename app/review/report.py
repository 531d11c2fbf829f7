"""Putting a game's review together, in words and numbers."""

import json
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version

from pydantic import TypeAdapter

from opfor.app.review import chances, luck, parts
from opfor.app.review.better_moves import Alternative, better_moves
from opfor.app.review.casualties import casualties
from opfor.app.review.playouts import opponent_of, playing_out
from opfor.app.review.turns import Turn, turns_of
from opfor.app.service.errors import explaining_failure
from opfor.app.service.narration import counted
from opfor.app.service.sharing import lacks_secrets
from opfor.app.service.visibility import public_numbers, two_people
from opfor.app.simulation.confidence import Comparison, wilson
from opfor.app.storage import reviews
from opfor.engine.core import Mode, World
from opfor.engine.core.chance import digest
from opfor.engine.core.gate import uses_own_box
from opfor.engine.record.log import Log
from opfor.engine.record.replay import frames
from opfor.maps.errors import InputError

SECONDS = 70
"""About the time on one core that a review's imagined games take, by default."""
_CAUSES: dict[parts.Cause, tuple[str, str]] = {
    "dice": ("The dice and cards went against you.", "The dice and cards went your way."),
    "player": ("Your own choices cost you the most.", "Your own choices gained you the most."),
    "opponent": ("The opponent's choices, or what it had hidden, cost you.", "The opponent's choices helped you."),
    "reports": ("It turned on what you reported at the table.",) * 2,
}
"""What is said of a fall, and of a rise."""


def _key(log: Log, seconds: float | None) -> str:
    game = json.dumps([log.header, log.timeline()], sort_keys=True)
    return f"{digest(version('opfor'), float(seconds or SECONDS), game):016x}"


def kept_review(log: Log, seconds: float | None = None) -> parts.Review | None:
    """The review that was made earlier of a game as it now stands."""
    with suppress(ValueError):
        return TypeAdapter(parts.Review).validate_python(reviews.kept(_key(log, seconds)))
    return None


def review(
    log: Log, *, seconds: float | None = None, jobs: int = -1, progress: Callable[[float], None] = lambda _: None
) -> parts.Review:
    """A game's review, which is kept for next time. `progress` is told the share of the work that is done."""
    if (found := kept_review(log, seconds)) is None:
        with explaining_failure("reviewed"):
            found = _Reviewer(log).review(seconds or SECONDS, jobs, progress)
        reviews.keep(_key(log, seconds), found)
    return found


class _Reviewer:
    def __init__(self, log: Log) -> None:
        self.log, self.info, self._numbers = log, log.setup.info, public_numbers(log)
        self.world = next((frame.world for frame in deque(frames(log, log.head), 1)), World.blank(log.setup))
        self.has_won = self.world.result and self.world.result.winner == self.info.player
        self.turns: list[Turn] = []
        with suppress(InputError):  # its mission is gone
            is_playable = log.setup.mode is not Mode.QUICK and log.mission.id == self.info.id
            self.turns = turns_of(log) if is_playable else []

    def review(self, seconds: float, jobs: int, progress: Callable[[float], None]) -> parts.Review:
        found, swings, moves = list[chances.Chance](), list[chances.Swing](), list[tuple[Alternative, Comparison]]()
        if not (obstacle := self._why_no_estimates()):
            with playing_out(self.log, seconds, jobs, progress) as playouts:
                found = chances.by_turn(playouts, len(self.turns))
                swings = chances.with_causes(playouts, chances.swings(found, self._played_result), self.turns, found)
                moves = better_moves(playouts, self.turns, found, self._played_result)
        estimates = [self._estimate(turn, one) for turn, one in zip(self.turns, found, strict=False) if one.games]
        (figures, heat), result = casualties(self.log), self.world.result
        return {
            "mission": self.info.id,
            "player": self.info.player,
            "winner": result and (result.winner or "draw"),
            "luck": {side: self._luck(side) for side in (self.info.player, self.info.opponent)},
            "dice": luck.of_dice(face for turn in self.turns for face in turn.faces),
            "win_chance": [estimate["chance"] for estimate in estimates],
            "estimates": estimates,
            "moments": list(map(self._turning_point, swings)),
            "better_moves": [self._better_move(*pair) for pair in moves],
            "figures": figures,
            "heat": heat,
            "basis": [*([obstacle] if obstacle else self._basis_of(estimates)), *self._basis_of_luck()],
        }

    @property
    def _played_result(self) -> bool | None:
        """Whether the player won, unless the game was conceded or declared, which no turn is to blame for."""
        last = next((entry for entry in self.log.backwards() if "key" in entry), {})
        return None if last.get("do") in ("concede", "result") else self.has_won

    def _why_no_estimates(self) -> str:
        if self.log.setup.mode is Mode.QUICK:
            return "In quick play OpFor sees no board and no attack, so this review has only the losses."
        if not self.turns:
            played = f"This review has only the kills and wounds, since {self._why_not_followed}."
            return played if self.world.turn else "The game has not begun."
        if two_people(self.log) and self.has_won is None:
            return (
                "Between two people the chance of winning waits until the game is over, so that it gives nothing away."
            )
        if not self.log.mission.game.can_be_won_unaided(self.turns[-1].start.world):
            return "OpFor does not know what wins this mission, so it cannot work out the chance of winning."
        return ""

    @property
    def _why_not_followed(self) -> str:
        if lacks_secrets(self.log):
            return "the game was shared without its secrets"
        return "the log is damaged, or its mission or its rules have changed"

    def _moment(self, turn: Turn, entry: int) -> parts.Moment:
        return {"turn": turn.number, "at": self._numbers[entry]}

    def _luck(self, side: str) -> parts.Luck:
        # An attack is told in the first visible entry after its last answer.
        own = [
            (parts.Moment(turn=turn.number, at=self._numbers[entry] + 1), attack)
            for turn in self.turns
            for entry, attack in turn.attacks
            if attack.side == side
        ]
        return luck.of_side(self.info.sides[side], own)

    def _estimate(self, turn: Turn, chance: chances.Chance) -> parts.Estimate:
        low, high = (round(bound, 3) for bound in wilson(chance.wins, chance.games))
        moment = self._moment(turn, turn.first_entry)
        return {**moment, "chance": round(chance.value, 3), "low": low, "high": high, "games": chance.games}

    def _turning_point(self, swing: chances.Swing) -> parts.TurningPoint:
        turn, rose = self.turns[swing.turn], swing.after > swing.before
        change = f"Your chance {'rose' if rose else 'fell'} from {swing.before:.0%} to {swing.after:.0%}."
        return {
            **self._moment(turn, turn.first_entry),
            "before": round(swing.before, 3),
            "after": round(swing.after, 3),
            "cause": swing.cause,
            "text": f"{change} {_CAUSES[swing.cause][rose]}",
        }

    def _better_move(self, move: Alternative, compared: Comparison) -> parts.BetterMove:
        before = self.log.parent(self.log.entries[move.decision - 1])
        return {
            **self._moment(self.turns[move.turn], before),
            "played": move.played.told.text,
            "better": move.advised.told.text,
            "why": move.advised.told.why,
            "route": move.advised.told.route,
            "aimed_at": move.advised.aimed_at,
            "played_route": move.played.told.route,
            "gain": round(compared.difference, 3),
            "text": f"It won {compared.wins[0]} of {compared.games} imagined games, and your move {compared.wins[1]}.",
        }

    def _basis_of(self, estimates: Sequence[parts.Estimate]) -> Iterator[str]:
        if not estimates:
            yield "The rules could not play on from this game's boards, so it has no chance of winning."
            return
        opponent = opponent_of(self.log)
        name = f"the {opponent} opponent" if isinstance(opponent, str) else "the hard opponent without its look-ahead"
        yield (
            f"Each chance comes from {counted(max(one['games'] for one in estimates), 'game')} played on from that "
            f"point, with new dice and a guess at what was hidden from you. OpFor's standard player takes your side, "
            f"against {name}, so a better player's chances are higher."
        )
        yield "A turning point's cause is the likeliest of three. A move is called better only beyond the noise."
        if uses_own_box(self.world):
            yield "Those games use OpFor's stand-ins for any card or number that you have not given."

    def _basis_of_luck(self) -> Iterator[str]:
        if missed := [turn.number for turn in self.turns if not turn.is_followed]:
            turns = f"{self.info.turn}{'s' * (len(missed) > 1)} {', '.join(map(str, missed))}"
            yield f"The rolls and moves of {turns} are left out, since {self._why_not_followed}."
        if self.log.setup.mode is Mode.TABLE and self.turns:
            yield (
                "Luck counts the attacks that OpFor rolled, and those that you reported where it knows their numbers. "
                "If you report hits and not misses, you will look luckier than you were."
            )
