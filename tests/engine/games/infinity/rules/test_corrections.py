"""Troopers held off the table, and points that the player reports."""

import pytest

from opfor.app.service.turn import play_turn
from opfor.engine.core.events import Warned
from opfor.engine.games.infinity.rules import core, pools, rolls
from opfor.maps.errors import InputError
from support.infinity import A
from support.skirmish import NEAR, skirmish

WALL = [(20, 30, 26, 36)]


def warnings(scene):
    return [event.text for event in scene.all(Warned)]


def test_a_trooper_yet_to_arrive_is_alive_and_gives_no_order():
    scene = skirmish(*NEAR, "a2 30,40 points=200").orders().type("remove a2")
    assert not pools.is_in_retreat(scene.world, A)
    assert [trooper.id for trooper in core.troopers(scene.world, A)] == ["a9"]
    with pytest.raises(InputError, match="yet to arrive"):
        scene.type("a2 30,38")
    assert scene.type("put a2 2,20")["a2"].at == "2,20"


def test_an_unconscious_trooper_that_is_removed_stays_lost():
    scene = skirmish(*NEAR, "a2 30,40 points=200").orders().type("wound a2 2", "remove a2")
    assert pools.is_in_retreat(scene.world, A)


@pytest.mark.parametrize("typed", ["put a9 25.8,36.2", "add a3 25.8,36.2", "a9 25.8,36.2"])
def test_a_point_inside_terrain_is_not_moved_in_silence(typed):
    scene = skirmish("a9 26,39", "b5 5,5", terrain=WALL, at_table=True).orders().type(typed)
    (moved,) = (figure for figure in scene.world.on_board(A) if figure.at != "26,39")
    assert f"does not fit at 25.8,36.2, so it stands at {moved.at}." in warnings(scene)[-1]


def test_a_point_that_fits_is_taken_as_it_is():
    scene = skirmish(*NEAR, terrain=WALL, at_table=True).orders().type("put a9 27,37")
    assert (scene["a9"].at, warnings(scene)) == ("27,37", [])


def test_a_position_says_which_figure_it_had_to_move(tmp_path):
    (position := tmp_path / "position.toml").write_text(
        """
        mission = "infinity/fleeting-alliance"
        figure = [{ id = "a9", type = "a9", at = "5.8,36.2", facing = "N" }]
        board = { inches = [48, 48], terrain = [{ box = [2, 30, 6, 36] }] }
        """
    )
    assert "does not fit at 5.8,36.2" in play_turn(position).passages[0].text


def test_a_trooper_that_is_removed_at_a_face_to_face_roll_does_not_shoot():
    scene = skirmish(*NEAR).with_aros().orders().type("a9 shoot b5", "shoot", "")
    assert set(scene.question.figures) == {"a9", "b5"}
    scene.type("remove b5").roll(*[14] * 6)
    assert (scene.all(rolls.Rolled), scene.question.side, scene["a9"].wounds) == ([], A, 0)


@pytest.mark.parametrize("moved", ["a9 10,47", "b5 10,23"])
def test_a_shot_is_worked_out_afresh_for_a_trooper_that_is_moved_at_its_roll(moved):
    """A Combi Rifle has +3 up to 16 inches, and -3 beyond."""
    scene = skirmish("a9 10,42", "b5 10,28").with_aros().orders().type("a9 shoot b5", "shoot", "")
    assert "needing 15" in scene.question.prompt
    assert "needing 9" in scene.type(f"put {moved}").question.prompt


def test_a_patient_that_is_removed_at_the_doctors_roll_is_not_treated():
    scene = skirmish("a4 10,40", "a9 10,41.1 unconscious=1 wounds=1", "b5 40,5")
    scene.run(lambda draft: draft.update("a4", stats={"specialist": "doctor"})).orders().type("a4 treat a9", "end")
    assert scene.question.key == "check:a4"
    assert (scene.type("remove a9").question.step, scene.all(rolls.Rolled)) == (core.FIRST, [])


def test_close_combat_is_dropped_if_the_troopers_are_moved_apart_at_its_roll():
    scene = skirmish("a9 10,40", "b5 10,39").with_aros().orders().type("a9 strike b5", "strike", "")
    assert scene.question.side is None
    assert (scene.type("put b5 40,3").question.side, scene.all(rolls.Rolled)) == (A, [])
