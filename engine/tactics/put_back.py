"""What to change on the real board to make it match another world, in an order that can be followed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from opfor.engine.core import Figure, World
from opfor.engine.core.figures import ACTIVATED
from opfor.maps.no_board import ANYWHERE


def put_back(before: World, after: World) -> Iterator[str]:
    """Figures come off first, then move, and then go on, so that no line needs a square that is still taken."""
    if before.board is not after.board:
        yield f"Set out {after.board.name} again."
    pairs = [(before.standing(name), after.standing(name)) for name in {**before.figures, **after.figures}]
    swapped = [(old, new) for old, new in pairs if old and new and before.title(old) != after.title(new)]
    moves = [(old, new) for old, new in pairs if old and new and old.pose != new.pose and (old, new) not in swapped]
    coming = [new for old, new in pairs if new and (not old or (old, new) in swapped)]
    yield from (
        f"Take {before.who(old)} off the board." for old, new in pairs if old and (not new or (old, new) in swapped)
    )
    while moves:
        taken = {at: old.id for old, _ in moves for at in old.footprint} if not after.board.shared else {}
        free = (move for move in moves if all(taken.get(at, move[0].id) == move[0].id for at in move[1].footprint))
        if move := next(free, None):
            yield f"Move {before.who(move[0])} to {_spot(after, move[1])}."
        else:  # each is in another's way
            yield f"Take {before.who((move := moves[0])[0])} off the board."
            coming.append(move[1])
        moves.remove(move)
    for one in coming:
        yield f"Put {after.title(one)} {'back where it was' if one.at == ANYWHERE else f'at {_spot(after, one)}'}."
    for old, new in pairs:
        yield from _condition(after, old, new) if new else ()
    for name in after.setup.info.tokens:
        was, now = (Counter(world.values.get(name, ())) for world in (before, after))
        yield from (f"{after.setup.info.trackers[name]}: take one from {at}." for at in (was - now).elements())
        yield from (f"{after.setup.info.trackers[name]}: put one at {at}." for at in (now - was).elements())
    for door in sorted(before.closed ^ after.closed) if before.board is after.board else ():
        yield f"{'Close' if door in after.closed else 'Open'} the door {door}."


def _spot(world: World, figure: Figure) -> str:
    if not world.board.free:
        return figure.pose
    across, down = figure.location.split(",")
    return f"{figure.pose}: {across} inches from the west edge, {down} from the north"


def _condition(world: World, old: Figure | None, new: Figure) -> Iterator[str]:
    """The wounds and the tokens of a figure that are not as they were."""
    info, who, had = world.setup.info, world.who(new), old.marks if old else {}
    if new.wounds != (old.wounds if old else 0):
        yield f"{who} {f'has taken {info.wounds(new.wounds)}' if new.wounds else 'is unhurt'}."
    for mark, label in info.marks.items():
        if mark != ACTIVATED and (count := new.marks.get(mark, 0)) != had.get(mark, 0):
            state = f"{label} {count}" if mark in info.counted else label if count else f"no longer {label}"
            yield f"{who}: {state}."
