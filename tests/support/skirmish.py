"""Scenes for Infinity's core rules, on a table with no objectives.

Unless a test says otherwise, a trooper is a Fusilier: MOV 4-4, CC 13, BS 12, PH 10, WIP 12, ARM 1, BTS 0 and VITA 1,
with a Combi Rifle, a Pistol and a CC Weapon. Side A faces north, and Side B south.
"""

import re

from opfor.engine.games.infinity.rules import core, rolls
from support.infinity import FAIL, Stage

NEAR = "a1 10,40", "b1 10,30"
"""Face to face, 9 inches apart: a Combi Rifle needs 15."""
TOUCHING = "a1 10,40", "b1 10,39"
MISSES = FAIL, FAIL, FAIL
WALL = 4, 34, 16, 35
"""It hides the troopers of NEAR from each other."""


def parapet(y):
    """Cover that runs east and west, with its north side at `y`."""
    return {"box": (6, y, 14, y + 0.5), "kind": "low"}


def armed(weapons, skills="", **stats):
    return {"weapons": weapons, "skills": skills, **stats}


def skirmish(*figures, **more):
    """A keyword that is a trooper's id gives its skills, or whatever of its card is not a Fusilier's."""
    cards = {name: more.pop(name) for name in list(more) if re.fullmatch(r"[ab]\d+", name)}
    cast = {name: {"skills": card} if isinstance(card, str) else card for name, card in cards.items()}
    return Stage("annihilation", *figures, cast=cast | more.pop("cast", {}), **more)


def unopposed(*figures, **more):
    """At Side A's first order, with nobody reacting."""
    return skirmish(*figures, **more).orders()


def fight(*figures, **more):
    """At Side A's first order, with each ARO to be typed."""
    return skirmish(*figures, **more).with_aros().orders()


def dice(scene):
    """The dice that are asked for, as in "3x15 1x9": how many, and what they need, for each trooper in turn."""
    found = re.findall(r"(\d+)d20 needing (-?\d+)|roll a d20, needing (-?\d+)", scene.question.prompt)
    return " ".join(f"{count or 1}x{need or only}" for count, need, only in found)


def saves(scene):
    """What each of the Saving Rolls that are asked for needs."""
    needs = [int(need) for need in re.search(r"saves on ([-\d, ]+) or less", scene.question.prompt)[1].split(", ")]
    return needs * scene.question.count if len(needs) == 1 else needs


def verdicts(scene):
    return [event.text.rpartition(": ")[2].rstrip(".") for event in scene.all(rolls.Rolled)]


def aros(scene):
    """The skills that are offered as an ARO."""
    is_asked = scene.question.step == core.ARO
    return " ".join(dict.fromkeys(option.do for option in scene.question.options)) if is_asked else ""


def state(scene, figure_id):
    figure = scene[figure_id]
    return figure.gone or ("unconscious" if "unconscious" in figure.marks else "wounded" if figure.wounds else "unhurt")
