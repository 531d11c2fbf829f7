"""A layout that has been set aside still owns its doors."""

from contextlib import nullcontext

import pytest

from opfor.app.storage.layouts import BoardClash, bring_back, laid_out, lay_out, set_aside
from opfor.engine import find_mission
from opfor.maps.formats.loading import board_from_dict

THIRTEEN, TWENTY_NINE = find_mission("flashpoint/dawn-of-a-new-horror"), find_mission("op29")


def traced(mission, borders, terrain="."):
    places = {name: "C1" if mission.info.place(name).shut else "A1" for name in mission.boards[0].places}
    rows = [{"between": pair.split("-"), "kind": kind} for pair, kind in ({"B1-C1": "door"} | borders).items()]
    return board_from_dict({"name": "Town", "plan": f"...\n...\n..{terrain}", "borders": rows, "places": places})


def doors(mission):
    return {"-".join(row["between"]) for row in laid_out(mission, 1).to_dict()["borders"] if row["kind"] == "door"}


@pytest.mark.parametrize("edited", [TWENTY_NINE, THIRTEEN], ids=["another mission's", "its own next"])
def test_a_layout_that_was_set_aside_keeps_its_doors_when_another_layout_redraws_the_board(edited):
    lay_out(THIRTEEN, 1, traced(THIRTEEN, {"A2-A3": "door"}))
    set_aside(THIRTEEN, 1)
    lay_out(edited, 1, traced(edited, {"A2-A3": "door", "B2-B3": "door"}))
    redrawn = traced(edited, {"A2-A3": "wall", "B2-B3": "door"}, terrain="~")
    with nullcontext() if edited is THIRTEEN else pytest.raises(BoardClash, match=THIRTEEN.title):
        lay_out(edited, 1, redrawn)
    lay_out(edited, 1, redrawn, replace=True)
    assert doors(edited) == {"B1-C1", "B2-B3"}
    bring_back(THIRTEEN, 1)
    assert doors(THIRTEEN) == {"B1-C1", "A2-A3"}
