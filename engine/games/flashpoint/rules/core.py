"""The names that all of Flashpoint's rules share."""

from typing import cast

from opfor.engine.core import Figure, Rules, Tracker, World, declare_mark
from opfor.engine.core.gate import is_confirmed, uses_own_box
from opfor.engine.core.trackers import Counter, Flag, Names, Tokens
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.maps.zones.board import ZoneBoard

OPERATIVES, XETHAN = "operatives", "xethan"

rules = Rules()

OPERATIVE_PHASE, OPERATIVE_PHASE_END, ENEMY_PHASE = "operative phase", "operative phase end", "enemy phase"
"""Moments: as the Operative Phase starts and ends, and as the Enemy Phase starts."""
THREAT, MOVEMENT, ACTIVATION, DEPLOY, ESCALATION_STEP = "threat", "movement", "activation", "deploy", "escalation"
"""The Enemy Phase's steps. Each is also a moment, reached as the step starts."""
SHOVE = "shove"
CHECKS, THREAT_CARDS, COMPLICATION_CARDS, SPAWN_CARDS = "checks", "threat", "complications", "spawn"
"""A kind of roll and the decks, which the player may roll or draw at the table."""
ACT = "act"
"""A mission forbids this of an enemy that is to skip a step. The target is the step."""
USE_TOKEN = "use token"
"""A mission forbids this of `NOBODY` so that the tokens in a zone are ignored. The target is the zone."""
INVESTIGATING = "investigating"
"""A mission forbids this of `NOBODY` while no Investigate token stays on the map."""
NOBODY = Figure("", "", XETHAN)

GUARD_BLIPS = {"guard": "patrol", "elite-guard": "elite-patrol"}
"""Each kind of guard, and the Patrol that it becomes."""
PATROLS = PATROL, ELITE_PATROL = tuple(GUARD_BLIPS.values())
BLIPS = frozenset({*GUARD_BLIPS, *PATROLS, "special-patrol"})
TECHNICIAN, TURRET, TRUCK, BARREL, PRISONERS = "technician", "turret", "truck", "barrel", "prisoners"
BLIPS_AT = {"guards": "guard", "elite-guards": "elite-guard", "patrols": PATROL, "elite-patrols": ELITE_PATROL}
SCATTERED = {**BLIPS_AT, "technicians": TECHNICIAN}
"""The places that any map may have, each with the type that starts in its zones."""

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
POOL = rules.track(Names("pool", label="Deploy Pool", among=lambda world: _patrol_types(world)))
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


def draws_real(world: World, deck: str) -> bool:
    """True if the player draws from a deck. With their own box they do, until they have entered what is in it."""
    if deck == THREAT_CARDS and not any(world.data.unguarded.under("deck").values()):
        return True  # The owner's numbers leave OpFor no card to draw.
    if world.is_real(deck) or not uses_own_box(world):
        return world.is_real(deck)
    data = world.data.unguarded
    keys = {
        THREAT_CARDS: [f"deck.{card}" for card in data.under("deck")],
        COMPLICATION_CARDS: [
            f"card.{c}.effects" for c in data.entries("card") if data.under(f"card.{c}").get("pile") == "complication"
        ],
        SPAWN_CARDS: ["rules.basic_deck", "rules.elite_deck"],
    }
    return not all(is_confirmed(world, key) for key in keys[deck])


def patrol_routes(world: World) -> list[tuple[str, ...]]:
    """The waypoints of each patrol route that is marked on the board, in order."""
    return [world.place(name) for name in world.places("waypoints*")]


def security_doors(world: World, place: str) -> list[str]:
    doors = world.board.doors_of(place) if place in world.board.places else []
    return [door for door in doors if world.board.doors[door].secure]


def team(world: World) -> list[Figure]:
    """The Operatives in play, downed or not, without allies such as Soldiers."""
    return [figure for figure in world.in_play(OPERATIVES) if figure.type == "operative"]


def operatives(world: World) -> list[Figure]:
    """The figures of the Operatives' side that are on the board and not downed."""
    return [figure for figure in world.on_board(OPERATIVES) if DOWNED not in figure.marks]


def _patrol_types(world: World) -> list[str]:
    return [kind for kind in world.data.entries("type") if world.data.behaves_as("type", kind) in PATROLS]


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


def is_known_aware(world: World, enemy: Figure) -> bool:
    """True if an enemy is aware by the books alone, which in quick play do not record who has seen whom."""
    return world[ALARM] or starts_alarmed(world) or has_two_teams(world) or bool(world.base(enemy, "overlord"))


def has_two_teams(world: World) -> bool:
    """True in a mission whose enemies are always aware of an Assault team, which has the mark `EXPOSED`."""
    return EXPOSED in FlashpointSpec.of(world).marks


def starts_alarmed(world: World) -> bool:
    """True if the alarm is on from the start, as it is where the enemy only wants to hunt."""
    return bool(world.setting("alarm_on")) or FlashpointSpec.of(world).wants == "hunt"


def ability(world: World, name: str) -> str:
    """The data key of a weapon or an ability, or of the owner's own that takes its place."""
    return f"ability.{world.data.in_use('ability', name)}"
