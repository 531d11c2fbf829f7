"""The orders that a side could spend, each with its value in Objective Points."""

from collections.abc import Iterator, Sequence

from opfor.ai.games.infinity import errands, fights, support
from opfor.ai.games.infinity.evaluation import COVER, OBJECTIVE, SEEK, SUPPORT, Evaluator, Plan
from opfor.engine.core import Figure, Option
from opfor.engine.games.infinity.rules import arrivals, core, fireteams, orders, pools, scoring
from opfor.engine.games.infinity.rules.orders import (
    IDLE,
)
from opfor.engine.games.infinity.rules.skills import command
from opfor.engine.games.infinity.rules.skills.skill import deed_fault, deed_in, skill_named
from opfor.engine.tactics.overruling import is_refused

_SECRECY, _WORTH_AN_ORDER, _LAST_RESORT, _WORTH_A_TOKEN = 0.15, 0.004, 0.15, 0.25
_ORDERS_IN_HAND, _NOT_MUCH, _BOLDNESS = 3, 0.05, 0.5
_KEEPING_ON = 1.3
"""The factor on the value of going on with what a trooper has begun."""
_ITS_SECRET = "A Marker keeps its purpose to itself."


def plans(evaluator: Evaluator, team: Sequence[Figure]) -> Iterator[Plan]:
    """Yield the legal plans that are worth an order for some troopers, the best first."""
    world = evaluator.world
    troopers = [trooper for trooper in team if pools.orders_for(world, trooper)]
    if world[orders.IMPETUOUS_PHASE]:
        free = (t for t in troopers if core.is_able(t) and not {core.FIRETEAM, core.SUPPRESSIVE} & {*t.marks})
        found = [plan for trooper in free for plan in support.headlong(evaluator, trooper)]
    else:
        found = [_at_its_true_value(evaluator, plan) for plan in _uses(evaluator, troopers)]
        found += support.reserves(evaluator, team[0]) if not world[command.NEXT] else ()
        found += _for_a_token(evaluator, troopers, found)
        if _is_stuck(evaluator, found):
            found += _forcing(evaluator, team, troopers)
    if promised := world[command.NEXT][:1]:  # it has appeared, and its order is owed
        found.append(Plan(2 * _WORTH_AN_ORDER, Option(IDLE, promised), "It takes its place.", SUPPORT))
    for plan in _best_first(evaluator, found):
        if not is_refused(world, plan.option) and not deed_fault(world, deed := deed_in(world, plan.option)):
            is_hidden = core.is_marker(world.figures[deed.figure]) and not skill_named(world, deed.do).reveals
            yield plan._replace(why=_ITS_SECRET) if is_hidden and deed.do != arrivals.ARRIVE else plan


def _is_stuck(evaluator: Evaluator, found: list[Plan]) -> bool:
    """True if a side that is not ahead has orders in hand, and nothing much to do with them."""
    world, side = evaluator.world, evaluator.side
    if pools.regular_orders(world) < _ORDERS_IN_HAND or world[command.NEXT] or evaluator.careless:
        return False
    is_ahead = world[scoring.SCORES[side]] > world[scoring.SCORES[core.other(side)]]
    best = next(_best_first(evaluator, found), None)
    found += filter(None, [best])
    return not is_ahead and (not best or best.value < _NOT_MUCH)


def _forcing(evaluator: Evaluator, team: Sequence[Figure], troopers: Sequence[Figure]) -> list[Plan]:
    """The plans of a side that forces the issue: everyone looks for a fight, at worse odds, reserves too."""
    weights = evaluator.weights._replace(caution=_BOLDNESS * evaluator.weights.caution, nerve=1, roaming=len(troopers))
    bold = Evaluator(evaluator.world, evaluator.side, weights)
    found = [_at_its_true_value(bold, plan) for plan in _uses(bold, troopers) if plan.kind != COVER]
    return [*found, *support.reserves(bold, team[0], is_needed=True)]


def _best_first(evaluator: Evaluator, found: list[Plan]) -> Iterator[Plan]:
    """Yield the plans that are worth an order. An estimate is checked only once it comes to the top."""
    while found and (best := max(found, key=lambda plan: plan.value)).value > _WORTH_AN_ORDER:
        found.remove(best)
        if not best.checked:
            yield best
        elif exact := best.checked():
            found.append(_at_its_true_value(evaluator, exact))


def _uses(evaluator: Evaluator, troopers: Sequence[Figure]) -> list[Plan]:
    free = [trooper for trooper in troopers if core.is_able(trooper) and not orders.engaged(evaluator.world, trooper)]
    trips = errands.trips(evaluator, free)
    found = [*errands.plans(evaluator, trips), *fights.plans(evaluator, troopers)]
    found += support.smoke(evaluator, free, trips) if not evaluator.careless else ()
    urgent = [trip for trip in trips if trip.objective.urgent][:3]
    certain = (_at_its_true_value(evaluator, plan) for plan in found if not plan.checked)
    if urgent and not any(plan.value > _LAST_RESORT for plan in certain):  # to hold back is to lose, whatever the risk
        found += [plan for trip in urgent if (plan := errands.plan_trip(evaluator, trip, 1, haste=True))]
    found += [plan for trooper in troopers for plan in support.recovery(evaluator, trooper)]
    if evaluator.enemy_plays_again and not any(plan.value > _LAST_RESORT and not plan.checked for plan in found):
        found += [plan for trooper in free for plan in support.readiness(evaluator, trooper)]
    return found


def _at_its_true_value(evaluator: Evaluator, plan: Plan) -> Plan:
    """A plan less what its trooper gives up by moving, and what spending the Lieutenant's own order gives away."""
    world, trooper = evaluator.world, evaluator.world.figures[plan.option.args[0]]
    shows = pools.next_kind(world, trooper) == pools.LIEUTENANTS and not core.profile(world, trooper)["nco"]
    shows = shows and evaluator.enemy_plays_again and trooper.id not in world[pools.OPEN_LIEUTENANTS]
    there = trooper._replace(at=plan.option.args[1]) if plan.option.do == "go" else trooper
    keeps = getattr(evaluator.mission, "keeps_its_post", lambda *_: False)
    leaves = there != trooper and not keeps(world, trooper, there.location)
    mates = (mate for mate in fireteams.members(world, trooper) if mate.id != trooper.id)
    plan = plan._replace(value=plan.value - sum(evaluator.on_the_way(mate, [core.point(mate)]) for mate in mates))
    ventures = (
        trooper.id in world[pools.LIEUTENANT[trooper.side]] and evaluator.enemy_plays_again and plan.kind != COVER
    )
    keeps_on = trooper.id == world[orders.LAST] and plan.kind in (OBJECTIVE, SEEK) and plan.value > 0
    return plan._replace(
        value=plan.value * (_KEEPING_ON if keeps_on else 1)
        - _SECRECY * (3 * shows + ventures * evaluator.weights.leader * 2)
        - evaluator.post_value(trooper) * leaves
    )


def _for_a_token(evaluator: Evaluator, troopers: Sequence[Figure], found: Sequence[Plan]) -> list[Plan]:
    """Make an idle trooper's Irregular Order Regular, when its group's last order has a good use."""
    world, best = evaluator.world, max(found, key=lambda plan: plan.value, default=None)
    if not best or best.value < _WORTH_A_TOKEN or world[pools.TOKENS[evaluator.side]] <= evaluator.rounds_left:
        return []
    user = world.figures[best.option.args[0]]
    busy = {plan.option.args[0] for plan in found if plan.value > _WORTH_A_TOKEN / 2}
    idle = (
        t
        for t in troopers
        if t.id not in busy and core.OWN_ORDERS in t.marks and core.group_of(world, t) == core.group_of(world, user)
    )
    if pools.orders_for(world, user) != 1 or (
        best.checked and (best.checked() or best._replace(value=0)).value < _WORTH_A_TOKEN
    ):
        return []
    why = "Another trooper has a better use for the order."
    return [Plan(best.value + 0.01, Option(command.REGULAR, (t.id,)), why, SUPPORT) for t in idle]
