"""The words by which the Sins player makes its own decisions from the books alone, with a board or with none."""

from collections.abc import Sequence
from contextlib import suppress

from opfor.ai.games.others.card_words import gap, has_apocalypse, hero_spaces, is_printed
from opfor.ai.games.others.words import WORDS, token_spent, tokens_to_spare
from opfor.ai.playbook import card_trees
from opfor.ai.trees.tree import Tree, TreePolicy
from opfor.ai.trees.vocabulary import ACTION, CONDITION, Cannot, Plan, Situation, Target, best, require
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.others.rules import core, quick, reactions, sin_cards, suffering, summoning

# Conditions


@WORDS.condition("die", "number", "...", says=("the die shows {}", "the die does not show {}"))
def die(situation: Situation, *faces: int) -> bool:
    """A d6 shows one of these. It is rolled once after each hero's turn, for all the monsters."""
    return _face(situation) in faces


def _face(situation: Situation) -> int:
    return situation.view.die(f"{situation.world[core.ACTED]} {len(core.turns_to_come(situation.world))}")


@WORDS.condition("token-is-free", says=("the token is spent or to spare", "the token may be needed later"))
def token_is_free(situation: Situation) -> bool:
    """This turn's token has been spent on a Dominate, or it holds more tokens than there are hero turns to come."""
    return token_spent(situation) or tokens_to_spare(situation)


@WORDS.condition("all-in", says=("one more death wins, or it is the last round", "the game is not at its end"))
def all_in(situation: Situation) -> bool:
    """The next hero's death wins the game, or this is the last round."""
    world = situation.world
    return not suffering.reserve(world) or world.turn == mission_of(world).last_turn


@WORDS.condition("any-dead", says=("a monster is dead", "no monster is dead"))
def any_dead(situation: Situation) -> bool:
    """There is a dead monster to summon."""
    return bool(summoning.dead(situation.world))


@WORDS.condition("close-fight", says=("monsters are about to roll in a Fight", "no such Fight has started"))
def close_fight(situation: Situation) -> bool:
    """The card would be played in a Fight in which the monsters roll."""
    question = situation.asked(sin_cards.Playing, "no card can be played")
    return bool(question.monsters) and question.answered


@WORDS.condition("turn-ended", says=("a hero has just ended a turn", "a Fight has started"))
def turn_ended(situation: Situation) -> bool:
    """The card would be played as a hero's turn ends."""
    return not situation.asked(sin_cards.Playing, "no card can be played").monsters


# After a hero's turn


@WORDS.action("dominate-first", needs_target=False)
def dominate_first(situation: Situation, target: Target | None) -> list[Plan]:
    """Spend the token on a Dominate. A Reaction may follow."""
    require(reactions.DOMINATE_FIRST in situation.question.options, "Apocalypse cannot Dominate")
    return [Plan(reactions.DOMINATE_FIRST)]


@WORDS.action("follow-the-card", needs_target=False)
def follow_the_card(situation: Situation, target: Target | None) -> list[Plan]:
    """React by the first branch of the monsters' tree that any can carry out, with the one that has the most Fight.
    Apocalypse comes last, so that it may still Dominate."""
    world, cache = situation.world, dict[object, object]()
    if world.is_quick:
        return [Plan(require(situation.options(quick.REACT.do), "no line of the card applies")[0])]
    sharing: dict[Tree | None, list[Figure]] = {}
    for monster in reactions.movers(world):
        sharing.setdefault(_tree_for(situation, monster), []).append(monster)
    for tree, monsters in sharing.items():
        for branch in tree.branches if tree else ():
            for monster in sorted(monsters, key=lambda m: (m.type == core.APOCALYPSE, -world.stat(m, "fight"))):
                orders = reactions.MonsterOrders("orders", core.SINS, world, monster)
                with suppress(Cannot):
                    if branch.plans(Situation(situation.view, orders, monster, cache))[0][1].option != orders.default:
                        return [Plan(Option("activate", (monster.id,)))]
    raise Cannot("no line of the card applies")


def _tree_for(situation: Situation, monster: Figure) -> Tree | None:
    policies = situation.policy, card_trees(mission_of(situation.world), core.SINS)
    trees = (tree for policy in policies if isinstance(policy, TreePolicy) for tree in policy.trees_for(monster))
    return next((tree for tree in trees if tree.during in ("", core.ORDERS)), None)


# Cards and powers


@WORDS.action("use-the-power", needs_target=False)
def use_the_power(situation: Situation, target: Target | None) -> list[Plan]:
    """The Acolytes' power, if it is ready."""
    return [Plan(require(situation.options("power"), "the Acolytes' power is not ready")[0])]


@WORDS.action("play-a-card", needs_target=False)
def play_a_card(situation: Situation, target: Target | None) -> list[Plan]:
    """The first Sin card in its hand that can be played now."""
    return [Plan(require(situation.options("play"), "it has no card to play now")[0])]


# Placing, and City Actions


def _strongest_near(world: World, options: list[Option], way: str, spaces: Sequence[str]) -> list[Plan]:
    """Return the placements of the monster with the most Fight that are nearest to some Spaces."""
    options = best(options, lambda option: -world.data.stats[option.args[0]]["fight"], "nothing is placed")
    if world.is_quick:
        return [Plan(option) for option in options if option.args[1] == way]
    heroes = hero_spaces(world)
    found = best(options, lambda option: (gap(world, option.args[1], spaces), gap(world, option.args[1], heroes)), "")
    return [Plan(option) for option in found]


@WORDS.action("place-near-a-hero", needs_target=False)
def place_near_a_hero(situation: Situation, target: Target | None) -> list[Plan]:
    """The monster on offer with the most Fight, as near to a hero as it may come."""
    world = situation.world
    return _strongest_near(world, situation.options("place", core.HEAL), summoning.NEAR_A_HERO, hero_spaces(world))


@WORDS.action("place-near-an-objective", needs_target=False)
def place_near_an_objective(situation: Situation, target: Target | None) -> list[Plan]:
    """The monster on offer with the most Fight, as near as it may come to an objective, an unguarded one if any, and
    then to a hero."""
    world, options = situation.world, situation.options("place", core.HEAL)
    require(core.has_objectives(world), "the heroes have no objective")
    unguarded = [space for space in world[core.OBJECTIVES] if not (world.is_quick or core.monsters_at(world, space))]
    return _strongest_near(world, options, summoning.NEAR_AN_OBJECTIVE, unguarded or world[core.OBJECTIVES])


@WORDS.action("use-as-the-card-says", needs_target=False)
def use_as_the_card_says(situation: Situation, target: Target | None) -> list[Plan]:
    """Extra Turn; Repent on the hero who has just acted; Inventory on the first Upgrade; and Orbital Strike on the most
    wounded hero that it can reach, or else toward the nearest."""
    world, hero = situation.world, core.actor(situation.world)
    tainted = [hero.at] if hero else hero_spaces(world)
    repents = [option for option in situation.options(core.REPENT) if option.args[0] in tainted]
    if easy := [*situation.options(core.EXTRA_TURN), *repents, *situation.options(core.INVENTORY)]:
        return [Plan(easy[0])]

    def miss(strike: Option) -> tuple[int, int]:
        wounds = (hero.wounds for hero in core.heroes_at(world, strike.args[1]))
        return gap(world, strike.args[1], hero_spaces(world)), -max(wounds, default=0)

    return [Plan(option) for option in best(situation.options(core.ORBITAL_STRIKE), miss, "none is left")]


# How they read. The actions are read only in the printed set.


def _dominate_in_words(situation: Situation) -> str:
    require(has_apocalypse(situation), "this story has no Apocalypse")
    return "with a token, follow the Dominate card, twice a round at most. A Reaction may follow for the same token"


def _why_it_is_free(situation: Situation) -> str:
    """Return which of the two it is. With no words, the printed set gives both."""
    if is_printed(situation):
        return ""
    return "the Dominate has paid for it" if token_spent(situation) else "it has a token to spare"


WORDS.on_card(CONDITION, "die", lambda situation, *_: f"the die shows {_face(situation)}", by_the_books=True)
WORDS.on_card(CONDITION, "token-is-free", _why_it_is_free, by_the_books=True)
for _name in ("token-spent", "tokens-to-spare", "all-in", "any-dead", "close-fight", "turn-ended"):
    WORDS.on_card(CONDITION, _name, by_the_books=True)
WORDS.on_card(ACTION, "dominate-first", _dominate_in_words, by_the_books=True)
for _name, _sentence in {
    "follow-the-card": "roll one die for all the monsters, and do the first line of that Orders card that applies. "
    "Then Dominate too, if Apocalypse has not moved or rolled. "
    "One Reaction token pays for all that it does after a turn. A token is to spare if it has more than there are "
    "hero turns to come",
    "use-the-power": "use the Acolytes' power once a round, and go on to the next line",
    "play-a-card": "turn over its top Sin card, once a turn. Play it if it can be played now, or else put it under",
    "place-near-a-hero": "the monster with the most Fight comes as near to a hero as it may",
    "place-near-an-objective": "the monster with the most Fight comes as near as it may to an objective, an unguarded "
    "one if any, and then to a hero",
    "use-as-the-card-says": "use the other City Actions as the Dominate card says. Extra Turn gives a Reaction token",
}.items():
    WORDS.on_card(ACTION, _name, _sentence, by_the_books=True)
