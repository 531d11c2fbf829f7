"""Mines that belong to neither side. A mission adds these `rules` to its own.

A Mine that is set off is listed among the order's AROs, so that the active trooper may still Dodge it.
"""

from collections.abc import Iterable

from opfor.engine.core import PRINTED, PUBLIC, RULING, STAND_IN, Draft, Figure, Rules, Tracker, World
from opfor.engine.core.events import Acted, Event, Noted
from opfor.engine.core.figures import DEAD, NEUTRAL
from opfor.engine.games.infinity.rules import aros, civilians, core, quick, rolls, sight, skills, states
from opfor.engine.games.infinity.rules.resolving import Resolving
from opfor.engine.games.infinity.rules.skills import DODGE, Skill
from opfor.engine.games.infinity.rules.special import hazards
from opfor.engine.tactics.actions import actions_in
from opfor.maps.table import parts, templates

rules = Rules()

MINE, DISCOVERED, DETONATE, CLEAR = "mine", "discovered", "detonate", "clear"
DODGING, CAMOUFLAGE = -3, -3
_OUT_OF_REACH = Tracker[tuple[tuple[str, str], ...]]("out-of-reach", ())
"""Each Mine, and a point that the player has said it does not reach."""
_SET_OFF_AT = Tracker[tuple[tuple[str, str], ...]]("set-off-at", ())
"""Each Mine that has been set off, and the point that its template is laid toward."""


def reach(world: World) -> float:
    """The inches that a Mine's template reaches from its edge."""
    return float(world.setting("teardrop_length") / 25.4)


def _is_open_to(world: World, mine: Figure, figure: Figure, at: str) -> bool:
    """True if a figure at a point is out of Total Cover from a Mine. Only terrain stops a template."""
    ends = core.point(mine), core.radius(world, mine), parts.xy(at), core.radius(world, figure)
    return bool(core.table(world).sight(world.closed).between(*ends).lines)


def _under_the_template(world: World, mine: Figure, toward: str, among: Iterable[Figure]) -> list[Figure]:
    length, width = reach(world) + core.radius(world, mine), world.setting("teardrop_width") / 25.4
    template = templates.teardrop(core.point(mine), parts.xy(toward), length, width)
    return [
        figure
        for figure in among
        if templates.covers(template, core.point(figure), core.radius(world, figure))
        and _is_open_to(world, mine, figure, figure.location)
    ]


def threatens(world: World, trooper: Figure) -> bool:
    """True if a trooper has set a Mine off in the current order."""
    return any((aro, aimed) == (DETONATE, trooper.id) for _, aro, aimed in skills.current_order(world).aros)


@rules.on(Acted, Resolving, source=PRINTED, when=lambda world, _: core.of_type(world, MINE), quick=False)
def mines_go_off(draft: Draft, event: Event) -> None:
    """The Anti-intruder Mines treat the troopers of both sides as enemies, but not Candy Double or an HVT."""
    for mine in core.of_type(draft, MINE):
        for trooper in hazards.acting(draft):
            order = skills.current_order(draft)
            if all(name != mine.id for name, _, _ in order.aros) and (at := _trigger_point(draft, mine, trooper)):
                skills.set_current(draft, order._replace(aros=(*order.aros, (mine.id, DETONATE, trooper.id))))
                draft.set(_SET_OFF_AT, (*draft[_SET_OFF_AT], (mine.id, at)))
                draft.emit(Noted(f"{draft.who(trooper)} sets off {draft.who(mine)}.", PUBLIC))


quick.leave_to_the_player(
    rules, "The Mines go off at the troopers of both sides, but never so as to catch a civilian.", PRINTED
)


def _trigger_point(draft: Draft, mine: Figure, trooper: Figure) -> str | None:
    """The point of its order or ARO at which a trooper sets a Mine off, or None."""
    doubt = sight.DOUBT * sight.asks_close_calls(draft)
    path = skills.points_of(draft, trooper)
    beyond = {at: core.gap(draft, mine, trooper._replace(at=at)) - reach(draft) for at in path}
    points = [
        at
        for at, inches in beyond.items()
        if inches <= doubt and (mine.id, at) not in draft[_OUT_OF_REACH] and _is_open_to(draft, mine, trooper, at)
    ]
    spared = [at for at in points if _would_catch_a_civilian(draft, mine, trooper, at)]
    if points and sight.asks_close_calls(draft) and (escorted := civilians.led_by(draft, trooper)):
        # We only know that the civilian is somewhere beside it.
        prompt = f"Can the Small Teardrop reach from {draft.who(mine)} to {draft.who(trooper)}"
        prompt += f"{' at any point of its move' * (len(beyond) > 1)}, and miss {draft.who(escorted[0])}?"
        reached = [at for at in points if at not in spared and beyond[at] <= 0]
        return _ask_if_triggered(draft, mine, trooper, [*reached, *points], prompt, ours=bool(reached))
    points = [at for at in points if at not in spared]
    if not points or (certain := [at for at in points if beyond[at] <= -doubt]):
        return certain[0] if points else None
    points.sort(key=beyond.__getitem__)
    prompt = f"Does the Small Teardrop reach from {draft.who(mine)} to {draft.who(trooper)}"
    prompt += f"{' at any point of its move' * (len(beyond) > 1)}?"
    return _ask_if_triggered(draft, mine, trooper, points, prompt, ours=beyond[points[0]] <= 0)


def _would_catch_a_civilian(world: World, mine: Figure, trooper: Figure, at: str) -> bool:
    """True if a Mine aimed at a point would hit a civilian. A led one stays beside its trooper."""
    (x, y), (end_x, end_y) = parts.xy(at), core.point(trooper)
    led = [civilian for civilian in civilians.led_by(world, trooper) if civilian.at]
    others = [f for f in world.on_board(NEUTRAL) if core.role(world, f) == core.CIVILIAN and f not in led]
    moved = (f._replace(at=parts.location(core.point(f)[0] + x - end_x, core.point(f)[1] + y - end_y)) for f in led)
    return bool(_under_the_template(world, mine, at, [*others, *moved]))


def _ask_if_triggered(
    draft: Draft, mine: Figure, trooper: Figure, points: list[str], prompt: str, *, ours: bool
) -> str | None:
    """The first of some doubtful points, if the player says that the Mine goes off."""
    if hazards.caught(draft, trooper, mine, prompt, ours=ours):
        return points[0]
    draft.set(_OUT_OF_REACH, (*draft[_OUT_OF_REACH], *((mine.id, at) for at in points)))
    return None


@rules.action
class Detonate(Skill):
    """A Mine goes off, once, at a trooper that has an order or an ARO within the Small Teardrop's reach and out of
    Total Cover, unless it would catch a civilian. All under the template take a Shock hit, which a Dodge at PH-3
    avoids."""

    name, source, aim, side, does = DETONATE, PUBLIC, "figure", NEUTRAL, "goes off at {target}"

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        under = _under_the_template(draft, figure, dict(draft[_SET_OFF_AT])[figure.id], draft.on_board())
        victims = dict.fromkeys((target, *(victim.id for victim in under if victim.side != NEUTRAL)))
        names = " and ".join(draft.who(draft.figures[name]) for name in victims)
        draft.emit(Noted(f"{draft.who(figure)} goes off, catching {names}. Take the Mine off the table.", PUBLIC))
        draft.update(figure.id, at=None, gone=DEAD, marks={})
        for name in victims:
            draft.then(_blast, name)


rules.note(
    "A Dodge against a Mine is a roll of its own, which a reactive trooper makes unless it has declared another ARO.",
    RULING,
)


def _dodges(world: World, trooper: Figure) -> bool:
    order = skills.current_order(world)
    if trooper.side == world.figures[order.figure].side:
        return trooper.id == order.figure and order.short_skill == (DODGE, "")
    declared = next((aro for name, aro, _ in order.aros if name == trooper.id), DODGE)
    return core.is_able(trooper) and declared in (DODGE, aros.TURN, aros.NOTHING)


def _blast(draft: Draft, trooper_id: str) -> None:
    if not (trooper := draft.standing(trooper_id)):
        return
    need = rolls.dodge(draft, trooper, DODGING).need
    if not _dodges(draft, trooper) or rolls.check(draft, trooper, need, "Dodge against the Mine"):
        rolls.hit_by_hazard(draft, trooper, "a Mine", draft.setting("mine_damage"), "shock")


@rules.action
class Clear(Skill):
    """To clear a Mine in sight takes one Short Skill: a WIP-3 roll to Discover it, until someone has, and then a shot
    at -3."""

    name, source, aim, help = CLEAR, STAND_IN, "figure", "Discover a Mine and shoot it"
    does = "tries to clear {target}"
    wrong_target = "that is no Mine that it can shoot"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [mine.id for mine in core.of_type(world, MINE)] if rolls.weapon_of(world, figure) else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return actions_in(world)[skills.SHOOT].refusal(world, figure, target)

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        mine = draft.figures[target]
        need = draft.base(figure, "wip") + CAMOUFLAGE
        if DISCOVERED in mine.marks or not rolls.check(draft, figure, need, "WIP-3 to Discover"):
            draft.mark(target, **{DISCOVERED: 1})
            draft.then(_shoot, figure.id, target)
            draft.then(_destroy, target)


def _shoot(draft: Draft, trooper_id: str, mine_id: str) -> None:
    if (trooper := draft.standing(trooper_id)) and (mine := draft.standing(mine_id)):
        # A shot that the player has reported stands, though our table shows no line for it.
        line = sight.Line(trooper.location, mine.location, core.gap(draft, trooper, mine), False, False)
        best = skills.best_shot(draft, trooper, mine, aro=False)
        if shot := best or rolls.shot(draft, trooper, mine, line, aro=False):
            rolls.contest(draft, shot)


def _destroy(draft: Draft, mine_id: str) -> None:
    """Remove a Mine that has been wounded, unless it was set off in this same order and has yet to go off."""
    due = any(name == mine_id for name, _, _ in skills.current_order(draft).aros)
    if not due and any(name == mine_id for name, *_ in draft[states.DUE]) and (mine := draft.standing(mine_id)):
        draft.emit(Noted(f"{draft.who(mine)} is destroyed: take it off the table.", STAND_IN))
        draft.update(mine_id, at=None, gone=DEAD, marks={})
