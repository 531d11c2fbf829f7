"""The Operative Phase: the Operatives act in any order, until the player ends it."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Option, World, later
from opfor.engine.core.events import Activated, PhaseStarted
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import PHASE_SCOPE
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.action_tokens import SPENT, TOKENS
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, rules
from opfor.engine.games.flashpoint.rules.objectives import check_for_mission_end
from opfor.engine.games.flashpoint.rules.phases import quick
from opfor.engine.games.flashpoint.rules.phases.commands import Operations
from opfor.engine.games.flashpoint.rules.phases.enemies import resolve_shoves
from opfor.engine.games.flashpoint.rules.phases.journeys import choose_journey
from opfor.engine.games.flashpoint.rules.spawning import Pulled
from opfor.engine.games.flashpoint.rules.stealth import check_sight
from opfor.engine.tactics.actions import GO, Act
from opfor.engine.tactics.commands import END
from opfor.engine.tactics.executor import carry_out, deactivate, is_report
from opfor.engine.tactics.orders import unpacked
from opfor.engine.tactics.positions import needs_upkeep
from opfor.engine.tactics.stalling import concede_when_idle


def operative_phase(draft: Draft) -> None:
    draft.within(PHASE_SCOPE, later(_start), clean_up=later(_end))


def _start(draft: Draft) -> None:
    draft.set(PHASE, OPERATIVES)
    draft.emit(PhaseStarted(OPERATIVES, "Operative Phase"))
    if needs_upkeep(draft):
        draft.then(check_sight)
        draft.reach(core.OPERATIVE_PHASE)
    draft.then(quick.operative_phase if draft.is_quick else _ask)


def _ask(draft: Draft) -> None:
    check_for_mission_end(draft)
    if draft[core.INTERRUPTED]:  # left over from the last order
        draft.set(core.INTERRUPTED, False)
        draft.then(_ask)
        return
    answer = draft.answer_to(Operations)
    if answer is None or answer.option == END:
        return
    carry_out(draft, answer.option, is_report(draft, answer), _plan, finish=later(_order_over, answer.option.args[0]))
    draft.then(resolve_shoves)
    draft.then(_ask)


def _plan(draft: Draft, option: Option, reported: bool) -> Sequence[Act]:
    figure_id = option.args[0]
    acts = choose_journey(draft, figure_id, option.args[1], reported) if option.do == GO else unpacked(option)[0]
    draft.emit(Activated(figure_id, draft.who(draft.figures[figure_id]), OPERATIVES))
    return acts


def _order_over(draft: Draft, figure_id: str) -> None:
    if core.PASSING in (figure := draft.figures[figure_id]).marks:
        _step_out_from_under_the_tower(draft, figure)
    deactivate(draft, figure_id)


def _step_out_from_under_the_tower(draft: Draft, operative: Figure) -> None:
    """Move an Operative whose move was cut short under a tower, where it may not stop."""
    barred = draft.closed | moving.uncut_fences(draft)
    beside = (zone for zone, border in moving.ways(draft, operative.location).items() if border not in barred)
    zone = next((zone for zone in beside if zone not in core.marked(draft, "towers")), operative.location)
    draft.emit(Pulled(f"{draft.who(operative)} cannot stop under the tower: put it at {zone}.", RULING))
    draft.put(moving.moved_to(draft, operative, zone))


def _end(draft: Draft) -> None:
    for operative in draft.in_play(OPERATIVES):
        if not core.is_rider(operative) and (ways_in := moving.entrances(draft, operative)):
            draft.put(moving.moved_to(draft, operative, ways_in[0]))
            text = f"{draft.title(operative)} must enter in the first round: place it at {ways_in[0]}."
            draft.emit(Pulled(text, PRINTED))
        draft.mark(operative.id, **{core.STRIDE: 0, core.CAREFUL: 0})
        if not operative.marks.keys().isdisjoint(core.CONDITIONS) and draft.setting("conditions_end"):
            draft.mark(operative.id, **dict.fromkeys(core.CONDITIONS, 0))
    draft.set(PHASE, "")
    draft.reach(core.OPERATIVE_PHASE_END)
    draft.then(check_for_mission_end)


def _has_spent_nothing(world: World) -> bool:
    return not any(operative.mark(SPENT[token]) for operative in world.in_play(OPERATIVES) for token in TOKENS)


concede_when_idle(rules, _has_spent_nothing, "spends no Action token")


@rules.at(TURN_END, source=STAND_IN)
def tokens_are_refreshed(draft: Draft) -> None:
    for operative in draft.in_play(OPERATIVES):
        draft.mark(operative.id, **{SPENT[token]: 0 for token in TOKENS})
