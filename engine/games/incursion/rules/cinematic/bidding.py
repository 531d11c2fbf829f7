"""Turn bidding, which the cinematic rules settle with one die."""

from opfor.engine.core import D6, PRINTED, Draft, Option, Question, World
from opfor.engine.core.dice import OTHER_ROLLS, Roll, faces_of
from opfor.engine.core.events import Event, Noted
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.cinematic.flipping import without_twins
from opfor.engine.games.incursion.rules.core import INTELLIGENCE_USED, REINFORCEMENTS, cinematic, rival
from opfor.engine.games.incursion.rules.phase.activation import action_phase
from opfor.engine.games.incursion.rules.sight import visible_enemies
from opfor.engine.tactics.positions import GOES_FIRST
from opfor.engine.tactics.reports import yes_or_no

ROLL = Option("roll", label="roll for initiative")
INTELLIGENCE = Option("first", label="go first by Allied Intelligence, once a game")

cinematic.note(
    "One die decides who goes first. The Lucky Seventh may instead claim the first move once a game, before the roll.",
    PRINTED,
)


class Outbid(Event):
    """The opponent has won the initiative roll. An `instead` hook can keep it from going first."""


def opponent_needs(world: World) -> int:
    """The lowest face on which the opponent goes first."""
    looking = [f for f in world.on_board(world.setup.info.opponent) if visible_enemies(world, f)]
    with_sight = (world.setting("initiative_with_sight") - world.bonus(f, "initiative") for f in looking)
    return int(min([world.setting("initiative"), *with_sight]))


def _options(world: World) -> list[Option]:
    claim = [INTELLIGENCE] if world.setting("intelligence") and not world[INTELLIGENCE_USED] else []
    return [*claim, *without_twins(world, cards.options(world, world.setup.info.player))]


def _odds_text(world: World) -> str:
    need, info = world.setting("initiative") if world.is_quick else opponent_needs(world), world.setup.info
    text = f"the {info.sides[info.opponent]} go first on {need}{'+' * (need < 6)}"
    sees = "sees one of your models"
    for face in range(need - 1, 0, -1) if world.is_quick else ():
        if (who := _whose_sight_wins(world, face)) not in ("", _whose_sight_wins(world, face - 1)):
            text, sees = f"{text}, or on {face}+ if {who} {sees}", "does"
    return text


def _whose_sight_wins(world: World, face: int) -> str:
    """In words, the enemies whose sight of the player's models wins the roll on this face. Empty if there are none."""
    info = world.setup.info
    models = world.on_board(info.opponent) if world.on_board(info.player) else []
    lucky = [f for f in models if face >= world.setting("initiative_with_sight") - world.bonus(f, "initiative")]
    if lucky and len(lucky) == len(models):
        return "any enemy"
    return " or ".join(dict.fromkeys(f"a {world.title(figure)}" for figure in lucky))


def _opponent_wins(draft: Draft, face: int) -> bool:
    """In quick play, the player is asked about sight only when the roll turns on it."""
    if not draft.is_quick:
        return face >= opponent_needs(draft)
    who = _whose_sight_wins(draft, face)
    question = f"The initiative die shows {face}. Does {who} see one of your models?"
    return face >= draft.setting("initiative") or (bool(who) and yes_or_no(draft, "sight", question))


def _initiative_roll(world: World) -> Roll:
    """The initiative roll. It carries the player's other options too, to save an input with real dice."""
    return Roll("initiative", D6, 1, lambda: f"Roll 1d6 for initiative: {_odds_text(world)}.", lambda: _options(world))


def _before_the_roll(world: World) -> Question:
    if world.is_real(OTHER_ROLLS) or not (options := _options(world)):
        return _initiative_roll(world)
    return cards.CardQuestion("bid", world, f"Turn bidding: {_odds_text(world)}.", [ROLL, *options], default=ROLL)


def bid(draft: Draft) -> None:
    option = draft.ask(_before_the_roll)
    if option == ROLL:
        option = draft.ask(_initiative_roll)
    info = draft.setup.info
    if option == INTELLIGENCE:
        draft.set(INTELLIGENCE_USED, True)
        draft.emit(Noted(f"Allied Intelligence: the {info.sides[info.player]} go first.", PRINTED))
        first = info.player
    elif option.do == "rolled":
        (face,) = faces_of(option)
        first = info.opponent if _opponent_wins(draft, face) else info.player
        draft.emit(Noted(f"Initiative: rolled {face}, so the {info.sides[first]} go first.", PRINTED))
        if first == info.opponent and draft.replaced(Outbid()):
            first = info.player
    else:
        draft.then(cards.use, info.player, option)
        draft.then(bid)
        return
    reinforce_and_play(draft, first)


def reinforce_and_play(draft: Draft, first: str) -> None:
    if draft.data.rules.get("infiltration"):  # its free phase comes first, and hides who has the initiative
        draft.set(GOES_FIRST, first)
    draft.reach(REINFORCEMENTS)
    draft.then(action_phase, first)
    draft.then(action_phase, rival(draft, first))
