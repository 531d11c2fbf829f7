"""Seeded games of random legal answers: moves stay legal, and no mix of skills and states stops the game."""

import math
from itertools import combinations
from random import Random

import pytest
import shapely

from opfor.engine.core import Answer
from opfor.engine.core.events import Acted, Activated
from opfor.engine.games.infinity.rules import core, orders, states
from opfor.engine.tactics.actions import why_not
from opfor.maps.table.parts import xy
from support.infinity import A, B, Stage
from support.skirmish import armed

CROWD = "a1 17,30", "a2 19,30", "a3 17,33 base=55", "b1 16,22", "b2 18.5,22", "b3 14,21 base=40"
TERRAIN = (12, 25, 16, 26), {"box": (17.5, 26, 19, 27), "kind": "low"}, {"shape": [(21, 30), (23, 34), (20, 35)]}
ROUNDING = 0.06


class Wandering(Stage):
    """Moves go to any point that the rules accept, and every roll fails, so that the table stays crowded."""

    def __init__(self, seed):
        super().__init__("annihilation", *CROWD, terrain=TERRAIN)
        self.random = Random(seed)

    def _answer(self, question, draft):
        if question.side is None:
            return super(Wandering, self.roll(*[20] * question.count))._answer(question, draft)
        if question.step == core.ARO:
            return Answer(self.random.choice(question.options), "test")
        while True:
            figure = self.random.choice(question.team)
            x, y = (min(47, max(1, n + self.random.uniform(-7, 7))) for n in core.point(figure))
            option = question.go(figure.id, f"{round(x, 1):g},{round(y, 1):g}")
            if not why_not(draft, figure, "move", option.args[1]):
                return Answer(option, "test")

    def stepped(self, step, before, after, events):
        super().stepped(step, before, after, events)
        if after.figures is not before.figures:
            bases = [(xy(f.at), width(after, f) / 2) for f in after.on_board()]
            assert all(math.dist(a, b) > r + s - ROUNDING for (a, r), (b, s) in combinations(bases, 2))


def width(world, figure):
    return world.base(figure, "base") / 25.4


@pytest.mark.parametrize("seed", range(3))
def test_no_move_is_too_long_or_clips_terrain_and_no_bases_overlap(seed):
    scene = Wandering(seed).orders(A, 8).orders(B, 8)
    world, walked = scene.world, 0
    solid = shapely.union_all(
        [shapely.Polygon(piece.shape) for piece in world.board.pieces if piece.kind not in ("zone", "low")]
    )
    for event in scene.events:
        if isinstance(event, Activated):
            figure, walked = scene[event.figure], 0
        elif isinstance(event, Acted):
            leg = shapely.LineString([xy(event.origin), xy(event.at)])
            walked += leg.length
            assert walked < world.base(figure, "mov1") + world.base(figure, "mov2") + 3 * ROUNDING
            assert solid.distance(leg) > width(world, figure) / 2 - 2 * ROUNDING
    assert len(scene.all(Activated)) == 16


KITS = [
    armed("Combi Rifle, Shock Mine, DA CC Weapon", "Camouflage, Mimetism (-3), Surprise Attack (-3), Stealth"),
    armed("Chain Rifle, Smoke Grenades, Grenades, CC Weapon", "Impetuous, Berserk, Dogged, Explode", irregular=True),
    armed("MULTI Rifle, Pitcher, Crazykoala", "Hacker, Hacking Device Plus, Multispectral Visor L2, Engineer"),
    armed("Missile Launcher, Heavy Flamethrower", "Remote Presence", troop="TAG", hackable=True, structure=True, w=3),
    armed("Blitzen, Flash Pulse, Adhesive Launcher Rifle", "Doctor, Sensor, No Wound Incapacitation, Baggage"),
]


class Brawl(Stage):
    """Every question gets a random one of its options, but no turn is ended while there is anything else to do."""

    def __init__(self, seed):
        self.random = Random(seed)
        places = [(f"{side}{n}", f"{9 + 3 * n},{y}") for side, y in (("a", 29), ("b", 22)) for n in range(1, 5)]
        cast = {name: self.random.choice(KITS) for name, _ in places}
        figures = [f"{name} {at} marker={int(cast[name] is KITS[0])}" for name, at in places]
        super().__init__("annihilation", *figures, cast=cast, terrain=TERRAIN[:2], tokens_a=2, tokens_b=2, turn=2)

    def _answer(self, question, draft):
        if question.side is None:
            self.roll(*(self.random.randint(1, 20) for _ in range(question.count)))
            return super()._answer(question, draft)
        options = [option for option in question.options if option.do not in ("end", "face")] or question.options
        skill = self.random.choice(sorted({option.do for option in options}))
        return Answer(self.random.choice([option for option in options if option.do == skill]), "test")


@pytest.mark.parametrize("seed", range(4))
def test_a_round_of_random_options_ends_with_nothing_left_over(seed):
    scene = Brawl(seed).play_round()
    assert (scene.question, orders.current(scene.world), scene.world[states.DUE]) == (None, orders.Order(), ())
    assert scene.all(Activated)
    for figure in scene.world.on_board():
        is_out_of_wounds = figure.wounds >= core.profile(scene.world, figure).w
        assert is_out_of_wounds == (not figure.marks.keys().isdisjoint((core.UNCONSCIOUS, core.NO_INCAPACITATION)))
