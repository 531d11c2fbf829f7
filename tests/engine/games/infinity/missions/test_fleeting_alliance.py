import pytest

from opfor.engine.core.rules import SET_UP
from opfor.engine.core.world import BOTH_LOSE
from opfor.engine.games.infinity.rules import core, deployment_phase, pools
from support.infinity import FAIL, PASS, A, B
from support.squads import mustered, part, squads

REMOTES = tuple(f"{way}-remote" for way in ("north", "south", "east", "west"))
BY_THE_CONSOLE, BY_THE_GENERATOR, IN_AN_ELEVATOR = "24,25.3", "24,33.3", "1.1,27.3"
READY = {"done_a": ("console", "generator"), "done_b": ("console",)}


def stage(*figures, without=REMOTES, **more):
    return squads("fleeting-alliance", *figures, without=without, **more)


@pytest.mark.parametrize(("face", "corner"), [(5, "20.8,20.8"), (6, "27.2,20.8"), (15, "27.2,27.2"), (16, "20.8,27.2")])
def test_the_officer_starts_in_the_corner_rolled(face, corner):
    assert mustered("fleeting-alliance").roll(face).moment(SET_UP)["officer"].at == corner


def test_a_specialist_activates_the_generator_on_wip_and_may_try_again():
    scene = stage(f"a4 {BY_THE_GENERATOR}").orders().roll(14).type("a4 activate south-generator")
    assert scene.score() == 0
    assert scene.roll(13).type("a4 activate south-generator").score() == 1


def test_only_a_specialist_in_contact_activates():
    scene = stage(f"a9 {BY_THE_GENERATOR}", "a4 24,36")
    assert scene.refusal("a9", "activate", "south-generator") == "it is no Specialist"
    assert scene.refusal("a4", "activate", "south-generator") == "that is not in base contact"


def test_a_console_may_be_activated_in_aro():
    scene = stage("a9 22,22", "b4 25.3,24 W").with_aros().orders().roll(PASS)
    scene.type("a9 22,23", "activate evacuation-console", "end")
    assert core.has_done(scene.world, B, "console")


@pytest.mark.parametrize(("done", "over"), [({"done_a": ("console",)}, True), (READY, False)])
def test_both_lose_unless_both_activate_the_console_in_the_first_round(done, over):
    result = stage("a4 5,45", "b4 5,3", **done).end_of_round().world.result
    assert bool(result) == over
    assert not over or result.winner == BOTH_LOSE


def test_a_retreat_in_the_first_rounds_last_turn_does_not_save_them():
    scene = stage("a4 5,45", "b9 5,3", "b2 dead", "b10 dead", done_a=("console", "generator")).play_round().type("end")
    assert scene.world[pools.RETREATING]
    assert scene.type("end").world.result.winner == BOTH_LOSE


def test_initializing_scores_from_the_next_round_for_both_and_once_more_for_an_authorized_specialist():
    scene = stage(f"a4 {BY_THE_CONSOLE} authorized=1", done_b=("console", "generator")).orders().roll(PASS)
    scene.type("a4 activate evacuation-console", "a4 24,27")
    assert (scene.score(A), scene.score(B)) == (0, 1)
    assert (scene.type("set turn 2").score(A), scene.score(B)) == (2, 2)


def test_an_authorized_specialist_may_do_its_part_after_a_friend_until_the_system_is_initialized():
    figures = f"a4 {BY_THE_CONSOLE} authorized=1", "a5 24,22.7"
    scene = stage(*figures, **READY).orders().roll(PASS)
    assert scene.refusal("a5", "activate", "evacuation-console") == "its side has done that"
    assert core.has_done(scene.type("a4 activate evacuation-console").world, A, "authorized-console")
    assert stage(*figures, turn=2, **READY).refusal("a4", "activate", "evacuation-console") == "its side has done that"


def test_the_elevators_work_from_the_round_after():
    scene = stage(f"a4 {BY_THE_CONSOLE}", f"a9 {IN_AN_ELEVATOR}", done_b=("console", "generator")).orders().roll(PASS)
    scene.type("a4 activate evacuation-console")
    assert scene.refusal("a9", "evacuate", "elevator-4") == "the elevators are not working yet"
    assert scene.value("elevators-from") == 2


def test_the_delay_is_counted_from_the_consoles_and_not_from_a_later_generator():
    scene = stage(f"a4 {BY_THE_GENERATOR}", f"a9 {IN_AN_ELEVATOR}", turn=2, done_a=("console",), done_b=("console",))
    assert scene.refusal("a9", "evacuate", "elevator-4") == "the elevators are not working yet"
    scene.orders().roll(PASS).type("a4 activate south-generator", "a9 evacuate elevator-4")
    assert scene["a9"].gone == "exited"


def test_nobody_enters_an_elevator_that_has_a_trooper_in_it():
    scene = stage("a4 0.6,27.3", "a9 4,27.3")
    assert scene.refusal("a9", "move", "1.7,27.3") == "Doctor A4 is in Elevator W4"
    assert scene.refusal("a9", "move", "1.1,25.1") is None


def test_a_trooper_that_leaves_by_an_elevator_does_not_take_the_officer():
    scene = stage(f"a4 {IN_AN_ELEVATOR}", "officer civilian 2.2,27.3", links=(("officer", "a4"),), turn=2, **READY)
    scene.orders().type("a4 evacuate elevator-4")
    assert ("no longer synchronized" in scene.told, scene["officer"].at) == (True, "2.2,27.3")


def test_an_evacuated_trooper_scores_and_is_no_casualty():
    scene = stage(f"a4 {IN_AN_ELEVATOR} authorized=1", "a9 5,45", turn=2, elevators_from=2)
    scene.orders().type("a4 evacuate elevator-4")
    assert (scene["a4"].at, core.is_null(scene["a4"]), scene.score()) == (None, False, 2)


def test_a_lead_in_evacuations_scores_four_at_most():
    scene = stage("a9 5,45", "b9 5,3", *(f"a{n} exited" for n in range(1, 8)), "b1 exited")
    assert (scene.score(A), scene.score(B)) == (4, 0)


def test_a_remote_cannot_be_evacuated():
    scene = stage(f"a10 {IN_AN_ELEVATOR}", turn=2, elevators_from=2)
    assert scene.refusal("a10", "evacuate", "elevator-4") == "a Remote cannot be evacuated"


@pytest.mark.parametrize(
    "kind", [{"skills": "Remote Presence"}, *({"name": n} for n in ("Antipode", "Gaki", "Preta", "Pupnik"))]
)
def test_nor_can_a_beast_or_any_other_trooper_with_remote_presence(kind):
    scene = stage(f"a2 {IN_AN_ELEVATOR}", cast={"a2": kind}, turn=2, elevators_from=2)
    assert scene.refusal("a2", "evacuate", "elevator-4") == "its kind cannot be evacuated"


@pytest.mark.parametrize("at", [IN_AN_ELEVATOR, "1.7,27.5"])
def test_the_elevators_put_out_whoever_stays(at):
    scene = stage(f"a4 {at}").moment(core.PLAYER_TURN_END)
    assert 0 <= core.gap(scene.world, scene["a4"], scene["elevator-4"]) <= core.CONTACT


def test_any_enemy_in_contact_contests_the_console():
    assert stage(f"a4 {BY_THE_CONSOLE}").score() == 1
    assert stage(f"a4 {BY_THE_CONSOLE}", "b9 24,22.7").score() == 0
    assert stage(f"a4 {BY_THE_CONSOLE}", "b9 24,22.7 unconscious=1").score() == 1
    assert stage(f"a9 {BY_THE_CONSOLE}").score() == 0


def test_a_specialist_that_is_a_marker_neither_controls_nor_contests():
    assert stage(f"a4 {BY_THE_CONSOLE} marker=1").score() == 0
    assert stage(f"a4 {BY_THE_CONSOLE}", "b4 24,22.7 marker=1").score() == 1


@pytest.mark.parametrize(("side", "trooper"), [(A, "a9"), (B, "b1")])
def test_a_security_remote_fires_its_whole_burst_at_either_side(side, trooper):
    scene = stage(f"{trooper} 8,32", without=set(REMOTES) - {"west-remote"}).orders(side).roll(FAIL, FAIL, FAIL)
    scene.type(f"{trooper} 8,33", "end")
    assert "West Security Remote shoots" in scene.told
    assert "3d20" in scene.told
    assert not scene.dice


def test_a_security_remote_in_contact_uses_its_electric_pulse():
    scene = stage("a9 8,26", without=set(REMOTES) - {"west-remote"}).orders().roll(6, FAIL).type("a9 8,25", "end")
    assert core.IMMOBILIZED in scene["a9"].marks


def test_the_remotes_let_a_marker_by_until_a_short_skill_reveals_it():
    scene = stage("a9 8,32", "b9 8,44", without=set(REMOTES) - {"west-remote"}).orders().type("set a9.marker yes")
    assert "ARO" not in scene.type("a9 8,33").told
    assert "ARO: West Security Remote will shoot" in scene.type("shoot b9").told
    assert "marker" not in scene["a9"].marks


def test_the_remotes_spare_a_side_that_has_had_the_officer_that_turn():
    scene = stage("a9 8,32", "a4 5,45", "officer civilian 6,45", without=set(REMOTES) - {"west-remote"}, spared=(A,))
    assert "ARO" not in scene.orders().type("a9 8,33", "end").told


def test_the_officer_scores_while_synchronized():
    scene = stage("a9 22,22", "officer civilian 21,22").orders().roll(PASS).type("a9 sync officer")
    assert scene.score() == 1
    assert scene.type("kill a9").score() == 0


def test_a_base_wider_than_a_narrow_gate_cannot_enter_the_room():
    scene = stage("a10 24,30", "a9 18,24")
    assert scene.refusal("a10", "move", "24,26.5") == "there is no way there for its base"
    assert scene.refusal("a9", "move", "21.5,24") is None


def test_in_narrative_mode_the_character_is_authorized_and_needs_no_roll():
    scene = stage(f"a6 {BY_THE_CONSOLE}", "a4 5,45", settings={"narrative": True}).moment(
        deployment_phase.SIDE_DEPLOYED
    )
    assert "authorized" in scene["a6"].marks
    assert core.has_done(scene.orders().type("a6 activate evacuation-console").world, A, "console")


def deploying(*answers, **more):
    specialists = [part("a4"), part("a5"), part("a6")]
    scene = mustered("fleeting-alliance", specialists, specialists, **more).roll(1, 9, 8).next_turn()
    return scene.type("first", *answers)


def test_an_authorized_specialist_is_made_public_before_the_other_side_deploys():
    scene = deploying("none", "end", "name a3")
    assert (scene.question.step, scene.question.side) == (core.DEPLOY, B)
    assert "Engineer A3 is Side A's Authorized Specialist" in scene.told
    assert scene.type("end").question.key == "authorized:side-b"


def test_one_that_is_held_back_is_named_once_it_has_deployed():
    scene = deploying("hold a3", "none", "end")
    assert scene.options == ["name a2", "name a4", "later"]
    assert "authorized" in scene.type("later", "none", "end", "name b2", "end", "name a3")["a3"].marks


def test_in_narrative_mode_it_is_the_character_even_if_that_is_held_back():
    scene = deploying("hold a4", "none", "end", "none", "end", "end", settings={"narrative": True})
    assert [trooper.id for trooper in scene.world.on_board() if "authorized" in trooper.marks] == ["b4", "a4"]


def test_nobody_is_airborne():
    scene = mustered("fleeting-alliance", [{"skills": "Combat Jump"}, {"skills": "Parachutist"}]).roll(1, 9, 8)
    assert len(scene.next_turn().type("first", "none").world.on_board(A)) == 3


def test_a_marker_that_uses_an_elevator_is_revealed_and_evacuated():
    scene = stage(f"a9 {IN_AN_ELEVATOR} marker=1", cast={"a9": {"skills": "Camouflage"}}, turn=2, elevators_from=2)
    assert (scene.orders().type("a9 evacuate elevator-4")["a9"].name, scene["a9"].gone) == ("Trooper A9", "exited")


def test_a_side_whose_lieutenant_is_evacuated_has_lost_its_lieutenant():
    scene = stage("a1 exited", "a4 5,45", "a5 7,45", lieutenant_a=("a1",), turn=2).play_round()
    assert (scene.world[pools.LEADERLESS], scene.world[pools.RETREATING]) == (True, False)
