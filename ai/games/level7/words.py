"""The words of the overseer's trees, for one enemy's orders."""

from collections.abc import Callable, Sequence

from opfor.ai.games.level7 import budget, reasons, routes
from opfor.ai.games.level7.plans import plan_of
from opfor.ai.games.level7.prospects import Field, Prospect
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary, best
from opfor.ai.trees.words import COMMON
from opfor.engine.core.figures import NEUTRAL, Figure
from opfor.engine.games.level7.rules import attacks, enemies
from opfor.engine.games.level7.rules.core import ENERGY, OVERSEER
from opfor.engine.tactics import orders
from opfor.maps.grid.pacing import all_of

WORDS = Vocabulary(COMMON)


def field_of(situation: Situation) -> Field:
    return situation.once("field", lambda: Field(situation.world, plan_of(situation.view).style))


def _spoken_for(situation: Situation) -> int:
    """The energy that the plan has set aside for enemies yet to act."""
    done = situation.world[enemies.DONE]
    return sum(
        cost
        for name, cost in plan_of(situation.view).queue or ()
        if name not in done and situation.world.standing(name)
    )


def _plan(situation: Situation, prospect: Prospect, explain: Callable[[Figure], str] | None = None) -> list[Plan]:
    """`explain` gives the reason for the move, from the figure as it ends."""
    question, field, enemy = situation.question, field_of(situation), situation.figure
    assert isinstance(question, enemies.EnemyOrders)
    deeds = prospect.deeds._replace(to=field.where(enemy, prospect.spaces))
    move = explain(field.ground.moved(enemy, deeds.to) if deeds.to else enemy) if explain else ""
    note = " ".join(
        filter(None, (move, reasons.for_a_route(prospect.met), reasons.for_an_attack(field, enemy, prospect)))
    )
    return [Plan(deeds.option(enemy, question.label(deeds)), note)]


def _objection(situation: Situation, prospect: Prospect) -> str:
    """Why the overseer will not pay for an activation, or "" if it will."""
    if prospect.value < 0:
        return "the gas or peril on its way would cost more than it gains"
    if situation.figure.side != OVERSEER:
        return ""
    if prospect.cost > situation.world[ENERGY]:
        return "the pool cannot pay for it"
    planned = dict(plan_of(situation.view).queue or ()).get(situation.figure.id, 0)
    kept_for_others = _spoken_for(situation) if prospect.cost > planned else 0
    worthwhile = budget.is_worth_it(field_of(situation), prospect.value, prospect.cost, kept_for_others)
    return "" if worthwhile else "it would not be worth the energy"


def _paid_for(situation: Situation, prospects: Sequence[Prospect | None], lack: str) -> Prospect:
    """The first of some activations that the overseer will pay for. `lack` says why there are none at all."""
    for prospect in filter(None, prospects):
        if not (lack := _objection(situation, prospect)):
            return prospect
    raise Cannot(lack)


def _attacks(situation: Situation) -> list[Prospect]:
    """For each figure in reach, the attack with the boosts that bring more than their energy would elsewhere."""

    def work() -> list[Prospect]:
        field, enemy, energy = field_of(situation), situation.figure, situation.world[ENERGY]
        plain = field.attacks(enemy)
        found = {prospect.deeds.target: prospect for prospect in plain}
        if enemy.side != OVERSEER:
            return plain
        others, price = _spoken_for(situation), plan_of(situation.view).price
        useful: set[str] = set()
        for boosts in field.boosts():
            for prospect in field.attacks(enemy, boosts) if len(boosts) == 1 or useful.issuperset(boosts) else ():
                old = found.get(prospect.deeds.target, Prospect(prospect.deeds, 0, 0.0, 0))
                gain, extra = prospect.value - old.value, prospect.cost - old.cost
                affordable = budget.is_worth_it(field, gain, extra, others + old.cost)
                if prospect.cost <= energy and gain > 0 and (affordable or gain > extra * max(price, 0.45)):
                    useful.update(boosts)
                    found[prospect.deeds.target] = prospect
        on_commandos = [p for name, p in found.items() if situation.world.figures[name].side != NEUTRAL]
        return on_commandos or list(found.values())

    return situation.once("attacks", work)


@WORDS.condition("hunted", says=("the commandos hunt it", "the commandos do not hunt it"))
def hunted(situation: Situation) -> bool:
    """The commandos win by killing it, or others like it."""
    return field_of(situation).is_prize(situation.figure)


@WORDS.condition("in-reach", says=("a target is in its reach", "nobody is in its reach"))
def in_reach(situation: Situation) -> bool:
    """It could move and attack somebody, if the overseer paid for that, and no gas or peril would outweigh the gain."""
    return any(prospect.value >= 0 for prospect in _attacks(situation))


@WORDS.target("best-odds")
def best_odds(situation: Situation) -> list[Target]:
    """The figure in reach on which an attack is expected to do the most, counting what it is to down or kill one."""
    found = best(_attacks(situation), lambda prospect: -round(prospect.value, 9), "nobody is in its reach")
    field, figures = field_of(situation), [situation.world.figures[prospect.deeds.target] for prospect in found]
    return [situation.target(figure)._replace(note=reasons.for_a_target(field, figure)) for figure in figures]


@WORDS.target("nearest")
def nearest(situation: Situation) -> list[Target]:
    """The nearest figure that it may attack, by steps."""
    ground, enemy = field_of(situation).ground, situation.figure
    prey = field_of(situation).targets(enemy)
    steps = {f.id: ground.bits.steps(ground.under(enemy), ground.under(f), ground.closed) for f in prey}
    found = best([f for f in prey if steps[f.id] is not None], lambda f: steps[f.id], "it has no way to anyone")
    return [situation.target(figure) for figure in found]


@WORDS.target("way-out")
def way_out(situation: Situation) -> list[Target]:
    """The exit or, while a door hides it, the next door on the way there, if the commandos are near it."""
    field = field_of(situation)
    if not (squares := field.way_out & field.posts):
        raise Cannot("the commandos are not near a way out")
    label = "the exit" if squares & field.ground.place(situation.world.setting("exit_by")) else "the next door"
    return [Target(label, None, tuple(field.bits.squares(squares)))]


@WORDS.target("panel")
def panel(situation: Situation) -> list[Target]:
    """A control panel that the commandos are near, and that no other enemy is on."""
    field = field_of(situation)
    if not (squares := all_of(field.panels) & field.posts):
        raise Cannot("no control panel needs it")
    return [Target("the control panel", None, tuple(field.bits.squares(squares)))]


def _squares(situation: Situation, target: Target) -> int:
    field = field_of(situation)
    return field.ground.under(target.figure) if target.figure else field.bits.mask(target.locations)


@WORDS.action("attack")
def attack(situation: Situation, target: Target) -> list[Plan]:
    """Move to the safest space in reach and attack, with any boosts that pay, if that is worth its energy."""
    name, lack = target.figure and target.figure.id, f"{target.label} is out of its reach"
    boosted = [prospect for prospect in _attacks(situation) if prospect.deeds.target == name]
    if any(prospect.deeds.boosts and _objection(situation, prospect) for prospect in boosted):
        boosted += (p for p in field_of(situation).attacks(situation.figure) if p.deeds.target == name)
    return _plan(situation, _paid_for(situation, boosted, lack))


@WORDS.action("lunge")
def lunge(situation: Situation, target: Target) -> list[Plan]:
    """Attack with no boost, whatever the odds."""
    for prospect in field_of(situation).attacks_on_anyone(situation.figure):
        if target.figure and prospect.deeds.target == target.figure.id:
            if prospect.cost > situation.world[ENERGY]:
                raise Cannot("the pool cannot pay for it")
            return _plan(situation, prospect)
    raise Cannot(f"{target.label} is out of its reach")


@WORDS.action("occupy")
def occupy(situation: Situation, target: Target) -> list[Plan]:
    """Stand there, and attack from there if it can."""
    field, squares = field_of(situation), _squares(situation, target)
    ways = field.occupy(situation.figure, squares)
    if field.ground.under(situation.figure) & squares and all(_objection(situation, way) for way in ways):
        return [Plan(orders.HOLD)]
    return _plan(situation, _paid_for(situation, ways, f"it cannot get to {target.label}"))


@WORDS.action("shelter", needs_target=False)
def shelter(situation: Situation, target: Target | None) -> list[Plan]:
    """Get where no commando can shoot it, and as far from them as it can. It attacks only if it can from there."""
    field, enemy = field_of(situation), situation.figure
    try:
        prospect = _paid_for(situation, field.shelter(enemy), "no space in its reach is safer")
    except Cannot as cannot:
        return [Plan(orders.HOLD, f"It holds, since {cannot}.", whole=True)]
    return _plan(situation, prospect, lambda moved: reasons.for_sheltering(field, enemy, moved))


@WORDS.action("close-in", needs_target=False)
def close_in(situation: Situation, target: Target | None) -> list[Plan]:
    """Move toward the target, or else the commandos, if that is worth its energy. It ends where they cannot shoot it if
    it can still attack next round from there."""
    field, enemy = field_of(situation), situation.figure
    _check_the_pool(situation)
    rings = field.rings_for(enemy, _squares(situation, target) if target else 0)
    prospect = _paid_for(situation, [field.approach(enemy, rings)], "no move would place it better")
    return _plan(situation, prospect, lambda moved: reasons.for_closing_in(field, enemy, moved, rings))


@WORDS.action("advance")
def advance(situation: Situation, target: Target) -> list[Plan]:
    """Move as near to the target as it can, in sight or not, but round gas and perils."""
    _check_the_pool(situation)
    field, enemy = field_of(situation), situation.figure
    ends, here = field.ends(enemy)[0].spaces, field.bits.bit[enemy.location]
    rings = field.rings_for(enemy, _squares(situation, target))
    nearest = next((found for ring in rings if (found := field.ground.stands(enemy, ring) & ends)), here)
    if nearest & here:
        raise Cannot("it can get no nearer" + " unharmed" * bool(routes.dangers(field.ground)))
    return [Plan(enemies.Deeds(to=field.bits.first(nearest)).option(enemy))]


def _check_the_pool(situation: Situation) -> None:
    if enemies.activation_cost(situation.world, situation.figure, combat=False) > situation.world[ENERGY]:
        raise Cannot("the pool cannot pay for it")


@WORDS.condition("melee", says=("it fights hand to hand", "it fights at range"))
def melee(situation: Situation) -> bool:
    """It attacks only what is adjacent."""
    return attacks.is_melee(situation.world, situation.figure)
