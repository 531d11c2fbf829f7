"""The Allies search the markers, and then hunt Hans. The markers all keep away alike, so that none stands out.

The secret is read in one place: a Bomberzombie turns itself face up when it can reach the enemy.
"""

from functools import lru_cache

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, distance, near, steps_from, steps_to
from opfor.ai.view import View
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.games.incursion.missions.shell_game import HANS, MARKER, hans_is_known, hides_hans, markers
from opfor.engine.games.incursion.rules.core import ACTIVATED, ALLIES, GERMANS, grid
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.points import ap_left
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.squares import COMPASS, FACINGS, relative

_HANS, _SAFE = 24, 16
"""The value of Hans's life, and the steps from the Allies at which he need run no further."""
_CERTAIN = 99
"""An ambush's value. Nothing may outweigh it: a marker that spoke of one and stayed face down would be given away."""


def objectives(world: World, model: Figure) -> Objectives:
    if model.side == ALLIES:
        if hans := [other.location for other in world.on_board(GERMANS) if other.type == HANS]:
            yield Objective("hunt down Hans", frozenset(hans), pull=0.45)
        else:
            yield Objective("find Hans", frozenset(marker.location for marker in markers(world)), pull=0.35)
    elif model.type == HANS:
        yield Objective("keep away from the Allies", _refuge(world), pull=0.3)
    elif model.type == MARKER:
        # Only once it is active, or the bid and the order of activation would hint at what it is.
        if model.at and ACTIVATED in model.marks and not hides_hans(world, model) and _can_pounce(world, model):
            yield Objective("spring an ambush", frozenset([model.at]), value=_CERTAIN, do="reveal")
        elif hans_is_known(world):
            yield Objective("close with the enemy", near(world, _allies(world), 2), pull=0.2)
        else:
            yield Objective("stay hidden", _refuge(world), pull=0.3)


def extra_value(world: World, model: Figure) -> float:
    if model.type == MARKER and not hans_is_known(world):
        return _HANS / max(1, len(markers(world)))
    return _HANS * (model.type == HANS)


def pick(view: View, question: Question) -> Option | None:
    """Face a model that has just been revealed toward the nearest enemy."""
    model = view.world.standing(question.key.removeprefix("facing:"))
    if not (model and (here := model.at) and view.enemies):
        return None
    steps = steps_from(view.world, here)
    offset = grid(view.world).offset(here, min((enemy.location for enemy in view.enemies), key=steps.__getitem__))
    return Option(COMPASS[max(FACINGS, key=lambda way: relative(way, *offset)[0])])


def _allies(world: World) -> frozenset[str]:
    return frozenset(square_of(world, ally) for ally in world.in_play(ALLIES))


def _can_pounce(world: World, marker: Figure) -> bool:
    """True if a marker can get beside an enemy with an AP left for its mine."""
    enemies = frozenset(ally.location for ally in world.on_board(ALLIES))
    return distance(world, marker, enemies) <= ap_left(world, marker)


def _refuge(world: World) -> frozenset[str]:
    return _far_from(grid(world), _allies(world))


@lru_cache(64)
def _far_from(board: GridBoard, squares: frozenset[str]) -> frozenset[str]:
    steps = steps_to(board, squares)
    enough = min(_SAFE, max(steps.values()))
    return frozenset(square for square, count in steps.items() if count >= enough)
