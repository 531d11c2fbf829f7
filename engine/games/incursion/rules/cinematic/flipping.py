"""The cinematic card rules: flipping the event deck, the player's hand, and killing cards with CP and a die."""

from collections.abc import Callable, Iterable, Sequence

from opfor.engine.core import D6, PRINTED, RULING, Choose, Draft, Figure, Option, Tracker, World
from opfor.engine.core.events import Event, Noted, Warned
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.cards import CardQuestion, effect_of, name_of, named, source_of
from opfor.engine.games.incursion.rules.core import CP, DUE, HAND, cinematic
from opfor.engine.games.incursion.rules.deck import DECK, discard_from_play
from opfor.engine.games.incursion.rules.movement import square_of, steps_to_squares
from opfor.engine.tactics import effects, real_cards, reports
from opfor.engine.tactics.picking import pick_by_die

FIRST_FLIP = Tracker[int | None]("first-flip", None)
"""The turn of the first flip, where a mission moves it; zero while that is not yet known."""
_MOST_BROUGHT = 6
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
    if draft.is_quick and by_eye and len(fresh) > 1 and draft.on_board(side):
        draft.emit(Noted(f"Card: {name_of(draft, card)}{effect_of(draft, card)}.", source_of(draft, card)))
        draft.then(_aim_by_eye, card, [figure.id for figure in fresh], by_eye)
        return
    ranks = {figure.id: 0 if draft.is_quick else rank(figure) for figure in fresh}
    tied = [figure for figure in fresh if ranks[figure.id] == min(ranks.values())]
    (index,) = pick_by_die(draft, f"the target of {name_of(draft, card)}", [draft.who(figure) for figure in tied])
    draft.then(_announce, card, tied[index].id)


def aim_at_the_closest(draft: Draft, card: str, squares: Iterable[str], what: str) -> None:
    """Aim a hostile card at the model that is fewest steps from some squares. `what` names them, for quick play."""
    if draft.is_quick:
        aim(draft, card, by_eye=f"closest to {what}")
    else:
        steps = steps_to_squares(draft, squares)
        aim(draft, card, lambda figure: steps[square_of(draft, figure)])


def _aim_by_eye(draft: Draft, card: str, ids: Sequence[str], by_eye: str) -> None:
    """Ask whom a card hits. To save an input, the same question offers to kill the card."""

    def question(world: World) -> Choose | None:
        player, is_known = world.setup.info.player, real_cards.is_known(world, card)
        options = [Option(figure.id, label=world.title(figure)) for figure in world.in_play() if figure.id in ids]
        ways = [] if is_known else [w for w in real_cards.ways_to_resolve(world, card) if w != real_cards.RESOLVED]
        prompt = f"Which of these is {by_eye}? Roll a die for a tie."
        prompt += " The card hits him." if is_known else f" Resolve your {name_of(world, card)} on him, as it says."
        others = [*ways, *_ways_to_kill(world, card)]
        return Choose(f"target:{card}", player, prompt, [*options, *others]) if options else None

    answer = draft.answer_to(question)
    if answer and (target := answer.option.do) in ids:
        draft.emit(Noted(f"{name_of(draft, card)} hits {draft.who(draft.figures[target])}."))
        _resolve(draft, card, target, True, "" if real_cards.is_known(draft, card) else real_cards.RESOLVED.do)
    elif not answer or (answer.option.do == cards.CANCEL and _try_to_kill(draft, card)):
        DECK.discard(draft, card)
    else:
        real_cards.agree(draft, card, answer.option.do)
        draft.then(_aim_by_eye, card, ids, by_eye)


def _announce(draft: Draft, card: str, target: str) -> None:
    draft.emit(Noted(f"Card: {named(draft, card, target)}{effect_of(draft, card)}.", source_of(draft, card)))
    draft.then(_take_effect, card, target, True)


def _take_effect(draft: Draft, card: str, target: str, hostile: bool) -> None:
    def question(world: World) -> Choose | None:
        return cards.how_to_resolve(world, card, target, _ways_to_kill(world, card) if hostile else [])

    answer = draft.answer_to(question)
    if not answer or answer.option.do != cards.CANCEL:
        _resolve(draft, card, target, hostile, answer.option.do if answer else "")
    elif _try_to_kill(draft, card):
        DECK.discard(draft, card)
    else:
        draft.then(_take_effect, card, target, hostile)


def _resolve(draft: Draft, card: str, target: str, hostile: bool, how: str) -> None:
    if hostile and target and (card, target) not in draft[SUFFERED]:
        draft.set(SUFFERED, (*draft[SUFFERED], (card, target)))
    cards.take_effect(draft, card, target, how)
    if draft.is_quick and how == real_cards.RESOLVED.do:
        for effect in draft.data.unguarded[f"card.{card}.effects"]:
            draft.then(_ask_about_new_models, card, effect, target)


def _ask_about_new_models(draft: Draft, card: str, effect: effects.Effect, target: str) -> None:
    """Keep the roster right after the player has resolved a real card of a kind that adds models."""
    if effect["do"] not in ("spawn", "replace"):
        return
    name, kind = name_of(draft, card), draft.data[f"type.{effect['type']}.name"]
    model = next((figure for figure in draft.in_play() if figure.id == target), None)
    if effect["do"] == "spawn":
        prompt, counts = f"How many {kind}s does {name} bring?", reports.counts("brings", _MOST_BROUGHT)
        (count,) = draft.ask(reports.HowMany("brings", draft.setup.info.player, prompt, counts)).args
        draft.append(DUE, *[effect["type"]] * int(count))
    elif model and reports.yes_or_no(draft, "replaced", f"Has {name} turned {draft.who(model)} into a {kind}?"):
        reports.lose_track_of(draft, [model])
        effects.resolve(draft, card, {"do": "replace", "type": effect["type"]}, target)


def _ways_to_kill(world: World, card: str) -> list[Option]:
    player = world.setup.info.player
    return [Option(cards.CANCEL, label=cards.kill_label(world, player, card))] * cards.can_kill(world, player, card)


def _try_to_kill(draft: Draft, card: str) -> bool:
    cost, name = draft.data[f"card.{card}.kill"], name_of(draft, card)
    if cost > draft[CP]:
        draft.emit(Warned(f"{name} takes {cost} CP to kill, and you have {draft[CP]}. If that is wrong: set cp N."))
        return False
    draft.add(CP, -cost)
    face = draft.roll(D6, f"killing {name}", detail="a 1 fails")
    draft.emit(Noted(f"You spend {cost} CP and roll {face}: {name} {'stays' if face == 1 else 'is killed'}.", PRINTED))
    return face != 1


def without_twins(world: World, options: Sequence[Option]) -> list[Option]:
    """In quick play, the card options with one model standing for all that the player cannot tell apart."""

    def sort(option: Option) -> object:
        model = world.figures.get(option.args[1]) if world.is_quick and len(option.args) > 1 else None
        return (option.do, option.args[0], model.card) if model and not reports.is_told_apart(world, model) else option

    first_of = {sort(option): option for option in reversed(options)}
    return [option for option in options if first_of[sort(option)] is option]


def _trim_hand(draft: Draft) -> None:
    player = draft.setup.info.player

    def question(world: World) -> Choose | None:
        if len(world[HAND]) <= world.setting("hand"):
            return None
        prompt = f"You may hold {world.setting('hand')} cards. Play or discard one."
        options = [*cards.plays(world, player), *cards.discards(world, player)]
        return CardQuestion("hand", world, prompt, without_twins(world, options))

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
    outcome = "the card is killed" if face == 1 else "it takes effect"
    draft.emit(Noted(f"You play {named(draft, card, target)} and roll {face}: {outcome}.", PRINTED))
    return face != 1
