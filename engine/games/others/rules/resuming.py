"""Playing on from a position: what is worked out from the table, and what is asked."""

from opfor.engine.core import RULING, Draft
from opfor.engine.core.data import Field
from opfor.engine.games.others.rules import actions, core, hero_turns, setting_up, sin_cards, track, upgrades
from opfor.engine.games.others.rules.core import rules
from opfor.engine.tactics.positions import CATCH_UP, FILL_IN, a_number, entry_of, keep, list_of

SET_UP_CHOICES = (
    *(tracker.name for tracker in (core.SIN, core.ACOLYTES, core.OBJECTIVES, sin_cards.HELD, upgrades.DISPLAY)),
    *("task", "to-clear", "to-kill"),
)

keep(rules, sin_cards.PLAYED, list_of(entry_of("card")))
keep(rules, upgrades.GONE, list_of(entry_of("card")))
keep(rules, actions.STEPS_TAKEN, a_number)
keep(rules, actions.ACTION_TAKEN, lambda value, _: Field("it", "switch").check(value))


@rules.at(FILL_IN, source=RULING)
def _fill_in_the_level_and_tokens(draft: Draft) -> None:
    draft.set(track.RESOLVED, draft[core.LEVEL])
    hero_turns.tokens_are_restored(draft)


@rules.at(CATCH_UP, source=RULING)
def _choose_the_sin_and_cards(draft: Draft) -> None:
    setting_up.choose_the_sin(draft)
    if upgrades.DISPLAY.name not in draft.values:
        draft.then(upgrades.refill)
