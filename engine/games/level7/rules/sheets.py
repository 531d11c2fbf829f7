"""Which of Level 7's stand-ins are asked for together: those that lie together on the table."""

from __future__ import annotations

from itertools import chain

from opfor.engine.core import World
from opfor.engine.games.level7.rules import core, dashboard, spawning
from opfor.engine.games.level7.rules.core import COMMANDOS, rules
from opfor.engine.games.level7.rules.own_cards import in_use
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.tactics.sheets import Sheet, settings_like


@rules.sheet
def _for_quick_play(world: World, key: str) -> Sheet | None:
    """Quick play needs so few numbers that they go on one sheet."""
    if not world.is_quick:
        return None
    data, spec, pieces = world.data, Level7Spec.of(world), dashboard.pieces(world)
    keys = ["rules.pool_minimum", *(f"card.{piece}.{name}" for piece in pieces for name in ("use", "cost", "refresh"))]
    cards = *dashboard.pieces(world, dashboard.SPAWNS), *in_use(data, "card", chain(*spec.stacks, spec.extras))
    keys += [f"card.{card}.effects" for card in cards]
    recruits = (spawning.recruit(world, kind) for kind in world.setup.info.roster)
    enemies = [enemy for enemy in (*recruits, *world.on_board()) if enemy.side == core.OVERSEER]
    keys += [world.stat_key(enemy, stat) for enemy in enemies for stat in ("move_cost", "combat_cost", "breed")]
    keys += [f"type.{world.kind(enemy)}.breed" for enemy in enemies]
    keys += [f"die.{die}.faces" for die in data.entries("die")]
    known = [other for other in keys if other in data.facts]
    return Sheet("The overseer's pieces and cards", known) if key in keys else None


@rules.sheet
def _core_rules_and_dice(world: World, key: str) -> Sheet | None:
    if not (key.startswith("die.") or (key.startswith("rules.") and not world.data.field(key).sheet)):
        return None
    return Sheet(
        "Core rules", [*settings_like(world, "rules.attack_cost"), *(f"die.{die}" for die in world.data.entries("die"))]
    )


@rules.sheet
def _commandos(world: World, key: str) -> Sheet | None:
    cards = [card for c in world.on_board(COMMANDOS) for card in (f"type.{c.card}", core.stance_key(world, c))]
    cards += [core.stance_key(world, c._replace(marks={core.DOWNED: 1})) for c in world.on_board(COMMANDOS)]
    return Sheet("Your commandos and their stances", cards) if key.rpartition(".")[0] in cards else None


@rules.sheet
def _dashboard(world: World, key: str) -> Sheet | None:
    """First what kind each piece is, and then the effects of those that OpFor has to carry out itself."""
    pieces = [f"card.{piece}" for piece in dashboard.pieces(world)]
    if key.rpartition(".")[0] in pieces and not key.endswith(".effects"):
        return Sheet("The dashboard", pieces)
    if not key.endswith((".effects", ".breed")):
        return None
    needed = [piece for piece in pieces if world.data[f"{piece}.use"] in (dashboard.SPAWNS, dashboard.MOVE)]
    keys = [f"{piece}.effects" for piece in needed]
    keys += [breed for kind in world.setup.info.roster if (breed := f"type.{kind}.breed") in world.data.facts]
    return Sheet("The pieces that spawn or move", keys) if key in keys else None


@rules.sheet
def _rooms_and_doors(world: World, key: str) -> Sheet | None:
    """All those that the mission lists, which gives away nothing of where they are."""
    spec = Level7Spec.of(world)
    cards = [f"card.{card}.effects" for card in in_use(world.data, "card", chain(*spec.stacks, spec.extras))]
    if key in cards:
        return Sheet("What each room card brings", cards)
    doors = [f"door.{door}" for door in in_use(world.data, "door", spec.uses["door"])]
    return Sheet("The door markers", doors) if key.startswith("door.") else None


@rules.sheet
def _enemies(world: World, key: str) -> Sheet | None:
    """The clones and guards, who come in numbers, or else the mission's other enemies."""
    recruits = (spawning.recruit(world, kind) for kind in world.setup.info.roster)
    enemies = [enemy for enemy in (*recruits, *world.on_board()) if enemy.side != COMMANDOS]
    for is_common in (True, False):
        cards = [
            f"type.{e.card}" for e in enemies if (e.type == core.GUARD or e.type.endswith(core.CLONE)) == is_common
        ]
        if key.rpartition(".")[0] in cards:
            return Sheet("", cards)
    return None
