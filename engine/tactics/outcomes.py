"""Outcomes that a player reports with an action whose dice they have already rolled."""

from opfor.engine.core import Draft, Figure, Tracker, World
from opfor.engine.tactics.harm import wounds_left

MISS, HIT, DEAD, PASS, FAIL = "miss", "hit", "dead", "pass", "fail"
"""An outcome may also be a number of wounds."""
MY_ATTACKS, ENEMY_ATTACKS = "my-attacks", "enemy-attacks"
ATTACK_ROLLS = {MY_ATTACKS: "My attacks", ENEMY_ATTACKS: "The enemy's attacks"}
"""Two kinds of roll that most games have."""
Outcome = tuple[str, str, str]
"""A figure, its target, and how its roll went."""

REPORTED = Tracker[tuple[Outcome, ...]]("reported", ())
"""The outcomes that have been given ahead of their rolls, in order.

A game whose opponent may respond before a roll tracks this with the player as its owner, so that it cannot peek.
"""


def reported_outcome(world: World) -> str:
    """The next outcome, or "" if none has been reported."""
    return world[REPORTED][0][2] if world[REPORTED] else ""


def take_outcome(draft: Draft) -> str:
    """Like `reported_outcome`, and it is used up."""
    outcome = reported_outcome(draft)
    draft.set(REPORTED, draft[REPORTED][1:])
    return outcome


def is_amount(outcome: str) -> bool:
    return outcome.isascii() and outcome.isdecimal() and len(outcome) < 3


def wounds_in(world: World, target: Figure, outcome: str) -> int:
    """The wounds that an outcome stands for."""
    return max(1, wounds_left(world, target)) if outcome == DEAD else int(outcome) if is_amount(outcome) else 0


def attack_topic(world: World, attacker: Figure) -> str:
    return MY_ATTACKS if attacker.side == world.setup.info.player else ENEMY_ATTACKS
