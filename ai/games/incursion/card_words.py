"""How Incursion's words read on a behaviour card."""

from opfor.ai.games.incursion import gun_words as gun_words  # registers its words
from opfor.ai.games.incursion.words import WORDS
from opfor.ai.trees.vocabulary import ACTION, CONDITION, ORDER, TARGET, Situation, require
from opfor.engine.games.incursion.missions import sisterly_love
from opfor.engine.games.incursion.rules.points import ARRIVED
from opfor.engine.tactics.actions import actions_in

# Conditions. Each pair is how one reads when it holds, and when it does not.

_FLAGS = {
    sisterly_love.ESCAPED.name: ("Gretel is out", "Gretel is trapped"),
    sisterly_love.GRUNT_1_ATTACKED.name: ("Grunt 1 has been attacked", "Grunt 1 has not been attacked"),
}
_MARKS = {
    ARRIVED: ("it arrived this turn", "it did not arrive this turn"),
    "posted": ("it has taken its post", "it has yet to take its post"),
}


def _flag(situation: Situation, name: str) -> tuple[str, str]:
    return _FLAGS.get(name, ("'{}' is on", "'{}' is off"))


def _marked(situation: Situation, name: str) -> tuple[str, str]:
    return _MARKS.get(name, ("it is {}", "it is not {}"))


WORDS.on_card(CONDITION, "flag", _flag, by_the_books=True)
WORDS.on_card(CONDITION, "in-play", lambda *_: ("{} is in play", "there is no {} in play"), by_the_books=True)
WORDS.on_card(CONDITION, "marked", _marked)
WORDS.on_card(CONDITION, "enemy-marked", lambda *_: ("an enemy is {}", "no enemy is {}"))
WORDS.on_card(CONDITION, "cut-off", lambda *_: ("it has no route to an enemy", "it has a route to an enemy"))
WORDS.on_card(CONDITION, "has-ap")


# Targets


def _closest(situation: Situation) -> str:
    world, player = situation.world, situation.world.setup.info.player
    is_outside = world.in_play(player) and not world.on_board(player)
    return "the entry where the closest enemy waits" if is_outside else "the closest enemy"


WORDS.on_card(TARGET, "closest", _closest)
WORDS.on_card(
    TARGET, "closest-of", lambda _, *names: "the closer of {0} and {1}" if len(names) == 2 else "the closest {}"
)
WORDS.on_card(TARGET, "closest-marked", "the closest enemy that is {}")
WORDS.on_card(TARGET, "closest-to", "the enemy closest to {}")
WORDS.on_card(TARGET, "barred-door", "the nearest door that it may not open")
WORDS.on_card(TARGET, "post", "{0}, to face {1} there and open the door")
WORDS.on_card(TARGET, "in-reach", "the nearest enemy in its reach")
WORDS.on_card(TARGET, "adjacent", "an adjacent enemy")
WORDS.on_card(TARGET, "dearest-visible", "the enemy in its sight that is worth the most RP, and the nearest of those")


# Actions


def _use(situation: Situation, name: str) -> str:
    """An action that the books rule out is left off the card. A printed set has no books."""
    world, figure = situation.world, situation.figure
    action = actions_in(world)[name]
    if isinstance(action, sisterly_love.Work) and figure.id in world.figures:
        require(sisterly_love.may_work(world, figure), "the work is not his")
    return action.on_card or action.help or name


WORDS.on_card(ACTION, "use", _use)
WORDS.on_card(ACTION, "strike", "strike {target}", attacks=True)
WORDS.on_card(ACTION, "shoot", "shoot {target}", attacks=True)
WORDS.on_card(ACTION, "detonate", "attack {target} by setting off its mine", attacks=True)
WORDS.on_card(ACTION, "advance", "take the shortest route to {target}, going round a choked corridor if it can")
WORDS.on_card(ACTION, "chase", "take the shortest route to {target}, queuing if need be")
WORDS.on_card(ACTION, "charge", "run at {target}, if its AP get it adjacent this turn")
WORDS.on_card(ACTION, "stalk", "move toward {target} without stepping into sight, if it can end unseen")
WORDS.on_card(
    ACTION, "advance-to-fire", "move toward {target}, but into sight of an enemy only with an AP left to fire"
)
WORDS.on_card(ACTION, "step-warily", "step toward {target} (never into sight on its last AP)")
WORDS.on_card(ACTION, "turn-to-see", "make a quarter turn that brings an enemy into its sight")
WORDS.on_card(ACTION, "lob-grenade", "throw a grenade that catches an enemy out of its sight", attacks=True)
WORDS.on_card(ACTION, "find-a-shot", "take the cheapest way to where it sees an enemy, if that costs {} AP or less")

WORDS.on_card(ORDER, "first", lambda _, *names: "{} first" if len(names) == 1 else "{}", by_the_books=True)
WORDS.on_card(ORDER, "nearest-first", "nearest first")
