"""Lines of fire, cover and range between troopers; and the player's word where a real table is too close to call."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opfor.engine.core.draft import Draft
from opfor.engine.core.figures import NEUTRAL, Figure
from opfor.engine.core.questions import Choose, Option
from opfor.engine.core.setup import Mode
from opfor.engine.core.sources import PUBLIC, RULING
from opfor.engine.core.world import Tracker, World
from opfor.engine.games.infinity.rules import core
from opfor.engine.games.infinity.rules.core import rules
from opfor.maps.table import parts
from opfor.maps.table.parts import Point
from opfor.maps.table.routes import along
from opfor.maps.table.sight import cuts

DOUBT = 0.5
"""A real model may be this far, in inches, from where we think it is."""
SEEN, COVER, RANGE = "seen", "cover", "range"
CALLS = Tracker[tuple[tuple[str, str, str, float], ...]]("calls", ())
"""What the player has said of a pair of points. It stands for as long as troopers are on them."""

rules.note(
    "A trooper sees in its front half. Terrain and other troopers block a line of fire, and markers do not.", PUBLIC
)
rules.note("Partial Cover is -3 to the shooter, and +3 ARM.", PUBLIC)
rules.note(
    "We try three lines between two bases, and one clear line is enough. A trooper has Partial Cover if it touches "
    "terrain that a line crosses. The active trooper turns as it likes.",
    RULING,
)


class Line(NamedTuple):
    """A line of fire from a point to another."""

    origin: str
    target: str
    range: float
    own_cover: bool
    cover: bool
    """The target's."""

    @property
    def reversed(self) -> "Line":
        return Line(self.target, self.origin, self.range, self.cover, self.own_cover)


def _called(world: World, what: str, one: str, other: str) -> float | None:
    for kind, origin, target, value in world[CALLS]:
        if kind == what and ((origin, target) == (one, other) or (what != COVER and (origin, target) == (other, one))):
            return value
    return None


def _measured(world: World, one: Figure, near: Point, two: Figure, far: Point) -> tuple[bool, bool, bool]:
    """Whether they see each other, and whether each has cover."""
    radii = core.radius(world, one), core.radius(world, two)
    if 0 < world.setting("sight_limit") < math.dist(near, far) - sum(radii):
        return False, False, False
    lines, near_cover, far_cover = core.table(world).sight(world.closed).between(near, radii[0], far, radii[1])
    for other in world.figures.values() if lines else ():
        if (
            other.at
            and other.side != NEUTRAL
            and other.id not in (one.id, two.id)
            and core.UNCONSCIOUS not in other.marks
        ):
            at = parts.xy(other.at)
            if cuts((near, far), at, 3):
                lines = tuple(line for line in lines if not cuts(line, at, core.radius(world, other)))
    return bool(lines), near_cover, far_cover


def line(world: World, one: Figure, two: Figure, origin: str = "", target: str = "") -> Line | None:
    """From a figure to another, each where it is unless a point is given. Arcs are not looked at."""
    origin, target = origin or one.location, target or two.location
    seen, own_cover, cover = _measured(world, one, parts.xy(origin), two, parts.xy(target))
    gap = max(0.0, parts.apart(origin, target) - core.radius(world, one) - core.radius(world, two))
    if not world[CALLS]:
        return Line(origin, target, gap, own_cover, cover) if seen else None

    def said(what: str, ours: float, flipped: bool = False) -> float:
        called = _called(world, what, *((target, origin) if flipped else (origin, target)))
        return ours if called is None else called

    found = Line(origin, target, said(RANGE, gap), bool(said(COVER, own_cover, True)), bool(said(COVER, cover)))
    return found if said(SEEN, seen) else None


def in_arc(world: World, watcher: Figure, at: str, radius: float) -> bool:
    if not watcher.facing or world.base(watcher, "visor"):
        return True
    (x0, y0), (x1, y1), (dx, dy) = core.point(watcher), parts.xy(at), parts.ahead(watcher.facing)
    return (x1 - x0) * dx + (y1 - y0) * dy >= -radius


def lines_to(world: World, watcher: Figure, mover: Figure, points: Sequence[str], *, arc: bool = True) -> list[Line]:
    """From a figure that stands still to each point of another's move that it sees."""
    size = core.radius(world, mover)
    faced = (at for at in points if not arc or in_arc(world, watcher, at, size))
    return [found for at in faced if (found := line(world, watcher, mover, target=at))]


# Close calls


def asks(world: World) -> bool:
    return world.setup.mode is Mode.TABLE and world.setting("close_calls")


def _nudged(world: World, one: Figure, origin: str, two: Figure, target: str) -> Iterator[tuple[bool, bool, bool]]:
    """The line as it is, and with either end moved half an inch to either side, where a base could stand."""
    near, far, board = parts.xy(origin), parts.xy(target), core.table(world)
    gap = math.dist(near, far) or 1
    dx, dy = (far[1] - near[1]) / gap * DOUBT, (near[0] - far[0]) / gap * DOUBT
    yield _measured(world, one, near, two, far)
    for sign in (1, -1):
        if board.routes(core.radius(world, one), world.closed).fits(
            moved := (near[0] + sign * dx, near[1] + sign * dy)
        ):
            yield _measured(world, one, moved, two, far)
        if board.routes(core.radius(world, two), world.closed).fits(moved := (far[0] + sign * dx, far[1] + sign * dy)):
            yield _measured(world, one, near, two, moved)


def _put(draft: Draft, key: str, prompt: str, ours: bool) -> bool:
    yes, no = Option("yes", label="yes"), Option("no", label="no")
    question = Choose(
        f"call:{key}", draft.setup.info.player, f"Too close to call. {prompt}", [yes, no], default=yes if ours else no
    )
    return draft.ask(question) == yes


def call_sight(draft: Draft, watcher: Figure, mover: Figure, points: Sequence[str]) -> None:
    """Ask whether they see each other, if no point of the move settles it."""
    here, doubtful, limit = watcher.location, [], draft.setting("sight_limit")
    for at in points if asks(draft) else ():
        if (called := _called(draft, SEEN, here, at)) is not None:
            if called:
                return
            continue
        seen = [view[0] for view in _nudged(draft, watcher, here, mover, at)]
        edge = abs(parts.apart(here, at) - core.radius(draft, watcher) - core.radius(draft, mover) - limit) < DOUBT
        if limit and edge and core.table(draft).sees(here, at, draft.closed):
            seen = [seen[0], not seen[0]]
        if all(seen):
            return
        doubtful += [(at, seen[0])] * any(seen)
    if doubtful:
        when = " at any point of its move" * (len(points) > 1)
        prompt = f"Is there a line of fire between {draft.who(watcher)} and {draft.who(mover)}{when}?"
        answer = _put(draft, f"{SEEN}:{watcher.id}", prompt, any(ours for _, ours in doubtful))
        kept = [at for at, ours in doubtful if ours] or [doubtful[-1][0]]
        draft.set(CALLS, (*draft[CALLS], *((SEEN, here, at, float(answer and at in kept)) for at, _ in doubtful)))


def was_denied(world: World, points: Sequence[str]) -> bool:
    """Whether the player has said that somebody has no line of fire to one of these points."""
    return any(kind == SEEN and at in points and not said for kind, _, at, said in world[CALLS])


def vouch(draft: Draft, watcher: Figure, mover: Figure, points: Sequence[str]) -> None:
    """The player has declared a shot between them, so there is a line of fire, and no need to ask."""
    here = watcher.location
    seen = [found.target for found in lines_to(draft, watcher, mover, points, arc=False)] or points[-1:]
    draft.set(CALLS, (*((SEEN, here, at, 1.0) for at in seen), *draft[CALLS]))


def _nearly_in_cover(world: World, shooter: Figure, target: Figure, found: Line) -> bool:
    """Whether half an inch toward the shooter would bring the target up against terrain."""
    near, far = parts.xy(found.origin), parts.xy(found.target)
    closer = along((far, near), DOUBT)[-1]
    return not found.cover and _measured(world, shooter, near, target, closer)[2]


def call_shot(draft: Draft, shooter: Figure, target: Figure, found: Line, limits: Sequence[int]) -> Line:
    """Ask after the target's cover and the range band, where either is in doubt."""
    if not asks(draft):
        return found
    ends, whom = (found.origin, found.target), draft.who(target)
    covers = {cover for seen, _, cover in _nudged(draft, shooter, ends[0], target, ends[1]) if seen}
    if _called(draft, COVER, *ends) is None and (len(covers) != 1 or _nearly_in_cover(draft, shooter, target, found)):
        prompt = f"Does {whom} have Partial Cover from {draft.who(shooter)}?"
        found = found._replace(cover=_put(draft, f"{COVER}:{target.id}", prompt, found.cover))
        draft.set(CALLS, (*draft[CALLS], (COVER, *ends, float(found.cover))))
    limit = next((limit for limit in limits if abs(found.range - limit) < DOUBT), None)
    if limit and _called(draft, RANGE, *ends) is None:
        prompt = f"Is {whom} within {limit} inches of {draft.who(shooter)}?"
        found = found._replace(
            range=limit + 0.1 * (not _put(draft, f"{RANGE}:{target.id}", prompt, found.range <= limit))
        )
        draft.set(CALLS, (*draft[CALLS], (RANGE, *ends, found.range)))
    return found


def forget_stale_calls(draft: Draft) -> None:
    taken = {figure.at for figure in draft.on_board()} if draft[CALLS] else set()
    draft.set(CALLS, tuple(call for call in draft[CALLS] if call[1] in taken and call[2] in taken))
