"""Leap, Two Gun, the HMG and Gretel's command of zombies.

The core book has their text, and it is not to hand. So each is a stand-in, which the owner can switch off on the
model's stat line, and which is asked for at the table before it first acts.
"""

from collections.abc import Iterable

from opfor.engine.core import STAND_IN, Draft, Figure, Rules, World
from opfor.engine.core.events import Acted, Noted
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.actions import Equipment
from opfor.engine.games.incursion.rules.core import ACTIVATED, grid, is_zombie
from opfor.engine.games.incursion.rules.movement import barred, step_ahead
from opfor.engine.games.incursion.rules.points import FREE_SHOT, HALTED, ap_left, grant_ap
from opfor.maps.grid.squares import COMPASS

rules = Rules()


def _two_ahead(world: World, figure: Figure) -> tuple[str, str] | None:
    """The two squares straight ahead of a model, if no wall or closed door is in between."""
    over = figure.at and step_ahead(world, figure.at, figure.facing)
    beyond = over and step_ahead(world, over, figure.facing)
    return (over, beyond) if over and beyond else None


@rules.action
class Leap(Equipment):
    """Leap: a model jumps over the square straight ahead, and a model or an obstacle on it, to the square beyond. It
    cannot cross what a mission makes impassable."""

    name, source, aim, stats = "leap", STAND_IN, "square", ("leap",)
    help = "leap over the square straight ahead"
    ap = "leap_ap"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        squares = _two_ahead(world, figure) if self.is_for(world, figure) else None
        return squares[1:] if squares else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if not (squares := _two_ahead(world, figure)) or target != squares[1]:
            return f"{target} is not two open squares straight ahead of it"
        if (under := world.occupied.get(squares[0])) and under.side == NEUTRAL:
            return f"it cannot leap over {world.who(under)}"
        if target in world.occupied:
            return f"{world.who(world.occupied[target])} is in the way"
        return f"it may not enter {target}" if target in barred(world, figure.side) else None

    def pose(self, world: World, figure: Figure, target: str) -> tuple[str, str]:
        return target, figure.facing

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"leaps {COMPASS[figure.facing]} to {target}"


def _second_gun(world: World, acted: Acted) -> str:
    """The ability that earns a model a free shot after this action, if one does."""
    if acted.do != "shoot" or not acted.cost or not (figure := world.standing(acted.figure)) or HALTED in figure.marks:
        return ""
    if world.base(figure, "two_gun"):
        return "two_gun"
    return "hmg" if world.base(figure, "hmg") and world.figures[acted.target].gone else ""


@rules.on(Acted, source=STAND_IN, when=_second_gun)
def free_second_shot(draft: Draft, acted: Acted) -> None:
    """After a shot that he has paid for, Zip Kelly may fire his other gun for no AP. So may an HMG whose shot has
    killed. The free shot must be the model's next action, and reaction fire earns none."""
    if (ability := _second_gun(draft, acted)) and sight.visible_enemies(draft, figure := draft.figures[acted.figure]):
        draft.mark(figure.id, **{FREE_SHOT: 1})
        name = "Two Gun" if ability == "two_gun" else "HMG"
        draft.emit(Noted(f"{name}: {draft.who(figure)} may shoot again at once, for no AP.", STAND_IN))


@rules.action
class Command(Equipment):
    """Gretel commands zombies: for 1 AP of her own, she gives an AP to one within range that has not yet acted."""

    name, source, aim, stats, friendly = "command", STAND_IN, "figure", ("command",), True
    help = "give one of Gretel's AP to a zombie"
    does = "gives an AP to {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        friends = world.on_board(figure.side) if self.is_for(world, figure) else ()
        return [friend.id for friend in friends if is_zombie(friend)]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        fault = super().impossible(world, figure, target)
        return fault or (None if target in self.targets(world, figure) else "that is no zombie of hers on the board")

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        zombie = world.figures[target]
        if sight.squares_apart(grid(world), figure.location, zombie.location) > world.setting("command_range"):
            return f"{world.who(zombie)} is out of range"
        if not ap_left(world, figure):
            return "she has no AP of her own left"
        return "that zombie has already acted" if ACTIVATED in zombie.marks else None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        grant_ap(draft, target, 1)
