import pytest

from opfor.engine.core.rules import SET_UP
from opfor.engine.games.infinity.rules import civilians, core
from support.infinity import FAIL, PASS, A, B
from support.squads import OPERATIVE, mustered, squads

BY_THE_GATE, BY_THE_CONSOLE, BY_A_CONTAINER = "8.6,24", "5.3,24", "15,26.6"
OTHER_CONTAINERS = ("container-3", "container-9", "container-12")
NARRATIVE = {"narrative": True}


def stage(*figures, **more):
    return squads("train-rescue", *figures, **more)


def unlock(*dice, others=(), doctor="a4", **more):
    scene = stage(f"{doctor} {BY_A_CONTAINER}", *others, done_a=("codes",), done_b=("codes",), **more)
    return scene.orders(scene[doctor].side).roll(*dice).type(f"{doctor} unlock container-2")


def with_angus(*figures, at="20,30", stabilized=1, **more):
    return stage(*figures, f"angus angus {at} stabilized={stabilized}", **more)


def test_the_cabs_and_containers_block_sight_and_the_open_wagon_does_not():
    board = stage("a4 5,45").world.board
    assert [board.sees(f"{x},30", f"{x},18") for x in (4, 44, 15, 21, 27, 33, 18)] == [False] * 6 + [True]


def test_a_specialist_opens_a_gate_with_no_roll_and_can_then_walk_in():
    scene = stage(f"a5 {BY_THE_GATE}")
    assert scene.refusal("a5", "move", BY_THE_CONSOLE) == "there is no way there for its base"
    scene.orders().type("a5 open west-gate")
    assert (scene.score(), scene.refusal("a5", "move", BY_THE_CONSOLE)) == (1, None)


def test_a_second_cab_scores_no_more():
    assert stage("a5 39.4,24", done_a=("gate",)).orders().type("a5 open east-gate").score() == 1


def test_any_part_of_a_gate_will_do_but_only_for_a_specialist():
    scene = stage("a5 8.6,25.2", f"a9 {BY_THE_GATE}", "a6 9.5,23")
    refusals = [scene.refusal(name, "open", "west-gate") for name in ("a5", "a9", "a6")]
    assert refusals == [None, "it is no Specialist", "that is not in base contact"]


def test_the_codes_may_be_downloaded_in_aro_but_a_gate_is_not_opened_in_one():
    scene = stage("a9 10,30", f"b5 {BY_THE_GATE}").with_aros().orders().type("a9 10,29")
    assert not [option for option in scene.options if option.startswith("open")]
    scene = stage("a9 10,30", f"b5 {BY_THE_CONSOLE}").with_aros().orders().roll(PASS)
    assert scene.type("a9 10,29", "download west-console", "end").score(B) == 1


def test_downloading_takes_wip_and_may_be_tried_again():
    scene = stage(f"a5 {BY_THE_CONSOLE}").orders().roll(14).type("a5 download west-console")
    assert scene.score() == 0
    assert scene.roll(13).type("a5 download west-console").score() == 1


def test_a_container_needs_a_doctor_or_an_operative_whose_own_side_has_the_codes():
    figures = f"a4 {BY_A_CONTAINER}", "a5 13.2,25", "a9 16.8,25", "b4 15,23"
    scene = stage(*figures, done_a=("codes",), cast={"a9": OPERATIVE})
    refusals = [scene.refusal(name, "unlock", "container-2") for name in ("a4", "a5", "a9", "b4")]
    assert refusals == [None, "it is no Doctor", None, "its side has not downloaded the Unlock Codes"]


def test_a_container_stays_shut_on_a_failed_roll():
    assert "container-2" in unlock(14).world.closed


@pytest.mark.parametrize(("face", "found"), [(1, False), (9, False), (10, True), (18, True)])
def test_the_cargo_roll_finds_angus_on_10_to_18_and_the_container_goes(face, found):
    scene = unlock(13, face)
    assert (bool(scene.of_type("angus")), scene.score()) == (found, 1 + found)
    assert not found or core.in_contact(scene.world, scene["angus"], scene["a4"])
    assert not scene["container-2"].at
    assert scene.world.board.sees("15,30", "15,18", scene.world.closed)


@pytest.mark.parametrize("face", [19, 20])
def test_a_security_system_pulses_all_who_touch_the_container(face):
    scene = unlock(PASS, face, FAIL, FAIL, others=("b9 14,23", "a9 15,28"))
    assert [core.IMMOBILIZED in scene[name].marks for name in ("a4", "b9", "a9")] == [True, True, False]
    assert not scene.of_type("angus")


def test_the_fourth_container_holds_angus_with_no_roll():
    assert unlock(PASS, without=OTHER_CONTAINERS)["angus"].at


@pytest.mark.parametrize("without", [(), OTHER_CONTAINERS])
def test_there_is_only_one_angus(without):
    scene = unlock(PASS, 12, others=("angus angus 30,30",), without=without)
    assert (scene["angus"].at, scene.score(), list(scene.dice)) == ("30,30", 1, [])


@pytest.mark.parametrize("report", ["door container-2 open", "remove container-2", "kill container-2"])
def test_a_correction_takes_off_or_puts_back_both_marker_and_terrain(report):
    scene = stage("a4 5,45").orders().type(report)
    assert (scene["container-2"].at, "container-2" in scene.world.closed) == (None, False)
    scene.type("door container-2 closed")
    assert (scene["container-2"].at, "container-2" in scene.world.closed) == ("15,24.8", True)


def test_a_doctor_stabilizes_angus_for_both_sides_before_anyone_synchronizes_him():
    scene = with_angus("a4 21,30", "b9 19,30", "a5 20,31", stabilized=0)
    assert scene.refusal("b9", "sync", "angus") == "he is not stabilized yet"
    assert scene.refusal("a5", "stabilize", "angus") == "it is no Doctor"
    assert scene.orders().roll(14).type("a4 stabilize angus").refusal("b9", "sync", "angus")
    assert scene.roll(13).type("a4 stabilize angus").refusal("b9", "sync", "angus") is None


@pytest.mark.parametrize(
    ("settings", "needs"),
    [({}, [7, 7]), ({"panoceania": B}, [7, 10]), ({"panoceania": "both"}, [10, 10]), (NARRATIVE, [10, 7])],
)
def test_angus_is_hostile_to_all_but_panoceania(settings, needs):
    scene = with_angus("a9 21,30", "b9 19,30", settings=settings)
    sync = scene.world.rules.actions["sync"]
    assert [20 * sync.chance(scene.world, scene[name], scene["angus"]) for name in ("a9", "b9")] == needs


def test_the_player_says_who_is_panoceanian_unless_the_narrative_does():
    assert mustered("train-rescue").moment(SET_UP).type("side-b").world.setting("panoceania") == B
    assert mustered("train-rescue", settings=NARRATIVE).moment(SET_UP).question is None


def test_angus_is_secured_only_while_synchronized_in_his_leaders_zone():
    scene = with_angus("a9 21,30", "a5 5,45").orders().roll(PASS).type("a9 sync angus")
    assert scene.score() == 1
    assert scene.type("a9 21,37.5").score() == 4
    assert scene.type("kill a9").score() == 1


def test_the_enemys_zone_does_not_secure_him():
    assert with_angus("a9 21,5", at="20,5").orders().roll(PASS).type("a9 sync angus").score() == 1


def test_he_is_stolen_once_his_leader_is_down_and_the_thief_synchronizes_him():
    scene = with_angus("a9 21,30", "b9 19,30", links=(("angus", "b9"),), done_b=("synchronized",)).orders()
    assert scene.refusal("a9", "sync", "angus") == "Trooper B9 has it"
    assert scene.type("kill b9").score() == 0
    assert (scene.roll(PASS).type("a9 sync angus").score(A), scene.score(B)) == (2, 1)


def test_the_classified_objective_is_worth_two():
    assert stage("a9 5,45", "b4 dead", "b5 dead").score() == 2


@pytest.mark.parametrize("character", ["a6", "b6"])
def test_in_narrative_mode_a_character_finds_angus_on_a_security_system(character):
    assert unlock(PASS, 19, doctor=character, settings=NARRATIVE)["angus"].at


@pytest.mark.parametrize(("character", "face"), [("a6", 17), ("b6", 17)])
def test_in_narrative_mode_a_character_stabilizes_at_plus_three(character, face):
    scene = with_angus(f"{character} 21,30", stabilized=0, settings=NARRATIVE)
    scene.orders(scene[character].side).roll(face).type(f"{character} stabilize angus")
    assert "stabilized" in scene["angus"].marks


@pytest.mark.parametrize(("character", "face", "points"), [("b6", 17, 1), ("b6", 18, 0), ("a6", 15, 0)])
def test_in_narrative_mode_only_anyat_downloads_at_plus_three(character, face, points):
    scene = stage(f"{character} {BY_THE_CONSOLE}", settings=NARRATIVE)
    side = scene[character].side
    assert scene.orders(side).roll(face).type(f"{character} download west-console").score(side) == points


@pytest.mark.parametrize(("character", "automatic"), [("a6", True), ("b6", False)])
def test_in_narrative_mode_only_bipandra_synchronizes_with_no_roll(character, automatic):
    scene = with_angus(f"{character} 21,30", settings=NARRATIVE)
    scene.orders(scene[character].side).type(f"{character} sync angus")
    assert bool(civilians.leader(scene.world, "angus")) == automatic


def test_in_narrative_mode_anyat_downloads_though_she_is_listed_as_no_specialist():
    scene = stage(f"b6 {BY_THE_CONSOLE}", settings=NARRATIVE, cast={"b6": {"skills": ""}})
    assert scene.refusal("b6", "download", "west-console") is None


@pytest.mark.parametrize("report", ["door west-gate open", "add angus 15,28"])
@pytest.mark.parametrize(("answer", "points"), [(A, (1, 0)), (B, (0, 1)), ("neither", (0, 0))])
def test_the_player_says_whose_point_a_reported_deed_is(report, answer, points):
    scene = stage("a4 5,45", "b4 5,3", at_table=True).orders().type(report, answer)
    assert (scene.value("score-a"), scene.value("score-b")) == points


@pytest.mark.parametrize(("faction", "need"), [("military-orders", 10), ("nomads", 7)])
def test_a_list_of_a_known_faction_says_who_is_panoceanian(faction, need):
    assert mustered("train-rescue", faction=faction).moment(SET_UP).question is None
    scene = with_angus("a9 21,30", faction_a=faction)
    assert scene.world.rules.actions["sync"].need(scene.world, scene["a9"], scene["angus"]) == need


def test_a_doctors_servant_stabilizes_angus_but_opens_no_container():
    scene = with_angus("a4 5,45", f"a11 {BY_A_CONTAINER}", at="15,27.6", stabilized=0, done_a=("codes",))
    assert scene.refusal("a11", "unlock", "container-2") == "it is no Doctor"
    assert "stabilized" in scene.orders().roll(13).type("a11 stabilize angus")["angus"].marks


@pytest.mark.parametrize("state", ["", "unconscious=1"])
def test_a_trooper_on_top_of_an_opened_container_is_a_casualty(state):
    assert unlock(PASS, 1, others=(f"b9 15,24.8 {state}",))["b9"].gone == "dead"


def test_nobody_climbs_a_cab():
    assert stage("a9 4,26.6", cast={"a9": {"skills": "Climbing Plus"}}).refusal("a9", "move", "4,24")
