"""The names that all of Flashpoint's rules share."""

from typing import cast

from opfor.engine.core import Figure, Rules, Tracker, World, declare_mark
from opfor.engine.core.trackers import Counter, Flag, Names, Tokens
from opfor.maps.zones.board import ZoneBoard

OPERATIVES, XETHAN = "operatives", "xethan"

rules = Rules()

OPERATIVE_PHASE, OPERATIVE_PHASE_END, ENEMY_PHASE = "operative phase", "operative phase end", "enemy phase"
"""Moments: as the Operative Phase starts and ends, and as the Enemy Phase starts."""
THREAT, MOVEMENT, ACTIVATION, DEPLOY, ESCALATION_STEP = "threat", "movement", "activation", "deploy", "escalation"
"""The Enemy Phase's steps. Each is also a moment, reached as the step starts."""
SHOVE = "shove"
ACT = "act"
"""A mission forbids this of an enemy that is to skip a step. The target is the step."""
USE_TOKEN = "use token"
"""A mission forbids this of `NOBODY` so that the tokens in a zone are ignored. The target is the zone."""
NOBODY = Figure("", "", XETHAN)

GUARD_BLIPS = {"guard": "patrol", "elite-guard": "elite-patrol"}
"""Each kind of guard, and the Patrol that it becomes."""
PATROLS = PATROL, ELITE_PATROL = tuple(GUARD_BLIPS.values())
BLIPS = frozenset({*GUARD_BLIPS, *PATROLS, "special-patrol"})
TECHNICIAN, TURRET, TRUCK, BARREL, PRISONERS = "technician", "turret", "truck", "barrel", "prisoners"

DOWNED, SURPRISE, AWARE, GUARD, POSTED, STAYS = "downed", "surprise", "aware", "guard", "posted", "stays"
CONDITIONS = STUN, CRIPPLE, VULNERABLE = "stun", "cripple", "vulnerable"
COVER, CAB, CARGO, LEFT, RIGHT, MOVING = "cover", "cab", "cargo", "left", "right", "moving"
EMPOWERED, OVERWATCH, EXPOSED, ON_POINT = "empowered", "overwatch", "exposed", "on_point"
MARKS = {
    DOWNED: "downed",
    SURPRISE: "surprised",
    STUN: "stunned",
    CRIPPLE: "crippled",
    VULNERABLE: "vulnerable",
    AWARE: "aware",
    OVERWATCH: "on Overwatch",
    BARREL: "carrying a barrel",
    CAB: "in the cab",
    CARGO: "in the cargo section",
    COVER: "taking cover",
    LEFT: "left of the truck",
    RIGHT: "right of the truck",
    MOVING: "moving",
    EMPOWERED: "Empowered",
    GUARD: "on guard",
    POSTED: "posted in its tower",
    STAYS: "staying after the alarm",
    ON_POINT: "On-Point",
}
STRIDE, CAREFUL, PASSING = map(declare_mark, ("stride", "careful", "passing"))
"""Marks: the zones left in a figure's move; its last step was a Careful Move; its last step went under a tower."""

ALARM = rules.track(Flag("alarm", label="Alarm"))
ESCALATION = rules.track(Counter("escalation", label="Escalation"))
ACHIEVED = rules.track(Flag("achieved", label="Objective achieved"))
POOL = rules.track(Names("pool", label="Deploy Pool", among=lambda _: list(PATROLS)))
INVESTIGATE = rules.track(Tokens("investigate", label="Investigate", mark="i"))
PORTALS = rules.track(Tokens("portals", label="Portal", mark="Ω"))
VALOR = Tokens("valor", label="Valor token", mark="v")
"""The Valor tokens on the map, in a mission that tracks them."""
CAMERAS = rules.track(Tokens("cameras", label="Camera", mark="c"))
LAST_SEEN = Tracker[str]("last-seen", "")
"""The zone where an enemy last saw an Operative that it was aware of."""
INTERRUPTED = Tracker[bool]("interrupted", False)
"""True if something has happened during an Operative's move that the player may want to stop for."""


def zones(world: World) -> ZoneBoard:
    return cast(ZoneBoard, world.board)


def marked(world: World, place: str) -> tuple[str, ...]:
    """The zones of a place, or none if the board lacks it."""
    return world.board.places.get(place, ())


def security_doors(world: World, place: str) -> list[str]:
    doors = world.board.doors_of(place) if place in world.board.places else []
    return [door for door in doors if world.board.doors[door].secure]


def team(world: World) -> list[Figure]:
    """The Operatives in play, downed or not, without allies such as Soldiers."""
    return [figure for figure in world.in_play(OPERATIVES) if figure.type == "operative"]


def operatives(world: World) -> list[Figure]:
    """The figures of the Operatives' side that are on the board and not downed."""
    return [figure for figure in world.on_board(OPERATIVES) if DOWNED not in figure.marks]


def of_type(world: World, kind: str, place: str = "") -> list[Figure]:
    """The figures of a type on the board, or in one place on it."""
    inside = marked(world, place) if place else None
    return [f for f in world.figures.values() if f.type == kind and f.at and (inside is None or f.at in inside)]


def is_blip(figure: Figure) -> bool:
    return figure.type in BLIPS


def is_rider(figure: Figure) -> bool:
    return CAB in figure.marks or CARGO in figure.marks


def in_tower(world: World, figure: Figure) -> bool:
    return figure.at in marked(world, "towers") and PASSING not in figure.marks


def is_aware_of(world: World, enemy: Figure, intruder: Figure) -> bool:
    """True if an enemy is aware of an intruder. Every enemy is aware of an `EXPOSED` one, even with no alarm."""
    return world[ALARM] or AWARE in enemy.marks or EXPOSED in intruder.marks


def is_aware(world: World, enemy: Figure) -> bool:
    """True if an enemy is aware of anyone."""
    return world[ALARM] or AWARE in enemy.marks or any(EXPOSED in figure.marks for figure in operatives(world))
