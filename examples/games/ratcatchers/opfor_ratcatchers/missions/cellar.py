"""The special rules of The Cellar."""

from opfor.app.authoring import D6, TURN_END, YOURS, Counter, Draft, Noted, Rules

mission = Rules()
BORN = mission.track(Counter("born", label="Rats born"))


@mission.at(TURN_END, source=YOURS)
def breed(draft: Draft) -> None:
    """On a 5 or 6 as a turn ends, a rat is born in the nest. No more than two are."""
    free = [square for square in draft.place("nest") if square not in draft.occupied]
    if free and draft[BORN] < 2 and draft.roll(D6, "the nest") >= 5:
        draft.add(BORN, 1)
        draft.emit(Noted("Something stirs in the nest.", YOURS))
        draft.spawn("rat", at=free[0])
