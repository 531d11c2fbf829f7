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
    assert [trooper.id for trooper in core.troopers(scene.world, A)] == ["a1"]
    with pytest.raises(InputError, match="yet to arrive"):
        scene.type("a2 30,38")
    assert scene.type("put a2 2,20")["a2"].at == "2,20"


def test_an_unconscious_trooper_that_is_removed_stays_lost():
    scene = skirmish(*NEAR, "a2 30,40 points=200").orders().type("wound a2", "remove a2")
    assert pools.is_in_retreat(scene.world, A)


@pytest.mark.parametrize("typed", ["put a1 25.8,36.2", "a1 25.8,36.2"])
def test_a_point_inside_terrain_is_not_moved_in_silence(typed):
    scene = skirmish("a1 26,39", "b1 5,5", terrain=WALL, at_table=True).orders().type(typed)
    (moved,) = (figure for figure in scene.world.on_board(A) if figure.at != "26,39")
    assert f"does not fit at 25.8,36.2, so it stands at {moved.at}." in warnings(scene)[-1]


def test_a_point_that_fits_is_taken_as_it_is():
    scene = skirmish(*NEAR, terrain=WALL, at_table=True).orders().type("put a1 27,37")
    assert (scene["a1"].at, warnings(scene)) == ("27,37", [])


def test_a_position_says_which_figure_it_had_to_move(tmp_path):
    (position := tmp_path / "position.toml").write_text(
        """
        mission = "infinity/annihilation"
        figure = [{ id = "a1", type = "trooper-a", at = "5.8,36.2", facing = "N" }]
        board = { inches = [48, 48], terrain = [{ box = [2, 30, 6, 36] }] }
        """
    )
    assert "does not fit at 5.8,36.2" in play_turn(position).passages[0].text


def test_a_trooper_that_is_removed_at_a_face_to_face_roll_does_not_shoot():
    scene = skirmish(*NEAR).with_aros().orders().type("a1 shoot b1", "shoot")
    assert set(scene.question.figures) == {"a1", "b1"}
    scene.type("remove b1").roll(*[14] * 6)
    assert (scene.all(rolls.Rolled), scene.question.side, scene["a1"].wounds) == ([], A, 0)


@pytest.mark.parametrize("moved", ["a1 10,47", "b1 10,23"])
def test_a_shot_is_worked_out_afresh_for_a_trooper_that_is_moved_at_its_roll(moved):
    """A Combi Rifle has +3 up to 16 inches, and -3 beyond."""
    scene = skirmish("a1 10,42", "b1 10,28").with_aros().orders().type("a1 shoot b1", "shoot")
    assert "needing 15" in scene.question.prompt
    assert "needing 9" in scene.type(f"put {moved}").question.prompt


def test_a_patient_that_is_removed_at_the_doctors_roll_is_not_treated():
    scene = skirmish("a4 10,40", "a1 10,41.1 unconscious=1 wounds=1", "b1 40,5", a4="Doctor")
    scene.orders().type("a4 treat a1")
    assert scene.question.key == "check:a4"
    assert (scene.type("remove a1").question.step, scene.all(rolls.Rolled)) == (core.FIRST, [])


def test_close_combat_is_dropped_if_the_troopers_are_moved_apart_at_its_roll():
    scene = skirmish("a1 10,40", "b1 10,39").with_aros().orders().type("a1 strike b1", "strike")
    assert scene.question.side is None
    assert (scene.type("put b1 40,3").question.side, scene.all(rolls.Rolled)) == (A, [])


def test_a_marker_that_is_corrected_to_a_model_shows_its_card():
    scene = skirmish("a1 10,40", "b1 10,30 marker=1", b1={"name": "Zero", "skills": "Camouflage"}).orders()
    assert "Camouflage Marker B1 is Zero B1" in scene.type("set b1.marker no").told


def test_an_order_ends_if_its_trooper_is_killed_between_its_skills():
    scene = skirmish(*NEAR, "a2 20,45").with_aros().orders().type("a1 10,39", "shoot", "kill a1")
    assert (scene.question.step, scene.all(rolls.Rolled)) == (core.FIRST, [])


def test_a_mover_that_is_put_far_away_is_no_longer_seen_on_its_old_path():
    scene = skirmish(*NEAR, terrain=WALL).with_aros().orders().type("a1 10,39", "shoot", "put a1 27,35", "")
    assert "The attack of Trooper B1 comes to nothing" in scene.told


def between_factions():
    return skirmish(*NEAR, faction_a="panoceania", faction_b="nomads", turn=1).orders()


@pytest.mark.parametrize(
    ("typed", "added", "facing"),
    [
        ("add alguacil hmg 20,10", "b2", "S"),
        ("add Side A alguacil HMG at 20, 10 e", "a2", "E"),
        ("add b alguacil hmg 20,10 nw", "b2", "NW"),
    ],
)
def test_a_trooper_is_added_by_its_profile(typed, added, facing):
    scene = between_factions().type(typed)
    figure = scene[added]
    own = core.profile(scene.world, figure)
    assert (figure.name, figure.at, figure.facing) == (f"Alguacil {added.upper()}", "20,10", facing)
    assert (own.bs, bool(own.weapon("Heavy Machine Gun"))) == (11, True)


def test_a_trooper_is_still_added_by_its_type():
    scene = between_factions().type("add trooper-b 20,10 S")
    assert [figure.type for figure in scene.world.at("20,10")] == ["trooper-b"]


@pytest.mark.parametrize(
    ("typed", "error"),
    [("add wombat 20,10", "no profile fits 'wombat'"), ("add zhanshi 20,10", "say whose"), ("add b orc hmg", "hmg")],
)
def test_a_profile_that_cannot_be_added_is_refused_with_the_cause(typed, error):
    with pytest.raises(InputError, match=error):
        between_factions().type(typed)
