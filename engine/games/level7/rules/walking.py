"""Carrying out a move, a square at a time, and the gas, perils and exit that a figure meets on the way."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, Draft, Figure, World
from opfor.engine.core.events import Acted, Corrected, Event, Noted
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.level7.rules import attacks, core
from opfor.engine.games.level7.rules.core import COMMANDOS, rules
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.tactics import harm
from opfor.maps.grid.reach import RouteStep
from opfor.maps.grid.squares import heading

PERIL_DICE = 3
HARM_ENEMIES = "hazards_harm_enemies"

rules.note("Corrosive gas wounds an active commando who enters it, or starts a turn in it.", PUBLIC)
rules.note(
    "A marker fills one space. A peril rolls three black dice against a figure that enters it. Gas and perils harm "
    "enemies too, and take effect on the way: a figure that they fell goes no further.",
    STAND_IN,
)


def hazards(ground: Ground) -> int:
    return ground.bits.mask((*ground.world[core.GAS], *ground.world[core.PERILS]))


def enemy_route(ground: Ground, enemy: Figure, square: str) -> list[RouteStep]:
    """An enemy's way to a square: round gas and perils, if its Speed allows that."""
    speed, goal = core.speed(ground.world, enemy), ground.under(ground.moved(enemy, square))
    avoiding = hazards(ground) & ~goal & ~ground.under(enemy) if ground.world.setting(HARM_ENEMIES) else 0
    wary = ground.reach(enemy, speed, avoiding).route(square) if avoiding else []
    return wary or ground.reach(enemy, speed).route(square) or ground.reach(enemy, 99).route(square)


class HazardsMet(NamedTuple):
    """The hazards on a route: how often it enters gas, and how many perils it enters."""

    gas: int
    perils: int


def hazards_met(world: World, figure: Figure, paces: Sequence[RouteStep]) -> HazardsMet:
    """The hazards that a figure meets on some paces. A step from gas into more gas does not count."""
    gas, perils = set(world[core.GAS]), set(world[core.PERILS])
    steps = list(pairwise([figure.footprint, *(pace.squares for pace in paces)])) if gas or perils else []
    return HazardsMet(
        sum(gas.isdisjoint(before) and not gas.isdisjoint(after) for before, after in steps),
        sum(len(perils.intersection(after).difference(before)) for before, after in steps),
    )


def _first_stop(world: World, figure: Figure, paces: Sequence[RouteStep]) -> int:
    """The number of paces before something happens to a figure. It pauses only where it has room to stand."""
    exits = figure.side == COMMANDOS and world.setting("exit_by")
    for count, pace in enumerate(paces if exits or world[core.GAS] or world[core.PERILS] else (), 1):
        there = figure._replace(at=pace.squares[0], covers=pace.squares[1:])
        if exits and not pace.squeezed and is_at_the_exit(world, there):
            return count
        crowded = pace.squeezed or any(other.id != figure.id for at in pace.squares for other in world.at(at))
        if not crowded and any(hazards_met(world, figure, paces[:count])):
            return count
    return len(paces)


def walk(draft: Draft, figure: Figure, paces: Sequence[RouteStep]) -> None:
    paces, rest = paces[: (count := _first_stop(draft, figure, paces))], tuple(paces[count:])
    at, was = figure.at, figure.footprint
    # A straight run is told as one. A squeezed base is on no space of its own, so no space is named for it.
    runs = [[*run] for _, run in groupby(paces, lambda pace: pace.way)]
    for pace, squeezing in ((pace, any(step.squeezed for step in run)) for run in runs for pace in run):
        lead = next((s for s in pace.squares if s not in was), pace.squares[0]) if pace.squeezed else pace.squares[0]
        way = heading(*pace.way) + " (squeezing)" * squeezing
        draft.emit(Acted(figure.id, "move", lead, "", lead, way, 1, at, passing=pace.squeezed))
        at, was = lead, pace.squares
    moved = draft.put(figure._replace(at=was[0], covers=was[1:]))
    if moved.covers and paces:
        draft.emit(Noted(f"It now covers {moved.pose}."))
    if figure.side == COMMANDOS and any(all(pace.way) for pace in paces):
        draft.mark(figure.id, **{core.DIAGONAL: 1})
    if any(met := hazards_met(draft, figure, paces)):
        draft.then(_apply_hazards, figure.id, met)
    if figure.side == COMMANDOS and draft.setting("exit_by"):
        draft.then(commandos_exit)
    if rest:
        draft.then(_walk_on, figure.id, moved.location, rest)


def _walk_on(draft: Draft, figure_id: str, start: str, paces: Sequence[RouteStep]) -> None:
    if (figure := draft.standing(figure_id)) and figure.at == start and core.DOWNED not in figure.marks:
        walk(draft, figure, paces)


def _apply_hazards(draft: Draft, figure_id: str, met: HazardsMet) -> None:
    if draft.figures[figure_id].side != COMMANDOS and not draft.setting(HARM_ENEMIES):
        return
    for _ in range(met.gas):
        draft.then(breathe_gas, figure_id)
    for _ in range(met.perils):
        draft.then(attacks.hazard, figure_id, PERIL_DICE, 0, "The peril")


def breathe_gas(draft: Draft, figure_id: str) -> None:
    if (figure := draft.standing(figure_id)) and core.DOWNED not in figure.marks:
        source = PUBLIC if figure.side == COMMANDOS else draft.data.source(f"rules.{HARM_ENEMIES}")
        draft.emit(Noted(f"{draft.who(figure)} is in corrosive gas.", source))
        harm.wound(draft, figure_id, 1, "corrosive gas")


def is_at_the_exit(world: World, commando: Figure) -> bool:
    way_out, under = set(core.marked(world, world.setting("exit_by"))), set(commando.footprint)
    if Level7Spec.of(world).exit_completely:
        return under <= way_out or (bool(way_out) and way_out <= under)
    return not under.isdisjoint(way_out)


@rules.on(Corrected, source=PRINTED, when=lambda world, _: world.setting("exit_by"), quick=False)
def commandos_exit(draft: Draft, event: Event | None = None) -> None:
    for commando in core.active(draft):
        if is_at_the_exit(draft, commando):
            if draft[PHASE] != core.OVERSEER:  # which has collected it already
                draft.add(core.LEFT_BEHIND, commando.mark(core.ADRENALINE))
            draft.emit(Noted(f"{draft.who(commando)} has exited: take the figure off the map.", PRINTED))
            harm.leave(draft, commando.id)
