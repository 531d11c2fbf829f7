"""Zombie Bait, for the missions that field MI-13."""

from collections.abc import Iterable

from opfor.engine.dice import D6
from opfor.engine.draft import Draft
from opfor.engine.events import Activated, Deactivated, Noted
from opfor.engine.games.incursion.activation import perform
from opfor.engine.games.incursion.core import ACTIVATED, ALLIES, GERMANS, PHASE_START, grid
from opfor.engine.games.incursion.movement import Mover, acts_of, standing_on, striking, walk_to
from opfor.engine.games.incursion.sight import sees
from opfor.engine.questions import Choose, Option
from opfor.engine.rules import Action, Rules
from opfor.engine.sources import PRINTED, RULING
from opfor.engine.state import ACTION_SCOPE, Step
from opfor.engine.trackers import PHASE, Tokens
from opfor.engine.world import Figure, World

rules = Rules()

BAIT = rules.track(Tokens("bait", label="Zombie Bait", mark="%%"))
BAIT_THROWN, TOO_CLOSE = "baited", 3
NEAREST, NO_MORE = Option("nearest", label="those nearest to the bait"), Option("stop", label="move no more")


@rules.action
class Bait(Action):
    """Throw Zombie Bait at a square in sight, for 1 AP, once a game for each model that carries it."""

    name, source, aim, side = "bait", PRINTED, "square", ALLIES

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return grid(world).xy if figure.at and self._carries(world, figure) else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if not self._carries(world, figure):
            return "it has no bait"
        return None if sees(world, figure, target) else f"it cannot see {target}"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"throws Zombie Bait at {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, baited=1)
        draft.append(BAIT, target)

    def _carries(self, world: World, figure: Figure) -> bool:
        return bool(world.base(figure, "bait")) and BAIT_THROWN not in figure.marks


@rules.at(PHASE_START, source=PRINTED)
def zombies_take_the_bait(draft: Draft) -> None:
    """As the next German phase starts, you pick d6 zombies that are more than 3 squares from your models. They move
    toward the bait with their base AP."""
    if draft[PHASE] == GERMANS:
        for square in draft[BAIT]:
            count = draft.roll(D6, "how many zombies take the bait")
            draft.emit(Noted(f"Up to {count} zombie{'s' * (count > 1)} will take the bait at {square}.", PRINTED))
            draft.then(_choose, square, count, False)
        draft.set(BAIT, ())


rules.note("A baited zombie does nothing else that turn, locked on or not.", RULING)


def _hungry(world: World, square: str) -> list[Figure]:
    """The zombies that may be baited, nearest to the bait first."""
    board, steps = grid(world), walk_to(world, [square])
    allies = [ally.at or "" for ally in world.on_board(ALLIES)]
    zombies = [
        zombie
        for zombie in world.on_board(GERMANS)
        if zombie.type.endswith("zombie") and ACTIVATED not in zombie.marks
        if all(sum(map(abs, board.offset(zombie.at or "", ally))) > TOO_CLOSE for ally in allies)
    ]
    return sorted(zombies, key=lambda zombie: steps[zombie.at or ""])


def _question(world: World, square: str, count: int) -> Choose | None:
    options = [Option("lure", (zombie.at or "",), label=world.who(zombie)) for zombie in _hungry(world, square)]
    prompt = f"Which zombie goes for the bait at {square}? You may move {count} more."
    return Choose("bait", ALLIES, prompt, [NEAREST, *options, NO_MORE], default=NEAREST) if options else None


def _choose(draft: Draft, square: str, count: int, nearest: bool) -> None:
    option = NEAREST if nearest else draft.ask(_question, square, count)
    hungry = [zombie for zombie in _hungry(draft, square) if option == NEAREST or option.args == (zombie.at,)]
    if not hungry:
        return
    zombie = draft.mark(hungry[0].id, **{ACTIVATED: 1})
    mover = Mover(draft, zombie)
    goals = striking(draft, square) if square in mover.blocked else standing_on(mover.board, [square])
    acts = tuple(acts_of(mover.approach(goals, draft.base(zombie, "ap"))))
    draft.emit(Activated(zombie.id, draft.who(zombie), GERMANS))
    draft.emit(Noted(f"It goes for the bait at {square}.", PRINTED))
    if acts:
        draft.within(ACTION_SCOPE, Step(perform, (zombie.id, acts)))
    draft.then(_done, zombie.id)
    if count > 1:
        draft.then(_choose, square, count - 1, option == NEAREST)


def _done(draft: Draft, zombie_id: str) -> None:
    zombie = draft.figures[zombie_id]
    draft.emit(Deactivated(zombie_id, zombie.at, zombie.facing))
