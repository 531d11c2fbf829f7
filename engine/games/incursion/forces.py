"""Setting out a mission's force, bringing in reinforcements, and losing the last model."""

from collections.abc import Sequence
from dataclasses import dataclass

from opfor.engine.dice import cast_lots
from opfor.engine.draft import Draft
from opfor.engine.events import Corrected, Event, Killed, Noted
from opfor.engine.games.incursion.core import DUE, REINFORCEMENTS, grid, rules
from opfor.engine.games.incursion.points import ARRIVED
from opfor.engine.rules import SET_UP
from opfor.engine.sources import PRINTED, RULING, YOURS
from opfor.engine.world import DEAD, World
from opfor.maps.errors import InputError


@dataclass(frozen=True, slots=True)
class Arriving(Event):
    """These types of model need entries. A mission's hook may assign them in its own way, with `arrive`."""

    kinds: tuple[str, ...]


@rules.at(SET_UP, source=PRINTED)
def set_out_force(draft: Draft) -> None:
    for member in draft.setup.mission.force:
        if member.entry:
            figure = draft.spawn(member.type, entry=member.entry, id=member.id, name=member.name)
        else:
            free = [square for square in draft.place(member.at) if square not in draft.occupied]
            if not free:
                raise InputError(f"the place {member.at!r} has too few squares for the models that start there.")
            facing = member.facing or grid(draft).inward(free[0])
            figure = draft.spawn(member.type, at=free[0], facing=facing, id=member.id, name=member.name)
        draft.update(figure.id, wounds=member.wounds, stats=member.stats, marks=member.marks)


def entries(world: World) -> list[str]:
    return sorted(world.places("entry-*"), key=lambda name: (len(name), name))


def arrive(draft: Draft, kind: str, entry: str) -> None:
    """A model comes to an entry, unless the owner's box has no miniature left for it."""
    boxed = draft.data.table(f"type.{kind}").get("miniatures")
    if boxed and sum(figure.type == kind for figure in draft.in_play()) >= boxed:
        draft.emit(Noted(f"No {draft.data[f'type.{kind}.name']} miniature is left, so one does not arrive.", YOURS))
    else:
        draft.mark(draft.spawn(kind, entry=entry).id, **{ARRIVED: 1})


def arrive_at_random(draft: Draft, kinds: Sequence[str], among: Sequence[str] = ()) -> None:
    names, printed = among or entries(draft), draft.board.rolls
    faces = [printed[name] for name in names] if all(printed.get(name) for name in names) else None
    labels = [draft.setup.sheet.place_label(name) for name in names]
    for kind in dict.fromkeys(kinds):
        purpose = f"where each {draft.data[f'type.{kind}.name']} enters"
        for index in sorted(cast_lots(draft, purpose, labels, kinds.count(kind), faces)):
            arrive(draft, kind, names[index])


@rules.at(REINFORCEMENTS, source=PRINTED)
def reinforce(draft: Draft) -> None:
    kinds = (*["sturmzombie"] * draft.setting("arrivals"), *draft[DUE])
    draft.set(DUE, ())
    if kinds and not draft.replaced(Arriving(kinds)):
        arrive_at_random(draft, kinds)


@rules.on(Killed, Corrected, source=RULING)
def wiped_out(draft: Draft, event: Event) -> None:
    """You lose as soon as you can no longer win."""
    sheet = draft.setup.sheet
    if draft.turn and all(figure.gone == DEAD for figure in draft.figures.values() if figure.side == sheet.player):
        draft.finish(sheet.opponent, "Every one of your models is dead.")
