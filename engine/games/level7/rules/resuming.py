"""Playing on from a position: what is worked out from the table, and what is asked."""

from opfor.engine.core import RULING, Draft
from opfor.engine.core.gate import uses_own_box
from opfor.engine.games.level7.rules import actions, core, dashboard, doors, downed, enemies, rooms, spawning
from opfor.engine.games.level7.rules.core import rules
from opfor.engine.games.level7.rules.ground import Ground, grid
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.tactics.positions import (
    CATCH_UP,
    FILL_IN,
    a_figure,
    entry_of,
    if_there,
    keep,
    list_of,
    one_of,
    row_of,
)
from opfor.engine.tactics.settings import choose_setting

SET_UP_CHOICES = (spawning.ALTERNATES.name, dashboard.SWAPPED.name)

_DOORWAY = one_of("doorway", lambda world: doors.doorways(grid(world)))
keep(rules, doors.SHOWN, list_of(row_of(_DOORWAY, if_there(entry_of("door")))))
keep(rules, rooms.TURNED, list_of(list_of(entry_of("card"))))
keep(rules, spawning.RED_SIDE, list_of(one_of("place", lambda world: world.board.places)))
keep(rules, actions.ACTING, if_there(a_figure))
keep(rules, enemies.DONE, list_of(a_figure))
keep(rules, core.LEFT_BEHIND)


@rules.at(FILL_IN, source=RULING)
def _fill_in_the_rooms_and_timer(draft: Draft) -> None:
    ground = Ground(draft.with_values({rooms.HIDDEN.name: ()}))
    draft.set(rooms.HIDDEN, tuple(room for room in draft[rooms.HIDDEN] if not ground.place(room) & ground.revealed))
    core.the_timer_advances(draft)


@rules.at(CATCH_UP, source=RULING)
def _ask_for_the_mode(draft: Draft) -> None:
    if Level7Spec.of(draft).modes:
        choose_setting(draft, "difficulty")


@rules.at(CATCH_UP, source=RULING)
def _flip_the_downed_to_their_real_cards(draft: Draft) -> None:
    for commando in (one for one in draft.on_board(core.COMMANDOS) if core.DOWNED in one.marks and uses_own_box(draft)):
        standing = commando._replace(stats={k: v for k, v in commando.stats.items() if k != "vitality"})
        draft.put(downed.as_downed(draft, standing))
