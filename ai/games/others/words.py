"""The words of the Sins player's trees."""

from opfor.ai.games.others import reasons
from opfor.ai.games.others.worth import Field, Prospect
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary, best
from opfor.ai.trees.words import COMMON
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.core.world import IN_PLAY, World
from opfor.engine.games.others.rules import core, dice, reactions, sin_cards
from opfor.engine.games.others.rules.core import APOCALYPSE, SINS
from opfor.engine.games.others.rules.reactions import DOMINATE_FIRST, Reaction
from opfor.engine.tactics.harm import wounds_left

WORDS = Vocabulary(COMMON)

_PATIENCE = 0.8
"""The share of a later Reaction's worth that it counts on, since the hero will move."""
_A_CARD = 0.75
"""What it is worth to keep a Sin card, with few in hand."""


def field_of(situation: Situation) -> Field:
    return situation.once("field", lambda: Field(situation.world))


def _now(field: Field) -> float:
    return max([0.0, *(prospect.value for prospect in field.ranked[:1])]) + field.dominate_value


# Whether to react


@WORDS.condition("token-spent", says=("this turn's token is spent", "this turn's token is not spent"))
def token_spent(situation: Situation) -> bool:
    """This turn's token has been spent already, on a Dominate."""
    return situation.world[reactions.SPENT]


@WORDS.condition("tokens-to-spare", says=("it has tokens to spare", "it has no token to spare"))
def tokens_to_spare(situation: Situation) -> bool:
    """It holds more Reaction tokens than the round has hero turns to come."""
    return situation.world[core.REACTIONS] > len(field_of(situation).turns_to_come)


@WORDS.condition("better-than-waiting", says=("reacting now does more than waiting", "waiting does more"))
def better_than_waiting(situation: Situation) -> bool:
    """Reacting now is expected to do more than its last token would after one of the turns to come."""
    field, world = field_of(situation), situation.world
    later = sorted((field.later(hero) for hero in field.turns_to_come), reverse=True)[world[core.REACTIONS] - 1 :]
    # A Dominate can wait too, unless fewer tokens are left than Dominates.
    can_wait = field.dominate_value * 0.8
    return not later or _now(field) >= _PATIENCE * later[0] + can_wait


@WORDS.condition("worth-reacting", says=("a Reaction is worth making", "no Reaction is worth making"))
def worth_reacting(situation: Situation) -> bool:
    """A monster's Reaction or a Dominate is expected to gain it something now."""
    return _now(field_of(situation)) > 0


@WORDS.action("react", needs_target=False)
def react(situation: Situation, target: Target | None) -> list[Plan]:
    """With the monster that can do the most. Apocalypse Dominates first if nothing else is worth doing, or if it can
    summon a monster or strike a hero before the Fight."""
    field = field_of(situation)
    top = next((prospect for prospect in field.ranked if prospect.value > 0), None)
    if DOMINATE_FIRST in situation.question.options and field.dominate_value > 0:
        district = max(field.districts, key=field.districts.__getitem__)
        helps = {core.HEAL, core.ORBITAL_STRIKE}.intersection(core.offered(situation.world, district))
        needs_it = top and (top.monster.type == APOCALYPSE or (top.reaction.fights and _joins(situation.world, top)))
        if not top or (helps and not needs_it):
            return [Plan(DOMINATE_FIRST)]
    if not top:
        raise Cannot("no monster can do anything useful")
    return [Plan(Option("activate", (top.monster.id,)))]


def _joins(world: World, prospect: Prospect) -> bool:
    hero = core.actor(world)
    return bool(hero and core.holds(world, hero.at, APOCALYPSE) and not prospect.reaction.apart)


@WORDS.action("react-with-the-nearest", needs_target=False)
def react_with_the_nearest(situation: Situation, target: Target | None) -> list[Plan]:
    """With the nearest monster that can join the hero who has just acted, or get nearer."""
    world = situation.world
    if not (hero := core.actor(world)):
        raise Cannot("the hero who acted is gone")
    steps = core.city(world).steps_to([hero.location])

    def gap(option: Option) -> int:
        return steps[world.figures[option.args[0]].location]

    def can_close(option: Option) -> bool:
        return min(steps[space] for space in core.walks(world, world.figures[option.args[0]])) < max(1, gap(option))

    options = [option for option in situation.question.options if option.do == "activate" and can_close(option)]
    return [Plan(best(options, gap, f"no monster can get any nearer to {world.who(hero)}")[0])]


# One monster's Reaction


def _fights(situation: Situation, prospects: list[Prospect], none: str) -> list[Plan]:
    """The best of some Reactions with a Fight. A monster that stays out of it moves only if that gains something."""
    field, monster, plans = field_of(situation), situation.figure, []
    for prospect in best(prospects, lambda p: (-round(p.value, 9), bool(p.reaction.to) and not field.joins(p)), none):
        option, note = prospect.reaction.option(situation.world, monster), reasons.for_a_fight(field, prospect)
        if field.joins(prospect):
            plans.append(Plan(option, note))
            continue
        move = f" It makes for {to}. {reasons.for_a_space(field, monster, to)}" if (to := prospect.reaction.to) else ""
        plans.append(Plan(option, f"The monsters with the hero fight without it. {note}{move}", whole=True))
    return plans


def _prospects(situation: Situation) -> list[Prospect]:
    return situation.once("prospects", lambda: field_of(situation).prospects(situation.figure))


@WORDS.target("the-hero")
def the_hero(situation: Situation) -> list[Target]:
    """The hero who has just acted."""
    if not (hero := core.actor(situation.world)):
        raise Cannot("the hero who acted is gone")
    return [situation.target(hero)]


@WORDS.action("fight-if-it-pays")
def fight_if_it_pays(situation: Situation, target: Target) -> list[Plan]:
    """Start a Fight, if by the exact odds that is the best that it can do. Apocalypse keeps out if Dominating is
    better."""
    top = max((prospect.value for prospect in _prospects(situation)), default=0)
    fights = [p for p in _prospects(situation) if p.reaction.fights and p.value >= top]
    return _fights(situation, fights, "no Fight is as good as a move")


@WORDS.action("fight")
def fight(situation: Situation, target: Target) -> list[Plan]:
    """Join the hero's Space and start a Fight, whatever the odds. Apocalypse keeps out only if it has Dominated."""
    there, apart = target.figure and target.figure.at, situation.world[reactions.DOMINATED]
    fights = (p for p in _prospects(situation) if p.reaction.fights and (apart or not p.reaction.apart))
    joining = [p for p in fights if (p.reaction.to or situation.figure.at) == there]
    return _fights(situation, joining, f"it cannot reach {target.label}")


@WORDS.target("best-space")
def best_space(situation: Situation) -> list[Target]:
    """The Space in reach where it is most in the way: on an objective, on a hero, or near both."""
    moves = [p for p in _prospects(situation) if not p.reaction.fights and p.value > 0]
    found = best(moves, lambda prospect: -round(prospect.value, 9), "no Space in reach is better than its own")
    field, spaces = field_of(situation), [prospect.reaction.to for prospect in found]
    return [
        Target(core.named(field.world, to), None, (to,), note=reasons.for_a_space(field, situation.figure, to))
        for to in spaces
    ]


@WORDS.action("advance")
def advance(situation: Situation, target: Target) -> list[Plan]:
    """Move as near to the target as it can."""
    if not (route := situation.view.route(situation.figure, target.figure or target.locations)):
        raise Cannot("it can get no nearer")
    return [Plan(Reaction(route.args[1]).option(situation.world, situation.figure))]


# Dominating


@WORDS.action("dominate", needs_target=False)
def dominate(situation: Situation, target: Target | None) -> list[Plan]:
    """The District whose City Actions are worth the most to it now, and to the heroes. Unless it kept out of the Fight
    for this, it Dominates none that gains it nothing."""
    worths, bound = field_of(situation).districts, situation.question.default is None
    options = [o for o in situation.question.options if o.do == "dominate" and (bound or worths.get(o.args[1], 0) > 0)]
    return [Plan(option) for option in best(options, lambda o: -round(worths[o.args[1]], 9), "no District is worth it")]


@WORDS.action("use-the-best", needs_target=False)
def use_the_best(situation: Situation, target: Target | None) -> list[Plan]:
    """The City Action that is worth the most, in its best way."""
    field = field_of(situation)
    options = [option for option in situation.question.options if option.do in core.CITY_ACTIONS]
    found = best(options, lambda option: -round(field.use(option), 9), "none is left")
    option = situation.view.random.choice(found)
    return [Plan(option, reasons.for_a_city_action(field, option), whole=True)]


# Other decisions


@WORDS.action("place-well", needs_target=False)
def place_well(situation: Situation, target: Target | None) -> list[Plan]:
    """The strongest monster on offer, where it is most in the way and can soon fight."""
    field, world = field_of(situation), situation.world

    def worth(option: Option) -> float:
        monster, space = Figure("", option.args[0], SINS), option.args[1]
        there = [*core.monsters_at(world, space), monster]
        threat = max((field.odds(hero, there).value for hero in core.heroes_at(world, space)), default=0.0)
        return 0.5 * float(world.stat(monster, "fight")) + field.post(monster, space) + 0.25 * threat

    options = [option for option in situation.question.options if option.do == "place"]
    option = situation.view.random.choice(best(options, lambda option: -round(worth(option), 9), "nothing is placed"))
    return [Plan(option, reasons.for_a_space(field, Figure("", option.args[0], SINS), option.args[1]), whole=True)]


@WORDS.action("play-if-it-pays", needs_target=False)
def play_if_it_pays(situation: Situation, target: Target | None) -> list[Plan]:
    """The Sin card or the Acolytes' power that adds the most, if that is more than it is worth to keep."""
    question, world = situation.question, situation.world
    if not isinstance(question, sin_cards.Playing):
        raise Cannot("no card can be played")
    keeping = _A_CARD * min(1, 3 / max(1, len(world[sin_cards.HAND])))
    gains = {o: _gain(field_of(situation), question, o) - keeping * (o.do == "play") for o in question.options[:-1]}
    if gains[option := max(gains, key=gains.__getitem__)] <= 0.1:
        raise Cannot("nothing adds enough")
    return [Plan(option)]


def _gain(field: Field, question: sin_cards.Playing, option: Option) -> float:
    world, hero = field.world, question.hero
    card = option.args[0] if option.args else world[core.ACOLYTES][0]
    gain = sum(_effect(field, hero, effect) for effect in world.data[f"card.{card}.effects"])
    if not (monsters := [world.figures[name] for name in question.monsters]):
        return gain
    played = world.with_values({IN_PLAY.name: (*world[IN_PLAY], (card, hero.id, True))})
    joined = [*monsters, *[Figure("", core.ACOLYTE, SINS, hero.at)] * (option.do == "power")]
    after, before = (
        Field(played).odds(hero, joined, answered=question.answered),
        field.odds(hero, monsters, answered=question.answered),
    )
    return gain + after.value - before.value + field.life(joined[-1]) * (option.do == "power")


def _effect(field: Field, hero: Figure, effect: dict[str, object]) -> float:
    """One that does not change the dice."""
    world = field.world
    match effect:
        case {"do": "damage", "dice": int(count)}:
            odds, left = dice.hits(dice.Faces.of(world.data, "sin"), count), max(1, wounds_left(world, hero))
            return (
                sum(chance * (min(hits, left) + field.death * (hits >= left)) for hits, chance in enumerate(odds)) - 0.6
            )
        case {"do": "place", "token": token}:
            trodden = len(core.heroes_at(world, hero.at)) + (hero.at in world[core.OBJECTIVES])
            return (0.5 if token == core.FIRE.name else 0.25) * trodden
        case {"do": "spawn", "type": str(kind)}:
            return field.life(Figure("", kind, SINS)) + 0.1
        case {"do": "change", "counter": "reactions", "by": int(count)}:
            return count * (len(field.turns_to_come) >= world[core.REACTIONS])
        case {"do": "mark"}:
            return 0.1 * hero.wounds
    return 0.0
