"""The skills that a trooper can declare, and the order that is being spent."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from opfor.engine.core import PUBLIC, RULING, STAND_IN, Draft, Figure, Tracker, World
from opfor.engine.core.events import Noted
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.infinity.rules import core, odds, pools, rolls, sight
from opfor.engine.games.infinity.rules.core import UNCONSCIOUS, rules
from opfor.engine.games.infinity.rules.rolls import Attempt
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.engine.tactics import harm
from opfor.engine.tactics.actions import Act, Action
from opfor.engine.tactics.orders import trying
from opfor.maps.table import parts

MOVE, SHOOT, STRIKE, DODGE, FACE = "move", "shoot", "strike", "dodge", "face"
AUTOMATIC = 100
"""A modifier to a `Task` that stands for success with no roll, whatever smaller ones are added to it."""


class Order(NamedTuple):
    """The order being spent: who has it, the points of its movement, its skills, and each reactor with its ARO."""

    figure: str = ""
    points: tuple[str, ...] = ()
    skills: tuple[Act, ...] = ()
    aros: tuple[tuple[str, str, str], ...] = ()

    @property
    def short_skill(self) -> Act | None:
        return next((skill for skill in self.skills if skill[0] != MOVE), None)


_ORDER = Tracker[tuple[object, ...]]("order", ())
_SMALL_CORRECTION = 2
"""The inches by which a correction may move the active trooper and leave its path standing."""


def current_order(world: World) -> Order:
    """The order being spent. If a correction has moved its trooper, the path ends there."""
    order = Order(*world[_ORDER])  # type: ignore[arg-type]
    if not (figure := world.standing(order.figure)) or figure.at in order.points:
        return order
    is_small = any(math.dist(core.point(figure), parts.xy(at)) <= _SMALL_CORRECTION for at in order.points)
    return order._replace(points=(*order.points[:-1] * is_small, figure.location))


def set_current(draft: Draft, order: Order | None) -> None:
    draft.set(_ORDER, tuple(order or ()))


def points_of(world: World, figure: Figure) -> tuple[str, ...]:
    """The points that a figure is on during the current order."""
    order = current_order(world)
    return order.points if order.figure == figure.id else figure.footprint


def is_reacting(world: World, figure: Figure) -> bool:
    """True during another trooper's order."""
    return current_order(world).figure not in ("", figure.id)


def foes(world: World, figure: Figure) -> list[Figure]:
    """The figures that a trooper may shoot at, conscious or not."""
    return [f for f in world.on_board() if f.side != figure.side and not core.role(world, f)]


def engaged(world: World, figure: Figure) -> list[Figure]:
    return [f for f in foes(world, figure) if UNCONSCIOUS not in f.marks and core.in_contact(world, figure, f)]


def moves_left(world: World, figure: Figure) -> list[int]:
    """The inches of each Move that the order still has room for."""
    order = current_order(world)
    made = [do for do, _ in order.skills] if order.figure == figure.id else []
    return [world.stat(figure, "mov1"), world.stat(figure, "mov2")][made.count(MOVE) :][: 2 - len(made)]


def best_shot(world: World, shooter: Figure, target: Figure, *, aro: bool) -> Attempt | None:
    """A shooter's best shot, from or at any point of the active trooper's move."""
    if aro:
        lines = sight.lines_to(world, shooter, target, points_of(world, target))
    else:
        lines = [line.reversed for line in sight.lines_to(world, target, shooter, points_of(world, shooter), arc=False)]
    shots = (found for line in lines if (found := rolls.shot(world, shooter, target, line, aro=aro)))
    return max(shots, key=lambda shot: (shot.need, shot.burst, bool(shot.line and shot.line.own_cover)), default=None)


class Skill(Action):
    """A Short Skill, unless it is `movement`. `perform` only declares it, and `resolve` rolls for it."""

    movement = False
    as_aro = False
    """True if it may also be declared as an ARO."""
    wrong_target = ""
    """The reason given against a target that is not among its `targets`, or "" to accept any."""

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if figure.at and not core.is_able(figure):
            return f"it is {'unconscious' if UNCONSCIOUS in figure.marks else 'immobilized'}"
        is_wrong = self.wrong_target and target not in self.targets(world, figure)
        return super().impossible(world, figure, target) or (self.wrong_target if is_wrong else None)

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return 0

    def shortfall(self, world: World, figure: Figure, cost: int) -> str | None:
        order = current_order(world)
        if not order.figure and not pools.orders_for(world, figure):
            return "it has no order to spend"
        if self.movement:
            return None
        if world[pools.RETREATING] and self.name != DODGE and not world.base(figure, "courage"):
            return "it is in Retreat!"
        return "an order has one Short Skill at most" if order.short_skill else None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        order = current_order(draft)
        set_current(draft, order._replace(skills=(*order.skills, (self.name, target))))

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        """Roll for the skill, once the order is fully declared. Attacks and Dodges are rolled together instead."""


@rules.action
class Shoot(Skill):
    name, source, aim, help = SHOOT, PUBLIC, "figure", "make a BS Attack, with its whole Burst"
    does, needs_sight = "shoots at {target}", True
    wrong_target = "that is nobody that it can shoot"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [foe.id for foe in foes(world, figure)] if rolls.weapon_of(world, figure) else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if engaged(world, figure):
            return "it is in close combat"
        shot = best_shot(world, figure, world.figures[target], aro=False)
        return None if shot else "that is out of its sight or range"

    def odds(self, world: World, figure: Figure, target: str) -> Sequence[float]:
        """The odds against the ARO that the target has declared, or else against its best shot."""
        victim = world.figures[target]
        shot, reply = best_shot(world, figure, victim, aro=False), _expected_aro(world, victim, SHOOT)
        none, *some = shot.wounds(reply_to(world, shot, victim, reply)) if shot else (1.0,)
        return (none, 0.0, *some) if shot and rolls.shocks(world, shot) else (none, *some)


def reply_to(world: World, shot: Attempt, target: Figure, aro: str) -> Attempt | None:
    """The roll with which a target opposes an attack, or None if its ARO does not oppose it."""
    shooter = world.figures[shot.figure]
    if aro == SHOOT and shot.line and sight.in_arc(world, target, shot.line.origin, core.radius(world, shooter)):
        return rolls.shot(world, target, shooter, shot.line.reversed, aro=True)
    if aro == STRIKE and target.side != NEUTRAL:
        return rolls.cc_attack(world, target, shooter)
    return rolls.dodge(world, target) if aro == DODGE else None


def _expected_aro(world: World, target: Figure, likely: str) -> str:
    """The ARO that a target has declared or, before the order's first skill, the `likely` one."""
    order = current_order(world)
    declared = {name: do for name, do, _ in order.aros}
    return declared.get(target.id, likely if core.is_able(target) and not order.skills else "")


rules.note("A shooter picks the point of a move that suits it. Face to face, both use the active trooper's.", RULING)


@rules.action
class Strike(Skill):
    """In base contact, a trooper may make a CC Attack, and cannot shoot."""

    name, source, aim, help = STRIKE, STAND_IN, "figure", "make a CC Attack"
    does = "attacks {target} in close combat"
    wrong_target = "that is nobody that it can attack"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        prey = InfinitySpec.of(world).may_be_struck
        return [f.id for f in (*foes(world, figure), *(f for f in world.on_board(NEUTRAL) if f.id in prey))]

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if core.in_contact(world, figure, world.figures[target]) else "that is not in base contact"

    def odds(self, world: World, figure: Figure, target: str) -> Sequence[float]:
        """The odds against the ARO that the target has declared, or else its CC Attack or Electric Pulse."""
        victim = world.figures[target]
        blow = rolls.cc_attack(world, figure, victim)
        reply = _expected_aro(world, victim, "" if core.role(world, victim) else STRIKE)
        if reply == STRIKE and victim.side == NEUTRAL:
            return odds.wounds_against_fixed(blow.need, rolls.PULSE, odds.failed_save_chance(blow.damage, blow.arm))
        return blow.wounds(reply_to(world, blow, victim, reply))


@rules.action
class Dodge(Skill):
    name, source, help, does = DODGE, PUBLIC, "oppose every attack of this order with PH", "dodges"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if current_order(world).aros else "nobody is attacking it"


class Task(Skill):
    """A WIP roll in base contact with a figure of one of its `kinds`, most often a marker.

    A mission gives `does` ("activates {target}") and `succeed`. `unavailable` says why there is nothing to do there.
    """

    aim, friendly = "figure", True
    kinds: tuple[str, ...] = ()
    specialists_only = True
    too_far = "that is not in base contact"
    wip_modifier = 0
    """What is added to WIP. With `AUTOMATIC` there is no roll."""
    character_bonus = 0
    """What a side's character adds to that in Narrative Mode."""
    is_personal = False
    """True if it matters which of a side's troopers did it, so that quick play asks."""
    failure_counts = False
    """True if a failed roll changes what OpFor keeps, so that quick play takes a report of one."""
    any_one = ""
    """The words for its target, if it makes no difference which that is."""

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return None

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int:
        return self.wip_modifier + self.character_bonus * core.is_character(world, figure)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        raise NotImplementedError

    def fail(self, draft: Draft, figure: Figure, thing: Figure, by: int) -> None:
        """Resolve a failed roll. `by` is the Failure Category."""

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        return core.in_contact(world, figure, thing)

    def chance(self, world: World, figure: Figure, thing: Figure) -> float:
        modifier = self.modifier(world, figure, thing)
        return 1.0 if modifier > AUTOMATIC / 2 else min(1.0, max(0, world.base(figure, "wip") + modifier) / 20)

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [thing.id for thing in core.of_type(world, *self.kinds)]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if target not in self.targets(world, figure):
            return "that is not what it is done to"
        return super().impossible(world, figure, target) or self.unavailable(world, figure, world.figures[target])

    def unfit(self, world: World, figure: Figure) -> str | None:
        """The reason why a trooper cannot do this task anywhere, or None."""
        return "it is no Specialist" if self.specialists_only and not core.is_specialist(world, figure) else None

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        near = self.is_near(world, figure, world.figures[target])
        return self.unfit(world, figure) or (None if near else self.too_far)

    def words(self, world: World, figure: Figure, target: str) -> str:
        return trying(super().words(world, figure, target))

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        modifier = self.modifier(draft, figure, thing := draft.figures[target])
        need, purpose = draft.base(figure, "wip") + modifier, f"WIP{modifier:+}" if modifier else "WIP"
        failed_by = 0 if modifier > AUTOMATIC / 2 else rolls.check(draft, figure, need, purpose)
        if failed_by:
            self.fail(draft, figure, thing, failed_by)
        else:
            self.succeed(draft, figure, thing)


@rules.action
class Treat(Task):
    """A Doctor, or for a trooper with STR an Engineer, revives an unconscious friend in contact on a WIP roll. An
    Engineer frees an immobilized friend in the same way."""

    name, source, does, help = "treat", PUBLIC, "treats {target}", "revive an unconscious friend, or free one"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        mends = world.base(figure, "specialist") == "engineer"
        friends = world.on_board(figure.side)
        fallen = [f.id for f in friends if UNCONSCIOUS in f.marks and core.has_structure(world, f) == mends]
        held = [f.id for f in friends if core.IMMOBILIZED in f.marks and UNCONSCIOUS not in f.marks]
        return fallen + held if mends else fallen

    def unfit(self, world: World, figure: Figure) -> str | None:
        return None if world.base(figure, "specialist") in ("doctor", "engineer") else "it is no Doctor or Engineer"

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        if UNCONSCIOUS in thing.marks:
            draft.update(thing.id, wounds=draft.base(thing, "w") - 1)
        draft.mark(thing.id, **{UNCONSCIOUS if UNCONSCIOUS in thing.marks else core.IMMOBILIZED: 0})
        draft.emit(Noted(f"{draft.who(thing)} is back on its feet.", PUBLIC))

    def fail(self, draft: Draft, figure: Figure, thing: Figure, by: int) -> None:
        if UNCONSCIOUS in thing.marks:
            draft.emit(Noted("A failed treatment kills the patient.", STAND_IN))
            harm.kill(draft, thing.id, "a failed treatment")


rules.note("A failed roll to revive a trooper kills it.", STAND_IN)


@rules.action
class Face(Skill):
    """A trooper ends a move facing the enemy. Turn it otherwise for free."""

    name, source, aim, movement, help = FACE, RULING, "facing", True, "turn a trooper that has just moved"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [facing for facing in parts.FACINGS if facing != figure.facing]

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if world[LAST] == figure.id else "only the trooper that has just had an order may"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"faces {parts.in_words(target)}"


LAST = Tracker[str]("last", "")
"""The trooper that has, or has just had, an order."""
