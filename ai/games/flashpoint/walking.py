"""An enemy's shortest ways toward a target, zone by zone."""

from collections.abc import Iterator, Mapping

import networkx as nx

from opfor.ai.trees.vocabulary import Cannot, Situation, Target
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.phases import shoves
from opfor.engine.games.flashpoint.rules.phases.enemies import steps_from
from opfor.engine.tactics.actions import Act

Layer = dict[str, tuple[Act, ...]]
"""The zones that are the same number of steps along a shortest route, each with the actions that get there."""

FAR = 10**6


def steps_to(world: World, enemy: Figure, zones: tuple[str, ...]) -> Mapping[str, int]:
    """Return each zone's steps to some zones. A large figure's lead to wherever its base comes nearest to one."""
    board, corners = core.zones(world), world.setting("diagonals")
    steps = board.steps_to(zones, moving.locked_doors(world), corners)
    if not world.base(enemy, "large"):
        return steps
    graph = board.footprint_graph
    if enemy.at not in graph:
        return {}
    within = sorted(nx.node_connected_component(graph, enemy.location))
    gaps = {anchor: min(steps.get(zone, FAR) for zone in board.footprints[anchor]) for anchor in within}
    nearest = {anchor for anchor in within if gaps[anchor] == min(gaps.values()) < FAR}
    lengths: Mapping[str, float] = nx.multi_source_dijkstra_path_length(graph, nearest) if nearest else {}
    return {anchor: int(length) for anchor, length in lengths.items()}


def layers(situation: Situation, target: Target) -> Iterator[Layer]:
    """Yield a layer for each step that the enemy can take, without the zones where it has no room to stop."""
    world, enemy = situation.world, situation.figure
    steps = steps_to(world, enemy, target.footprint)
    if core.is_rider(enemy):
        raise Cannot("it is in the truck")
    if enemy.at not in steps:
        raise Cannot(f"it has no way to {target.label}")
    edge: Layer = {enemy.location: ()}
    for _ in range(enemy.mark(core.STRIDE)):
        onward: Layer = {}
        for zone, acts in edge.items():
            for beyond, more in steps_from(world, enemy, zone).items():
                if steps.get(beyond, FAR) < steps[zone] and len(acts + more) < len(onward.get(beyond, range(FAR))):
                    onward[beyond] = acts + more
        if not (edge := onward):
            return
        yield {zone: acts for zone, acts in edge.items() if enemy.covers or shoves.can_stop(world, enemy, zone)}
