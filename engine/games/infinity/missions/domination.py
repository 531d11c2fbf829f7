"""A core scenario: hold the quarters of the table, and hack the Console in the middle of each."""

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


def strength(world: World, side: str, quadrant: str) -> int:
    """A side's Victory Points in a Quadrant."""
    inside = (f for f in core.force(world, side) if f.at and f.side == side and quadrant_of(world, f.at) == quadrant)
    counted = (
        f
        for f in inside
        if not core.is_null(f) or (core.UNCONSCIOUS in f.marks and core.profile(world, f)["shasvastii"])
    )
    return sum(roster.points(world, figure) for figure in counted)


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


def _holder(draft: Draft, quadrant: str) -> str:
    """The side that dominates a Quadrant. In quick play the player names the troopers in it, as costs are private."""
    if draft.is_quick:
        inside = draft.ask(_Inside(draft, quadrant)).args
        points = {
            side: sum(roster.points(draft, f) for f in core.troopers(draft, side) if f.id in inside) for side in SIDES
        }
    else:
        points = {side: strength(draft, side, quadrant) for side in SIDES}
    return max(SIDES, key=points.__getitem__) if len({*points.values()}) > 1 else ""


class _Inside(Choose):
    def __init__(self, world: World, quadrant: str) -> None:
        self.world, nobody = world, Option("inside", label="nobody")
        prompt = f"Which troopers of either side are in the {quadrant.upper()} Quadrant? Name them, as in: a1 a4 b2"
        super().__init__(f"quadrant:{quadrant}", world.setup.info.player, prompt, [nobody], default=nobody)
        self.tally = Tally("inside", [(t.id, world.who(t), 0, 1) for t in core.troopers(world)], 0)

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do != "inside" or not {*option.args} <= {trooper.id for trooper in core.troopers(self.world)}:
            raise InputError("name troopers that are on the table, as in: a1 a4 b2")

    def read(self, text: str) -> Option:
        words = (
            word for word in text.replace(",", " ").split() if word.lower() not in ("inside", "nobody", "none", "and")
        )
        self.check(option := Option("inside", tuple(dict.fromkeys(find_figure(self.world, word).id for word in words))))
        return option


@mission.at(core.ROUND_END, source=PUBLIC)
def count_the_quadrants(draft: Draft) -> None:
    """As each round ends, the side with more Victory Points in a Quadrant dominates it. Score 2 for more Quadrants than
    the enemy, or 1 for as many and at least one. (N5: Domination)"""
    holders = {quadrant: _holder(draft, quadrant) for quadrant in QUADRANTS}
    for side in SIDES:
        own, theirs = (
            [name.upper() for name, holder in holders.items() if holder == each] for each in (side, core.other(side))
        )
        draft.add(BANKED[side], points := 2 if len(own) > len(theirs) else int(0 < len(own) == len(theirs)))
        draft.emit(
            Noted(
                f"{core.side_name(draft, side)} dominates {' and '.join(own) or 'no Quadrant'}, and scores {points}.",
                PUBLIC,
            )
        )
    scoring.update_scores(draft)


mission.modify(SCORE, "Quadrants", source=PUBLIC)(lambda world, figure, _: world[BANKED[figure.side]])


@mission.modify(SCORE, "Consoles", source=PUBLIC)
def consoles(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for each Console that is yours at the end. (N5: Domination)"""
    return len(world[core.ACHIEVED[figure.side]])
