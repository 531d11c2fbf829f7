"""Downing and reviving commandos, and the victory checks that count them."""

from opfor.engine.core import STAND_IN, Draft, Figure, Mode, World, declare_mark
from opfor.engine.core.events import Corrected, Killed, Noted
from opfor.engine.core.figures import DEAD, EXITED
from opfor.engine.core.rules import TURN_END
from opfor.engine.games.level7.rules import core
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, OVERSEER, rules
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.tactics import harm

FULL = declare_mark("full_vitality")
"""A downed commando's mark that keeps the Vitality it has when standing."""


def dead(world: World) -> int:
    return sum(commando.gone == DEAD for commando in core.squad(world))


def exited(world: World) -> int:
    return sum(commando.gone == EXITED for commando in core.squad(world))


def as_downed(world: World, commando: Figure) -> Figure:
    """Return a commando flipped to its downed card, which has a Vitality of its own."""
    down = commando._replace(marks={**commando.marks, DOWNED: 1, FULL: world.base(commando, "vitality")})
    return down._replace(stats={**down.stats, "vitality": core.stance(world, down)["vitality"]})


def revive(draft: Draft, commando: Figure) -> Figure:
    full = commando.mark(FULL) or draft.data[f"type.{commando.card}.vitality"]
    wounds = max(0, full - draft.setting("revived"))
    draft.update(commando.id, stats={**commando.stats, "vitality": full}, wounds=wounds)
    return draft.mark(commando.id, **{DOWNED: 0, FULL: 0})


@rules.instead(Killed, source=STAND_IN, setting="downed_first", quick=False)
def commandos_are_downed_first(draft: Draft, killed: Killed) -> bool:
    """Wounds that reach a commando's Vitality down it. It does nothing until revived, and dies of enough new wounds."""
    commando = draft.figures[killed.figure]
    if commando.side != COMMANDOS or DOWNED in commando.marks or harm.wounds_left(draft, commando) > 0:
        return False
    draft.put(as_downed(draft, commando)._replace(wounds=0))
    draft.emit(Noted(f"{killed.who} is downed.", STAND_IN))
    return True


@rules.on(Corrected, source=STAND_IN, quick=False)
def _follow_the_downed_markers(draft: Draft, corrected: Corrected) -> None:
    for commando in draft.on_board(COMMANDOS):
        if DOWNED in commando.marks and FULL not in commando.marks:
            draft.put(as_downed(draft, commando)._replace(wounds=0))
        elif FULL in commando.marks and DOWNED not in commando.marks:
            revive(draft, commando)


@rules.at(TURN_END, source=STAND_IN)
def nobody_is_left_standing(draft: Draft) -> None:
    """On screen or in a skirmish, the overseer wins if a round ends with every commando on the map downed."""
    concedes = draft.setup.mode is Mode.SCREEN or Level7Spec.of(draft).wants
    if not core.active(draft) and (concedes or not draft.on_board(COMMANDOS)):
        draft.finish(OVERSEER, "No commando is left standing.")


def check_escape(draft: Draft, *, everyone: bool = False) -> None:
    """End the game once half the squad is dead or more than half has exited. With `everyone`, all must exit."""
    size, out, lost = len(core.squad(draft)), exited(draft), dead(draft)
    if lost and (everyone or 2 * lost >= size):
        draft.finish(OVERSEER, "A commando is dead." if everyone else f"{lost} of the {size} commandos are dead.")
    elif out and (out == size if everyone else 2 * out > size):
        draft.finish(COMMANDOS, f"{out} of the {size} commandos have exited.")
