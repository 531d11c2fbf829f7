"""The words of Infinity's behaviour cards. Each names who acts, and does on a table just what its sentence says."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from opfor.ai.games.infinity import by_eye, deploying, objectives
from opfor.ai.games.infinity.words import WORDS, evaluator_of
from opfor.ai.trees.vocabulary import ACTION, CONDITION, Cannot, Plan, Situation, Target, require
from opfor.ai.trees.words import is_one_of
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.missions import domination
from opfor.engine.games.infinity.missions.supplies import CARRIES
from opfor.engine.games.infinity.rules import (
    civilians,
    core,
    declaring,
    deployment,
    orders,
    pools,
    quick,
    roster,
    scoring,
)
from opfor.engine.games.infinity.rules.arrivals import ARRIVE
from opfor.engine.games.infinity.rules.deployment import Deployment
from opfor.engine.games.infinity.rules.orders import DODGE, SHOOT, STRIKE
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.special import data_boxes, dropships
from opfor.engine.tactics.actions import actions_in, fault

__all__ = ["WORDS"]

_MOST_NAMED, _WORTH_AN_ARO = 3, 8
_LADEN = "a trooper with a civilian or a box"


# Who acts
def _side(situation: Situation) -> list[Figure]:
    """The troopers that a line may name: those with an order, and the one whose order this is."""
    world, side = situation.world, situation.view.side
    able, active = quick.with_an_order(world, side), orders.current(world).figure
    return [trooper for trooper in core.troopers(world, side) if trooper in able or trooper.id == active]


def _may_act(situation: Situation, named: Iterable[Figure]) -> list[Figure]:
    """Those of some troopers that the question is about. For a second skill, that is the active one."""
    question = situation.asked(declaring.Declaring, "no skill is to be declared")
    require(not situation.world[orders.IMPETUOUS_PHASE], "it is the Impetuous Phase")
    return require([trooper for trooper in named if trooper in question.team], "it has nobody for that")


def _gunners(situation: Situation) -> list[Figure]:
    """The few of each Combat Group that have the most firepower, and can best be spared."""
    world = situation.world

    def rank(trooper: Figure) -> tuple[bool, float]:
        own, guns = core.profile(world, trooper), by_eye.guns(world, trooper)
        power = own.bs * own.w * max(gun.burst * (13 - gun.ps) * (1.5 if gun.band(20) == 3 else 1) for gun in guns)
        return trooper.id in world[pools.LIEUTENANT[trooper.side]], -power * (
            0.8 if core.is_specialist(world, trooper) else 1
        )

    armed = sorted((t for t in _side(situation) if by_eye.guns(world, t) and not _is_laden(world, t)), key=rank)
    groups = ([t for t in armed if core.group_of(world, t) == group] for group in pools.POOLS)
    named = [trooper for group, most in zip(groups, (5, 2, 2, 2), strict=True) for trooper in group[:most]]
    active = [trooper for trooper in armed if trooper.id == orders.current(world).figure and trooper not in named]
    return require([*named, *active], "nobody is armed")


def _is_laden(world: World, trooper: Figure) -> bool:
    return bool(
        civilians.led_by(world, trooper) or data_boxes.box_of(trooper) == data_boxes.MAIN or CARRIES in trooper.marks
    )


def _names(situation: Situation, figures: Sequence[Figure], of_several: str, otherwise: str) -> str:
    """Some figures in a sentence. A printed card knows of none, and has `otherwise`."""
    if not (world := situation.world).figures:
        return otherwise
    of_several = of_several.replace("nearest", "nearer") if len(figures) == 2 else of_several
    *most, last = map(world.who, require(figures, "there is none"))
    return f"{of_several} {', '.join(most)} and {last}" if most else last


def _who_fires(situation: Situation) -> str:
    gunners = _gunners(situation) if situation.world.figures else []
    return _names(situation, gunners, "one of", "one of its five best gunners")


def _go(trooper: Figure, at: str | None) -> list[Plan]:
    return [Plan(Option("go", (trooper.id, require(at, "it can get no nearer"))))]


# Conditions


@WORDS.condition("done", "deed", says=("its side has the '{}' objective", "its side lacks the '{}' objective"))
def done(situation: Situation, deed: str) -> bool:
    """Its side has this objective to its credit."""
    return core.has_done(situation.world, situation.view.side, deed)


@WORDS.condition("behind", says=("it is behind on points", "it is not behind on points"))
def behind(situation: Situation) -> bool:
    """Its side has fewer Objective Points than the other so far."""
    world, side = situation.world, situation.view.side
    return world[scoring.SCORES[side]] < world[scoring.SCORES[core.other(side)]]


@WORDS.condition("side-a", says=("it plays Side A", "it plays Side B"))
def side_a(situation: Situation) -> bool:
    """Its side is Side A."""
    return situation.view.side == core.SIDE_A


@WORDS.condition("truce", says=("a side has yet to do its part", "both sides have done their part"))
def truce(situation: Situation) -> bool:
    """Both sides lose unless each does something, and one has yet to."""
    needs = getattr(objectives.module_of(situation.world), "needs_the_enemy", None)
    return any(needs(situation.world, side) for side in core.SIDES if needs)


@WORDS.condition("bloodied", says=("it has lost more figures than it has downed in this turn", "it is not bloodied"))
def bloodied(situation: Situation) -> bool:
    """In this turn it has lost more troopers than it has put down enemies and armed neutrals."""
    before = situation.world[pools.LEAD]
    return before is not None and pools.lead(situation.world, situation.view.side) < before


@WORDS.condition("orders-over", "number", says=("it has more than {} orders", "it has at most {} orders"))
def orders_over(situation: Situation, count: int) -> bool:
    """The pool had more than this many orders before the present one was taken from it."""
    return pools.regular_orders(situation.world) + bool(orders.current(situation.world).figure) > count


def _orders_over(situation: Situation, count: int) -> str:
    require(not situation.world.figures or orders_over(situation, count), "it has too few orders")
    return f"it has more than {count} orders"


def _has_no_truce(situation: Situation) -> bool:
    return not hasattr(objectives.module_of(situation.world), "needs_the_enemy")


WORDS.on_card(CONDITION, "done", by_the_books=True)
WORDS.on_card(CONDITION, "behind", by_the_books=True)
WORDS.on_card(CONDITION, "side-a", by_the_books=True, is_fixed=lambda _: True)
WORDS.on_card(CONDITION, "truce", by_the_books=True, is_fixed=_has_no_truce)
WORDS.on_card(CONDITION, "bloodied")
WORDS.on_card(CONDITION, "orders-over", _orders_over)


# Fighting


@WORDS.action("fight-back", needs_target=False)
def fight_back(situation: Situation, target: Target | None) -> list[Plan]:
    """As a second skill against an ARO: strike or shoot the nearest attacker, or else Dodge."""
    world, order = situation.world, orders.current(situation.world)
    (active,) = _may_act(situation, filter(None, [world.standing(order.figure)]))
    hostile = (deed.figure for deed in order.reactions if deed.do in (SHOOT, STRIKE, orders.DETONATE))
    attackers = sorted(filter(None, map(world.standing, hostile)), key=lambda other: core.gap(world, active, other))
    acts = [*((do, other.id) for other in attackers for do in (STRIKE, SHOOT)), *[(DODGE, "")] * bool(attackers)]
    do, aimed = require(next((act for act in acts if not fault(world, active, *act)), None), "nobody attacks it")
    return [Plan(Option(do, (active.id, *filter(None, [aimed]))))]


def _attack(situation: Situation, prey: Sequence[Figure], *, boldly: bool = False) -> list[Plan]:
    gunners = _may_act(situation, _gunners(situation))
    return [Plan(require(by_eye.attack(situation.world, gunners, prey, boldly=boldly), "nobody can get a shot"))]


def _enemies(situation: Situation) -> list[Figure]:
    return core.troopers(situation.world, core.other(situation.view.side))


@WORDS.action("open-fire", needs_target=False)
def open_fire(situation: Situation, target: Target | None) -> list[Plan]:
    """Of its few best gunners, the one that can get the strongest good shot with one Move takes it."""
    return _attack(situation, _enemies(situation))


def _carriers(situation: Situation) -> list[Figure]:
    return require([enemy for enemy in _enemies(situation) if _is_laden(situation.world, enemy)], "it has no quarry")


def _close_in(situation: Situation, prey: Sequence[Figure], *, boldly: bool = False) -> list[Plan]:
    with suppress(Cannot):
        return _attack(situation, require(prey, "no enemy is left"), boldly=boldly)
    world = situation.world
    require(not orders.current(world).figure, "it has moved")
    gunners = _may_act(situation, _gunners(situation))
    ahead = (shot for gunner in gunners for shot in by_eye.shots(world, gunner, prey, 40, boldly=boldly))
    for shot in sorted(ahead, key=lambda shot: -shot.strength)[:10]:
        if at := by_eye.step_toward(world, shot.gunner, filter(None, [by_eye.point_of(world, shot)]), boldly=boldly):
            return _go(shot.gunner, at)
    raise Cannot("nobody can get nearer")


@WORDS.action("hunt", needs_target=False)
def hunt(situation: Situation, target: Target | None) -> list[Plan]:
    """As `open-fire`, and at armed neutrals too. If no gunner can get a good shot, one moves toward the nearest."""
    enemies = [] if truce(situation) else _enemies(situation)
    return _close_in(situation, [*enemies, *core.armed_neutrals(situation.world)])


@WORDS.action("hunt-the-carrier", needs_target=False)
def hunt_the_carrier(situation: Situation, target: Target | None) -> list[Plan]:
    """As `hunt`, but only after an enemy that leads a civilian or has the Main Data Box."""
    return _close_in(situation, _carriers(situation), boldly=True)


@WORDS.action("go-after", "figure", needs_target=False)
def go_after(situation: Situation, target: Target | None, kind: str) -> list[Plan]:
    """As `hunt`, but only after this figure."""
    return _close_in(situation, [_thing(situation, kind)], boldly=truce(situation))


def _go_after_in_words(situation: Situation, kind: str) -> str:
    world = situation.world
    return _hunt_in_words(
        situation, world.who(_thing(situation, kind)) if world.figures else _kinds_in_words(world, [kind])
    )


def _fire_in_words(situation: Situation, at: str = "an enemy") -> str:
    return f"{_who_fires(situation)} takes the strongest good shot at {at}"


def _hunt_in_words(situation: Situation, at: str = "") -> str:
    prey = ["enemy"] * (not truce(situation)) + ["armed neutral"] * (not _has_no_truce(situation))
    at = at or f"an {' or '.join(prey)}"
    return f"{_fire_in_words(situation, at)}. If there is none, it moves toward the nearest"


def _carrier_in_words(situation: Situation) -> str:
    carriers = _carriers(situation) if situation.world.figures else []
    return _hunt_in_words(situation, _names(situation, carriers, "the nearest of", "an enemy with a civilian or a box"))


WORDS.on_card(ACTION, "fight-back", "a trooper that is attacked in ARO attacks the nearest attacker, or else Dodges")
WORDS.on_card(ACTION, "open-fire", _fire_in_words)
WORDS.on_card(ACTION, "hunt", _hunt_in_words, final=True)
WORDS.on_card(ACTION, "go-after", _go_after_in_words, final=True)
WORDS.on_card(ACTION, "hunt-the-carrier", _carrier_in_words, final=True)


# The mission


def _errands(situation: Situation, do: str, kinds: tuple[str, ...]) -> list[tuple[Figure, Figure]]:
    """Each trooper that could be sent to do a task, with each thing that it could do it to."""
    world, task = situation.world, actions_in(situation.world).get(do)
    if not isinstance(task, Task):
        raise Cannot("the mission has no such task")
    suits = getattr(objectives.module_of(world), "suits_a_card", lambda *_: True)
    things = [thing for thing in world.on_board() if is_one_of(thing, kinds)]
    troopers = (t for t in _side(situation) if _is_laden(world, t) == isinstance(task, dropships.Departure))
    pairs = ((trooper, thing) for trooper in troopers for thing in things)
    found = [pair for pair in pairs if quick.may_try(world, pair[0], task, pair[1]) and suits(world, *pair)]
    return require(found, "nobody can do that now")


@WORDS.action("send", "task", "figure", "...", needs_target=False)
def send(situation: Situation, target: Target | None, do: str, *kinds: str) -> list[Plan]:
    """Of the troopers that may do this task to one of these things, the nearest goes there and does it."""
    world, errands = situation.world, _errands(situation, do, kinds)
    acting = _may_act(situation, (trooper for trooper, _ in errands))
    for trooper, thing in sorted((e for e in errands if e[0] in acting), key=lambda errand: core.gap(world, *errand))[
        :2
    ]:
        if option := by_eye.errand(world, trooper, do, thing, boldly=_is_pressed(situation)):
            return [Plan(option)]
    require(orders.current(world).figure, "nobody can get there")
    return [Plan(declaring.IDLE)]  # it has set out on this line, and does not turn back for a later one


def _is_pressed(situation: Situation) -> bool:
    return situation.world.turn >= core.ROUNDS or truce(situation)


def _send_in_words(situation: Situation, do: str, *kinds: str) -> str:
    world, task = situation.world, actions_in(situation.world).get(do)
    errands = _errands(situation, do, kinds) if world.figures or not isinstance(task, Task) else []
    assert isinstance(task, Task)
    troopers, things = (list({pair[n].id: pair[n] for pair in errands}.values()) for n in (0, 1))
    who = _names(situation, troopers, "the nearest of", "the nearest trooper that the rules allow")
    if len(troopers) > _MOST_NAMED and len({core.is_specialist(world, trooper) for trooper in troopers}) == 1:
        who = "the nearest Specialist" if len(troopers) == len(_specialists(situation)) else who
    elif len(troopers) > _MOST_NAMED:
        who = "the nearest trooper" + " that may" * (len(troopers) < len(_side(situation)))
    what = task.any_one or _names(situation, things, "the nearest of", _kinds_in_words(world, kinds))
    modifier = task.modifier(world, *errands[0]) if errands else task.wip_modifier
    roll = "" if modifier > AUTOMATIC / 2 else f" (WIP{f'{modifier:+}' * bool(modifier)})"
    moves, does = "moves into sight of" if task.needs_sight else "heads for", task.does.format(target="it")
    return f"{who} {moves} {what}, and {does}{roll}"


def _kinds_in_words(world: World, kinds: Sequence[str]) -> str:
    """Some ids or types of the mission's own figures, for a printed card."""

    def in_words(kind: str) -> str:
        props = [prop.name for prop in mission_of(world).spec.props if kind in (prop.id, prop.type)]
        name = props[0] if len(props) == 1 else str(world.data[f"type.{kind}.name"])
        return f"the nearest {name}" if len(props) > 1 else "the civilian" if name == "Civilian" else name

    return " or ".join(map(in_words, kinds))


def _specialists(situation: Situation) -> list[Figure]:
    world = situation.world
    return [trooper for trooper in _side(situation) if core.is_specialist(world, trooper)]


def _thing(situation: Situation, kind: str) -> Figure:
    found = (thing for thing in situation.world.on_board() if is_one_of(thing, (kind,)) and not core.is_null(thing))
    return require(next(found, None), "that is not on the table")


@WORDS.action("stand-by", "figure", needs_target=False)
def stand_by(situation: Situation, target: Target | None, kind: str) -> list[Plan]:
    """Unless one of its Specialists is in contact with this, the nearest that is not needed elsewhere goes there."""
    world, thing = situation.world, _thing(situation, kind)
    own = [trooper for trooper in core.troopers(world, situation.view.side) if core.is_specialist(world, trooper)]
    require(not any(core.in_contact(world, trooper, thing) for trooper in own), "a Specialist is there already")
    held = [other for other in world.on_board() if other.type in ("console", core.CIVILIAN)]
    free = (t for t in _specialists(situation) if not any(core.in_contact(world, t, other) for other in held))
    nearest = min(_may_act(situation, free), key=lambda trooper: core.gap(world, trooper, thing))
    return _go(nearest, by_eye.step_toward(world, nearest, by_eye.points_beside(world, nearest, [thing])))


def _stand_by_in_words(situation: Situation, kind: str) -> str:
    world = situation.world
    require(not world.figures or _specialists(situation), "it has no Specialist")
    what = world.who(_thing(situation, kind)) if world.figures else _kinds_in_words(world, [kind])
    return f"unless a Specialist touches {what}, the nearest that touches no Console or civilian moves into contact"


@WORDS.action("cut-down", "figure", needs_target=False)
def cut_down(situation: Situation, target: Target | None, kind: str) -> list[Plan]:
    """The nearest trooper goes into contact with this figure, and makes a CC Attack on it."""
    world, victim = situation.world, _thing(situation, kind)
    nearest = min(_may_act(situation, _side(situation)), key=lambda trooper: core.gap(world, trooper, victim))
    return [Plan(require(by_eye.errand(world, nearest, STRIKE, victim), "it cannot get there"))]


def _cut_down_in_words(situation: Situation, kind: str) -> str:
    whom = situation.world.who(_thing(situation, kind)) if situation.world.figures else "the civilian"
    return f"the nearest trooper moves into contact with {whom}, and attacks in close combat"


def _laden(situation: Situation) -> list[Figure]:
    return require([trooper for trooper in _side(situation) if _is_laden(situation.world, trooper)], "it has no prize")


@WORDS.action("take-it-home", needs_target=False)
def take_it_home(situation: Situation, target: Target | None) -> list[Plan]:
    """A trooper that leads a civilian or has the Main Data Box goes 3 inches into its own Deployment Zone."""
    world, trooper = situation.world, _may_act(situation, _laden(situation))[0]
    (north, south), rows = core.deployment_zone(world, trooper.side), core.table(world).spots[:, 1]
    require(not north + 2 <= core.point(trooper)[1] <= south - 2, "it is there")
    home = by_eye.points_in(world, trooper, np.flatnonzero((rows >= north + 3) & (rows <= south - 3)))
    return _go(trooper, by_eye.step_toward(world, trooper, home))


def _home_in_words(situation: Situation) -> str:
    who = _names(situation, _laden(situation) if situation.world.figures else [], "each of", _LADEN)
    return f"{who} moves until it is 3 inches inside its own Deployment Zone"


@WORDS.action("take", "place", "number", needs_target=False)
def take(situation: Situation, target: Target | None, place: str, count: int) -> list[Plan]:
    """Until this many of its troopers are in this place, the nearest one outside moves into it."""
    world = situation.world
    inside = [t for t in core.troopers(world, situation.view.side) if world.board.holds(place, t.location)]
    require(len(inside) < count, "it has enough there")
    outside, middle = (t for t in _side(situation) if t not in inside), world.place(place)[0]
    nearest = min(_may_act(situation, outside), key=lambda trooper: world.board.distance(trooper.location, middle))
    return _go(nearest, by_eye.step_toward(world, nearest, by_eye.points_of_place(world, nearest, place)))


@WORDS.action("call-in", needs_target=False)
def call_in(situation: Situation, target: Target | None) -> list[Plan]:
    """A trooper that is hidden or airborne appears, with its own order."""
    question = situation.asked(declaring.Declaring, "no skill is to be declared")
    require(not question.figure and not situation.world[orders.IMPETUOUS_PHASE], "an order is under way")
    key = require(next(iter(_in_reserve(situation)), None), "it has nobody in reserve")
    return [Plan(Option(ARRIVE, (question.team[0].id, key)))]


def _in_reserve(situation: Situation) -> list[str]:
    return list(roster.waiting(situation.world, situation.view.side, roster.HIDDEN, roster.AIRBORNE))


def _call_in_words(situation: Situation) -> str:
    require(not situation.world.figures or _in_reserve(situation), "it has nobody in reserve")
    return "a hidden or airborne trooper appears"


@WORDS.action("spread-out", needs_target=False)
def spread_out(situation: Situation, target: Target | None) -> list[Plan]:
    """The costliest trooper that is in no Quadrant moves into the nearest one that its side does not dominate."""
    world, side = situation.world, situation.view.side
    lacking = [
        name
        for name in domination.QUADRANTS
        if domination.strength(world, side, name) <= domination.strength(world, core.other(side), name)
    ]
    free = (
        t
        for t in _side(situation)
        if not domination.quadrant_of(world, t.location) and t.id not in world[pools.LIEUTENANT[side]]
    )
    spots = core.table(world).spots
    boxes = (domination.quadrant_box(world, name) for name in lacking)
    inside = np.flatnonzero(
        sum(
            (np.all((spots > np.add(box[:2], 0.8)) & (spots < np.add(box[2:], -0.8)), axis=1) for box in boxes),
            np.zeros(len(spots)),
        )
    )
    for trooper in sorted(_may_act(situation, free), key=lambda trooper: -roster.points(world, trooper))[:_MOST_NAMED]:
        if at := by_eye.step_toward(
            world, trooper, by_eye.points_in(world, trooper, inside), boldly=_is_pressed(situation)
        ):
            return _go(trooper, at)
    raise Cannot("nobody can get there")


WORDS.on_card(ACTION, "call-in", _call_in_words)
WORDS.on_card(
    ACTION,
    "spread-out",
    "the costliest trooper that is in no Quadrant moves into the nearest one that its side does not dominate",
)


@WORDS.action("stop", needs_target=False)
def stop(situation: Situation, target: Target | None) -> list[Plan]:
    """Leave a second skill unused, or the rest of the orders unspent."""
    return [Plan(situation.asked(declaring.Declaring, "no skill is to be declared").finish)]


WORDS.on_card(ACTION, "send", _send_in_words, final=True)
WORDS.on_card(ACTION, "stand-by", _stand_by_in_words)
WORDS.on_card(ACTION, "cut-down", _cut_down_in_words, final=True)
WORDS.on_card(ACTION, "take-it-home", _home_in_words)
WORDS.on_card(ACTION, "take", "until {1} of its troopers are in {0}, the nearest one outside moves into it")
WORDS.on_card(ACTION, "stop", "leave the rest of the orders unspent", final=True)


# AROs, deployment and other choices


def _aro(situation: Situation, *verbs: str) -> list[Plan]:
    return [Plan(require(situation.options(*verbs), "it cannot")[0])]


@WORDS.action("strike-back", needs_target=False)
def strike_back(situation: Situation, target: Target | None) -> list[Plan]:
    """In base contact, make a CC Attack as the ARO."""
    return _aro(situation, STRIKE)


@WORDS.action("shoot-back", needs_target=False)
def shoot_back(situation: Situation, target: Target | None) -> list[Plan]:
    """Shoot as the ARO, with a template or on an 8 or better. A Marker does nothing."""
    if core.is_marker(situation.figure):
        return _aro(situation, orders.NOTHING)
    world, reactor, plans = situation.world, situation.figure, _aro(situation, SHOOT)
    shots = by_eye.attempts_at(world, reactor, SHOOT, world.figures[orders.current(world).figure])
    require(
        any(shot.automatic or shot.burst * shot.need >= _WORTH_AN_ARO for shot in shots),
        "it would need too low a number",
    )
    return plans


def _shoot_back_in_words(situation: Situation) -> str:
    if core.is_marker(situation.figure):
        return "it stays a Marker, and does nothing"
    own = core.profile(situation.world, situation.figure)
    require(own.ranged, "it has no gun")
    if own["total_reaction"] or own["neurocinetics"]:
        return "if it sees the active trooper, shoot with its whole Burst"
    return f"if it has a template in reach, or a shot that needs {_WORTH_AN_ARO} or more, shoot"


@WORDS.action("dodge", needs_target=False)
def dodge(situation: Situation, target: Target | None) -> list[Plan]:
    """As the ARO, Discover a Marker, or else Dodge."""
    return _aro(situation, orders.DISCOVER, DODGE)


@WORDS.action("keep-it-simple", needs_target=False)
def keep_it_simple(situation: Situation, target: Target | None) -> list[Plan]:
    """Hold nobody back, and form no Fireteam."""
    require(situation.question.key.startswith((deployment.HOLD_BACK, "fireteam")), "that is not the question")
    return [Plan(require(situation.question.default, "it must choose"))]


@WORDS.action("take-up-positions", needs_target=False)
def take_up_positions(situation: Situation, target: Target | None) -> list[Plan]:
    """Deploy long guns in cover with a view of the middle, and the rest out of sight."""
    team = situation.asked(Deployment, "nobody is to deploy").team
    return [Plan(deploying.deploy(evaluator_of(situation), team, situation.view.random))]


def _positions_in_words(situation: Situation) -> str:
    world = situation.world
    sentries = [trooper for trooper in world.in_play(situation.view.side) if deploying.is_a_watcher(world, trooper)]
    who = (
        _names(situation, sentries, "each of", "each sniper, and each trooper with Total Reaction,")
        if sentries or not world.figures
        else ""
    )
    first = f"put {who} in cover, with a view of the middle of the table. Then " * bool(who)
    where = "Specialists toward their tasks, and Infiltrators well forward"
    return f"{first}put the rest where your Deployment Zone cannot see them, 3 inches apart: {where}"


WORDS.on_card(ACTION, "strike-back", "if it is in base contact, attack in close combat")
WORDS.on_card(ACTION, "shoot-back", _shoot_back_in_words)
WORDS.on_card(ACTION, "dodge", "Discover a Marker, or else Dodge where it stands")
WORDS.on_card(ACTION, "take-up-positions", _positions_in_words, final=True)
for _name, _sentence in {
    "pick-for-the-mission": "make its toughest trooper the DataTracker, and show a sabotage as soon as it can",
    "keep-it-simple": "hold nobody back, and form no Fireteam",
    "pick-the-first": "play first, and name the first trooper on its list that qualifies",
}.items():
    WORDS.on_card(ACTION, _name, _sentence, by_the_books=True)
