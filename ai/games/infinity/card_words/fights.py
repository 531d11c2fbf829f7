"""The cards' lines for a gunfight."""

from collections.abc import Sequence
from contextlib import suppress

from opfor.ai.games.infinity import by_eye
from opfor.ai.games.infinity.card_words.conditions import has_no_truce, is_pressed, truce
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
from opfor.engine.core import Figure
from opfor.engine.games.infinity.rules import core, orders, pools
from opfor.engine.games.infinity.rules.orders import DODGE, SHOOT, STRIKE, Deed
from opfor.engine.games.infinity.rules.skills import fighting
from opfor.engine.games.infinity.rules.skills.skill import Task, as_option, deed_fault
from opfor.engine.tactics.actions import actions_in

_FURTHEST = 28


def _gunners(situation: Situation) -> list[Figure]:
    """The few of each Combat Group that have the most firepower, and can best be spared."""
    world = situation.world

    def rank(trooper: Figure) -> float:
        own, guns = core.profile(world, trooper), by_eye.guns(world, trooper)
        power = own.bs * own.w * max(gun.burst * (13 - gun.ps) * (1.5 if gun.band(20) == 3 else 1) for gun in guns)
        return -power * (0.8 if core.is_specialist(world, trooper) else 1)

    # To leave the Lieutenant out would show which it is.
    free = (trooper for trooper in with_orders(situation) if not is_laden(world, trooper))
    armed = sorted((trooper for trooper in free if by_eye.guns(world, trooper)), key=rank)
    groups = ([t for t in armed if core.group_of(world, t) == group] for group in pools.POOLS)
    named = [trooper for group, most in zip(groups, (6, 3, 3, 3), strict=True) for trooper in group[:most]]
    active = [trooper for trooper in armed if trooper.id == orders.current(world).figure and trooper not in named]
    return require([*named, *active], "nobody is armed")


def _who_fires(situation: Situation) -> str:
    gunners = _gunners(situation) if situation.world.figures else []
    return in_a_list(situation, gunners, "one of", "one of its six best gunners")


@WORDS.action("fight-back", needs_target=False)
def fight_back(situation: Situation, target: Target | None) -> list[Plan]:
    """As a second skill against an ARO: its strongest attack on an attacker, or a Dodge if its PH is higher."""
    world, order = situation.world, orders.current(situation.world)
    (active,) = may_act(situation, filter(None, [world.standing(order.figure)]))
    hostile = (deed.figure for deed in order.reactions if deed.do in (SHOOT, STRIKE, orders.DETONATE))
    attackers = require(list(filter(None, map(world.standing, hostile))), "nobody attacks it")
    tasks = (task for task in actions_in(world).values() if isinstance(task, Task) and is_pressed(situation))
    doable = (Deed(active.id, task.name, target) for task in tasks for target in task.targets(world, active))
    require(all(deed_fault(world, deed) for deed in doable), "its task comes first")
    deeds = [*(Deed(active.id, do, foe.id) for foe in attackers for do in (STRIKE, SHOOT)), Deed(active.id, DODGE)]
    legal = require([deed for deed in deeds if not deed_fault(world, deed)], "it can do nothing about it")
    return [Plan(as_option(max(legal, key=lambda deed: by_eye.strength_of(world, deed))))]


def _attack(situation: Situation, prey: Sequence[Figure], good: float = by_eye.GOOD) -> list[Plan]:
    gunners = may_act(situation, _gunners(situation))
    return [Plan(require(by_eye.attack(situation.world, gunners, prey, good), "nobody can get a shot"))]


def _enemies(situation: Situation) -> list[Figure]:
    return core.troopers(situation.world, core.other(situation.view.side))


@WORDS.action("open-fire", needs_target=False)
def open_fire(situation: Situation, target: Target | None) -> list[Plan]:
    """Of its few best gunners, the one that can get the strongest good shot with one Move takes it."""
    return _attack(situation, _enemies(situation))


def _prey(situation: Situation) -> list[Figure]:
    return [*(() if truce(situation) else _enemies(situation)), *core.armed_neutrals(situation.world)]


def _carriers(situation: Situation) -> list[Figure]:
    return require([enemy for enemy in _enemies(situation) if is_laden(situation.world, enemy)], "it has no quarry")


def _close_in(situation: Situation, prey: Sequence[Figure], good: float = by_eye.GOOD) -> list[Plan]:
    with suppress(Cannot):
        return _attack(situation, require(prey, "no enemy is left"), good)
    world = situation.world
    require(not orders.current(world).figure, "it has moved")
    gunners = may_act(situation, _gunners(situation))
    ahead = (s for g in gunners for s in by_eye.shots(world, g, prey, min(by_eye.reach(world, g), _FURTHEST), good))
    for shot in sorted((s for s in ahead if s.orders), key=lambda shot: (shot.orders, -shot.strength))[:10]:
        if at := by_eye.step_toward(world, shot.gunner, filter(None, [by_eye.point_of(world, shot)]), boldly=False):
            return move_to(shot.gunner, at)
    raise Cannot("nobody can get nearer")


@WORDS.action("hunt", needs_target=False)
def hunt(situation: Situation, target: Target | None) -> list[Plan]:
    """As `open-fire`, and at armed neutrals too. With no good shot now, a gunner moves toward one."""
    return _close_in(situation, _prey(situation))


@WORDS.action("hunt-the-carrier", needs_target=False)
def hunt_the_carrier(situation: Situation, target: Target | None) -> list[Plan]:
    """As `hunt`, but only after an enemy that leads a civilian or has the Main Data Box."""
    return _close_in(situation, _carriers(situation), 0)


@WORDS.action("go-after", "figure", needs_target=False)
def go_after(situation: Situation, target: Target | None, kind: str) -> list[Plan]:
    """As `hunt`, but only after this figure."""
    return _close_in(situation, [figure_of(situation, kind)], 0)


def _go_after_in_words(situation: Situation, kind: str) -> str:
    world = situation.world
    prey = world.who(figure_of(situation, kind)) if world.figures else kinds_in_words(world, [kind])
    return _hunt_in_words(situation, prey, "fair")


def _fire_in_words(situation: Situation, at: str = "an enemy", kind: str = "good") -> str:
    return f"{_who_fires(situation)} takes the strongest {kind} shot at {at}"


def _hunt_in_words(situation: Situation, at: str = "", kind: str = "good") -> str:
    prey = ["enemy"] * (not truce(situation)) + ["armed neutral"] * (not has_no_truce(situation))
    shot = _fire_in_words(situation, at or f"an {' or '.join(prey)}", kind)
    return f"{shot}, or moves toward the nearest that its orders can reach"


def _carrier_in_words(situation: Situation) -> str:
    carriers = _carriers(situation) if situation.world.figures else []
    prey = in_a_list(situation, carriers, "the nearest of", "an enemy with a civilian or a box")
    return _hunt_in_words(situation, prey, "fair")


@WORDS.action("press-on", needs_target=False)
def press_on(situation: Situation, target: Target | None) -> list[Plan]:
    """As `hunt`, but a fair shot will do."""
    return _close_in(situation, _prey(situation), 0)


@WORDS.action("dig-in", needs_target=False)
def dig_in(situation: Situation, target: Target | None) -> list[Plan]:
    """A gunner that no enemy watches goes into Suppressive Fire."""
    world = situation.world
    require(not orders.current(world).figure, "it has moved")
    models = (t for t in may_act(situation, _gunners(situation)) if not {core.MARKER, core.SUPPRESSIVE} & {*t.marks})
    deeds = (Deed(t.id, fighting.Suppress.name) for t in models if not by_eye.is_watched(world, t))
    return [Plan(as_option(require(next((d for d in deeds if not deed_fault(world, d)), None), "nobody can")))]


def _fight_back_in_words(situation: Situation) -> str:
    unless = ", unless it has reached a task" * is_pressed(situation)
    unless = unless if situation.world.figures else ". In the last round, a task that it has reached comes first"
    return f"a trooper that is attacked in ARO attacks back, or Dodges if that is stronger{unless}"


WORDS.on_card(ACTION, "fight-back", _fight_back_in_words)
WORDS.on_card(ACTION, "press-on", "they do the same for a fair shot")
WORDS.on_card(ACTION, "dig-in", "those of them that no enemy sees go into Suppressive Fire")
WORDS.on_card(ACTION, "open-fire", _fire_in_words)
WORDS.on_card(ACTION, "hunt", _hunt_in_words)
WORDS.on_card(ACTION, "go-after", _go_after_in_words, final=True)
WORDS.on_card(ACTION, "hunt-the-carrier", _carrier_in_words, final=True)
