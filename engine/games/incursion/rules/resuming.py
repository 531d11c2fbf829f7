"""Playing on from a position: what is worked out or asked, and the stages that a turn can go on from."""

from collections.abc import Sequence
from itertools import pairwise

from opfor.engine.core import RULING, Choose, Draft, Option, World
from opfor.engine.core.trackers import PHASE, RESUME_AT, Counter
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules import core, forces, points
from opfor.engine.games.incursion.rules.cinematic import bidding, flipping
from opfor.engine.games.incursion.rules.core import cinematic, rules
from opfor.engine.games.incursion.rules.deck import DECK
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE, ZOMBIE_CARD
from opfor.engine.games.incursion.rules.phase.activation import action_phase
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.games.incursion.rules.two_player import deploying, hands, turns
from opfor.engine.tactics.positions import (
    CATCH_UP,
    FILL_IN,
    GOES_FIRST,
    START,
    UNDER_WAY,
    a_figure,
    a_number,
    a_side,
    a_word,
    entry_of,
    keep,
    list_of,
    one_of,
    row_of,
)

STAGES = BID, ARRIVALS, INFILTRATION = "bid", "arrivals", "infiltration"
"""The cards have been flipped or drawn; the turn order is settled too; a free action phase is under way."""
SET_UP_CHOICES = (forces.ZOMBIES_BOUGHT.name, deploying.ZOMBIES.name)
_MOST_ZOMBIES = 8 * ZOMBIE_CARD


def _counters(world: World) -> list[str]:
    return [name for name, tracker in world.rules.trackers.items() if isinstance(tracker, Counter)]


keep(rules, DECK.discards, list_of(entry_of("card")))
keep(rules, core.CP_SET_ASIDE, list_of(row_of(one_of("counter", _counters), a_number)))
keep(cinematic, forces.ZOMBIES_BOUGHT)
keep(cinematic, flipping.FIRST_FLIP, a_number)
keep(cinematic, flipping.SUFFERED, list_of(row_of(entry_of("card"), a_figure)))
keep(deploying.rules, deploying.RESERVE, list_of(a_figure))
keep(deploying.rules, deploying.ROSTER, list_of(row_of(a_side, a_word)))
keep(deploying.rules, deploying.PICKETED)


@cinematic.at(FILL_IN, source=RULING)
def _fill_in_the_deck_and_cp(draft: Draft) -> None:
    for card in (*draft[core.HAND], *draft[DECK.discards], *(card for card, _, _ in draft[IN_PLAY])):
        draft.take(DECK.left, card)
    points.refresh(draft)


@turns.rules.at(FILL_IN, source=RULING)
def _fill_in_the_rosters_and_cp(draft: Draft) -> None:
    fielded = {(f.side, draft.data.under(f"type.{f.type}").get("roster")) for f in draft.figures.values()}
    draft.set(deploying.ROSTER, tuple(sorted((side, roster) for side, roster in fielded if roster)))
    turns.refill_cp(draft)


@cinematic.at(CATCH_UP, source=RULING)
def _ask_what_was_bought(draft: Draft) -> None:
    if (budget := IncursionSpec.of(draft).budget) and ZOMBIE in budget.types:
        _ask_for_zombies(draft, forces.ZOMBIES_BOUGHT)


@turns.rules.at(CATCH_UP, source=RULING)
def _ask_for_the_forces_and_hands(draft: Draft) -> None:
    if muster := IncursionSpec.of(draft).muster.get(core.GERMANS):
        if muster.rp:
            _ask_for_zombies(draft, deploying.ZOMBIES)
        elif deploying.ZOMBIES.name not in draft.values:
            draft.set(deploying.ZOMBIES, muster.given.count(ZOMBIE))
    side = draft.setup.info.player
    if hands.hand(side).name not in draft.values and draft[RESUME_AT] != START:
        draft.then(hands.replenish, side)


def _ask_for_zombies(draft: Draft, counter: Counter) -> None:
    if counter.name not in draft.values:
        options = [Option(str(count)) for count in range(0, _MOST_ZOMBIES + 1, ZOMBIE_CARD)]
        prompt = "How many Sturmzombies a turn did the Germans buy?"
        count = draft.ask(Choose("zombies-bought", draft.setup.info.player, prompt, options, default=options[1])).do
        draft.set(counter, int(count))


def resume_turn(draft: Draft, stage: str) -> None:
    """Play the rest of a turn, from any stage after its start."""
    first = draft[GOES_FIRST] or (draft.setup.info.player if stage in STAGES else stage)
    order = first, core.rival(draft, first)
    if core.is_two_player(draft):
        draft.set(turns.FIRST, first)
    if stage == INFILTRATION:
        _finish_infiltrating(draft, order)
        stage = first
    if stage not in STAGES:
        for side in order[order.index(stage) :]:
            draft.then(action_phase, side)
    elif core.is_two_player(draft):
        draft.then(turns.bid_and_play if stage == BID else turns.reinforce_and_play)
    elif stage == BID:
        draft.then(bidding.bid)
    else:
        draft.then(bidding.reinforce_and_play, first)


def _finish_infiltrating(draft: Draft, order: Sequence[str]) -> None:
    info = draft.setup.info
    side = info.opponent if core.ENEMY_CP.name in dict(draft[core.CP_SET_ASIDE]) else info.player
    draft.set(core.INFILTRATING, core.is_two_player(draft))
    draft.set(UNDER_WAY, True)
    draft.then(action_phase, side)
    draft.reach(core.INFILTRATED)
    if core.is_two_player(draft) and side == order[0]:
        draft.then(turns.infiltrate, order[1])


def stage_before_the_phases(turn: Sequence[World]) -> tuple[str, str]:
    """The stage of a turn in which no action phase has begun, and the side that is to go first, if that is known."""
    start, now = turn[0], turn[-1]
    if not core.is_two_player(now):
        arrived = any(points.ARRIVED in figure.marks for figure in now.in_play() if figure.id not in start.figures)
        return now.setup.info.player if arrived else START if now[DECK.left] == start[DECK.left] else BID, ""
    settled = any(one[turns.FIRST] != two[turns.FIRST] for one, two in pairwise(turn))
    settled |= any(one[turns.BIDS_MADE] > two[turns.BIDS_MADE] for one, two in pairwise(turn))
    if not settled:
        drew = any(start[hand] != now[hand] for hand in map(hands.hand, turns.sides(now)))
        return BID if drew else START, ""
    begun = any(world[PHASE] for world in turn) or not now.figures.keys() <= start.figures.keys()
    return now[turns.FIRST] if begun else ARRIVALS, now[turns.FIRST]
