"""Scenes for Infinity's core rules, on a table that is bare outside the Objective Room.

Unless a test says otherwise, a9 and b5 have BS 12, PH 11, WIP 13, ARM 1, one wound and a Combi Rifle.
"""

from support.infinity import Stage

REMOTES = tuple(f"{way}-remote" for way in ("north", "south", "east", "west"))
NEAR = ("a9 10,40", "b5 10,30")
"""Face to face, 9 inches apart: a Combi Rifle needs 15."""


def skirmish(*figures, without=REMOTES, **more):
    return Stage("fleeting-alliance", *figures, without=without, **more)


def with_a_remote(*figures, **more):
    """The Security Remote at 8,24 is there too."""
    return skirmish(*figures, without=set(REMOTES) - {"west-remote"}, **more)


def state(scene, figure_id):
    figure = scene[figure_id]
    return figure.gone or ("unconscious" if "unconscious" in figure.marks else "wounded" if figure.wounds else "unhurt")
