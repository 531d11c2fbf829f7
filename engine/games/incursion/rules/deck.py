"""The event deck, and putting cards back in it."""

from collections.abc import Callable

from opfor.engine.core import PRINTED, RULING, Draft
from opfor.engine.core.events import Exited, Killed
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules.core import HAND, cinematic, rules
from opfor.engine.tactics import effects
from opfor.engine.tactics.decks import Deck

BATTLE_CARDS = "battle-cards"
DECK = Deck("deck", "event deck", BATTLE_CARDS)


@cinematic.at(SET_UP, source=PRINTED)
def rebuild(draft: Draft) -> None:
    draft.set(IN_PLAY, ())
    DECK.fill(draft, (card for card, copies in draft.data.under("deck").items() for _ in range(copies)))
    for card in draft[HAND]:
        draft.take(DECK.left, card)


def discard_from_play(draft: Draft, doomed: Callable[[str, str], object], most: int | None = None) -> None:
    for card in effects.remove(draft, doomed, most):
        DECK.discard(draft, card)


@rules.at(TURN_END, source=RULING)
def cards_expire(draft: Draft) -> None:
    discard_from_play(draft, lambda card, _: draft.data[f"card.{card}.lasts"] == "turn")


@rules.on(
    Killed, Exited, source=RULING, when=lambda world, event: any(on == event.figure for _, on, _ in world[IN_PLAY])
)
def cards_go_with_their_model(draft: Draft, event: Killed | Exited) -> None:
    discard_from_play(draft, lambda _, target: target == event.figure)
