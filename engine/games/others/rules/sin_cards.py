"""The Sins player's hand, and the Acolytes' power."""

from collections import Counter
from itertools import count
from random import Random
from urllib.parse import unquote

from opfor.engine.core import PUBLIC, STAND_IN, YOURS, Choose, Draft, Figure, Option, World, later
from opfor.engine.core.data import Data, Fact
from opfor.engine.core.dice import SecretDraw
from opfor.engine.core.events import Corrected, Event, Noted
from opfor.engine.core.gate import is_confirmed
from opfor.engine.core.setup import MissionInfo
from opfor.engine.core.trackers import Counter as Count
from opfor.engine.core.trackers import Flag, Names
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.others.rules import core, summoning
from opfor.engine.games.others.rules.core import SINS, rules
from opfor.engine.tactics import effects, real_cards, reports
from opfor.engine.tactics.choices import Naming
from opfor.maps.names import slug

FIGHT, TURN = "fight", "turn"
BLANK = "sin-card"
"""The card that a real one is `like` when the player first names it. In quick play it is a face-down card."""
_TYPICAL = {
    "strengthens-monsters": "onslaught",
    "weakens-a-hero": "dread",
    "wounds": "ambush",
    "corrupts": "whispers",
    "summons": "restless-dead",
    "other": "kindling",
}
NONE = Option("done", label="play nothing")
_TURNED_OVER = Option("played", label="It is played"), Option("kept", label="It cannot be: put it under the hand")
_NO_CARD = Option("none", label="draw none")
HELD = rules.track(Count("cards-held", label="Sin cards held"))
POWER_USED = rules.track(Flag("power-used", label="Acolyte power used"))
PLAYED, PLAYED_THIS_TURN = Names("sin-discards"), Flag("card-played")

rules.note("The Sins player may play one Sin card in each hero's turn.", PUBLIC)
rules.note("It draws an opening hand, and one more card as each round ends.", STAND_IN)
rules.note("Once a round, the Acolytes' power brings a dead Acolyte into a Fight.", PUBLIC)


def deck(world: World) -> Counter[str]:
    """The Sin cards that OpFor can deal. With the player's own box, only those whose copies they have entered."""
    keys = {card: f"card.{card}.copies" for card in (*core.cards(world, FIGHT), *core.cards(world, TURN))}
    return +Counter(
        {c: world.data[key] for c, key in keys.items() if key in world.data.facts and is_confirmed(world, key)}
    )


def _unseen(world: World) -> Counter[str]:
    return deck(world) - Counter(world[PLAYED])


def expected_as(world: World, card: str) -> str:
    """The card whose effects the Sins player counts on from one: its own, or one of ours of the same kind."""
    kind = world.data.under(f"card.{card}").get("kind")
    return card if not kind or real_cards.is_known(world, card) else _TYPICAL[kind]


def _guess(world: World, random: Random) -> tuple[str, ...]:
    unseen = list(_unseen(world).elements())
    return tuple(random.sample(unseen, min(len(unseen), world[HELD])))


HAND = rules.track(Names("hand", owner=SINS, guess=_guess))


def draw(draft: Draft, cards: int) -> None:
    is_real = draft.setup.mode.at_table and (draft.is_real(core.SIN_CARDS) or not deck(draft))
    cards *= draft.setting("sin_cards")
    if is_real and cards > 0 and draft.is_quick:
        draft.append(HAND, *[BLANK] * cards)
        draft.set(HELD, len(draft[HAND]))
        draft.emit(Noted(f"Deal {cards} Sin card{'s' * (cards > 1)} face down onto the Sins player's hand, unseen."))
        return
    for _ in range(cards):
        if is_real:
            draft.then(_draw_a_real_card)
        elif left := list((_unseen(draft) - Counter(draft[HAND])).elements()):
            draft.append(HAND, draft.ask(SecretDraw("sin card", left)).args[0])
            draft.set(HELD, len(draft[HAND]))


def _draw_a_real_card(draft: Draft) -> None:
    """The player draws for the Sins player, and names the card. One that is new is asked about before it is played."""
    data = draft.data.unguarded
    met = (
        c
        for c in (*core.cards(draft, FIGHT), *core.cards(draft, TURN))
        if data.is_owners("card", c) or c in deck(draft)
    )
    options = [*(Option("drew", (card,), label=data[f"card.{card}.name"]) for card in met), _NO_CARD]
    prompt = f"Draw a Sin card for the Sins player, who holds {draft[HELD]}. What is its name?"
    if (answer := draft.ask(Naming("sin card", core.HEROES, prompt, options, default=_NO_CARD))) == _NO_CARD:
        return
    card = answer.args[0]
    if answer.do == "new":
        name, taken = " ".join(unquote(card).split()), {entry for s in data.sections() for entry in data.entries(s)}
        card = next(c for n in count(1) if (c := f"{slug(name) or BLANK}{f'-{n}' * (n > 1)}") not in taken)
        draft.set_facts({f"card.{card}.like": Fact(BLANK, YOURS), f"card.{card}.name": Fact(name, YOURS)})
    draft.append(HAND, card)
    draft.set(HELD, len(draft[HAND]))


@rules.on(Corrected, source=STAND_IN, when=lambda world, _: world[HELD] != len(world[HAND]))
def _match_hand_to_count(draft: Draft, event: Event) -> None:
    wanted = draft[HELD]
    draft.set(HAND, draft[HAND][:wanted])
    draft.set(HELD, len(draft[HAND]))
    draw(draft, wanted - draft[HELD])


class Playing(Choose):
    """The choice of `play CARD`, or `power` for the Acolytes' power. `monsters` are those in the Fight, if any."""

    def __init__(self, options: list[Option], hero: Figure, monsters: tuple[str, ...], answered: bool) -> None:
        key = f"card:{FIGHT if monsters else TURN}"
        super().__init__(key, SINS, "Does it play a card?", [*options, NONE], default=NONE, secret=True, step=core.CARD)
        self.hero, self.monsters, self.answered = hero, monsters, answered


def described(data: Data, card: str, info: MissionInfo) -> str:
    """A Sin card's effects in words. Whatever its data says, a change of a stat lasts for one Fight."""
    words = effects.describe(data, card, info).replace("is now unable to heal", "cannot heal this round")
    return words.replace(" this turn", " in this Fight").replace(" while in play", " in this Fight")


def acolyte(world: World) -> str:
    return world.data.in_use("type", core.ACOLYTE)


def power_is_ready(world: World) -> bool:
    return bool(world[core.ACOLYTES]) and not world[POWER_USED] and acolyte(world) in summoning.dead(world)


def _is_face_down(world: World, card: str) -> bool:
    return world.is_quick and card == BLANK


def respond(draft: Draft, hero_id: str, monsters: tuple[str, ...] = (), answered: bool = True) -> bool:
    """Offer the Sins player a card or the power, and return True if it plays one."""

    def question(world: World) -> Playing | None:
        hand = () if world[PLAYED_THIS_TURN] or not world.setting("sin_cards") else dict.fromkeys(world[HAND])
        now = FIGHT if monsters else TURN
        options = [Option("play", (c,)) for c in hand if _is_face_down(world, c) or world.data[f"card.{c}.use"] == now]
        options += [Option("power")] * bool(monsters and answered and power_is_ready(world))
        return Playing(options, hero, monsters, answered) if options and (hero := world.standing(hero_id)) else None

    answer = draft.answer_to(question)
    if not answer or answer.option == NONE:
        return False
    hero = draft.figures[hero_id]
    if answer.option.args and _is_face_down(draft, answer.option.args[0]):
        draft.set(PLAYED_THIS_TURN, True)
        moment = "in this Fight" if monsters else "now"
        prompt = f"Turn over the Sins player's top card. If it can be played {moment}, resolve it on {draft.who(hero)}."
        draft.then(reports.take_reports, "face-down card", prompt, _TURNED_OVER, _after_turning_over)
        return True
    if answer.option.do == "power":
        card, how = draft[core.ACOLYTES][0], "uses its power"
        draft.set(POWER_USED, True)
    else:
        card, how = answer.option.args[0], "plays a Sin card"
        _discard(draft, card)
        draft.set(PLAYED_THIS_TURN, True)
    name = f"{draft.data[f'card.{card}.name']}, on {draft.who(hero)}"
    if real_cards.is_known(draft, card):
        what = described(draft.data, card, draft.setup.info).replace("the target", draft.who(hero))
        what += ", and a dead Acolyte joins the Fight" * (answer.option.do == "power")
        draft.emit(Noted(f"The Sins player {how}, {name}: {what}.", draft.data.source(f"card.{card}.effects")))
    else:
        draft.emit(Noted(f"The Sins player {how}, {name}."))
    draft.give_reason(answer)
    by_hand = later(_leave_to_the_player, card, hero_id)
    real_cards.resolve(draft, card, f"{name},", later(_apply, card, hero_id), by_hand, hero_id)
    return True


def _discard(draft: Draft, card: str) -> None:
    draft.take(HAND, card)
    draft.append(PLAYED, card)
    draft.set(HELD, len(draft[HAND]))


def _after_turning_over(draft: Draft, answer: Option) -> None:
    if answer == _TURNED_OVER[0]:
        _discard(draft, BLANK)


def _bring_an_acolyte(draft: Draft, hero: Figure) -> None:
    if draft.is_quick:
        reports.bring(draft, acolyte(draft), f"{draft.title(hero)}'s Space")
    else:
        draft.spawn(acolyte(draft), at=hero.at)


def _apply(draft: Draft, card: str, hero_id: str) -> None:
    if hero := draft.standing(hero_id):
        if card in draft[core.ACOLYTES]:
            _bring_an_acolyte(draft, hero)
        effects.play(draft, card, hero_id)


def _leave_to_the_player(draft: Draft, card: str, hero_id: str) -> None:
    if draft.is_quick and card in draft[core.ACOLYTES]:
        _bring_an_acolyte(draft, draft.figures[hero_id])
    draft.set(IN_PLAY, (*draft[IN_PLAY], (card, hero_id, False)))


def expire(draft: Draft) -> None:
    """End the effects of the cards in play, which last for one Fight."""
    effects.remove(draft, lambda card, _: True)
