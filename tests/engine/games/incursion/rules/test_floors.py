"""Moves between The Hive's floors. Ladder 1 runs from H6 down to Y6."""

import pytest

from opfor.engine.core.events import Acted
from opfor.maps import InputError
from support.regular import Stage


def hive(*figures, **options):
    return Stage("hive", *figures, zombies=3, **options).phase()


@pytest.mark.parametrize(("start", "goal", "ladder", "spent"), [("G6 E", "Z6", "slide", 4), ("X6 E", "G6", "climb", 6)])
def test_a_move_to_the_other_floor_takes_the_ladder_and_pays_for_it(start, goal, ladder, spent):
    stage = hive(f"a commando {start} ap=6").type(f"a {goal}")
    assert [acted.do for acted in stage.all(Acted)] == ["move", ladder, "move"]
    assert (stage["a"].at, stage["a"].mark("spent")) == (goal, spent)


def test_gracie_has_no_route_up():
    with pytest.raises(InputError, match="no open route"):
        hive("a gracie X6 E", cp=9).type("a G6")


def test_the_squares_in_reach_include_the_other_floors():
    reach = hive("a commando G6 E").question.reach("a")
    assert (reach["Y6"], reach["Z6"]) == ("3", "4")
