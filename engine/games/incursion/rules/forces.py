"""Setting out a mission's force, bringing in reinforcements, and losing the last model."""

from collections.abc import Sequence

import networkx as nx

from opfor.engine.content.forces import comrades, force_of, names_of
from opfor.engine.content.mission_spec import Member
from opfor.engine.core import PRINTED, RULING, Draft, World
from opfor.engine.core.data import Data
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.figures import DEAD
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Counter
from opfor.engine.games.incursion.rules.core import DUE, REINFORCEMENTS, cinematic, grid
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE, Budget, Deployment, Force
from opfor.engine.games.incursion.rules.movement import steps_to_squares
from opfor.engine.games.incursion.rules.points import ARRIVED
from opfor.engine.games.incursion.rules.spec import IncursionSpec, Purchase
from opfor.engine.tactics.picking import pick_by_die
from opfor.engine.tactics.reports import bring
from opfor.maps.errors import InputError
from opfor.maps.grid.squares import FACINGS, relative
from opfor.maps.names import slug

ZOMBIES_BOUGHT = Counter("zombies-bought")
_RANK_AND_FILE = ("ape-grunt", "commando", ZOMBIE)
"""The types that no mission depends on, so that any own model of their side may start in place of one."""


class Arriving(Event):
    """Models of these types need entries. A mission's `instead` hook may assign them itself, with `arrive`."""

    kinds: tuple[str, ...]


@cinematic.at(SET_UP, source=PRINTED)
def set_out_force(draft: Draft) -> None:
    for member in force_of(draft):
        for _ in range(member.copies):
            draft.then(set_out, member)
    if budget := IncursionSpec.of(draft).budget:
        draft.then(_buy_force, budget)


def set_out(draft: Draft, member: Member) -> None:
    if member.entry:
        entry = choose_entries(draft, [member.name or draft.data[f"type.{member.type}.name"]], member.entry)[0]
        figure = draft.spawn(member.type, entry=entry, id=member.id, name=member.name)
    elif draft.is_quick:
        figure = draft.spawn(member.type, at=draft.place(member.at)[0], id=member.id, name=member.name)
    else:
        free = [square for square in draft.place(member.at) if square not in draft.occupied]
        if not free and draft.data.under(f"type.{member.type}").get("joins"):
            nearest = nx.single_source_shortest_path_length(draft.board.graph, draft.place(member.at)[0])
            free = [square for square in nearest if square not in draft.occupied]
        if not free:
            raise InputError(f"the place {member.at!r} has too few squares for the models that start there.")
        facing = starting_facing(draft, free[0], member.facing)
        figure = draft.spawn(member.type, at=free[0], facing=facing, id=member.id, name=member.name)
    draft.update(figure.id, wounds=member.wounds, stats={**figure.stats, **member.stats}, marks=member.marks)


def replaceable(spec: IncursionSpec, data: Data, kind: str) -> dict[str, str]:
    """What an own type may take the place of in a cinematic mission: one named model, or all of the type it is like."""
    like = data.behaves_as("type", kind)
    named = (member for member in comrades(data, spec.force, kind) if member.id)
    found = {member.id: member.name for member in named if member.type in (like, *_RANK_AND_FILE)}
    is_bought = spec.budget and like in spec.budget.types
    return names_of(data, "type", [like] * (like in spec.roster and not is_bought)) | found


def starting_facing(world: World, square: str, toward: str = "") -> str:
    """The facing of a model set down on a square: `toward` a place, or else the way that shows it most."""
    board = grid(world)
    if toward:
        offsets = [board.offset(square, other) for other in world.place(toward) if other in board.xy]
        return max(FACINGS, key=lambda way: sum(relative(way, *offset)[0] for offset in offsets))
    seen = [board.offset(square, other) for other in board.xy if board.sees(square, other)]
    return max(FACINGS, key=lambda way: sum(relative(way, *offset)[0] > 0 for offset in seen))


def _buy_force(draft: Draft, budget: Purchase) -> None:
    own = (kind for kind in draft.data.owners("type") if draft.data.behaves_as("type", kind) in budget.types)
    kinds = draft.ask(Force, draft.setup.info.player, Budget(budget.rp, [*budget.types, *own], budget.suggested)).args
    draft.set(ZOMBIES_BOUGHT, kinds.count(ZOMBIE))
    for index, kind in enumerate(kinds):
        if kind != ZOMBIE:
            name = name_for(draft, kind, kinds[: index + 1].count(kind))
            draft.then(set_out, Member(type=kind, id=slug(name), name=name, entry=budget.entry))


def name_for(world: World, kind: str, number: int) -> str:
    """The name of a type's model with that number, such as "Grunt 2". A unique model has no number."""
    line = world.data.under(f"type.{kind}")
    short: str = line["name"].removeprefix("APE ")
    return short if line.get("limit") == 1 and number == 1 else f"{short} {number}"


def choose_entries(draft: Draft, names: Sequence[str], pattern: str, also: Sequence[str] = ()) -> Sequence[str]:
    """Ask the player for each model's entry, among the places that match a pattern. Quick play need not know."""
    if draft.is_quick and "*" in pattern:
        return ["any of your entries"] * len(names)
    among = [*sorted(draft.places(pattern)), *also]
    if len(among) <= 1:
        return (among or [pattern]) * len(names)
    return draft.ask(Deployment, draft.setup.info.player, names, among).args


def entries(world: World, pattern: str = "entry-*") -> list[str]:
    """The entries that match a pattern, in numerical order."""
    return sorted(world.places(pattern), key=lambda name: (len(name), name))


def has_a_miniature(draft: Draft, kind: str) -> bool:
    """True if the player's box has one more of a type. If not, the player is told."""
    boxed = draft.data.under(f"type.{kind}").get("miniatures")
    if boxed and sum(draft.kind(figure) == kind for figure in draft.in_play()) >= boxed:
        source = draft.data.source(f"type.{kind}.miniatures")
        draft.emit(Noted(f"No {draft.data[f'type.{kind}.name']} miniature is left, so one does not arrive.", source))
        return False
    return True


def arrive(draft: Draft, kind: str, entry: str) -> None:
    """Put a new model at an entry, unless the player's box has no miniature left for it."""
    if has_a_miniature(draft, kind := draft.data.in_use("type", kind)):
        draft.mark(draft.spawn(kind, entry=entry).id, **{ARRIVED: 1})


def appear(draft: Draft, kind: str, place: str) -> None:
    """Stand a new model in a place, or as near to it as there is room."""
    if not has_a_miniature(draft, kind := draft.data.in_use("type", kind)):
        return
    if draft.is_quick:
        bring(draft, kind, draft.place(place)[0])
        return
    steps = steps_to_squares(draft, draft.place(place))
    if square := min((at for at in steps if at not in draft.occupied), key=steps.__getitem__, default=None):
        draft.spawn(kind, at=square, facing=starting_facing(draft, square))


def arrive_at_random(draft: Draft, kinds: Sequence[str], among: Sequence[str] = ()) -> None:
    names, printed = among or entries(draft), draft.board.rolls
    faces = [printed[name] for name in names] if all(printed.get(name) for name in names) else None
    labels = [draft.setup.info.place_label(name) for name in names]
    for kind in dict.fromkeys(kinds):
        purpose = f"where each {draft.data.stats[draft.data.in_use('type', kind)]['name']} enters"
        for index in sorted(pick_by_die(draft, purpose, labels, kinds.count(kind), faces)):
            arrive(draft, kind, names[index])


@cinematic.at(REINFORCEMENTS, source=PRINTED)
def reinforce(draft: Draft) -> None:
    kinds = (*[ZOMBIE] * (draft.setting("arrivals") + draft[ZOMBIES_BOUGHT]), *draft[DUE])
    draft.set(DUE, ())
    if kinds and not draft.replaced(Arriving(kinds)):
        arrive_at_random(draft, kinds)


@cinematic.on(Killed, Corrected, source=RULING)
def wiped_out(draft: Draft, event: Event) -> None:
    """You lose as soon as you can no longer win."""
    info = draft.setup.info
    if draft.turn and all(figure.gone == DEAD for figure in draft.figures.values() if figure.side == info.player):
        draft.finish(info.opponent, "Every one of your models is dead.")
