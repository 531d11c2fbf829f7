"""Who is under a template."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from opfor.engine.core import Draft, Figure, World
from opfor.engine.games.infinity.army.weapons import LARGE, Weapon
from opfor.engine.games.infinity.rules import core, orders, sight
from opfor.maps.table import parts
from opfor.maps.table.parts import Body
from opfor.maps.table.templates import gap_to_teardrop

_TURNS = 0, 0.08, -0.08, 0.16, -0.16
"""The angles by which a teardrop is tried to either side of its Main Target."""

core.cite(
    "Template Weapons and Equipment",
    "A template affects all who touch it at any point of the order, unless terrain wholly hides them from its focus. "
    "Cover adds nothing to their saves. One that would affect a friend or a civilian cannot be used.",
)


class Placing(NamedTuple):
    """A template as it is laid. `gaps` has how far outside it each figure near it is, in inches."""

    focus: str
    gaps: dict[str, float]

    @property
    def victims(self) -> list[str]:
        return [name for name, gap in self.gaps.items() if gap <= 0]


def teardrop_size(world: World, weapon: Weapon) -> tuple[float, float]:
    size = "large_" * (weapon.direct_template == LARGE)
    return world.setting(f"{size}teardrop_length") / 25.4, world.setting(f"{size}teardrop_width") / 25.4


def circle_radius(world: World) -> float:
    return parts.radius(world.data.stats[sight.SMOKE]["base"])


def _exposed(world: World, focus: Body, reach: float, spared: str) -> Iterator[tuple[Figure, list[Body]]]:
    """Each figure near a template's focus, with the points of its movement that terrain does not hide from there."""
    view = core.table(world).sight(world.closed)
    for figure in world.on_board():
        if figure.id != spared and core.role(world, figure) != core.PROP:
            near = [at for at in orders.points_of(world, figure) if math.dist(focus.at, parts.xy(at)) < reach + 2]
            bodies = tuple(core.body(world, orders.at_its_tallest(world, figure), at) for at in near)
            seen = (
                [body for body, own in zip(bodies, view.along(focus, bodies), strict=True) if own.lines] if near else []
            )
            if seen:
                yield figure, seen


def _placing(world: World, focus: str, gaps: dict[str, float]) -> Placing:
    """A placing, with the player's word where they have given it. It covers all of a close combat, or none."""
    for name in gaps:
        if (said := sight.recorded_call(world, sight.TEMPLATE, focus, world.figures[name].location)) is not None:
            gaps[name] = -1 if said else 1
    fights = (foe for name, gap in gaps.items() if gap <= 0 for foe in orders.engaged(world, world.figures[name]))
    return Placing(focus, gaps | {foe.id: -1 for foe in list(fights) if foe.id in gaps})


def teardrops(world: World, user: Figure, weapon: Weapon, target: Figure) -> Iterator[Placing]:
    """The ways to lay a Direct Template on a target, from any point of the user's movement."""
    (length, width), targets = teardrop_size(world, weapon), orders.points_of(world, target)
    for at in orders.points_of(world, user):
        if all(parts.apart(at, there) > length + 3 for there in targets):
            continue
        body = core.body(world, user, at)
        near = dict(
            _by_id(_exposed(world, body._replace(top=max(body.top, body.foot + 1)), length + body.radius, user.id))
        )
        for aim, turn in ((aim, turn) for aim in near.get(target.id, ()) for turn in _TURNS):
            heading = math.atan2(aim.at[1] - body.at[1], aim.at[0] - body.at[0]) + turn
            tip = body.at[0] + body.radius * math.cos(heading), body.at[1] + body.radius * math.sin(heading)
            reach = math.sqrt(max(width**2, length**2 - max(0, aim.foot - body.top, body.foot - aim.top) ** 2))
            gaps = {
                name: min(gap_to_teardrop(other.at, tip, heading, reach, width) - other.radius for other in bodies)
                for name, bodies in near.items()
            }
            yield _placing(world, at, gaps)


def _by_id(found: Iterator[tuple[Figure, list[Body]]]) -> Iterator[tuple[str, list[Body]]]:
    return ((figure.id, bodies) for figure, bodies in found)


def circle(world: World, at: str, level: float, spared: str = "") -> Placing:
    radius, focus = circle_radius(world), Body(parts.xy(at), 0.05, level, level + 0.3)
    near = _by_id(_exposed(world, focus, radius, spared))
    return _placing(
        world, at, {name: min(core.between(focus, body) for body in bodies) - radius for name, bodies in near}
    )


def is_allowed(world: World, user: Figure, placing: Placing) -> bool:
    """False if it covers a friend, a civilian, or an Impersonation Marker, which passes for a friend."""
    for victim in (world.figures[name] for name in placing.victims):
        is_a_friend = victim.side == user.side and not core.profile(world, victim).is_deployable
        if is_a_friend or core.role(world, victim) or core.IMPERSONATING in victim.marks:
            return False
    return True


def best(world: World, user: Figure, placings: Iterator[Placing], target: Figure) -> Placing | None:
    """The allowed placing that covers a target, and as many other standing enemies as can be."""
    allowed = (p for p in placings if p.gaps.get(target.id, 1) <= 0 and is_allowed(world, user, p))

    def merit(placing: Placing) -> tuple[int, float]:
        standing = sum(core.UNCONSCIOUS not in world.figures[name].marks for name in placing.victims)
        return standing, -placing.gaps[target.id]

    return max(allowed, key=merit, default=None)


def settle(draft: Draft, whose: str, placing: Placing) -> None:
    """Ask the player about each figure that is within half an inch of a template's edge."""
    for name, gap in placing.gaps.items() if sight.asks_close_calls(draft) else ():
        if (figure := draft.standing(name)) and abs(gap) < sight.DOUBT:
            prompt = f"Does the template of {whose} touch {draft.who(figure)}?"
            is_under = sight.ask(draft, f"{sight.TEMPLATE}:{name}", prompt, gap <= 0)
            call = sight.TEMPLATE, placing.focus, figure.location, float(is_under)
            draft.set(sight.CALLS, (*draft[sight.CALLS], call))
