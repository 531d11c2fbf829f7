"""Words for where a model goes."""

from collections.abc import Iterable, Mapping, Sequence

from opfor.ai.games.incursion.glance.spending import budget, cost_of, is_printed, plan, with_cp
from opfor.ai.games.incursion.pursuit import Legs, attack_goals, first_leg_where, mover_of, prey
from opfor.ai.games.incursion.words import WORDS
from opfor.ai.trees.vocabulary import ACTION, ORDER, TARGET, Cannot, Plan, Situation, Target, require
from opfor.ai.trees.words import is_one_of
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.actions import turns_to
from opfor.engine.games.incursion.rules.core import GERMANS, grid
from opfor.engine.games.incursion.rules.movement import (
    acts_of,
    affordable,
    goals_facing,
    goals_on,
    square_of,
    steps_to_squares,
)
from opfor.engine.games.incursion.rules.phase.quick import DETOUR
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.games.incursion.rules.special.ladders import Climb, Slide
from opfor.engine.games.incursion.rules.special.weapons import FIRE
from opfor.engine.tactics.actions import why_not
from opfor.maps.grid.poses import Goal
from opfor.maps.grid.squares import FACINGS, relative

NEAREST_ENEMY = "the nearest enemy"


def steps_to_enemies(world: World, side: str) -> Mapping[str, float]:
    return steps_to_squares(world, (square_of(world, enemy) for enemy in prey(world, side)))


def nearest_of(situation: Situation, models: Iterable[Figure]) -> list[Target]:
    world = situation.world
    steps = steps_to_squares(world, [square_of(world, situation.figure)])
    return situation.best_targets(models, lambda model: steps[square_of(world, model)], "there is no enemy")


def facing_along(world: World, square: str, steps: Mapping[str, float]) -> str:
    """The facing that looks down the shortest way from a square to wherever `steps` lead."""
    board = grid(world)
    onward = min(board.graph[square], key=lambda at: (steps[at], board.distance(square, at)), default=square)
    return max(FACINGS, key=lambda way: relative(way, *board.offset(square, onward))[0])


# Targets


@WORDS.target("nearest-enemy")
def nearest_enemy(situation: Situation) -> list[Target]:
    """The enemy that is the fewest squares' walk away or, until any is on the board, the nearest that waits."""
    return nearest_of(situation, prey(situation.world, situation.view.side))


def quarry(situation: Situation, names: Sequence[str]) -> list[Figure]:
    """The other sides' figures of the first of some types that is in play."""
    others = [figure for figure in situation.world.in_play() if figure.side != situation.view.side]
    return next(filter(None, ([f for f in others if is_one_of(f, (name,))] for name in names)), [])


def quarry_in_words(situation: Situation, names: Sequence[str]) -> str:
    world = situation.world
    if is_printed(situation):
        return ", or else ".join(f"the nearest {world.data[f'type.{name}.name']}" for name in names)
    first, *others = require(quarry(situation, names), "none is in play")
    kind = world.title(first._replace(name=""))
    return f"the nearest {kind}" if others else first.name if first.side != "neutral" and first.name else f"the {kind}"


@WORDS.target("quarry", "figure", "...")
def nearest_quarry(situation: Situation, *names: str) -> list[Target]:
    """The nearest enemy of the first of these types that is in play or, with none, the nearest enemy."""
    return nearest_of(situation, found) if (found := quarry(situation, names)) else nearest_enemy(situation)


def _quarry(situation: Situation, *names: str) -> str:
    if is_printed(situation):
        return f"{quarry_in_words(situation, names)}, or else {NEAREST_ENEMY}"
    return quarry_in_words(situation, names) if quarry(situation, names) else NEAREST_ENEMY


WORDS.on_card(TARGET, "nearest-enemy", NEAREST_ENEMY)
WORDS.on_card(TARGET, "quarry", _quarry)


# Routes


def _goals(situation: Situation, target: Target) -> tuple[Goal, ...]:
    """The poses to make for. In a room they are clear of its doorways, if they can be."""
    world, mover = situation.world, mover_of(situation)
    if target.figure:
        return attack_goals(world, situation.figure, target.figure)
    squares = [square for square in target.locations if square in mover.board.xy]
    free = [square for square in squares if square not in mover.blocked]
    inner = [square for square in free if set(mover.board.graph[square]) <= set(squares)]
    beside = (goal for square in squares for goal in goals_facing(world, square))
    return goals_on(mover.board, inner or free) or tuple(beside)


def _legs_toward(situation: Situation, goals: tuple[Goal, ...], points: int) -> Legs:
    mover = mover_of(situation)
    if not (direct := mover.paths_round(set(), goals)):
        raise Cannot("it has no route there")
    clear = mover.paths(goals)
    if clear and clear[0].cost <= direct[0].cost + DETOUR:
        return affordable(clear[0].legs, points)
    queue = mover.closing_up(goals, points)
    # No open route leads through a door that has a model right behind it.
    return (queue.legs if queue else ()) or mover.unobstructed(affordable(direct[0].legs, points))


def _ladder_to(situation: Situation, goals: tuple[Goal, ...]) -> str:
    """The near end of the ladder that leads most directly to some goals."""
    mover = mover_of(situation)
    steps = steps_to_squares(situation.world, (goal.square for goal in goals))
    ways = [
        (walk[1] + steps[other], end)
        for end, other in sight.ladders(mover.board).items()
        if steps[other] < steps[end] and (walk := mover.distance(goals_on(mover.board, [end])))
    ]
    return min(require(ways, "it has no route there"))[1]


def _until_it_looks_again(situation: Situation, legs: Legs, target: Target) -> Legs:
    """A route up to where a higher line of the card may apply, and short of any fire."""
    world = situation.world
    aims = target.locations if IncursionSpec.of(world).blast_targets else ()
    sighted = [*(enemy.location for enemy in situation.view.enemies), *target.footprint * bool(target.figure), *aims]

    def sees_something(later: World, moved: Figure) -> bool:
        return any(sight.has_line_of_sight(later, moved.location, at) for at in sighted if at)

    legs = legs[: next((n for n, leg in enumerate(legs) if leg.do == "move" and leg.square in world[FIRE]), None)]
    first_paid = next((n for n, leg in enumerate(legs) if leg.cost), None)
    if first_paid is None:
        return ()
    index = first_leg_where(situation, legs, sees_something)
    return legs if index is None else legs[: max(index, first_paid) + 1]


def move(situation: Situation, target: Target, cp: int, *, warily: bool = False) -> list[Plan]:
    goals, points = _goals(situation, target), budget(situation, cp)
    require(points, "it has no AP left")
    if not mover_of(situation).distance(goals):
        if (ladder := _ladder_to(situation, goals)) == situation.figure.at:
            ways = [(do, "") for do in (Climb.name, Slide.name) if not why_not(situation.world, situation.figure, do)]
            return plan(situation, [way for way in ways if cost_of(situation, way) <= points])
        goals = goals_on(grid(situation.world), [ladder])
    legs = _legs_toward(situation, goals, points)
    if warily and not sight.watchers(situation.world, situation.figure):
        legs = legs[: first_leg_where(situation, legs, sight.watchers)]
    return plan(situation, acts_of(_until_it_looks_again(situation, legs, target)))


# Actions


@WORDS.action("head-for", "number")
def head_for(situation: Situation, target: Target, cp: int) -> list[Plan]:
    """Move toward the target, with up to so many CP. In a room it goes on until it is clear of the doorways."""
    return move(situation, target, cp)


@WORDS.action("creep")
def creep(situation: Situation, target: Target) -> list[Plan]:
    """Move toward the target but, unless it is under reaction fire already, stop short of any."""
    return move(situation, target, 0, warily=True)


@WORDS.action("take-post", "number")
def take_post(situation: Situation, target: Target, cp: int) -> list[Plan]:
    """Like `head-for`. Once there, it turns to face the way to the nearest enemy."""
    world, model = situation.world, situation.figure
    if all(goal.square != model.at for goal in _goals(situation, target)):
        return move(situation, target, cp)
    way = facing_along(world, model.location, steps_to_enemies(world, model.side))
    require(budget(situation, 0), "it has no AP left")
    return plan(situation, require(turns_to(model, way), "it is at its post")[:1])


@WORDS.action("keep-away", "number", needs_target=False)
def keep_away(situation: Situation, target: Target | None, cp: int) -> list[Plan]:
    """Move to the square in reach that is the longest walk from any enemy, if that is further than it is now."""
    world, model, mover = situation.world, situation.figure, mover_of(situation)
    steps = steps_to_enemies(world, model.side)
    poses = require(mover.reachable(budget(situation, cp)), "it cannot move")
    pose, _ = max(poses, key=lambda found: (steps[found[0][0]], -found[1]))
    require(steps[pose[0]] > steps[square_of(world, model)], "it can get no further off")
    return plan(situation, acts_of(mover.path_to(pose).legs))


def _take_post(situation: Situation, cp: int) -> str:
    return f"move into {{target}}, leaving the way in clear{with_cp(situation, cp)}, and face {NEAREST_ENEMY}"


WORDS.on_card(ACTION, "head-for", lambda situation, cp: f"move toward {{target}}{with_cp(situation, cp)}")
WORDS.on_card(ACTION, "creep", "move toward {target}, but stop short of reaction fire unless it is under some now")
WORDS.on_card(ACTION, "take-post", _take_post)
WORDS.on_card(
    ACTION, "keep-away", lambda situation, cp: f"move as far from the enemy as it can get{with_cp(situation, cp)}"
)


# The order of acting

_LAST = "marker"


@WORDS.order("by-type")
def by_type(situation: Situation) -> tuple[bool, int, str]:
    """A type at a time: Germans from the dearest down, so that their best have the CP, Allies from the cheapest up,
    and markers last."""
    model = situation.figure
    price = situation.world.base(model, "rp")
    return model.type == _LAST, -price if model.side == GERMANS else price, model.card


@WORDS.order("front-first")
def front_first(situation: Situation) -> tuple[bool, float]:
    """The model that is the fewest squares' walk from an enemy acts first, and those that wait to enter last."""
    world, model = situation.world, situation.figure
    return not model.at, steps_to_enemies(world, model.side)[square_of(world, model)]


WORDS.on_card(
    ORDER,
    "by-type",
    "a type at a time: Germans from the dearest down, Allies from the cheapest up, and markers last",
    by_the_books=True,
)
WORDS.on_card(ORDER, "front-first", "nearest to an enemy first")
