"""Orders that are spent on attacking: gunfights, templates, close combat, hacking, and finding Markers out."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from opfor.ai.games.infinity import threats
from opfor.ai.games.infinity.errands import go, stay, step_along
from opfor.ai.games.infinity.evaluation import SEEK, Evaluator, Plan, effect
from opfor.ai.games.infinity.threats import nearest_spot
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.rules import attacks, attempts, core, hacking, moving, orders, pools, sight
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.orders import DISCOVER, HACK, SHOOT, STRIKE, Deed, Order
from opfor.engine.games.infinity.rules.skills import fighting, secrecy
from opfor.engine.games.infinity.rules.skills.skill import LONG, as_option, attempts_of, skill_named, why_illegal
from opfor.maps.table import parts
from opfor.maps.table.routes import Floats, length

_SEEKING, _A_GLIMPSE = 0.9, 0.35
"""The share of its value that an attack keeps if it must wait, before that is shared among its orders; and that of a
shot which finding a Marker out is worth."""
_FEW, _A_DUELLIST = 3, 21


def _attack_named(world: World, do: str) -> fighting.Attack:
    skill = skill_named(world, do)
    assert isinstance(skill, fighting.Attack)
    return skill


def replies(world: World, attacker: Figure, attack: Attempt) -> list[Attempt]:
    """The AROs that an attack's target might well declare."""
    target = world.figures[attack.target]
    if core.UNCONSCIOUS in target.marks or core.role(world, target):
        return []
    found = [attacks.reset(world, target) if attack.is_comms else attacks.dodge(world, target)]
    found *= target.side in core.SIDES and not core.profile(world, target).is_deployable
    for skill in (_attack_named(world, do) for do in (STRIKE, SHOOT, HACK)):
        if skill.is_for(world, target) and not skill.hindrance(world, target):
            found += filter(None, [skill.best(world, target, Deed(target.id, skill.name, attacker.id))])
    return found


def exchange(evaluator: Evaluator, trooper: Figure, at: str, do: str, enemy: Figure) -> tuple[float, str] | None:
    """Return the value of an attack from a point, against the target's best ARO, and its exact odds in words."""
    moved, deed = core.upright(trooper)._replace(at=at), Deed(trooper.id, do, enemy.id)
    points = tuple(dict.fromkeys((trooper.location, at)))
    order = Order(trooper.id, ((trooper.id, points),), deeds=(deed,), markers=(trooper.id,) * core.is_marker(trooper))
    world = orders.supposing(evaluator.world.with_figures({trooper.id: moved}), order)
    if not (attack := _attack_named(world, do).best(world, moved, deed)):
        return None
    answers = [(evaluator.duel(world, [attack], [reply]), reply) for reply in replies(world, moved, attack)]
    value, reply = (
        min(answers, key=lambda answer: answer[0]) if answers else (evaluator.duel(world, [attack], []), None)
    )
    return value, effect(world, attack, reply, " against the best ARO")


def from_the_others(evaluator: Evaluator, trooper: Figure, fire: threats.FieldOfFire, spots: Any) -> Any:
    """Return the expected loss at some spots from every enemy but one."""
    return evaluator.risk(trooper)[spots] * evaluator.share_of_others(fire)[spots]


def estimates(
    evaluator: Evaluator, trooper: Figure, guns: threats.Guns, enemy: Figure, fire: threats.FieldOfFire
) -> Floats:
    """Estimate the value of shooting at an enemy from each spot. Where there is no line it is minus infinity."""
    is_a_marker, theirs = core.is_marker(trooper), core.profile(evaluator.world, enemy)
    wins, loses = threats.gunfight(
        guns, fire, theirs, suppressed=core.SUPPRESSIVE in enemy.marks, surprises=is_a_marker
    )
    gain = wins * (evaluator.wound_value(enemy) * (_A_GLIMPSE if core.is_marker(enemy) else 1))
    loss = loses * (evaluator.wound_value(trooper) * (not evaluator.careless))
    others = evaluator.risk(trooper) * evaluator.share_of_others(fire)
    return np.where(
        fire.seen, gain - loss - others * ((3 if is_a_marker else 1) * (1 + evaluator.weights.staying)), -np.inf
    )


def plans(evaluator: Evaluator, troopers: Sequence[Figure]) -> Iterator[Plan]:
    world = evaluator.world
    armed = [
        t for t in troopers if core.is_able(t) and core.STUNNED not in t.marks and not pools.is_retreating(world, t)
    ]
    gunners = sorted(
        armed,
        key=lambda t: -max(threats.firepower(world, t, inches) for inches in (8, 24)) * core.profile(world, t).w ** 0.5,
    )
    for rank, trooper in enumerate(gunners):
        if foes := orders.engaged(world, trooper):
            yield from _in_close_combat(evaluator, trooper, foes)
            continue
        yield from _gunfights(evaluator, trooper, roams=rank <= evaluator.weights.roaming)
        yield from _at_close_quarters(evaluator, trooper)


def _in_close_combat(evaluator: Evaluator, trooper: Figure, foes: Sequence[Figure]) -> Iterator[Plan]:
    for foe in foes:
        if found := exchange(evaluator, trooper, trooper.location, STRIKE, foe):
            yield Plan(
                found[0] + 0.02, Option(STRIKE, (trooper.id, foe.id)), f"They are in contact. {found[1]}", enemy=foe.id
            )


def _gunfights(evaluator: Evaluator, trooper: Figure, *, roams: bool) -> Iterator[Plan]:
    world, far, here = evaluator.world, evaluator.far(trooper), nearest_spot(evaluator.board, trooper.location)
    if not (core.profile(world, trooper).ranged and evaluator.prey):
        return
    guns, in_hand = threats.guns_of(world, trooper, aro=False), pools.orders_for(world, trooper)
    shots = np.array([estimates(evaluator, trooper, guns, enemy, fire) for enemy, fire in evaluator.prey])
    for (enemy, fire), estimate in zip(evaluator.prey, shots[:, here].tolist(), strict=True):
        if estimate > -0.05:
            yield from _from_here(evaluator, trooper, enemy, fire, estimate)
    first, second = moving.moves_left(world, trooper)
    walking = np.ceil(np.maximum(far - first, 0) / max(1, first + second))
    near = np.flatnonzero(walking < min(in_hand + 2 * evaluator.rounds_left, 5 if roams else 2))
    shots, walking = np.maximum(shots[:, near], 0), walking[near]
    # The walk is paid back over as many orders as it can then spend on the targets in view.
    best = shots.max(axis=0, initial=0)
    targets = shots.sum(axis=0) / np.maximum(best, 1e-9)
    firing = np.clip(in_hand - walking, 1, 1 + evaluator.weights.persistence * targets)
    values = best * firing / (firing + walking) * np.where(walking, _SEEKING, 1) - far[near] / 5000
    values = values * np.where(walking < in_hand, 1, evaluator.weights.foresight)
    for now in (True, False):
        chosen = np.where((walking == 0) == now, values, 0)
        if chosen.max(initial=0) > 0:
            index = chosen.argmax()
            enemy, value = evaluator.prey[shots[:, index].argmax()][0], float(chosen[index])
            check = partial(_to_the_spot, evaluator, trooper, int(near[index]), enemy, value, now)
            yield Plan(value, go(trooper, trooper.location), "", checked=check)


def _to_the_spot(
    evaluator: Evaluator, trooper: Figure, spot: int, enemy: Figure, estimate: float, now: bool
) -> Plan | None:
    """Return the move to or toward a firing position. No reason names the enemy, which the second skill picks."""
    world, first = evaluator.world, moving.moves_left(evaluator.world, trooper)[0]
    if not ((at := evaluator.standing_at(trooper, spot)) and (way := moving.path(world, trooper, at))):
        return None
    line = sight.line(world, core.upright(trooper), enemy, origin=at)
    if (
        not line
        or sight.visibility(world, trooper, line.haze) is None
        or (trooper.id, enemy.id) in world[secrecy.BAFFLED]
    ):
        return None
    if not now or length(way) > first + moving.SLACK:
        step = step_along(evaluator, trooper, way, estimate, first)
        return step and Plan(step[0], go(trooper, step[1]), "It is working round to a firing position.", SEEK, enemy.id)
    if core.is_marker(enemy):
        return Plan(estimate, go(trooper, at), "It moves to look at a Marker.", enemy=enemy.id)
    fire, passed = (
        evaluator.fields_of_fire[evaluator.enemies.index(enemy)],
        [nearest_spot(evaluator.board, p) for p in moving.samples(way)],
    )
    others = from_the_others(evaluator, trooper, fire, np.array(passed)) * (3 if core.is_marker(trooper) else 1)
    found = exchange(evaluator, trooper, at, SHOOT, enemy)
    value = found and found[0] - others.max() - others[-1] * evaluator.weights.staying
    return Plan(float(value), go(trooper, at), "It moves to get a shot.", enemy=enemy.id) if value else None


def _from_here(
    evaluator: Evaluator, trooper: Figure, enemy: Figure, fire: threats.FieldOfFire, estimate: float
) -> Iterator[Plan]:
    world, here = evaluator.world, nearest_spot(evaluator.board, trooper.location)
    if core.is_marker(enemy):
        if not why_illegal(world, deed := Deed(trooper.id, DISCOVER, enemy.id)):
            chance = max(
                attempts.chance_to_win(world, attempt) if not attempt.automatic else 1
                for attempt in attempts_of(world, deed)
            )
            yield Plan(
                estimate * chance / _A_GLIMPSE,
                as_option(deed),
                f"It finds the Marker out {chance:.0%} of the time.",
                enemy=enemy.id,
            )
    elif not world.ban(trooper, SHOOT, enemy.id):

        def check() -> Plan | None:
            found = exchange(evaluator, trooper, trooper.location, SHOOT, enemy)
            others = float(from_the_others(evaluator, trooper, fire, here)) * (3 if core.is_marker(trooper) else 1)
            return found and plan._replace(value=found[0] - others + 0.01)

        plan = Plan(estimate + 0.06, stay(trooper), "It has a shot from where it stands.", enemy=enemy.id)
        yield plan._replace(checked=check)


def _at_close_quarters(evaluator: Evaluator, trooper: Figure) -> Iterator[Plan]:
    """Yield the attacks that estimates leave out, on the few nearest enemies."""
    world, own, far = evaluator.world, core.profile(evaluator.world, trooper), evaluator.far(trooper)
    first, second = moving.moves_left(world, trooper)
    templated, lobs = (
        any(w.direct_template for w in own.ranged),
        any("Speculative Attack" in w.traits for w in own.ranged),
    )
    prey = sorted(evaluator.prey, key=lambda pair: core.gap(world, trooper, pair[0]))
    near, here = np.flatnonzero(far <= first), nearest_spot(evaluator.board, trooper.location)

    def attack(
        do: str, enemy: Figure, fire: threats.FieldOfFire, spot: int, why: str, at: str | None = None
    ) -> Iterator[Plan]:
        at = at or (trooper.at if spot == here else evaluator.standing_at(trooper, spot))
        if at and not world.ban(trooper, do, enemy.id) and (found := exchange(evaluator, trooper, at, do, enemy)):
            value = found[0] - float(max(from_the_others(evaluator, trooper, fire, np.array([spot, here]))))
            if skill_named(world, do).length == LONG:
                yield Plan(value, Option(do, (trooper.id, enemy.id)), found[1], enemy=enemy.id)
            else:
                yield Plan(value, stay(trooper) if at == trooper.at else go(trooper, at), why, enemy=enemy.id)

    for enemy, fire in prey if own.programs else ():
        if not core.is_marker(enemy) and core.profile(world, enemy).hackable:
            inside = near[fire.ranges[near] < world.setting("zone_of_control") - 0.3]
            if hacking.firewall_on_the_way(world, trooper, enemy) is not None:
                yield from attack(HACK, enemy, fire, here, "It has an enemy in its Hacking Area.")
            elif len(inside):
                yield from attack(
                    HACK, enemy, fire, inside[evaluator.risk(trooper)[inside].argmin()], "It moves to hack."
                )
    for enemy, fire in prey[:_FEW]:
        gap, inside = core.gap(world, trooper, enemy), near[fire.seen[near] & (fire.ranges[near] < 7.5)]
        if core.is_marker(enemy):
            yield from (
                attack(attacks.INTUITIVE, enemy, fire, here, "")
                if templated and gap < 9 and core.IMPERSONATING not in enemy.marks
                else ()
            )
            continue
        if templated and len(inside):
            crowd = sum(other.seen[inside] & (other.ranges[inside] < 8) for _, other in prey[:_FEW])
            spot = inside[(0.05 * crowd - from_the_others(evaluator, trooper, fire, inside)).argmax()]
            yield from attack(SHOOT, enemy, fire, spot, "It gets close enough for a template.")
        if lobs and gap <= 16 and not fire.seen[here]:
            yield from attack(attacks.SPECULATIVE, enemy, fire, here, "")
        is_the_better = own.melee and own.cc + own["cc_bonus"] > core.profile(world, enemy).cc + 3
        stalks = own.cc + own["cc_bonus"] > _A_DUELLIST and core.is_marker(trooper)
        reach = (
            first + second * own["berserk"] + stalks * (first + second) * min(2, pools.orders_for(world, trooper) - 1)
        )
        contacts = moving.beside(world, trooper, enemy) if is_the_better and gap <= reach else ()
        if at := min(contacts, key=lambda at: parts.apart(at, trooper.location), default=None):
            way, spot = moving.path(world, trooper, at), nearest_spot(evaluator.board, at)
            if stalks and way and length(way) > first:
                yield from _stalk(evaluator, trooper, enemy, way)
            elif do := STRIKE if way and length(way) <= first else fighting.BERSERK * own["berserk"]:
                yield from attack(do, enemy, fire, spot, "It is the better in close combat.", at)


def _stalk(evaluator: Evaluator, trooper: Figure, enemy: Figure, way: Sequence[parts.Point]) -> Iterator[Plan]:
    """Yield a Marker's move toward close combat, which is more than one Move away."""
    first, second = moving.moves_left(evaluator.world, trooper)
    needed = 1 + math.ceil((length(way) - first) / max(1, first + second))
    found = exchange(evaluator, trooper, parts.location(*way[-1]), STRIKE, enemy)
    if found and (step := step_along(evaluator, trooper, way, _SEEKING * found[0] / needed, first)):
        yield Plan(step[0], go(trooper, step[1]), "It creeps up for close combat.", SEEK, enemy.id)


def exactly(found: Iterable[Plan]) -> list[Plan]:
    """Return some plans with every estimate checked."""
    return list(filter(None, (plan.checked() if plan.checked else plan for plan in found)))
