"""The sections that Level 7 adds to a mission's briefing: set-up, cards, doors, stances and dice."""

from collections import Counter

from opfor.engine.content.game import Lines
from opfor.engine.content.mission import mission_of
from opfor.engine.core import RULING, Setup
from opfor.engine.core.data import Data
from opfor.engine.games.level7.rules import own_cards
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.games.level7.rules.wording import describe


def sections(setup: Setup) -> dict[str, Lines]:
    spec, data = Level7Spec.of(setup), setup.data
    cards = {card: data[f"card.{card}.use"] for card in (*spec.uses["card"], *data.entries("card"))}
    pieces = own_cards.dashboard(data)
    listed = own_cards.in_use(data, "card", spec.uses["card"])
    used = [card for card in dict.fromkeys((*listed, *pieces)) if data.under("deck").get(card, 1)]
    doors = Counter(data[f"door.{marker}.name"] for marker in own_cards.in_use(data, "door", spec.doors))
    drawn = f", of which {spec.doors_drawn} are drawn" if spec.doors_drawn else ""
    set_up = [f"Room stack: {_names(data, stack)}." for stack in spec.stacks]
    set_up += [f"Door markers: {', '.join(f'{n} x {name}' for name, n in doors.items())}{drawn}."] if doors else []
    # The book names the kinds of card that are added, but not how many of each.
    extras = [(f"Added to the stacks: {_names(data, spec.extras)}.", RULING)] if spec.extras else []
    alternates = [kind for kind in spec.uses["type"] if kind not in spec.roster]
    return {
        "Set-up": [*((line, mission_of(setup).source) for line in set_up), *extras],
        "Alternate stat cards": [line for kind in alternates for line in data.described(f"type.{kind}")],
        "Dashboard": [_card(setup, card) for card in used if cards[card] != "room"],
        "Room cards": [_card(setup, card) for card in used if cards[card] == "room"],
        "Doors": [
            line
            for marker in own_cards.in_use(data, "door", spec.uses["door"])
            for line in data.described(f"door.{marker}")
        ],
        "Stances": [line for stance in data.entries("stance") for line in data.described(f"stance.{stance}")],
        "Kits": [_card(setup, card) for card, use in cards.items() if use == "kit"],
        "Dice": [line for die in data.entries("die") for line in data.described(f"die.{die}")],
    }


def _names(data: Data, cards: list[str]) -> str:
    return ", ".join(data[f"card.{card}.name"] for card in own_cards.in_use(data, "card", cards))


def _card(setup: Setup, card: str) -> tuple[str, str | None]:
    data = setup.data
    line = data.under(f"card.{card}")
    terms = ", ".join(f"{term} {line[term]}" for term in ("cost", "refresh") if term in line)
    what = describe(data, card, setup.info)
    return f"{line['name']}{f' ({terms})' * bool(terms)}: {what}.", data.source(f"card.{card}.effects")
