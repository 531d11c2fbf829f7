"""Orders that neither score nor attack: smoke, reserves, recovery, and getting ready for the enemy's turn."""

from collections.abc import Iterator, Sequence

import numpy as np

from opfor.ai.games.infinity import errands, fights, threats
from opfor.ai.games.infinity.errands import Trip, go
from opfor.ai.games.infinity.evaluation import COVER, SUPPORT, Evaluator, Plan
from opfor.ai.games.infinity.threats import nearest_spot
from opfor.engine.core import Figure, Option
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.infinity.rules import (
    arrivals,
    attacks,
    attempts,
    core,
    hacking,
    moving,
    orders,
    pools,
    roster,
    sight,
)
from opfor.engine.games.infinity.rules.orders import (
    DODGE,
    RESET,
    STRIKE,
    THROW,
    Deed,
)
from opfor.engine.games.infinity.rules.skills import equipment, fighting, secrecy
from opfor.engine.games.infinity.rules.skills.skill import as_option, attempts_of, skill_named
from opfor.maps.table import parts

_A_SPARE_ORDER = 0.02
"""About the value of an order that has no better use."""


def smoke(evaluator: Evaluator, troopers: Sequence[Figure], trips: Sequence[Trip]) -> Iterator[Plan]:
    """Yield the throws that would best open the way for the first trip that enemy guns bar."""
    world = evaluator.world
    throwers = [
        t
        for t in troopers
        if any(w.has_impact_template for w in attacks.usable(world, t, core.profile(world, t).thrown))
    ]
    barred = (
        t
        for t in trips[: 4 * bool(throwers)]
        if pools.orders_for(world, t.trooper) > t.orders and evaluator.on_the_way(t.trooper, t.way) > 0.12
    )
    if not (trip := next(barred, None)):
        return
    way = moving.samples(trip.way)
    exposed = [at for at in way if evaluator.risk(trip.trooper)[nearest_spot(evaluator.board, at)] > 0.08]
    for at in dict.fromkeys(exposed[index] for index in (min(1, len(exposed) - 1), -1)):
        near = (thrower for thrower in throwers if parts.apart(thrower.location, at) < 25)
        throws = (Deed(thrower.id, do, at) for thrower in near for do in (THROW, equipment.LOB))
        tries = [(attempts.chance_to_win(world, made), deed) for deed in throws for made in attempts_of(world, deed)]
        chance, deed = max(tries, default=(0, None))
        if deed and chance > 0.3:
            screened = Evaluator(
                world.with_figures({"smoke": Figure("smoke", sight.SMOKE, NEUTRAL, at)}),
                evaluator.side,
                evaluator.weights,
            )
            spots, thrower = [nearest_spot(evaluator.board, point) for point in way], world.figures[deed.figure]
            before, after = (each.danger[spots] for each in (evaluator, screened))
            share = 1 - after.sum() / max(before.sum(), 1e-9)
            at_stake = evaluator.current_value(trip.objective) / (trip.orders + 1) + evaluator.value(trip.trooper)
            value = chance * before.max() * share * (share > 0.4) * at_stake - 0.4 * evaluator.on_the_way(
                thrower, [core.point(thrower)]
            )
            yield Plan(float(value), as_option(deed), f"Smoke will screen {world.who(trip.trooper)}.", SUPPORT)


def recovery(evaluator: Evaluator, trooper: Figure) -> Iterator[Plan]:
    """Yield a Dodge or a Reset, for a trooper that a state keeps out of the game."""
    world, risk = evaluator.world, evaluator.on_the_way(trooper, [core.point(trooper)])
    for state, do in ((core.IMMOBILIZED, DODGE), (core.IMMOBILIZED_B, RESET), (core.ISOLATED, RESET)):
        if state in trooper.marks:
            chance = attempts.chance_to_win(world, attempts_of(world, Deed(trooper.id, do))[0])
            value = 0.4 * chance * evaluator.value(trooper) * evaluator.enemy_plays_again - risk
            yield Plan(
                value,
                Option(do, (trooper.id,)),
                f"It is {core.MARKS[state]}, and gets free {chance:.0%} of the time.",
                SUPPORT,
            )


def readiness(evaluator: Evaluator, trooper: Figure) -> Iterator[Plan]:
    """Yield what would leave a trooper better placed for the enemy's turn."""
    world, own, risk = evaluator.world, core.profile(evaluator.world, trooper), evaluator.risk(trooper)
    here, far = nearest_spot(evaluator.board, trooper.location), evaluator.far(trooper)
    is_a_sentry = threats.firepower(world, trooper, 20, aro=True) > 0.4
    if risk[here] > 0.05:
        near = np.flatnonzero(far <= moving.moves_left(world, trooper)[0])
        spot = near[(risk[near] + far[near] / 1000).argmin()] if len(near) else here
        if not is_a_sentry and evaluator.danger[here] < 0.35 and (at := evaluator.standing_at(trooper, spot)):
            # The AROs that it draws in leaving can be dodged, but they are not nothing.
            yield Plan(
                0.25 * float(risk[here] - risk[spot]) - 0.15 * float(risk[here]),
                go(trooper, at),
                "It moves to a safer spot.",
                COVER,
            )
        return
    if core.is_marker(trooper) or trooper.id in world[pools.LIEUTENANT[trooper.side]]:
        return
    yield from _supportware(evaluator, trooper)
    if skill_named(world, secrecy.HIDE).is_for(world, trooper):
        yield Plan(2 * _A_SPARE_ORDER, Option(secrecy.HIDE, (trooper.id,)), "As a Marker it cannot be shot at.", COVER)
    nearest = min((core.gap(world, trooper, enemy) for enemy in evaluator.enemies), default=99)
    if (
        nearest < 20
        and own.deployables
        and not any(core.gap(world, trooper, trap) < 6 for trap in core.deployables(world, trooper.side))
    ):
        for at in skill_named(world, equipment.PLACE).targets(world, trooper):
            yield Plan(
                1.5 * _A_SPARE_ORDER, Option(equipment.PLACE, (trooper.id, at)), "That guards the way to it.", COVER
            )
    if (
        core.SUPPRESSIVE not in trooper.marks
        and core.FIRETEAM not in trooper.marks
        and not is_a_sentry
        and attacks.suppressive_weapon(world, trooper)
    ):
        fire, ahead = threats.field_of_fire(world, trooper), evaluator.board.spots[:, 1] < core.point(trooper)[1]
        view = np.mean(fire.seen & (fire.ranges < attacks.SUPPRESSED_RANGE) & (ahead == (trooper.side == core.SIDE_A)))
        value = (
            _A_SPARE_ORDER
            * (view > 0.04)
            * (nearest < 32)
            * (own.bs / 12 + own["mimetism"] / 6 + evaluator.post_value(trooper))
        )
        yield Plan(float(value), Option("suppress", (trooper.id,)), "That leaves a strong ARO for your turn.", COVER)


def _supportware(evaluator: Evaluator, hacker: Figure) -> Iterator[Plan]:
    """Yield a program for each armed Remote: Marksmanship if it has its whole Burst in ARO, or else Burst 2."""
    world = evaluator.world
    is_running = any(name == hacker.id for name, _, _ in world[hacking.SUPPORTWARE])
    for target in () if is_running else skill_named(world, equipment.SUPPORT).targets(world, hacker):
        program, _, name = target.partition("/")
        if remote := world.standing(name):
            wanted = (
                hacking.ASSISTED_FIRE if core.profile(world, remote)["total_reaction"] else hacking.ENHANCED_REACTION
            )
            value = 6 * _A_SPARE_ORDER * threats.firepower(world, remote, 20, aro=True) * (program == wanted)
            why = f"That makes the AROs of {world.who(remote)} stronger."
            yield Plan(value, Option(equipment.SUPPORT, (hacker.id, target)), why, COVER)


def headlong(evaluator: Evaluator, trooper: Figure) -> Iterator[Plan]:
    """Yield an Impetuous trooper's free order: into contact, or else straight for the enemy's Deployment Zone."""
    world, (first, second) = evaluator.world, moving.moves_left(evaluator.world, trooper)
    fighting_plans = fights.exactly(fights.plans(evaluator, [trooper]))
    contacts = [
        plan
        for plan in fighting_plans
        if plan.option.do != "go" or orders.engaged(world, trooper._replace(at=plan.option.args[1]))
    ]
    yield from (plan for plan in contacts if plan.option.do in ("go", STRIKE, fighting.BERSERK))
    north, south = core.deployment_zone(world, core.other(trooper.side))
    rows, far = evaluator.board.spots[:, 1], evaluator.far(trooper)
    spot = int(np.where((rows > north) & (rows < south), far, np.inf).argmin())
    way = (
        moving.path(world, trooper, parts.location(*evaluator.board.spots[spot].tolist()))
        if np.isfinite(far[spot])
        else None
    )
    for inches in (first, first + second) if way and not contacts else ():
        if way and (at := moving.toward(world, trooper, way, inches)) and (walk := moving.path(world, trooper, at)):
            value = 0.012 * inches - evaluator.on_the_way(trooper, walk) * (0.7 if inches == first else 1.2)
            yield Plan(value - evaluator.post_value(trooper), go(trooper, at), "It is Impetuous.", SUPPORT)


def landing(evaluator: Evaluator, trooper: Figure) -> Iterator[str]:
    """Yield the points where an airborne trooper may arrive: the best for a shot or a task first, out of harm's way."""
    world, board = evaluator.world, evaluator.board
    merit, ground = np.zeros(len(board.spots)), np.flatnonzero(board.levels == 0)
    guns = threats.guns_of(world, trooper, aro=False)
    for enemy, fire in evaluator.prey:
        merit = np.maximum(merit, fights.estimates(evaluator, trooper, guns, enemy, fire))
    nearest = np.min([fire.ranges for fire in evaluator.fields_of_fire] or [np.zeros(len(merit))], axis=0)
    merit = (merit + 0.3) * np.exp(-np.maximum(nearest - 6, 0) / 12)
    for objective in (objective for objective in evaluator.objectives(trooper) if objective.points):
        merit = np.maximum(
            merit, objective.value / (2 + np.hypot(*(board.spots - parts.xy(objective.points[0])).T) / 4)
        )
    own = core.profile(world, trooper)
    if not (own.ranged or own.melee):  # it is there only for its order
        merit = nearest / 100 - 9 * sum(fire.seen for fire in evaluator.fields_of_fire)
    merit -= 3 * evaluator.risk(trooper)
    anywhere = core.profile(world, trooper)["combat_jump"] and arrivals.landing_roll(world, trooper) >= 12
    points = {at: merit[nearest_spot(board, at)] for at in arrivals.edge_points(world, trooper)}
    points |= {
        parts.location(*board.spots[spot].tolist()): 0.7 * merit[spot]
        for spot in ground
        if anywhere or not core.profile(world, trooper)["parachutist"]
    }
    return (at for at in sorted(points, key=lambda at: -points[at]) if not arrivals.why_cannot_land(world, trooper, at))


def reserves(evaluator: Evaluator, caller: Figure, *, is_needed: bool = False) -> Iterator[Plan]:
    """Yield the arrival of a trooper that is airborne, from the second round, or hidden, once it has a use.

    One `is_needed` when the rest have nothing worth doing.
    """
    world, side = evaluator.world, evaluator.side
    for key, card in roster.reserves(world, side).items():
        value = 9.0 * (not evaluator.rounds_left or (world.turn > 1 and card["waiting"] == roster.AIRBORNE))
        value = value or 9.0 * (card["waiting"] == roster.AIRBORNE and not card["weapons"])
        if not value and "at" in card and (is_needed or pools.regular_orders(world) % 3 == 0):
            imagined, trooper = roster.supposing(world, side, key, card["at"])
            there = Evaluator(imagined, side, evaluator.weights)
            uses = (
                *fights.exactly(fights.plans(there, [trooper])),
                *errands.plans(there, errands.trips(there, [trooper])),
            )
            value = max((plan.value for plan in uses), default=0) - 0.1 * evaluator.rounds_left * (not is_needed)
        yield Plan(
            value, Option(arrivals.ARRIVE, (caller.id, key)), "It brings on a trooper that it has kept back.", SUPPORT
        )
