"""Flashpoint's own lines in a mission's briefing."""

from collections.abc import Iterator

from opfor.engine.content.game import Lines
from opfor.engine.core.data import Data
from opfor.engine.core.setup import Setup
from opfor.engine.core.sources import PRINTED
from opfor.engine.games.flashpoint.rules.setting_up import EARNED
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.tactics import effects


def sections(setup: Setup) -> dict[str, Lines]:
    spec, data = FlashpointSpec.of(setup), setup.data
    displays = spec.display if isinstance(spec.display, dict) else {"": spec.display}

    def card(kind: str) -> str:
        return str(data[f"type.{kind}.name"]) + " (Empowered)" * (kind in spec.empowered)

    return {
        "Set-up": [
            (f"Display{f' after Mission {branch}' * bool(branch)}: {', '.join(map(card, kinds))}.", PRINTED)
            for branch, kinds in displays.items()
        ]
        + [
            (f"After Mission {branch}, the Complication deck also has {_names(data, EARNED[branch])}.", PRINTED)
            for branch in displays
            if branch in EARNED
        ],
        "Abilities": list(_lines(data, "ability", spec.uses["ability"])),
        "Wave Tracker": list(_lines(data, "wave", spec.uses.get("wave", data.entries("wave")))),
        "Threat cards and Complications": [
            (f"{data[f'card.{name}.name']}: {effects.describe(data, name)}.", data.source(f"card.{name}.effects"))
            for name in data.entries("card")
        ],
    }


def _names(data: Data, cards: tuple[str, ...]) -> str:
    return " and ".join(data[f"card.{card}.name"] for card in cards)


def _lines(data: Data, section: str, entries: list[str]) -> Iterator[tuple[str, str | None]]:
    for entry in entries:
        yield from data.described(f"{section}.{entry}")
