"""What an option means, in any game: who acts, on whom, and where it ends."""

from collections.abc import Sequence
from typing import NamedTuple

from opfor.engine.core import Figure, Option, World
from opfor.engine.tactics.actions import GO, actions_in


class Meaning(NamedTuple):
    figure: Figure | None
    """The figure that acts, as it stands now."""
    target: Figure | None
    at: str | None
    """Where the figure ends or, if no figure acts, the location that the option names."""
    facing: str
    aim: str | None
    """Where the target stands, or a location that the figure aims at and does not go to."""
    odds: Sequence[float]
    """For an attack, the chance of no wound, one wound, and so on."""
    words: Sequence[str]
    """The arguments that are neither figures nor locations."""


def meaning_of(option: Option, world: World, side: str, asked: Figure | None) -> Meaning:
    """Read an option by what `side` knows of the world. `asked` is the figure that the question concerns."""
    named = world.figures.get(option.args[0]) if option.args else None
    figure = named if named and (named.side == side or named == asked) else asked
    at, facing = (figure.at, figure.facing) if figure else (None, "")
    target, aim, words = None, None, []
    odds: Sequence[float] = ()
    for part in (option, *option.then):
        is_its_own = bool(figure and part.args[:1] == (figure.id,))
        args = part.args[is_its_own:]
        for arg in args:
            if arg in world.figures:
                target = world.figures[arg]
            elif not world.board.has(arg):
                words.append(arg)
            elif part.do == GO or not figure:
                at = arg
            else:
                aim = arg
        if figure and is_its_own and (action := actions_in(world).get(part.do)) and bool(args) == bool(action.aim):
            posed, first = figure._replace(at=at, facing=facing), args[0] if args else ""
            if at and action.aim == "figure" and world.standing(first):
                odds = action.odds(world, posed, first) or odds
            at, facing = action.pose(world, posed, first)
    return Meaning(figure, target, at, facing, target.at if target else None if aim == at else aim, odds, words)
