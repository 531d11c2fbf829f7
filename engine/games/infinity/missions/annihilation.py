"""A core scenario: kill the enemy, and survive."""

from opfor.engine.core import PUBLIC, RULING, Figure, Rules, World
from opfor.engine.games.infinity.rules import core, pools, scoring, setting_up
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.special import scenarios

mission = Rules() + scenarios.rules

CHART = {
    150: (40, 75, 125),
    200: (50, 100, 150),
    250: (65, 125, 200),
    300: (75, 150, 250),
    350: (85, 175, 270),
    400: (100, 200, 300),
}
"""By the size of the game: the least that scores 1, the most that does, and the most that scores 3."""

mission.note(f"{scenarios.ENDS_WITH_THE_LAST_TROOPER} (N5: Annihilation)", PUBLIC)
mission.note(
    "At 350 points the chart's bands for survivors overlap and leave a gap, so those for kills are used.", RULING
)


def by_the_chart(world: World, points: int) -> int:
    least, low, high = CHART[setting_up.points_of_the_game(world)]
    return 4 if points > high else 3 if points > low else int(points >= least)


@mission.modify(SCORE, "points killed", source=PUBLIC)
def killing(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1, 3 or 4 for the enemy's points that end Null or never deployed. At 300 points that takes 75, 151 or 251.
    (N5: Annihilation)"""
    return by_the_chart(world, scoring.points_lost(world, core.other(figure.side)))


@mission.modify(SCORE, "points surviving", source=PUBLIC)
def surviving(world: World, figure: Figure, target: Figure | None) -> int:
    """Score the same for your own Victory Points. (N5: Annihilation)"""
    return by_the_chart(world, pools.victory_points(world, figure.side, during_play=False))


@mission.modify(SCORE, "Lieutenant killed", source=PUBLIC)
def the_lieutenant(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 2 for killing the enemy's Lieutenant. (N5: Annihilation)"""
    return 2 * bool(scoring.lieutenants_lost(world, core.other(figure.side)))
