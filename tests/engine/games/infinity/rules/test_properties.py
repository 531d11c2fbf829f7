"""In a short game of random legal answers, no move is too long, clips terrain or ends on a base."""

import math
from itertools import combinations
from random import Random

import pytest
import shapely

from opfor.engine.core import Answer
from opfor.engine.core.events import Acted, Activated
from opfor.engine.games.infinity.rules import core
from opfor.engine.tactics.actions import why_not
from opfor.maps.table.parts import xy
from support.infinity import A, B, Stage
from support.skirmish import REMOTES

CROWD = "a2 17,30", "a4 19,30", "a10 17,33", "b2 16,22", "b5 18.5,22", "b10 14,21", "officer civilian 19,31"
TERRAIN = (12, 25, 16, 26), {"box": (17.5, 26, 19, 27), "kind": "low"}, {"shape": [(21, 30), (23, 34), (20, 35)]}
ROUNDING = 0.06


class Wandering(Stage):
    """Moves go to any point that the rules accept, and every roll fails, so that the table stays crowded."""

    def __init__(self, seed):
        super().__init__("fleeting-alliance", *CROWD, terrain=TERRAIN, without=REMOTES, links=(("officer", "a4"),))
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
            bases = [(xy(f.at), width(after, f) / 2) for f in after.on_board() if f.type != "elevator"]
            assert all(math.dist(a, b) > r + s - ROUNDING for (a, r), (b, s) in combinations(bases, 2))


def width(world, figure):
    return world.base(figure, "base") / 25.4


@pytest.mark.parametrize("seed", range(3))
def test_no_move_is_too_long_or_clips_terrain_and_no_bases_overlap(seed):
    scene = Wandering(seed).orders(A, 8).orders(B, 8)
    world, walked = scene.world, 0
    solid = shapely.union_all([shapely.Polygon(piece.shape) for piece in world.board.pieces if piece.kind != "zone"])
    for event in scene.events:
        if isinstance(event, Activated):
            figure, walked = scene[event.figure], 0
        elif isinstance(event, Acted):
            leg = shapely.LineString([xy(event.origin), xy(event.at)])
            walked += leg.length
            assert walked < world.base(figure, "mov1") + world.base(figure, "mov2") + 3 * ROUNDING
            assert solid.distance(leg) > width(world, figure) / 2 - 2 * ROUNDING
    assert len(scene.all(Activated)) == 16
