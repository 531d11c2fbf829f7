"""The cinematic card rules: flipping the event deck, the player's hand, and killing cards with CP and a die."""

from collections.abc import Callable, Sequence

from opfor.engine.core import D6, PRINTED, RULING, Choose, Draft, Figure, Option, Tracker, World
from opfor.engine.core.events import Event, Noted, Warned
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.cards import CardQuestion, effect_of, name_of, named, source_of
from opfor.engine.games.incursion.rules.core import CP, HAND, cinematic
from opfor.engine.games.incursion.rules.deck import DECK, discard_from_play
from opfor.engine.tactics import effects
from opfor.engine.tactics.picking import pick_by_die
from opfor.engine.tactics.reports import who

FIRST_FLIP = Tracker[int | None]("first-flip", None)
"""The turn of the first flip, where a mission moves it; zero while that is not yet known."""
SUFFERED = Tracker[tuple[tuple[str, str], ...]]("cards-suffered", ())
"""Each hostile card that has taken effect on a model, with that model."""

cinematic.note("When you play a card, roll a die: on a 1 it is killed.", PRINTED)
cinematic.note(
    "To kill a hostile card, spend its kill value in CP and roll: a 1 fails, and you may try again.", PRINTED
)
cinematic.note(
    "A hostile card passes over a model that has already had it, and repeats on a lone survivor. It is discarded if "
    "several survive and all have had it.",
    RULING,
)


class Flipping(Event):
    """The turn's cards are about to be flipped."""


class Aiming(Event):
    """A hostile card needs a target. A mission's hook may call `aim` with its own preference."""

    card: str


def flip_cards(draft: Draft) -> None:
    first = draft.setting("first_flip") if draft[FIRST_FLIP] is None else draft[FIRST_FLIP]
    if first and draft.turn >= first and not draft.replaced(Flipping()):
        for _ in range(draft.setting("flips")):
            draft.then(_flip)


def draw(draft: Draft) -> str | None:
    return DECK.draw(draft, {card: name_of(draft, card) for card in draft.data.entries("card")})


def _flip(draft: Draft) -> None:
    if card := draw(draft):
        draft.then(resolve, card)


def resolve(draft: Draft, card: str) -> None:
    if draft.data[f"card.{card}.held"]:
        draft.append(HAND, card)
        draft.emit(Noted(f"You draw {name_of(draft, card)}{effect_of(draft, card)}.", source_of(draft, card)))
        draft.then(_trim_hand)
    elif draft.data[f"card.{card}.aim"] == "none":
        draft.then(_announce, card, "")
    elif not draft.replaced(Aiming(card)):
        aim(draft, card)


def aim(
    draft: Draft,
    card: str,
    rank: Callable[[Figure], float] = lambda _: 0,
    among: Sequence[Figure] | None = None,
    by_eye: str = "",
) -> None:
    """Aim a hostile card at the model of lowest `rank`, with a die for a tie.

    The candidates are those `among`, or by default the player's models that have not had the card. A `rank` that
    needs a board is given in words too, as `by_eye`, for quick play.
    """
    side = draft.setup.info.player
    models = draft.on_board(side) or draft.in_play(side)
    spared = (f for f in models if (card, f.id) not in draft[SUFFERED] and not effects.is_on(draft, card, f.id))
    fresh = among if among is not None else models if len(models) == 1 else list(spared)
    if not fresh:
        DECK.discard(draft, card)
        draft.emit(Noted(f"{name_of(draft, card)} has no new target, and is discarded.", RULING))
        return
    if draft.is_quick and by_eye:
        draft.then(_announce, card, who(draft, f"{name_of(draft, card)}: which of these is {by_eye}?", fresh).id)
        return
    ranks = {figure.id: rank(figure) for figure in fresh}
    tied = [figure for figure in fresh if ranks[figure.id] == min(ranks.values())]
    (index,) = pick_by_die(draft, f"the target of {name_of(draft, card)}", [draft.who(figure) for figure in tied])
    draft.then(_announce, card, tied[index].id)


def _announce(draft: Draft, card: str, target: str) -> None:
    draft.emit(Noted(f"Card: {named(draft, card, target)}{effect_of(draft, card)}.", source_of(draft, card)))
    draft.then(_take_effect, card, target, True)


def _take_effect(draft: Draft, card: str, target: str, hostile: bool) -> None:
    def question(world: World) -> Choose | None:
        player = world.setup.info.player
        cancel = Option(cards.CANCEL, label=cards.kill_label(world, player, card))
        return cards.how_to_resolve(world, card, target, [cancel] * (hostile and cards.can_kill(world, player, card)))

    answer = draft.answer_to(question)
    if not answer or answer.option.do != cards.CANCEL:
        if hostile and target and (card, target) not in draft[SUFFERED]:
            draft.set(SUFFERED, (*draft[SUFFERED], (card, target)))
        cards.take_effect(draft, card, target, answer.option.do if answer else "")
    elif _try_to_kill(draft, card):
        DECK.discard(draft, card)
    else:
        draft.then(_take_effect, card, target, hostile)


def _try_to_kill(draft: Draft, card: str) -> bool:
    cost, name = draft.data[f"card.{card}.kill"], name_of(draft, card)
    if cost > draft[CP]:
        draft.emit(Warned(f"{name} takes {cost} CP to kill, and you have {draft[CP]}. If that is wrong: set cp N."))
        return False
    draft.add(CP, -cost)
    face = draft.roll(D6, f"killing {name}", detail="a 1 fails")
    draft.emit(Noted(f"You spend {cost} CP and roll {face}: {name} {'stays' if face == 1 else 'is killed'}.", PRINTED))
    return face != 1


def _trim_hand(draft: Draft) -> None:
    player = draft.setup.info.player

    def question(world: World) -> Choose | None:
        if len(world[HAND]) <= world.setting("hand"):
            return None
        prompt = f"You may hold {world.setting('hand')} cards. Play or discard one."
        return CardQuestion("hand", world, prompt, [*cards.plays(world, player), *cards.discards(world, player)])

    draft.then(cards.use, player, draft.ask(question))
    draft.then(_trim_hand)


@cinematic.instead(cards.Using, source=PRINTED)
def _use(draft: Draft, using: cards.Using) -> bool:
    card, target = using.card, using.target
    if using.do == cards.SNAFU:
        draft.take(HAND, cards.SNAFU)
        DECK.discard(draft, cards.SNAFU)
    if using.do in (cards.CANCEL, cards.SNAFU):
        if using.do == cards.SNAFU or _try_to_kill(draft, card):
            discard_from_play(draft, lambda *played: played == (card, target), most=1)
    elif using.do == cards.DISCARD:
        draft.take(HAND, card)
        DECK.discard(draft, card)
    elif survives_being_played(draft, card, target):
        draft.then(_take_effect, card, target, False)
    else:
        DECK.discard(draft, card)
    return True


def survives_being_played(draft: Draft, card: str, target: str = "") -> bool:
    face = draft.roll(D6, f"playing {name_of(draft, card)}", detail="a 1 kills it")
    draft.take(HAND, card)
    outcome = "it is killed" if face == 1 else "it takes effect"
    draft.emit(Noted(f"You play {named(draft, card, target)} and roll {face}: {outcome}.", PRINTED))
    return face != 1
