"""The constants, trackers and small helpers that all of Incursion's rules share."""

from collections.abc import Callable
from operator import attrgetter

from opfor.engine.core import Figure, Rules, Tracker, World
from opfor.engine.core.figures import ACTIVATED as ACTIVATED
from opfor.engine.core.trackers import Area, Counter, Flag, Names
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.maps.grid.board import GridBoard

ALLIES, GERMANS = "allies", "germans"

rules, cinematic = Rules(), Rules()
"""The rules of every mission, and the rules that the solitaire ("cinematic") missions add. See also `two_player`."""

REINFORCEMENTS, PHASE_START = "reinforcements", "phase start"
"""Moments: after turn bidding, and as each side's action phase begins."""
PHASE_END = "phase end"
"""A moment: a side has given its last order, and its models are about to go on reaction fire."""

STEPS = "force", "entries", "placing", "bid", "acting", "response", "choose"
"""The kinds of decision that a side makes in a two-player mission, besides each model's orders."""
FORCE, ENTRIES, PLACING, BID, ACTING, RESPONSE, CHOOSE = STEPS

CP = rules.track(Counter("cp", label="CP"))
ENEMY_CP = Counter("enemy-cp", label="Enemy CP")
INTELLIGENCE_USED = rules.track(Flag("intelligence-used", label="Allied Intelligence used"))
INFILTRATING = Flag("infiltrating")
"""True during the free action phase that Infiltration gives."""
CP_SET_ASIDE = Tracker[tuple[tuple[str, int], ...]]("cp-set-aside", ())
"""During Infiltration: each counter of CP that has been emptied for it, and what it held."""
INFILTRATED = "infiltrated"
"""A moment: a side's free action phase is over."""
HAND = cinematic.track(Names("hand", label="Hand", among=lambda world: world.data.entries("card")))
DUE = rules.track(Names("due", label="Due to arrive", among=lambda world: world.data.entries("type")))

REACTION_FIRE, PRONE = "reaction_fire", "prone"
KNOCKED_DOWN, HARPOONED = "knocked_down", "harpooned"
"""A model that is knocked down blocks no sight, but unlike a prone one it still fills its square."""
MARKS = {
    REACTION_FIRE: "on reaction fire",
    PRONE: "prone",
    ACTIVATED: "has acted",
    KNOCKED_DOWN: "knocked down",
    HARPOONED: "harpooned",
}
TUNNEL = Area("tunnel", label="Hidden Tunnel", mark="+t")
"""The squares on which the Hidden Tunnel card has opened a German entry."""


grid: Callable[[World], GridBoard] = attrgetter("board")


def is_two_player(world: World) -> bool:
    """True for a two-player mission, in which both sides have CP and a hand."""
    return bool(IncursionSpec.of(world).muster)


def is_zombie(figure: Figure) -> bool:
    """True for a Sturmzombie or a Bomberzombie. The book never calls a Blitzhund a zombie."""
    return figure.type in ("sturmzombie", "bomberzombie")


def is_lost(world: World, kind: str) -> bool:
    """True if a model of a type has died or left the board."""
    return any(figure.type == kind and figure.gone for figure in world.figures.values())


def has_no_facing(figure: Figure) -> bool:
    """True for a face-down marker, which never turns, and has every square beside it ahead of it."""
    return bool(figure.at) and not figure.facing


def rival(world: World, side: str) -> str:
    info = world.setup.info
    return info.opponent if side == info.player else info.player


def subject_for(world: World, side: str) -> str:
    """A side as the subject of a sentence: "You", or "The Germans"."""
    return "You" if side == world.setup.info.player else f"The {world.setup.info.sides[side]}"


def hand_of(world: World, side: str) -> tuple[str, ...]:
    if is_two_player(world):
        return tuple(world.values.get(f"hand-{side}", ()))
    return world[HAND] if side == world.setup.info.player else ()


OFF = "off"
"""The destination of a model that leaves the board."""
