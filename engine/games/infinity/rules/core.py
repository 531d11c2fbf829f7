"""The names that all of Infinity's rules share."""

from typing import cast

from opfor.engine.core.draft import Draft
from opfor.engine.core.figures import NEUTRAL, Figure
from opfor.engine.core.rules import Rules
from opfor.engine.core.setup import Mode
from opfor.engine.core.trackers import Names
from opfor.engine.core.world import World
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.maps.table import parts
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import Point

SIDES = SIDE_A, SIDE_B = "side-a", "side-b"
"""Side A deploys along the south edge, and Side B along the north."""

rules = Rules()

DEPLOYED, PLAYER_TURN, PLAYER_TURN_END = "deployed", "player turn", "player turn end"
"""Moments: both sides have deployed; a player's turn is about to start; it is ending. `PHASE` holds that side."""
STEPS = CHOOSE, DEPLOY, FIRST, SECOND, ARO, DODGE = "choose", "deploy", "first", "second", "aro", "dodge"
"""The kinds of decision that a side makes."""
ROUNDS, DEPTH, CONTACT = 3, 12, 0.25
"""`CONTACT` is the gap, in inches, within which bases count as touching."""

UNCONSCIOUS, IMMOBILIZED, OWN_ORDERS = "unconscious", "immobilized", "own_orders"
MARKS = {UNCONSCIOUS: "unconscious", IMMOBILIZED: "immobilized", OWN_ORDERS: "order of its own"}
PROP, CIVILIAN = "prop", "civilian"
"""The `role` of a neutral type. One with no role is armed, and reacts to both sides."""
SPECIALISTS = ("hacker", "doctor", "engineer", "observer", "chain-of-command", "operative")
"""Unless a mission lists its own `specialists`."""

ACHIEVED = {
    side: rules.track(
        Names(
            f"done-{side[-1]}",
            label=f"Side {side[-1].upper()} has done",
            among=lambda w: list(InfinitySpec.of(w).deeds),
        )
    )
    for side in SIDES
}
"""What each side has done, of its mission's `deeds`."""
PEOPLE = Names("people")
"""The sides that a person deployed, which is both when OpFor runs only the neutrals."""


def table(world: World) -> TableBoard:
    return cast(TableBoard, world.board)


def other(side: str) -> str:
    return SIDE_B if side == SIDE_A else SIDE_A


def label(world: World, side: str) -> str:
    return world.setup.info.sides[side]


def reports(world: World, side: str) -> bool:
    """Whether a person plays the side at a real table, so that their word counts over ours."""
    return world.setup.mode is Mode.TABLE and (side == world.setup.info.player or side in world[PEOPLE])


def has(world: World, side: str, deed: str) -> bool:
    return side in ACHIEVED and deed in world[ACHIEVED[side]]


def grant(draft: Draft, side: str, deed: str) -> None:
    if not has(draft, side, deed):
        draft.append(ACHIEVED[side], deed)


def point(figure: Figure) -> Point:
    return parts.xy(figure.at or "0,0")


def radius(world: World, figure: Figure) -> float:
    return parts.radius(world.base(figure, "base"))


def gap(world: World, one: Figure, two: Figure) -> float:
    """Edge to edge, in inches."""
    return parts.apart(one.at or "0,0", two.at or "0,0") - radius(world, one) - radius(world, two)


def in_contact(world: World, one: Figure, two: Figure) -> bool:
    return bool(one.at and two.at) and one.id != two.id and gap(world, one, two) <= CONTACT


def role(world: World, figure: Figure) -> str:
    return str(world.base(figure, "role") or "")


def troopers(world: World, side: str | None = None) -> list[Figure]:
    """A side's, or both sides', on the table and not unconscious."""
    return [f for f in world.on_board(side) if f.side != NEUTRAL and UNCONSCIOUS not in f.marks]


def force(world: World, side: str) -> list[Figure]:
    """Everyone that it began with."""
    return [figure for figure in world.figures.values() if figure.side == side]


def has_structure(world: World, figure: Figure) -> bool:
    """Whether it has STR in place of Wounds, as a Remote and a TAG have."""
    return bool(world.base(figure, "remote") or world.base(figure, "structure"))


def is_null(figure: Figure) -> bool:
    return figure.gone == "dead" or UNCONSCIOUS in figure.marks


def is_able(figure: Figure) -> bool:
    return bool(figure.at) and UNCONSCIOUS not in figure.marks and IMMOBILIZED not in figure.marks


def armed_neutrals(world: World) -> list[Figure]:
    return [f for f in world.on_board(NEUTRAL) if not role(world, f) and UNCONSCIOUS not in f.marks]


def of_type(world: World, *kinds: str) -> list[Figure]:
    return [figure for figure in world.on_board() if figure.type in kinds]


def is_specialist(world: World, figure: Figure) -> bool:
    return world.base(figure, "specialist") in (InfinitySpec.of(world).specialists or SPECIALISTS)


def is_character(world: World, figure: Figure) -> bool:
    """Whether it is its side's named character, in Narrative Mode."""
    return bool(world.setting("narrative") and world.base(figure, "character"))


def deployment_zone(world: World, side: str) -> tuple[float, float]:
    """Its north and south edges."""
    height = table(world).size[1]
    return (height - DEPTH, height) if side == SIDE_A else (0, DEPTH)


def is_at_home(world: World, figure: Figure, side: str) -> bool:
    """Whether it is in a side's Deployment Zone."""
    north, south = deployment_zone(world, side)
    return bool(figure.at) and north <= point(figure)[1] <= south
