"""Turn bidding, which the cinematic rules settle with one die."""

from dataclasses import dataclass

from opfor.engine.dice import D6, Roll, faces_of
from opfor.engine.draft import Draft
from opfor.engine.events import Event, Noted
from opfor.engine.games.incursion import cards
from opfor.engine.games.incursion.activation import action_phase
from opfor.engine.games.incursion.core import INTELLIGENCE_USED, REINFORCEMENTS, cinematic, rival
from opfor.engine.games.incursion.sight import visible_enemies
from opfor.engine.questions import Option, Question
from opfor.engine.sources import PRINTED
from opfor.engine.trackers import REAL
from opfor.engine.world import World

ROLL = Option("roll", label="roll for initiative")
INTELLIGENCE = Option("first", label="go first by Allied Intelligence, once a game")

cinematic.note(
    "One die decides who goes first. The Lucky Seventh may instead claim the first move once a game, before the roll.",
    PRINTED,
)


@dataclass(frozen=True, slots=True)
class Outbid(Event):
    """The opponent has won the roll. A hook may take the place of its going first."""


def opponent_needs(world: World) -> int:
    """The lowest face on which the opponent goes first."""
    looking = [f for f in world.on_board(world.setup.sheet.opponent) if visible_enemies(world, f)]
    with_sight = (world.setting("initiative_with_sight") - world.stat(f, "initiative") for f in looking)
    return int(min([world.setting("initiative"), *with_sight]))


def _options(world: World) -> list[Option]:
    claim = [INTELLIGENCE] if world.setting("intelligence") and not world[INTELLIGENCE_USED] else []
    return [*claim, *cards.options(world, world.setup.sheet.player)]


def _odds(world: World) -> str:
    need, sheet = opponent_needs(world), world.setup.sheet
    return f"the {sheet.sides[sheet.opponent]} go first on {need}{'+' * (need < 6)}"


def _die(world: World) -> Roll:
    """A player with real dice is offered the other options along with the roll, to save an input."""
    return Roll("initiative", D6, 1, lambda: f"Roll 1d6 for initiative: {_odds(world)}.", lambda: _options(world))


def _before_the_roll(world: World) -> Question:
    if "dice" in world[REAL] or not (options := _options(world)):
        return _die(world)
    return cards.CardQuestion("bid", world, f"Turn bidding: {_odds(world)}.", [ROLL, *options], default=ROLL)


def bid(draft: Draft) -> None:
    option = draft.ask(_before_the_roll)
    if option == ROLL:
        option = draft.ask(_die)
    sheet = draft.setup.sheet
    if option == INTELLIGENCE:
        draft.set(INTELLIGENCE_USED, True)
        draft.emit(Noted(f"Allied Intelligence: the {sheet.sides[sheet.player]} go first.", PRINTED))
        first = sheet.player
    elif option.do == "rolled":
        (face,) = faces_of(option)
        first = sheet.opponent if face >= opponent_needs(draft) else sheet.player
        draft.emit(Noted(f"Initiative: rolled {face}, so the {sheet.sides[first]} go first.", PRINTED))
        if first == sheet.opponent and draft.replaced(Outbid()):
            first = sheet.player
    else:
        draft.then(cards.use, sheet.player, option)
        draft.then(bid)
        return
    draft.reach(REINFORCEMENTS)
    draft.then(action_phase, first)
    draft.then(action_phase, rival(draft, first))
