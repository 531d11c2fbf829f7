"""Playing on from a position: what is worked out from the table, and what is asked."""

from opfor.engine.core import RULING, Draft
from opfor.engine.core.figures import EXITED
from opfor.engine.games.flashpoint.rules import actions, alarm, core, setting_up, threat
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, rules
from opfor.engine.games.flashpoint.rules.phases import enemy_phase
from opfor.engine.games.flashpoint.rules.spawning import DISPLAY, display
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.games.flashpoint.rules.threat import the_point_passes
from opfor.engine.tactics.positions import CATCH_UP, FILL_IN, a_figure, a_location, if_there, keep, list_of
from opfor.engine.tactics.settings import choose_setting

_SHOWN_BY_THE_TABLE = ("operatives", "mission_18_rounds")
"""The settings that only the set-up reads."""

keep(rules, core.LAST_SEEN, if_there(a_location))
keep(rules, actions.EXTRACTED)
keep(rules, enemy_phase.DONE, list_of(a_figure))


@rules.at(FILL_IN, source=RULING)
def _fill_in_the_alarm_and_extractions(draft: Draft) -> None:
    draft.set(alarm.SOUNDED, draft[core.ALARM])
    if draft[core.ALARM]:
        draft.set(core.CAMERAS, ())
    draft.set(actions.EXTRACTED, sum(f.side == OPERATIVES and f.gone == EXITED for f in draft.figures.values()))


@rules.at(CATCH_UP, source=RULING)
def _ask_for_the_settings(draft: Draft) -> None:
    usual = draft[DISPLAY] == tuple(display(draft))
    for name in FlashpointSpec.of(draft).asks:
        if name not in _SHOWN_BY_THE_TABLE:
            choose_setting(draft, name)
    for key, fact in setting_up.implied_facts(draft.data).items():
        draft.set_fact(key, fact)
    if usual:
        draft.set(DISPLAY, tuple(display(draft)))
    threat.fill_complications(draft)
    for card in threat.complications_in_play(draft):
        draft.take(threat.COMPLICATIONS.left, card)
    if not any(core.ON_POINT in figure.marks for figure in draft.figures.values()):
        the_point_passes(draft)
