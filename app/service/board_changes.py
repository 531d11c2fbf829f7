"""Instructions for making the real board match the game."""

from collections import Counter
from collections.abc import Iterator

from opfor.engine.core.world import World


def put_back(before: World, after: World) -> Iterator[str]:
    """What to change on the real board, to make it go from one world to another."""
    if before.board is not after.board:
        yield f"Set out {after.board.name} again."
    for name in {**before.figures, **after.figures}:
        old, new = before.standing(name), after.standing(name)
        if old and not new:
            yield f"Take {before.who(old)} off the board."
        elif new and not old:
            yield f"Put {after.title(new)} at {new.pose}."
        elif old and new and old.type != new.type:
            yield f"Swap {before.who(old)} for {after.title(new)} at {new.pose}."
        elif old and new and old.pose != new.pose:
            yield f"Move {before.who(old)} to {new.pose}."
        if new and new.wounds != (old.wounds if old else 0):
            state = f"has taken {after.setup.info.wounds(new.wounds)}" if new.wounds else "is unhurt"
            yield f"{after.who(new)} {state}."
        for mark in after.setup.info.underfoot:
            if old and new and (mark in old.marks) != (mark in new.marks):
                yield f"{after.who(new)} is {'not ' * (mark in old.marks)}{after.setup.info.marks[mark]}."
    for name in after.setup.info.tokens:
        was, now = (Counter(world.values.get(name, ())) for world in (before, after))
        yield from (f"{after.setup.info.trackers[name]}: take one from {at}." for at in (was - now).elements())
        yield from (f"{after.setup.info.trackers[name]}: put one at {at}." for at in (now - was).elements())
    for door in sorted(before.closed ^ after.closed) if before.board is after.board else ():
        yield f"{'Close' if door in after.closed else 'Open'} the door {door}."
