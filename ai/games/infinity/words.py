"""The words of Infinity's trees."""

from itertools import islice

from opfor.ai.games.infinity import deploying, evaluation, exchanges, objectives, planning, threats
from opfor.ai.games.infinity.evaluation import USUAL, Evaluator
from opfor.ai.games.infinity.support import landing
from opfor.ai.missions import mission_choice
from opfor.ai.search.weights import weights_of
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary, require
from opfor.ai.trees.words import COMMON
from opfor.engine.core import Option
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.rules import aros, core, roster
from opfor.engine.games.infinity.rules.aros import Reacting
from opfor.engine.games.infinity.rules.arrivals import LAND
from opfor.engine.games.infinity.rules.declaring import Declaring
from opfor.engine.games.infinity.rules.deployment import HOLD_BACK, Deployment, Spotting
from opfor.engine.games.infinity.rules.deployment_phase import LINK
from opfor.engine.games.infinity.rules.following import Following
from opfor.engine.games.infinity.rules.skills.skill import Task

WORDS = Vocabulary(COMMON)
_WORTH_AN_AMBUSH = 0.06


def evaluator_of(situation: Situation, *, careless: bool = False) -> Evaluator:
    world, side, weights = situation.world, situation.view.side, weights_of(situation.view, USUAL)
    return situation.once(("evaluator", careless), lambda: Evaluator(world, side, weights, careless=careless))


def _choosing_an_order(situation: Situation) -> Declaring:
    question = situation.asked(Declaring, "no order is to be spent")
    require(not question.order.figure, "no order is to be spent")
    return question


def _plans(situation: Situation, *, careless: bool = False) -> list[evaluation.Plan]:
    question, evaluator = _choosing_an_order(situation), evaluator_of(situation, careless=careless)
    return situation.once(
        ("plans", careless), lambda: list(islice(planning.plans(evaluator, question.team), 4 if careless else 1))
    )


def _best_of(situation: Situation, *kinds: str) -> list[Plan]:
    plan = require(_plans(situation), "no order is worth its risk")[0]
    require(plan.kind in kinds, "something else is worth more")
    return [Plan(plan.option, plan.why, whole=True)]


@WORDS.action("pursue-objective", needs_target=False)
def pursue_objective(situation: Situation, target: Target | None) -> list[Plan]:
    """Spend the order on the objective that brings the most points for each order, less the risk of AROs, if no other
    use of it is worth more."""
    return _best_of(situation, evaluation.OBJECTIVE)


@WORDS.action("attack", needs_target=False)
def attack(situation: Situation, target: Target | None) -> list[Plan]:
    """Spend it on the best fight, picking cover and range bands, if no other use of it is worth more. An enemy counts
    for more if it watches the way to an objective."""
    return _best_of(situation, evaluation.ATTACK, evaluation.SEEK)


@WORDS.action("take-cover", needs_target=False)
def take_cover(situation: Situation, target: Target | None) -> list[Plan]:
    """Spend it on getting ready for the enemy's turn, if no other use of it is worth more: a safer spot, Suppressive
    Fire, a mine, or becoming a Marker again."""
    return _best_of(situation, evaluation.COVER)


@WORDS.action("support", needs_target=False)
def support(situation: Situation, target: Target | None) -> list[Plan]:
    """Spend it on smoke, on a reserve's arrival, on getting free of a state or on an Impetuous move, if no other use of
    it is worth more."""
    return _best_of(situation, evaluation.SUPPORT)


@WORDS.action("end-the-turn", needs_target=False)
def end_the_turn(situation: Situation, target: Target | None) -> list[Plan]:
    """Leave the rest of the orders unspent."""
    question = _choosing_an_order(situation)
    return [Plan(question.finish)]


@WORDS.action("rush", needs_target=False)
def rush(situation: Situation, target: Target | None) -> list[Plan]:
    """One of the few orders that look best to someone who forgets about AROs. What must be done at once is done."""
    plans = require(_plans(situation, careless=True), "it can think of nothing")
    urgent = _plans(situation) if plans[0].value > 1.2 else []
    plan = urgent[0] if urgent else situation.view.random.choice(plans[:4])
    return [Plan(plan.option, plan.why, whole=True)]


def _best_second_skill(situation: Situation) -> Plan:
    best = situation.once("second skill", lambda: exchanges.second_skill(evaluator_of(situation), situation.figure))
    return Plan(best.option, best.why, whole=True)


@WORDS.action("do-the-task", needs_target=False)
def do_the_task(situation: Situation, target: Target | None) -> list[Plan]:
    """Work the objective that it has reached, unless the AROs declared make an attack or a Dodge better."""
    plan = _best_second_skill(situation)
    require(
        isinstance(situation.world.rules.actions.get(plan.option.do), Task),
        "it has no task, or a better use for the skill",
    )
    return [plan]


@WORDS.action("best-second-skill", needs_target=False)
def best_second_skill(situation: Situation, target: Target | None) -> list[Plan]:
    """By the exact odds against the AROs declared: a task, an attack with any weapon, a Dodge, smoke, or nothing."""
    return [_best_second_skill(situation)]


@WORDS.action("best-aro", needs_target=False)
def best_aro(situation: Situation, target: Target | None) -> list[Plan]:
    """By the exact odds, supposing that the active trooper will attack it if it still can."""
    question, evaluator = situation.asked(Reacting, "no ARO is to be declared"), evaluator_of(situation)
    has_weapons = {deed[:3] for deed in question.deeds.values() if deed.weapon}
    deeds = ((option, deed) for option, deed in question.deeds.items() if deed.weapon or deed[:3] not in has_weapons)
    merits = {option: exchanges.aro_value(evaluator, situation.figure, deed) for option, deed in deeds}
    option = max(reversed(merits), key=lambda option: merits[option][0])
    return [Plan(option, merits[option][1], whole=bool(merits[option][1]))]


@WORDS.action("duck", needs_target=False)
def duck(situation: Situation, target: Target | None) -> list[Plan]:
    """Dodge to where the fewest guns bear, unless it holds something where it is."""
    evaluator = evaluator_of(situation)
    if any(objective.reached for objective in evaluator.objectives(situation.figure)):
        raise Cannot("it is needed where it is")
    safest = exchanges.safest(evaluator, situation.figure, situation.question.options)
    return [Plan(safest) if safest.do != "done" else Plan(safest, "No spot in reach is safer.", whole=True)]


@WORDS.action("stand-or-fall-back", needs_target=False)
def stand_or_fall_back(situation: Situation, target: Target | None) -> list[Plan]:
    """After a hit, try to stand in its own turn, on an objective, or as a sentry. Otherwise take the safest way out."""
    world, trooper, evaluator = situation.world, situation.figure, evaluator_of(situation)
    holds = any(objective.reached for objective in evaluator.objectives(trooper))
    stays = (
        holds
        or world[PHASE] == trooper.side
        or core.SUPPRESSIVE in trooper.marks
        or threats.is_a_sentry(world, trooper)
    )
    if standing := situation.options(*["stand"] * stays, *["token"] * holds) if stays else None:
        return [Plan(standing[0], "It is needed where it is.", whole=True)]
    ways = [option for option in situation.question.options if option.do not in ("stand", "token")]
    return [Plan(exchanges.safest(evaluator, trooper, ways))]


@WORDS.action("keep-up", needs_target=False)
def keep_up(situation: Situation, target: Target | None) -> list[Plan]:
    """The rest of a Fireteam stay in their leader's Zone of Control, as far out of harm's way as they can."""
    return [Plan(exchanges.follow(evaluator_of(situation), situation.asked(Following, "nobody is to follow")))]


@WORDS.action("deploy", needs_target=False)
def deploy(situation: Situation, target: Target | None) -> list[Plan]:
    """Specialists go forward and out of sight, near their objectives. Long guns go in cover or on a roof, with a view
    of the middle. Fireteams keep together, and the Lieutenant and the rest hide."""
    team = situation.asked(Deployment, "nobody is to deploy").team
    return [Plan(deploying.deploy(evaluator_of(situation), team, situation.view.random))]


@WORDS.action("use-its-reserves", needs_target=False)
def use_its_reserves(situation: Situation, target: Target | None) -> list[Plan]:
    """Hold its best gun back, hide troopers near their objectives, spring an ambush at good odds, and land airborne
    troopers where they have a shot or a task."""
    world, side, question = situation.world, situation.view.side, situation.question
    kind, _, key = question.key.partition(":")
    cards = world[roster.ROSTER[side]]
    if kind == HOLD_BACK:
        fit = (
            o
            for o in question.options
            if o.args
            and "Lieutenant" not in cards[o.args[0]]["skills"]
            and "Camouflage" not in cards[o.args[0]]["skills"]
        )
        return [Plan(max(fit, key=lambda option: cards[option.args[0]]["points"], default=question.options[0]))]
    if kind == "ambush":
        imagined, trooper = roster.supposing(world, side, key, cards[key]["at"])
        there = Evaluator(imagined, side, weights_of(situation.view, USUAL))
        best = max(
            (exchanges.aro_value(there, trooper, d)[0] for d in aros.choices(imagined, trooper) if d.target), default=0
        )
        return [Plan(aros.AMBUSH if best > _WORTH_AN_AMBUSH * (1 + there.rounds_left) else aros.STAY_HIDDEN)]
    require(isinstance(question, Spotting), "no reserve is in question")
    imagined, trooper = roster.supposing(world, side, key, question.trooper.location)  # type: ignore[attr-defined]
    there = Evaluator(imagined, side, weights_of(situation.view, USUAL))
    points = (
        landing(there, trooper)
        if kind == LAND
        else deploying.spots_for(there, imagined, trooper, situation.view.random)
    )
    return [Plan(next((Option("go", (at,)) for at in points), question.options[0]))]


@WORDS.action("form-its-fireteams", needs_target=False)
def form_its_fireteams(situation: Situation, target: Target | None) -> list[Plan]:
    """Form the Fireteams that it has deployed together, which leave its Lieutenant out."""
    question, world, side = situation.question, situation.world, situation.view.side
    require(question.key == "fireteam", "no Fireteam is in question")
    team = next(iter(deploying.fireteams_for(world, side, coherent=True)), None)
    return [Plan(Option(LINK, tuple(f.id for f in team)) if team else question.options[-1])]


@WORDS.action("spare-the-token", needs_target=False)
def spare_the_token(situation: Situation, target: Target | None) -> list[Plan]:
    """Spend no Command Token on holding a trooper back, or on rolling again for a cheap one."""
    kind, _, name = situation.question.key.partition(":")
    is_cheap = kind == "reroll" and roster.points(situation.world, situation.world.figures[name]) < 20
    require(is_cheap or kind == f"{HOLD_BACK}-for-a-token", "no token is in question, or it is worth one")
    return [Plan(require(situation.question.default, "it must choose"))]


@WORDS.action("name-the-safest", needs_target=False)
def name_the_safest(situation: Situation, target: Target | None) -> list[Plan]:
    """As a new Lieutenant, pick one of the three troopers that are furthest from the enemy."""
    require(situation.question.key.startswith("lieutenant:"), "no Lieutenant is to be named")
    world, enemies = situation.world, evaluator_of(situation).enemies

    def safety(option: Option) -> float:
        return (
            0
            if world.is_quick
            else min((core.gap(world, world.figures[option.args[0]], e) for e in enemies), default=0)
        )

    return [Plan(situation.view.random.choice(sorted(situation.question.options, key=safety)[-3:]))]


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
