"""The Sins player's reasons, each made from the facts of the order that it explains."""

from opfor.ai.games.others.evaluation import Candidate, Evaluator, Merit
from opfor.ai.wording import counted, percentage
from opfor.engine.core import Figure, Option
from opfor.engine.core.gate import if_confirmed
from opfor.engine.games.others.rules import core, fights, reactions, upgrades

_MERITS = {
    Merit.ON_AN_OBJECTIVE: "The heroes need that Space.",
    Merit.BY_AN_OBJECTIVE: "That is next to a Space that the heroes need.",
    Merit.SHUTS_A_DISTRICT: "That shuts the heroes out of the District's City Actions.",
    Merit.ON_CORRUPTION: "Each Corruption token there rolls another die.",
    Merit.NEAR_A_DISTRICT: "That is in or near a District with City Actions to Dominate.",
    Merit.WITH_MONSTERS: "That joins it to the other monsters there.",
}


def for_a_space(evaluator: Evaluator, monster: Figure, space: str) -> str:
    """Return a sentence on what a monster gains most by going to a Space, from its own or from off the board."""
    before = evaluator.merits(monster, monster.at) if monster.at else {}
    gains = {merit: value - before.get(merit, 0) for merit, value in evaluator.merits(monster, space).items() if value}
    merit = max(gains, key=gains.__getitem__, default=None)
    if merit is Merit.WITH_A_HERO:
        return f"That puts it in {evaluator.world.who(core.heroes_at(evaluator.world, space)[0])}'s way."
    if merit is Merit.NEAR_A_HERO:
        return f"The nearest hero is then {counted(evaluator.gap(space), 'Space')} away."
    return _MERITS[merit] if merit else "No Space is better than another."


def for_a_fight(evaluator: Evaluator, candidate: Candidate) -> str:
    """Return a Fight's odds in words, and why Apocalypse keeps out if it does."""
    if not (odds := candidate.odds):
        return ""
    death = f", kills {percentage(odds.death)} of the time" * (odds.death >= 0.005)
    loss = f"costs a monster {percentage(odds.loss)} of the time"
    told = f"The Fight deals {odds.wounds:.1f} wounds on average{death}, and {loss}."
    hero, monsters = core.actor(evaluator.world), [candidate.monster]
    if hero and not if_confirmed(evaluator.world, lambda w: fights.fight_between(w, hero, monsters).harm(w)):
        told = ""  # the odds would rest on stand-ins
    if not candidate.reaction.apart:
        return told
    if evaluator.world[reactions.DOMINATED]:
        return f"{told} Apocalypse has just Dominated, so it adds no dice.".strip()
    if evaluator.districts:
        return f"{told} Apocalypse keeps out in order to Dominate.".strip()
    return f"{told} Apocalypse keeps out in order to Dominate, which it can only if the hero dies.".strip()


def for_a_city_action(evaluator: Evaluator, option: Option) -> str:
    world, args = evaluator.world, option.args
    if option.do == core.HEAL:
        monster = evaluator.world.new_figure(args[0])
        return f"{world.title(monster)} is summoned to {args[1]}. {for_a_space(evaluator, monster, args[1])}"
    if option.do == core.REPENT:
        return _for_corruption(evaluator, args[0])
    if option.do == core.EXTRA_TURN:
        needed = evaluator.use_value(option)
        return "It has turns left to answer with another token." if needed else "The extra token is free."
    if option.do == core.INVENTORY:
        unseen = "It cannot see the Upgrades, so it picks one at random."
        return unseen if upgrades.are_real(world) else "No Upgrade on display adds more than that one."
    if core.heroes_at(world, args[1]):
        return "The Orbital Strike lands where it does the most harm."
    return "No hero is in the Orbital Strike's reach, so it lands as near to one as it can."


def _for_corruption(evaluator: Evaluator, space: str) -> str:
    world = evaluator.world
    if heroes := core.heroes_at(world, space):
        return f"The Corruption goes where {world.who(heroes[0])} stands."
    if space in world[core.OBJECTIVES]:
        return "The Corruption goes on a Space that the heroes need."
    if core.is_district(world, space):
        return f"Corruption there lets Apocalypse teleport to it, from Level {core.TELEPORTS_FROM}."
    return "No Space is better than another for the Corruption."
