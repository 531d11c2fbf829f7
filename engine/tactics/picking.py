"""Picking one of several things at random, with a die that the player can roll."""

from collections.abc import Sequence

from opfor.engine.core import D6, Draft
from opfor.engine.core.dice import Die


def faces_for_each(count: int) -> tuple[Die, list[tuple[int, ...]]]:
    """A die that picks fairly among `count` things, and the faces of each. Faces left over are rolled again."""
    die = D6 if count <= 6 else Die(count)
    each = die.sides // count
    return die, [tuple(range(first * each + 1, first * each + each + 1)) for first in range(count)]


def pick_by_die(
    draft: Draft,
    purpose: str,
    labels: Sequence[str],
    count: int = 1,
    faces: Sequence[tuple[int, ...]] | None = None,
) -> list[int]:
    """Pick among `labels` by die, `count` times, and return the indexes. The odds are equal unless `faces` is given."""
    if len(labels) == 1:
        return [0] * count
    die, shares = (D6, faces) if faces else faces_for_each(len(labels))
    owners = {face: index for index, share in enumerate(shares) for face in share}
    spans = (f"{s[0]}-{s[-1]}" if len(s) > 1 and s[-1] - s[0] == len(s) - 1 else "/".join(map(str, s)) for s in shares)
    table = ", ".join(f"{span} {label}" for span, label in zip(spans, labels, strict=True))
    picked: list[int] = []
    while len(picked) < count:
        results = draft.rolls(die, count - len(picked), purpose, detail=table)
        picked += [owners[face] for face in results if face in owners]
    return picked
