"""The sections that a solitaire mission adds to its briefing: set-up and the event deck."""

from collections.abc import Iterator

from opfor.engine.content.game import Lines
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Mode, Setup
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.tactics import effects


def sections(setup: Setup) -> dict[str, Lines]:
    mission, budget = mission_of(setup), IncursionSpec.of(setup).budget
    set_up = [(f"You spend {budget.rp} RP on a force of your choice.", mission.source)] if budget else []
    if setup.mode is Mode.QUICK and (deck := setup.data.under("deck")):  # for the printed set, which plays alone
        lines = ((copies, setup.data.under(f"card.{card}")) for card, copies in deck.items() if copies)
        names = (f"{copies} x {line['name']}{' (you hold it)' * line['held']}" for copies, line in lines)
        set_up.append((f"The event deck: {', '.join(names)}.", mission.source))
    return {
        "Set-up": set_up,
        f"Event deck ({sum(setup.data.under('deck').values())} cards)": list(_deck_lines(setup)),
    }


def _deck_lines(setup: Setup) -> Iterator[tuple[str, str | None]]:
    data = setup.data
    deck = {card: copies for card, copies in data.under("deck").items() if copies}
    for held, label in ((True, "Yours to play"), (False, "Played against you")):
        cards = [card for card in deck if data[f"card.{card}.held"] == held]
        for source in dict.fromkeys(data.source(f"card.{card}.held") for card in cards):
            names = (f"{deck[c]} x {data[f'card.{c}.name']}" for c in cards if data.source(f"card.{c}.held") == source)
            yield f"{label}: {', '.join(names)}.", source
    for card in deck:
        kill = "" if data[f"card.{card}.held"] else f" Kill value {data[f'card.{card}.kill']}."
        text = f"{data[f'card.{card}.name']}: {effects.describe(data, card, setup.info)}.{kill}"
        yield text, data.source(f"card.{card}.effects")
