"""The cards' lines for a mission's objectives."""

import numpy as np

from opfor.ai.games.infinity import by_eye, objectives
from opfor.ai.games.infinity.card_words.conditions import is_pressed
from opfor.ai.games.infinity.card_words.naming import (
    figure_of,
    in_a_list,
    is_laden,
    kinds_in_words,
    may_act,
    move_to,
    with_orders,
)
from opfor.ai.games.infinity.words import WORDS
from opfor.ai.trees.vocabulary import ACTION, Cannot, Plan, Situation, Target, require
from opfor.ai.trees.words import is_one_of
from opfor.engine.core import Figure, Option
from opfor.engine.games.infinity.missions import domination
from opfor.engine.games.infinity.rules import core, declaring, orders, pools, quick, roster
from opfor.engine.games.infinity.rules.arrivals import ARRIVE
from opfor.engine.games.infinity.rules.orders import STRIKE
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.special import dropships
from opfor.engine.tactics.actions import actions_in

_MOST_NAMED = 3
_LADEN = "a trooper with a civilian or a box"


def _errands(situation: Situation, do: str, kinds: tuple[str, ...]) -> list[tuple[Figure, Figure]]:
    """Each trooper that could be sent to do a task, with each thing that it could do it to."""
    world, task = situation.world, actions_in(situation.world).get(do)
    if not isinstance(task, Task):
        raise Cannot("the mission has no such task")
    suits = getattr(objectives.module_of(world), "suits_a_card", lambda *_: True)
    fallen = (thing for thing in world.on_board() if thing.side in core.SIDES and core.is_null(thing))
    things = [*(thing for thing in world.on_board() if is_one_of(thing, kinds)), *fallen]  # one may hold a box
    troopers = (t for t in with_orders(situation) if is_laden(world, t) == isinstance(task, dropships.Departure))
    pairs = ((trooper, thing) for trooper in troopers for thing in things)
    found = [pair for pair in pairs if quick.may_try(world, pair[0], task, pair[1]) and suits(world, *pair)]
    return require(found, "nobody can do that now")


@WORDS.action("send", "task", "figure", "...", needs_target=False)
def send(situation: Situation, target: Target | None, do: str, *kinds: str) -> list[Plan]:
    """Of the troopers that may do this task to one of these things, the nearest goes there and does it."""
    world, errands = situation.world, _errands(situation, do, kinds)
    acting = may_act(situation, (trooper for trooper, _ in errands))
    nearest = sorted((e for e in errands if e[0] in acting), key=lambda errand: core.gap(world, *errand))
    for trooper, thing in nearest[:2]:
        if option := by_eye.errand(world, trooper, do, thing, boldly=is_pressed(situation)):
            return [Plan(option)]
    require(orders.current(world).figure, "nobody can get there")
    return [Plan(declaring.IDLE)]  # it has set out on this line, and does not turn back for a later one


def _send_in_words(situation: Situation, do: str, *kinds: str) -> str:
    world, task = situation.world, actions_in(situation.world).get(do)
    errands = _errands(situation, do, kinds) if world.figures or not isinstance(task, Task) else []
    assert isinstance(task, Task)
    troopers, things = (list({pair[n].id: pair[n] for pair in errands}.values()) for n in (0, 1))
    who = in_a_list(situation, troopers, "the nearest of", "the nearest trooper that the rules allow")
    if len(troopers) > _MOST_NAMED and len({core.is_specialist(world, trooper) for trooper in troopers}) == 1:
        who = "the nearest Specialist" if len(troopers) == len(_specialists(situation)) else who
    elif len(troopers) > _MOST_NAMED:
        who = "the nearest trooper" + " that may" * (len(troopers) < len(with_orders(situation)))
    what = task.any_one or in_a_list(situation, things, "the nearest of", kinds_in_words(world, kinds), task.named)
    modifier = task.modifier(world, *errands[0]) if errands else task.wip_modifier
    roll = "" if modifier > AUTOMATIC / 2 else f" (WIP{f'{modifier:+}' * bool(modifier)})"
    moves, does = "moves into sight of" if task.needs_sight else "heads for", task.does.format(target="it")
    return f"{who} {moves} {what}, and {does}{roll}"


def _specialists(situation: Situation) -> list[Figure]:
    world = situation.world
    return [trooper for trooper in with_orders(situation) if core.is_specialist(world, trooper)]


@WORDS.action("stand-by", "figure", needs_target=False)
def stand_by(situation: Situation, target: Target | None, kind: str) -> list[Plan]:
    """Unless one of its Specialists is in contact with this, the nearest that is not needed elsewhere goes there."""
    world, thing = situation.world, figure_of(situation, kind)
    own = [trooper for trooper in core.troopers(world, situation.view.side) if core.is_specialist(world, trooper)]
    require(not any(core.in_contact(world, trooper, thing) for trooper in own), "a Specialist is there already")
    held = [other for other in world.on_board() if other.type in ("console", core.CIVILIAN)]
    free = (t for t in _specialists(situation) if not any(core.in_contact(world, t, other) for other in held))
    nearest = min(may_act(situation, free), key=lambda trooper: core.gap(world, trooper, thing))
    return move_to(nearest, by_eye.step_toward(world, nearest, by_eye.points_beside(world, nearest, [thing])))


def _stand_by_in_words(situation: Situation, kind: str) -> str:
    world = situation.world
    require(not world.figures or _specialists(situation), "it has no Specialist")
    what = world.who(figure_of(situation, kind)) if world.figures else kinds_in_words(world, [kind])
    return f"unless a Specialist touches {what}, the nearest that touches no Console or civilian moves into contact"


@WORDS.action("cut-down", "figure", needs_target=False)
def cut_down(situation: Situation, target: Target | None, kind: str) -> list[Plan]:
    """The nearest trooper goes into contact with this figure, and makes a CC Attack on it."""
    world, victim = situation.world, figure_of(situation, kind)
    nearest = min(may_act(situation, with_orders(situation)), key=lambda trooper: core.gap(world, trooper, victim))
    return [Plan(require(by_eye.errand(world, nearest, STRIKE, victim), "it cannot get there"))]


def _cut_down_in_words(situation: Situation, kind: str) -> str:
    whom = situation.world.who(figure_of(situation, kind)) if situation.world.figures else "the civilian"
    return f"the nearest trooper moves into contact with {whom}, and attacks in close combat"


def _laden(situation: Situation) -> list[Figure]:
    return require(
        [trooper for trooper in with_orders(situation) if is_laden(situation.world, trooper)], "it has no prize"
    )


@WORDS.action("take-it-home", needs_target=False)
def take_it_home(situation: Situation, target: Target | None) -> list[Plan]:
    """A trooper that leads a civilian or has the Main Data Box goes 3 inches into its own Deployment Zone."""
    world, trooper = situation.world, may_act(situation, _laden(situation))[0]
    (north, south), rows = core.deployment_zone(world, trooper.side), core.table(world).spots[:, 1]
    require(not north + 2 <= core.point(trooper)[1] <= south - 2, "it is there")
    home = by_eye.points_in(world, trooper, np.flatnonzero((rows >= north + 3) & (rows <= south - 3)))
    return move_to(trooper, by_eye.step_toward(world, trooper, home))


def _home_in_words(situation: Situation) -> str:
    who = in_a_list(situation, _laden(situation) if situation.world.figures else [], "each of", _LADEN)
    return f"{who} moves until it is 3 inches inside its own Deployment Zone"


@WORDS.action("take", "place", "number", needs_target=False)
def take(situation: Situation, target: Target | None, place: str, count: int) -> list[Plan]:
    """Until this many of its troopers are in this place, the nearest one outside moves into it."""
    world = situation.world
    inside = [t for t in core.troopers(world, situation.view.side) if world.board.holds(place, t.location)]
    require(len(inside) < count, "it has enough there")
    outside, middle = (t for t in with_orders(situation) if t not in inside), world.place(place)[0]
    nearest = min(may_act(situation, outside), key=lambda trooper: world.board.distance(trooper.location, middle))
    return move_to(nearest, by_eye.step_toward(world, nearest, by_eye.points_of_place(world, nearest, place)))


@WORDS.action("call-in", needs_target=False)
def call_in(situation: Situation, target: Target | None) -> list[Plan]:
    """A trooper that is hidden or airborne appears, with its own order."""
    question = situation.asked(declaring.Declaring, "no skill is to be declared")
    require(not question.figure and not situation.world[orders.IMPETUOUS_PHASE], "an order is under way")
    key = require(next(iter(_in_reserve(situation)), None), "it has nobody in reserve")
    return [Plan(Option(ARRIVE, (question.team[0].id, key)))]


def _in_reserve(situation: Situation) -> list[str]:
    return list(roster.reserves(situation.world, situation.view.side))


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
        for t in with_orders(situation)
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
    for trooper in sorted(may_act(situation, free), key=lambda trooper: -roster.points(world, trooper))[:_MOST_NAMED]:
        if at := by_eye.step_toward(
            world, trooper, by_eye.points_in(world, trooper, inside), boldly=is_pressed(situation)
        ):
            return move_to(trooper, at)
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


WORDS.on_card(ACTION, "send", _send_in_words)
WORDS.on_card(ACTION, "stand-by", _stand_by_in_words)
WORDS.on_card(ACTION, "cut-down", _cut_down_in_words, final=True)
WORDS.on_card(ACTION, "take-it-home", _home_in_words)
WORDS.on_card(ACTION, "take", "until {1} of its troopers are in {0}, the nearest one outside moves into it")
WORDS.on_card(ACTION, "stop", "leave the rest of the orders unspent", final=True)
