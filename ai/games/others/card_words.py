"""The words of the Reaction and Dominate cards. On a board each does what its sentence says, and no more."""

from collections.abc import Callable, Iterable, Sequence

from opfor.ai.games.others.words import WORDS
from opfor.ai.trees.vocabulary import ACTION, CONDITION, TARGET, Plan, Situation, Target, best, require
from opfor.ai.trees.words import is_one_of
from opfor.engine.core import Figure, World
from opfor.engine.games.others.rules import core, dominating, quick, reactions
from opfor.engine.games.others.rules.core import APOCALYPSE, HEROES
from opfor.engine.games.others.rules.reactions import Reaction


def gap(world: World, space: str, others: Iterable[str]) -> int:
    """Return the steps from a Space to the nearest of some others."""
    steps = core.city(world).steps_to([space])
    return min((steps[other] for other in others), default=0)


def hero_spaces(world: World) -> list[str]:
    return [hero.location for hero in world.on_board(HEROES)]


def _hero(situation: Situation) -> Figure:
    return require(core.actor(situation.world), "the hero who acted is gone")


def is_printed(situation: Situation) -> bool:
    """True for a card of the printed set, which is for no game in particular."""
    return not situation.world.figures


def has_apocalypse(situation: Situation) -> bool:
    return APOCALYPSE in situation.world.setup.info.roster


def _hero_name(situation: Situation) -> str:
    return "the hero who just acted" if is_printed(situation) else situation.world.title(_hero(situation))


def _reach(situation: Situation, monster: Figure) -> Sequence[str]:
    return situation.once(("reach", monster.id), lambda: list(core.monster_paths(situation.world, monster)))


def _spaces(situation: Situation, spaces: Iterable[str]) -> list[Target]:
    return [Target(core.space_name(situation.world, space), None, (space,)) for space in spaces]


def _nearest_to_a_hero(situation: Situation, spaces: Iterable[str], none: str) -> list[Target]:
    """Return those of some Spaces in the monster's reach that are nearest to a hero."""
    world, reach = situation.world, _reach(situation, situation.figure)
    found = [space for space in dict.fromkeys(spaces) if space in reach]
    return _spaces(situation, best(found, lambda space: gap(world, space, hero_spaces(world)), none))


def _fight_after(situation: Situation, space: str, least: int) -> Reaction | None:
    """Return the Reaction that ends at a Space with a Fight, if the monsters with the hero then have enough Fight."""
    world, monster = situation.world, situation.figure
    if not (hero := core.actor(world)):
        return None
    there = (other for other in reactions.movers(world) if (space if other == monster else other.at) == hero.at)
    apart = world[reactions.DOMINATED] and core.has_figure(world, hero.at, APOCALYPSE)
    reaction = Reaction(space * (space != monster.at), True, apart)
    is_enough = sum(world.stat(other, "fight") for other in there) >= least
    return reaction if is_enough and reaction in reactions.reactions_of(world, monster) else None


def _move(situation: Situation, space: str) -> list[Plan]:
    """Move, and then start a Fight if the monsters with the hero are strong enough, as every card says."""
    monster = situation.figure
    require(space != monster.at and space in _reach(situation, monster), f"it cannot move to {space}")
    fight = _fight_after(situation, space, quick.ENOUGH_TO_FIGHT)
    note = "The monsters with the hero are strong enough to fight." * bool(fight)
    return [Plan((fight or Reaction(space)).option(situation.world, monster), note)]


# Attacking


@WORDS.condition("hero-wounds", "number", says=("the hero has {} or more wounds", "the hero has under {} wounds"))
def hero_wounds(situation: Situation, least: int) -> bool:
    """The hero who has just acted has taken this many wounds, or more."""
    return _hero(situation).wounds >= least


@WORDS.action("attack-with", "number")
def attack_with(situation: Situation, target: Target, least: int) -> list[Plan]:
    """Join the hero and start a Fight, if the monsters there then have this much Fight in all. One that is there
    already starts it only if no other can join."""
    return _attack(situation, target, least, reactions.movers(situation.world))


@WORDS.action("sally-with", "number")
def sally_with(situation: Situation, target: Target, least: int) -> list[Plan]:
    """As attack-with, but the last monster on an objective does not leave it."""
    world, space = situation.world, _hero(situation).at
    free = [other for other in reactions.movers(world) if other.at == space or not _is_the_last_guard(world, other)]
    require(situation.figure in free, "it alone guards an objective")
    return _attack(situation, target, least, free)


def _attack(situation: Situation, target: Target, least: int, movers: Sequence[Figure]) -> list[Plan]:
    world, monster, space = situation.world, situation.figure, _hero(situation).location
    require(target.figure == _hero(situation), "only the hero who has just acted can be fought")
    require(space in _reach(situation, monster), f"it cannot reach {target.label}")
    can_be_joined = any(other.at != space and space in _reach(situation, other) for other in movers)
    require(monster.at != space or not can_be_joined, "another monster can join the Fight")
    fight = require(_fight_after(situation, space, least), f"the attackers would have under {least} Fight")
    return [Plan(fight.option(world, monster))]


# Moving. After each of these the monsters with the hero fight, if they have `ENOUGH_TO_FIGHT`.


@WORDS.target("open-objective")
def open_objective(situation: Situation) -> list[Target]:
    """The objective in its reach that has no monster, and is nearest to a hero."""
    world = situation.world
    unguarded = (space for space in world[core.OBJECTIVES] if not core.monsters_at(world, space))
    return _nearest_to_a_hero(situation, unguarded, "no objective in its reach is without a monster")


@WORDS.target("weakest-objective")
def weakest_objective(situation: Situation) -> list[Target]:
    """For a monster that is on no objective: the one in its reach with the fewest monsters, if that is under three.
    Of several, the one nearest to a hero."""
    world, reach = situation.world, _reach(situation, situation.figure)
    require(situation.figure.at not in world[core.OBJECTIVES], "it is on an objective")
    guards = {space: len(core.monsters_at(world, space)) for space in world[core.OBJECTIVES] if space in reach}
    none = "no objective in its reach has under three monsters"
    weakest = best([space for space in guards if guards[space] < 3], guards.__getitem__, none)
    return _nearest_to_a_hero(situation, weakest, none)


@WORDS.target("objective")
def objective(situation: Situation) -> list[Target]:
    """The objective nearest to it."""
    world = situation.world
    spaces = list(world[core.OBJECTIVES])
    return _spaces(situation, best(spaces, lambda at: gap(world, at, [situation.location]), "there is no objective"))


@WORDS.target("hero-in-reach")
def hero_in_reach(situation: Situation) -> list[Target]:
    """The most wounded hero in its reach."""
    heroes = (hero for hero in situation.world.on_board(HEROES) if hero.at in _reach(situation, situation.figure))
    return situation.best_targets(heroes, lambda hero: -hero.wounds, "no hero is in its reach")


@WORDS.action("send", "figure")
def send(situation: Situation, target: Target, kind: str) -> list[Plan]:
    """Move to the target, if it is a monster of this type and does not guard an objective alone."""
    require(is_one_of(situation.figure, (kind,)), f"it is no {kind}")
    return _take_up(situation, target)


@WORDS.action("occupy")
def occupy(situation: Situation, target: Target) -> list[Plan]:
    """Move to the target, unless it alone guards an objective, or is Apocalypse and has a Dominate left."""
    require(situation.figure.type != APOCALYPSE or not _keeps_apocalypse_free(situation), "it is kept free to Dominate")
    return _take_up(situation, target)


def _keeps_apocalypse_free(situation: Situation) -> bool:
    return has_apocalypse(situation) and situation.world[core.DOMINATES] < dominating.DOMINATES_PER_ROUND


def _is_the_last_guard(world: World, monster: Figure) -> bool:
    return monster.at in world[core.OBJECTIVES] and len(core.monsters_at(world, monster.at)) == 1


def _take_up(situation: Situation, target: Target) -> list[Plan]:
    require(not _is_the_last_guard(situation.world, situation.figure), "it alone guards an objective")
    return _move(situation, target.footprint[0])


@WORDS.action("close-in")
def close_in(situation: Situation, target: Target) -> list[Plan]:
    """Move as near to the target as it can, if it is the nearest monster that can get nearer. One on an objective
    stays there."""
    world, goal = situation.world, target.footprint

    def nearer(monster: Figure) -> list[str]:
        reach = () if monster.at in world[core.OBJECTIVES] else _reach(situation, monster)
        return [space for space in reach if gap(world, space, goal) < gap(world, monster.location, goal)]

    none = f"no monster can get nearer to {target.label}"
    nearest = best(list(filter(nearer, reactions.movers(world))), lambda m: gap(world, m.location, goal), none)
    require(situation.figure in nearest, "another monster is nearer")
    spaces = best(nearer(situation.figure), lambda space: gap(world, space, goal), none)
    return [plan for space in spaces for plan in _move(situation, space)]


# Dominating


def _richest(situation: Situation, spaces: Iterable[str], none: str) -> list[Target]:
    return _spaces(situation, best(list(spaces), lambda at: -len(core.city_actions_at(situation.world, at)), none))


@WORDS.target("richest-district")
def richest_district(situation: Situation) -> list[Target]:
    """The District that Apocalypse can Dominate with the most City Actions."""
    return _richest(situation, dominating.districts(situation.world), "it can Dominate no District")


@WORDS.target("objective-district")
def objective_district(situation: Situation) -> list[Target]:
    """The objective that Apocalypse can Dominate with the most City Actions."""
    wanted = (space for space in dominating.districts(situation.world) if space in situation.world[core.OBJECTIVES])
    return _richest(situation, wanted, "it can Dominate no objective")


@WORDS.target("district-with", "place")
def district_with(situation: Situation, action: str) -> list[Target]:
    """The District that Apocalypse can Dominate with this City Action, and with the most others."""
    offering = (
        space for space in dominating.districts(situation.world) if space in core.marked(situation.world, action)
    )
    return _richest(situation, offering, f"it can Dominate no District with {_action_name(action)}")


def _action_name(action: str) -> str:
    return action.replace("-", " ").title()


@WORDS.action("dominate-there")
def dominate_there(situation: Situation, target: Target) -> list[Plan]:
    """Move to the District, and Dominate it."""
    options = [option for option in situation.options("dominate") if option.args[1:] == target.footprint]
    return [Plan(option) for option in require(options, f"it cannot Dominate {target.label}")]


# How they read. A sentence that raises `Cannot` leaves its line off the card.


def _with_objectives(sentence: str) -> Callable[[Situation], str]:
    def read(situation: Situation) -> str:
        require(is_printed(situation) or core.has_objectives(situation.world), "the heroes have no objective")
        return sentence

    return read


def _attack_in_words(situation: Situation, least: int) -> str:
    return "attack {target}" + ", but only with {} or more Fight in all" * (least > 1)


def _occupy_in_words(situation: Situation) -> str:
    but = ", not Apocalypse" + " while it has a Dominate left" * is_printed(situation) + ","
    return f"move a monster{but * _keeps_apocalypse_free(situation)} to {{target}}"


def _send_in_words(situation: Situation, kind: str) -> str:
    is_there = any(is_one_of(monster, (kind,)) for monster in reactions.movers(situation.world))
    require(is_there or is_printed(situation), f"no {kind} is in play")
    name = str(situation.world.data.under(f"type.{kind}").get("name", kind))
    is_unique = kind in (APOCALYPSE, *core.DEMONS)
    return f"move {name if is_unique else ('an ' if name[0] in 'AEIOU' else 'a ') + name} to {{target}}"


WORDS.on_card(CONDITION, "hero-wounds")
for _name, _sentence in {
    "open-objective": "the unguarded objective in reach that is nearest to a hero",
    "weakest-objective": "the least guarded objective in reach, if it has under 3 and the monster is on none",
    "objective": "the objective",
    "objective-district": "an objective in reach",
}.items():
    WORDS.on_card(TARGET, _name, _with_objectives(_sentence))
WORDS.on_card(TARGET, "the-hero", _hero_name)
WORDS.on_card(TARGET, "hero-in-reach", "the Space of the most wounded hero in reach")
WORDS.on_card(TARGET, "richest-district", "any District in reach")
WORDS.on_card(TARGET, "district-with", lambda _, action: f"a District in reach with {_action_name(action)}")
WORDS.on_card(ACTION, "attack-with", _attack_in_words, attacks=True)
WORDS.on_card(
    ACTION, "sally-with", lambda s, least: f"{_attack_in_words(s, least)}. No objective is left empty", attacks=True
)
WORDS.on_card(ACTION, "send", _send_in_words)
WORDS.on_card(ACTION, "occupy", _occupy_in_words)
WORDS.on_card(ACTION, "close-in", "close in on {target}, with the nearest monster that can and is on no objective")
WORDS.on_card(ACTION, "dominate-there", "Dominate {target}")
