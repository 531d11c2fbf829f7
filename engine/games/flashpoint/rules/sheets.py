"""Which of Flashpoint's stand-ins are asked for together."""

from __future__ import annotations

from collections.abc import Iterable

from opfor.engine.core import World
from opfor.engine.games.flashpoint.rules import core, spawning
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, rules
from opfor.engine.tactics.sheets import Sheet

_WEAPONS = "knife", "grenade"
_IN_QUICK_PLAY = (
    *("deploy_count", "inactive_deploy_count", "steps", "threat", "threat_cards", "point_passes"),
    *("target_zone", "stop_in_range", "patrols_walk", "searches", "surprise", "next_of_tier"),
    *("deploy_each", "patrols_return", "elite_each_round", "escalation_step", "alarm_at", "track_length", "track_full"),
    *("downed_first", "tokens_drop", "conditions_end", "alarm_on", "first_wave", "threat_events", "waves"),
    *("run_on", "threat_level"),
)


def _given(world: World, entries: Iterable[str]) -> list[str]:
    """The keys that some entries have, without the blanks of a whole card."""
    return [key for entry in entries for name in world.data.under(entry) if world.data.source(key := f"{entry}.{name}")]


@rules.sheet
def _for_quick_play(world: World, key: str) -> Sheet | None:
    """Quick play leaves every stat line to the player, and asks only for what its books and cards go by."""
    if not world.is_quick:
        return None
    sheets = {
        "Core rules, and this map": [f"rules.{name}" for name in _IN_QUICK_PLAY],
        "The Reserves": [f"type.{kind}.reserves" for kind in (*world.setup.info.roster, *spawning.display(world))],
    }
    found = (Sheet(title, [k for k in keys if k in world.data.facts]) for title, keys in sheets.items() if key in keys)
    return next(found, None)


@rules.sheet
def _figures(world: World, key: str) -> Sheet | None:
    """The Operatives with their weapons, each half of the Display, or else the blips and other figures."""
    data, entry = world.data, key.rpartition(".")[0]
    team = [f"type.{figure.card}" for figure in world.in_play(OPERATIVES)] + ["type.operative"]
    weapons = [core.ability(world, weapon) for weapon in _WEAPONS]
    if entry in (*team, *weapons):
        return Sheet("Your team", [*team, *_given(world, weapons)])
    for title, tier in (("The Display's basic cards", spawning.BASIC), ("The Display's Elite cards", spawning.ELITE)):
        cards = [f"type.{kind}" for kind in spawning.display(world) if data.stats[kind]["initiative"] in tier]
        if entry in cards:
            return Sheet(title, cards)
    others = sorted(world.setup.info.roster, key=lambda kind: kind not in core.BLIPS)
    others = [f"type.{kind}" for kind in others if not data.stats[kind]["initiative"] and kind != "operative"]
    return Sheet("The blips and other figures", _given(world, others)) if entry in others else None


@rules.sheet
def _dashboard(world: World, key: str) -> Sheet | None:
    """The rows of an Overlord's dashboard are the abilities whose ids differ only in a number."""
    overlord, _, row = key.rpartition(".")[0].rpartition("-")
    if not (key.startswith("ability.") and row.isdecimal()):
        return None
    return Sheet("", [entry for row in range(1, 5) if world.data.under(entry := f"{overlord}-{row}")])
