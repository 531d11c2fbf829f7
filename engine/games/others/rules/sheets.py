"""Which of The Others' stand-ins are asked for together."""

from __future__ import annotations

from opfor.engine.core import World
from opfor.engine.games.others.rules import core, sin_cards
from opfor.engine.games.others.rules.core import SINS, rules
from opfor.engine.tactics.sheets import Sheet

_QUICK_SETTINGS = (
    *("turns", "reactions_each", "opening_hand", "cards_each_round", "reserve_at_start"),
    *("track_advances", "missions_advance", "summons"),
)


@rules.sheet
def _for_quick_play(world: World, key: str) -> Sheet | None:
    """Two sheets, with only what quick play reads."""
    if not world.is_quick:
        return None
    is_base, facts = core.is_base_story(world), world.data.facts
    box = [other for other in facts if other.endswith(".owned") or (other.endswith(".figures") and not is_base)]
    settings = [f"rules.{name}" for name in _QUICK_SETTINGS if not (is_base and "advance" in name)]
    sheets = Sheet("Your box", box), Sheet("Core rules", [other for other in settings if other in facts])
    return next((sheet for sheet in sheets if key in sheet.parts), None)


@rules.sheet
def _collection(world: World, key: str) -> Sheet | None:
    owned = [other for other in world.data.facts if other.endswith(".owned")]
    return Sheet("The Sins and Acolytes that you own", owned) if key in owned else None


@rules.sheet
def _monsters(world: World, key: str) -> Sheet | None:
    """Every monster but the Demons, whose cards wait until they come."""
    kinds = (kind for kind in world.data.entries("type") if world.data.stats[kind]["side"] == SINS)
    cards = [f"type.{kind}" for kind in kinds if kind not in core.DEMONS]
    return Sheet("The monsters", cards) if key.rpartition(".")[0] in cards else None


@rules.sheet
def _sin_cards(world: World, key: str) -> Sheet | None:
    """When each of the owner's Sin cards is played, and what for. All are asked, so as to give no hand away."""
    cards = [card for card in world.data.entries("card") if world.data.is_owners("card", card)]
    cards += sin_cards.deck(world)
    keys = [f"card.{card}.{name}" for card in dict.fromkeys(cards) for name in ("use", "kind")]
    return Sheet("The Sin cards", [key for key in keys if key in world.data.facts]) if key in keys else None


@rules.sheet
def _sin(world: World, key: str) -> Sheet | None:
    if not key.startswith("sin."):
        return None
    sin = key.rpartition(".")[0]
    return Sheet(f"{world.data[f'{sin}.name']}'s power", [f"{sin}.{name}" for name in ("alone", "together", "haste")])
