"""Secret hands of battle cards: drawing, playing, killing with CP, and SNAFU.

Nothing keeps the cards that are left, since a side could work out its enemy's hand from them.
"""

from collections import Counter
from functools import cache
from random import Random

from opfor.engine.core import PRINTED, PUBLIC, RULING, Choose, Draft, Option, Rules, Tracker, World
from opfor.engine.core.dice import Draw, SecretDraw
from opfor.engine.core.events import Event, Noted, Warned
from opfor.engine.core.trackers import Names
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.cards import CANCEL, DISCARD, SNAFU, CardQuestion, name_of, named
from opfor.engine.games.incursion.rules.core import RESPONSE, rival, subject_for
from opfor.engine.games.incursion.rules.deck import BATTLE_CARDS, DECK, discard_from_play
from opfor.engine.games.incursion.rules.points import cp_counter, side_cp, spend_side_cp
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.games.incursion.rules.two_player.mustering import ROSTERS, setting_for
from opfor.engine.tactics import effects

rules = Rules()

ACCEPT = Option("accept", label="let it happen")
PENDING = Tracker[tuple[tuple[str, str, str], ...]]("pending-cards", ())
"""The side, card and target of a card that is being played, and then of each SNAFU on top of it."""

rules.note(
    "Each side draws up to its hand each turn. It may kill an enemy's card by paying its kill value in CP.", PUBLIC
)
rules.note("A side plays cards in its own action phase. It makes its discards for the next turn then, face up.", RULING)
rules.note("A SNAFU can cancel another SNAFU, and so on.", PRINTED)
rules.note("Prescience: the side draws one card more, and then discards one.", PRINTED)


class Resolving(Event):
    """A card has been played, and not killed. An `instead` hook can replace its effect."""

    side: str
    card: str
    target: str


@cache
def hand(side: str) -> Names:
    def guess(world: World, random: Random) -> tuple[str, ...]:
        unseen = _unseen(world)
        return tuple(random.sample(unseen, min(len(unseen), world.setting(setting_for(side, "hand")))))

    return Names(
        f"hand-{side}",
        label=f"Hand ({ROSTERS.get(side, side.title())})",
        owner=side,
        guess=guess,
        among=lambda world: world.data.entries("card"),
    )


def _unseen(world: World, *holders: str) -> list[str]:
    """The cards that are neither face up nor held by `holders`, who are both sides by default."""
    held = (card for side in holders or IncursionSpec.of(world).muster for card in world[hand(side)])
    face_up = [*world[DECK.discards], *(card for card, _, _ in world[IN_PLAY])]
    return sorted((Counter(world.data.under("deck")) - Counter([*held, *face_up])).elements())


def replenish(draft: Draft, side: str) -> None:
    foresees = any(draft.base(figure, "prescience") for figure in draft.in_play(side))
    for _ in range(max(0, draft.setting(setting_for(side, "hand")) - len(draft[hand(side)])) + foresees):
        draft.then(_draw, side)
    if foresees:
        draft.then(_discard_one, side)


def _draw(draft: Draft, side: str) -> None:
    is_players = side == draft.setup.info.player
    if not _unseen(draft) and draft[DECK.discards]:
        draft.set(DECK.discards, ())
        draft.emit(Noted("The battle cards have run out, and the discards are shuffled.", PUBLIC))

    def question(world: World) -> Draw | None:
        # A real deck still holds the cards that we drew for the opponent, and our list must not give them away.
        pool = _unseen(world, side) if is_players and world.is_real(BATTLE_CARDS) else _unseen(world)
        names = {card: name_of(world, card) for card in world.data.entries("card")}
        asked = Draw(f"draw:{side}", "Draw a battle card. Which is it?", pool, names, BATTLE_CARDS)
        return None if not pool else asked if is_players else SecretDraw(asked.key, pool)

    (card,) = draft.ask(question).args
    draft.append(hand(side), card)
    text = f"{subject_for(draft, side)} draw {name_of(draft, card)}{cards.effect_of(draft, card)}."
    draft.emit(Noted(text, cards.source_of(draft, card), seen_by=side))


def _discard_one(draft: Draft, side: str) -> None:
    def question(world: World) -> Choose | None:
        held = dict.fromkeys(world[hand(side)])
        options = [Option(DISCARD, (card,), label=name_of(world, card) + cards.effect_of(world, card)) for card in held]
        prompt = "Prescience: discard one."
        asked = CardQuestion("prescience", world, prompt, options, side=side, secret=True, step=RESPONSE)
        return asked if options else None

    cards.use(draft, side, draft.ask(question))


@rules.instead(cards.Using, source=PUBLIC)
def _use(draft: Draft, using: cards.Using) -> bool:
    side, card, target = using.side, using.card, using.target
    if using.do == DISCARD:
        draft.take(hand(side), card)
        DECK.discard(draft, card)
        draft.emit(Noted(f"{subject_for(draft, side)} discard {name_of(draft, card)}."))
    elif using.do == CANCEL:
        if _pay_to_kill(draft, side, card, target):
            discard_from_play(draft, lambda *played: played == (card, target), most=1)
    elif using.do == SNAFU:
        draft.set(PENDING, ((rival(draft, side), card, target),))
        _put_down(draft, side, SNAFU, "", f" on {named(draft, card, target)}")
        draft.then(_resolve_pending, True)
    elif side != draft.setup.info.player and not cards.may_be_played(draft, side, card, target):
        draft.emit(Noted(f"{name_of(draft, card)} cannot be played that way, so it goes back in the enemy's hand."))
    else:
        _put_down(draft, side, card, target, cards.effect_of(draft, card))
        draft.then(_resolve_pending, False)
    return True


def _put_down(draft: Draft, side: str, card: str, target: str, more: str) -> None:
    draft.take(hand(side), card)
    draft.set(PENDING, (*draft[PENDING], (side, card, target)))
    draft.emit(
        Noted(f"{subject_for(draft, side)} play {named(draft, card, target)}{more}.", cards.source_of(draft, card))
    )
    draft.then(_respond, rival(draft, side))


def _pay_to_kill(draft: Draft, side: str, card: str, target: str) -> bool:
    cost, held = draft.data[f"card.{card}.kill"], side_cp(draft, side)
    if cost > held:
        draft.emit(Warned(f"{name_of(draft, card)} takes {cost} CP to kill, which is more than {held}."))
        return False
    spend_side_cp(draft, side, cost)
    draft.emit(Noted(f"{subject_for(draft, side)} spend {cost} CP to kill {named(draft, card, target)}.", PUBLIC))
    return True


def _respond(draft: Draft, side: str) -> None:
    _, card, target = draft[PENDING][-1]

    def question(world: World) -> Choose | None:
        options = [Option(CANCEL, label=cards.kill_label(world, side, card))] * cards.can_kill(world, side, card)
        options += [Option(SNAFU, label="cancel it with your SNAFU")] * (SNAFU in world[hand(side)])
        prompt = f"Kill the card {named(world, card, target)}?"
        asked = Choose(f"card:{card}", side, prompt, [ACCEPT, *options], default=ACCEPT, secret=True, step=RESPONSE)
        return asked if options else None

    option = draft.ask(question)
    if option.do == SNAFU:
        _put_down(draft, side, SNAFU, "", f" on {name_of(draft, card)}")
    elif option.do == CANCEL and _pay_to_kill(draft, side, card, target):
        draft.set(PENDING, draft[PENDING][:-1])
        DECK.discard(draft, card)


def _resolve_pending(draft: Draft, already_in_play: bool) -> None:
    """Resolve the pending card. Each SNAFU that stands cancels the card under it."""
    pending = draft[PENDING]
    draft.set(PENDING, ())
    for _ in pending[1:]:
        DECK.discard(draft, SNAFU)
    if not pending:
        return
    (side, card, target), cancelled = pending[0], len(pending) % 2 == 0
    if cancelled:
        draft.emit(Noted(f"{name_of(draft, card)} is cancelled.", PRINTED))
        discard_from_play(draft, lambda *on: on == (card, target), 1) if already_in_play else DECK.discard(draft, card)
    elif not already_in_play:
        draft.then(_resolve, side, card, target)


def _resolve(draft: Draft, side: str, card: str, target: str) -> None:
    def adapted(effect: effects.Effect) -> effects.Effect:
        """Make an effect on CP take them from the enemy, or give them to the side that played the card."""
        if effect.get("counter") != "cp":
            return effect
        return {**effect, "counter": cp_counter(draft, side if effect["by"] > 0 else rival(draft, side)).name}

    if draft.replaced(Resolving(side, card, target)):
        DECK.discard(draft, card)
    else:
        answer = draft.answer_to(cards.how_to_resolve, card, target)
        cards.take_effect(draft, card, target, answer.option.do if answer else "", adapted)
