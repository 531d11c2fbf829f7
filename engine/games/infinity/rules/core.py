"""The names that all of Infinity's rules share."""

from collections.abc import Sequence
from typing import cast

from opfor.engine.content.mission import mission_of
from opfor.engine.core import Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.trackers import PEOPLE as PEOPLE
from opfor.engine.core.trackers import Names
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.maps.table import parts
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import Point

SIDES = SIDE_A, SIDE_B = "side-a", "side-b"
"""Side A deploys along the south edge, and Side B along the north."""

rules = Rules()

DEPLOYED, PLAYER_TURN, PLAYER_TURN_END = "deployed", "player turn", "player turn end"
"""Moments: both sides have deployed; a player's turn is about to start; it is ending. `PHASE` holds that side."""
STEPS = "choose", "deploy", "first", "second", "aro", "dodge"
CHOOSE, DEPLOY, FIRST, SECOND, ARO, DODGE = STEPS
"""The kinds of decision that a side makes."""
ROUNDS, DEPTH, CONTACT = 3, 12, 0.25
"""`CONTACT` is the gap, in inches, within which bases count as touching."""

UNCONSCIOUS, IMMOBILIZED, OWN_ORDERS = "unconscious", "immobilized", "own_orders"
MARKS = {UNCONSCIOUS: "unconscious", IMMOBILIZED: "immobilized", OWN_ORDERS: "order of its own"}
PROP, CIVILIAN = "prop", "civilian"
"""The `role` of a neutral type. One with no role is armed, and reacts to both sides."""
SPECIALISTS = ("hacker", "doctor", "engineer", "observer", "chain-of-command", "operative")
"""The kinds of Specialist, unless a mission lists its own `specialists`."""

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
"""The deeds (the mission's objectives) that each side has done."""
YES, NO = Option("yes", label="yes"), Option("no", label="no")


def table(world: World) -> TableBoard:
    return cast(TableBoard, world.board)


def last_round(world: World) -> int | None:
    return mission_of(world).last_turn


def other(side: str) -> str:
    return SIDE_B if side == SIDE_A else SIDE_A


def side_name(world: World, side: str) -> str:
    return world.setup.info.sides[side]


def is_played_at_table(world: World, side: str) -> bool:
    """True if a person plays the side at a real table, so that their word counts over OpFor's."""
    return world.setup.mode.at_table and (side == world.setup.info.player or side in world[PEOPLE])


def has_done(world: World, side: str, deed: str) -> bool:
    return side in ACHIEVED and deed in world[ACHIEVED[side]]


def record_deed(draft: Draft, side: str, deed: str) -> None:
    if not has_done(draft, side, deed):
        draft.append(ACHIEVED[side], deed)


def point(figure: Figure) -> Point:
    return parts.xy(figure.location)


def radius(world: World, figure: Figure) -> float:
    return parts.radius(world.base(figure, "base"))


def gap(world: World, one: Figure, two: Figure) -> float:
    """The inches between two bases, edge to edge."""
    return parts.apart(one.location, two.location) - radius(world, one) - radius(world, two)


def in_contact(world: World, one: Figure, two: Figure) -> bool:
    return bool(one.at and two.at) and one.id != two.id and gap(world, one, two) <= CONTACT


def role(world: World, figure: Figure) -> str:
    return str(world.base(figure, "role") or "")


def troopers(world: World, side: str | None = None) -> list[Figure]:
    """The conscious troopers on the table, of one side or both."""
    return [f for f in world.on_board(side) if f.side != NEUTRAL and UNCONSCIOUS not in f.marks]


def force(world: World, side: str) -> list[Figure]:
    """Every trooper that a side began with."""
    return [figure for figure in world.figures.values() if figure.side == side]


def has_structure(world: World, figure: Figure) -> bool:
    """True if a figure has STR in place of Wounds, as a Remote and a TAG have."""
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
    """True in Narrative Mode for a side's named character."""
    return bool(world.setting("narrative") and world.base(figure, "character"))


def deployment_zone(world: World, side: str) -> tuple[float, float]:
    """The north and south edges of a side's Deployment Zone."""
    height = table(world).size[1]
    return (height - DEPTH, height) if side == SIDE_A else (0, DEPTH)


def is_in_deployment_zone(world: World, figure: Figure, side: str) -> bool:
    """True if a figure is in a side's Deployment Zone."""
    north, south = deployment_zone(world, side)
    return bool(figure.at) and north <= point(figure)[1] <= south


def yes_or_no(world: World, key: str, prompt: str, default: Option | None = None) -> Choose:
    """A question for the player, to be answered `YES` or `NO`."""
    return Choose(key, world.setup.info.player, prompt, [YES, NO], default=default)


def choose_trooper(draft: Draft, key: str, title: str, among: Sequence[Figure], *, secret: bool = False) -> str:
    """Ask which of a side's troopers has a title, such as "Lieutenant", and return its id."""
    side, options = among[0].side, [Option("name", (trooper.id,), label=draft.who(trooper)) for trooper in among]
    prompt = f"Who is {side_name(draft, side)}'s {title}?"
    question = Choose(f"{key}:{side}", side, prompt, options, default=options[0], secret=secret, step=CHOOSE)
    return draft.ask(question).args[0] if len(among) > 1 else among[0].id
