"""The DataTracker fetches Candy Double home, while the Specialists follow the Analysis Sequence round the Mines."""

import numpy as np

from opfor.ai.games.infinity import threats
from opfor.ai.games.infinity.objectives import Objective, Objectives, doing
from opfor.ai.view import View
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.games.infinity.missions import candy_cloud as mission
from opfor.engine.games.infinity.missions.candy_cloud import CANDY, DATATRACKER
from opfor.engine.games.infinity.rules import civilians, core, moving
from opfor.maps.table import parts
from opfor.maps.table.routes import Floats


def objectives(world: World, trooper: Figure) -> Objectives:
    for console, value in _wanted(world, trooper.side).items():
        yield from doing(world, trooper, "activate", console, value)
    yield from _candy(world, trooper)


def _wanted(world: World, side: str) -> dict[str, float]:
    """Return the value of each Console that is worth going to.

    Activating one that is not Designated gives the Sequence up, so that waits for the last round.
    """
    done, awaited = mission.activated(world, side), mission.awaited(world, side)
    if len(done) >= mission.MOST_CONSOLES:
        return {}
    left = [console for console in mission.CONSOLES[side] if console not in done]
    if not awaited or len(done) > len(world[mission.DESIGNATED[side]]):
        return dict.fromkeys(left, 1.5 if done else 3)
    return dict.fromkeys(left if world.turn >= core.ROUNDS else (), 1.2) | {awaited[0]: 3.5}


def suits_a_card(world: World, trooper: Figure, thing: Figure) -> bool:
    """A card keeps to the Analysis Sequence, and leaves Candy Double to the DataTracker while it stands."""
    if thing.id != CANDY:
        return thing.id in _wanted(world, trooper.side)
    return DATATRACKER in trooper.marks or not any(DATATRACKER in t.marks for t in core.troopers(world, trooper.side))


def _candy(world: World, trooper: Figure) -> Objectives:
    leader = civilians.leader(world, CANDY)
    if leader is None:
        # Whoever takes her keeps her, so the others leave her to the DataTracker in the first round.
        # She is worth her points, and those that the enemy then cannot have.
        tracked = any(DATATRACKER in friend.marks for friend in core.troopers(world, trooper.side))
        if DATATRACKER in trooper.marks or not tracked or world.turn > 1:
            yield from doing(world, trooper, civilians.SYNC, CANDY, 6 if DATATRACKER in trooper.marks else 4)
    elif leader.id == trooper.id and (refuges := _refuges(world, trooper)):
        yield Objective(2.5, "lead Candy Double out of sight", refuges, reached=trooper.at in refuges)


def _refuges(world: World, trooper: Figure) -> tuple[str, ...]:
    """Return the nearest spots by the trooper's own Deployment Zone that the fewest enemies see."""
    spots, (north, south) = core.table(world).spots, core.deployment_zone(world, trooper.side)
    seen = sum(threats.field_of_fire(world, enemy).seen for enemy in core.troopers(world, core.other(trooper.side)))
    away = np.maximum(0, np.maximum(north - spots[:, 1], spots[:, 1] - south))
    return _best_spots(world, trooper, 8 * seen + 2 * away)


def _best_spots(world: World, trooper: Figure, costs: Floats) -> tuple[str, ...]:
    """Return a few free spots with the lowest sum of distance and cost, which is in inches too."""
    spots = core.table(world).spots
    costs = costs + np.linalg.norm(spots - core.point(trooper), axis=1)
    best = (spots[spot].tolist() for spot in np.argsort(costs)[:3] if np.isfinite(costs[spot]))
    return tuple(parts.location(x, y) for x, y in best if not moving.obstruction(world, trooper, (x, y)))


def extra_value(world: World, enemy: Figure) -> float:
    if enemy.type == mission.MINE:
        return 0.8 * any(core.gap(world, enemy, console) < 9 for console in core.of_type(world, "console"))
    leader, tracker = civilians.leader(world, CANDY), DATATRACKER in enemy.marks
    return 1 + tracker if leader and leader.id == enemy.id else 0.3 * tracker


def pick(view: View, question: Question) -> Option | None:
    """Make the trooper that is hardest to put down the DataTracker."""
    if not question.key.startswith(DATATRACKER):
        return None
    world = view.world
    return max(question.options, key=lambda o: [world.base(world.figures[o.args[0]], stat) for stat in ("w", "arm")])
