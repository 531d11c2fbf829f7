"""Reaction fire, with Out of Ammo."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from opfor.engine.core import PRINTED, PUBLIC, Draft, Figure, Option, World
from opfor.engine.core.events import Acted, Event, Noted
from opfor.engine.core.gate import if_confirmed
from opfor.engine.games.incursion.rules.attacks import (
    AMMO,
    BY_YOUR_CARDS,
    DEAD_ON_A_DOUBLE,
    Report,
    Reporter,
    Strength,
    attack,
    strength,
    what_happened,
)
from opfor.engine.games.incursion.rules.core import REACTION_FIRE, rules
from opfor.engine.games.incursion.rules.movement import draws_fire, shots_along
from opfor.engine.games.incursion.rules.sight import sees, visible_enemies, watchers
from opfor.engine.tactics import harm
from opfor.engine.tactics.actions import Act
from opfor.engine.tactics.outcomes import DEAD, MISS, Outcome

_MOVEMENT = ("enter", "stand", "move", "turn", "open", "close")

rules.note("A model with a gun that sees no enemy when its side's phase ends goes on reaction fire.", PUBLIC)


class Reacting(Event):
    """A reaction shot is about to be fired, unless a hook takes its place."""

    figure: str
    target: str


def go_on_reaction_fire(draft: Draft, side: str) -> None:
    ready = []
    for figure in draft.on_board(side):
        armed = draft.base(figure, "rof") and not draft.ban(figure, "react")
        watching = bool(armed) and not visible_enemies(draft, figure)
        draft.mark(figure.id, reaction_fire=int(watching))
        if watching:
            ready.append(draft.who(figure))
    if ready:
        draft.emit(Noted(f"On reaction fire: {', '.join(ready)}."))


def _firers(world: World, acted: Acted) -> list[Figure]:
    mover = world.standing(acted.figure)
    if not mover or (acted.do == "trample" and mover.at != acted.at):  # the step that followed its blow draws the shot
        return []
    return watchers(world, mover) if draws_fire(world, mover, acted.do) else []


@rules.on(Acted, source=PRINTED, when=_firers)
def reaction_fire(draft: Draft, acted: Acted) -> None:
    """A model on reaction fire shoots after each action that an enemy ends in its sight. On a double it is Out of
    Ammo: the hits stand, and its reaction fire ends."""
    for firer in _firers(draft, acted):
        draft.then(react, firer.id, acted)


def react(draft: Draft, firer_id: str, acted: Acted) -> None:
    firer, mover = draft.standing(firer_id), draft.standing(acted.figure)
    if not (firer and mover and firer.mark(REACTION_FIRE) and sees(draft, firer, mover.at)):
        return
    if not draft.replaced(Reacting(firer_id, mover.id)):
        fire(draft, firer_id, mover.id, acted.rest)


def fire(draft: Draft, firer_id: str, mover_id: str, rest: Sequence[Act] | None = None) -> None:
    """Fire one reaction shot. Given the `rest` of the move, a player with real dice may report on all of it."""

    def in_sight(world: World, mover: Figure) -> bool:
        return sees(world, world.figures[firer_id], mover.at)

    if attack(draft, firer_id, mover_id, "shoot", _report_move(rest), reaction=True, within=in_sight):
        run_out_of_ammo(draft, firer_id)


def run_out_of_ammo(draft: Draft, firer_id: str) -> None:
    firer = draft.mark(firer_id, reaction_fire=0)
    draft.emit(Noted(f"{draft.who(firer)} is Out of Ammo, and off reaction fire.", PRINTED))


def _where(squares: Sequence[str]) -> str:
    """Where some shots are fired, with each square named once: "2 at J11, 1 at J10"."""
    runs = [(square, len([*same])) for square, same in groupby(squares)]
    if 1 < len(runs) < len(squares):
        return ", ".join(f"{count} at {square}" for square, count in runs)
    return f"at {', then '.join(square for square, _ in runs)}"


def _report_move(rest: Sequence[Act] | None) -> Reporter:
    """Return a `Reporter` that asks once about every shot that the rest of a move will draw."""

    def report(world: World, firer: Figure, mover: Figure, power: Strength) -> Report:
        here = [other for other in watchers(world, mover) if other.id != firer.id and rest is not None]
        order = list(world.figures)
        shots = [(mover.location, f) for f in (firer, *here) if order.index(f.id) >= order.index(firer.id)]
        shots += shots_along(world, mover, list(takewhile(lambda act: act[0] in _MOVEMENT, rest or ())))
        firers = {shooter.id: shooter for _, shooter in shots}

        def needs(shooter: Figure) -> Strength:
            return if_confirmed(world, lambda w: strength(w, shooter, mover, "shoot", reaction=True)) or BY_YOUR_CARDS

        def until(index: int, result: str) -> tuple[Outcome, ...]:
            fired = enumerate(shots[: index + 1])
            return tuple((f.id, mover.id, result if n == index else MISS) for n, (_, f) in fired)

        outcomes = {Option("survived", label="no hit, no double"): until(len(shots), MISS)}
        for index, (square, _) in enumerate(shots):
            outcomes.setdefault(Option("died", (square,), label=f"killed at {square}"), until(index, DEAD))
        for index, (square, shooter) in enumerate(shots):
            for wounds in range(1, min(power.dice + 1, harm.wounds_left(world, mover))):
                hurt = Option("hit", (square, str(wounds)), label=f"took {wounds} at {square}, no double")
                outcomes.setdefault(hurt, until(index, str(wounds)))
            args, whose = ((square, shooter.id), f"{world.who(shooter)} ") if len(firers) > 1 else ((square,), "")
            if needs(shooter).dice > 1:
                empty = Option(AMMO, args, label=f"{whose}missed at {square} on a double")
                both = Option("double-kill", args, label=f"{whose}killed it at {square} on a double")
                outcomes.setdefault(empty, until(index, AMMO))
                outcomes.setdefault(both, until(index, DEAD_ON_A_DOUBLE))
        lines = []
        for shooter in firers.values():
            squares = [square for square, other in shots if other.id == shooter.id]
            count = f"up to {len(squares)} shots" if len(squares) > 1 else "1 shot"
            lines.append(f"{world.who(shooter)} has {count} ({needs(shooter)}): {_where(squares)}.")
        return Report(f"Reaction fire at {world.who(mover)}. {' '.join(lines)} {what_happened(world, mover)}", outcomes)

    return report
