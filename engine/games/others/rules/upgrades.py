"""The general Inventory. On screen it holds our Upgrades; at the table the real ones are the player's to handle."""

from collections import Counter

from opfor.engine.core import STAND_IN, Draft, Mode, World
from opfor.engine.core.dice import SecretDraw
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import Names
from opfor.engine.games.others.rules import core
from opfor.engine.games.others.rules.core import rules
from opfor.engine.tactics import effects

DISPLAY = rules.track(Names("upgrades", label="Inventory", among=lambda world: core.cards(world, "upgrade")))
GONE = Names("upgrades-gone")


def are_real(world: World) -> bool:
    """True if the Upgrades on display are real cards, which OpFor cannot see."""
    return world.setup.mode.at_table and not world[DISPLAY]


def refill(draft: Draft) -> None:
    if draft.setup.mode is not Mode.SCREEN:
        return
    deck = Counter({card: draft.data.under(f"card.{card}").get("copies", 0) for card in core.cards(draft, "upgrade")})
    while len(draft[DISPLAY]) < draft.setting("inventory"):
        if not (left := list((deck - Counter((*draft[DISPLAY], *draft[GONE]))).elements())):
            return
        draft.append(DISPLAY, draft.ask(SecretDraw("upgrade", left)).args[0])


def remove(draft: Draft, card: str) -> None:
    draft.take(DISPLAY, card)
    draft.append(GONE, card)
    draft.then(refill)


def equip(draft: Draft, hero_id: str, card: str) -> None:
    for effect in draft.data[f"card.{card}.effects"]:
        if effect["do"] == "stat":
            hero, stat = draft.figures[hero_id], effect["stat"]
            draft.update(hero_id, stats={**hero.stats, stat: draft.base(hero, stat) + effect["by"]})
        else:
            draft.then(effects.resolve, card, effect, hero_id)
    draft.emit(Noted(f"{draft.who(draft.figures[hero_id])} takes {described(draft, card)}.", STAND_IN))
    remove(draft, card)


def described(world: World, card: str) -> str:
    does = effects.describe(world.data, card, world.setup.info).replace(" while in play", "")
    return f"{world.data[f'card.{card}.name']} ({does})"
