"""The names that all of Infinity's rules share."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

from opfor.engine.content.mission import mission_of
from opfor.engine.core import PUBLIC, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.data import Data
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.trackers import PEOPLE as PEOPLE
from opfor.engine.core.trackers import Names
from opfor.engine.games.infinity.army.profiles import PLAIN, Profile, private_skills
from opfor.engine.games.infinity.army.table import BUNDLED, HEIGHTS, Card, read_table
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.maps.names import slug
from opfor.maps.table import parts
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import Body, Point

SIDES = SIDE_A, SIDE_B = "side-a", "side-b"
"""Side A deploys along the south edge, and Side B along the north."""

rules = Rules()

DEPLOYED, PLAYER_TURN, PLAYER_TURN_END = "deployed", "player turn", "player turn end"
"""Moments: both sides have deployed; a player's turn is about to start; it is ending. `PHASE` holds that side."""
STEPS = "choose", "deploy", "first", "second", "follow", "aro", "dodge", "guts"
CHOOSE, DEPLOY, FIRST, SECOND, FOLLOW, ARO, DODGE, GUTS = STEPS
"""The kinds of decision that a side makes."""

ROUND_END = "round end"
"""The moment at which a round has ended, before any count of the final score."""
ROUNDS, CONTACT = 3, 0.25
"""`CONTACT` is the gap, in inches, within which bases count as touching."""
TROOPER = {SIDE_A: "trooper-a", SIDE_B: "trooper-b"}
"""The type of a figure that comes from each side's army list."""

UNCONSCIOUS, PRONE, STUNNED, TARGETED, ISOLATED = "unconscious", "prone", "stunned", "targeted", "isolated"
IMMOBILIZED, IMMOBILIZED_B, POSSESSED, SEPSITORIZED = "immobilized", "immobilized_b", "possessed", "sepsitorized"
DOGGED, NO_INCAPACITATION, SUPPRESSIVE, FIRETEAM = "dogged", "nwi", "suppressive_fire", "fireteam"
MARKER, IMPERSONATING, RALLIED = "marker", "impersonating", "rallied"
OWN_ORDERS, TACTICAL_ORDERS, IMPETUOUS_ORDER = "own_orders", "tactical_orders", "impetuous_order"
MARKS = {
    UNCONSCIOUS: "unconscious",
    PRONE: "Prone",
    STUNNED: "Stunned",
    TARGETED: "Targeted",
    ISOLATED: "Isolated",
    IMMOBILIZED: "Immobilized-A",
    IMMOBILIZED_B: "Immobilized-B",
    POSSESSED: "Possessed",
    SEPSITORIZED: "Sepsitorized",
    DOGGED: "Dogged",
    NO_INCAPACITATION: "No Wound Incapacitation",
    SUPPRESSIVE: "Suppressive Fire",
    FIRETEAM: "in a Fireteam",
    MARKER: "a Marker",
    IMPERSONATING: "level of Impersonation",
    RALLIED: "unaffected by Retreat!",
    OWN_ORDERS: "Irregular Order",
    TACTICAL_ORDERS: "Tactical Order",
    IMPETUOUS_ORDER: "Impetuous Order",
}

PROP, CIVILIAN = "prop", "civilian"
"""The `role` of a neutral type. One with no role is armed, and reacts to both sides."""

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


def cite(page: str, text: str) -> None:
    """Put a core rule in the briefing, with the title of its page in the N5 rules. A docstring cites one likewise."""
    rules.note(f"{text} (N5: {page})", PUBLIC)


def roster_name(side: str) -> str:
    return f"roster-{side[-1]}"


def home_side(world: World, figure: Figure) -> str:
    """The side whose list a figure is in. A Possessed one fights for the other."""
    return str(world.data.stats[figure.type]["side"])


def secret_card(world: World, figure: Figure) -> Card:
    """A figure's card as its owner knows it. It is empty in the other side's view, and for a figure of no list."""
    roster = world.values.get(roster_name(figure.type)) if figure.type in TROOPER.values() else None
    return roster.get(figure.id, _NO_CARD) if roster else _NO_CARD


def weapon_chart(data: Data) -> str:
    return str(data.under("army").get("chart") or read_table(BUNDLED).chart)


_NO_CARD: Card = {}
_POSSESSED = {"mov1": 4, "mov2": 4, "cc": 13, "bs": 12, "wip": 11}
_PROFILES: dict[tuple[object, ...], tuple[Profile, object]] = {}
"""Profiles by the identities of what they were read from, which each entry keeps alive."""


def profile(world: World, figure: Figure) -> Profile:
    """A figure's profile, as far as this world knows it. To its enemy a Marker is a plain trooper."""
    secret, is_possessed = secret_card(world, figure), POSSESSED in figure.marks
    key = id(figure.stats), id(secret), id(world.data), figure.type, is_possessed
    if not (found := _PROFILES.get(key)):
        if len(_PROFILES) > 2048:
            _PROFILES.clear()
        card = {**world.data.stats[figure.card], **secret}
        if "weapons" in figure.stats or not secret:
            card |= figure.stats
            card["skills"] = ", ".join(filter(None, (card["skills"], *private_skills(secret))))
        found = _PROFILES[key] = (
            profile_of(world, card | (_POSSESSED if is_possessed else {})),
            (figure.stats, secret, world.data),
        )
    return found[0]


def profile_of(world: World, card: Mapping[str, Any]) -> Profile:
    return _read_card(tuple((key, card[key]) for key in _READ if card.get(key) is not None), weapon_chart(world.data))


_READ = *PLAIN, "structure", "hackable", "cube", "irregular", "character", "points", "unit"


@lru_cache(1024)
def _read_card(card: tuple[tuple[str, Any], ...], chart: str) -> Profile:
    return Profile(dict(card), chart)


def upright(figure: Figure) -> Figure:
    """A figure as it is once it has stood up."""
    if PRONE not in figure.marks:
        return figure
    return figure._replace(marks={mark: number for mark, number in figure.marks.items() if mark != PRONE})


def group_of(world: World, figure: Figure) -> int:
    return int(world.base(figure, "group") or 1)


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


def level(world: World, figure: Figure, at: str = "") -> float:
    """The height that a figure stands at, or would at another point."""
    board, there = table(world), parts.xy(at or figure.location)
    found = board.level(there, radius(world, figure), world.closed)
    return found if found is not None else board.level(there, 0.02, world.closed) or 0


def body(world: World, figure: Figure, at: str = "") -> Body:
    foot = level(world, figure, at)
    height = HEIGHTS[0 if PRONE in figure.marks else min(8, world.base(figure, "s"))] / 25.4
    return Body(parts.xy(at or figure.location), radius(world, figure), foot, foot + height)


def between(one: Body, two: Body) -> float:
    """The inches between the nearest parts of two bodies."""
    flat, above = math.dist(one.at, two.at) - one.radius - two.radius, max(one.foot - two.top, two.foot - one.top)
    return math.hypot(max(0, flat), above) if above > 0 else flat


def gap(world: World, one: Figure, two: Figure) -> float:
    """The inches between two bases on the flat, edge to edge."""
    return parts.apart(one.location, two.location) - radius(world, one) - radius(world, two)


def in_contact(world: World, one: Figure, two: Figure) -> bool:
    if not (one.at and two.at) or one.id == two.id or gap(world, one, two) > CONTACT:
        return False
    step = abs(level(world, one) - level(world, two))
    return step <= HEIGHTS[1] / 25.4 + CONTACT or between(body(world, one), body(world, two)) <= CONTACT


def in_zone_of_control(world: World, one: Figure, two: Figure, points: Sequence[str] = (), more: float = 0) -> bool:
    """True if `two` is in the Zone of Control of `one`, where it stands or at any of some points."""
    reach = world.setting("zone_of_control") + more + radius(world, one) + radius(world, two)
    return any(parts.apart(one.location, at) <= reach for at in points or two.footprint)


def role(world: World, figure: Figure) -> str:
    return str(world.base(figure, "role") or "")


def troopers(world: World, side: str | None = None) -> list[Figure]:
    """The conscious troopers on the table, of one side or both. In a side's view, every enemy Marker is one."""
    standing = (f for f in world.on_board(side) if f.side != NEUTRAL and UNCONSCIOUS not in f.marks)
    return [figure for figure in standing if not profile(world, figure).is_deployable]


def deployables(world: World, side: str | None = None) -> list[Figure]:
    return [f for f in world.on_board(side) if not role(world, f) and profile(world, f).is_deployable]


def force(world: World, side: str) -> list[Figure]:
    """Every trooper of a side's list that has been on the table."""
    listed = (figure for figure in world.figures.values() if home_side(world, figure) == side)
    return [figure for figure in listed if not profile(world, figure).is_deployable]


def has_structure(world: World, figure: Figure) -> bool:
    return profile(world, figure).structure


def is_remote(world: World, figure: Figure) -> bool:
    return profile(world, figure).troop == "REM"


def is_marker(figure: Figure) -> bool:
    return MARKER in figure.marks


def is_immobilized(figure: Figure) -> bool:
    return IMMOBILIZED in figure.marks or IMMOBILIZED_B in figure.marks


def is_null(figure: Figure) -> bool:
    return figure.gone == "dead" or not figure.marks.keys().isdisjoint((UNCONSCIOUS, POSSESSED, SEPSITORIZED))


def is_connected(figure: Figure) -> bool:
    """True if it is on the table, and its command and its comms equipment work."""
    return bool(figure.at) and not is_null(figure) and ISOLATED not in figure.marks


def is_able(figure: Figure) -> bool:
    return bool(figure.at) and UNCONSCIOUS not in figure.marks and not is_immobilized(figure)


def armed_neutrals(world: World) -> list[Figure]:
    armed = (f for f in world.on_board(NEUTRAL) if not role(world, f) and UNCONSCIOUS not in f.marks)
    return [figure for figure in armed if profile(world, figure).ranged]


def of_type(world: World, *kinds: str) -> list[Figure]:
    return [figure for figure in world.on_board() if figure.type in kinds]


def counts_as_specialist(world: World, own: Profile) -> bool:
    return any(own[kind] for kind in InfinitySpec.of(world).needs.specialists) and not own["peripheral"]


def is_specialist(world: World, figure: Figure) -> bool:
    return counts_as_specialist(world, profile(world, figure))


def is_character(world: World, figure: Figure) -> bool:
    """True in Narrative Mode for a side's named character."""
    if not world.setting("narrative"):
        return False
    own, name = profile(world, figure), InfinitySpec.of(world).characters.get(figure.side)
    return bool(own.card.get("character") or (name and f"-{slug(name)}-" in f"-{slug(own.name)}-"))


def zone_depth(board: TableBoard) -> int:
    return 12 if board.size[1] > 32 else 8


def deployment_zone(world: World, side: str) -> tuple[float, float]:
    """The north and south edges of a side's Deployment Zone."""
    length, depth = table(world).size[1], zone_depth(table(world))
    return (length - depth, length) if side == SIDE_A else (0, depth)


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
