"""Going on by today's rules with a game that was saved under the third edition's, from its last board."""

from collections.abc import Sequence
from itertools import takewhile

from opfor.engine.core import Draft, World, later
from opfor.engine.core.events import Warned
from opfor.engine.core.state import Step
from opfor.engine.core.steps import play_a_turn
from opfor.engine.core.trackers import PHASE, RESUME_AT
from opfor.engine.games.infinity.rules import core, deployment, mustering, pools, quick, roster, scoring, turns
from opfor.engine.tactics.positions import UNDER_WAY

_NEW_EDITION = (
    "This game began in the third edition, and goes on in N5. If an order was under way, it has ended: "
    "report what is left of it with 'wound' or 'put'."
)


def taking_up(turn: Sequence[World]) -> Step | None:
    """The step that goes on from the last of a turn's worlds. None before anyone has deployed or had a phase."""
    last = turn[-1]
    if not last.turn and not last[RESUME_AT]:
        return later(_finish_deploying) if any(last.on_board(side) for side in core.SIDES) else None
    if not any(world[PHASE] for world in turn if world.turn == last.turn and not world[RESUME_AT]):
        return None
    phase = takewhile(lambda world: world[PHASE] == last[PHASE] and world.turn == last.turn, reversed(turn))
    return later(_finish_the_round, any(map(_has_orders, phase)))


def _has_orders(world: World) -> bool:
    return bool(world[pools.ORDERS] or any(core.OWN_ORDERS in figure.marks for figure in world.on_board(world[PHASE])))


def _change_edition(draft: Draft) -> None:
    draft.emit(Warned(_NEW_EDITION))
    for side in core.SIDES:
        draft.set(pools.TOKENS[side], pools.COMMAND_TOKENS)
    for mine in core.of_type(draft, "mine"):
        marks = {core.MARKER: 0} if "discovered" in mine.marks else {}
        settled = draft.settle(mine._replace(marks=marks))
        draft.mark(settled.id, **settled.marks)


def _finish_the_round(draft: Draft, orders_are_counted: bool) -> None:
    _change_edition(draft)
    draft.set(UNDER_WAY, orders_are_counted and bool(draft[PHASE]))
    play_a_turn(draft, later(_play_the_rest, draft[PHASE]))


def _play_the_rest(draft: Draft, side: str) -> None:
    if side:
        turns.play_round(draft, skip_first=side != draft[turns.FIRST])


def _finish_deploying(draft: Draft) -> None:
    _change_edition(draft)
    for side in (draft[turns.FIRST], core.other(draft[turns.FIRST])):
        if not draft[pools.LIEUTENANT[side]]:
            draft.then(_deploy, side)
            draft.then(pools.name_a_lieutenant, side)
    draft.reach(core.DEPLOYED)
    draft.then(scoring.update_scores)
    play_a_turn(draft)


def _deploy(draft: Draft, side: str) -> None:
    if placed := [figure.id for figure in draft.on_board(side)]:
        if core.is_played_at_table(draft, side) or side == draft.setup.info.player:
            draft.then(deployment._ask_where, side, [] if draft.is_quick else placed)
        return
    for figure in draft.in_play(side):
        card = mustering.card_of_type(draft, figure.type) | {"title": figure.name, "waiting": roster.UNDEPLOYED}
        roster.note(draft, side, figure.id, **card)
        draft.forget(figure.id)
    draft.then(quick.deploy, side) if draft.is_quick else draft.then(deployment.deploy, side, False)
