"""Carrying out a move, a square at a time, and what a commando meets on the way."""

from collections.abc import Sequence
from itertools import groupby

from opfor.engine import harm
from opfor.engine.draft import Draft
from opfor.engine.events import Acted, Corrected, Event, Noted
from opfor.engine.games.level7 import attacks, core, downed
from opfor.engine.games.level7.core import COMMANDOS, rules
from opfor.engine.games.level7.ground import Ground
from opfor.engine.sources import PRINTED, PUBLIC, STAND_IN
from opfor.engine.trackers import PHASE
from opfor.engine.world import Figure, World
from opfor.maps.grid.pacing import Pace
from opfor.maps.grid.squares import heading

PERIL_DICE = 3

rules.note("Corrosive gas wounds an active commando who enters it, or starts a turn in it.", PUBLIC)
rules.note("A marker fills one space. A peril rolls three black dice against a commando who enters it.", STAND_IN)


def hazards(ground: Ground) -> int:
    return ground.bits.mask((*ground.world[core.GAS], *ground.world[core.PERILS]))


def walk(draft: Draft, figure: Figure, paces: Sequence[Pace]) -> None:
    at, was, met = figure.at, figure.footprint, list[str]()
    # A straight run is told as one, so that it is named by where it comes out of a squeeze.
    runs = [[*run] for _, run in groupby(paces, lambda pace: pace.way)]
    for pace, squeezing in ((pace, any(step.squeezed for step in run)) for run in runs for pace in run):
        # A squeezed base has no corner of its own to go by.
        lead = next((s for s in pace.squares if s not in was), pace.squares[0]) if pace.squeezed else pace.squares[0]
        draft.emit(Acted(figure.id, "move", lead, "", lead, heading(*pace.way) + ", squeezing," * squeezing, 1, at))
        met += [square for square in pace.squares if square not in was]
        at, was = lead, pace.squares
    moved = draft.put(figure._replace(at=was[0], covers=was[1:]))
    if moved.covers and paces:
        draft.emit(Noted(f"It now covers {moved.pose}."))
    if figure.side == COMMANDOS:
        if any(all(pace.way) for pace in paces):
            draft.mark(figure.id, **{core.DIAGONAL: 1})
        if not set(met).isdisjoint(draft[core.GAS]):
            draft.then(breathe_gas, figure.id)
        for _ in set(met).intersection(draft[core.PERILS]):
            draft.then(attacks.hazard, figure.id, PERIL_DICE, 0, "The peril")
        if draft.setting("exit_by"):
            draft.then(commandos_exit)


def breathe_gas(draft: Draft, commando_id: str) -> None:
    draft.emit(Noted(f"{draft.who(draft.figures[commando_id])} is in corrosive gas.", PUBLIC))
    downed.confirm_vitality(draft, commando_id)
    harm.wound(draft, commando_id, 1, "corrosive gas")


def is_at_the_exit(world: World, commando: Figure) -> bool:
    way_out, under = set(core.marked(world, world.setting("exit_by"))), set(commando.footprint)
    if world.setup.mission.spec.get("exit_completely"):
        return under <= way_out or (bool(way_out) and way_out <= under)
    return not under.isdisjoint(way_out)


@rules.on(Corrected, source=PRINTED, when=lambda world, _: world.setting("exit_by"))
def commandos_exit(draft: Draft, event: Event | None = None) -> None:
    for commando in core.active(draft):
        if is_at_the_exit(draft, commando):
            if draft[PHASE] != core.OVERSEER:  # which has collected it already
                draft.add(core.LEFT_BEHIND, commando.mark(core.ADRENALINE))
            draft.emit(Noted(f"{draft.who(commando)} has exited: take the figure off the map.", PRINTED))
            harm.leave(draft, commando.id)
