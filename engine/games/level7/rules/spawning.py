"""Bringing enemies and markers onto the map: the reserves, the spawn points, and the choice of a space."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Option, Question, Tracker, World
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import Names
from opfor.engine.games.level7.rules import core
from opfor.engine.games.level7.rules.core import OVERSEER, rules
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics import effects
from opfor.engine.tactics.behaviour_cards import TIE_BREAK
from opfor.engine.tactics.reports import bring
from opfor.maps.errors import InputError
from opfor.maps.grid.reach import Obstacles, SmallReach, union_of

ALTERNATE = "-alternate"
ALTERNATES = rules.track(Names("alternates", label="Alternate stat cards", among=lambda world: with_alternates(world)))
RED_SIDE = Names("red-side")
"""Places that have become enemy passages."""
LAID = Names("markers-laid")
"""In quick play, the kinds of marker that the player has been told to lay."""
TIES = f"the space {TIE_BREAK}"
_SITE = Tracker[tuple[str, int]]("site", ("", 0))
_MOST_ON_A_CARD, _DETOUR_STEPS = 20, 6
SPAWN = "spawn"
"""A mission forbids this to keep a new figure off some squares, never all. The hook's target is the site's place."""

rules.note("Each mission lists its reserves of each enemy.", PRINTED)
rules.note(
    "The reserves limit what is on the map, and the dead return to them. Any enemy spawns at an enemy passage, a "
    "hybrid or a clone at a vent, and a clone at a nest. The point must be revealed, with no commando on it.",
    STAND_IN,
)
rules.note("Only if all the spaces that a rule allows are full does an enemy go on the nearest free one.", RULING)


class Site(NamedTuple):
    """The spaces of a place or a square, and those within `distance` of them.

    In quick play, `place` may be words such as "in that room".
    """

    place: str
    distance: int = 0

    def mask(self, ground: Ground) -> int:
        inside = ground.bits.mask(ground.world.place(self.place))
        return ground.near(inside, self.distance) if self.distance else inside

    def room_for(self, ground: Ground, figure: Figure) -> int:
        """The free squares at which a figure would be wholly on the site."""
        inside = self.mask(ground)
        return ground.room_for(figure) & inside & ~ground.stands(figure, ground.bits.floor & ~inside)


def with_alternates(world: World) -> list[str]:
    bundled = (kind for kind in world.data.entries("type") if not world.data.is_owners("type", kind))
    return [kind.removesuffix(ALTERNATE) for kind in bundled if kind.endswith(ALTERNATE)]


def recruit(world: World, kind: str) -> Figure:
    """A figure of a type as it would arrive, on the stat card that the overseer chose."""
    figure = world.new_figure(kind)
    return figure._replace(stats={"card": kind + ALTERNATE}) if kind in world[ALTERNATES] else figure


def in_reserve(world: World, kind: str) -> int:
    limit = world.data.under(f"type.{kind}").get("reserves", 0)
    return max(0, int(limit) - sum(1 for figure in world.figures.values() if figure.at and world.kind(figure) == kind))


def passages(world: World) -> list[str]:
    return [*world.places("passage-*"), *(place for place in world[RED_SIDE] if place in world.board.places)]


def spawn_points(ground: Ground, kind: str) -> list[str]:
    """The places and squares at which the dashboard may spawn a type."""
    world, breed = ground.world, core.breed(ground.world, kind)
    points = passages(world)
    points += world[core.VENTS] if breed in (core.CLONE, core.HYBRID) else ()
    points += world[core.NESTS] if breed == core.CLONE else ()
    masks = {point: ground.bits.mask(world.place(point)) for point in points}
    return [p for p, mask in masks.items() if mask & ground.revealed and not mask & ground.sides.get(core.COMMANDOS, 0)]


def points_in_words(world: World, kind: str) -> list[str]:
    """In quick play, the sorts of spawn point that a type may use: passages, and any vents or nests that are laid."""
    markers = (core.VENTS, (core.CLONE, core.HYBRID)), (core.NESTS, (core.CLONE,))
    usable = (sort for sort, breeds in markers if sort.name in world[LAID] and core.breed(world, kind) in breeds)
    return ["enemy passage", *(sort.label.lower() for sort in usable)]


def goes_far(world: World, recruit: Figure | None, marker: str = "") -> bool:
    """True if the behaviour cards put a figure or a marker as far from the commandos as they can, and not near."""
    return core.is_hunted(world, recruit) if recruit else marker in (core.VENTS.name, core.NESTS.name)


def _spaces_in_words(world: World, site: Site, count: int, *, far: bool) -> str:
    is_named = world.setup.info.place(site.place)
    spaces = f"{'a free space' if count == 1 else 'free spaces'} {site.place}"
    where = world.setup.info.place_label(site.place) if is_named else spaces
    return f"{where}, as {'far from the commandos' if far else 'near to a commando'} as possible"


def point_label(world: World, point: str) -> str:
    if point in world.board.places:
        return f"{world.setup.info.place_label(point)} ({world.place(point)[0]})"
    return f"the {'vent' if point in world[core.VENTS] else 'clone nest'} at {point}"


def spawned_by(world: World, card: str) -> list[tuple[str, int]]:
    return [(e["type"], e["count"]) for e in world.data[f"card.{card}.effects"] if e["do"] == "spawn"]


def play_at(draft: Draft, card: str, site: Site, *, enemies_only: bool = False) -> None:
    """Resolve a piece or a room card, whose figures and markers go on a site."""
    draft.set(_SITE, (site.place, site.distance))
    for effect in draft.data[f"card.{card}.effects"]:
        if effect["do"] == "spawn" or not (enemies_only or effect["do"] == "stat"):
            draft.then(effects.resolve, card, effect, "")
    draft.then(_leave_the_site, card, draft[core.ENERGY])


def _leave_the_site(draft: Draft, card: str, energy: int) -> None:
    draft.set(_SITE, _SITE.default)
    changes = (effect.get("counter") for effect in draft.data[f"card.{card}.effects"])
    if core.ENERGY.name in changes and (gain := draft[core.ENERGY] - energy):
        text = f"{draft.data[f'card.{card}.name']}: {gain:+} energy for the overseer, who has {draft[core.ENERGY]}."
        draft.emit(Noted(text, draft.data.source(f"card.{card}.effects")))


def current_site(world: World) -> Site | None:
    return Site(*world[_SITE]) if world[_SITE][0] else None


class SpawnSpace(Question):
    """The question of which space a new figure, or else a `marker`, goes on."""

    step = core.PLACE

    def __init__(self, ground: Ground, site: Site, recruit: Figure | None, marker: str = "") -> None:
        super().__init__(f"place:{recruit.type if recruit else marker}", OVERSEER)
        self.ground, self.site, self.recruit, self.marker = ground, site, recruit, marker
        self.spaces = self._free_spaces()

    @property
    def prompt(self) -> str:
        return f"Where does the {self.ground.world.title(self.recruit) if self.recruit else self.marker} go?"

    @cached_property
    def options(self) -> Sequence[Option]:
        return [Option("place", (square,)) for square in self.ground.bits.squares(self.spaces)]

    def check(self, option: Option, *, reported: bool = False) -> None:
        square = option.args[0] if option.do == "place" and len(option.args) == 1 and not option.then else ""
        if not self.ground.bits.bit.get(square, 0) & self.spaces:
            raise InputError(f"{option.name!r} is not one of the free spaces there.")

    def _allowed(self, recruit: Figure, spaces: int) -> int:
        """The `spaces` on which the mission lets a figure spawn from this site."""
        world, bits = self.ground.world, self.ground.bits
        if SPAWN not in world.rules.bans:
            return spaces
        spots = {square: recruit._replace(at=square) for square in bits.squares(spaces)}
        return bits.mask(at for at, there in spots.items() if not world.ban(there, SPAWN, self.site.place))

    def _free_spaces(self) -> int:
        ground, inside = self.ground, self.site.mask(self.ground)
        if not self.recruit:
            return _room_for_a_marker(ground, self.marker, inside)
        if snug := self.site.room_for(ground, self.recruit):
            return self._allowed(self.recruit, snug)
        free = ground.room_for(self.recruit)
        rings = ground.bits.rings(inside, ground.closed)
        return next((found for ring in rings if (found := free & ground.stands(self.recruit, ring))), 0)


def _room_for_a_marker(ground: Ground, marker: str, inside: int) -> int:
    """The spaces of an area that hold no marker and no commando. A barricade must not shut a way through."""
    bits = ground.bits
    free = inside & ~bits.mask(square for markers in core.MARKERS for square in ground.world[markers])
    if marker != core.BARRICADES.name:
        return free & ~ground.sides.get(core.COMMANDOS, 0)
    free &= ~ground.filled
    if in_the_open := free & bits.in_the_open & ~ground.around(ground.barricades):
        return in_the_open

    def can_be_walked_round(square: int) -> bool:
        beside = bits.beside(square, bits.ways(frozenset())) & ~ground.barricades
        going = Obstacles(frozenset(), ground.barricades | square, diagonal=False)
        return not beside & ~union_of(SmallReach(bits, beside & -beside, _DETOUR_STEPS, going).by_cost)

    sills = bits.mask(square for door in ground.board.doors.values() for square in door.between)
    return bits.mask(square for square in bits.squares(free & ~sills) if can_be_walked_round(bits.bit[square]))


def spawn(draft: Draft, kind: str, count: int, site: Site) -> None:
    """Spawn `count` figures of a type on a site, or as many as the reserves hold."""

    def question(world: World) -> SpawnSpace | None:
        placing = SpawnSpace(Ground(world), site, recruit(world, kind))
        return placing if placing.spaces and in_reserve(world, kind) else None

    name = draft.data[f"type.{kind}.name"] * (draft.data.behaves_as("type", kind) == "cronos")
    if draft.is_quick and (coming := min(count, in_reserve(draft, kind))):
        where = _spaces_in_words(draft, site, coming, far=goes_far(draft, recruit(draft, kind)))
        for _ in range(coming):
            bring(draft, kind, where, name=name)
    elif not draft.is_quick and (answer := draft.answer_to(question)):
        figure = draft.spawn(kind, at=answer.option.args[0], name=name)
        covers = f"It covers {figure.pose}. " * bool(figure.covers)
        if not site.mask(ground := Ground(draft)) & ground.under(figure):
            draft.emit(Noted(f"{covers}There is no room where it spawns, so {figure.at} is the nearest space.", RULING))
        elif covers:
            draft.emit(Noted(covers.strip()))
        if count > 1:
            draft.then(spawn, kind, count - 1, site)
    else:
        lack = "There is no room for" if in_reserve(draft, kind) else "The reserves lack"
        draft.emit(Noted(f"{lack} {count} x {draft.data[f'type.{kind}.name']}.", RULING))


def place_marker(draft: Draft, name: str, site: Site) -> None:
    def question(world: World) -> SpawnSpace | None:
        placing = SpawnSpace(Ground(world), site, None, name)
        return placing if placing.spaces else None

    markers = draft.rules.trackers[name]
    if draft.is_quick:
        draft.append(LAID, *[name] * (name not in draft[LAID]))
        where = _spaces_in_words(draft, site, 1, far=goes_far(draft, None, name))
        draft.emit(Noted(f"{markers.label}: place a marker at {where}."))
    elif answer := draft.answer_to(question):
        draft.append(markers, square := answer.option.args[0])
        draft.emit(Noted(f"{markers.label}: place a marker at {square}."))
    else:
        draft.emit(Noted(f"{markers.label}: there is no room for a marker.", RULING))
