"""Playing on from a position: what is asked, and what a position keeps of a round."""

from opfor.engine.core import RULING, Choose, Draft, Option, World
from opfor.engine.core.data import Field
from opfor.engine.games.infinity.army.profiles import PLAIN
from opfor.engine.games.infinity.army.table import Card
from opfor.engine.games.infinity.rules import (
    attacks,
    civilians,
    core,
    fireteams,
    hacking,
    pools,
    roster,
    scoring,
    turns,
)
from opfor.engine.games.infinity.rules.core import SIDES, rules
from opfor.engine.tactics.positions import (
    CATCH_UP,
    GOES_FIRST,
    Reader,
    a_figure,
    a_location,
    a_side,
    a_word,
    keep,
    list_of,
    one_of,
    row_of,
)
from opfor.maps.errors import InputError, located

_WAYS_IN = roster.UNDEPLOYED, roster.HIDDEN, roster.AIRBORNE, roster.CARRIED


def _a_text(value: object, world: World) -> str:
    return str(Field("it", "text", or_false=True, longest=200).check(value))


def _a_card(written: object, world: World) -> Card:
    """A trooper's whole card. What it leaves out is a plain trooper's."""
    if not isinstance(written, dict):
        raise InputError("should be a table.")
    readers: dict[str, Reader] = {
        "name": _a_text,
        "at": a_location,
        "waiting": one_of("way to arrive", lambda _: _WAYS_IN),
        "laid": list_of(_a_text),
        "becomes": _a_card,
        "shown": lambda value, _: bool(value),
        "prone": lambda value, _: bool(value),
    }
    card = PLAIN | {"group": 1}
    for key, value in written.items():
        with located(key):
            is_a_stat = key in world.data.field_names("type") and key not in readers
            card[key] = (
                world.data.field(f"type.{key}").check(value) if is_a_stat else readers.get(key, _a_text)(value, world)
            )
    core.profile_of(world, card)  # so that a badly typed weapon is refused now
    return card


def _a_roster(written: object, world: World) -> dict[str, Card]:
    """A side's cards, without any for a trooper that has been taken out of the position."""
    if not isinstance(written, dict):
        raise InputError("should be a table.")
    cards = {}
    for key, card in written.items():
        with located(key):
            cards[key] = _a_card(card, world)
    kept = {key: card for key, card in cards.items() if key in world.figures or card.get("waiting")}
    return {key: card for key, card in kept.items() if card.get("owner", key) in kept or key in world.figures}


keep(rules, civilians.LINKS, list_of(row_of(a_figure, a_figure)))
keep(rules, pools.LEADERLESS)
keep(rules, attacks.USED, list_of(row_of(a_figure, a_word)))
keep(rules, pools.LIEUTENANTS_ORDERS, lambda value, _: Field("it", "count").check(value))
keep(rules, pools.OPEN_LIEUTENANTS, list_of(a_figure))
keep(rules, pools.RETREATING_SIDES, list_of(a_side))
keep(rules, hacking.SUPPORTWARE, list_of(row_of(_a_text, _a_text, _a_text)))
keep(rules, fireteams.TEAMS, list_of(row_of(a_word, a_figure, list_of(row_of(a_figure, list_of(_a_text))))))
for _side in SIDES:
    keep(rules, roster.FACTIONS[_side], _a_text)
    keep(rules, roster.LIMITS[_side], lambda value, _: Field("it", high=9999).check(value))
    keep(rules, roster.ROSTER[_side], _a_roster)
SET_UP_CHOICES = tuple(tracker.name for tracker in roster.LIMITS.values())


@rules.at(CATCH_UP, source=RULING)
def _ask_for_the_order_and_lieutenants(draft: Draft) -> None:
    player = draft.setup.info.player
    if not draft[GOES_FIRST]:
        options = [Option(side, label=core.side_name(draft, side)) for side in (player, core.other(player))]
        question = Choose("first-player", player, "Who plays first in each round?", options, default=options[0])
        draft.set(GOES_FIRST, draft.ask(question).do)
    draft.set(turns.FIRST, draft[GOES_FIRST])
    for side in SIDES:
        if side != player or not draft[pools.LIEUTENANT[side]]:
            draft.then(pools.name_a_lieutenant, side)
    draft.then(scoring.update_scores)
