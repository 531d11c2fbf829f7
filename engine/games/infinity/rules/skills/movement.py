"""Move, Climb, Jump, Cautious Movement, and the skills that do nothing."""

import math
from collections.abc import Iterable, Sequence

from opfor.engine.core import PUBLIC, RULING, Draft, Figure, World
from opfor.engine.core.events import Warned
from opfor.engine.games.infinity.rules import (
    civilians,
    core,
    directions,
    fireteams,
    hacking,
    moving,
    orders,
    roster,
    sight,
)
from opfor.engine.games.infinity.rules.core import PRONE, rules
from opfor.engine.games.infinity.rules.moving import SLACK, Way
from opfor.engine.games.infinity.rules.orders import CAUTIOUS, CLIMB, FACE, IDLE, JUMP, MOVE, Deed
from opfor.engine.games.infinity.rules.skills.skill import BASIC, FREE, LONG, Skill, skill_named
from opfor.engine.tactics.corrections import shift_warning
from opfor.maps.table import parts
from opfor.maps.table.routes import length

_FULL_MOVE = 0.75
"""The inches by which an Impetuous move may fall short, since a base must end where it fits."""

core.cite(
    "Impetuous",
    "Before its side's other orders, an Impetuous trooper may have a free one. It must move its whole MOV into contact "
    "with an enemy, or else toward the enemy's Deployment Zone.",
)


def travel(draft: Draft, figure: Figure, way: Way, verb: str, details: Sequence[str] = ()) -> None:
    """Take an activated trooper along a way, which is added to its path. Touching an enemy reveals a Marker."""
    figure = draft.mark(figure.id, **{PRONE: int("prone" in details or "crawl" in details)})
    points = (*orders.points_of(draft, figure), *moving.samples(way.points))
    order = orders.current(draft).with_path(figure.id, tuple(dict.fromkeys(points)))
    orders.set_current(draft, order._replace(upright=(*order.upright, *[figure.id] * ("crawl" not in details))))
    figure = directions.walk(draft, figure, way.points, verb)
    civilians.follow(draft, figure)
    models = (enemy for enemy in core.troopers(draft, core.other(figure.side)) if not core.is_marker(enemy))
    if core.is_marker(figure) and any(core.in_contact(draft, figure, enemy) for enemy in models):
        roster.reveal(draft, figure.id)


def _within_a_rush(world: World, figure: Figure, inches: float) -> Figure | None:
    """An enemy model that a trooper could be Engaged with after walking so far."""
    for enemy in world.enemies(figure.side):
        if core.is_marker(enemy) or core.gap(world, figure, enemy) > inches:
            continue
        for at in moving.beside(world, figure, enemy):
            way = moving.path(world, figure, at)
            is_open = way and length(way) <= inches and not moving.hindrance(world, figure, way)
            if is_open and orders.engaged(world, figure._replace(at=at)):
                return enemy
    return None


class Movement(Skill):
    source, aim, announced, reveals, in_retreat = PUBLIC, "square", False, False, True
    verb = "moves "

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return ()

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) or (None if world.board.has(target) else "that is no point")

    def reach(self, world: World, figure: Figure) -> float:
        raise NotImplementedError

    def way(self, world: World, figure: Figure, deed: Deed) -> Way | None:
        """The way to the deed's point, by any others that it names."""
        points, inches, rise = [core.point(figure)], 0.0, 0.0
        for stop in (*filter(world.board.has, deed.details), deed.target):
            if not (leg := moving.way_to(world, figure._replace(at=parts.location(*points[-1])), stop)):
                return None
            points, inches, rise = [*points, *leg.points[1:]], inches + leg.inches, rise + leg.rise
        return Way(points, inches * (1 + ("crawl" in deed.details)), rise)

    def manner(self, world: World, figure: Figure, way: Way) -> str | None:
        """The reason why this skill cannot take that way, or None."""
        climbs = core.profile(world, figure)["climbing_plus"]
        return "that is at another height, so it must climb or jump" if way.rise and not climbs else None

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if {"prone", "crawl"} & {*deed.details} and not (core.profile(world, figure).goes_prone and self.name != JUMP):
            return "it cannot go Prone"
        if reason := moving.obstruction(world, figure, parts.xy(deed.target)):
            return reason
        if not (way := self.way(world, figure, deed)) or way.inches == math.inf:
            return "there is no way there for its base"
        if way.inches > (most := self.reach(world, figure)) + SLACK:
            return f"that is {way.inches:.1f} inches, and it has {most:g}"
        reason = self.manner(world, figure, way) or moving.hindrance(world, figure, way.points)
        return reason or (self._why_not_headlong(world, figure, deed, way) if world[orders.IMPETUOUS_PHASE] else None)

    def _why_not_headlong(self, world: World, figure: Figure, deed: Deed, way: Way) -> str | None:
        there, moves = figure._replace(at=deed.target), moving.moves_left(world, figure)
        if "prone" in deed.details or "crawl" in deed.details:
            return "an Impetuous trooper stays on its feet"
        if orders.engaged(world, there):
            return None
        if self.name == MOVE and (prey := _within_a_rush(world, figure, moves[0])):
            return f"an Impetuous trooper must reach an enemy if it can, and it can reach {world.who(prey)}"
        if core.is_in_deployment_zone(world, there, core.other(figure.side)):
            return None
        gain = (way.points[0][1] - way.points[-1][1]) * (1 if figure.side == core.SIDE_A else -1)
        is_full = self.name != MOVE or any(
            0 <= most + SLACK - way.inches <= _FULL_MOVE for most in (moves[0], sum(moves))
        )
        return None if is_full and gain > 0 else "an Impetuous trooper must move its whole MOV toward the enemy"

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        at = moving.clear_of_terrain(draft, figure, deed.target)
        if warning := shift_warning(draft, figure._replace(at=at), deed.target):
            draft.emit(Warned(warning))
        straight = core.point(figure), parts.xy(at)
        way = self.way(draft, figure, deed._replace(target=at))
        way = way if way and way.inches < math.inf else Way(straight, length(straight))
        order = orders.current(draft)
        if order.is_a_long_move or (self.length_for(draft, figure) == LONG and self.name != CAUTIOUS):
            figure = roster.reveal(draft, figure.id)
        is_double = (
            self.name == MOVE and len(order.skills) == 1 and way.inches > moving.allowance(draft, figure)[0] + SLACK
        )
        exposed = (*order.exposed, figure.id) if self.name in (JUMP, CLIMB) else order.exposed
        orders.set_current(draft, order._replace(skills=(*order.skills, *[MOVE] * is_double), exposed=exposed))
        verb = "climbs " if way.rise and self.name == MOVE else "crawls " if "crawl" in deed.details else self.verb
        travel(draft, figure, way, verb, deed.details)


@rules.action
class Move(Movement):
    """A Move goes up to the first MOV, and a second Move up to the second. With Climbing Plus it may go up and down
    walls. (N5: Move)"""

    name, length, does = MOVE, BASIC, "moves to {target}"
    help = "move there; a long way is both Moves. Add 'prone' to end Prone, 'crawl', or 'via POINT'"

    def reach(self, world: World, figure: Figure) -> float:
        return sum(moving.moves_left(world, figure))

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        is_pointless = deed.target == figure.at and not deed.details and PRONE not in figure.marks
        return "it is already there" if is_pointless else super().objection(world, figure, deed)


@rules.action
class Climb(Movement):
    """A trooper that touches a wall climbs it with a Long Skill, up to its first MOV and 2 inches. With Climbing Plus
    that is an order's first half. (N5: Climb)"""

    name, length, does, verb, in_retreat = CLIMB, LONG, "climbs to {target}", "climbs ", False
    help = "climb the wall that it touches, up or down"

    def length_for(self, world: World, figure: Figure) -> str:
        return BASIC if core.profile(world, figure)["climbing_plus"] else LONG

    def reach(self, world: World, figure: Figure) -> float:
        return moving.allowance(world, figure)[0] + (core.profile(world, figure)["climb_inches"] or 2)

    def manner(self, world: World, figure: Figure, way: Way) -> str | None:
        if core.profile(world, figure)["motorcycle"]:
            return "a Motorcycle cannot climb"
        is_a_wall = way.rise and way.inches - way.rise <= 2 * core.radius(world, figure) + 1
        return None if is_a_wall else "a climb goes from the foot of a wall to the edge of its top, or back"


@rules.action
class Jump(Movement):
    """A jump is a Long Skill of up to the first MOV and 2 inches, over whatever is between, and has no cover. With
    Super-Jump it is an order's first half, or else goes 2 inches further. (N5: Jump)"""

    name, length, does, verb, in_retreat = JUMP, LONG, "jumps to {target}", "jumps ", False
    help = "jump there"

    def length_for(self, world: World, figure: Figure) -> str:
        return BASIC if core.profile(world, figure)["super_jump"] else LONG

    def _usual_reach(self, world: World, figure: Figure) -> int:
        return moving.allowance(world, figure)[0] + (core.profile(world, figure)["jump_inches"] or 2)

    def reach(self, world: World, figure: Figure) -> float:
        further = moving.allowance(world, figure)[0] + 4 * core.profile(world, figure)["super_jump"]
        return max(further, self._usual_reach(world, figure))

    def way(self, world: World, figure: Figure, deed: Deed) -> Way | None:
        return moving.leap(world, figure, deed.target)

    def manner(self, world: World, figure: Figure, way: Way) -> str | None:
        is_upward = core.level(world, figure, parts.location(*way.points[-1])) > core.level(world, figure)
        return "a Motorcycle cannot jump upward" if is_upward and core.profile(world, figure)["motorcycle"] else None

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        order = orders.current(draft)
        if moving.leap(draft, figure, deed.target).inches > self._usual_reach(draft, figure) + SLACK:
            orders.set_current(draft, order._replace(skills=(JUMP, JUMP)))
        super().declare(draft, figure, deed)


@rules.action
class CautiousMovement(Movement):
    """Cautious Movement is a Long Skill of up to the first MOV. It gives no ARO if it starts and ends out of every
    enemy's sight and, without Stealth, Zone of Control. (N5: Cautious Movement)"""

    name, length, does, verb = CAUTIOUS, LONG, "moves cautiously to {target}", "moves cautiously "
    help = "cross a gap unseen, with Cautious Movement"

    def reach(self, world: World, figure: Figure) -> float:
        return moving.allowance(world, figure)[0]

    def manner(self, world: World, figure: Figure, way: Way) -> str | None:
        own = core.profile(world, figure)
        if not own.goes_prone or own.troop == "REM" or core.TARGETED in figure.marks:
            return "it cannot move cautiously"
        return super().manner(world, figure, way)

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        is_unnoticed = not any(is_noticed(draft, figure._replace(at=at)) for at in (figure.location, deed.target))
        orders.set_current(draft, orders.current(draft)._replace(unnoticed=is_unnoticed))
        super().declare(draft, figure, deed)


def is_stealthy(world: World, figure: Figure, enemy: Figure) -> bool:
    theirs = core.profile(world, enemy)
    is_sensed = theirs["combat_instinct"] or fireteams.has_sixth_sense(world, enemy) or theirs.is_deployable
    return bool(core.profile(world, figure)["stealth"] and core.TARGETED not in figure.marks and not is_sensed)


def is_noticed(world: World, figure: Figure) -> bool:
    """True if Cautious Movement cannot start or end where a figure is. What an enemy Marker is makes no difference."""
    world = world.seen_by(figure.side)
    is_hackable = core.profile(world, figure).hackable and not core.is_marker(figure)
    for enemy in (enemy for enemy in sight.watchers(world, figure.side) if not is_stealthy(world, figure, enemy)):
        is_a_threat = is_hackable and core.profile(world, enemy).programs
        hacks = is_a_threat and hacking.firewall_on_the_way(world, enemy, figure) is not None
        if hacks or core.in_zone_of_control(world, enemy, figure):
            return True
    return sight.is_watched(world, figure, figure.location)


@rules.action
class Idle(Skill):
    name, source, length, does, help = IDLE, PUBLIC, BASIC, "stays where it is", "do nothing yet, and see the AROs"
    reveals, in_retreat, in_close_combat, announced = False, True, True, False

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        move, order = skill_named(world, MOVE), orders.current(world)
        if not world[orders.IMPETUOUS_PHASE] or order.skills or move.hindrance(world, figure):
            return None
        if core.is_in_deployment_zone(world, figure, core.other(figure.side)):
            return None
        (x, y), inches = core.point(figure), moving.allowance(world, figure)[0] - 0.1
        ends = (parts.location(x + dx * inches, y + dy * inches) for dx, dy in map(parts.ahead, parts.FACINGS))
        can_go = any(
            world.board.has(at) and not move.objection(world, figure, Deed(figure.id, MOVE, at)) for at in ends
        )
        return "an Impetuous trooper must move first" if can_go or _within_a_rush(world, figure, inches) else None

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        pass


@rules.action
class Face(Skill):
    """A trooper ends a move facing the enemy. Turn it otherwise for free."""

    name, source, aim, length, help = FACE, RULING, "facing", FREE, "turn a trooper that has just moved"
    announced = False

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [facing for facing in parts.FACINGS if facing != figure.facing]

    def shortfall(self, world: World, figure: Figure, cost: int) -> str | None:
        return None

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        last = world.figures.get(world[orders.LAST])
        has_moved = last and figure.id in (member.id for member in fireteams.members(world, last))
        return None if has_moved else "only a trooper that has just had an order may"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"faces {parts.in_words(target)}"

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        draft.update(figure.id, facing=deed.target)
