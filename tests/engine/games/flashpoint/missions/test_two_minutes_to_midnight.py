import pytest

from opfor.engine.core import Mode
from opfor.engine.core.events import Attacked
from opfor.maps import InputError
from support.flashpoint import LANE, Stage

MISSION = "two-minutes-to-midnight"
PLACES = {"extraction": "A1", "ground-zero": "D1", "generator-tile": "C1:E1", "scanner": "B1"}
TEAM = ["o1 operative D1 devastator=1", "o2 operative C1", "o3 operative B1"]


def at_the_generator(figures=TEAM, **options):
    return Stage(MISSION, LANE, figures, places=PLACES, **options).operative_phase()


def carriers(stage):
    return [operative.id for operative in stage.of_type("operative") if operative.mark("devastator")]


@pytest.mark.parametrize(
    ("after", "display"),
    [
        ("16a", "awakened berserker stalkers enslaver headhunter marauder hunter-killer"),
        ("16b", "ravagers reaver stalkers gun-drone headhunter assault-drone thought-reaper"),
    ],
)
def test_the_display_depends_on_mission_16(after, display):
    assert Stage(MISSION, settings={"after": after}).next_turn().value("display") == tuple(display.split())


def test_it_is_set_up_with_stalkers_in_each_tower_and_the_devastator_with_the_players_choice():
    stage = Stage(MISSION, settings={"after": "16a"}).next_turn().type("o3")
    assert stage.at("stalkers") == sorted(stage.world.place("towers"))
    assert carriers(stage) == ["op-3"]


def test_a_lone_operative_is_given_the_devastator_unasked():
    assert carriers(Stage(MISSION, settings={"after": "16a", "operatives": 1}).next_turn()) == ["op-1"]


@pytest.mark.parametrize(
    ("figure", "why"), [("o1 operative C1 devastator=1", "done at D1"), ("o1 operative D1", "does not carry")]
)
def test_only_its_carrier_places_the_devastator_and_only_at_the_generator(figure, why):
    with pytest.raises(InputError, match=why):
        at_the_generator([figure]).type("o1 place")


def test_the_table_is_believed_about_who_placed_it():
    stage = at_the_generator(["o1 operative A1 devastator=1", "o2 operative D1"], mode=Mode.TABLE).type("o2 place")
    assert (stage.value("placed"), carriers(stage)) == (("D1",), [])


@pytest.mark.parametrize(
    ("lines", "why"),
    [(["o2 trigger"], "not been placed"), (["o1 place", "o3 trigger"], "not on the Devastator's tile")],
)
def test_it_is_detonated_only_once_placed_and_from_its_own_tile(lines, why):
    with pytest.raises(InputError, match=why):
        at_the_generator().type(*lines)


def test_placing_and_detonating_are_an_order_each():
    stage = at_the_generator().type("o1 place", "o2 trigger")
    assert [stage[name].mark("spent_order") for name in ("o1", "o2")] == [1, 1]


def test_detonating_destroys_the_generator_triggers_the_alarm_and_ends_the_phase():
    stage = at_the_generator().type("o1 place", "o2 trigger")
    assert (stage.value("achieved"), stage.value("alarm"), stage.question) == (True, True, None)
    assert (stage["o1"].wounds, stage.winner) == (0, None)


def test_any_alarm_in_the_operative_phase_ends_it():
    stage = at_the_generator(values={"cameras": ("G1",), "escalation": 5}).roll(1, 1).type("o1 E1")
    assert (stage.value("alarm"), stage.question) == (True, None)


def test_the_phase_goes_on_if_the_alarm_was_already_triggered():
    stage = at_the_generator(values={"alarm": True, "alarm-sounded": True}).type("o1 place", "o2 trigger")
    assert (stage.value("achieved"), stage.question.key) == (True, "operations")


def test_an_alarm_in_the_enemy_phase_does_not_end_that_phase():
    figures = ["o1 operative A1", "t technician L1 aware=1"]
    stage = Stage(MISSION, LANE, figures, places=PLACES).enemy_phase()
    assert (stage.value("alarm"), stage.value("pool")) == (True, ("elite-patrol",))


def test_a_turret_shoots_the_nearest_operative_as_the_phase_starts_or_takes_overwatch():
    stage = Stage(MISSION, LANE, [*TEAM, "near turret E1", "far turret L1"], places=PLACES).roll(6, 6).operative_phase()
    assert [(shot.figure, shot.target) for shot in stage.all(Attacked)] == [("near", "o1")]
    assert stage["far"].mark("overwatch")


@pytest.mark.parametrize(("dice", "left"), [((2, 2), ["K1", "L1"]), ((2, 3), ["L1"])])
def test_each_turret_takes_a_sabotage_action_of_its_own(dice, left):
    stage = at_the_generator(["o1 operative B1 sabotage=0", "t1 turret K1", "t2 turret L1"])
    assert stage.roll(*dice).type("o1 disable K1").at("turret") == left


def test_a_downed_carrier_drops_the_devastator_for_another_to_pick_up():
    assert carriers(at_the_generator().type("kill o1", "o2 D1", "o2 recover")) == ["o2"]


def test_a_carrier_who_leaves_the_map_leaves_the_devastator_behind():
    assert at_the_generator().type("o1 A1", "o1 extract").value("devastator") == ("A1",)


def test_the_player_is_asked_who_has_it_if_its_carrier_is_removed():
    assert carriers(at_the_generator().type("remove o1", "o3")) == ["o3"]


@pytest.mark.parametrize(("lines", "winner"), [(["o1 place", "o1 trigger"], "operatives"), (["o1 place"], "xethan")])
def test_it_is_won_only_by_getting_out_after_the_generator_is_destroyed(lines, winner):
    stage = at_the_generator(TEAM[:1], values={"alarm": True, "alarm-sounded": True})
    assert stage.type(*lines, "o1 A1", "o1 extract").winner == winner
