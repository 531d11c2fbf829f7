"""The words of Infinity's trees."""

from collections.abc import Iterator

from opfor.ai.games.infinity import deploying, evaluation, objectives, orders
from opfor.ai.games.infinity.evaluation import USUAL, Evaluator, wounding
from opfor.ai.games.infinity.threats import nearest_spot
from opfor.ai.missions import mission_choice
from opfor.ai.search.weights import weights_of
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary, require
from opfor.ai.trees.words import COMMON
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.rules import aros, rolls, skills, turns
from opfor.engine.games.infinity.rules.rolls import Attempt
from opfor.engine.games.infinity.rules.skills import DODGE, SHOOT, STRIKE
from opfor.engine.games.infinity.rules.turns import Declaring
from opfor.engine.tactics.actions import actions_in, fault

WORDS = Vocabulary(COMMON)


def evaluator_of(situation: Situation, *, careless: bool = False) -> Evaluator:
    world, side, weights = situation.world, situation.view.side, weights_of(situation.view, USUAL)
    return situation.once(("evaluator", careless), lambda: Evaluator(world, side, weights, careless=careless))


def _choosing_an_order(situation: Situation) -> Declaring:
    question = situation.asked(Declaring, "no order is to be spent")
    require(not question.order.figure, "no order is to be spent")
    return question


def _plans(situation: Situation, *, careless: bool = False) -> list[orders.Plan]:
    question, evaluator = _choosing_an_order(situation), evaluator_of(situation, careless=careless)
    return situation.once(("plans", careless), lambda: orders.plans(evaluator, question.team))


def _best_of(situation: Situation, *kinds: str) -> list[Plan]:
    plan = require(_plans(situation), "no order is worth its risk")[0]
    require(plan.kind in kinds, "something else is worth more")
    return [Plan(plan.option, plan.why, whole=True)]


@WORDS.action("pursue-objective", needs_target=False)
def pursue_objective(situation: Situation, target: Target | None) -> list[Plan]:
    """Spend the order on the objective that brings the most points for each order, less the risk of AROs, if no other
    use of it is worth more."""
    return _best_of(situation, orders.OBJECTIVE)


@WORDS.action("attack", needs_target=False)
def attack(situation: Situation, target: Target | None) -> list[Plan]:
    """Spend it on the best fight, picking cover and range bands, if no other use of it is worth more. An enemy counts
    for more if it watches the way to an objective."""
    return _best_of(situation, orders.ATTACK, orders.SEEK)


@WORDS.action("take-cover", needs_target=False)
def take_cover(situation: Situation, target: Target | None) -> list[Plan]:
    """Spend it on getting an exposed trooper to a safer spot, if no other use of it is worth more."""
    return _best_of(situation, orders.COVER)


@WORDS.action("end-the-turn", needs_target=False)
def end_the_turn(situation: Situation, target: Target | None) -> list[Plan]:
    """Leave the rest of the orders unspent."""
    _choosing_an_order(situation)
    return [Plan(turns.END_TURN)]


@WORDS.action("rush", needs_target=False)
def rush(situation: Situation, target: Target | None) -> list[Plan]:
    """One of the few orders that look best to someone who forgets about AROs. What must be done at once is done."""
    plans = require(_plans(situation, careless=True), "it can think of nothing")
    urgent = _plans(situation) if plans[0].value > 1.2 else []
    plan = urgent[0] if urgent else situation.view.random.choice(plans[:4])
    return [Plan(plan.option, plan.why, whole=True)]


def _aro_attack(world: World, reactor: Figure, active: Figure, do: str) -> Attempt | None:
    if do == STRIKE:
        return rolls.cc_attack(world, reactor, active)
    return skills.best_shot(world, reactor, active, aro=True)


def _incoming(world: World, active: Figure) -> list[Attempt]:
    order = skills.current_order(world)
    declared = ((world.standing(name), aro) for name, aro, _ in order.aros if aro in (SHOOT, STRIKE))
    return [attack for reactor, aro in declared if reactor and (attack := _aro_attack(world, reactor, active, aro))]


def _second_skills(world: World, evaluator: Evaluator, active: Figure) -> Iterator[tuple[float, Plan]]:
    """Yield each second skill with its value, by the exact odds against the AROs declared."""
    order, incoming = skills.current_order(world), _incoming(world, active)
    declared, unopposed = {name: aro for name, aro, _ in order.aros}, sum(map(evaluator.harm, incoming))

    def legal(do: str, aimed: str = "") -> bool:
        return not fault(world, active, do, aimed)

    tasks = [task for task in evaluator.objectives(active) if task.do and task.reached and legal(task.do, task.target)]
    targets = (enemy for enemy in evaluator.enemies if legal(SHOOT, enemy.id))
    shots = [shot for enemy in targets if (shot := skills.best_shot(world, active, enemy, aro=False))]
    # The first skill's reason is told with this one, which must therefore own up to a change of plan.
    puts_off = any(isinstance(actions_in(world)[objective.do], skills.Task) for objective in tasks)
    spent = f"{'The task can wait: its' if puts_off else 'Its'} second skill is best spent on"
    yield -unopposed, Plan(turns.IDLE, "It has no use for a second skill.", whole=True)
    for objective in tasks:
        option = Option(objective.do, (active.id, *filter(None, [objective.target])))
        value = evaluator.weights.drive * objective.value * objective.chance
        yield value - unopposed, Plan(option, objective.reason, whole=True)
    for shot in shots:
        target = world.figures[shot.target]
        reply = skills.reply_to(world, shot, target, declared.get(target.id, ""))
        others = sum(evaluator.harm(attack) for attack in incoming if attack.figure != target.id)
        why = f"{spent} a shot at {world.who(target)}. {wounding(shot, reply)}"
        yield evaluator.duel(shot, reply) - others, Plan(Option(SHOOT, (active.id, target.id)), why, whole=True)
    if incoming and legal(DODGE):
        harm = sum(evaluator.harm(attack, rolls.dodge(world, active)) for attack in incoming)
        yield -harm, Plan(Option(DODGE, (active.id,)), f"{spent} a Dodge against the AROs.", whole=True)


def _best_second_skill(situation: Situation) -> Plan:
    found = _second_skills(situation.world, evaluator_of(situation), situation.figure)
    return situation.once("second skill", lambda: max(found, key=lambda entry: entry[0])[1])


@WORDS.action("do-the-task", needs_target=False)
def do_the_task(situation: Situation, target: Target | None) -> list[Plan]:
    """Work the objective that it has reached, unless the AROs declared make a shot or a Dodge better."""
    if (plan := _best_second_skill(situation)).option.do in (SHOOT, DODGE, turns.IDLE.do):
        raise Cannot("it has no task, or a better use for the skill")
    return [plan]


@WORDS.action("best-second-skill", needs_target=False)
def best_second_skill(situation: Situation, target: Target | None) -> list[Plan]:
    """By the exact odds against the AROs declared: a task, a shot, a Dodge or nothing."""
    return [_best_second_skill(situation)]


@WORDS.action("best-aro", needs_target=False)
def best_aro(situation: Situation, target: Target | None) -> list[Plan]:
    """By the exact odds, supposing that the active trooper will shoot at it if it still can."""
    world, reactor, evaluator = situation.world, situation.figure, evaluator_of(situation)
    order = skills.current_order(world)
    active = require(world.standing(order.figure), "the active trooper is off the table")
    aimed = order.short_skill in (None, (SHOOT, reactor.id)) and len(order.skills) + (order.short_skill is None) <= 2
    threat = skills.best_shot(world, active, reactor, aro=False) if aimed and rolls.weapon_of(world, active) else None
    supposing = "" if order.short_skill else " if it is shot at"

    def merit(option: Option) -> tuple[float, str]:
        if option.do in (SHOOT, STRIKE):
            own = _aro_attack(world, reactor, active, option.do)
            return evaluator.duel(own, threat), wounding(own, threat, supposing) if own else ""
        if option.do == DODGE:
            dodge = rolls.dodge(world, reactor)
            odds = f"It succeeds {evaluation.chance_to_win(dodge, threat):.0%} of the time{supposing * bool(threat)}."
            return evaluator.duel(dodge, threat) + 0.001, odds
        if option.do == aros.TURN:
            return 0.0005 - evaluator.harm(threat), "The enemy is close behind it."
        objectives = [o for o in evaluator.objectives(reactor) if (o.do, o.target) == (option.do, "".join(option.args))]
        value = max((objective.value * objective.chance for objective in objectives), default=0)
        return value - evaluator.harm(threat), "The task is worth more than any other ARO." * bool(objectives)

    option = max(situation.question.options, key=lambda option: merit(option)[0])
    return [Plan(option, note := merit(option)[1], whole=bool(note))]


@WORDS.action("duck", needs_target=False)
def duck(situation: Situation, target: Target | None) -> list[Plan]:
    """Dodge to where the fewest guns bear, unless it holds something where it is."""
    evaluator, here = evaluator_of(situation), situation.location
    if any(objective.reached for objective in evaluator.objectives(situation.figure)):
        raise Cannot("it is needed where it is")

    def danger(option: Option) -> float:
        return float(evaluator.danger[nearest_spot(evaluator.board, "".join(option.args) or here)])

    safest = min(reversed(situation.question.options), key=danger)
    return [Plan(safest) if safest.args else Plan(safest, "No spot in reach is safer.", whole=True)]


@WORDS.action("deploy", needs_target=False)
def deploy(situation: Situation, target: Target | None) -> list[Plan]:
    """Specialists go forward and out of sight, near their objectives. Long guns go in cover, with a view of the middle.
    The rest hide."""
    return [Plan(deploying.deployment(evaluator_of(situation), situation.view.random))]


@WORDS.action("play-second", needs_target=False)
def play_second(situation: Situation, target: Target | None) -> list[Plan]:
    """With the initiative, in a mission that favours the last word. Only `hard` has the patience."""
    favoured = getattr(objectives.module_of(situation.world), "BETTER_SECOND", False)
    if not (situation.question.key == "initiative" and favoured and weights_of(situation.view, USUAL).patience):
        raise Cannot("it would rather not wait")
    return [Plan(Option("second"))]


@WORDS.action("pick-for-the-mission", needs_target=False)
def pick_for_the_mission(situation: Situation, target: Target | None) -> list[Plan]:
    """The mission's own choices, such as a sabotage, where it has a view on them."""
    return mission_choice(objectives.module_of(situation.world), situation)
