"""What the Dire Foes missions share: how they end, and how their third edition's terms are read in N5."""

from opfor.engine.core import PRINTED, RULING, Draft, Rules
from opfor.engine.core.events import Warned
from opfor.engine.core.rules import SET_UP
from opfor.engine.games.infinity.rules import core, roster
from opfor.engine.games.infinity.rules.spec import InfinitySpec

rules = Rules()

TERMS = {
    "Game Turn": "Game Round",
    "Order Reserve": "Order Pool",
    "LOF": "Line of Fire",
    "base contact": "Silhouette contact",
    "Wounds (W)": "VITA",
    "Damage": "PS, which is 20 less the Damage",
    "ARM Roll": "a Saving Roll with ARM",
    "Failure Category": "the amount by which the die is over its Success Value",
    "Electric Pulse": "a hit with PARA ammunition or, as a weapon, a PARA CC Weapon at CC 7",
    "Immobilized": "Immobilized-A or B",
    "Disabled": "Isolated",
    "Specialist Troop (the skill)": "Specialist Operative",
    "G: Servant": "Peripheral (Servant)",
    "G: Remote Presence": "Remote Presence",
    "Hungries": "Gakis and Pretas",
    "TO": "Camouflage with Hidden Deployment",
    "Airborne Deployment": "Parachutist and Combat Jump",
    "Dispersion": "none for a failed jump, which goes to its own table edge; for anything else, the older rule",
    "Mechanized Deployment": "Forward Deployment",
    "Mountain Terrain": "Terrain (Mountain)",
    "Multiterrain": "Terrain (Total)",
    "Hostile Environment": "the save that the sheet gives, since N5's core has no such terrain",
    "Antipersonnel Mines": "Shock Mines",
    "Civvie, Synchronize Civilian and CivEvac": "the older editions' rules, since N5's core has no civilians",
}
"""Each term of the sheets that N5 lacks, and what stands for it."""

rules.note(
    "The table is 48 inches square, and each side deploys within 12 inches of its edge, with 300 points.", PRINTED
)
rules.note("The game ends with the third round, or with the turn of a player who began it in Retreat!", PRINTED)
rules.note("The sheet's terms in N5. " + " ".join(f"{old}: {new}." for old, new in TERMS.items()), RULING)


@rules.at(SET_UP, source=PRINTED)
def _look_for_the_characters(draft: Draft) -> None:
    for side, name in InfinitySpec.of(draft).characters.items() if draft.setting("narrative") else ():
        waiting = [roster.supposing(draft, side, key, "24,24") for key in roster.waiting(draft, side)]
        if waiting and not any(core.is_character(world, trooper) for world, trooper in waiting):
            whose = core.side_name(draft, side)
            draft.emit(Warned(f"The list of {whose} lacks {name}, so none of its troopers is its character."))
