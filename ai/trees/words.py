"""The words that mean the same in every game."""

from opfor.ai.trees.vocabulary import ACTION, CONDITION, ORDER, TARGET, Plan, Situation, Target, Vocabulary, require
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Figure
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.tactics.harm import wounds_left

COMMON = Vocabulary()


def is_one_of(figure: Figure, names: tuple[str, ...]) -> bool:
    return figure.type in names or figure.id in names or figure.card in names


def visible(situation: Situation) -> list[Figure]:
    """Return the enemies in the figure's line of sight."""
    view, figure = situation.view, situation.figure
    return situation.once(("visible", figure.id), lambda: [enemy for enemy in view.enemies if view.sees(figure, enemy)])


@COMMON.condition("is", "figure", "...", says=("it is {}", "it is not {}"))
def is_(situation: Situation, *names: str) -> bool:
    """It has one of these types or ids."""
    return is_one_of(situation.figure, names)


@COMMON.condition("flag", "flag", says=("'{}' is on", "'{}' is off"))
def flag(situation: Situation, name: str) -> bool:
    """The mission has raised this flag."""
    return bool(situation.world[situation.world.rules.trackers[name]])


@COMMON.condition("marked", "mark", says=("it is marked '{}'", "it is not marked '{}'"))
def marked(situation: Situation, name: str) -> bool:
    """It carries this token."""
    return name in situation.figure.marks


@COMMON.condition("in", "place", says=("it is in the {}", "it is not in the {}"))
def in_(situation: Situation, name: str) -> bool:
    """It stands in this place."""
    return situation.figure.at in situation.world.place(name)


@COMMON.condition("in-play", "figure", "...", says=("{} is in play", "no {} is in play"))
def in_play(situation: Situation, *names: str) -> bool:
    """A figure with one of these types or ids is on the board, or waiting to enter it."""
    return any(is_one_of(figure, names) for figure in situation.world.in_play())


@COMMON.condition("wounded", says=("it is wounded", "it is unhurt"))
def wounded(situation: Situation) -> bool:
    """It has taken a wound."""
    return situation.figure.wounds > 0


@COMMON.condition("sees-enemy", says=("it sees an enemy", "it sees no enemy"))
def sees_enemy(situation: Situation) -> bool:
    """It has an enemy in its line of sight."""
    return bool(visible(situation))


@COMMON.condition("seen", says=("an enemy sees it", "no enemy sees it"))
def seen(situation: Situation) -> bool:
    """An enemy has it in line of sight."""
    return any(situation.view.sees(enemy, situation.figure) for enemy in situation.view.enemies)


@COMMON.condition("enemy-within", "number", says=("an enemy is within {}", "no enemy is within {}"))
def enemy_within(situation: Situation, distance: int) -> bool:
    """An enemy is this near or nearer, in a straight line."""
    return any(situation.range_to(enemy) <= distance for enemy in situation.view.enemies)


@COMMON.condition("from-turn", "number", says=("turn {} has come", "it is not yet turn {}"))
def from_turn(situation: Situation, turn: int) -> bool:
    """The game has reached this turn."""
    return situation.world.turn >= turn


@COMMON.condition("one-in", "number", says=("a chance of one in {} came up", "a chance of one in {} did not come up"))
def one_in(situation: Situation, odds: int) -> bool:
    """By chance, one time in this many."""
    return situation.view.random.randrange(max(1, odds)) == 0


@COMMON.condition("die", "number", "...", says=("the die shows {}", "the die does not show {}"))
def die(situation: Situation, *faces: int) -> bool:
    """A d6 shows one of these. It is rolled once a turn for each type of figure, so that they all act alike."""
    return situation.view.die(situation.figure.card) in faces


@COMMON.condition("last-turn", says=("it is the last turn", "it is not the last turn"))
def last_turn(situation: Situation) -> bool:
    """The mission's time runs out with this turn."""
    return situation.world.turn == mission_of(situation.world).last_turn


@COMMON.condition("outnumbered", says=("its side is outnumbered", "its side is not outnumbered"))
def outnumbered(situation: Situation) -> bool:
    """Its side has fewer figures in play than the other."""
    world, side = situation.world, situation.view.side
    return len(world.in_play(side)) < sum(figure.side not in (side, NEUTRAL) for figure in world.in_play())


@COMMON.condition("counter", "counter", "number", says=("{0} is {1} or more", "{0} is under {1}"))
def counter(situation: Situation, name: str, least: int) -> bool:
    """One of the mission's counters has reached this number."""
    return bool(situation.world[situation.world.rules.trackers[name]] >= least)


@COMMON.target("nearest-visible")
def nearest_visible(situation: Situation) -> list[Target]:
    """The nearest enemy in its line of sight."""
    return situation.best_targets(visible(situation), situation.range_to, "it sees no enemy")


@COMMON.target("weakest")
def weakest(situation: Situation) -> list[Target]:
    """The enemy with the fewest wounds left to take, and the nearest of those."""

    def rank(enemy: Figure) -> tuple[int, float]:
        return wounds_left(situation.world, enemy), situation.range_to(enemy)

    return situation.best_targets(situation.view.enemies, rank, "no enemy is on the board")


@COMMON.target("figure", "figure")
def figure(situation: Situation, name: str) -> list[Target]:
    """The figure with this id or type; the nearest, if there are several."""
    found = (f for f in situation.world.in_play() if is_one_of(f, (name,)) and f.id != situation.figure.id)
    return situation.best_targets(found, situation.range_to, f"no {name} is in play")


@COMMON.target("place", "place")
def place(situation: Situation, name: str) -> list[Target]:
    """A place on the board."""
    return [Target(situation.world.setup.info.place_label(name), None, situation.world.place(name))]


@COMMON.action("hold", needs_target=False)
def hold(situation: Situation, target: Target | None) -> list[Plan]:
    """Do nothing more this turn."""
    return [Plan(require(situation.question.default, "it has to act"))]


@COMMON.action("pick-any", needs_target=False)
def pick_any(situation: Situation, target: Target | None) -> list[Plan]:
    """Any option but that of doing nothing, at random."""
    options = [option for option in situation.question.options if option != situation.question.default]
    return [Plan(situation.view.random.choice(require(options, "there is nothing to pick")))]


@COMMON.action("pick-the-first", needs_target=False)
def pick_the_first(situation: Situation, target: Target | None) -> list[Plan]:
    """The first option, which is the usual one."""
    return [Plan(situation.question.options[0])]


@COMMON.condition("secret", says=("the choice is secret", "the choice is no secret"))
def secret(situation: Situation) -> bool:
    """The other side will not know the answer."""
    return situation.question.secret


@COMMON.action("pick-at-random", needs_target=False)
def pick_at_random(situation: Situation, target: Target | None) -> list[Plan]:
    """Any option, the default included."""
    return [Plan(situation.view.random.choice(situation.question.options))]


@COMMON.order("first", "figure", "...")
def first(situation: Situation, *names: str) -> int:
    """Figures of these types or ids act first, in the order given."""
    return next((rank for rank, name in enumerate(names) if is_one_of(situation.figure, (name,))), len(names))


@COMMON.order("arrivals-last")
def arrivals_last(situation: Situation) -> bool:
    """Figures that are still to enter act last."""
    return situation.figure.at is None


def _from_turn_in_words(situation: Situation, number: int) -> tuple[str, str]:
    """A card uses the game's own word, since a game that has rounds may mean something else by a turn."""
    turn = situation.world.setup.info.turn
    return f"{turn} {number} has come", f"it is not yet {turn} {number}"


def _last_turn_in_words(situation: Situation) -> tuple[str, str]:
    turn = situation.world.setup.info.turn
    return f"it is the last {turn}", f"it is not the last {turn}"


for _name in ("flag", "in-play", "one-in", "die", "outnumbered", "counter", "secret"):
    COMMON.on_card(CONDITION, _name, by_the_books=True)
COMMON.on_card(CONDITION, "is", by_the_books=True, is_fixed=lambda _: True)
COMMON.on_card(CONDITION, "from-turn", _from_turn_in_words, by_the_books=True)
COMMON.on_card(
    CONDITION,
    "last-turn",
    _last_turn_in_words,
    by_the_books=True,
    is_fixed=lambda now: not mission_of(now.world).last_turn,
)
for _name in ("marked", "in", "wounded", "sees-enemy", "seen", "enemy-within"):
    COMMON.on_card(CONDITION, _name)
COMMON.on_card(TARGET, "nearest-visible", "the nearest enemy in its sight")
COMMON.on_card(TARGET, "weakest", "the enemy with the fewest wounds left")
COMMON.on_card(TARGET, "figure", "{}")
COMMON.on_card(TARGET, "place", "{}")
COMMON.on_card(ACTION, "hold", "stay put", by_the_books=True)
COMMON.on_card(ACTION, "pick-any", "number the ways to do it, and roll a die for one", by_the_books=True)
COMMON.on_card(ACTION, "pick-at-random", "do it at random: shuffle, or roll a die", by_the_books=True)
COMMON.on_card(ACTION, "pick-the-first", "take the usual choice", by_the_books=True)
COMMON.on_card(ORDER, "first", "{} first", by_the_books=True)
COMMON.on_card(ORDER, "arrivals-last", "new arrivals last")
