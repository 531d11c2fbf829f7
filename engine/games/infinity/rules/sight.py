"""Lines of fire, cover and range between troopers; and the player's word where a real table is too close to call."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opfor.engine.core import PUBLIC, RULING, Choose, Draft, Figure, Tracker, World
from opfor.engine.games.infinity.rules import core
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.tactics import declared_sight
from opfor.maps.table import parts
from opfor.maps.table.parts import Point
from opfor.maps.table.routes import along
from opfor.maps.table.sight import cuts

DOUBT = 0.5
"""The inches by which a real model may be from where OpFor thinks it is."""
SEEN, COVER, RANGE = "seen", "cover", "range"
CALLS = Tracker[tuple[tuple[str, str, str, float], ...]]("calls", ())
"""The player's answers to close calls between two points. Each stands for as long as troopers are on both."""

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
    """True if the target has cover."""

    @property
    def reversed(self) -> "Line":
        return Line(self.target, self.origin, self.range, self.cover, self.own_cover)


def _recorded_call(world: World, what: str, one: str, other: str) -> float | None:
    if what == SEEN and (declared := declared_sight.between(world, one, other)) is not None:
        return float(declared)
    for kind, origin, target, value in world[CALLS]:
        if kind == what and ((origin, target) == (one, other) or (what != COVER and (origin, target) == (other, one))):
            return value
    return None


def _measured(world: World, one: Figure, near: Point, two: Figure, far: Point) -> tuple[bool, bool, bool]:
    """Three facts by OpFor's measure: the figures see each other, the first has cover, the second has cover."""
    radii = core.radius(world, one), core.radius(world, two)
    if 0 < world.setting("sight_limit") < math.dist(near, far) - sum(radii):
        return False, False, False
    lines, near_cover, far_cover = core.table(world).sight(world.closed).between(near, radii[0], far, radii[1])
    for other in core.troopers(world) if lines else ():
        if other.id not in (one.id, two.id) and cuts((near, far), at := core.point(other), 3):
            lines = tuple(line for line in lines if not cuts(line, at, core.radius(world, other)))
    return bool(lines), near_cover, far_cover


def line(world: World, one: Figure, two: Figure, origin: str = "", target: str = "") -> Line | None:
    """The line of fire between two figures, each where it is unless a point is given. Arcs are ignored."""
    origin, target = origin or one.location, target or two.location
    seen, own_cover, cover = _measured(world, one, parts.xy(origin), two, parts.xy(target))
    gap = max(0.0, parts.apart(origin, target) - core.radius(world, one) - core.radius(world, two))
    if not world[CALLS] and declared_sight.DECLARED.name not in world.values:
        return Line(origin, target, gap, own_cover, cover) if seen else None

    def said(what: str, ours: float, flipped: bool = False) -> float:
        called = _recorded_call(world, what, *((target, origin) if flipped else (origin, target)))
        return ours if called is None else called

    found = Line(origin, target, said(RANGE, gap), bool(said(COVER, own_cover, True)), bool(said(COVER, cover)))
    return found if said(SEEN, seen) else None


def in_arc(world: World, watcher: Figure, at: str, radius: float) -> bool:
    if not watcher.facing or world.base(watcher, "visor"):
        return True
    (x0, y0), (x1, y1), (dx, dy) = core.point(watcher), parts.xy(at), parts.ahead(watcher.facing)
    return (x1 - x0) * dx + (y1 - y0) * dy >= -radius


def lines_to(world: World, watcher: Figure, mover: Figure, points: Sequence[str], *, arc: bool = True) -> list[Line]:
    """The lines of fire from a figure that stands still to each point of another's move that it sees."""
    size = core.radius(world, mover)
    faced = (at for at in points if not arc or in_arc(world, watcher, at, size))
    return [found for at in faced if (found := line(world, watcher, mover, target=at))]


# Close calls


def asks_close_calls(world: World) -> bool:
    return world.setup.mode.at_table and world.setting("close_calls")


def _nudged(world: World, one: Figure, origin: str, two: Figure, target: str) -> Iterator[tuple[bool, bool, bool]]:
    """Measure a line as it is, and with either end moved half an inch to either side where a base fits."""
    near, far, board = parts.xy(origin), parts.xy(target), core.table(world)
    gap = math.dist(near, far) or 1
    dx, dy = (far[1] - near[1]) / gap * DOUBT, (near[0] - far[0]) / gap * DOUBT
    yield _measured(world, one, near, two, far)
    near_routes, far_routes = (board.routes(core.radius(world, figure), world.closed) for figure in (one, two))
    for sign in (1, -1):
        if near_routes.fits(moved := (near[0] + sign * dx, near[1] + sign * dy)):
            yield _measured(world, one, moved, two, far)
        if far_routes.fits(moved := (far[0] + sign * dx, far[1] + sign * dy)):
            yield _measured(world, one, near, two, moved)


def close_call(world: World, key: str, prompt: str, ours: bool) -> Choose:
    """A question about what is too close for OpFor to measure. `ours` is OpFor's own answer, and the default."""
    return core.yes_or_no(world, f"call:{key}", f"Too close to call. {prompt}", core.YES if ours else core.NO)


def _ask(draft: Draft, key: str, prompt: str, ours: bool) -> bool:
    return draft.ask(close_call(draft, key, prompt, ours)) == core.YES


def settle_sight(draft: Draft, watcher: Figure, mover: Figure, points: Sequence[str]) -> None:
    """Ask the player if two figures see each other, unless some point of the move settles it."""
    here, doubtful, limit = watcher.location, [], draft.setting("sight_limit")
    for at in points if asks_close_calls(draft) else ():
        if (called := _recorded_call(draft, SEEN, here, at)) is not None:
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
        answer = _ask(draft, f"{SEEN}:{watcher.id}", prompt, any(ours for _, ours in doubtful))
        kept = [at for at, ours in doubtful if ours] or [doubtful[-1][0]]
        draft.set(CALLS, (*draft[CALLS], *((SEEN, here, at, float(answer and at in kept)) for at, _ in doubtful)))


def was_denied(world: World, points: Sequence[str]) -> bool:
    """True if the player has said that somebody has no line of fire to one of these points."""
    return any(kind == SEEN and at in points and not said for kind, _, at, said in world[CALLS])


def record_line_of_fire(draft: Draft, watcher: Figure, mover: Figure, points: Sequence[str]) -> None:
    """Record a line of fire between two figures, because the player has declared a shot along it."""
    here = watcher.location
    seen = [found.target for found in lines_to(draft, watcher, mover, points, arc=False)] or points[-1:]
    draft.set(CALLS, (*((SEEN, here, at, 1.0) for at in seen), *draft[CALLS]))


def _nearly_in_cover(world: World, shooter: Figure, target: Figure, found: Line) -> bool:
    """True if half an inch toward the shooter would bring the target up against terrain."""
    near, far = parts.xy(found.origin), parts.xy(found.target)
    closer = along((far, near), DOUBT)[-1]
    return not found.cover and _measured(world, shooter, near, target, closer)[2]


def settle_shot(draft: Draft, shooter: Figure, target: Figure, found: Line, limits: Sequence[int]) -> Line:
    """Ask the player about the target's cover and the range band, where either is in doubt."""
    if not asks_close_calls(draft):
        return found
    ends, whom = (found.origin, found.target), draft.who(target)
    covers = {cover for seen, _, cover in _nudged(draft, shooter, ends[0], target, ends[1]) if seen}
    if _recorded_call(draft, COVER, *ends) is None and (
        len(covers) != 1 or _nearly_in_cover(draft, shooter, target, found)
    ):
        prompt = f"Does {whom} have Partial Cover from {draft.who(shooter)}?"
        found = found._replace(cover=_ask(draft, f"{COVER}:{target.id}", prompt, found.cover))
        draft.set(CALLS, (*draft[CALLS], (COVER, *ends, float(found.cover))))
    limit = next((limit for limit in limits if abs(found.range - limit) < DOUBT), None)
    if limit and _recorded_call(draft, RANGE, *ends) is None:
        prompt = f"Is {whom} within {limit} inches of {draft.who(shooter)}?"
        within = _ask(draft, f"{RANGE}:{target.id}", prompt, found.range <= limit)
        found = found._replace(range=limit + 0.1 * (not within))
        draft.set(CALLS, (*draft[CALLS], (RANGE, *ends, found.range)))
    return found


def forget_stale_calls(draft: Draft) -> None:
    taken = {figure.at for figure in draft.on_board()} if draft[CALLS] else set()
    draft.set(CALLS, tuple(call for call in draft[CALLS] if call[1] in taken and call[2] in taken))
