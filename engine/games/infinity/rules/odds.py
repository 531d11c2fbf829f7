"""Exact odds for N3's rolls: normal, face to face, and the saves that follow."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb

from opfor.engine.content.game import Calculator
from opfor.engine.core.data import Field

CRITICAL, SIDES = 21, 20
"""A critical outranks every ordinary success."""

Successes = Mapping[tuple[int, int], float]
"""The chance of each count of criticals and of ordinary successes left standing, where there is any."""


def value(face: int, target: int) -> int:
    """A die's value in a roll, or 0 if it fails. A target over 20 adds its excess to the die."""
    if target > SIDES:
        return CRITICAL if face + target - SIDES >= SIDES else face + target - SIDES
    return CRITICAL if face == target else face if face < target else 0


def uncancelled(own: Sequence[int], other: Sequence[int]) -> tuple[int, int]:
    """The numbers of criticals and ordinary successes in `own` that the `other` side's dice do not cancel."""
    best = max(other, default=0)
    if best == CRITICAL:
        return 0, 0
    return own.count(CRITICAL), sum(best < worth < CRITICAL for worth in own)


@lru_cache(4096)
def successes(burst: int, target: int, other_burst: int = 0, other_target: int = 0) -> Successes:
    """The chance of each result of a face-to-face roll or, with no other dice, of a normal one."""
    own, other = ([value(face, need) for face in range(1, SIDES + 1)] for need in (target, other_target))
    critical, found, below = own.count(CRITICAL) / SIDES, dict[tuple[int, int], float](), 0.0
    for best in range(CRITICAL):
        at_most = (sum(worth <= best for worth in other) / SIDES) ** other_burst
        chance, below = at_most - below, at_most
        hit = sum(best < worth < CRITICAL for worth in own) / SIDES
        for criticals in range(burst + 1) if chance else ():
            for hits in range(not criticals, burst + 1 - criticals):
                ways = comb(burst, criticals) * comb(burst - criticals, hits)
                share = ways * critical**criticals * hit**hits * (1 - critical - hit) ** (burst - criticals - hits)
                found[criticals, hits] = found.get((criticals, hits), 0.0) + chance * share
    return found


def failed_save_chance(damage: int, arm: int) -> float:
    """The chance that one save fails. It needs a d20 and ARM to beat the Damage."""
    return min(1.0, max(0, damage - arm) / SIDES)


@lru_cache(2**14)
def wounds(
    burst: int, target: int, other_burst: int, other_target: int, fails: float, saves: int = 1
) -> tuple[float, ...]:
    """The chance of each number of wounds. A critical is one wound, and then any further saves of its ammunition."""
    odds = [0.0] * (burst * saves + 1)
    for (criticals, hits), chance in successes(burst, target, other_burst, other_target).items():
        rolls = hits * saves + criticals * (saves - 1)
        for failed in range(rolls + 1):
            odds[criticals + failed] += chance * comb(rolls, failed) * fails**failed * (1 - fails) ** (rolls - failed)
    return 1 - sum(odds[1:]), *odds[1:]


def wounds_against_fixed(target: int, fixed: int, fails: float) -> tuple[float, float]:
    """The chance of no wound and of one, for a single die against a success whose value is fixed."""
    kept = [uncancelled([value(face, target)], [fixed]) for face in range(1, SIDES + 1)]
    chance = sum(criticals + hits * fails for criticals, hits in kept) / SIDES
    return 1 - chance, chance


def face_to_face(**given: int) -> dict[str, float]:
    active, reactive = ((given[f"{side}_burst"], given[f"{side}_target"]) for side in ("active", "reactive"))
    wins = sum(successes(*active, *reactive).values()), sum(successes(*reactive, *active).values())
    dealt = wounds(*active, *reactive, failed_save_chance(given["active_damage"], given["reactive_arm"]))
    taken = wounds(*reactive, *active, failed_save_chance(given["reactive_damage"], given["active_arm"]))
    return {
        "p_active_wins": wins[0],
        "p_reactive_wins": wins[1],
        "p_neither": max(0.0, 1 - sum(wins)),
        "p_active_wounds_reactive": sum(dealt[1:]),
        "p_reactive_wounds_active": sum(taken[1:]),
    }


CALCULATOR = Calculator(
    "A face-to-face roll in N3, with normal ammunition.",
    {
        f"{side}_{name}": field._replace(label=f"The {side} trooper's {field.label}.")
        for side in ("active", "reactive")
        for name, field in {
            "burst": Field("dice", high=20),
            "target": Field("target number, with every modifier", low=-40, high=60),
            "damage": Field("Damage", high=60),
            "arm": Field("own ARM, with its cover", high=60),
        }.items()
    },
    face_to_face,
    {
        "p_active_wins": "the active trooper wins the roll",
        "p_reactive_wins": "the reactive trooper wins it",
        "p_neither": "neither does",
        "p_active_wounds_reactive": "the reactive trooper is wounded",
        "p_reactive_wounds_active": "the active trooper is wounded",
    },
)
