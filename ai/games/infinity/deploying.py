"""Choosing where each trooper of a force starts."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from random import Random

import numpy as np

from opfor.ai.games.infinity import threats
from opfor.ai.games.infinity.evaluation import Evaluator
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.rules import (
    core,
    deployment,
    fireteams,
    roster,
)
from opfor.maps.table import parts
from opfor.maps.table.board import SMALL, TableBoard
from opfor.maps.table.parts import Body
from opfor.maps.table.routes import Floats

_PLACES = 24
"""About how many of the enemy's possible places are looked from."""
_TRIED, _APART = 60, 2.8
"""The number of spots that are tried, and the inches within which one template would catch two troopers."""


def view_from(world: World, side: str, nearest: float, furthest: float, cover: float = 0) -> Floats:
    """Return the share of places, between so many inches from a side's edge, that see each spot. A spot in cover counts
    for `cover` less."""
    return _view_from(core.table(world), world.closed, side, nearest, furthest, cover)


@lru_cache(32)
def _view_from(
    board: TableBoard, closed: frozenset[str], side: str, nearest: float, furthest: float, cover: float
) -> Floats:
    inches = board.size[1] - board.spots[:, 1] if side == core.SIDE_A else board.spots[:, 1]
    band = np.flatnonzero((inches >= nearest) & (inches <= furthest))
    levels = board.levels[band]
    ground, roofs = band[levels == 0], band[levels > 0]
    places = (*ground[:: len(ground) // _PLACES + 1], *roofs[:: 3 * len(roofs) // _PLACES + 1])
    bodies = (
        Body(tuple(board.spots[spot].tolist()), SMALL, foot := float(board.levels[spot]), foot + 1.6) for spot in places
    )
    seen = [
        vista.seen * (1 - cover * vista.far_cover)
        for vista in (board.sight(closed).from_point(body, SMALL) for body in bodies)
    ]
    return np.asarray(np.mean(seen, axis=0)) if seen else np.zeros(len(board.spots))


def spots_for(
    evaluator: Evaluator,
    world: World,
    trooper: Figure,
    random: Random,
    beside: Figure | None = None,
    unplaced: Collection[str] = (),
) -> Iterator[str]:
    """Yield the points where a trooper may deploy with no roll, the best first. It keeps near the one `beside`."""
    board, enemy, own = evaluator.board, core.other(trooper.side), core.profile(world, trooper)
    (width, table_length), depth, spots = board.size, core.zone_depth(board), board.spots
    advance = (table_length - spots[:, 1] if trooper.side == core.SIDE_A else spots[:, 1]) + core.radius(world, trooper)
    middle = view_from(world, enemy, depth + 2, table_length / 2)
    exposed = view_from(world, enemy, depth - 8, depth + 3, 0.6)
    if watches := threats.is_a_sentry(world, trooper):
        score = 4 * middle - 3 * exposed
    else:
        score = -(8 * np.sqrt(exposed) + 2 * middle) * (0.4 if core.is_marker(trooper) else 1 + own["lieutenant"])
    score = score - 4 * evaluator.danger * (not watches) - 9 * (board.levels > 0) * (not watches or beside is not None)
    goal, pull = (
        _goal(evaluator, trooper, random)
        if not own["lieutenant"]
        else ((width / 2, table_length * (trooper.side == core.SIDE_A)), 0.05)
    )
    score = score + np.array([random.random() * 0.2 for _ in spots]) - np.hypot(*(spots - goal).T) * pull
    if beside and beside.id != trooper.id:
        score -= 9 * (np.hypot(*(spots - core.point(beside)).T) > 6.5)
    friends = (f.location for f in world.on_board(trooper.side) if f.id != trooper.id and f.id not in unplaced)
    hidden = (card["at"] for card in roster.waiting(world, trooper.side, roster.HIDDEN).values() if "at" in card)
    for at in (*friends, *hidden):
        score -= 1.5 * (np.hypot(*(spots - parts.xy(at)).T) < _APART)
    ranked = np.flatnonzero(advance <= deployment.limits(world, trooper)[0])
    points = (parts.location(*spots[spot].tolist()) for spot in ranked[np.argsort(-score[ranked])][:_TRIED].tolist())
    return (at for at in points if not deployment.why_cannot_deploy(world, trooper, at))


def fireteams_for(world: World, side: str, *, coherent: bool = False) -> list[list[Figure]]:
    """The members of the two best Fireteams that a side could form, without its Lieutenant or its Total Reaction."""
    found: list[list[Figure]] = []
    for fireteam in fireteams.possible(world, side, coherent=coherent):
        members, taken = [world.figures[name] for name in fireteam.ids], [f for team in found for f in team]
        is_apart = (core.profile(world, f)["lieutenant"] or core.profile(world, f)["total_reaction"] for f in members)
        if len(found) < 2 and fireteam.best_level > 1 and not any(is_apart) and not any(f in taken for f in members):
            found.append(members)
    return found


def deploy(evaluator: Evaluator, team: Sequence[Figure], random: Random) -> Option:
    """Choose every trooper's starting spot: the Specialists first, Fireteams together, and mines by their layers."""
    world, side, moves = evaluator.world, evaluator.side, []
    anchors: dict[str, str] = {}
    for members in fireteams_for(world, side):
        first = min(members, key=lambda f: (f in team, not core.is_specialist(world, f)))
        anchors |= {member.id: first.id for member in members}
    anchors |= {f.id: owner for f in team if (owner := core.secret_card(world, f).get("owner"))}
    waiting = {trooper.id for trooper in team}
    for trooper in sorted(team, key=lambda f: (anchors.get(f.id, f.id) != f.id, not core.is_specialist(world, f))):
        waiting.remove(trooper.id)
        anchor = world.standing(anchors.get(trooper.id, ""))
        # Those yet to move keep their suggested points, so that one with nowhere better can stay on its own.
        at = next(spots_for(evaluator, world, trooper, random, anchor, waiting), trooper.location)
        world = world.with_figures({trooper.id: trooper._replace(at=at)})
        moves.append(Option("go", (trooper.id, at)))
    legal = [
        move for move in moves if not deployment.why_cannot_deploy(world, world.figures[move.args[0]], move.args[1])
    ]
    return Option.chain([*legal, deployment.DEPLOYED])


def _goal(evaluator: Evaluator, trooper: Figure, random: Random) -> tuple[parts.Point, float]:
    """Return the point that a trooper wants to deploy near, and how much each inch from it costs."""
    width, table_length = evaluator.board.size
    objectives = (
        [o for o in evaluator.objectives(trooper) if o.points and o.do]
        if core.is_specialist(evaluator.world, trooper)
        else []
    )
    if objective := max(objectives, key=lambda objective: objective.value + random.random() / 2, default=None):
        return parts.xy(objective.points[0]), evaluator.weights.forward * (1 + objective.urgent)
    if core.profile(evaluator.world, trooper)["impersonation"]:
        return (width * random.uniform(0.2, 0.8), table_length * (trooper.side == core.SIDE_B)), 0.5
    is_a_scout = deployment.limits(evaluator.world, trooper)[0] > core.zone_depth(evaluator.board)
    return (width * random.uniform(0.25, 0.75), table_length / 2), max(evaluator.weights.support, 0.12 * is_a_scout)
