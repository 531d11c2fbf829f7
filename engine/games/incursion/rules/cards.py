"""Battle cards: a side's options, and resolving a card. `cinematic.flipping` and `two_player.hands` deal them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY

from opfor.engine.core import STAND_IN, Choose, Draft, Option, World
from opfor.engine.core.events import Event, Noted
from opfor.engine.core.gate import is_confirmed, require
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules.core import hand_of, is_two_player, rules
from opfor.engine.games.incursion.rules.deck import DECK
from opfor.engine.games.incursion.rules.points import side_cp
from opfor.engine.tactics import effects, real_cards
from opfor.engine.tactics.naming import find_figure, join_names
from opfor.engine.tactics.sheets import ALL, Sheet
from opfor.maps.errors import InputError

VERBS = PLAY, CANCEL, SNAFU, DISCARD = "play", "cancel", "snafu", "discard"
TARGETED = "be targeted"
"""A mission forbids this to keep a card from being played on a model. The hook's target is the card."""


class Using(Event):
    """A side uses a card, by one of the `VERBS`. The solitaire or two-player rules handle it with an `instead` hook."""

    side: str
    do: str
    card: str
    target: str


class TookEffect(Noted):
    _: KW_ONLY
    card: str


def name_of(world: World, card: str) -> str:
    return str(world.data[f"card.{card}.name"])


def named(world: World, card: str, target: str) -> str:
    return name_of(world, card) + (f" on {world.who(world.figures[target])}" if target else "")


def effect_of(world: World, card: str) -> str:
    """A card's effect in words, after a colon. Empty if it is a stand-in that the player has not agreed to."""
    return f": {words}" if (words := real_cards.effects_in_words(world, card)) else ""


def summary(world: World, card: str) -> str:
    return f"{name_of(world, card)}{' (yours)' * world.data[f'card.{card}.held']}{effect_of(world, card)}"


def source_of(world: World, card: str) -> str | None:
    return world.data.source(f"card.{card}.effects") if effect_of(world, card) else None


def can_kill(world: World, side: str, card: str) -> bool:
    doubtful = side == world.setup.info.player and not is_confirmed(world, f"card.{card}.kill")
    return bool(side_cp(world, side) >= (1 if doubtful else world.data[f"card.{card}.kill"]))


def kill_label(world: World, side: str, card: str) -> str:
    key = f"card.{card}.kill"
    cost = f"{world.data[key]} CP ({world.data.source(key)})" if is_confirmed(world, key) else "its kill value"
    return f"spend {cost} of your {side_cp(world, side)} CP to kill it"


# Resolving


def how_to_resolve(world: World, card: str, target: str, cancel: Sequence[Option] = ()) -> Choose | None:
    """Ask the player about a card, if they should read their real one or may `cancel` it."""
    if target and world.figures[target].gone:
        return None
    if not real_cards.is_known(world, card):
        prompt = f"Resolve {'your ' * (not is_two_player(world))}{named(world, card, target)} {real_cards.RESOLVE_IT}"
        options = [*real_cards.ways_to_resolve(world, card), *cancel]
    elif cancel:
        prompt, options = f"Kill {named(world, card, target)}?", [Option("accept", label="let it happen"), *cancel]
    else:
        return None
    return CardQuestion(f"card:{card}", world, prompt, options, default=options[0], figure=target)


def take_effect(
    draft: Draft, card: str, target: str, how: str, adapt: Callable[[effects.Effect], effects.Effect] = dict
) -> None:
    """Apply a card's effects. `how` is the answer to `how_to_resolve`."""
    applied = real_cards.agree(draft, card, how)
    if how in (real_cards.STAND_IN, ALL.do):
        draft.emit(Noted(f"{named(draft, card, target)}{effect_of(draft, card)}.", STAND_IN))
    if how == real_cards.ENTER.do:
        draft.then(take_effect, card, target, "", adapt)
        return
    draft.emit(TookEffect("", card=card))
    gone = target and draft.figures[target].gone
    if gone or not effects.play(draft, card, target, applied=applied, adapt=adapt):
        DECK.discard(draft, card)


def use(draft: Draft, side: str, option: Option) -> None:
    draft.replaced(Using(side, option.do, *(*option.args, "")[:2]))


# A side's options


def _targets(world: World, side: str, card: str) -> list[str]:
    line = world.data.unguarded.under(f"card.{card}")  # to ask about a card would show that the opponent holds it
    if line["aim"] == "none":
        return [""]
    own = world.in_play(side) if line["aim"] == "own" else world.on_board(side) if line.get("either_side") else []
    models = [*(world.enemies(side) if line["aim"] == "enemy" else ()), *own]
    return [figure.id for figure in models if not world.ban(figure, TARGETED, card)]


def may_be_played(world: World, side: str, card: str, target: str) -> bool:
    """True if the real card allows a target that was picked by our stand-in. The card is asked for if need be."""
    require(world, f"card.{card}.aim")
    return target in _targets(world, side, card)


def _option(do: str, card: str, target: str, label: str = "") -> Option:
    return Option(do, (card, target) if target else (card,), label=label)


def plays(world: World, side: str) -> list[Option]:
    found = []
    for card in dict.fromkeys(hand_of(world, side)):
        if not world.data.under(f"card.{card}").get("timing"):
            targets, effect = _targets(world, side, card), effect_of(world, card)
            found += [_option(PLAY, card, target, f"{named(world, card, target)}{effect}") for target in targets]
    return found


def _is_hostile(world: World, side: str, card: str, target: str) -> bool:
    if not is_two_player(world):
        return side == world.setup.info.player and not world.data[f"card.{card}.held"]
    return not target or (world.data[f"card.{card}.aim"] == "enemy") == (world.figures[target].side == side)


def _is_spent(world: World, card: str) -> bool:
    """True if all that a card does has happened, so that removing it would change nothing."""
    kinds = {effect["do"] for effect in world.data.unguarded[f"card.{card}.effects"]}
    return bool(kinds) and kinds.isdisjoint(("stat", "mark"))


def cancels(world: World, side: str) -> list[Option]:
    """A side's options for removing a card from play, with CP or with a SNAFU."""
    found = []
    for card, target, applied in dict.fromkeys(world[IN_PLAY]):
        if _is_hostile(world, side, card, target) and not (applied and _is_spent(world, card)):
            name = named(world, card, target)
            if can_kill(world, side, card):
                found.append(_option(CANCEL, card, target, f"{name}: {kill_label(world, side, card)}"))
            if SNAFU in hand_of(world, side):
                found.append(_option(SNAFU, card, target, f"{name}: remove it with your SNAFU"))
    return found


def discards(world: World, side: str) -> list[Option]:
    return [Option(DISCARD, (card,), label=name_of(world, card)) for card in dict.fromkeys(hand_of(world, side))]


def options(world: World, side: str) -> list[Option]:
    return [*plays(world, side), *cancels(world, side), *(discards(world, side) if is_two_player(world) else ())]


def usage(world: World, side: str) -> list[tuple[str, str]]:
    """The help lines for the card commands that a side could use now."""
    hand, in_play = hand_of(world, side), world[IN_PLAY]
    lines = {
        ("play CARD [FIGURE]", "play a card from your hand"): hand,
        ("discard CARD", "give up a card, to draw another next turn"): hand and is_two_player(world),
        ("cancel CARD [FIGURE]", "spend CP to kill a card in play"): in_play,
        ("snafu CARD [FIGURE]", "remove a card in play with your SNAFU"): in_play and SNAFU in hand,
    }
    return [line for line, is_of_use in lines.items() if is_of_use]


def check(world: World, side: str, option: Option, *, lenient: bool) -> None:
    legal = [other for other in options(world, side) if other.do == option.do]
    if option in legal:
        return
    card, target = (*option.args, "", "")[:2]
    if lenient and option == Option(PLAY, (card, target)) and card in hand_of(world, side) and world.standing(target):
        return  # the real card may allow a target that the stand-in does not
    if option.do == PLAY and card in hand_of(world, side):
        if not (legal := [other for other in legal if other.args[0] == card]):
            timed = world.data.under(f"card.{card}").get("timing")
            reason = "will be offered when its moment comes" if timed else "has no model to be played on"
            raise InputError(f"{name_of(world, card)} {reason}.")
    elif not legal:
        raise InputError(f"there is no card that you can {option.do} now.")
    raise InputError(f"you can type: {', '.join(choice.name for choice in legal[:8])}.")


def read(world: World, side: str, do: str, words: list[str]) -> Option:
    """Parse a card command. `words` name a card, in whole or part, and perhaps a figure."""
    held = [card for card, _, _ in world[IN_PLAY]] if do in (CANCEL, SNAFU) else hand_of(world, side)
    if not held:
        raise InputError(f"there is no card that you can {do} now.")
    target = ""
    if len(words) > 1:
        with suppress(InputError):
            target, words = find_figure(world, words[-1]).id, [word for word in words[:-1] if word.lower() != "on"]
    cards = list(dict.fromkeys(held))
    card = cards[0] if not words and len(cards) == 1 else world.data.find("card", " ".join(words), cards, partial=True)
    fitting = [option for option in options(world, side) if (option.do, option.args[0]) == (do, card)]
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
        side: str = "",
        secret: bool = False,
        step: str = "",
    ) -> None:
        side = side or world.setup.info.player
        super().__init__(key, side, prompt, options, default=default, figure=figure, secret=secret, step=step)
        self.world = world

    def read(self, text: str) -> Option:
        do, *words = join_names(self.world, text.lower().split()) or [""]
        if not any(option.do == do and option.args for option in self.options):
            return super().read(text)
        if do == DISCARD:
            offered = [option.args[0] for option in self.options if option.do == do]
            return Option(do, (self.world.data.find("card", " ".join(words), offered, partial=True),))
        option = read(self.world, self.side or "", do, words)
        if option not in self.options:
            raise InputError(f"you can type: {', '.join(o.name for o in self.options if o.do == do)}.")
        return option


@rules.sheet
def _cards_in_hand(world: World, key: str) -> Sheet | None:
    """The player's whole hand is asked for together. A card of the opponent's waits until it is played."""
    hand = [f"card.{card}" for card in hand_of(world, world.setup.info.player)]
    is_held = key.rpartition(".")[0] in hand and not key.endswith(".effects")
    return Sheet("", hand) if is_held else None
