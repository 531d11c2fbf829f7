"""Choices within an order, by the exact odds against what the other side has declared."""

from collections.abc import Iterator, Sequence

import numpy as np

from opfor.ai.games.infinity import errands
from opfor.ai.games.infinity.evaluation import Evaluator, Plan, effect
from opfor.ai.games.infinity.threats import nearest_spot
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.rules import attacks, attempts, core, fireteams, moving, orders, sight
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.declaring import IDLE as NO_SKILL
from opfor.engine.games.infinity.rules.following import Following
from opfor.engine.games.infinity.rules.orders import DISCOVER, DODGE, HACK, MOVE, RESET, SHOOT, STRIKE, THROW, Deed
from opfor.engine.games.infinity.rules.skills import fighting
from opfor.engine.games.infinity.rules.skills.skill import (
    Task,
    as_option,
    attempts_of,
    deed_fault,
    skill_named,
    why_illegal,
)
from opfor.engine.tactics.overruling import is_refused
from opfor.maps.table import parts

_STAYING_HIDDEN, _FINDING_OUT = 0.05, 0.25
"""The value of staying a Marker, and the share of an enemy's value that Discovering it is worth."""


def _with(world: World, *deeds: Deed) -> World:
    """The world in which some more deeds are declared. Their figures are no longer Markers."""
    order, shown = orders.current(world), (world.figures[deed.figure] for deed in deeds)
    world = world.with_figures(
        {
            f.id: f._replace(marks={m: n for m, n in f.marks.items() if m not in (core.MARKER, core.IMPERSONATING)})
            for f in shown
            if core.is_marker(f)
        }
    )
    return orders.supposing(world, order._replace(deeds=(*order.deeds, *deeds)))


def _made_by(world: World, ids: Sequence[str]) -> list[Attempt]:
    return [
        attempt for deed in orders.current(world).deeds if deed.figure in ids for attempt in attempts_of(world, deed)
    ]


def _in_words(world: World, own: Sequence[Attempt], theirs: Sequence[Attempt], supposing: str = "") -> str:
    against = next((other for other in theirs if own and attempts.are_opposed(world, own[0], other)), None)
    if own and own[0].hits:
        return effect(world, own[0], against, supposing)
    return (
        f"It succeeds {attempts.chance_to_win(world, own[0], against):.0%} of the time{supposing * bool(against)}."
        if own
        else ""
    )


def _armed(world: World, figure: Figure, deed: Deed) -> list[Deed]:
    """An attack with each weapon that could make it."""
    skill = skill_named(world, deed.do)
    if not isinstance(skill, fighting.Attack) or deed.weapon:
        return [deed]
    return [deed._replace(weapon=attack.weapon.id) for attack in skill.choices(world, figure, deed) if attack.weapon]


def _attacks(evaluator: Evaluator, active: Figure) -> Iterator[Deed]:
    world, order = evaluator.world, orders.current(evaluator.world)
    hostile = [deed.figure for deed in order.reactions if deed.do in (SHOOT, STRIKE)]
    spots = [nearest_spot(evaluator.board, at) for at in orders.points_of(world, active)]
    for enemy, fire in zip(evaluator.enemies, evaluator.fields_of_fire, strict=True):
        if (last := order.deed_of(enemy.id)) and last.do == orders.DETONATE:
            continue
        is_near = bool(fire.ranges[spots].min() < 10) or enemy.id in hostile
        verbs = [STRIKE] * is_near + [SHOOT, DISCOVER] * bool(is_near or fire.seen[spots].any()) + [HACK]
        for deed in (Deed(active.id, do, enemy.id) for do in verbs if skill_named(world, do).is_for(world, active)):
            if (deed.do == DISCOVER) == core.is_marker(enemy) or Deed(active.id, DISCOVER, enemy.id) in order.deeds:
                for armed in _armed(world, active, deed) if evaluator.value(enemy) > 0 else ():
                    yield armed
                    others = [name for name in hostile if name != enemy.id][:1] * (
                        enemy.id in hostile and deed.do == SHOOT
                    )
                    yield from (armed._replace(details=(f"{name}:{dice}",)) for name in others for dice in (1, 2))


def second_skill(evaluator: Evaluator, active: Figure) -> Plan:
    world, order = evaluator.world, orders.current(evaluator.world)
    reactors = [deed.figure for deed in order.reactions]
    incoming = _made_by(world, reactors)
    unopposed = evaluator.duel(world, [], incoming)
    lives = max(0, 1 + unopposed / max(0.01, evaluator.value(active)))
    doers = [active, *(f for f in orders.active_troopers(world) if f != active and order.kind == orders.PERIPHERALS)]
    tasks = [(Deed(f.id, o.do, o.target), o) for f in doers for o in evaluator.objectives(f) if o.do and o.reached]
    tasks = [(deed, objective) for deed, objective in tasks if not deed_fault(world, deed)]
    # The first skill's reason is told with this one, which must therefore own up to a change of plan.
    waits = "The task can wait. " * bool(tasks)
    found = [Plan(unopposed, NO_SKILL, "It has no use for a second skill."), *_moves(evaluator, active, unopposed)]
    for deed, objective in tasks:
        found.append(
            Plan(
                evaluator.weights.drive * objective.value * objective.chance * (lives if objective.carried else 1)
                + unopposed,
                as_option(deed),
                objective.reason,
            )
        )
    defences = [Deed(active.id, DODGE), Deed(active.id, RESET), Deed(active.id, THROW, active.location)] * any(
        a.hits for a in incoming
    )
    for deed in (*defences, *(deed for deed in _attacks(evaluator, active))):
        if is_refused(world, as_option(deed)) or deed_fault(world, deed):
            continue
        imagined, share = _with(world, deed), 1.0
        if core.is_marker(target := world.figures.get(deed.target, active)) and deed.do in (SHOOT, STRIKE, HACK):
            imagined, share = _with(imagined, Deed(target.id, orders.NOTHING)), 0.6
        own, theirs = attempts_of(imagined, deed), _made_by(imagined, reactors)
        value = share * evaluator.duel(imagined, own, theirs) - _STAYING_HIDDEN * core.is_marker(active)
        if deed.do == DISCOVER and own:
            value += _FINDING_OUT * evaluator.value(target) * attempts.chance_to_win(world, own[0])
        why = waits + "It guards against the AROs. " * (deed in defences) + _in_words(imagined, own, theirs)
        why = f"If the Marker is found out, i{why.removeprefix(waits)[1:]}" if share < 1 and why else why
        found.append(Plan(value, as_option(deed), why.strip()))
    return max(found, key=lambda plan: plan.value)


def _moves(evaluator: Evaluator, active: Figure, unopposed: float) -> Iterator[Plan]:
    """Yield a second Move back out of sight, for a trooper that has no better use for the skill."""
    world, risk, here = evaluator.world, evaluator.risk(active), nearest_spot(evaluator.board, active.location)
    is_wanted = any(objective.reached for objective in evaluator.objectives(active))
    near = np.flatnonzero(evaluator.far(active) <= moving.moves_left(world, active)[0])
    if (
        risk[here] > 0.05
        and len(near)
        and evaluator.enemy_plays_again
        and not is_wanted
        and not orders.current(world).kind
    ):
        spot = near[(risk[near] + evaluator.far(active)[near] / 1000).argmin()]
        if (at := evaluator.standing_at(active, spot)) and not deed_fault(world, Deed(active.id, MOVE, at)):
            gain = 0.1 * float(risk[here] - risk[spot]) - 0.005
            yield Plan(unopposed + gain, errands.go(active, at), "It gets out of the line of fire.")


def _threat(world: World, reactor: Figure) -> list[Deed]:
    """The attack on a reactor that the active trooper might yet declare."""
    order, active = orders.current(world), world.standing(orders.current(world).figure)
    if order.is_complete or not active:
        return []
    for do in (STRIKE, SHOOT, HACK):
        skill, deed = skill_named(world, do), Deed(active.id, do, reactor.id)
        if (
            isinstance(skill, fighting.Attack)
            and not skill.hindrance(world, active)
            and (attack := skill.best(world, active, deed))
        ):
            return [deed._replace(weapon=attack.weapon.id if attack.weapon else "")]
    return []


def _would_move(evaluator: Evaluator, reactor: Figure, active: Figure | None) -> bool:
    """True if a Dodge would help with no attack to avoid: to turn round, to get free, or to get out of sight."""
    risk, here = evaluator.risk(reactor), nearest_spot(evaluator.board, reactor.location)
    is_behind = bool(active and not sight.in_arc(evaluator.world, reactor, active.location, 0))
    safest = risk[evaluator.far(reactor) <= 2].min(initial=risk[here])
    return is_behind or core.IMMOBILIZED in reactor.marks or risk[here] - safest > 0.05


def aro_value(evaluator: Evaluator, reactor: Figure, deed: Deed) -> tuple[float, str]:
    """Return the value of an ARO and its odds in words, supposing that the active trooper attacks if it still can."""
    world, team = evaluator.world, orders.current(evaluator.world).team
    is_idle, active = deed.do in (orders.NOTHING, orders.WAIT), world.standing(orders.current(world).figure)
    if is_idle and core.is_marker(reactor):
        is_hit = any(attack.affects(reactor.id) for attack in _made_by(world, team))
        return _STAYING_HIDDEN * 2 - is_hit + (deed.do == orders.WAIT) / 1000, ""
    threat, is_a_guess = _threat(world, reactor), not orders.current(world).is_complete
    share = evaluator.weights.wariness if active and core.is_marker(active) else 1
    if deed.do == orders.WAIT:
        answers = (
            Deed(reactor.id, DODGE),
            *([Deed(reactor.id, SHOOT, active.id)] if active and core.profile(world, reactor).ranged else ()),
        )
        return max(
            aro_value(evaluator, reactor, answer)[0] for answer in answers
        ) + 0.002, "It waits to see if the Marker shows itself."
    imagined = _with(world, *[deed] * (not is_idle), *threat)
    own, theirs = [] if is_idle else list(attempts_of(imagined, deed)), _made_by(imagined, team)
    theirs = [attack for attack in theirs if attack.affects(reactor.id) or not attack.hits]
    if active and is_a_guess and not threat and own and own[0].hits:
        theirs = [attacks.dodge(imagined, active)]
    value = (
        share * evaluator.duel(imagined, own, theirs)
        + (0.001 if _would_move(evaluator, reactor, active) else -0.001) * (deed.do == DODGE)
        + 0.002 * bool(own and deed.do == RESET and reactor.marks.keys() & {core.IMMOBILIZED_B, core.ISOLATED})
    )
    value -= 0.05 * (not is_idle and fireteams.aro_of(world, reactor) not in ("", deed.do))
    value -= 0.05 * (
        core.SUPPRESSIVE in reactor.marks
        and not is_idle
        and not deed.weapon.endswith("suppressive-fire")
        and deed.do != SHOOT
    )
    if deed.do == DISCOVER:
        own = list(attempts_of(world, deed))
        value += sum(
            _FINDING_OUT * evaluator.value(world.figures[deed.target]) * attempts.chance_to_win(world, a) for a in own
        )
    for objective in (
        o
        for o in evaluator.objectives(reactor)
        if (o.do, o.target) == (deed.do, deed.target) and isinstance(skill_named(world, o.do), Task)
    ):
        return value + objective.value * objective.chance, "The task is worth more than any other ARO."
    return value, _in_words(imagined, own, theirs, " if it is attacked" * bool(threat))


def safest(evaluator: Evaluator, trooper: Figure, options: Sequence[Option]) -> Option:
    """Return the short move, or the last of the options, that leaves a trooper in least danger."""

    def danger(option: Option) -> float:
        at = "".join(option.args) or trooper.location
        is_a_fight = bool(option.args and orders.engaged(evaluator.world, trooper._replace(at=at)))
        lies_low = 0.7 if option.do == "prone" and not evaluator.objectives(trooper) else 1
        return is_a_fight + float(evaluator.risk(trooper)[nearest_spot(evaluator.board, at)]) * lies_low

    return min(reversed(options), key=danger)


def follow(evaluator: Evaluator, question: Following) -> Option:
    """Keep each of the others in the leader's Zone of Control, by the least dangerous way."""
    world, leader, moves = orders.supposing(evaluator.world, orders.current(question.world)), question.leader, []
    from_leader = np.hypot(*(evaluator.board.spots - core.point(leader)).T)
    for member in question.keeping_up:
        near, risk = np.flatnonzero(evaluator.far(member) <= question.stride(member)), evaluator.risk(member)
        costs = (
            3 * risk[near]
            + 0.01 * np.abs(from_leader[near] - 3.5)
            + 0.3 * (from_leader[near] > world.setting("zone_of_control"))
        )
        options = {
            member.location: 3 * float(risk[nearest_spot(evaluator.board, member.location)])
            + 0.01 * abs(parts.apart(member.location, leader.location) - 3.5)
            + 0.3 * (not core.in_zone_of_control(world, leader, member))
        }
        for index in np.argsort(costs)[: 5 * (not evaluator.post_value(member))].tolist():
            at = parts.location(*evaluator.board.spots[near[index]].tolist())
            if (way := moving.path(world, member, at)) and not why_illegal(world, Deed(member.id, MOVE, at)):
                options[at] = float(costs[index]) + evaluator.on_the_way(member, way) + 0.012
        moves.append(errands.go(member, at := min(options, key=options.__getitem__)))
        world = world.with_figures({member.id: member._replace(at=at)})
    return Option.chain([*moves, question.finish])
