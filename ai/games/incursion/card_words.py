"""How Incursion's words read on a behaviour card."""

from opfor.ai.games.incursion import gun_words as gun_words  # registers its words
from opfor.ai.games.incursion.words import WORDS
from opfor.ai.trees.vocabulary import ACTION, CONDITION, ORDER, TARGET, Situation
from opfor.engine.tactics.actions import actions_in

for _name in ("has-ap", "cut-off", "enemy-marked"):
    WORDS.on_card(CONDITION, _name)

WORDS.on_card(TARGET, "closest", "the closest enemy")
WORDS.on_card(TARGET, "closest-of", "the closer of {}")
WORDS.on_card(TARGET, "closest-marked", "the closest enemy that is {}")
WORDS.on_card(TARGET, "closest-to", "the enemy closest to {}")
WORDS.on_card(TARGET, "barred-door", "the nearest door that it may not open")
WORDS.on_card(TARGET, "post", "{0}, to face {1} with the door open")
WORDS.on_card(TARGET, "in-reach", "an enemy in its reach")
WORDS.on_card(TARGET, "adjacent", "an adjacent enemy")
WORDS.on_card(TARGET, "dearest-visible", "the enemy in sight that costs the most RP")

WORDS.on_card(ACTION, "strike", "strike {target}", attacks=True)
WORDS.on_card(ACTION, "shoot", "shoot {target}", attacks=True)
WORDS.on_card(ACTION, "detonate", "detonate beside {target}", attacks=True)
WORDS.on_card(ACTION, "advance", "take the shortest open route to {target}")
WORDS.on_card(ACTION, "chase", "take the shortest route to {target}, queuing if need be")
WORDS.on_card(ACTION, "charge", "run at {target}, if it can get adjacent this turn")
WORDS.on_card(ACTION, "stalk", "move toward {target} as far as it can stay, or end, out of sight")
WORDS.on_card(
    ACTION, "advance-to-fire", "move toward {target}, but into sight of an enemy only with an AP left to fire"
)
WORDS.on_card(ACTION, "step-warily", "take one step toward {target}, but not into sight on its last AP")
WORDS.on_card(ACTION, "turn-to-see", "make a quarter turn that shows it an enemy")
WORDS.on_card(ACTION, "lob-grenade", "throw a grenade that catches an enemy out of its sight", attacks=True)
WORDS.on_card(ACTION, "find-a-shot", "move to where it sees an enemy, for {} AP or less")

WORDS.on_card(ORDER, "nearest-first", "nearest first")


def _use(situation: Situation, name: str) -> str:
    action = actions_in(situation.world)[name]
    return action.on_card or action.help or name


WORDS.on_card(ACTION, "use", _use)
