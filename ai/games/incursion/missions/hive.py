"""MI-13 share out the targets, and guard what they have planted. The Germans defuse, or fall on the planters."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, distance, near, place
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions.hive import BLOWN, CHARGES, NEEDED, can_defuse, can_plant, ticking
from opfor.engine.games.incursion.rules.core import ALLIES
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.special.ladders import other_end

_CP_TO_RUN = 4
"""The CP that a model can count on each turn, in a race to a charge."""
_ALARM, _PATIENCE = 10, 8
"""A German guards its target until an Allied model is so many steps from it, or until this turn."""


def objectives(world: World, model: Figure) -> Objectives:
    yield from _allied(world, model) if model.side == ALLIES else _german(world, model)
    other = world.base(model, "rof") and world.occupied.get(other_end(world, model.at))
    if other and other.side != model.side:
        yield Objective("shoot along the ladder", frozenset([model.location]), 1.5, "shoot", other.id, pull=0)


def _to_go(world: World, model: Figure, target: str) -> int:
    return distance(world, model, place(world, target))


def _allied(world: World, model: Figure) -> Objectives:
    live, label = ticking(world), world.setup.info.place_label
    bare = [target for target in CHARGES if target not in (*live, *world[BLOWN]) and world.places(target)]
    wanted = len(live) + len(world[BLOWN]) < NEEDED
    if can_plant(model):
        for target in bare:
            value, pull = (8, 0.35) if wanted else (3, 0.1)
            yield Objective(f"plant a charge on {label(target)}", place(world, target), value, "plant", pull=pull)
    for target in live:
        nearest = min(world.on_board(ALLIES), key=lambda friend: _to_go(world, friend, target), default=model)
        if nearest.id == model.id or not wanted:
            post = near(world, place(world, target), *((3, 2) if world[CHARGES[target]] == 1 else (1, 0)))
            yield Objective(f"guard the charge on {label(target)}", post, 1, pull=0.4)


def _german(world: World, model: Figure) -> Objectives:
    label, last = world.setup.info.place_label, len(world[BLOWN]) + len(ticking(world)) >= NEEDED
    for target in ticking(world) if can_defuse(model) else ():
        if _to_go(world, model, target) + 2 <= world[CHARGES[target]] * (world.base(model, "ap") + _CP_TO_RUN):
            value, pull = (25, 0.8) if last else (10, 0.5)
            yield Objective(f"defuse the charge on {label(target)}", place(world, target), value, "defuse", pull=pull)
    enemies = frozenset(square_of(world, enemy) for enemy in world.on_board(ALLIES))
    standing = [target for target in CHARGES if target not in world[BLOWN] and world.places(target)]
    nearest = min(standing, key=lambda target: _to_go(world, model, target), default="")
    if nearest and world.turn < _PATIENCE and enemies.isdisjoint(near(world, place(world, nearest), _ALARM)):
        yield Objective(f"guard {label(nearest)}", near(world, place(world, nearest), 4), pull=0.25)
    elif enemies:
        yield Objective("close with the enemy", enemies, pull=0.2)
    else:  # A model that is shut out of its entry can never be killed.
        yield Objective("wait for the Allies to enter", near(world, place(world, "start-*"), 6, 2), pull=0.2)


def extra_value(world: World, model: Figure) -> float:
    """A model that could defuse a charge matters while one is ticking near it."""
    if model.side == ALLIES or not can_defuse(model):
        return 0
    return 4 * any(_to_go(world, model, target) <= 8 for target in ticking(world))
