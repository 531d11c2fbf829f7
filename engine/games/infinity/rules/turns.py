"""A player's turn: its Tactical, Impetuous, Orders and States Phases."""

from opfor.engine.core import PUBLIC, Choose, Draft, Option, Tracker, later
from opfor.engine.core.events import Noted, PhaseStarted
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import PHASE_SCOPE
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.rules import (
    attacks,
    core,
    fireteams,
    ordering,
    orders,
    pools,
    quick,
    reminders,
    roster,
    scoring,
    states_phase,
)
from opfor.engine.games.infinity.rules.core import NO, YES, rules
from opfor.engine.games.infinity.rules.skills import command, fighting, secrecy
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.engine.tactics.positions import needs_upkeep

FIRST = Tracker[str]("first-player", core.SIDE_A)
_IS_THE_LAST = Tracker[str]("last-turn-because", "")
"""Why the game ends with this turn, if it does."""
_NOTHING, _ONE_TOKEN = (
    Option("none", label="keep the token"),
    Option("limit", label="limit its Command Tokens in this turn"),
)
_MANY_ORDERS = 10

core.cite(
    "Game Sequence",
    "A turn is a Tactical Phase, in which orders are counted, an Impetuous Phase, an Orders Phase and a States Phase.",
)


def play_round(draft: Draft, skip_first: bool = False) -> None:
    for side in (draft[FIRST], core.other(draft[FIRST]))[skip_first:]:
        draft.within(PHASE_SCOPE, later(_start, side), clean_up=later(_end, side))


def _start(draft: Draft, side: str) -> None:
    draft.set(PHASE, side)
    draft.emit(PhaseStarted(side, f"{core.side_name(draft, side)}'s turn"))
    if upkeep := needs_upkeep(draft):
        draft.reach(core.PLAYER_TURN)
        draft.then(_free_the_possessed, side)
    if upkeep or pools.ORDERS.name not in draft.values:
        draft.then(pools.count_orders, side)
        draft.then(_retreat_ends_hiding, side)
    draft.then(_check_for_the_end, side)
    if upkeep and draft.turn == 1 and side == draft[FIRST]:
        draft.then(_hinder_the_first_turn, core.other(side))
    draft.then(quick.play_turn if draft.is_quick else _spend_the_orders, side)


# The Tactical Phase


def _free_the_possessed(draft: Draft, side: str) -> None:
    for figure in core.force(draft, side):
        if figure.at and core.POSSESSED in figure.marks and not pools.why_no_token(draft, side):
            prompt = f"Spend a Command Token to free {draft.who(figure)}?"
            if draft.ask(Choose(f"free:{figure.id}", side, prompt, [YES, NO], default=YES, step=core.CHOOSE)) == YES:
                pools.spend_a_token(draft, side, f"to free {draft.who(figure)}")
                group = core.secret_card(draft, figure).get("group", 1)
                draft.update(figure.id, side=side, stats={**draft.figures[figure.id].stats, "group": group})
                draft.mark(figure.id, **{core.POSSESSED: 0})


def _retreat_ends_hiding(draft: Draft, side: str) -> None:
    for key, card in roster.waiting(draft, side, roster.HIDDEN).items():
        if pools.is_retreating(*roster.supposing(draft, side, key, card["at"])):
            pools.give(draft, roster.reveal(draft, secrecy.show_a_hidden_trooper(draft, side, key).id), core.OWN_ORDERS)


def _check_for_the_end(draft: Draft, side: str) -> None:
    spec, name, points = InfinitySpec.of(draft), core.side_name(draft, side), pools.victory_points(draft, side)
    reasons = {
        "retreat": f"{name} is in Retreat!" * draft[pools.RETREATING],
        "minimum": f"{name} has under a quarter of its points left" * (points < pools.quarter(draft, side)),
        "wipe-out": f"{name} has no trooper left" * (not points),
    }
    draft.set(_IS_THE_LAST, "" if spec.victory else reasons.get(spec.ends, ""))
    for trooper in core.troopers(draft, side):
        reminders.remind(draft, trooper, reminders.ORDERS)


def _hinder_the_first_turn(draft: Draft, side: str) -> None:
    """The side that plays second may make Strategic Use of a Command Token."""
    active = core.other(side)
    if not draft[pools.TOKENS[side]]:
        return
    troopers = core.troopers(draft, active)
    own = sum(pools.kept(draft, t, kind) for t in troopers for kind in (core.OWN_ORDERS, core.TACTICAL_ORDERS))
    groups = [
        str(n) for n, pool in pools.POOLS.items() if draft[pool] and pools.regular_orders(draft) + own > _MANY_ORDERS
    ]
    gunners = (t for t in core.troopers(draft, side) if not core.is_marker(t) and attacks.suppressive_weapon(draft, t))
    options = [
        *(Option("orders", (group,), label=f"take two orders from its group {group}") for group in groups),
        _NOTHING,
        _ONE_TOKEN,
        *(Option("suppress", (t.id,), label=f"put {draft.who(t)} in Suppressive Fire") for t in gunners),
    ]
    prompt = f"{core.side_name(draft, active)} has the first turn. Spend a Command Token against it?"
    answer = draft.ask(Choose("strategy", side, prompt, options, default=_NOTHING, step=core.CHOOSE))
    if answer == _NOTHING:
        return
    foils = answer.do != "suppress" and any(core.profile(draft, t)["counterintelligence"] for t in troopers)
    label = options[options.index(answer)].label
    pools.spend_a_token(draft, side, "to " + label.replace(" its ", f" {core.side_name(draft, active)}'s "))
    if foils:
        draft.emit(
            Noted(f"Counterintelligence makes that {'two tokens' if answer == _ONE_TOKEN else 'one order'}.", PUBLIC)
        )
    if answer == _ONE_TOKEN:
        draft.set(pools.TOKENS_ALLOWED, 1 + foils)
    elif answer.do == "orders":
        draft.set(pool := pools.POOLS[int(answer.args[0])], max(0, draft[pool] - 2 + foils))
    else:
        draft.mark(answer.args[0], **{core.SUPPRESSIVE: 1})
        fireteams.keep_together(draft)


# Orders


def _spend_the_orders(draft: Draft, side: str) -> None:
    if any(core.IMPETUOUS_ORDER in trooper.marks for trooper in core.troopers(draft, side)):
        draft.set(orders.IMPETUOUS_PHASE, True)
        draft.then(ordering.next_order, side)
        draft.then(_end_the_impetuous_phase, side)
    draft.then(ordering.next_order, side)


def _end_the_impetuous_phase(draft: Draft, side: str) -> None:
    draft.set(orders.IMPETUOUS_PHASE, False)
    for trooper in draft.on_board(side):
        draft.mark(trooper.id, **{core.IMPETUOUS_ORDER: 0})


# The States Phase


def _end(draft: Draft, side: str) -> None:
    pools.discard(draft, side)
    for tracker in (
        *(orders.LAST, orders.IMPETUOUS_PHASE, pools.TOKENS_ALLOWED, secrecy.BAFFLED, fighting.GUIDED_ATTACKS),
        *(fighting.FOILED, command.PARTY, command.NEXT, command.HAS_BEGUN, command.MOVED_FREELY),
    ):
        draft.set(tracker, tracker.default)  # type: ignore[misc]
    draft.then(states_phase.play)
    draft.reach(core.PLAYER_TURN_END)
    if draft[_IS_THE_LAST]:
        if side != draft[FIRST]:
            draft.reach(core.ROUND_END)
        draft.then(scoring.end_the_game, draft[_IS_THE_LAST])
    elif draft[pools.LEADERLESS] and not draft[pools.RETREATING]:
        draft.then(pools.name_a_lieutenant, side)


@rules.at(TURN_END, source=PUBLIC)
def _the_round_ends(draft: Draft) -> None:
    draft.set(PHASE, "")
    draft.reach(core.ROUND_END)
    if draft.turn >= core.ROUNDS and not InfinitySpec.of(draft).victory:
        draft.then(scoring.end_the_game, "The third round is over")
