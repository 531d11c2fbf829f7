"""When to throw a flashbang or Zombie Bait. Both are thrown from where the model stands."""

from opfor.ai.games.incursion.tactics import aiming
from opfor.ai.games.incursion.tactics.sizing import Field
from opfor.engine.core.figures import Figure
from opfor.engine.games.incursion.rules.core import is_zombie
from opfor.engine.games.incursion.rules.points import ap_left
from opfor.engine.games.incursion.rules.special.bait import BAIT_THROWN
from opfor.engine.games.incursion.rules.special.weapons import FLASHBANG_RANGE, dazzled
from opfor.engine.tactics.actions import Act, actions_in, why_not

_A_CROWD, _CLOSING_IN = 4, range(4, 11)


def flashbang(field: Field, model: Figure) -> Act | None:
    """At the most enemies on reaction fire that stand in its way, and no friend."""
    world = field.world
    if not (
        model.at and world.base(model, "flashbangs") and ap_left(world, model) >= 3 and "flashbang" in actions_in(world)
    ):
        return None
    if not any(foe.steps[model.at] <= 2 * FLASHBANG_RANGE for foe in field.watchers):
        return None
    throws = []
    for square in sorted(aiming.near(world, [model.at], FLASHBANG_RANGE, 1)):
        if not why_not(world, model, "flashbang", square):
            throws.append((sum(-2 if other.side == model.side else 1 for other in dazzled(world, square)), square))
    return ("flashbang", max(throws)[1]) if throws and max(throws)[0] > 0 else None


def bait(field: Field, model: Figure) -> Act | None:
    """To draw a crowd of zombies away, where it can see a square that is further off than they are."""
    if not (here := model.at):
        return None
    world = field.world
    if not (world.base(model, "bait") and "bait" in actions_in(world) and ap_left(world, model) >= 2):
        return None
    crowd = [foe for foe in field.foes if foe.figure.at and is_zombie(foe.figure) and foe.steps[here] in _CLOSING_IN]
    if len(crowd) < _A_CROWD or world.values.get("bait") or model.mark(BAIT_THROWN):
        return None
    ours = aiming.steps_to(field.board, frozenset(friend.location for friend in world.on_board(model.side)))
    squares = sorted(aiming.overlooking(world, here, least=6), key=lambda square: (-ours[square], square))
    far = (square for square in squares if ours[square] > min(ours[foe.at] for foe in crowd))
    return next((("bait", square) for square in far if not why_not(world, model, "bait", square)), None)
