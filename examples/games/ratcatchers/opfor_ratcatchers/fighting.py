"""Blows, and winning by them."""

from collections.abc import Iterable

from opfor.app.authoring import D6, YOURS, Draft, Killed, Noted, World, wound
from opfor.engine import Figure

from .core import PaidAction, beside, rules


@rules.action
class Strike(PaidAction):
    """A blow wounds an enemy beside it, on a roll of its Guard or more."""

    name, aim, does = "strike", "figure", "strikes {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [enemy.id for enemy in world.enemies(figure.side) if enemy.at in beside(world, figure)]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in self.targets(world, figure) else "that is no enemy beside it"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        face = draft.roll(D6, "the blow", figure.id)
        draft.emit(Noted(f"It rolls {face}."))
        wound(draft, target, int(face >= draft.stat(draft.figures[target], "guard")), self.name)


@rules.on(Killed, source=YOURS)
def last_side_standing(draft: Draft, killed: Killed) -> None:
    """A side wins when no enemy is left."""
    if len(sides := {figure.side for figure in draft.on_board()}) == 1:
        draft.finish(sides.pop(), "No enemy is left.")
