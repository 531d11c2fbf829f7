"""The DataTracker fetches Candy Double home, while the Specialists follow the Analysis Sequence round the Mines."""

from collections.abc import Iterator

import numpy as np

from opfor.ai.games.infinity import threats
from opfor.ai.games.infinity.evaluation import price
from opfor.ai.games.infinity.objectives import Objective, Objectives, doing
from opfor.ai.view import View
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.games.infinity.missions import candy_cloud as mission
from opfor.engine.games.infinity.missions.candy_cloud import CANDY, DATATRACKER
from opfor.engine.games.infinity.rules import civilians, core, moving, odds, rolls, skills
from opfor.engine.games.infinity.rules.special import mines
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.table import parts
from opfor.maps.table.board import SMALL
from opfor.maps.table.routes import Floats

_MARGIN, _GOOD_RANGE = 0.6, 16
"""The inches to keep outside a Mine's reach, and the most inches from which to shoot at one."""
_CLEARED = 1.5
"""The value of having a Mine out of the way. A nearer one is worth a little more."""
_SHOT = 0.75
"""About the chance that a Burst destroys a Mine."""


def objectives(world: World, trooper: Figure) -> Objectives:
    for console, value in _wanted(world, trooper.side).items():
        yield from doing(world, trooper, "activate", console, value)
    yield from _candy(world, trooper)
    if mines.threatens(world, trooper):
        chance = max(0, rolls.dodge(world, trooper, mines.DODGING).need) / 20
        value = 2 * _cost_of_a_blast(world, trooper)
        yield Objective(value, "dodge the Mine", (), skills.DODGE, "", chance, reached=True)
    elif rolls.weapon_of(world, trooper) and not civilians.led_by(world, trooper):
        for mine in core.of_type(world, mines.MINE):
            yield from _clearing(world, trooper, mine)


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


def _clearing(world: World, trooper: Figure, mine: Figure) -> Objectives:
    """Yield the objective of clearing a Mine, if it covers a Console that the trooper's side wants."""
    safe = _danger_radius(world, trooper, mine)
    wanted = (console for name in _wanted(world, trooper.side) if (console := world.standing(name)))
    if not any(parts.apart(console.location, mine.location) < safe for console in wanted):
        return
    vista = core.table(world).sight(world.closed).from_point(core.point(mine), core.radius(world, mine), SMALL)
    fit = vista.seen & (vista.centres > safe) & (vista.centres < _GOOD_RANGE)
    in_range = core.gap(world, trooper, mine) < 2 * _GOOD_RANGE
    shot = skills.best_shot(world, trooper, mine, aro=False) if in_range else None
    found = 1 if mines.DISCOVERED in mine.marks else (world.base(trooper, "wip") + mines.CAMOUFLAGE) / 20
    value = _CLEARED - core.gap(world, trooper, mine) / 100
    hit, why = 1 - shot.wounds()[0] if shot else 0, f"clear {world.who(mine)}"
    if hit > _SHOT / 2 and not skills.engaged(world, trooper):
        yield Objective(value, why, (), mines.CLEAR, mine.id, max(0, found) * hit, reached=True)
    elif points := _best_spots(world, trooper, np.where(fit, 0.0, np.inf)):
        others = tuple(at for at in points if at != trooper.at)
        yield Objective(value, why, others, mines.CLEAR, mine.id, max(0, found) * _SHOT)


def _danger_radius(world: World, trooper: Figure, mine: Figure) -> float:
    return mines.reach(world) + core.radius(world, mine) + core.radius(world, trooper) + _MARGIN


def _cost_of_a_blast(world: World, trooper: Figure) -> float:
    fails = odds.failed_save_chance(world.setting("mine_damage"), world.base(trooper, "arm"))
    return fails * price(world, trooper) / max(1, wounds_left(world, trooper))


def hazards(world: World, trooper: Figure) -> Iterator[tuple[parts.Point, float, float]]:
    for mine in core.of_type(world, mines.MINE):
        yield core.point(mine), _danger_radius(world, trooper, mine), 0.7 * _cost_of_a_blast(world, trooper)


def extra_value(world: World, enemy: Figure) -> float:
    leader, tracker = civilians.leader(world, CANDY), DATATRACKER in enemy.marks
    return 1 + tracker if leader and leader.id == enemy.id else 0.3 * tracker


def pick(view: View, question: Question) -> Option | None:
    """Make the trooper that is hardest to put down the DataTracker."""
    if not question.key.startswith(DATATRACKER):
        return None
    world = view.world
    return max(question.options, key=lambda o: [world.base(world.figures[o.args[0]], stat) for stat in ("w", "arm")])
