"""What the Dire Foes missions share: how they end, and how their third edition's terms are read in N5."""

from opfor.engine.core import PRINTED, RULING, Rules

rules = Rules()

TERMS = {
    "Damage": "PS, which is 20 less the Damage",
    "Electric Pulse": "a hit with PARA ammunition or, as a weapon, a PARA CC Weapon at CC 7",
    "Failure Category": "the amount by which the die is over its Success Value",
    "LOF": "Line of Fire",
    "base contact": "Silhouette contact",
    "Disabled": "Isolated, or Immobilized-B",
    "Specialist Troop (the skill)": "Specialist Operative",
    "G: Servant": "Peripheral (Servant)",
    "G: Remote Presence": "Remote Presence",
    "Airborne Deployment": "Parachutist and Combat Jump. A failed jump goes to its own table edge, with no Dispersion",
    "Mechanized Deployment": "Forward Deployment",
    "Multiterrain": "Terrain (Total)",
    "Antipersonnel Mines": "Shock Mines",
    "Game Turn": "Game Round",
    "Synchronize Civilian and CivEvac": "the older editions' rules, since N5's core has no civilians",
}

rules.note(
    "The table is 48 inches square, and each side deploys within 12 inches of its edge, with 300 points.", PRINTED
)
rules.note("The game ends with the third round, or with the turn of a player who began it in Retreat!", PRINTED)
rules.note("The sheet's terms in N5. " + " ".join(f"{old}: {new}." for old, new in TERMS.items()), RULING)
