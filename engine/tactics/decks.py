"""Decks of cards and bags of markers. Nothing is shuffled ahead: a card is drawn by chance from those that are left."""

from collections.abc import Iterable, Mapping

from opfor.engine.core import Draft, World
from opfor.engine.core.dice import OTHER_DRAWS, Draw
from opfor.engine.core.events import Noted, Warned
from opfor.engine.core.trackers import Names


class Deck:
    def __init__(self, name: str, label: str, topic: str = OTHER_DRAWS) -> None:
        self.name, self.label, self.topic = name, label, topic
        self.left, self.under, self.discards = Names(name), Names(f"{name}-under"), Names(f"{name}-discards")

    def fill(self, draft: Draft, cards: Iterable[str]) -> None:
        draft.set(self.left, tuple(sorted(cards)))
        draft.set(self.under, ())
        draft.set(self.discards, ())

    def draw(self, draft: Draft, names: Mapping[str, str], prompt: str = "") -> str | None:
        """The next card, or None if every card is elsewhere. An empty deck is rebuilt from its discards."""
        if not draft[self.left] and (under := draft[self.under]):
            draft.set(self.under, under[1:])
            return under[0]
        if not draft[self.left]:
            if not draft[self.discards]:
                return None
            self.fill(draft, draft[self.discards])
            draft.emit(Noted(f"The {self.label} has run out, and its discards are shuffled."))

        def question(world: World) -> Draw:
            return Draw(
                self.name, prompt or f"Draw from the {self.label}. Which is it?", world[self.left], names, self.topic
            )

        card = draft.ask(question).args[0]
        if card not in draft[self.left]:
            draft.emit(Warned(f"By our count the {self.label} had no {names[card]} left. Going by the table."))
        draft.take(self.left if card in draft[self.left] else self.discards, card)
        return card

    def discard(self, draft: Draft, card: str) -> None:
        draft.append(self.discards, card)

    def put_under(self, draft: Draft, card: str) -> None:
        draft.append(self.under, card)
