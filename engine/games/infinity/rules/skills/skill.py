"""What every skill has, and the tasks that missions are made of."""

from collections.abc import Iterable, Sequence

from opfor.engine.core import Draft, Figure, Option, World
from opfor.engine.games.infinity.rules import core, orders, pools, rolls
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.orders import DODGE, IDLE, MOVE, RESET, Deed
from opfor.engine.tactics.actions import GO, Action, actions_in
from opfor.engine.tactics.orders import trying

BASIC, SHORT, LONG, FREE = "Basic Short Skill", "Short Skill", "Long Skill", "free"
AUTOMATIC = 100
"""A modifier to a `Task` that stands for success with no roll, whatever smaller ones are added to it."""
_IMPETUOUS_FIRST = MOVE, orders.JUMP, orders.CLIMB, "berserk", IDLE
_IMPETUOUS_SECOND = MOVE, orders.SHOOT, orders.THROW, orders.STRIKE, DODGE, IDLE

core.cite(
    "Trooper Activation",
    "An order is a Long Skill, or else Move, Discover or Idle and then any Short Skill or another of those. A Short "
    "Skill alone follows an Idle. Both halves happen at once.",
)


class Skill(Action):
    """A skill is declared, and then rolled with its `attempts` once the order is complete, or else `resolve`d."""

    length = SHORT
    as_aro = False
    """True if it may also be declared as an ARO."""
    is_attack = False
    in_close_combat = False
    """True if an Engaged trooper may declare it."""
    in_retreat = False
    """True if a trooper in Retreat! may."""
    reveals = True
    """False if a Marker may declare it and stay one."""
    wrong_target = ""
    """The reason given against a target that is not among its `targets`, or "" to accept any."""

    def length_for(self, world: World, figure: Figure) -> str:
        return self.length

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if figure.at and core.UNCONSCIOUS in figure.marks:
            return "it is unconscious"
        is_wrong = self.wrong_target and target not in self.targets(world, figure)
        return super().impossible(world, figure, target) or (self.wrong_target if is_wrong else None)

    def hindrance(self, world: World, figure: Figure) -> str | None:
        """The state that keeps a trooper from declaring it, in words, or None."""
        if self.length == FREE:
            return None
        ways_out = [
            do for state, do in ((core.IMMOBILIZED, DODGE), (core.IMMOBILIZED_B, RESET)) if state in figure.marks
        ]
        if ways_out and self.name not in (*ways_out, IDLE):
            return "it is Immobilized"
        if self.is_attack and core.STUNNED in figure.marks:
            return "it is Stunned"
        if not self.in_retreat and pools.is_retreating(world, figure):
            return "it is in Retreat!"
        return "it is in close combat" if not self.in_close_combat and orders.pinning(world, figure) else None

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        """The reason why the skill's requirements are not met, or None."""
        return None

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return self.hindrance(world, figure) or self.objection(world, figure, Deed(figure.id, self.name, target))

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return 0

    def shortfall(self, world: World, figure: Figure, cost: int) -> str | None:
        order, length = orders.current(world), self.length_for(world, figure)
        if length == FREE:
            return "an order is under way" if order.figure else None
        if not order.figure and not pools.orders_for(world, figure):
            return "it has no order to spend"
        if order.skills and (length == LONG or self.name in (orders.JUMP, orders.CLIMB)):
            return "that must be an order's first skill"
        is_allowed = self.name in (_IMPETUOUS_SECOND if order.skills else _IMPETUOUS_FIRST) or (
            self.name == orders.STRIKE and orders.engaged(world, figure)
        )
        return (
            "an Impetuous trooper must move, and then attack or Dodge"
            if world[orders.IMPETUOUS_PHASE] and not is_allowed
            else None
        )

    def completed(self, world: World, figure: Figure, deed: Deed) -> Deed:
        """A deed with whatever was left unsaid, such as its weapon."""
        return deed

    def deed_in_words(self, world: World, figure: Figure, deed: Deed) -> str:
        return self.words(world, figure, deed.target)

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        orders.declare(draft, deed)

    def attempts(self, world: World, figure: Figure, deed: Deed) -> Sequence[Attempt]:
        """Its rolls that another skill may oppose."""
        return ()

    def settle(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        """Ask the player about whatever is too close to call, before the dice are rolled."""

    def won(self, draft: Draft, figure: Figure, attempt: Attempt) -> None:
        """Apply a successful attempt that is no attack."""

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        """Carry out what is not among its `attempts`."""


def skill_named(world: World, do: str) -> Skill:
    skill = actions_in(world)[do]
    assert isinstance(skill, Skill)
    return skill


def deed_in(world: World, option: Option) -> Deed:
    """The deed in an order: "VERB TROOPER [TARGET] [WEAPON] [DETAIL...]"."""
    do = MOVE if option.do == GO else option.do
    figure, *rest = option.args
    target = rest.pop(0) if actions_in(world)[do].aim and rest else ""
    weapons = [word for word in rest if ":" not in word and "," not in word and word not in ("prone", "crawl")]
    return Deed(figure, do, target, "".join(weapons[:1]), tuple(word for word in rest if word not in weapons[:1]))


def as_option(deed: Deed, label: str = "") -> Option:
    words = deed.figure, deed.target, deed.weapon, *deed.details
    return Option(GO if deed.do == MOVE else deed.do, tuple(filter(None, words)), label=label)


def why_illegal(world: World, deed: Deed) -> str | None:
    """The reason why a deed breaks a rule, apart from the order that it costs, or None."""
    figure, skill = world.figures[deed.figure], skill_named(world, deed.do)
    reason = skill.impossible(world, figure, deed.target) or world.ban(figure, deed.do, deed.target)
    return reason or skill.hindrance(world, figure) or skill.objection(world, figure, deed)


def deed_fault(world: World, deed: Deed) -> str | None:
    """The reason why the active side may not declare a deed now, or None."""
    return skill_named(world, deed.do).shortfall(world, world.figures[deed.figure], 0) or why_illegal(world, deed)


def attempts_of(world: World, deed: Deed) -> Sequence[Attempt]:
    figure = world.standing(deed.figure)
    is_a_skill = deed.do not in (orders.NOTHING, orders.WAIT)
    return skill_named(world, deed.do).attempts(world, figure, deed) if figure and is_a_skill else ()


class Task(Skill):
    """A WIP roll in base contact with a figure of one of its `kinds`, most often a marker.

    A mission gives `does` ("activates {target}") and `succeed`. `unavailable` says why there is nothing to do there.
    """

    aim, friendly, is_attack = "figure", True, True
    kinds: tuple[str, ...] = ()
    specialists_only = True
    by_servant: tuple[str, ...] = ()
    """The kinds of Specialist, "doctor" or "engineer", that may do it through a Servant."""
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

    def named(self, world: World, thing: Figure) -> str:
        """The words for its target, as they go into `does`."""
        return world.who(thing)

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return None

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int:
        return self.wip_modifier + self.character_bonus * core.is_character(world, figure)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        raise NotImplementedError

    def fail(self, draft: Draft, figure: Figure, thing: Figure, by: int) -> None:
        """Resolve a failed roll. `by` is the Failure Category."""

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        return any(core.in_contact(world, figure._replace(at=at), thing) for at in orders.points_of(world, figure))

    def doer(self, world: World, figure: Figure) -> Figure:
        """The trooper whose skill and WIP count: the Controller of a Servant that may stand in for it."""
        master = (
            orders.controller(world, figure) if self.by_servant and core.profile(world, figure)["servant"] else None
        )
        return (
            master if master and master.at and any(core.profile(world, master)[k] for k in self.by_servant) else figure
        )

    def need(self, world: World, figure: Figure, thing: Figure) -> int | None:
        """The Success Value of its roll, or None if it needs none."""
        doer = self.doer(world, figure)
        modifier = self.modifier(world, doer, thing)
        return None if modifier > AUTOMATIC / 2 else core.profile(world, doer).wip + modifier

    def chance(self, world: World, figure: Figure, thing: Figure) -> float:
        need = self.need(world, figure, thing)
        return 1.0 if need is None else min(1.0, max(0, need) / 20)

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [thing.id for thing in core.of_type(world, *self.kinds)]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if target not in self.targets(world, figure):
            return "that is not what it is done to"
        return super().impossible(world, figure, target) or self.unavailable(world, figure, world.figures[target])

    def unfit(self, world: World, figure: Figure) -> str | None:
        """The reason why a trooper cannot do this task anywhere, or None."""
        return "it is no Specialist" if self.specialists_only and not core.is_specialist(world, figure) else None

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        reason = self.unfit(world, self.doer(world, figure))
        return reason or (None if self.is_near(world, figure, world.figures[deed.target]) else self.too_far)

    def words(self, world: World, figure: Figure, target: str) -> str:
        return trying(super().words(world, figure, target))

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        need, doer = self.need(draft, figure, thing := draft.figures[target]), self.doer(draft, figure)
        modifier = (need or 0) - core.profile(draft, doer).wip
        if need is not None and (by := rolls.check(draft, doer, need, f"WIP{modifier:+}" if modifier else "WIP")):
            self.fail(draft, figure, thing, by)
        else:
            self.succeed(draft, figure, thing)
