"""Incursion's own lines in a mission's briefing."""

from collections.abc import Iterator

from opfor.engine import effects
from opfor.engine.data import Data
from opfor.engine.game import Lines
from opfor.engine.setups import Setup


def sections(setup: Setup) -> dict[str, Lines]:
    mission, budget = setup.mission, setup.mission.spec.get("budget")
    return {
        "Set-up": [(f"You spend {budget['rp']} RP on a force of your choice.", mission.source)] if budget else [],
        f"Event deck ({sum(setup.data.table('deck').values())} cards)": list(_deck(setup.data)),
    }


def _deck(data: Data) -> Iterator[tuple[str, str | None]]:
    deck = data.table("deck")
    for held, label in ((True, "Yours to play"), (False, "Played against you")):
        cards = [card for card in deck if data[f"card.{card}.held"] == held]
        for source in dict.fromkeys(data.source(f"card.{card}.held") for card in cards):
            names = (f"{deck[c]} x {data[f'card.{c}.name']}" for c in cards if data.source(f"card.{c}.held") == source)
            yield f"{label}: {', '.join(names)}.", source
    for card in deck:
        kill = "" if data[f"card.{card}.held"] else f" Kill value {data[f'card.{card}.kill']}."
        text = f"{data[f'card.{card}.name']}: {effects.describe(data, card)}.{kill}"
        yield text, data.source(f"card.{card}.effects")
