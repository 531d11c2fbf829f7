"""The cinematic card rules: flipping the event deck, the player's hand, and killing cards with CP."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from opfor.engine import effects
from opfor.engine.corrections import join_names
from opfor.engine.dice import D6, cast_lots
from opfor.engine.draft import Draft
from opfor.engine.events import Event, Noted, Warned
from opfor.engine.games.incursion.core import CP, HAND, rules
from opfor.engine.games.incursion.deck import DECK, discard_from_play
from opfor.engine.questions import Choose, Option
from opfor.engine.sources import PRINTED, RULING, STAND_IN
from opfor.engine.standins import ALL, confirm, in_doubt
from opfor.engine.trackers import IN_PLAY, KEPT, Tracker
from opfor.engine.world import Figure, World
from opfor.maps.errors import InputError

FIRST_FLIP = Tracker[int | None]("first-flip", None)
"""The turn of the first flip, where a mission moves it; zero while that is not yet known."""

rules.note("When you play a card, roll a die: on a 1 it is killed.", PRINTED)
rules.note("To kill a hostile card, spend its kill value in CP and roll: a 1 fails, and you may try again.", PRINTED)
rules.note(
    "A hostile card passes over a model that already has it, repeats on a lone survivor, and is discarded if "
    "several survive and all have it.",
    RULING,
)


@dataclass(frozen=True, slots=True)
class Flipping(Event):
    """The turn's cards are about to be flipped."""


@dataclass(frozen=True, slots=True)
class Aiming(Event):
    """A hostile card needs a target. A mission's hook may call `aim` with its own preference."""

    card: str


@dataclass(frozen=True, slots=True, kw_only=True)
class TookEffect(Noted):
    card: str


def name_of(world: World, card: str) -> str:
    return str(world.data[f"card.{card}.name"])


def _on(world: World, card: str, target: str) -> str:
    return name_of(world, card) + (f" on {world.who(world.figures[target])}" if target else "")


def _effect(world: World, card: str) -> str:
    """The effect in words, unless it is a stand-in that the player has not agreed to."""
    key = f"card.{card}.effects"
    return "" if in_doubt(world, key) else f": {effects.describe(world.data, card)}"


def summary(world: World, card: str) -> str:
    return f"{name_of(world, card)}{' (yours)' * world.data[f'card.{card}.held']}{_effect(world, card)}"


# The Replenish Hand phase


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
        draft.emit(Noted(f"You draw {name_of(draft, card)}{_effect(draft, card)}.", _source(draft, card)))
        draft.then(_trim_hand)
    elif draft.data[f"card.{card}.aim"] == "none":
        draft.then(_threaten, card, "")
    elif not draft.replaced(Aiming(card)):
        aim(draft, card)


def _source(world: World, card: str) -> str | None:
    return world.data.source(f"card.{card}.effects") if _effect(world, card) else None


def aim(
    draft: Draft, card: str, rank: Callable[[Figure], float] = lambda _: 0, among: Sequence[Figure] | None = None
) -> None:
    """Target the lowest-ranked model that does not have the card, with a die for a tie. By default, the player's."""
    side = draft.setup.sheet.player
    models = draft.on_board(side) or draft.in_play(side) if among is None else among
    fresh = [figure for figure in models if len(models) == 1 or not effects.is_on(draft, card, figure.id)]
    if not fresh:
        DECK.discard(draft, card)
        draft.emit(Noted(f"{name_of(draft, card)} has no new target, and is discarded.", RULING))
        return
    ranks = {figure.id: rank(figure) for figure in fresh}
    tied = [figure for figure in fresh if ranks[figure.id] == min(ranks.values())]
    (index,) = cast_lots(draft, f"the target of {name_of(draft, card)}", [draft.who(figure) for figure in tied])
    draft.then(_threaten, card, tied[index].id)


def _threaten(draft: Draft, card: str, target: str) -> None:
    draft.emit(Noted(f"Card: {_on(draft, card, target)}{_effect(draft, card)}.", _source(draft, card)))
    draft.then(_take_effect, card, target, True)


def _take_effect(draft: Draft, card: str, target: str, hostile: bool) -> None:
    answer = draft.answer_to(_how_to_resolve, card, target, hostile)
    do = answer.option.do if answer else "accept"
    if do == "cancel":
        killed = _try_to_kill(draft, card)
        DECK.discard(draft, card) if killed else draft.then(_take_effect, card, target, hostile)
        return
    if do in ("stand-in", ALL.do):
        draft.append(KEPT, "*" if do == ALL.do else f"card.{card}.effects")
        draft.emit(Noted(f"{_on(draft, card, target)}{_effect(draft, card)}.", STAND_IN))
    draft.emit(TookEffect("", card=card))
    if (target and draft.figures[target].gone) or not effects.play(draft, card, target, applied=do != "resolved"):
        DECK.discard(draft, card)


def _how_to_resolve(world: World, card: str, target: str, hostile: bool) -> Choose | None:
    if target and world.figures[target].gone:
        return None
    cancel = [Option("cancel", label=_kill_label(world, card))] if hostile and _can_kill(world, card) else []
    if in_doubt(world, f"card.{card}.effects"):
        prompt = f"Resolve your {_on(world, card, target)} as its card says, and report any change."
        ours = Option("stand-in", label=f"use our stand-in instead: {effects.describe(world.data, card)}")
        options = [Option("resolved", label="I have resolved it"), ours, ALL, *cancel]
    elif cancel:
        prompt, options = f"Kill {_on(world, card, target)}?", [Option("accept", label="let it happen"), *cancel]
    else:
        return None
    return CardQuestion(f"card:{card}", world, prompt, options, default=options[0], figure=target)


def _can_kill(world: World, card: str) -> bool:
    return bool(world[CP] >= (1 if in_doubt(world, f"card.{card}.kill") else world.data[f"card.{card}.kill"]))


def _kill_label(world: World, card: str) -> str:
    key = f"card.{card}.kill"
    cost = "its kill value" if in_doubt(world, key) else f"{world.data[key]} CP ({world.data.source(key)})"
    return f"spend {cost} of your {world[CP]} CP to kill it"


def _try_to_kill(draft: Draft, card: str) -> bool:
    confirm(draft, f"card.{card}.kill")
    cost, name = draft.data[f"card.{card}.kill"], name_of(draft, card)
    if cost > draft[CP]:
        draft.emit(Warned(f"{name} takes {cost} CP to kill, and you have {draft[CP]}. If that is wrong: set cp N."))
        return False
    draft.add(CP, -cost)
    face = draft.roll(D6, f"killing {name}", detail="a 1 fails")
    draft.emit(Noted(f"You spend {cost} CP and roll {face}: {name} {'stays' if face == 1 else 'is killed'}.", PRINTED))
    return face != 1


def _trim_hand(draft: Draft) -> None:
    def question(world: World) -> Choose | None:
        if len(world[HAND]) <= world.setting("hand"):
            return None
        discards = [Option("discard", (card,), label=name_of(world, card)) for card in dict.fromkeys(world[HAND])]
        prompt = f"You may hold {world.setting('hand')} cards. Play or discard one."
        return CardQuestion("hand", world, prompt, [*plays(world), *discards])

    draft.then(use, draft.ask(question))
    draft.then(_trim_hand)


# The player's options


def _targets(world: World, card: str) -> list[str]:
    side = world.setup.sheet.player
    models = {"own": world.in_play(side), "enemy": world.enemies(side)}.get(world.data[f"card.{card}.aim"])
    return [""] if models is None else [figure.id for figure in models]


def _option(do: str, card: str, target: str, label: str = "") -> Option:
    return Option(do, (card, target) if target else (card,), label=label)


def plays(world: World) -> list[Option]:
    return [
        _option("play", card, target, f"{_on(world, card, target)}{_effect(world, card)}")
        for card in dict.fromkeys(world[HAND])
        if not world.data.table(f"card.{card}").get("timing")
        for target in _targets(world, card)
    ]


def cancels(world: World) -> list[Option]:
    return [
        _option("cancel", card, target, f"{_on(world, card, target)}: {_kill_label(world, card)}")
        for card, target, _ in dict.fromkeys(world[IN_PLAY])
        if not world.data[f"card.{card}.held"] and _can_kill(world, card)
    ]


def check(world: World, option: Option, *, lenient: bool) -> None:
    legal = plays(world) if option.do == "play" else cancels(world)
    if option in legal:
        return
    card, target = (*option.args, "", "")[:2]
    if lenient and option == Option("play", (card, target)) and card in world[HAND] and world.standing(target):
        return  # the real card may allow a target that the stand-in does not
    if not legal:
        raise InputError(f"there is no card that you can {option.do} now.")
    raise InputError(f"you can type: {', '.join(choice.name for choice in legal[:8])}.")


def read(world: World, do: str, words: list[str]) -> Option:
    """`words` name a card, in whole or part, and perhaps a figure."""
    held = [card for card, _, _ in world[IN_PLAY]] if do == "cancel" else world[HAND]
    if not held:
        raise InputError(f"there is no card that you can {do} now.")
    target = ""
    if len(words) > 1:
        with suppress(InputError):
            target, words = world.find(words[-1]).id, [word for word in words[:-1] if word.lower() != "on"]
    cards = list(dict.fromkeys(held))
    card = cards[0] if not words and len(cards) == 1 else world.data.find("card", " ".join(words), cards, partial=True)
    fitting = [option for option in (*plays(world), *cancels(world)) if (option.do, option.args[0]) == (do, card)]
    return fitting[0] if len(fitting) == 1 and not target else _option(do, card, target)


class CardQuestion(Choose):
    """A choice in which cards may be typed as they are in the action phase."""

    def __init__(
        self,
        key: str,
        world: World,
        prompt: str,
        options: Sequence[Option],
        *,
        default: Option | None = None,
        figure: str = "",
    ) -> None:
        super().__init__(key, world.setup.sheet.player, prompt, options, default=default, figure=figure)
        self.world = world

    def read(self, text: str) -> Option:
        do, *words = join_names(self.world, text.lower().split()) or [""]
        if not any(option.do == do and option.args for option in self.options):
            return super().read(text)
        if do == "discard":
            offered = [option.args[0] for option in self.options if option.do == do]
            return Option(do, (self.world.data.find("card", " ".join(words), offered, partial=True),))
        option = read(self.world, do, words)
        if option not in self.options:
            raise InputError(f"you can type: {', '.join(o.name for o in self.options if o.do == do)}.")
        return option


def use(draft: Draft, option: Option) -> None:
    """Carry out a `play`, `cancel` or `discard`."""
    card, target = (*option.args, "")[:2]
    if option.do == "cancel":
        if _try_to_kill(draft, card):
            discard_from_play(draft, lambda *played: played == (card, target), most=1)
    elif option.do == "discard":
        draft.take(HAND, card)
        DECK.discard(draft, card)
    elif survives_being_played(draft, card, target):
        draft.then(_take_effect, card, target, False)
    else:
        DECK.discard(draft, card)


def survives_being_played(draft: Draft, card: str, target: str = "") -> bool:
    face = draft.roll(D6, f"playing {name_of(draft, card)}", detail="a 1 kills it")
    draft.take(HAND, card)
    outcome = "it is killed" if face == 1 else "it takes effect"
    draft.emit(Noted(f"You play {_on(draft, card, target)} and roll {face}: {outcome}.", PRINTED))
    return face != 1
