"""A side's action phase: its models activate one by one, and carry out their orders an action at a time."""

from collections.abc import Sequence

from opfor.engine.core.draft import Draft, later
from opfor.engine.core.events import Acted, Activated, Deactivated, Event, Noted, PhaseStarted, Warned
from opfor.engine.core.questions import PLAYER, Option
from opfor.engine.core.setup import Mode
from opfor.engine.core.state import ACTION_SCOPE, ACTIVATION_SCOPE, PHASE_SCOPE
from opfor.engine.core.trackers import PHASE
from opfor.engine.core.world import World
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.attacks import REPORTED
from opfor.engine.games.incursion.rules.core import ACTIVATED, INFILTRATING, PHASE_END, PHASE_START, is_two_player
from opfor.engine.games.incursion.rules.phase import journeys
from opfor.engine.games.incursion.rules.phase.orders import Orders, ready
from opfor.engine.games.incursion.rules.points import (
    CP_SPENT,
    FREE_SHOT,
    MOVED,
    SPUN,
    WALKED,
    ap_left,
    can_pay,
    pay,
    points_for,
)
from opfor.engine.games.incursion.rules.reaction import go_on_reaction_fire
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.engine.tactics.orders import Act, acts_in
from opfor.engine.tactics.stand_ins import confirm, confirm_stats


class OutOfAp(Event):
    """A model has spent all that it can. A hook may take the place of its stopping, by giving it more."""

    figure: str


def action_phase(draft: Draft, side: str) -> None:
    draft.within(PHASE_SCOPE, later(_start_phase, side), clean_up=later(_end_phase, side))


def _start_phase(draft: Draft, side: str) -> None:
    draft.set(PHASE, side)
    title = "infiltration" if draft[INFILTRATING] else "action phase"
    draft.emit(PhaseStarted(side, f"{draft.setup.info.sides[side]}: {title}"))
    if not draft[INFILTRATING]:
        draft.reach(PHASE_START)
    draft.then(_choose_model, side)
    if not draft[INFILTRATING]:
        draft.reach(PHASE_END)


def _end_phase(draft: Draft, side: str) -> None:
    go_on_reaction_fire(draft, side)
    draft.set(PHASE, "")


def _choose_model(draft: Draft, side: str) -> None:
    def question(world: World) -> Orders | None:
        is_players = side == world.setup.info.player
        more = (world.in_play(side) or cards.options(world, side)) if is_players else ready(world, side)
        return Orders(world, side) if more else None

    if answer := draft.answer_to(question):
        _take_order(draft, side, answer.option, answer.by == PLAYER)


def _take_order(draft: Draft, side: str, option: Option, by_player: bool) -> None:
    """An answer given while no model is active."""
    if option.do == "end":
        return
    if option.do in cards.VERBS:
        draft.then(cards.use, side, option)
    else:
        first = None if option.do == "activate" else option
        start = later(_activate, option.args[0], first, by_player)
        draft.within(ACTIVATION_SCOPE, start, clean_up=later(_deactivate, option.args[0]))
    draft.then(_next_model, side)


def _next_model(draft: Draft, side: str) -> None:
    """Take up an order that the player gave for another model, or for the phase, during the last activation."""
    if not (held := draft[journeys.NEXT_ORDER]):
        draft.then(_choose_model, side)
        return
    draft.set(journeys.NEXT_ORDER, ())
    _take_order(draft, side, Option.named(held[0]), held[1] == PLAYER)


def _activate(draft: Draft, figure_id: str, first: Option | None, by_player: bool) -> None:
    confirm_stats(draft, draft.figures[figure_id], "ap")
    confirm(draft, *(f"rules.{move}" for move in ("turn", "diagonal", "sideways", "back", "door")))
    if not by_player:  # the opponent must not use an ability of our making before the player has agreed to it
        abilities = ("leap", "command") if is_two_player(draft) else ()
        confirm_stats(draft, draft.figures[figure_id], *abilities)
    if (figure := draft.figures[figure_id]).gone:
        return
    draft.emit(Activated(figure_id, draft.who(figure), figure.side))
    draft.mark(figure_id, reaction_fire=0, **{ACTIVATED: 1})
    if first:
        _obey(draft, first, by_player)
    draft.then(_ask_orders, figure_id, first is None)


def _deactivate(draft: Draft, figure_id: str) -> None:
    if spent := draft.figures[figure_id].mark(CP_SPENT):
        draft.emit(Noted(f"That cost {spent} CP."))
    figure = draft.mark(figure_id, **{SPUN: 0, CP_SPENT: 0, FREE_SHOT: 0, WALKED: 0})
    draft.emit(Deactivated(figure_id, figure.at, figure.facing))


def _ask_orders(draft: Draft, figure_id: str, first: bool = False) -> None:
    figure = draft.figures[figure_id]
    if figure.gone or not figure.mark(ACTIVATED):
        return
    if figure.side != draft.setup.info.player and not ap_left(draft, figure):
        if draft.replaced(OutOfAp(figure_id)):
            first = True
        if not first and not points_for(draft, figure, "melee") and FREE_SHOT not in figure.marks:
            return

    def question(world: World) -> Orders | None:
        return None if world.figures[figure_id].gone else Orders(world, figure.side, world.figures[figure_id])

    answer = draft.answer_to(question)
    if answer is None:
        return
    if (option := answer.option).do == "done":
        if figure.side == draft.setup.info.player or not draft.replaced(OutOfAp(figure_id)):
            return
    elif option.do in cards.VERBS:
        draft.then(cards.use, figure.side, option)
    elif option.do in ("end", "activate") or option.args[0] != figure_id:
        draft.set(journeys.NEXT_ORDER, (option.name, answer.by))
        return
    else:
        _obey(draft, option, answer.by == PLAYER)
    draft.then(_ask_orders, figure_id)


def _obey(draft: Draft, option: Option, by_player: bool) -> None:
    reported = by_player and draft.setup.mode is Mode.TABLE and draft[PHASE] == draft.setup.info.player
    if option.do == "go":
        step = later(_travel, option, reported)
    elif option.do == "report":
        figure_id, do, target, outcome = option.args
        draft.set(REPORTED, ((figure_id, target, outcome),))
        step = later(perform, figure_id, ((do, target),), reported)
    else:
        step = later(perform, option.args[0], acts_in(option), reported)
    draft.within(ACTION_SCOPE, step, clean_up=later(_order_over))


def _order_over(draft: Draft) -> None:
    draft.set(REPORTED, ())


def _travel(draft: Draft, option: Option, reported: bool) -> None:
    if acts := journeys.choose_route(draft, option, reported):
        draft.then(perform, option.args[0], acts, reported)


def perform(draft: Draft, figure_id: str, acts: Sequence[Act], reported: bool = False, overspent: bool = False) -> None:
    """The first of some actions. The rest follow, after any reaction, for as long as they are legal."""
    (do, target), rest = acts[0], acts[1:]
    figure, action = draft.figures[figure_id], actions_in(draft)[do]
    if figure.gone or action.impossible(draft, figure, target):
        return
    refusal, cost = why_not(draft, figure, do, target), action.cost(draft, figure, target)
    if not reported and (refusal or not can_pay(draft, figure, do, cost)):
        return
    if refusal:
        draft.emit(Warned(f"By our board {draft.who(figure)} could not {do}: {refusal}. Going by the table."))
    if pay(draft, figure, do, cost) and not overspent:
        draft.emit(Warned(f"By our count {draft.who(figure)} is out of AP and CP. Going by the table."))
        overspent = True

    words = action.words(draft, figure, target)
    at, facing = action.pose(draft, figure, target)
    moved = draft.update(figure_id, at=at, facing=facing, entry="" if at else figure.entry)
    if not cost or SPUN in figure.marks or FREE_SHOT in figure.marks or MOVED not in figure.marks:
        spun = 0 if cost else figure.mark(SPUN) + 1
        moved = draft.mark(figure_id, **{SPUN: spun, FREE_SHOT: 0, MOVED: figure.mark(MOVED) or int(at != figure.at)})
    if is_two_player(draft) and do != "turn":
        moved = draft.mark(figure_id, **{WALKED: int(do == "move")})
    if action.announced:
        draft.emit(Acted(figure_id, do, at, facing, target, words, cost, figure.at, tuple(rest)))
    action.perform(draft, moved, target)
    if rest:
        draft.then(perform, figure_id, rest, reported, overspent)
