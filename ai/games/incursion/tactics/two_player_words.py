"""The words of the two-player missions' trees."""

from opfor.ai.games.incursion.tactics import card_values, choices, planning, side_decisions, special_actions
from opfor.ai.games.incursion.tactics.evaluation import CARELESS, Evaluator, Weights
from opfor.ai.games.incursion.tactics.planning import ADVANCE, ATTACK, COVER, OBJECTIVE, RUSH, WAIT, Planner
from opfor.ai.games.incursion.words import WORDS
from opfor.ai.missions import mission_choice
from opfor.ai.search.weights import weights_of
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, require
from opfor.engine.core import Option
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.core import hand_of, rival
from opfor.engine.games.incursion.rules.force_questions import Deployment
from opfor.engine.games.incursion.rules.phase.orders import DONE, ModelOrders
from opfor.engine.games.incursion.rules.points import can_pay
from opfor.engine.games.incursion.rules.two_player.hands import PENDING
from opfor.engine.games.incursion.rules.two_player.placing import ModelPlacement
from opfor.engine.games.incursion.rules.two_player.turns import INTEL_BRIEFING, Bid
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.engine.tactics.commands import END
from opfor.engine.tactics.orders import order

_WORTH_A_SNAFU, _IN_FRONT = 0.7, 3


def evaluator_of(situation: Situation) -> Evaluator:
    view = situation.view
    return situation.once("evaluator", lambda: Evaluator(view.world, view.side, weights_of(view, Weights())))


def _as_plan(situation: Situation, plan: planning.Plan) -> list[Plan]:
    world, model = situation.world, situation.figure
    for do, target in plan.acts[:1]:  # the planner takes free steps for AP, though they open no door
        if why_not(world, model, do, target):  # as when another policy has used up its free turns
            return [Plan(DONE, "It can do no more.", whole=True)]
        if not can_pay(world, model, do, actions_in(world)[do].cost(world, model, target)):
            return [Plan(DONE, "It has too few AP to get any nearer.", whole=True)]
    return [Plan(order(model, plan.acts) if plan.acts else DONE, plan.why, whole=bool(plan.why))]


def _add_plan_word(name: str, kind: str, help_text: str) -> None:
    """Add an action that carries out the model's best plan, provided that the plan is of this kind."""

    def if_best(situation: Situation, target: Target | None) -> list[Plan]:
        require(situation.question.kind == "orders", "no model is being given orders")
        plan = situation.once("plan", lambda: Planner(evaluator_of(situation), situation.figure).best())
        require(plan.kind == kind, "something else is worth more")
        return _as_plan(situation, plan)

    if_best.__doc__ = help_text
    WORDS.action(name, needs_target=False)(if_best)


_add_plan_word(
    "pursue-objective", OBJECTIVE, "Go and do what the mission asks, if it can this turn and nothing is worth more."
)
_add_plan_word(
    "best-attack",
    ATTACK,
    "Make the attack that does most harm, from any square in reach, less the reaction fire on the way and the price of "
    "any CP; if nothing is worth more.",
)
_add_plan_word("rush", RUSH, "A zombie goes on whatever the fire, once enough have gathered.")
_add_plan_word(
    "press-on", ADVANCE, "Get nearer to its objective, or else to the enemy, as far as that is worth the risk."
)
_add_plan_word("cover", COVER, "Get out of harm's way, or to where its reaction fire will watch the enemy's approach.")
_add_plan_word("bide", WAIT, "Do nothing more, where nothing is worth its risk.")


@WORDS.action("blunder-on", needs_target=False)
def blunder_on(situation: Situation, target: Target | None) -> list[Plan]:
    """Attack or advance with no thought for reaction fire, cover, or keeping CP for others."""
    view = situation.view
    return _as_plan(situation, Planner(Evaluator(view.world, view.side, CARELESS), situation.figure).best())


@WORDS.action("use-gadget", needs_target=False)
def use_gadget(situation: Situation, target: Target | None) -> list[Plan]:
    """Throw a flashbang at enemies on reaction fire, or Zombie Bait to draw off a crowd."""
    evaluator, model = evaluator_of(situation), situation.figure
    if act := special_actions.flashbang(evaluator, model):
        return [Plan(order(model, [act]), "A flashbang may take the enemy off reaction fire.", whole=True)]
    if act := special_actions.bait(evaluator, model):
        return [Plan(order(model, [act]), "Bait may draw the zombies off.", whole=True)]
    raise Cannot("it has nothing worth throwing")


@WORDS.action("command-a-zombie", needs_target=False)
def command_a_zombie(situation: Situation, target: Target | None) -> list[Plan]:
    """Give an AP to a zombie that would attack with it, if the commander has no better use for it."""
    zombie = special_actions.zombie_to_command(evaluator_of(situation), situation.figure)
    zombie = require(zombie, "it has no AP to spare for a zombie that could attack")
    return [Plan(order(situation.figure, [("command", zombie.id)]))]


# The side's own decisions


def _play_value(situation: Situation, option: Option, player: str = "") -> float:
    card, target = (*option.args, "")[:2]
    return card_values.card_value(evaluator_of(situation), card, target, player or situation.view.side)


def _is_worth_killing(situation: Situation, do: str, card: str, harm: float) -> bool:
    price = situation.world.data[f"card.{card}.kill"] * 1.2 * evaluator_of(situation).weights.cp_price
    return bool(harm > (_WORTH_A_SNAFU if do == cards.SNAFU else price))


def _would_be_wasted(situation: Situation, play: Option) -> bool:
    model, kinds = situation.world.figures.get(play.args[-1]), card_values.plans_that_use(situation.world, play.args[0])
    if not (kinds and model and model.side == situation.view.side):
        return False
    return situation.once(("plan", model.id), lambda: Planner(evaluator_of(situation), model).best()).kind not in kinds


@WORDS.action("play-a-card", needs_target=False)
def play_a_card(situation: Situation, target: Target | None) -> list[Plan]:
    """Play the card that helps most just now, on the model that it helps or hurts most, if it helps enough."""
    plays = [(_play_value(situation, play), play) for play in cards.plays(situation.world, situation.view.side)]
    for value, play in sorted(plays, key=lambda pair: -pair[0]):
        if value >= evaluator_of(situation).weights.card_price and not _would_be_wasted(situation, play):
            return [Plan(play)]
    raise Cannot("no card would help enough")


@WORDS.action("kill-a-card", needs_target=False)
def kill_a_card(situation: Situation, target: Target | None) -> list[Plan]:
    """Kill a card, as it is played or while it is in play, if it would cost more than the CP or the SNAFU."""
    world, side, question = situation.world, situation.view.side, situation.question
    if isinstance(question, ModelOrders):
        for option in cards.cancels(world, side):
            harm = -_play_value(situation, option, rival(world, side))
            if _is_worth_killing(situation, option.do, option.args[0], harm):
                return [Plan(option)]
    elif world[PENDING]:
        (player, card, on), evaluator = world[PENDING][0], evaluator_of(situation)
        harm = abs(card_values.card_value(evaluator, card, on, player))
        harm += side_decisions.initiative_value(evaluator) if card == INTEL_BRIEFING else 0
        for option in reversed(question.options[1:]):
            if _is_worth_killing(situation, option.do, world[PENDING][-1][1], harm):
                return [Plan(option)]
    raise Cannot("no card is worth killing")


@WORDS.action("seize-the-initiative", needs_target=False)
def seize_the_initiative(situation: Situation, target: Target | None) -> list[Plan]:
    """Play Intel Briefing when the two sides are at close quarters."""
    play = Option(cards.PLAY, (INTEL_BRIEFING,))
    if play not in situation.question.options or side_decisions.initiative_value(evaluator_of(situation)) < 1:
        raise Cannot("going first is not worth it")
    return [Plan(play)]


@WORDS.action("discard-the-worst", needs_target=False)
def discard_the_worst(situation: Situation, target: Target | None) -> list[Plan]:
    """Discard the card that would help least, when it must; or, once every model has acted, any that would not help."""
    world, side, question = situation.world, situation.view.side, situation.question
    best = {card: float(card in (cards.SNAFU, INTEL_BRIEFING)) for card in hand_of(world, side)}
    for play in cards.plays(world, side):
        best[play.args[0]] = max(best[play.args[0]], _play_value(situation, play))
    worst = require(min(best, key=best.__getitem__, default=""), "it keeps its cards")
    useless = isinstance(question, ModelOrders) and best[worst] <= 0
    require(question.key == "prescience" or (useless and situation.view.random.random() < 0.5), "it keeps its cards")
    return [Plan(Option(cards.DISCARD, (worst,)))]


@WORDS.action("activate-the-foremost", needs_target=False)
def activate_the_foremost(situation: Situation, target: Target | None) -> list[Plan]:
    """The model nearest to its objective or to the enemy acts next, so that those behind it can follow."""
    waiting = require(side_decisions.next_to_act(evaluator := evaluator_of(situation)), "no model can act")
    if commander := next((model for model in waiting if special_actions.zombie_to_command(evaluator, model)), None):
        why = "Its zombies can be given AP only before they act."
        return [Plan(Option("activate", (commander.id,)), why, whole=True)]
    if evaluator.weights.best_first and len(engaged := [m for m in waiting[:_IN_FRONT] if evaluator.gap(m) <= 8]) > 1:
        waiting = sorted(engaged, key=lambda model: -Planner(evaluator, model).best().value)
    return [Plan(Option("activate", (waiting[0].id,)))]


@WORDS.action("end-the-phase", needs_target=False)
def end_the_phase(situation: Situation, target: Target | None) -> list[Plan]:
    """Let no other model act."""
    return [Plan(END)]


@WORDS.action("bid-for-the-edge", needs_target=False)
def bid_for_the_edge(situation: Situation, target: Target | None) -> list[Plan]:
    """Bid by how much could be won or lost at once, and never over half its CP. Allied Intelligence is for a crisis."""
    question = situation.asked(Bid, "there is no bidding now")
    return [Plan(side_decisions.bid(evaluator_of(situation), question, situation.view.random))]


@WORDS.action("buy-a-force", needs_target=False)
def buy_a_force(situation: Situation, target: Target | None) -> list[Plan]:
    """Any of the better half of the forces on offer, by their stat lines or, at full strength, the best."""
    evaluator = evaluator_of(situation)
    forces = sorted(situation.question.options, key=lambda force: -side_decisions.rating(evaluator, force.args))
    return [Plan(situation.view.random.choice(forces[: 1 if evaluator.weights.shrewd else (len(forces) + 1) // 2]))]


@WORDS.action("deploy", needs_target=False)
def deploy(situation: Situation, target: Target | None) -> list[Plan]:
    """Pick the entries, rooms and squares nearest to what each model is for, and out of the enemy's fire."""
    question = situation.question
    if isinstance(question, Deployment):
        return [Plan(side_decisions.entries(evaluator_of(situation), question, situation.view.random))]
    if isinstance(question, ModelPlacement):
        return [Plan(side_decisions.placement(evaluator_of(situation), question))]
    raise Cannot("there is nothing to deploy")


@WORDS.action("weigh-the-choice", needs_target=False)
def weigh_the_choice(situation: Situation, target: Target | None) -> list[Plan]:
    """Pick a Hidden Tunnel's square, a facing out of it, a die to reroll, or whether to move in after trampling."""
    option, why = require(choices.answer(evaluator_of(situation), situation.question), "it is none of those choices")
    return [Plan(option, why, whole=True)]


@WORDS.action("pick-for-the-mission", needs_target=False)
def pick_for_the_mission(situation: Situation, target: Target | None) -> list[Plan]:
    """The mission's own choices, such as who carries something, where it has a view on them."""
    return mission_choice(evaluator_of(situation).mission, situation)
