"""Aims: what a mission gives a trooper to do, and what that is worth in Objective Points.

Each mission has a module in `aims/` with `aims(world, trooper)`. It may also have `bounty(world, enemy)`, which is what
putting that enemy down is worth to the mission; `wary(world, trooper)`, which gives the circles to keep out of, each as
its centre, its radius and what entering costs; `pick(view, question)` for the mission's own choices; and
`BETTER_SECOND`, if the side that plays second wins more often.
"""

from collections.abc import Collection, Iterator
from types import ModuleType
from typing import NamedTuple

from opfor.ai.aims import module_for
from opfor.engine.content.mission import mission_of
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.infinity.rules import core, moving, scoring
from opfor.engine.games.infinity.rules.skills import Task
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.orders import trying


class Aim(NamedTuple):
    """To get to one of some `points` and, unless it is only to stand there, use a skill."""

    value: float
    why: str
    """To follow "to", as in "activate the console"."""
    points: tuple[str, ...]
    do: str = ""
    target: str = ""
    chance: float = 1.0
    """Of each try."""
    final: bool = False
    """Whether it counts only as the game ends, and so is worth little before the last round."""
    reached: bool = False
    """Whether it need not move."""
    urgent: bool = False
    """Whether it must be done in this turn."""

    @property
    def reason(self) -> str:
        """The same for both skills of an order, so that it is told once."""
        return f"It means to {self.why}."


def doing(
    world: World, trooper: Figure, do: str, target: str, value: float, points: tuple[str, ...] = ()
) -> Iterator[Aim]:
    """The aim of a `Task`, if it is open to this trooper. Its points are those in contact, unless others are given."""
    task, thing = actions_in(world)[do], world.standing(target)
    assert isinstance(task, Task)
    if thing and not (
        task.unfit(world, trooper) or task.impossible(world, trooper, target) or world.ban(trooper, do, target)
    ):
        points = points or tuple(moving.beside(world, trooper, thing))
        words = task.words(world, trooper, target)
        why = (words if words.startswith("tries to ") else trying(words)).removeprefix("tries to ")
        yield Aim(
            value,
            why,
            points,
            do,
            target,
            task.chance(world, trooper, thing),
            reached=task.is_near(world, trooper, thing),
        )


def holding(world: World, trooper: Figure, target: str, value: float, unfit: Collection[str] = ()) -> Iterator[Aim]:
    """To end the game in contact with a marker: to control it, or to keep the enemy from doing so.

    A Specialist with an `unfit` mark can do neither.
    """
    if not ((thing := world.standing(target)) and scoring.counts_for_control(world, trooper, unfit)):
        return
    near = (other for other in core.troopers(world) if other.id != trooper.id and core.in_contact(world, other, thing))
    touching = [other for other in near if scoring.counts_for_control(world, other, unfit)]
    friends, enemies = ([other for other in touching if (other.side == trooper.side) == own] for own in (True, False))
    contests = not friends and any(core.is_specialist(world, enemy) for enemy in enemies)
    controls = (
        not enemies and core.is_specialist(world, trooper) and not any(core.is_specialist(world, f) for f in friends)
    )
    if contests or controls:
        why, there = f"{'contest' if contests else 'hold'} {world.who(thing)}", core.in_contact(world, trooper, thing)
        yield Aim(value, why, tuple(moving.beside(world, trooper, thing)), final=True, reached=there)


def of_the_mission(world: World) -> ModuleType | None:
    mission = mission_of(world)
    return module_for("infinity", mission.spec.like or mission.name)
