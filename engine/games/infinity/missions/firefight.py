"""A core scenario: kill more of what matters than the enemy does."""

from collections.abc import Callable

from opfor.engine.core import PUBLIC, Figure, Rules, World
from opfor.engine.games.infinity.rules import (
    core,
    deployment,
    scoring,
)
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.special import scenarios

mission = Rules() + scenarios.rules

mission.note(f"{scenarios.ENDS_WITH_THE_LAST_TROOPER} (N5: Firefight)", PUBLIC)
mission.note(
    "Everyone knows the Lieutenants, and a side that starts a turn with none names another. (N5: Firefight)", PUBLIC
)


@mission.modify(deployment.COMBAT_JUMP, "Designated Landing Area", source=PUBLIC)
def the_table_is_a_landing_area(world: World, figure: Figure, target: Figure | None) -> int:
    """A Combat Jump has +3, and Airborne Deployment may enter the enemy's Deployment Zone. (N5: Firefight)"""
    return 3


def specialists_left(world: World, side: str) -> int:
    alive = (figure for figure in core.force(world, side) if not scoring.is_lost(world, figure))
    return sum(core.is_specialist(world, figure) for figure in alive)


def _for_more(label: str, points: int, count: Callable[[World, str], int], *, of_the_enemy: bool = True) -> None:
    @mission.modify(SCORE, label, source=PUBLIC)
    def _more(world: World, figure: Figure, target: Figure | None) -> int:
        side = core.other(figure.side) if of_the_enemy else figure.side
        return points * (count(world, side) > count(world, core.other(side)))


_for_more("more Specialists left", 2, specialists_left, of_the_enemy=False)
_for_more("more Specialists killed", 1, scoring.specialists_lost)
_for_more("more Lieutenants killed", 3, scoring.lieutenants_lost)
_for_more("more points killed", 4, scoring.points_lost)
mission.note(
    "Score 2 for ending with more Specialists, 1 for killing more, 3 for killing more Lieutenants, and 4 for killing "
    "more points. A trooper that ends Null, or never deploys, is killed. (N5: Firefight)",
    PUBLIC,
)
