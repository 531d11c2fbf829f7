"""Flee or Die's Data Boxes. One is a mark on the trooper that carries it, or a marker while it lies on the table."""

from collections.abc import Iterable

from opfor.engine.core import PRINTED, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.games.infinity.rules import core, directions, moving, setting_up
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.states import Downed

rules = Rules()

KINDS = MAIN, SECONDARY = "main-box", "secondary-box"
"""The markers' types."""
MARKS = {MAIN: "main_box", SECONDARY: "secondary_box"}
TAKE = "take"


def box_of(figure: Figure) -> str:
    """The kind of Data Box that a trooper carries or that a marker is, or ""."""
    return next((kind for kind, mark in MARKS.items() if mark in figure.marks or figure.type == kind), "")


def retrieved(world: World, side: str, kind: str) -> int:
    models = (trooper for trooper in core.troopers(world, side) if not core.is_marker(trooper))
    return sum(core.is_able(model) and box_of(model) == kind for model in models)


def _title(world: World, kind: str) -> str:
    return str(world.data[f"type.{kind}.name"])


def put_down(draft: Draft, kind: str, by: Figure) -> None:
    """Place a Data Box marker in base contact with a figure."""
    number = next(n for n in range(1, len(draft.figures) + 2) if f"{kind}-{n}" not in draft.figures)
    box_id, name = f"{kind}-{number}", f"{_title(draft, kind)} ({number})"
    if kind == MAIN and MAIN not in draft.figures:
        box_id, name = MAIN, _title(draft, kind)
    box = setting_up.place_neutral(draft, kind, by.location, box_id, name)
    if not draft.is_quick:
        box = draft.update(box_id, at=next(iter(moving.beside(draft, box, by)), by.at))
    directions.announce(draft, box, f"in contact with {draft.who(by)}")


@rules.action
class Take(Task):
    """Any trooper in contact takes a Data Box with a Short Skill: from the table, a friend, or an immobilized enemy.
    Nobody carries two."""

    name, source, specialists_only, help = TAKE, PRINTED, False, "take a Data Box, or the one that a trooper carries"
    wip_modifier, is_personal, does = AUTOMATIC, True, "takes {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [other.id for other in world.on_board() if other.id != figure.id and box_of(other)]

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        if box_of(figure):
            return "it carries a Data Box already"
        return "an enemy has hold of it" if thing.side == core.other(figure.side) and core.is_able(thing) else None

    def words(self, world: World, figure: Figure, target: str) -> str:
        thing = world.figures[target]
        return f"picks up {world.who(thing)}" if thing.type in KINDS else f"takes the Data Box from {world.who(thing)}"

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        kind = box_of(thing)
        if thing.type in KINDS:
            draft.forget(thing.id)
        else:
            draft.mark(thing.id, **{MARKS[kind]: 0})
        draft.mark(figure.id, **{MARKS[kind]: 1})
        draft.emit(Noted(f"{draft.who(figure)} now carries the {_title(draft, kind)}.", PRINTED))


def _drop(draft: Draft, trooper: Figure) -> None:
    if trooper.at and trooper.type not in KINDS and (kind := box_of(trooper)):
        draft.mark(trooper.id, **{MARKS[kind]: 0})
        draft.emit(Noted(f"{draft.who(trooper)} drops the {_title(draft, kind)}.", PRINTED))
        put_down(draft, kind, trooper)


@rules.on(Downed, Corrected, source=PRINTED)
def the_fallen_drop_their_boxes(draft: Draft, event: Event) -> None:
    """A carrier that falls unconscious or dies leaves its Data Box on the table."""
    for figure in draft.on_board():
        if core.is_null(figure):
            _drop(draft, figure)


@rules.instead(Killed, source=PRINTED)
def _the_dead_drop_their_boxes(draft: Draft, killed: Killed) -> bool:
    # Afterwards its marks would be gone.
    _drop(draft, draft.figures[killed.figure])
    return False
