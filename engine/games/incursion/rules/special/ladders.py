"""Climbing, sliding and jumping between two floors. `sight.ladders` finds the ends, and sees along them."""

from opfor.engine.core import D6, PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Acted, Noted
from opfor.engine.games.incursion.rules import reaction, sight
from opfor.engine.games.incursion.rules.actions import ModelAction
from opfor.engine.games.incursion.rules.core import REACTION_FIRE, grid
from opfor.engine.games.incursion.rules.movement import open_neighbours, squares_in, unavailable
from opfor.engine.games.incursion.rules.special.abilities import held_fast
from opfor.engine.tactics import harm
from opfor.maps.grid.squares import relative

rules = Rules()

CRUSHING = 2
"""Added to the die of a model that an Unstoppable one lands on."""

rules.note("The floors meet only at the ladders. Models at the two ends of one can shoot at each other.", PRINTED)
rules.note(
    "A ladder leaves a model's facing as it was. One that arrives where another still stands is put beside it, in "
    "front if there is room. Only a jump may end on a friend.",
    RULING,
)
rules.remind("A route may take a ladder, for 3 AP up or 2 AP down. It never jumps.")
rules.remind("Gracie cannot climb up.", "gracie")


def other_end(world: World, square: str | None) -> str:
    """The far end of the ladder on a square, or "" if there is no ladder."""
    return sight.ladders(grid(world)).get(square, "") if square else ""


def _landing(world: World, figure: Figure) -> str | None:
    """The square that a model comes off its ladder on: the other end or, if that is taken, a free one beside it."""
    board, end = grid(world), other_end(world, figure.at)
    if not (holder := world.occupied.get(end)):
        return end

    def behind(square: str) -> tuple[int, int, str]:
        ahead, aside = relative(holder.facing, *board.offset(end, square))
        return -ahead, abs(aside), square

    taken = unavailable(world, figure.side)
    free = (square for square in open_neighbours(world, end) if square not in taken)
    return min(free, key=behind, default=None)


class TakeLadder(ModelAction):
    source = PRINTED
    start: str
    """The end of the ladder that the action starts on: "top" or "foot"."""
    verb: str
    onto_friends = False

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        there = other_end(world, figure.at) and figure.at in squares_in(world, f"ladder-{self.start}-*")
        return None if there else f"it is not at the {self.start} of a ladder"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        holder = world.occupied.get(other_end(world, figure.at))
        if holder and holder.side == figure.side and not self.onto_friends:
            return f"{world.who(holder)} is in the way"
        return None if _landing(world, figure) else "there is no room at the other end"

    def pose(self, world: World, figure: Figure, target: str) -> tuple[str, str]:
        return _landing(world, figure) or other_end(world, figure.at), figure.facing

    def words(self, world: World, figure: Figure, target: str) -> str:
        end, landing = other_end(world, figure.at), self.pose(world, figure, target)[0]
        return f"{self.verb} to {end}" + f", and is put beside it at {landing}" * (landing != end)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        end = other_end(draft, next(event for event in draft.events if isinstance(event, Acted)).origin)
        holder = next((other for other in draft.at(end) if other.id != figure.id), None)
        self.arrive(draft, figure, holder)
        if not holder or not (mover := draft.standing(figure.id)):
            return
        if not draft.standing(holder.id):
            draft.update(mover.id, at=end)
            draft.emit(Noted(f"{draft.title(mover)} ends on {end} after all."))
        elif holder.side != mover.side and not sight.sees(draft, holder, mover.at):
            draft.then(_shoot_the_intruder, holder.id, mover.id)

    def arrive(self, draft: Draft, figure: Figure, holder: Figure | None) -> None:
        """Resolve the arrival, before any reaction fire. `holder` is the model that was on the other end."""


def _shoot_the_intruder(draft: Draft, holder_id: str, mover_id: str) -> None:
    """Fire at a model that came through the holder's square, even though it was put behind the holder."""
    if (holder := draft.standing(holder_id)) and holder.mark(REACTION_FIRE) and draft.standing(mover_id):
        reaction.fire(draft, holder_id, mover_id)


@rules.action
class Climb(TakeLadder):
    """Climbing a ladder costs 3 AP."""

    name, start, ap, verb, help = "climb", "foot", 3, "climbs up", "climb the ladder that it is on, for 3 AP"


@rules.action
class Slide(TakeLadder):
    """Sliding down a ladder costs 2 AP."""

    name, start, ap, verb, help = "slide", "top", 2, "slides down", "slide down the ladder that it is on, for 2 AP"


@rules.action
class Jump(TakeLadder):
    """Jumping down costs 1 AP, and a DP if a die beats the model's base AP. A model that it lands on rolls too, at +2
    under an Unstoppable one. Unstoppable models are never hurt so. Reaction fire comes after these rolls."""

    name, start, ap, verb, help = "jump", "top", 1, "jumps down", "jump down the ladder, for 1 AP and a risk"
    onto_friends = True

    def arrive(self, draft: Draft, figure: Figure, holder: Figure | None) -> None:
        _test_for_damage(draft, figure, "the jump")
        if holder:
            _test_for_damage(draft, holder, "being landed on", CRUSHING * bool(draft.base(figure, "unstoppable")))


def _test_for_damage(draft: Draft, figure: Figure, cause: str, bonus: int = 0) -> None:
    if draft.base(figure, "unstoppable") or not draft.standing(figure.id):
        return
    ap = draft.base(figure, "ap")
    face = draft.roll(D6, cause, figure.id, f"over {ap - bonus} costs a DP")
    hurt, rolled = face + bonus > ap, f"{face}{f' + {bonus}' * bool(bonus)}"
    outcome = "is hurt" if hurt else "is unhurt"
    draft.emit(Noted(f"{draft.who(figure)} rolls {rolled} against {ap} AP for {cause}, and {outcome}.", PRINTED))
    harm.wound(draft, figure.id, int(hurt), cause)


@rules.forbid(Climb.name, source=PRINTED)
def too_heavy(world: World, figure: Figure, target: str) -> str | None:
    """Gracie can go down a ladder, but never up one."""
    return "no ladder bears her weight" if figure.type == "gracie" else None


@rules.forbid(Climb.name, Slide.name, Jump.name, source=PRINTED)
def _free_to_move(world: World, figure: Figure, target: str) -> str | None:
    return held_fast(world, figure, target)


@rules.forbid("grenade", "flashbang", "bait", source=RULING)
def only_shots_pass(world: World, figure: Figure, target: str) -> str | None:
    """Only shots reach along a ladder, at a range of one square: no blow or throw does. A harpoon drags nobody up or
    down."""
    return "that is on the other floor" if target and target == other_end(world, figure.at) else None
