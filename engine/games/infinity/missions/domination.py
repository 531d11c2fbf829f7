"""A core scenario: hold the quarters of the table, and hack the Console in the middle of each."""

from collections.abc import Collection, Sequence

import shapely

from opfor.engine.core import PUBLIC, RULING, Choose, Draft, Figure, Option, Rules, Tally, World
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import Counter
from opfor.engine.games.infinity.rules import (
    core,
    roster,
    scoring,
    setting_up,
)
from opfor.engine.games.infinity.rules.core import SIDES
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.skills.skill import Task
from opfor.engine.games.infinity.rules.special import scenarios
from opfor.engine.tactics.naming import find_figure
from opfor.maps.errors import InputError
from opfor.maps.table import parts

mission = Rules() + scenarios.rules

QUADRANTS = "nw", "ne", "sw", "se"
_FILLERS = "inside", "nobody", "none", "and"
BANKED = {
    side: mission.track(Counter(f"dominated-{side[-1]}", label=f"Side {side[-1].upper()}'s points for Quadrants"))
    for side in SIDES
}

mission.note(f"{scenarios.ENDS_AT_THE_MINIMUM} (N5: Domination)", PUBLIC)
mission.note(
    "The map is not to hand. The Quadrants are taken to divide the table between the Deployment Zones.", RULING
)


def quadrant_box(world: World, quadrant: str) -> tuple[float, float, float, float]:
    """A Quadrant's west, north, east and south edges."""
    width, length = scenarios.table_size(world)
    depth = 12 if length > 32 else 8
    north, south = (depth, length / 2) if quadrant[0] == "n" else (length / 2, length - depth)
    return width / 2 * (quadrant[1] == "e"), north, width / 2 * (1 + (quadrant[1] == "e")), south


def quadrant_of(world: World, at: str) -> str:
    (x, y), boxes = parts.xy(at), ((name, quadrant_box(world, name)) for name in QUADRANTS)
    return next((name for name, (west, north, east, south) in boxes if west < x < east and north < y < south), "")


def counts(world: World, trooper: Figure) -> bool:
    """True for a trooper on the table that is not Null, or is a Shasvastii embryo."""
    is_an_embryo = core.UNCONSCIOUS in trooper.marks and core.profile(world, trooper)["shasvastii"]
    return bool(trooper.at and (is_an_embryo or not scoring.is_lost(world, trooper)))


def is_inside(world: World, trooper: Figure, quadrant: str) -> bool:
    """True if more than half of a base is in a Quadrant."""
    if quadrant_of(world, trooper.location) != quadrant:
        return False
    base = shapely.Point(core.point(trooper)).buffer(core.radius(world, trooper))
    return base.intersection(shapely.box(*quadrant_box(world, quadrant))).area > base.area / 2


def strength(world: World, side: str, quadrant: str) -> int:
    """A side's Victory Points in a Quadrant."""
    inside = (f for f in core.force(world, side) if counts(world, f) and is_inside(world, f, quadrant))
    return sum(roster.points(world, trooper) for trooper in inside)


@mission.at(setting_up.TABLE_LAID, source=PUBLIC)
def place_the_consoles(draft: Draft) -> None:
    """A Console stands in the middle of each of the four Quadrants. (N5: Domination)"""
    boxes = {name: quadrant_box(draft, name) for name in QUADRANTS}
    middles = {name: ((west + east) / 2, (north + south) / 2) for name, (west, north, east, south) in boxes.items()}
    scenarios.set_out(
        draft, "console", {f"{name}-console": (f"{name.upper()} Console", at) for name, at in middles.items()}
    )


@mission.action
class HackConsole(Task):
    """A Specialist in contact hacks a Console on WIP, or a Hacker on WIP+3. It counts for the last side to do so.
    (N5: Domination)"""

    name, source, kinds, does, help = "activate", PUBLIC, ("console",), "hacks {target}", "hack a Console"

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "its side has it" if core.has_done(world, figure.side, thing.id) else None

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int:
        return 3 * core.profile(world, figure)["hacker"]

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.record_deed(draft, figure.side, thing.id)
        draft.take(core.ACHIEVED[core.other(figure.side)], thing.id)
        draft.emit(Noted(f"{core.side_name(draft, figure.side)} has hacked {draft.who(thing)}.", PUBLIC))


class _Inside(Choose):
    """In quick play the player names the troopers in a Quadrant, since the enemy's costs are private."""

    def __init__(self, world: World, quadrant: str, among: Sequence[Figure]) -> None:
        self.world, self.among, nobody = world, among, Option("inside", label="nobody")
        prompt = f"Which troopers of either side are in the {quadrant.upper()} Quadrant? Name them, as in: a1 a4 b2"
        super().__init__(f"quadrant:{quadrant}", world.setup.info.player, prompt, [nobody], default=nobody)
        self.tally = Tally("inside", [(trooper.id, world.who(trooper), 0, 1) for trooper in among], 0, ticks=True)

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return [("TROOPER...", "each with over half its base inside"), ("nobody (Enter)", "it is empty")]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do != "inside" or not {*option.args} <= self.world.figures.keys():
            raise InputError("name troopers that are on the table, as in: a1 a4 b2")
        for figure in (self.world.figures[name] for name in option.args):
            if figure not in self.among:
                raise InputError(f"{self.world.who(figure)} is in another Quadrant, or does not count.")

    def read(self, text: str) -> Option:
        words = [word for word in text.lower().replace(",", " ").split() if word not in _FILLERS]
        names = (find_figure(self.world, word).id for word in words)
        self.check(option := Option("inside", tuple(dict.fromkeys(names))))
        return option


def _ask_who_is_inside(draft: Draft, quadrant: str, elsewhere: Collection[str]) -> Sequence[str]:
    def question(world: World) -> _Inside:
        troopers = (trooper for side in SIDES for trooper in core.force(world, side) if counts(world, trooper))
        return _Inside(world, quadrant, [trooper for trooper in troopers if trooper.id not in elsewhere])

    return draft.ask(question).args


def _holders(draft: Draft) -> dict[str, str]:
    """The side that dominates each Quadrant that is dominated."""
    holders, named = {}, list[str]()
    for quadrant in QUADRANTS:
        if draft.is_quick:
            named += (inside := _ask_who_is_inside(draft, quadrant, tuple(named)))
            a, b = (sum(roster.points(draft, f) for f in core.force(draft, side) if f.id in inside) for side in SIDES)
        else:
            a, b = (strength(draft, side, quadrant) for side in SIDES)
        if a != b:
            holders[quadrant] = core.SIDE_A if a > b else core.SIDE_B
    return holders


@mission.at(core.ROUND_END, source=PUBLIC)
def count_the_quadrants(draft: Draft) -> None:
    """As each round ends, the side with more Victory Points in a Quadrant dominates it. Score 2 for more Quadrants than
    the enemy, or 1 for as many and at least one. (N5: Domination)"""
    holders = _holders(draft)
    for side in SIDES:
        own = [quadrant.upper() for quadrant, holder in holders.items() if holder == side]
        theirs = len(holders) - len(own)
        points = 2 if len(own) > theirs else int(0 < len(own) == theirs)
        draft.add(BANKED[side], points)
        held = " and ".join(own) or "no Quadrant"
        draft.emit(Noted(f"{core.side_name(draft, side)} dominates {held}, and scores {points}.", PUBLIC))
    scoring.update_scores(draft)


mission.modify(SCORE, "Quadrants", source=PUBLIC)(lambda world, figure, _: world[BANKED[figure.side]])


@mission.modify(SCORE, "Consoles", source=PUBLIC)
def consoles(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for each Console that is yours at the end. (N5: Domination)"""
    return len(world[core.ACHIEVED[figure.side]])
