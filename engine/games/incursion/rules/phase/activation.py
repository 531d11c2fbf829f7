"""A side's action phase: its models activate one by one, and carry out their orders an action at a time."""

from opfor.engine.core import Answer, Draft, Option, World, later
from opfor.engine.core.events import Activated, Event, Noted, PhaseStarted
from opfor.engine.core.gate import require
from opfor.engine.core.state import ACTIVATION_SCOPE, PHASE_SCOPE
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.incursion.rules import cards, points
from opfor.engine.games.incursion.rules.core import ACTIVATED, INFILTRATING, PHASE_END, PHASE_START, rules
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.phase import move_commands, quick
from opfor.engine.games.incursion.rules.phase.orders import ModelOrders, ready
from opfor.engine.games.incursion.rules.reaction import go_on_reaction_fire
from opfor.engine.tactics.executor import carry_out, deactivate, is_report
from opfor.engine.tactics.positions import needs_upkeep
from opfor.engine.tactics.stalling import concede_when_idle


class OutOfAp(Event):
    """A model has spent all its AP. An `instead` hook can give it more, and so keep its activation going."""

    figure: str


def _stays_off_the_board(world: World) -> bool:
    """True if the player has no model on the board, though one could enter."""
    models = world.in_play(world.setup.info.player)
    return not any(m.at for m in models) and any(square_of(world, m) not in world.occupied for m in models)


concede_when_idle(rules, _stays_off_the_board, "stays off the board")


def action_phase(draft: Draft, side: str) -> None:
    draft.within(PHASE_SCOPE, later(_start_phase, side), clean_up=later(_end_phase, side))


def _start_phase(draft: Draft, side: str) -> None:
    for model in draft.in_play(side) if side == draft.setup.info.opponent and not draft.is_quick else ():
        # Who goes first depends on these.
        require(draft, "rules.melee_reach", "rules.diagonal", draft.stat_key(model, "ap"))
    draft.set(PHASE, side)
    title = "infiltration" if draft[INFILTRATING] else "action phase"
    draft.emit(PhaseStarted(side, f"{draft.setup.info.sides[side]}: {title}"))
    if needs_upkeep(draft) and not draft[INFILTRATING]:
        draft.reach(PHASE_START)
    draft.then(quick.play_phase if draft.is_quick else _choose_model, side)
    if not draft[INFILTRATING]:
        draft.reach(PHASE_END)


def _end_phase(draft: Draft, side: str) -> None:
    if not draft.is_quick:
        go_on_reaction_fire(draft, side)
    draft.set(PHASE, "")


def _choose_model(draft: Draft, side: str) -> None:
    def question(world: World) -> ModelOrders | None:
        is_players = side == world.setup.info.player
        more = (world.in_play(side) or cards.options(world, side)) if is_players else ready(world, side)
        return ModelOrders(world, side) if more else None

    if answer := draft.answer_to(question):
        _take_order(draft, side, Answer(answer.option, answer.by))


def _take_order(draft: Draft, side: str, answer: Answer) -> None:
    """Act on an answer that is given while no model is active."""
    if (option := answer.option).do == "end":
        return
    if option.do in cards.VERBS:
        draft.then(cards.use, side, option)
    else:
        draft.within(ACTIVATION_SCOPE, later(_activate, answer), clean_up=later(_deactivate, option.args[0]))
    draft.then(_next_model, side)


def _next_model(draft: Draft, side: str) -> None:
    """Take up an order that the player gave for another model, or for the phase, during the last activation."""
    if not (held := draft[move_commands.NEXT_ORDER]):
        draft.then(_choose_model, side)
        return
    draft.set(move_commands.NEXT_ORDER, ())
    _take_order(draft, side, Answer(Option.named(held[0]), held[1]))


def _activate(draft: Draft, answer: Answer) -> None:
    figure_id, has_an_order = answer.option.args[0], answer.option.do != "activate"
    if (figure := draft.figures[figure_id]).gone:
        return
    draft.emit(Activated(figure_id, draft.who(figure), figure.side))
    draft.mark(figure_id, reaction_fire=0, **{ACTIVATED: 1})
    if has_an_order:
        _carry_out_order(draft, answer)
    draft.then(_ask_orders, figure_id, not has_an_order)


def _deactivate(draft: Draft, figure_id: str) -> None:
    if spent := draft.figures[figure_id].mark(points.CP_SPENT):
        draft.emit(Noted(f"That cost {spent} CP."))
    draft.mark(figure_id, **{points.SPUN: 0, points.CP_SPENT: 0, points.FREE_SHOT: 0, points.WALKED: 0})
    deactivate(draft, figure_id)


def _ask_orders(draft: Draft, figure_id: str, first: bool = False) -> None:
    figure = draft.figures[figure_id]
    if figure.gone or not figure.mark(ACTIVATED):
        return
    if figure.side != draft.setup.info.player and not points.ap_left(draft, figure):
        if draft.replaced(OutOfAp(figure_id)):
            first = True
        if not first and not points.points_for(draft, figure, "melee") and points.FREE_SHOT not in figure.marks:
            return

    def question(world: World) -> ModelOrders | None:
        return None if world.figures[figure_id].gone else ModelOrders(world, figure.side, world.figures[figure_id])

    answer = draft.answer_to(question)
    if answer is None:
        return
    if (option := answer.option).do == "done":
        if figure.side == draft.setup.info.player or not draft.replaced(OutOfAp(figure_id)):
            return
    elif option.do in cards.VERBS:
        draft.then(cards.use, figure.side, option)
    elif option.do in ("end", "activate") or option.args[0] != figure_id:
        draft.set(move_commands.NEXT_ORDER, (option.name, answer.by))
        return
    else:
        _carry_out_order(draft, answer)
    draft.then(_ask_orders, figure_id)


def _carry_out_order(draft: Draft, answer: Answer) -> None:
    carry_out(
        draft, answer.option, is_report(draft, answer) and draft[PHASE] == draft.setup.info.player, move_commands.plan
    )
