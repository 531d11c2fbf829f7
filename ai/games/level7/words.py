"""The words of the overseer's trees, for one enemy's orders."""

from collections.abc import Callable, Sequence

from opfor.ai.games.level7 import budget, reasons, routes
from opfor.ai.games.level7.evaluation import Candidate, Evaluator
from opfor.ai.games.level7.plans import Weights, budget_of
from opfor.ai.search.weights import weights_of
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary, best, require
from opfor.ai.trees.words import COMMON
from opfor.engine.core import Figure
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.level7.rules import attacks, enemies
from opfor.engine.games.level7.rules.core import ENERGY, OVERSEER, is_hunted
from opfor.engine.tactics import orders
from opfor.maps.grid.reach import union_of

WORDS = Vocabulary(COMMON)


def evaluator_of(situation: Situation) -> Evaluator:
    return situation.once("evaluator", lambda: Evaluator(situation.world, weights_of(situation.view, Weights())))


def _enemy(situation: Situation) -> Figure:
    """Return the enemy that is being given orders. Raises `Cannot` if it is not on the board."""
    require(situation.figure.at, "it is not on the board")
    return situation.figure


def _reserved(situation: Situation) -> int:
    """The energy that the plan has set aside for enemies yet to act."""
    world, queue = situation.world, budget_of(situation.view).queue or ()
    return sum(cost for name, cost in queue if name not in world[enemies.DONE] and world.standing(name))


def _plan(situation: Situation, candidate: Candidate, explain: Callable[[Figure], str] | None = None) -> list[Plan]:
    """Return the plan for an activation. `explain` gives the reason for the move, from the figure as it ends."""
    question, evaluator, enemy = situation.question, evaluator_of(situation), situation.figure
    assert isinstance(question, enemies.EnemyOrders)
    deeds = candidate.deeds._replace(to=evaluator.where(enemy, candidate.spaces))
    move = explain(evaluator.ground.moved(enemy, deeds.to) if deeds.to else enemy) if explain else ""
    notes = move, reasons.for_a_route(candidate.met), reasons.for_an_attack(evaluator, enemy, candidate)
    return [Plan(deeds.option(enemy, question.label(deeds)), " ".join(filter(None, notes)))]


def _objection(situation: Situation, candidate: Candidate) -> str:
    """Why the overseer will not pay for an activation, or "" if it will."""
    if candidate.value < 0:
        return "the gas or peril on its way would cost more than it gains"
    if situation.figure.side != OVERSEER:
        return ""
    if candidate.cost > situation.world[ENERGY]:
        return "the pool cannot pay for it"
    planned = dict(budget_of(situation.view).queue or ()).get(situation.figure.id, 0)
    kept_for_others = _reserved(situation) if candidate.cost > planned else 0
    worthwhile = budget.is_worth_it(evaluator_of(situation), candidate.value, candidate.cost, kept_for_others)
    return "" if worthwhile else "it would not be worth the energy"


def _paid_for(situation: Situation, candidates: Sequence[Candidate | None], lack: str) -> Candidate:
    """Return the first of some activations that the overseer will pay for. `lack` says why there are none at all."""
    for candidate in filter(None, candidates):
        if not (lack := _objection(situation, candidate)):
            return candidate
    raise Cannot(lack)


def _attacks(situation: Situation) -> list[Candidate]:
    """Return an attack on each figure in reach, with the boosts that do more than their energy would elsewhere."""

    def work() -> list[Candidate]:
        evaluator, enemy, energy = evaluator_of(situation), _enemy(situation), situation.world[ENERGY]
        plain = evaluator.attacks(enemy)
        found = {candidate.deeds.target: candidate for candidate in plain}
        if enemy.side != OVERSEER:
            return plain
        others, price = _reserved(situation), budget_of(situation.view).price
        useful: set[str] = set()
        for boosts in evaluator.boosts():
            for candidate in evaluator.attacks(enemy, boosts) if len(boosts) == 1 or useful.issuperset(boosts) else ():
                old = found.get(candidate.deeds.target, Candidate(candidate.deeds, 0, 0.0, 0))
                gain, extra = candidate.value - old.value, candidate.cost - old.cost
                affordable = budget.is_worth_it(evaluator, gain, extra, others + old.cost)
                if candidate.cost <= energy and gain > 0 and (affordable or gain > extra * max(price, 0.45)):
                    useful.update(boosts)
                    found[candidate.deeds.target] = candidate
        on_commandos = [p for name, p in found.items() if situation.world.figures[name].side != NEUTRAL]
        return on_commandos or list(found.values())

    return situation.once("attacks", work)


@WORDS.condition("hunted", says=("the commandos hunt it", "the commandos do not hunt it"))
def hunted(situation: Situation) -> bool:
    """The commandos win by killing it, or others like it."""
    return is_hunted(situation.world, situation.figure)


@WORDS.condition("in-reach", says=("a target is in its reach", "nobody is in its reach"))
def in_reach(situation: Situation) -> bool:
    """It could move and attack somebody, if the overseer paid for that, and no gas or peril would outweigh the gain."""
    return any(candidate.value >= 0 for candidate in _attacks(situation))


@WORDS.target("best-odds")
def best_odds(situation: Situation) -> list[Target]:
    """The figure in reach on which an attack is expected to do the most, counting what it is to down or kill one."""
    found = best(_attacks(situation), lambda candidate: -round(candidate.value, 9), "nobody is in its reach")
    evaluator, figures = evaluator_of(situation), [situation.world.figures[attack.deeds.target] for attack in found]
    return [situation.target(figure, reasons.for_a_target(evaluator, figure)) for figure in figures]


@WORDS.target("nearest")
def nearest(situation: Situation) -> list[Target]:
    """The nearest figure that it may attack, by steps."""
    ground, enemy = evaluator_of(situation).ground, situation.figure
    prey = evaluator_of(situation).targets(enemy)
    steps = {f.id: ground.bits.steps(ground.under(enemy), ground.under(f), ground.closed) for f in prey}
    reachable = (figure for figure in prey if steps[figure.id] is not None)
    return situation.best_targets(reachable, lambda figure: steps[figure.id], "it has no way to anyone")


@WORDS.target("way-out")
def way_out(situation: Situation) -> list[Target]:
    """The exit or, while a door hides it, the next door on the way there, if the commandos are near it."""
    evaluator = evaluator_of(situation)
    squares = require(evaluator.way_out & evaluator.posts, "the commandos are not near a way out")
    label = "the exit" if squares & evaluator.ground.place(situation.world.setting("exit_by")) else "the next door"
    return [Target(label, None, tuple(evaluator.bits.squares(squares)))]


@WORDS.target("panel")
def panel(situation: Situation) -> list[Target]:
    """A control panel that the commandos are near, and that no other enemy is on."""
    evaluator = evaluator_of(situation)
    squares = require(union_of(evaluator.panels) & evaluator.posts, "no control panel needs it")
    return [Target("the control panel", None, tuple(evaluator.bits.squares(squares)))]


@WORDS.action("attack")
def attack(situation: Situation, target: Target) -> list[Plan]:
    """Move to the safest space in reach and attack, with any boosts that pay, if that is worth its energy."""
    name, lack = target.figure and target.figure.id, f"{target.label} is out of its reach"
    boosted = [candidate for candidate in _attacks(situation) if candidate.deeds.target == name]
    if any(candidate.deeds.boosts and _objection(situation, candidate) for candidate in boosted):
        boosted += (p for p in evaluator_of(situation).attacks(situation.figure) if p.deeds.target == name)
    return _plan(situation, _paid_for(situation, boosted, lack))


@WORDS.action("lunge")
def lunge(situation: Situation, target: Target) -> list[Plan]:
    """Attack with no boost, whatever the odds."""
    for candidate in evaluator_of(situation).attacks_on_anyone(_enemy(situation)):
        if target.figure and candidate.deeds.target == target.figure.id:
            require(candidate.cost <= situation.world[ENERGY], "the pool cannot pay for it")
            return _plan(situation, candidate)
    raise Cannot(f"{target.label} is out of its reach")


@WORDS.action("occupy")
def occupy(situation: Situation, target: Target) -> list[Plan]:
    """Stand there, and attack from there if it can."""
    evaluator = evaluator_of(situation)
    squares = evaluator.bits.mask(target.footprint)
    ways = evaluator.occupy(_enemy(situation), squares)
    if evaluator.ground.under(situation.figure) & squares and all(_objection(situation, way) for way in ways):
        return [Plan(orders.HOLD)]
    return _plan(situation, _paid_for(situation, ways, f"it cannot get to {target.label}"))


@WORDS.action("shelter", needs_target=False)
def shelter(situation: Situation, target: Target | None) -> list[Plan]:
    """Get where no commando can shoot it, and as far from them as it can. It attacks only if it can from there."""
    evaluator, enemy = evaluator_of(situation), _enemy(situation)
    try:
        candidate = _paid_for(situation, evaluator.shelter(enemy), "no space in its reach is safer")
    except Cannot as cannot:
        return [Plan(orders.HOLD, f"It holds, since {cannot}.", whole=True)]
    return _plan(situation, candidate, lambda moved: reasons.for_sheltering(evaluator, enemy, moved))


@WORDS.action("close-in", needs_target=False)
def close_in(situation: Situation, target: Target | None) -> list[Plan]:
    """Move toward the target, or else the commandos, if that is worth its energy. It ends where they cannot shoot it if
    it can still attack next round from there."""
    evaluator, enemy = evaluator_of(situation), _enemy(situation)
    _check_the_pool(situation)
    rings = evaluator.rings_for(enemy, evaluator.bits.mask(target.footprint) if target else 0)
    candidate = _paid_for(situation, [evaluator.approach(enemy, rings)], "no move would place it better")
    return _plan(situation, candidate, lambda moved: reasons.for_closing_in(evaluator, enemy, moved, rings))


@WORDS.action("advance")
def advance(situation: Situation, target: Target) -> list[Plan]:
    """Move as near to the target as it can, in sight or not, but round gas and perils."""
    _check_the_pool(situation)
    evaluator, enemy = evaluator_of(situation), _enemy(situation)
    ends, here = evaluator.ends(enemy)[0].spaces, evaluator.bits.bit[enemy.location]
    rings = evaluator.rings_for(enemy, evaluator.bits.mask(target.footprint))
    nearest = next((found for ring in rings if (found := evaluator.ground.stands(enemy, ring) & ends)), here)
    if nearest & here:
        raise Cannot("it can get no nearer" + " unharmed" * bool(routes.dangers(evaluator.ground)))
    return [Plan(enemies.EnemyActivation(to=evaluator.bits.first(nearest)).option(enemy))]


def _check_the_pool(situation: Situation) -> None:
    if enemies.activation_cost(situation.world, situation.figure, combat=False) > situation.world[ENERGY]:
        raise Cannot("the pool cannot pay for it")


@WORDS.condition("melee", says=("it fights hand to hand", "it fights at range"))
def melee(situation: Situation) -> bool:
    """It attacks only what is adjacent."""
    return attacks.is_melee(situation.world, situation.figure)
