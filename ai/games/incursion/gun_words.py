"""Words for models that fight with guns: choosing a target, and getting a shot at one."""

from opfor.ai.games.incursion.pursuit import mover_of
from opfor.ai.games.incursion.words import WORDS, legal
from opfor.ai.trees.vocabulary import Plan, Situation, Target, best, require
from opfor.ai.trees.words import visible
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.actions import caught_in_blast, door_ahead, grenades_left
from opfor.engine.games.incursion.rules.movement import acts_of, after_each_action
from opfor.engine.games.incursion.rules.points import ap_left
from opfor.engine.tactics.actions import Act, actions_in, why_not
from opfor.engine.tactics.orders import order
from opfor.maps.grid.squares import COMPASS, turned


def _priority(situation: Situation, enemy: Figure) -> tuple[int, float]:
    return -situation.world.base(enemy, "rp"), situation.range_to(enemy)


@WORDS.target("dearest-visible")
def dearest_visible(situation: Situation) -> list[Target]:
    """The enemy in its line of sight that is worth the most RP, and the nearest of those."""
    return situation.best_targets(visible(situation), lambda enemy: _priority(situation, enemy), "it sees no enemy")


@WORDS.action("turn-to-see", needs_target=False)
def turn_to_see(situation: Situation, target: Target | None) -> list[Plan]:
    """Make the quarter turn that brings the dearest enemy into its line of sight."""
    world, figure = situation.world, situation.figure
    require(figure.at, "it is not on the board")
    sightings = [
        (way, enemy)
        for way in (turned(figure.facing, 1), turned(figure.facing, -1))
        for enemy in sight.visible_enemies(world, figure._replace(facing=way))
        if enemy not in visible(situation)
    ]
    found = best(sightings, lambda pair: _priority(situation, pair[1]), "no turn would show it an enemy")
    return [plan for way in dict(found) for plan in legal(situation, [("turn", way)], f"turn {COMPASS[way]}")]


@WORDS.action("lob-grenade", needs_target=False)
def lob_grenade(situation: Situation, target: Target | None) -> list[Plan]:
    """Throw a grenade that catches an enemy out of its sight: clear of friends if it can be, and at the most RP."""
    world, figure = situation.world, situation.figure
    require(grenades_left(world, figure) > 0, "it has no grenade")
    throws = []
    for square in actions_in(world)["grenade"].targets(world, figure):
        if not why_not(world, figure, "grenade", square):
            caught = caught_in_blast(world, square)
            enemies = [victim for victim in caught if victim.side != figure.side]
            if any(enemy not in visible(situation) for enemy in enemies):
                value = sum(world.base(enemy, "rp") for enemy in enemies)
                off_centre = sum(world.board.distance(square, enemy.location) for enemy in enemies)
                throws.append((square, (len(caught) - len(enemies), -value, off_centre)))
    found = best(throws, lambda throw: throw[1], "no throw would catch an enemy that is out of its sight")
    return [plan for square, _ in found for plan in legal(situation, [("grenade", square)], f"throw at {square}")]


@WORDS.action("find-a-shot", "number", needs_target=False)
def find_a_shot(situation: Situation, target: Target | None, most: int) -> list[Plan]:
    """Take the cheapest way, of at most this many AP with doors counted, to where it sees an enemy."""
    world, figure, mover = situation.world, situation.figure, mover_of(situation)
    budget = min(most, ap_left(world, figure))
    ways: list[tuple[tuple[float, ...], list[Act], str]] = []

    def consider(acts: list[Act], cost: int, steps: int) -> tuple[World, Figure]:
        later, moved = [(world, figure), *after_each_action(world, figure, acts)][-1]
        if acts and moved.at and (seen := sight.visible_enemies(later, moved)):
            nearest = min(later.board.distance(moved.at, enemy.location) for enemy in seen)
            ways.append(((cost, steps, nearest, len(acts)), acts, moved.at))
        return later, moved

    for pose, cost in mover.reachable(budget):
        path = mover.path_to(pose)
        later, moved = consider(acts := acts_of(path.legs), cost, path.steps)
        door, opening = door_ahead(later, moved), mover.gait.door
        if door and door in later.closed - mover.doors.locked and opening and cost + opening <= budget:
            consider([*acts, ("open", door)], cost + opening, path.steps)
    found = best(ways, lambda way: way[0], f"no enemy can be brought into sight for {budget} AP")
    return [Plan(order(figure, acts, f"go to {square}")) for square, acts in {way[2]: way[1] for way in found}.items()]
