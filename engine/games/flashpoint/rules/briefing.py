"""Flashpoint's own lines in a mission's briefing."""

from opfor.engine.content.game import Lines
from opfor.engine.core import Setup
from opfor.engine.core.data import Data
from opfor.engine.games.flashpoint.rules.setting_up import SPECIAL_COMPLICATIONS
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.tactics import effects


def sections(setup: Setup) -> dict[str, Lines]:
    spec, data = FlashpointSpec.of(setup), setup.data
    displays = spec.display if isinstance(spec.display, dict) else {"": spec.display}

    def card(kind: str) -> str:
        return str(data.stats[data.in_use("type", kind)]["name"]) + " (Empowered)" * (kind in spec.empowered)

    set_up = [
        f"Display{f' after Mission {branch}' * bool(branch)}: {', '.join(map(card, kinds))}."
        for branch, kinds in displays.items()
    ]
    for branch in filter(SPECIAL_COMPLICATIONS.get, displays):
        names = " and ".join(data[f"card.{earned}.name"] for earned in SPECIAL_COMPLICATIONS[branch])
        set_up.append(f"After Mission {branch}, the Complication deck also has {names}.")
    return {
        "Set-up": [(text, spec.display_source) for text in set_up],
        "Abilities": _lines(data, "ability", [data.in_use("ability", name) for name in spec.uses["ability"]]),
        "Wave Tracker": _lines(data, "wave", spec.uses.get("wave", data.entries("wave"))),
        "Threat cards and Complications": [
            (
                f"{data[f'card.{name}.name']}: {effects.describe(data, name, setup.info)}.",
                data.source(f"card.{name}.effects"),
            )
            for name in data.entries("card")
        ],
    }


def _lines(data: Data, section: str, entries: list[str]) -> Lines:
    return [line for entry in entries for line in data.described(f"{section}.{entry}")]
