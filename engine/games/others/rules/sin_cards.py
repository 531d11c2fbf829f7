"""The Sins player's hand, and the Acolytes' power."""

from collections import Counter
from random import Random

from opfor.engine.core import PUBLIC, STAND_IN, Choose, Draft, Figure, Option, World
from opfor.engine.core.data import Data
from opfor.engine.core.dice import SecretDraw
from opfor.engine.core.events import Corrected, Event, Noted
from opfor.engine.core.trackers import Counter as Count
from opfor.engine.core.trackers import Flag, Names
from opfor.engine.games.others.rules import core, summoning
from opfor.engine.games.others.rules.core import SINS, rules
from opfor.engine.tactics import effects

FIGHT, TURN = "fight", "turn"
NONE = Option("done", label="play nothing")
HELD = rules.track(Count("cards-held", label="Sin cards held"))
POWER_USED = rules.track(Flag("power-used", label="Acolyte power used"))
PLAYED, PLAYED_THIS_TURN = Names("sin-discards"), Flag("card-played")

rules.note("The Sins player may play one Sin card in each hero's turn.", PUBLIC)
rules.note("It draws an opening hand, and one more card as each round ends.", STAND_IN)
rules.note("Once a round, the Acolytes' power brings a dead Acolyte into a Fight.", PUBLIC)


def _unseen(world: World) -> Counter[str]:
    deck = (*core.cards(world, FIGHT), *core.cards(world, TURN))
    return Counter({card: world.data.under(f"card.{card}").get("copies", 0) for card in deck}) - Counter(world[PLAYED])


def _guess(world: World, random: Random) -> tuple[str, ...]:
    unseen = list(_unseen(world).elements())
    return tuple(random.sample(unseen, min(len(unseen), world[HELD])))


HAND = rules.track(Names("hand", owner=SINS, guess=_guess))


def draw(draft: Draft, count: int) -> None:
    for _ in range(count * draft.setting("sin_cards")):
        if left := list((_unseen(draft) - Counter(draft[HAND])).elements()):
            draft.append(HAND, draft.ask(SecretDraw("sin card", left)).args[0])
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


def described(data: Data, card: str) -> str:
    """A Sin card's effects in words. Whatever its data says, a change of a stat lasts for one Fight."""
    words = effects.describe(data, card).replace("gains no healing", "cannot heal this round")
    return words.replace(" this turn", " in this Fight").replace(" while in play", " in this Fight")


def power_is_ready(world: World) -> bool:
    return bool(world[core.ACOLYTES]) and not world[POWER_USED] and core.ACOLYTE in summoning.dead(world)


def respond(draft: Draft, hero_id: str, monsters: tuple[str, ...] = (), answered: bool = True) -> bool:
    """Offer the Sins player a card or the power, and return True if it plays one."""

    def question(world: World) -> Playing | None:
        hand = () if world[PLAYED_THIS_TURN] or not world.setting("sin_cards") else dict.fromkeys(world[HAND])
        options = [Option("play", (c,)) for c in hand if world.data[f"card.{c}.use"] == (FIGHT if monsters else TURN)]
        options += [Option("power")] * bool(monsters and answered and power_is_ready(world))
        return Playing(options, hero, monsters, answered) if options and (hero := world.standing(hero_id)) else None

    answer = draft.answer_to(question)
    if not answer or answer.option == NONE:
        return False
    hero = draft.figures[hero_id]
    if answer.option.do == "power":
        card, how = draft[core.ACOLYTES][0], "uses its power"
        draft.set(POWER_USED, True)
    else:
        card, how = answer.option.args[0], "plays a Sin card"
        draft.take(HAND, card)
        draft.append(PLAYED, card)
        draft.set(HELD, len(draft[HAND]))
        draft.set(PLAYED_THIS_TURN, True)
    what = described(draft.data, card).replace("the target", draft.who(hero))
    what += ", and a dead Acolyte joins the Fight" * (answer.option.do == "power")
    text = f"The Sins player {how}, {draft.data[f'card.{card}.name']}, on {draft.who(hero)}: {what}."
    draft.emit(Noted(text, draft.data.source(f"card.{card}.effects")))
    draft.give_reason(answer)
    if answer.option.do == "power":
        draft.spawn(core.ACOLYTE, at=hero.at)
    effects.play(draft, card, hero_id)
    return True


def expire(draft: Draft) -> None:
    """End the effects of the cards in play, which last for one Fight."""
    effects.remove(draft, lambda card, _: True)
