"""Lines of fire, cover and range between troopers; and the player's word where a real table is too close to call."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opfor.engine.core import RULING, Choose, Draft, Figure, Tracker, World
from opfor.engine.games.infinity.rules import core, fireteams, moving, orders
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.tactics import declared_sight
from opfor.maps.table import parts
from opfor.maps.table.parts import Body, Point
from opfor.maps.table.routes import along
from opfor.maps.table.sight import View, passing

DOUBT = 0.5
"""The inches by which a real model may be from where OpFor thinks it is."""
SEEN, COVER, RANGE, TEMPLATE = "seen", "cover", "range", "template"
CALLS = Tracker[tuple[tuple[str, str, str, float], ...]]("calls", ())
"""The player's answers to close calls between two points. Each stands for as long as troopers are on both."""
CLOUDS = SMOKE, ECLIPSE, WHITE_NOISE = "smoke", "eclipse", "white-noise"
"""The types of the templates that stay on the table until the States Phase."""
POOR = -6

core.cite(
    "Line of Fire",
    "A trooper sees in its front half; a Marker, or a trooper that moves, sees all round. Terrain and models block a "
    "line of fire as far up as they reach, and Markers do not. An Engaged trooper sees only its close combat.",
)
core.cite(
    "Ballistic Skills",
    "A trooper that touches terrain which hides part of it has Partial Cover: -3 to the shooter, and +3 to save.",
)
core.cite(
    "Visibility Conditions",
    "Low Visibility is -3 and Poor -6. Nobody sees into, out of or through smoke without a Multispectral Visor, but "
    "one who is shot through it answers at -6. Eclipse stops a visor too, and White Noise stops only a visor.",
)
rules.note(
    "We try three lines between two Silhouettes' tops, and one clear line is enough. A move is looked at every inch "
    "and a half. The active trooper turns as it likes.",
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
    haze: frozenset[str] = frozenset()
    """The `CLOUDS` and the effects of special terrain that it passes."""

    @property
    def reversed(self) -> "Line":
        return Line(self.target, self.origin, self.range, self.cover, self.own_cover, self.haze)


def recorded_call(world: World, what: str, one: str, other: str) -> float | None:
    if what == SEEN and (declared := declared_sight.between(world, one, other)) is not None:
        return float(declared)
    for kind, origin, target, value in world[CALLS]:
        if kind == what and ((origin, target) == (one, other) or (what != COVER and (origin, target) == (other, one))):
            return value
    return None


def _views(world: World, one: Figure, near: Body, two: Figure, fars: Sequence[Body]) -> list[View]:
    """What terrain, other models and the mission leave of the lines between a body and each of some others."""
    views, limit = core.table(world).sight(world.closed).along(near, tuple(fars)), world.setting("sight_limit")
    if not any(view.lines for view in views):
        return views
    active = orders.current(world).team
    models = [
        (core.point(f), f)
        for f in world.on_board()
        if f.id not in (one.id, two.id, *active) and not core.role(world, f) and f.marks.keys().isdisjoint(_NO_OBSTACLE)
    ]
    found = []
    for view, far in zip(views, fars, strict=True):
        lines = () if 0 < limit < core.between(near, far) else view.lines
        for at, model in models if lines else ():
            if share := passing((near.at, far.at), at, 3):
                body = core.body(world, model)
                if body.top >= near.top + (far.top - near.top) * share - 0.1:
                    lines = tuple(line for line in lines if not passing(line, at, body.radius))
        found.append(view._replace(lines=lines))
    return found


_NO_OBSTACLE = core.MARKER, core.PRONE, core.UNCONSCIOUS


def _measured(world: World, one: Figure, near: Point, two: Figure, far: Point) -> tuple[bool, bool, bool]:
    """Three facts by OpFor's measure: the figures see each other, the first has cover, the second has cover."""
    one, two = orders.at_its_tallest(world, one), orders.at_its_tallest(world, two)
    bodies = core.body(world, one, parts.location(*near)), core.body(world, two, parts.location(*far))
    (view,) = _views(world, one, bodies[0], two, bodies[1:])
    return bool(view.lines), view.near_cover, view.far_cover


def crosses(cloud: Point, radius: float, near: Body, far: Body) -> bool:
    """True if every line between two bodies goes into, out of or through a circle."""
    is_inside = any(math.dist(cloud, end.at) <= radius + end.radius for end in (near, far))
    return is_inside or bool(passing((near.at, far.at), cloud, radius - min(near.radius, far.radius)))


def _haze(world: World, near: Body, far: Body, clouds: Sequence[Figure]) -> frozenset[str]:
    found = {cloud.type for cloud in clouds if crosses(core.point(cloud), core.radius(world, cloud), near, far)}
    if (board := core.table(world)).special:
        ends = (board.effects_on(end.at, end.at, end.radius) for end in (near, far))
        found = found.union(board.effects_on(near.at, far.at), *ends)
    return frozenset(found)


def _lines(world: World, one: Figure, origin: str, two: Figure, points: Sequence[str]) -> list[Line]:
    """The lines from one figure to another at each of some points, by the player's word where they have given it."""
    one, two = orders.at_its_tallest(world, one), orders.at_its_tallest(world, two)
    said = world[CALLS], world.values.get(declared_sight.DECLARED.name), *orders.current(world).team
    poses = ((figure.id, id(figure.stats), core.PRONE in figure.marks) for figure in (one, two))
    key = id(world.figures), id(world.data), id(world.board), world.closed, said, origin, tuple(points), *poses
    if key not in _LINES:
        if len(_LINES) > 1024:
            _LINES.clear()
        _LINES[key] = (
            _trace(world, one, origin, two, points) if points else [],
            (world.figures, world.data, world.board, one, two),
        )
    return _LINES[key][0]


_LINES: dict[tuple[object, ...], tuple[list[Line], object]] = {}
"""Lines by the identities of what they were traced from, which each entry keeps alive."""


def _trace(world: World, one: Figure, origin: str, two: Figure, points: Sequence[str]) -> list[Line]:
    near, fars, found = core.body(world, one, origin), [core.body(world, two, at) for at in points], []
    has_calls, clouds = world[CALLS] or declared_sight.DECLARED.name in world.values, core.of_type(world, *CLOUDS)

    def said(what: str, ours: float, *ends: str) -> float:
        called = recorded_call(world, what, *ends) if has_calls else None
        return ours if called is None else called

    for at, far, view in zip(points, fars, _views(world, one, near, two, fars), strict=True):
        if said(SEEN, bool(view.lines), origin, at):
            covers = bool(said(COVER, view.near_cover, at, origin)), bool(said(COVER, view.far_cover, origin, at))
            inches = said(RANGE, max(0.0, core.between(near, far)), origin, at)
            found.append(Line(origin, at, inches, *covers, _haze(world, near, far, clouds)))
    return found


def line(world: World, one: Figure, two: Figure, origin: str = "", target: str = "") -> Line | None:
    """The line between two figures, each where it is unless a point is given. Arcs and visibility are ignored."""
    return next(iter(_lines(world, one, origin or one.location, two, [target or two.location])), None)


def in_arc(world: World, watcher: Figure, at: str, radius: float) -> bool:
    if not watcher.facing or core.is_marker(watcher) or core.profile(world, watcher)["visor"]:
        return True
    (x0, y0), (x1, y1), (dx, dy) = core.point(watcher), parts.xy(at), parts.ahead(watcher.facing)
    return (x1 - x0) * dx + (y1 - y0) * dy >= -radius


def lines_to(world: World, watcher: Figure, mover: Figure, points: Sequence[str], *, arc: bool = True) -> list[Line]:
    """The lines from a figure that stands still to each point of another's move. Visibility is ignored."""
    if mover.at in points and declared_sight.between(world, watcher.at, mover.at) is False:
        return []  # the player's word covers the whole of the move that ended there
    size, found = core.radius(world, mover), _lines(world, watcher, watcher.location, mover, points)
    return [line for line in found if not arc or in_arc(world, watcher, line.target, size)]


def visibility(world: World, figure: Figure, haze: frozenset[str], *, is_shot_at: bool = False) -> int | None:
    """The modifier for what a line passes through, or None if the trooper cannot see through that."""
    if not haze:
        return 0
    seer, senses = core.profile(world, figure), fireteams.has_sixth_sense(world, figure)
    visor = seer["multispectral"]
    is_dazzled = ECLIPSE in haze or (WHITE_NOISE in haze and (visor or seer["marksmanship"]))
    is_dark = SMOKE in haze or "zero-visibility" in haze
    if is_dazzled or (is_dark and not visor):
        return None if not is_shot_at else 0 if senses else POOR
    if is_dark:
        return 0 if visor > 1 or (is_shot_at and senses) else -3 if is_shot_at else POOR
    dimness = POOR if "poor-visibility" in haze else -3 * ("low-visibility" in haze)
    return 0 if visor > 1 else min(0, dimness + 3 * visor)


def is_attacked_by(world: World, figure: Figure, other: Figure) -> bool:
    deeds = (deed for deed in orders.current(world).deeds if deed.figure == other.id and deed.do != orders.DISCOVER)
    return any(figure.id == deed.target or figure.id in deed.split for deed in deeds)


def lines_of_fire(world: World, seer: Figure, other: Figure) -> list[Line]:
    """The lines that a trooper has to another figure, from or to any point of the movement in this order."""
    is_attacked = is_attacked_by(world, seer, other)
    senses = is_attacked and fireteams.has_sixth_sense(world, seer)
    if orders.is_reacting(world, seer):
        found = lines_to(world, seer, other, orders.points_of(world, other), arc=not senses)
    else:
        found = [line.reversed for line in lines_to(world, other, seer, orders.points_of(world, seer), arc=False)]
    fighting = [foe.id for foe in orders.pinning(world, seer)] if found else []
    if fighting and not senses:
        return [line._replace(haze=frozenset()) for line in found if other.id in fighting]
    return [line for line in found if visibility(world, seer, line.haze, is_shot_at=is_attacked) is not None]


def is_watched(world: World, figure: Figure, at: str) -> bool:
    """True if an enemy trooper or Marker has a line of fire to a figure at a point."""
    for enemy in watchers(world, figure.side):
        lines = [] if orders.engaged(world, enemy) else lines_to(world, enemy, figure, [at])
        if any(visibility(world.seen_by(figure.side), enemy, line.haze) is not None for line in lines):
            return True
    return False


def watchers(world: World, side: str) -> list[Figure]:
    """The enemy's Markers, whatever they are, and those of its troopers that are awake."""
    return [
        enemy
        for enemy in world.enemies(side)
        if core.is_marker(enemy)
        or not (core.profile(world, enemy).is_deployable or orders.is_disconnected(world, enemy))
    ]


# Close calls


def asks_close_calls(world: World) -> bool:
    return world.setup.mode.at_table and world.setting("close_calls")


def _nudged(world: World, one: Figure, origin: str, two: Figure, target: str) -> Iterator[tuple[bool, bool, bool]]:
    """Measure a line as it is, and with either end moved half an inch to either side where a base fits."""
    near, far = parts.xy(origin), parts.xy(target)
    gap = math.dist(near, far) or 1
    dx, dy = (far[1] - near[1]) / gap * DOUBT, (near[0] - far[0]) / gap * DOUBT

    def is_as_good(figure: Figure, at: Point, moved: Point) -> bool:
        levels = (core.level(world, figure, parts.location(*point)) for point in (at, moved))
        return moving.fits(world, figure, moved) and len(set(levels)) == 1

    yield _measured(world, one, near, two, far)
    for sign in (1, -1):
        if is_as_good(one, near, moved := (near[0] + sign * dx, near[1] + sign * dy)):
            yield _measured(world, one, moved, two, far)
        if is_as_good(two, far, moved := (far[0] + sign * dx, far[1] + sign * dy)):
            yield _measured(world, one, near, two, moved)


def close_call(world: World, key: str, prompt: str, ours: bool) -> Choose:
    """A question about what is too close for OpFor to measure. `ours` is OpFor's own answer, and the default."""
    return core.yes_or_no(world, f"call:{key}", f"Too close to call. {prompt}", core.YES if ours else core.NO)


def ask(draft: Draft, key: str, prompt: str, ours: bool) -> bool:
    return draft.ask(close_call(draft, key, prompt, ours)) == core.YES


def settle_sight(draft: Draft, watcher: Figure, mover: Figure, points: Sequence[str]) -> None:
    """Ask the player if two figures see each other, unless some point of the move settles it."""
    here, doubtful, limit = watcher.location, [], draft.setting("sight_limit")
    for at in points if asks_close_calls(draft) else ():
        if (called := recorded_call(draft, SEEN, here, at)) is not None:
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
        answer = ask(draft, f"{SEEN}:{watcher.id}", prompt, any(ours for _, ours in doubtful))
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
    if recorded_call(draft, COVER, *ends) is None and (
        len(covers) != 1 or _nearly_in_cover(draft, shooter, target, found)
    ):
        prompt = f"Does {whom} have Partial Cover from {draft.who(shooter)}?"
        found = found._replace(cover=ask(draft, f"{COVER}:{target.id}", prompt, found.cover))
        draft.set(CALLS, (*draft[CALLS], (COVER, *ends, float(found.cover))))
    limit = next((limit for limit in limits if abs(found.range - limit) < DOUBT), None)
    if limit and recorded_call(draft, RANGE, *ends) is None:
        prompt = f"Is {whom} within {limit} inches of {draft.who(shooter)}?"
        within = ask(draft, f"{RANGE}:{target.id}", prompt, found.range <= limit)
        found = found._replace(range=limit + 0.1 * (not within))
        draft.set(CALLS, (*draft[CALLS], (RANGE, *ends, found.range)))
    return found


def forget_stale_calls(draft: Draft) -> None:
    taken = {figure.at for figure in draft.on_board()} if draft[CALLS] else set()
    draft.set(CALLS, tuple(call for call in draft[CALLS] if call[1] in taken and call[2] in taken))
