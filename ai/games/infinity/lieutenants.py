"""Guessing the enemy's Lieutenant, from what anyone can look up: the profiles that its faction may give the skill."""

from functools import lru_cache

from opfor.engine.core import World
from opfor.engine.games.infinity.army.table import Faction, army_table
from opfor.engine.games.infinity.rules import core, pools, roster


@lru_cache(8)
def _leaders(faction: Faction) -> set[tuple[str, str]]:
    cards = (card for entry in faction.entries.values() for card in entry.cards)
    return {(card["name"], card["weapons"]) for card in cards if "Lieutenant" in card["skills"]}


def suspects(world: World, side: str) -> dict[str, float]:
    """Return each of a side's models that could be its Lieutenant, with the chance that it is."""
    models = [trooper for trooper in core.troopers(world, side) if not core.is_null(trooper)]
    if known := [model.id for model in models if model.id in world[pools.OPEN_LIEUTENANTS]]:
        return {known[-1]: 1.0}
    faction = army_table().factions.get(world[roster.FACTIONS[side]])
    leaders = _leaders(faction) if faction else ()
    found = [model.id for model in models if (model.name.rpartition(" ")[0], model.stats.get("weapons")) in leaders]
    return {name: 1 / len(found) for name in found}
