"""The Sins player's reasons, each made from the facts of the order that it explains."""

from opfor.ai.games.others.worth import Field, Merit, Prospect
from opfor.ai.wording import counted, share
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.games.others.rules import core, reactions, upgrades
from opfor.engine.games.others.rules.core import SINS

_MERITS = {
    Merit.ON_AN_OBJECTIVE: "The heroes need that Space.",
    Merit.BY_AN_OBJECTIVE: "That is next to a Space that the heroes need.",
    Merit.SHUTS_A_DISTRICT: "That shuts the heroes out of the District's City Actions.",
    Merit.ON_CORRUPTION: "Each Corruption token there rolls another die.",
    Merit.NEAR_A_DISTRICT: "That is in or near a District with City Actions to Dominate.",
    Merit.WITH_MONSTERS: "That joins it to the other monsters there.",
}


def for_a_space(field: Field, monster: Figure, space: str) -> str:
    """What a monster gains most by going to a Space, from its own or from off the board."""
    before = field.merits(monster, monster.at) if monster.at else {}
    gains = {merit: worth - before.get(merit, 0) for merit, worth in field.merits(monster, space).items() if worth}
    merit = max(gains, key=gains.__getitem__, default=None)
    if merit is Merit.WITH_A_HERO:
        return f"That puts it in {field.world.who(core.heroes_at(field.world, space)[0])}'s way."
    if merit is Merit.NEAR_A_HERO:
        return f"The nearest hero is then {counted(field.gap(space), 'Space')} away."
    return _MERITS[merit] if merit else "No Space is better than another."


def for_a_fight(field: Field, prospect: Prospect) -> str:
    """The odds, and why Apocalypse keeps out if it does."""
    if not (odds := prospect.odds):
        return ""
    death = f", kills {share(odds.death)} of the time" * (odds.death >= 0.005)
    loss = f"costs a monster {share(odds.loss)} of the time"
    told = f"The Fight deals {odds.wounds:.1f} wounds on average{death}, and {loss}."
    if not prospect.reaction.apart:
        return told
    if field.world[reactions.DOMINATED]:
        return f"{told} Apocalypse has just Dominated, so it adds no dice."
    if field.districts:
        return f"{told} Apocalypse keeps out in order to Dominate."
    return f"{told} Apocalypse keeps out in order to Dominate, which it can only if the hero dies."


def for_a_city_action(field: Field, option: Option) -> str:
    world, args = field.world, option.args
    if option.do == core.HEAL:
        monster = Figure("", args[0], SINS)
        return f"{world.title(monster)} is summoned to {args[1]}. {for_a_space(field, monster, args[1])}"
    if option.do == core.REPENT:
        return _for_corruption(field, args[0])
    if option.do == core.EXTRA_TURN:
        return "It has turns left to answer with another token." if field.use(option) else "The extra token is free."
    if option.do == core.INVENTORY:
        unseen = "It cannot see the Upgrades, so it picks one at random."
        return unseen if upgrades.are_real(world) else "No Upgrade on display adds more than that one."
    if core.heroes_at(world, args[1]):
        return "The Orbital Strike lands where it does the most harm."
    return "No hero is in the Orbital Strike's reach, so it lands as near to one as it can."


def _for_corruption(field: Field, space: str) -> str:
    world = field.world
    if heroes := core.heroes_at(world, space):
        return f"The Corruption goes where {world.who(heroes[0])} stands."
    if space in world[core.OBJECTIVES]:
        return "The Corruption goes on a Space that the heroes need."
    if core.is_district(world, space):
        return f"Corruption there lets Apocalypse teleport to it, from Level {core.TELEPORTS_FROM}."
    return "No Space is better than another for the Corruption."
