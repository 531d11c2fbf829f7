import pytest

from opfor.engine.core.rules import SET_UP
from opfor.engine.games.infinity.rules import core, scoring
from support.infinity import FAIL, PASS, A, B
from support.squads import mustered, squads

BY_THE_CONSOLE, BY_A_GENERATOR = "24,25.3", "8,25.3"
TWO_MARKS = ("antenna-n1", "antenna-n2")
READY = (*TWO_MARKS, "west-generator", "power")


def stage(*figures, **more):
    return squads("dark-mist", *figures, **more)


@pytest.mark.parametrize(("face", "at"), [(7, "16,24"), (12, "32,24")])
def test_the_comm_tech_starts_left_of_the_console_on_an_odd_roll(face, at):
    scene = mustered("dark-mist").roll(face).moment(SET_UP).type("hard")
    assert (scene["comm-tech"].at, scene.world.setting("difficulty")) == (at, "hard")


@pytest.mark.parametrize(("at", "refusal"), [("14,34.9", None), ("14,35.1", "that is out of its sight or range")])
def test_nobody_sees_beyond_24_inches(at, refusal):
    assert stage(f"a3 {at}", "b9 14,10").refusal("a3", "shoot", "b9") == refusal


def test_only_an_observer_marks_and_only_an_enemy_antenna_that_it_sees():
    scene = stage("a7 8,36", "a6 10,30", "a8 40,30", terrain=[(38, 15, 42, 16)])
    assert scene.refusal("a7", "mark", "antenna-n1") is None
    assert scene.refusal("a7", "mark", "antenna-n2") == "that is out of its sight"
    assert scene.refusal("a8", "mark", "antenna-n3") == "that is out of its sight"
    assert scene.refusal("a7", "mark", "antenna-s2") == "that is not what it is done to"
    assert scene.refusal("a6", "mark", "antenna-n1") == "it is no Forward Observer"


def test_marking_is_at_wip_less_three_and_may_be_tried_again():
    scene = stage("a7 12,30").orders().roll(11, 11).type("a7 mark antenna-n1")
    assert not core.has_done(scene.world, A, "antenna-n1")
    assert core.has_done(scene.roll(11, 10).type("a7 mark antenna-n1").world, A, "antenna-n1")


def test_an_observer_may_mark_from_any_point_of_a_move_that_ends_out_of_sight():
    scene = stage("a7 12,34").orders().roll(PASS, PASS).type("a7 12,38", "a7 mark antenna-n1")
    assert core.has_done(scene.world, A, "antenna-n1")


def test_an_antenna_may_be_marked_in_aro_with_one_die_if_it_is_ahead():
    scene = stage("a9 12,30", "b7 10,20").with_aros().orders().roll(PASS).type("a9 12,29", "mark antenna-s1", "end")
    assert core.has_done(scene.world, B, "antenna-s1")
    scene = stage("a9 12,15", "b7 10,20 N").with_aros().orders().type("a9 12,16")
    assert "mark antenna-s1" not in scene.options


def test_at_the_table_a_mark_that_our_table_cannot_see_is_taken_on_trust():
    scene = stage("a7 12,40", at_table=True).orders().roll(PASS, PASS).type("a7 mark antenna-n1")
    assert core.has_done(scene.world, A, "antenna-n1")


@pytest.mark.parametrize(("said", "marked"), [("yes", True), ("no", False)])
def test_at_the_table_the_player_settles_a_mark_at_the_edge_of_sight(said, marked):
    scene = stage("b7 10,12", at_table=True).roll(PASS, PASS)
    scene.run(scene.world.rules.actions["mark"].resolve, scene["b7"], "antenna-s1").type(said)
    assert core.has_done(scene.world, B, "antenna-s1") == marked


@pytest.mark.parametrize(("count", "points"), [(1, 0), (2, 1), (3, 2)])
def test_the_second_and_third_marks_score(count, points):
    assert stage("a7 5,45", done_a=(*TWO_MARKS, "antenna-n3")[:count]).score() == points


def test_each_generator_scores_once_for_each_side():
    scene = stage(f"a5 {BY_A_GENERATOR}", "a7 40,25.3", done_b=("west-generator",)).orders().roll(13, 13)
    scene.type("a5 activate west-generator", "a7 activate east-generator")
    assert (scene.score(A), scene.score(B)) == (2, 1)


def test_a_doctor_is_no_specialist_here():
    scene = stage(f"a4 {BY_THE_CONSOLE}", turn=2, done_a=READY)
    assert (scene.refusal("a4", "transmit", "console"), scene.score()) == ("it is no Specialist", 2)


@pytest.mark.parametrize(("face", "pulsed"), [(15, False), (16, True)])
def test_failing_a_generator_by_three_pulses_all_who_touch_it(face, pulsed):
    scene = stage(f"a5 {BY_A_GENERATOR}", "b9 8,22.7", "a9 8,27").orders().roll(face, FAIL, FAIL)
    scene.type("a5 activate west-generator")
    assert [core.IMMOBILIZED in scene[name].marks for name in ("a5", "b9", "a9")] == [pulsed, pulsed, False]


@pytest.mark.parametrize(
    ("turn", "done", "level", "refusal"),
    [
        (1, READY, "normal", "it is the first round"),
        (2, READY, "normal", None),
        (2, READY[1:], "normal", "its side has marked 1 of the 2 Antennae that it needs"),
        (2, TWO_MARKS, "normal", "a Generator must be activated first"),
        (2, READY, "hard", "its side has marked 2 of the 3 Antennae that it needs"),
        (2, (*READY, "antenna-n3"), "hard", None),
    ],
)
def test_a_transmission_needs_the_second_round_marks_and_power(turn, done, level, refusal):
    scene = stage(f"a5 {BY_THE_CONSOLE}", turn=turn, done_a=done, settings={"difficulty": level})
    assert scene.refusal("a5", "transmit", "console") == refusal


def test_transmitting_is_at_wip_less_three_and_each_try_needs_a_generator_again():
    scene = stage(f"a5 {BY_THE_CONSOLE}", f"a7 {BY_A_GENERATOR}", turn=2, done_a=READY).orders()
    before = scene.roll(11).type("a5 transmit console").score()
    assert scene.refusal("a5", "transmit", "console") == "a Generator must be activated first"
    assert scene.roll(PASS).type("a7 activate west-generator").score() == before
    assert scene.roll(10).type("a5 transmit console").score() == before + 3


def test_a_generator_powers_the_console_whichever_side_activated_it():
    scene = stage(f"a5 {BY_THE_CONSOLE}", f"b5 {BY_A_GENERATOR}", turn=2, done_a=TWO_MARKS).orders(B).roll(PASS)
    assert scene.type("b5 activate west-generator").refusal("a5", "transmit", "console") is None
    assert not core.has_done(scene.world, A, "west-generator")


def test_a_comm_tech_that_scenery_displaces_is_not_moved_in_silence():
    scene = mustered("dark-mist", terrain=[(15, 23, 17, 25)]).roll(7).moment(SET_UP).type("normal")
    assert f"Scenery covers the Comm-Tech's place at 16,24, so she is moved to {scene['comm-tech'].at}" in scene.told


@pytest.mark.parametrize(
    ("at", "aro", "deed"),
    [("8,22.7", "activate west-generator", "power"), ("24,22.7", "transmit console", "transmitted")],
)
def test_a_generator_and_the_console_may_be_worked_in_aro(at, aro, deed):
    done = ("antenna-s1", "antenna-s2", *["power"] * (deed != "power"))
    scene = stage("a9 16,30", f"b5 {at}", turn=2, done_b=done).with_aros().orders().roll(PASS)
    assert core.has_done(scene.type("a9 16,29", aro, "end").world, B, deed)


@pytest.mark.parametrize("x", [24, 16])
def test_a_specialist_controls_the_console_or_the_comm_tech_unless_a_conscious_enemy_touches_it(x):
    def score(*figures):
        return stage("comm-tech civilian 16,24", *figures).score()

    assert score(f"a5 {x},25.2") == 1
    assert score(f"a9 {x},25.2") == 0
    assert score(f"a5 {x},25.2", f"b9 {x},22.8") == 0
    assert score(f"a5 {x},25.2", f"b9 {x},22.8 unconscious=1") == 1


@pytest.mark.parametrize(("narrative", "gained"), [(True, 4), (False, 0)])
def test_in_narrative_mode_a_character_has_plus_three_at_a_generator_and_the_console(narrative, gained):
    scene = stage("a6 40,25.3", turn=2, done_a=READY, settings={"narrative": narrative}).orders()
    before = scene.score()
    scene.roll(16).type("a6 activate east-generator", f"put a6 {BY_THE_CONSOLE}")
    scene.roll(14).type("a6 transmit console", "a6 24,28")
    assert scene.score() == before + gained


@pytest.mark.parametrize(("master", "refusal"), [("a5", None), ("a4", "it is no Specialist")])
def test_an_engineer_works_through_its_servant_and_a_doctor_does_not(master, refusal):
    scene = stage(f"{master} 5,45", f"a11 {BY_A_GENERATOR}")
    assert scene.refusal("a11", "activate", "west-generator") == refusal


@pytest.mark.parametrize(("face", "points", "pulsed"), [(13, 1, False), (16, 0, True)])
def test_the_roll_is_on_the_engineers_wip_and_the_pulse_hits_the_servant(face, points, pulsed):
    scene = stage("a5 5,45", f"a11 {BY_A_GENERATOR}").orders().roll(face, FAIL).type("a11 activate west-generator")
    assert (scene.score(), core.is_immobilized(scene["a11"]), scene["a5"].marks) == (points, pulsed, {})


def test_the_pulse_hits_a_marker_too():
    scene = stage(f"a5 {BY_A_GENERATOR}", "b9 8,22.7 marker=1", cast={"b9": {"skills": "Camouflage"}}).orders()
    assert scene.roll(16, FAIL, FAIL).type("a5 activate west-generator")["b9"].marks == {core.IMMOBILIZED: 1}


def test_a_disabled_specialist_is_isolated_and_still_does_its_task():
    scene = stage(f"a5 {BY_A_GENERATOR} isolated=1 own_orders=1").orders().roll(PASS)
    assert scene.type("a5 activate west-generator").score() == 1


@pytest.mark.parametrize("state", ["sepsitorized", "possessed"])
def test_a_null_trooper_neither_controls_nor_contests(state):
    assert stage(f"a5 {BY_THE_CONSOLE} {state}=1").score() == 0
    assert stage(f"a5 {BY_THE_CONSOLE}", f"b9 24,22.7 {state}=1").score() == 1


@pytest.mark.parametrize("marker", ["b5", "b9"])
def test_the_running_score_does_not_show_whether_a_marker_is_a_specialist(marker):
    scene = stage(
        f"a5 {BY_THE_CONSOLE}",
        f"{marker} 24,22.7 marker=1",
        cast={"b5": {"skills": "Camouflage, Engineer"}, "b9": {"skills": "Camouflage"}},
    )
    assert scene.run(scoring.update_scores).value("score-a") == 0
