"""The words of the Sins player's trees."""

from opfor.ai.games.others import reasons
from opfor.ai.games.others.evaluation import USUAL, Candidate, Evaluator
from opfor.ai.search.weights import weights_of
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary, best, require
from opfor.ai.trees.words import COMMON
from opfor.engine.core import Figure, Option, World
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.others.rules import core, dice, reactions, sin_cards
from opfor.engine.games.others.rules.core import APOCALYPSE
from opfor.engine.games.others.rules.reactions import DOMINATE_FIRST, Reaction
from opfor.engine.tactics.harm import wounds_left

WORDS = Vocabulary(COMMON)


def evaluator_of(situation: Situation) -> Evaluator:
    return situation.once("evaluator", lambda: Evaluator(situation.world, weights_of(situation.view, USUAL)))


def _value_now(evaluator: Evaluator) -> float:
    return max([0.0, *(candidate.value for candidate in evaluator.ranked[:1])]) + evaluator.dominate_value


# Whether to react


@WORDS.condition("token-spent", says=("this turn's token is spent", "this turn's token is not spent"))
def token_spent(situation: Situation) -> bool:
    """This turn's token has been spent already, on a Dominate."""
    return situation.world[reactions.SPENT]


@WORDS.condition("tokens-to-spare", says=("it has tokens to spare", "it has no token to spare"))
def tokens_to_spare(situation: Situation) -> bool:
    """It holds more Reaction tokens than the round has hero turns to come."""
    return situation.world[core.REACTIONS] > len(evaluator_of(situation).turns_to_come)


@WORDS.condition("better-than-waiting", says=("reacting now does more than waiting", "waiting does more"))
def better_than_waiting(situation: Situation) -> bool:
    """Reacting now is expected to do more than its last token would after one of the turns to come."""
    evaluator, world = evaluator_of(situation), situation.world
    later = sorted(map(evaluator.later_value, evaluator.turns_to_come), reverse=True)[world[core.REACTIONS] - 1 :]
    # A Dominate can wait too, unless fewer tokens are left than Dominates.
    can_wait = evaluator.dominate_value * 0.8
    return not later or _value_now(evaluator) >= evaluator.weights.patience * later[0] + can_wait


@WORDS.condition("worth-reacting", says=("a Reaction is worth making", "no Reaction is worth making"))
def worth_reacting(situation: Situation) -> bool:
    """A monster's Reaction or a Dominate is expected to gain it something now."""
    return _value_now(evaluator_of(situation)) > 0


@WORDS.action("react", needs_target=False)
def react(situation: Situation, target: Target | None) -> list[Plan]:
    """With the monster that can do the most. Apocalypse Dominates first if nothing else is worth doing, or if it can
    summon a monster or strike a hero before the Fight."""
    evaluator = evaluator_of(situation)
    top = next((candidate for candidate in evaluator.ranked if candidate.value > 0), None)
    if DOMINATE_FIRST in situation.question.options and evaluator.dominate_value > 0:
        district = max(evaluator.districts, key=evaluator.districts.__getitem__)
        helps = {core.HEAL, core.ORBITAL_STRIKE}.intersection(core.city_actions_at(situation.world, district))
        needs_it = top and (top.monster.type == APOCALYPSE or (top.reaction.fights and _joins(situation.world, top)))
        if not top or (helps and not needs_it):
            return [Plan(DOMINATE_FIRST)]
    return [Plan(Option("activate", (require(top, "no monster can do anything useful").monster.id,)))]


def _joins(world: World, candidate: Candidate) -> bool:
    hero = core.actor(world)
    return bool(hero and core.has_figure(world, hero.at, APOCALYPSE) and not candidate.reaction.apart)


@WORDS.action("react-with-the-nearest", needs_target=False)
def react_with_the_nearest(situation: Situation, target: Target | None) -> list[Plan]:
    """With the nearest monster that can join the hero who has just acted, or get nearer."""
    world = situation.world
    hero = require(core.actor(world), "the hero who acted is gone")
    steps = core.city(world).steps_to([hero.location])

    def gap(option: Option) -> int:
        return steps[world.figures[option.args[0]].location]

    def can_close(option: Option) -> bool:
        in_reach = core.monster_paths(world, world.figures[option.args[0]])
        return min(steps[space] for space in in_reach) < max(1, gap(option))

    options = [option for option in situation.options("activate") if can_close(option)]
    return [Plan(best(options, gap, f"no monster can get any nearer to {world.who(hero)}")[0])]


# One monster's Reaction


def _fights(situation: Situation, candidates: list[Candidate], none: str) -> list[Plan]:
    """Return the best of some Reactions with a Fight. A monster that stays out moves only if that gains something."""
    evaluator, monster, plans = evaluator_of(situation), situation.figure, []
    found = best(candidates, lambda c: (-round(c.value, 9), bool(c.reaction.to) and not evaluator.joins(c)), none)
    for candidate in found:
        option, note = candidate.reaction.option(situation.world, monster), reasons.for_a_fight(evaluator, candidate)
        if evaluator.joins(candidate):
            plans.append(Plan(option, note))
            continue
        to = candidate.reaction.to
        move = f" It makes for {to}. {reasons.for_a_space(evaluator, monster, to)}" if to else ""
        plans.append(Plan(option, f"The monsters with the hero fight without it. {note}{move}", whole=True))
    return plans


def _candidates(situation: Situation) -> list[Candidate]:
    require(situation.figure.at, "it is not on the board")
    return situation.once("candidates", lambda: evaluator_of(situation).candidates(situation.figure))


@WORDS.target("the-hero")
def the_hero(situation: Situation) -> list[Target]:
    """The hero who has just acted."""
    return [situation.target(require(core.actor(situation.world), "the hero who acted is gone"))]


@WORDS.action("fight-if-it-pays")
def fight_if_it_pays(situation: Situation, target: Target) -> list[Plan]:
    """Start a Fight, if by the exact odds that is the best that it can do. Apocalypse keeps out if Dominating is
    better."""
    top = max((candidate.value for candidate in _candidates(situation)), default=0)
    fights = [p for p in _candidates(situation) if p.reaction.fights and p.value >= top]
    return _fights(situation, fights, "no Fight is as good as a move")


@WORDS.action("fight")
def fight(situation: Situation, target: Target) -> list[Plan]:
    """Join the hero's Space and start a Fight, whatever the odds. Apocalypse keeps out only if it has Dominated."""
    there, apart = target.figure and target.figure.at, situation.world[reactions.DOMINATED]
    fights = (p for p in _candidates(situation) if p.reaction.fights and (apart or not p.reaction.apart))
    joining = [p for p in fights if (p.reaction.to or situation.figure.at) == there]
    return _fights(situation, joining, f"it cannot reach {target.label}")


@WORDS.target("best-space")
def best_space(situation: Situation) -> list[Target]:
    """The Space in reach where it is most in the way: on an objective, on a hero, or near both."""
    moves = [p for p in _candidates(situation) if not p.reaction.fights and p.value > 0]
    found = best(moves, lambda candidate: -round(candidate.value, 9), "no Space in reach is better than its own")
    evaluator, spaces = evaluator_of(situation), (candidate.reaction.to for candidate in found)
    notes = ((space, reasons.for_a_space(evaluator, situation.figure, space)) for space in spaces)
    return [Target(core.space_name(evaluator.world, space), None, (space,), note=note) for space, note in notes]


@WORDS.action("advance")
def advance(situation: Situation, target: Target) -> list[Plan]:
    """Move as near to the target as it can."""
    route = require(situation.view.route(situation.figure, target.figure or target.locations), "it can get no nearer")
    return [Plan(Reaction(route.args[1]).option(situation.world, situation.figure))]


# Dominating


@WORDS.action("dominate", needs_target=False)
def dominate(situation: Situation, target: Target | None) -> list[Plan]:
    """The District whose City Actions are worth the most to it now, and to the heroes. Unless it kept out of the Fight
    for this, it Dominates none that gains it nothing."""
    values, bound = evaluator_of(situation).districts, situation.question.default is None
    options = [option for option in situation.options("dominate") if bound or values.get(option.args[1], 0) > 0]
    return [Plan(o) for o in best(options, lambda o: -round(values.get(o.args[1], 0), 9), "no District is worth it")]


@WORDS.action("use-the-best", needs_target=False)
def use_the_best(situation: Situation, target: Target | None) -> list[Plan]:
    """The City Action that is worth the most, in its best way."""
    evaluator = evaluator_of(situation)
    found = best(situation.options(*core.CITY_ACTIONS), lambda o: -round(evaluator.use_value(o), 9), "none is left")
    option = situation.view.random.choice(found)
    return [Plan(option, reasons.for_a_city_action(evaluator, option), whole=True)]


# Other decisions


@WORDS.action("place-well", needs_target=False)
def place_well(situation: Situation, target: Target | None) -> list[Plan]:
    """The strongest monster on offer, where it is most in the way and can soon fight."""
    evaluator, world = evaluator_of(situation), situation.world

    def value(option: Option) -> float:
        monster, space = evaluator.world.new_figure(option.args[0]), option.args[1]
        there = [*core.monsters_at(world, space), monster]
        threat = max((evaluator.odds(hero, there).value for hero in core.heroes_at(world, space)), default=0.0)
        return 0.5 * float(world.stat(monster, "fight")) + evaluator.space_value(monster, space) + 0.25 * threat

    found = best(situation.options("place"), lambda option: -round(value(option), 9), "nothing is placed")
    option = situation.view.random.choice(found)
    return [
        Plan(
            option,
            reasons.for_a_space(evaluator, evaluator.world.new_figure(option.args[0]), option.args[1]),
            whole=True,
        )
    ]


@WORDS.action("play-if-it-pays", needs_target=False)
def play_if_it_pays(situation: Situation, target: Target | None) -> list[Plan]:
    """The Sin card or the Acolytes' power that adds the most, if that is more than it is worth to keep."""
    question, world = situation.asked(sin_cards.Playing, "no card can be played"), situation.world
    keeping = evaluator_of(situation).weights.card * min(1, 3 / max(1, len(world[sin_cards.HAND])))
    gains = {o: _gain(evaluator_of(situation), question, o) - keeping * (o.do == "play") for o in question.options[:-1]}
    if gains[option := max(gains, key=gains.__getitem__)] <= 0.1:
        raise Cannot("nothing adds enough")
    return [Plan(option)]


def _gain(evaluator: Evaluator, question: sin_cards.Playing, option: Option) -> float:
    world, hero = evaluator.world, question.hero
    card = sin_cards.expected_as(world, option.args[0]) if option.args else world[core.ACOLYTES][0]
    gain = sum(_effect(evaluator, hero, effect) for effect in world.data[f"card.{card}.effects"])
    if not (monsters := [world.figures[name] for name in question.monsters]):
        return gain
    played = world.with_values({IN_PLAY.name: (*world[IN_PLAY], (card, hero.id, True))})
    joined = [
        *monsters,
        *[evaluator.world.new_figure(sin_cards.acolyte(evaluator.world), at=hero.at)] * (option.do == "power"),
    ]
    before = evaluator.odds(hero, monsters, answered=question.answered)
    after = Evaluator(played, evaluator.weights).odds(hero, joined, answered=question.answered)
    return gain + after.value - before.value + evaluator.monster_value(joined[-1]) * (option.do == "power")


def _effect(evaluator: Evaluator, hero: Figure, effect: dict[str, object]) -> float:
    """Return the value of a card's effect that does not change the dice."""
    world = evaluator.world
    match effect:
        case {"do": "damage", "dice": int(count)}:
            odds, left = dice.hits(dice.Faces.of(world.data, "sin"), count), max(1, wounds_left(world, hero))
            harm = sum(p * (min(hits, left) + evaluator.death * (hits >= left)) for hits, p in enumerate(odds))
            return harm - 0.6
        case {"do": "place", "token": token}:
            trodden = len(core.heroes_at(world, hero.at)) + (hero.at in world[core.OBJECTIVES])
            return (0.5 if token == core.FIRE.name else 0.25) * trodden
        case {"do": "spawn", "type": str(kind)}:
            return evaluator.monster_value(evaluator.world.new_figure(kind)) + 0.1
        case {"do": "change", "counter": "reactions", "by": int(count)}:
            return count * (len(evaluator.turns_to_come) >= world[core.REACTIONS])
        case {"do": "mark"}:
            return 0.1 * hero.wounds
    return 0.0
