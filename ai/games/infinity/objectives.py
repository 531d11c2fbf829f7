"""A trooper's objectives, valued in Objective Points.

Each mission's module in `missions/` defines `objectives(world, trooper)`, which yields them. It may also define:

- `extra_value(world, enemy)`, which returns what the mission adds to the value of putting that enemy down.
- `worth(world, trooper)`, which returns what the mission adds to the value of any trooper, of either side.
- `keeps_its_post(world, trooper, at)`, which is true if it would hold at that point what it holds now.
- `hazards(world, trooper)`, which yields circles to keep out of: each a centre, a radius and the cost of entering.
- `pick(view, question)`, which returns an `Option` for one of the mission's own choices, or None.
- `suits_a_card(world, trooper, thing)`, which is false for a task that a behaviour card should pass over.
- `needs_the_enemy(world, side)`, which is true while a side would lose by stopping the other.
- `BETTER_SECOND`, which is true if the side that plays second wins more often.
"""

from collections.abc import Collection, Iterator
from types import ModuleType
from typing import NamedTuple

from opfor.ai.missions import mission_module
from opfor.ai.view import View
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.games.infinity.rules import civilians, core, moving, scoring
from opfor.engine.games.infinity.rules.skills.skill import Task
from opfor.engine.games.infinity.rules.special import dropships
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.orders import trying

_DESPITE_SABOTAGE = 0.4
"""About the chance of leaving in a Dropship that is known to be sabotaged."""


class Objective(NamedTuple):
    """An objective: to get to one of some `points`, and there use a skill or just stand."""

    value: float
    why: str
    """The words that follow "It means to", such as "activate the console"."""
    points: tuple[str, ...]
    do: str = ""
    target: str = ""
    chance: float = 1.0
    """The chance that each try succeeds."""
    final: bool = False
    """True if it counts only as the game ends, and so is worth little before the last round."""
    reached: bool = False
    """True if the trooper need not move."""
    urgent: bool = False
    """True if it must be done in this turn."""
    carried: bool = False
    """True if it is worth nothing unless the trooper lives through the order."""

    @property
    def reason(self) -> str:
        """The reason to show. It is the same for both skills of an order, so that it is told once."""
        return f"It means to {self.why}."


Objectives = Iterator[Objective]


def doing(
    world: World, trooper: Figure, do: str, target: str, value: float, points: tuple[str, ...] = ()
) -> Objectives:
    """Yield the objective of doing a `Task`, if this trooper may. By default it is done from base contact."""
    task, thing = actions_in(world)[do], world.standing(target)
    assert isinstance(task, Task)
    if not thing or task.unfit(world, task.doer(world, trooper)) or task.impossible(world, trooper, target):
        return
    if not world.ban(trooper, do, target):
        points = points or tuple(moving.beside(world, trooper, thing))
        words = task.words(world, trooper, target)
        why = (words if words.startswith("tries to ") else trying(words)).removeprefix("tries to ")
        chance, there = task.chance(world, trooper, thing), task.is_near(world, trooper, thing)
        yield Objective(value, why, points, do, target, chance, reached=there, carried=do == civilians.SYNC)


def holding(world: World, trooper: Figure, target: str, value: float, unfit: Collection[str] = ()) -> Objectives:
    """Yield the objective of ending the game in contact with a marker, to control it or to deny it to the enemy.

    A Specialist with an `unfit` mark can do neither.
    """
    if not ((thing := world.standing(target)) and scoring.counts_for_control(world, trooper, unfit)):
        return
    near = (other for other in core.troopers(world) if other.id != trooper.id and core.in_contact(world, other, thing))
    touching = [other for other in near if scoring.counts_for_control(world, other, unfit)]
    friends, enemies = ([other for other in touching if (other.side == trooper.side) == own] for own in (True, False))
    contests = not friends and any(core.is_specialist(world, enemy) for enemy in enemies)
    alone = not enemies and not any(core.is_specialist(world, friend) for friend in friends)
    controls = alone and core.is_specialist(world, trooper)
    if contests or controls:
        why, there = f"{'contest' if contests else 'hold'} {world.who(thing)}", core.in_contact(world, trooper, thing)
        yield Objective(value, why, tuple(moving.beside(world, trooper, thing)), final=True, reached=there)


def module_of(world: World) -> ModuleType | None:
    """The module for a bundled mission. An owner's has none of its tasks."""
    mission = mission_of(world)
    return None if mission.spec.like else mission_module("infinity", mission.name)


def departing(world: World, trooper: Figure, do: str, ship: Figure, value: float) -> Objectives:
    """Yield the objective of flying off in a Dropship."""
    points = dropships.spots_aboard(world, trooper, ship) or (ship.location,)
    for objective in doing(world, trooper, do, ship.id, value, points):
        stoppable = ship.id in world[dropships.SHOWN] and ship.id in dropships.FLEETS[trooper.side]
        yield objective._replace(chance=_DESPITE_SABOTAGE) if stoppable else objective


def sabotage(view: View, question: Question) -> Option | None:
    """Always sabotage, with the best Specialist. The ship is picked at random, so that it cannot be guessed."""
    return question.options[0] if question.key == dropships.SABOTAGE_ARO else None
