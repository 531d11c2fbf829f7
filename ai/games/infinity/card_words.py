"""The words of Infinity's behaviour cards. Each names who acts, and does on a table just what its sentence says."""

from collections.abc import Iterable, Sequence

import numpy as np

from opfor.ai.games.infinity import by_eye, objectives
from opfor.ai.games.infinity.words import WORDS
from opfor.ai.trees.vocabulary import ACTION, CONDITION, Cannot, Plan, Situation, Target, require
from opfor.ai.trees.words import is_one_of
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.rules import (
    civilians,
    core,
    declaring,
    orders,
    pools,
    quick,
    scoring,
    sight,
)
from opfor.engine.games.infinity.rules.deployment import Deployment
from opfor.engine.games.infinity.rules.orders import DODGE, SHOOT, STRIKE
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.special import data_boxes, dropships
from opfor.engine.tactics.actions import actions_in, fault

__all__ = ["WORDS"]

_MOST_NAMED = 3
_LADEN = "a trooper with a civilian or the Main Data Box"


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
    """The armed troopers that can best be spared, with the most firepower first."""
    world, free = situation.world, (t for t in _side(situation) if not _is_laden(situation.world, t))

    def rank(trooper: Figure) -> tuple[bool, bool, float]:
        power = max(
            gun.burst * (13 - gun.ps) * (1.5 if gun.band(20) == 3 else 1) for gun in by_eye.guns(world, trooper)
        )
        power *= (own := core.profile(world, trooper)).bs * own.w
        return bool(own["lieutenant"]), core.is_specialist(world, trooper), -power

    return require(sorted((t for t in free if by_eye.guns(world, t)), key=rank)[:_MOST_NAMED], "nobody is armed")


def _is_laden(world: World, trooper: Figure) -> bool:
    return bool(civilians.led_by(world, trooper) or data_boxes.box_of(trooper) == data_boxes.MAIN)


def _names(situation: Situation, figures: Sequence[Figure], of_several: str, otherwise: str) -> str:
    """Some figures in a sentence. A printed card knows of none, and has `otherwise`."""
    if not (world := situation.world).figures:
        return otherwise
    of_several = of_several.replace("nearest", "nearer") if len(figures) == 2 else of_several
    *most, last = map(world.who, require(figures, "there is none"))
    return f"{of_several} {', '.join(most)} and {last}" if most else last


def _who_fires(situation: Situation) -> str:
    gunners = _gunners(situation) if situation.world.figures else []
    return _names(situation, gunners, "the first that can of", "the gunner with the highest Burst that can")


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


def _attack(situation: Situation, prey: Sequence[Figure]) -> list[Plan]:
    world = situation.world
    for gunner in _may_act(situation, _gunners(situation)):
        if option := by_eye.attack(world, gunner, [other for other in prey if other.id not in world.refused(gunner)]):
            return [Plan(option)]
    raise Cannot("nobody can get a shot")


def _enemies(situation: Situation) -> list[Figure]:
    return core.troopers(situation.world, core.other(situation.view.side))


@WORDS.action("open-fire", needs_target=False)
def open_fire(situation: Situation, target: Target | None) -> list[Plan]:
    """The best gunner that can get a shot at no penalty for range with one Move takes it, from cover if it can."""
    return _attack(situation, _enemies(situation))


def _carriers(situation: Situation) -> list[Figure]:
    return require([enemy for enemy in _enemies(situation) if _is_laden(situation.world, enemy)], "it has no quarry")


def _close_in(situation: Situation, prey: Sequence[Figure]) -> list[Plan]:
    try:
        return _attack(situation, require(prey, "no enemy is left"))
    except Cannot:
        world, gunner = situation.world, _may_act(situation, _gunners(situation))[0]
        return _go(gunner, by_eye.step_toward(world, gunner, by_eye.points_beside(world, gunner, prey)))


@WORDS.action("hunt", needs_target=False)
def hunt(situation: Situation, target: Target | None) -> list[Plan]:
    """As `open-fire`, and at armed neutrals too. If no gunner can get a shot, the best moves toward the nearest."""
    enemies = [] if truce(situation) else _enemies(situation)
    return _close_in(situation, [*enemies, *core.armed_neutrals(situation.world)])


@WORDS.action("hunt-the-carrier", needs_target=False)
def hunt_the_carrier(situation: Situation, target: Target | None) -> list[Plan]:
    """As `hunt`, but only after an enemy that leads a civilian or has the Main Data Box."""
    return _close_in(situation, _carriers(situation))


@WORDS.action("go-after", "figure", needs_target=False)
def go_after(situation: Situation, target: Target | None, kind: str) -> list[Plan]:
    """As `hunt`, but only after this figure."""
    return _close_in(situation, [_thing(situation, kind)])


def _go_after_in_words(situation: Situation, kind: str) -> str:
    world = situation.world
    return _hunt_in_words(
        situation, world.who(_thing(situation, kind)) if world.figures else _kinds_in_words(world, [kind])
    )


def _fire_in_words(situation: Situation, at: str = "the nearest enemy") -> str:
    return f"{_who_fires(situation)} takes a good shot at {at}"


def _hunt_in_words(situation: Situation, at: str = "") -> str:
    prey = ["enemy"] * (not truce(situation)) + ["armed neutral"] * (not _has_no_truce(situation))
    at = at or f"the nearest {' or '.join(prey)}"
    return f"{_fire_in_words(situation, at)}. If none can, the first moves toward it"


def _carrier_in_words(situation: Situation) -> str:
    carriers = _carriers(situation) if situation.world.figures else []
    return _hunt_in_words(
        situation, _names(situation, carriers, "the nearest of", "an enemy with a civilian or the Main Data Box")
    )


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
    for trooper, thing in sorted((e for e in errands if e[0] in acting), key=lambda errand: core.gap(world, *errand)):
        if option := by_eye.errand(world, trooper, do, thing):
            return [Plan(option)]
    require(orders.current(world).figure, "nobody can get there")
    return [Plan(declaring.IDLE)]  # it has set out on this line, and does not turn back for a later one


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
    """Shoot as the ARO, within the weapon's last range band of -3 or better."""
    if core.is_marker(situation.figure):
        return _aro(situation, orders.NOTHING)
    world, reactor, plans = situation.world, situation.figure, _aro(situation, SHOOT)
    active = world.figures[orders.current(world).figure]
    lines = require(sight.lines_of_fire(world, reactor, active), "it has no shot")
    require(min(line.range for line in lines) <= by_eye.reach(world, reactor, -3), "the range is too long")
    return plans


def _shoot_back_in_words(situation: Situation) -> str:
    if core.is_marker(situation.figure):
        return "unless it is attacked, it stays a Marker and does nothing"
    inches = require(by_eye.reach(situation.world, situation.figure, -3), "it has no gun")
    burst = ", with its whole Burst" * core.profile(situation.world, situation.figure)["total_reaction"]
    return f"if it sees the active trooper within {inches} inches, shoot{burst}"


@WORDS.action("dodge", needs_target=False)
def dodge(situation: Situation, target: Target | None) -> list[Plan]:
    """As the ARO, Discover a Marker, or else Dodge."""
    return _aro(situation, orders.DISCOVER, DODGE)


@WORDS.action("take-up-positions", needs_target=False)
def take_up_positions(situation: Situation, target: Target | None) -> list[Plan]:
    """Deploy troopers with Total Reaction in cover with a view of the middle, and the rest out of sight."""
    return [Plan(by_eye.deploy(situation.world, situation.asked(Deployment, "nobody is to deploy").team))]


def _positions_in_words(situation: Situation) -> str:
    world = situation.world
    sentries = [trooper for trooper in world.in_play(situation.view.side) if by_eye.is_a_sentry(world, trooper)]
    who = (
        _names(situation, sentries, "each of", "each trooper with Total Reaction")
        if sentries or not world.figures
        else ""
    )
    first = f"put {who} in cover, with a view of the middle of the table. Then " * bool(who)
    where = "Specialists as near as can be to a task, and the others to the table's centre"
    return f"{first}put the rest where your Deployment Zone cannot see them: {where}"


WORDS.on_card(ACTION, "strike-back", "if it is in base contact, attack in close combat")
WORDS.on_card(ACTION, "shoot-back", _shoot_back_in_words)
WORDS.on_card(ACTION, "dodge", "Discover a Marker, or else Dodge where it stands")
WORDS.on_card(ACTION, "take-up-positions", _positions_in_words, final=True)
for _name, _sentence in {
    "pick-for-the-mission": "make its toughest trooper the DataTracker, and show a sabotage as soon as it can",
    "pick-the-first": "play first, and name the first trooper on its list that qualifies",
}.items():
    WORDS.on_card(ACTION, _name, _sentence, by_the_books=True)
