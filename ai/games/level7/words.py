"""The words of the overseer's trees, for one enemy's orders."""

from opfor.ai.games.level7 import budget
from opfor.ai.games.level7.plans import plan_of
from opfor.ai.games.level7.prospects import Field, Prospect
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary, best
from opfor.ai.trees.words import COMMON
from opfor.engine.games.level7 import attacks, enemies
from opfor.engine.games.level7.core import ENERGY, OVERSEER
from opfor.engine.world import NEUTRAL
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


def _plan(situation: Situation, prospect: Prospect) -> list[Plan]:
    question = situation.question
    assert isinstance(question, enemies.Orders)
    odds = f"It hits {prospect.chance:.0%} of the time." if prospect.deeds.target else ""
    deeds = prospect.deeds._replace(to=field_of(situation).where(situation.figure, prospect.spaces))
    option = deeds.option(situation.figure, question.label(deeds))
    return [Plan(option, " ".join(filter(None, (odds, prospect.note))))]


def _paid_for(situation: Situation, prospect: Prospect | None, lack: str) -> list[Plan]:
    if not prospect:
        raise Cannot(lack)
    if situation.figure.side == OVERSEER:
        if prospect.cost > situation.world[ENERGY]:
            raise Cannot("the pool cannot pay for it")
        planned = dict(plan_of(situation.view).queue or ()).get(situation.figure.id, 0)
        kept_for_others = _spoken_for(situation) if prospect.cost > planned else 0
        if not budget.is_worth_it(field_of(situation), prospect.value, prospect.cost, kept_for_others):
            raise Cannot("the energy is worth more kept")
    return _plan(situation, prospect)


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


@WORDS.target("best-odds")
def best_odds(situation: Situation) -> list[Target]:
    """The figure in reach on which an attack is expected to do the most, counting what it is to down or kill one."""
    found = best(_attacks(situation), lambda prospect: -round(prospect.value, 9), "nobody is in its reach")
    return [situation.target(situation.world.figures[prospect.deeds.target]) for prospect in found]


@WORDS.target("nearest")
def nearest(situation: Situation) -> list[Target]:
    """The nearest figure that it may attack, by steps."""
    ground, enemy = field_of(situation).ground, situation.figure
    prey = enemies.prey(situation.world, enemy)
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
    found = (
        prospect for prospect in _attacks(situation) if target.figure and prospect.deeds.target == target.figure.id
    )
    return _paid_for(situation, next(found, None), f"{target.label} is out of its reach")


@WORDS.action("lunge")
def lunge(situation: Situation, target: Target) -> list[Plan]:
    """Attack with no boost, whatever the odds."""
    for prospect in field_of(situation).attacks(situation.figure):
        if target.figure and prospect.deeds.target == target.figure.id and prospect.cost <= situation.world[ENERGY]:
            return _plan(situation, prospect)
    raise Cannot(f"{target.label} is out of its reach, or the pool's")


@WORDS.action("occupy")
def occupy(situation: Situation, target: Target) -> list[Plan]:
    """Stand there, and attack from there if it can."""
    field, squares = field_of(situation), _squares(situation, target)
    if field.ground.under(situation.figure) & squares:
        try:
            return _paid_for(situation, field.occupy(situation.figure, squares), "")
        except Cannot:
            return [Plan(enemies.HOLD)]
    return _paid_for(situation, field.occupy(situation.figure, squares), f"it cannot get to {target.label}")


@WORDS.action("shelter", needs_target=False)
def shelter(situation: Situation, target: Target | None) -> list[Plan]:
    """Get out of the commandos' sight, and as far from them as it can. It shoots only if it can from there."""
    try:
        return _paid_for(situation, field_of(situation).shelter(situation.figure), "")
    except Cannot:
        return [Plan(enemies.HOLD)]


@WORDS.action("close-in", needs_target=False)
def close_in(situation: Situation, target: Target | None) -> list[Plan]:
    """Move toward the target, or else the commandos, if that is worth its energy. It keeps out of their sight if it can
    still attack next round."""
    field = field_of(situation)
    rings = field.bits.rings(_squares(situation, target), field.ground.closed) if target else None
    return _paid_for(situation, field.approach(situation.figure, rings), "it can get no better placed")


@WORDS.action("advance")
def advance(situation: Situation, target: Target) -> list[Plan]:
    """Move as near to the target as it can, in sight or not."""
    if not (
        route := situation.view.route(situation.figure, field_of(situation).bits.squares(_squares(situation, target)))
    ):
        raise Cannot("it can get no nearer, or the pool cannot pay")
    return [Plan(route)]


@WORDS.condition("melee", says=("it fights hand to hand", "it fights at range"))
def melee(situation: Situation) -> bool:
    """It attacks only what is adjacent."""
    return attacks.is_melee(situation.world, situation.figure)
