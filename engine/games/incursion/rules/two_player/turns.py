"""A two-player turn: CP, cards, secret bids, arrivals, and the action phases."""

from collections.abc import Sequence
from functools import cache

from opfor.engine.core import (
    D6,
    PRINTED,
    PUBLIC,
    RULING,
    STAND_IN,
    Choose,
    Draft,
    Figure,
    Option,
    Rules,
    Tracker,
    World,
)
from opfor.engine.core.events import Event, Noted
from opfor.engine.core.rules import TURN_START
from opfor.engine.core.trackers import Counter
from opfor.engine.games.incursion.rules import cards, core
from opfor.engine.games.incursion.rules.deck import cards_expire
from opfor.engine.games.incursion.rules.phase.activation import action_phase
from opfor.engine.games.incursion.rules.points import (
    Purse,
    cp_counter,
    make_ready,
    purses_for,
    side_cp,
    spend_side_cp,
    take_back_cp,
)
from opfor.engine.games.incursion.rules.two_player import deploying, hands
from opfor.engine.games.incursion.rules.two_player.mustering import setting_for
from opfor.maps.errors import InputError

rules = Rules()
rules.track(core.ENEMY_CP)

MAINTENANCE_END = "maintenance end"
"""A moment: every arrival has its entry, and the first action phase is about to start."""
FIRST = Tracker[str]("first", "")
"""The side that goes first this turn."""
INTELLIGENCE = Option("first", label="go first by Allied Intelligence, once a game")
INTEL_BRIEFING = "intel-briefing"
_CLAIMED = -1
BIDS_MADE = Counter("bids-made")
"""Counts the bids. Otherwise a bid of zero would log no change, and the length of the log would give it away."""

rules.note("Each side bids CP in secret, and loses them whoever wins. The higher bid acts first.", PUBLIC)
rules.note("A tied bid is settled by a die.", STAND_IN)
rules.note("Allied Intelligence: the Lucky Seventh, but not MI-13, may claim the first move once a game.", PRINTED)
rules.note("Nobody pays for a bid in a turn when Allied Intelligence is used.", RULING)


class Bidding(Event):
    """Bids are about to be made. An `instead` hook can call `go_first` in their place."""


class Tied(Event):
    """The bids are equal. An `instead` hook can call `go_first` in place of the die."""


@cache
def bid_of(side: str) -> Counter:
    """The tracker that holds a side's secret bid, in CP, until both bids are shown."""
    return Counter(
        f"bid-{side}", owner=side, guess=lambda world, random: random.randint(0, min(2, side_cp(world, side)))
    )


def sides(world: World) -> Sequence[str]:
    """The two sides, with the opponent first so that the player is asked last."""
    return world.setup.info.opponent, world.setup.info.player


@rules.at(TURN_START, source=PUBLIC)
def refresh(draft: Draft) -> None:
    """Each turn, leftover CP are lost and both sides' are refilled. One CP buys one extra AP."""
    make_ready(draft)
    refill_cp(draft)


def refill_cp(draft: Draft) -> None:
    for purse in draft.rules.trackers.values():
        if isinstance(purse, Purse):
            draft.set(purse, draft.setting(purse.name.replace("-", "_")))
    for side in sides(draft):
        draft.set(cp_counter(draft, side), draft.setting(setting_for(side, "cp")))
        for leader in draft.in_play(side) if draft.setting("leaders_add_cp") else ():
            draft.add(purses_for(draft, leader)[-1], draft.stat(leader, "cp"))


rules.note("CP and the hand go by the mission's RP, whether or not they are all spent.", PRINTED)


def play_turn(draft: Draft) -> None:
    for side in sides(draft):
        draft.then(hands.replenish, side)
    bid_and_play(draft)


def bid_and_play(draft: Draft) -> None:
    draft.then(_take_bids)
    reinforce_and_play(draft)


def reinforce_and_play(draft: Draft) -> None:
    draft.then(_reinforce)
    draft.reach(MAINTENANCE_END)
    draft.then(_action_phases)


def go_first(draft: Draft, side: str, why: str, source: str = PRINTED) -> None:
    draft.set(FIRST, side)
    draft.emit(Noted(f"{why}: the {draft.setup.info.sides[side]} go first.", source))


def _take_bids(draft: Draft) -> None:
    # Each bid has a step of its own, since a policy's imagined game goes over the current step's answers again.
    if not draft.replaced(Bidding()):
        for side in sides(draft):
            draft.then(_bid, side)
        draft.then(_show_bids)


class Bid(Choose):
    def __init__(self, world: World, side: str) -> None:
        held = side_cp(world, side)
        options = [Option("bid", (str(count),), label=f"bid {count or 'nothing'}") for count in range(held + 1)]
        claim = deploying.has_roster(world, side, "lucky-seventh") and not world[core.INTELLIGENCE_USED]
        prompt = f"Bid to go first. You have {held} CP, and the enemy has {side_cp(world, core.rival(world, side))}."
        options += [INTELLIGENCE] * claim
        super().__init__(f"bid:{side}", side, prompt, options, default=options[0], secret=True, step=core.BID)

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        claim = [(INTELLIGENCE.do, INTELLIGENCE.label)] * (INTELLIGENCE in self.options)
        return [("N", "bid so many CP; Enter for none"), *claim]

    def read(self, text: str) -> Option:
        count = text.lower().strip().removeprefix("bid").strip()
        bid = Option("bid", ("0" if count in ("none", "nothing", "no", "pass") else count,))
        if bid in self.options:
            return bid
        if count.removeprefix("-").isdecimal():
            raise InputError(f"bid from 0 to {sum(option.do == 'bid' for option in self.options) - 1} CP.")
        return super().read(text)


def _bid(draft: Draft, side: str) -> None:
    option = draft.ask(Bid, side)
    draft.add(BIDS_MADE, 1)
    draft.set(bid_of(side), _CLAIMED if option == INTELLIGENCE else int(option.args[0]))


def _show_bids(draft: Draft) -> None:
    bids, labels = {side: draft[bid_of(side)] for side in sides(draft)}, draft.setup.info.sides
    for side in bids:
        draft.set(bid_of(side), 0)
    draft.set(BIDS_MADE, 0)
    low, high = sorted(bids, key=bids.__getitem__)
    if bids[low] == _CLAIMED:
        draft.set(core.INTELLIGENCE_USED, True)
        go_first(draft, low, "Allied Intelligence")
    else:
        for side in reversed(bids):  # The player may be asked how to pay, and must not see the other bid first.
            spend_side_cp(draft, side, bids[side])
        if bids[high] > bids[low]:
            go_first(draft, high, f"The {labels[high]} bid {bids[high]} to {bids[low]}", PUBLIC)
        elif draft.replaced(Tied()):
            pass
        elif not draft.setting("tied_bid_die"):
            either = [Option(side, label=f"the {labels[side]}") for side in bids]
            asked = Choose("tied bid", draft.setup.info.player, f"Both bid {bids[low]}. Who goes first?", either)
            go_first(draft, draft.ask(asked).do, "By your rules")
        else:
            face = draft.roll(D6, "the tied bid", detail=f"1-3 the {labels[low]}, 4-6 the {labels[high]}")
            go_first(draft, high if face > 3 else low, f"Both bid {bids[low]}, and the die shows {face}", STAND_IN)
    draft.then(_offer_intel_briefing)


def _offer_intel_briefing(draft: Draft) -> None:
    side, keep = core.rival(draft, draft[FIRST]), Option("keep", label="keep it")
    options = [keep, Option(cards.PLAY, (INTEL_BRIEFING,), label="Intel Briefing, to go first")]

    def question(world: World) -> Choose | None:
        asked = cards.CardQuestion(
            "intel", world, "Play Intel Briefing?", options, default=keep, side=side, secret=True, step=core.RESPONSE
        )
        return asked if INTEL_BRIEFING in core.hand_of(world, side) else None

    if (option := draft.ask(question)) != keep:
        draft.then(cards.use, side, option)


@rules.on(cards.TookEffect, source=PRINTED, when=lambda _, took: took.card == INTEL_BRIEFING)
def _take_the_initiative(draft: Draft, took: cards.TookEffect) -> None:
    go_first(draft, core.rival(draft, draft[FIRST]), "Intel Briefing")


def _reinforce(draft: Draft) -> None:
    draft.reach(core.REINFORCEMENTS)
    for side in (draft[FIRST], core.rival(draft, draft[FIRST])):
        draft.then(deploying.reinforce, side)


def _action_phases(draft: Draft) -> None:
    order = draft[FIRST], core.rival(draft, draft[FIRST])
    for side in order if draft.turn == 1 else ():
        draft.then(infiltrate, side)
    for side in order:
        draft.then(action_phase, side)


@rules.forbid("enter", "move", "leap", "react", source=PRINTED)
def only_infiltrators(world: World, figure: Figure, target: str) -> str | None:
    """Infiltration: before the first action phase, such a model has one free activation, with no CP."""
    return "it has no Infiltration" if world[core.INFILTRATING] and not world.base(figure, "infiltration") else None


rules.note("A card that lasts a turn, if it is played while infiltrating, lasts for that alone.", RULING)


def infiltrate(draft: Draft, side: str) -> None:
    others = [figure for figure in draft.in_play(side) if not draft.base(figure, "infiltration")]
    if len(others) < len(draft.in_play(side)):
        purses = {purse for figure in draft.in_play(side) for purse in purses_for(draft, figure)}
        draft.emit(Noted("Infiltration: the models that have it get a free activation, with no CP.", PRINTED))
        draft.set(core.INFILTRATING, True)
        draft.then(action_phase, side)
        draft.reach(core.INFILTRATED)
        draft.set(core.CP_SET_ASIDE, tuple(sorted((purse.name, draft[purse]) for purse in purses)))
        for purse in sorted(purses, key=lambda purse: purse.name):
            draft.set(purse, 0)
        for figure in others:
            draft.mark(figure.id, **{core.ACTIVATED: 1})


@rules.at(core.INFILTRATED, source=PRINTED)
def _after_infiltrating(draft: Draft) -> None:
    draft.set(core.INFILTRATING, False)
    cards_expire(draft)
    make_ready(draft)
    take_back_cp(draft)
