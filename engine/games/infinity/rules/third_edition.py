"""Going on by today's rules with a game that was saved under the third edition's, from its last board."""

from collections.abc import Sequence
from itertools import takewhile

from opfor.engine.core import Choose, Draft, Option, World, later
from opfor.engine.core.events import Warned
from opfor.engine.core.state import Step
from opfor.engine.core.steps import play_a_turn
from opfor.engine.core.trackers import PHASE, RESUME_AT
from opfor.engine.games.infinity.rules import core, deployment_phase, mustering, pools, quick, roster, scoring, turns
from opfor.engine.tactics.positions import UNDER_WAY

_GO_ON = Option("next", label="go on")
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


def _finish_the_round(draft: Draft, orders_are_counted: bool) -> None:
    _change_edition(draft)
    if draft[PHASE] == draft.setup.info.opponent:  # the player may have to mend the board before the enemy goes on
        prompt = "It is the enemy's turn. Check your table, and then go on."
        draft.ask(Choose("new edition", draft.setup.info.player, prompt, [_GO_ON], default=_GO_ON))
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
        if not draft.is_quick and (side == draft.setup.info.player or side in draft[core.PEOPLE]):
            draft.then(deployment_phase.ask_where, side, placed)
        return
    for figure in draft.in_play(side):
        card = mustering.card_of_type(draft, figure.type) | {"title": figure.name, "waiting": roster.UNDEPLOYED}
        roster.note(draft, side, figure.id, **card)
        draft.forget(figure.id)
    draft.then(quick.deploy, side) if draft.is_quick else draft.then(deployment_phase.deploy, side, False)
