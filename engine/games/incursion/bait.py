"""Zombie Bait, for the missions that field MI-13."""

from collections.abc import Iterable

from opfor.engine.dice import D6
from opfor.engine.draft import Draft
from opfor.engine.events import Activated, Deactivated, Noted
from opfor.engine.games.incursion.actions import Equipment
from opfor.engine.games.incursion.activation import perform
from opfor.engine.games.incursion.core import ACTIVATED, CHOOSE, PHASE_START, grid, is_regular, rival
from opfor.engine.games.incursion.movement import Mover, acts_of, standing_on, striking, walk_to
from opfor.engine.games.incursion.points import ap_left, leave_only_cp
from opfor.engine.games.incursion.sight import sees, squares_apart
from opfor.engine.questions import Choose, Option
from opfor.engine.rules import Rules
from opfor.engine.sources import PRINTED, RULING
from opfor.engine.state import ACTION_SCOPE, Step
from opfor.engine.trackers import PHASE, Tokens
from opfor.engine.world import Figure, World

rules = Rules()

BAIT = rules.track(Tokens("bait", label="Zombie Bait", mark="%%"))
BAIT_THROWN, TOO_CLOSE = "baited", 3
NEAREST, NO_MORE = Option("nearest", label="those nearest to the bait"), Option("stop", label="move no more")


@rules.action
class Bait(Equipment):
    """Throw Zombie Bait at a square in sight, for 1 AP, once a game for each model that carries it."""

    name, source, aim, stats = "bait", PRINTED, "square", ("bait",)
    help = "throw Zombie Bait at a square in sight, once a game"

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
    """As the enemy's next phase starts, the thrower picks d6 zombies that are more than 3 squares from its models. They
    move toward the bait with their base AP."""
    if draft[PHASE] != _baiters(draft):
        for square in draft[BAIT]:
            count = draft.roll(D6, "how many zombies take the bait")
            draft.emit(Noted(f"Up to {count} zombie{'s' * (count > 1)} will take the bait at {square}.", PRINTED))
            draft.then(_choose, square, count, False)
        draft.set(BAIT, ())


rules.note(
    "A baited zombie has no AP left that turn, locked on or not. A side that has CP may spend them on it.", RULING
)


def _baiters(world: World) -> str:
    return str(world.data["type.commando.side"])


def _hungry(world: World, square: str) -> list[Figure]:
    """The zombies that may be baited, nearest to the bait first."""
    board, steps = grid(world), walk_to(world, [square])
    allies = [ally.at or "" for ally in world.on_board(_baiters(world)) if not ally.type.endswith("zombie")]
    zombies = [
        zombie
        for zombie in world.on_board(rival(world, _baiters(world)))
        if zombie.type.endswith("zombie") and ACTIVATED not in zombie.marks and ap_left(world, zombie)
        if all(squares_apart(board, zombie.at or "", ally) > TOO_CLOSE for ally in allies)
    ]
    return sorted(zombies, key=lambda zombie: steps[zombie.at or ""])


def _question(world: World, square: str, count: int) -> Choose | None:
    options = [Option("lure", (zombie.at or "",), label=world.who(zombie)) for zombie in _hungry(world, square)]
    prompt = f"Which zombie goes for the bait at {square}? You may move {count} more."
    return (
        Choose("bait", _baiters(world), prompt, [NEAREST, *options, NO_MORE], default=NEAREST, step=CHOOSE)
        if options
        else None
    )


def _choose(draft: Draft, square: str, count: int, nearest: bool) -> None:
    option = NEAREST if nearest else draft.ask(_question, square, count)
    hungry = [zombie for zombie in _hungry(draft, square) if option == NEAREST or option.args == (zombie.at,)]
    if not hungry:
        return
    zombie = draft.mark(hungry[0].id, **{ACTIVATED: 1})
    mover = Mover(draft, zombie)
    goals = striking(draft, square) if square in mover.blocked else standing_on(mover.board, [square])
    acts = tuple(acts_of(mover.approach(goals, min(draft.base(zombie, "ap"), ap_left(draft, zombie)))))
    draft.emit(Activated(zombie.id, draft.who(zombie), zombie.side))
    draft.emit(Noted(f"It goes for the bait at {square}.", PRINTED))
    if acts:
        draft.within(ACTION_SCOPE, Step(perform, (zombie.id, acts)))
    draft.then(_done, zombie.id)
    if count > 1:
        draft.then(_choose, square, count - 1, option == NEAREST)


def _done(draft: Draft, zombie_id: str) -> None:
    zombie = draft.figures[zombie_id]
    if is_regular(draft) and not zombie.gone:
        leave_only_cp(draft, zombie_id)
        draft.mark(zombie_id, **{ACTIVATED: 0})
    draft.emit(Deactivated(zombie_id, zombie.at, zombie.facing))
