from random import Random

import pytest

from opfor.engine.core.rules import DEPLOYMENT
from opfor.engine.games.infinity.rules import core, scoring, sight
from opfor.engine.games.infinity.rules.special import dropships
from opfor.engine.tactics import corrections
from opfor.maps.errors import InputError
from support.infinity import FAIL, PASS, A, B
from support.squads import PARAMEDIC, squads

BY_THE_COFFIN, ABOARD_A1, ABOARD_B1 = "24,25.3", "3,37.5", "45,10.5"
SAVED, NOT_SAVED = 10, 11
"""For ARM 1 against Damage 11, which is PS 9."""
WITH_HER = (f"a4 {ABOARD_A1}", "vip civilian 2,37.5")
LED = (("vip", "a4"),)


def stage(*figures, **more):
    return squads("flee-or-die", *figures, **more)


def coffin(mark, name="middle", x=24):
    return f"{name}-coffin crash-coffin {x},24 {mark}=1"


def test_the_coffins_and_dropships_stand_as_printed():
    scene = stage("a4 20,45")
    assert [coffin.at for coffin in scene.of_type("crash-coffin")] == ["8,24", "24,24", "40,24"]
    # Side A looks north, so its left is west.
    assert [core.point(scene[name])[0] < 24 for name in dropships.EVERY_SHIP] == [True, False, False, True]


def test_the_defender_has_the_initiative_with_no_roll():
    question = stage("a4 20,45", "b4 20,3").moment(DEPLOYMENT).question
    assert (question.key, question.side) == ("initiative", A)


@pytest.mark.parametrize(("face", "found"), [(12, False), (13, True)])
def test_the_unknown_cargo_is_the_vip_on_13_or_more(face, found):
    scene = stage(f"a4 {BY_THE_COFFIN}").orders().roll(13, face).type("a4 open middle-coffin")
    assert set(scene["middle-coffin"].marks) == {"held_vip" if found else "holds_data"}
    assert ("vip" in scene.world.figures) == found
    assert not found or core.in_contact(scene.world, scene["a4"], scene["vip"])


@pytest.mark.parametrize(
    ("others", "mark"),
    [
        ([coffin("holds_data", "west", 8), coffin("downloaded", "east", 40)], "held_vip"),
        ([coffin("held_vip", "west", 8)], "holds_data"),
    ],
)
def test_exactly_one_coffin_holds_her(others, mark):
    scene = stage(f"a4 {BY_THE_COFFIN}", *others).orders().roll(PASS).type("a4 open middle-coffin")
    assert mark in scene["middle-coffin"].marks


@pytest.mark.parametrize("unfit", ["a9", "a4"])
def test_only_the_listed_specialists_open_a_coffin(unfit):
    scene = stage(f"{unfit} {BY_THE_COFFIN}", cast={"a4": PARAMEDIC})
    assert scene.refusal(unfit, "open", "middle-coffin") == "it is no Specialist"


@pytest.mark.parametrize(("narrative", "opened"), [(True, True), (False, False)])
def test_in_narrative_mode_a_character_has_three_more_wip(narrative, opened):
    scene = stage(f"a6 {BY_THE_COFFIN}", settings={"narrative": narrative}).orders().roll(17, 1)
    assert bool(scene.type("a6 open middle-coffin")["middle-coffin"].marks) == opened


@pytest.mark.parametrize(("side", "trooper"), [(A, "a4"), (B, "b4")])
def test_the_beacon_of_her_coffin_scores_one_for_either_side(side, trooper):
    scene = stage(f"{trooper} {BY_THE_COFFIN}", coffin("held_vip"), coffin("holds_data", "west", 8))
    assert scene.refusal(trooper, "beacon", "west-coffin") == "the VIP Executive was not found there"
    assert scene.orders(side).roll(PASS).type(f"{trooper} beacon middle-coffin").score(side) == 1


def test_a_coffin_gives_one_secondary_box_which_takes_a_short_skill_to_pick_up():
    scene = stage(f"a4 {BY_THE_COFFIN}", coffin("holds_data")).orders().roll(PASS)
    assert scene.type("a4 download middle-coffin").score() == 0
    assert core.in_contact(scene.world, scene["a4"], scene["secondary-box-1"])
    assert scene.type("a4 take secondary-box-1").score() == 1
    assert scene.refusal("a4", "download", "middle-coffin") == "it has no data to download"


def test_data_comes_from_any_coffin_that_is_known_not_to_hold_her():
    assert "may hold the VIP" in stage(f"a4 {BY_THE_COFFIN}").refusal("a4", "download", "middle-coffin")
    assert not stage(f"a4 {BY_THE_COFFIN}", coffin("held_vip", "west", 8)).refusal("a4", "download", "middle-coffin")


@pytest.mark.parametrize(("do", "coffins"), [("open", []), ("beacon", [coffin("held_vip")])])
def test_only_a_failed_roll_to_open_or_for_the_beacon_is_repeated_in_aro(do, coffins):
    def aros(scene):
        return scene.with_aros().orders().type("a9 20,22").options

    figures = "a9 20,24", "b4 25.3,24 W", *coffins
    assert f"{do} middle-coffin" not in aros(stage(*figures))
    scene = stage(*figures).orders(B).roll(15).type(f"b4 {do} middle-coffin")
    assert f"{do} middle-coffin" in aros(scene)
    scene.roll(13, 1).type(f"{do} middle-coffin", "end")
    assert scene.score(B) == 1 if do == "beacon" else "holds_data" in scene["middle-coffin"].marks


def test_a_first_download_is_allowed_in_aro():
    scene = stage("a9 20,24", "b4 25.3,24 W", coffin("holds_data")).with_aros().orders().type("a9 20,22")
    assert [option for option in scene.options if "coffin" in option] == ["download middle-coffin"]
    scene.roll(PASS).type("download middle-coffin", "end")
    assert core.in_contact(scene.world, scene["b4"], scene["secondary-box-1"])


def test_nobody_carries_two_boxes():
    scene = stage(f"a4 {BY_THE_COFFIN} main_box=1", coffin("holds_data")).orders().roll(PASS)
    scene.type("a4 download middle-coffin")
    assert scene.refusal("a4", "take", "secondary-box-1") == "it carries a Data Box already"


@pytest.mark.parametrize("report", ["wound a4", "kill a4", "set a4.unconscious 1"])
def test_a_fallen_carrier_leaves_its_box_for_anyone(report):
    scene = stage("a4 20,40 main_box=1", "a10 20,38.7").orders().type(report)
    assert scene.score() == 0
    assert scene.type("put main-box 20,37.5", "a10 take main-box").score() == 2
    assert not scene.of_type("main-box")


def test_a_box_is_taken_from_a_friend_or_an_immobilized_enemy():
    carriers = "a4 21,40 secondary_box=1", "b4 30,40 secondary_box=1", "b5 20,39 main_box=1 immobilized=1"
    scene = stage("a9 20,40", *carriers)
    assert scene.refusal("a9", "take", "a4") is None
    assert scene.refusal("a9", "take", "b4") == "an enemy has hold of it"
    assert scene.score(B) == 0
    scene.orders().type("a9 take b5")
    assert ("main_box" in scene["b5"].marks, scene.score()) == (False, 3)


@pytest.mark.parametrize(
    ("at", "face", "hurt"), [("20,28.4", 19, True), ("20,28.4", 18, False), ("20,28.6", 20, False)]
)
def test_the_hostile_environment_forces_a_save_on_19_or_20(at, face, hurt):
    scene = stage(f"a9 {at}", "b9 20,3").orders().roll(face, 18, 18, NOT_SAVED).type("a9 shoot b9")
    assert core.is_null(scene["a9"]) == hurt


def test_it_is_one_save_against_damage_11():
    scene = stage("a9 20,24", "b9 20,3").orders().roll(19, 20, 20, SAVED, NOT_SAVED).type("a9 shoot b9")
    assert (core.is_null(scene["a9"]), len(scene.dice)) == (False, 1)


def test_a_roll_reported_by_its_outcome_is_asked_after():
    scene = stage(f"a4 {BY_THE_COFFIN}", at_table=True).orders().type("a4 open middle-coffin", "fumble")
    assert core.is_null(scene.roll(NOT_SAVED).type("yes")["a4"])


def test_only_a_specialist_synchronizes_her_and_she_is_hostile_to_the_attacker():
    scene = stage("vip civilian 20,40", "a4 21,40", "a9 19,40", "b5 20,41")
    sync, world = scene.world.rules.actions["sync"], scene.world
    assert scene.refusal("a9", "sync", "vip") == "it is no Specialist"
    assert [sync.modifier(world, scene[name], scene["vip"]) for name in ("a4", "b5")] == [-3, -6]
    assert scene.orders().roll(10).type("a4 sync vip").score() == 3


def test_the_attacker_neutralizes_her_in_close_combat():
    scene = stage("vip civilian 20,40", "b9 21,40").orders(B).roll(PASS, NOT_SAVED)
    scene.type("b9 strike vip")
    assert (scene.world.result, scene.score(B)) == (None, 3)
    assert core.in_contact(scene.world, scene["vip"], scene["main-box"])


def test_she_cannot_be_shot_and_the_defender_cannot_strike_her():
    scene = stage("vip civilian 20,40", "b9 21,40", "a9 19,40")
    assert scene.refusal("b9", "shoot", "vip")
    assert scene.refusal("a9", "strike", "vip") == "the Defender is there to save her"


@pytest.mark.parametrize("report", ["kill vip", "wound vip"])
def test_harming_her_in_any_other_way_loses(report):
    def reported(*answers):
        return stage("vip civilian 20,40", "b9 21,40").orders(B).type(report, *answers)

    assert reported().question.default is None
    assert [reported("no", side).world.result.winner for side in (A, B)] == [B, A]
    assert (reported("yes").score(B), len(reported("yes").of_type("main-box"))) == (3, 1)


def test_the_defender_scores_five_for_her_and_two_for_each_box_flown():
    scene = stage(*WITH_HER, "a9 4.2,37.5 secondary_box=1", "a5 20,45 secondary_box=1", links=LED).orders()
    scene.type("a4 launch dropship-a1")
    assert [scene[name].gone for name in ("a4", "vip", "a9", "dropship-a1", "a5")] == ["exited"] * 4 + [""]
    assert scene.score() == 5 + 2 + 1


@pytest.mark.parametrize(
    ("side", "trooper", "at", "ship", "points"),
    [(A, "a9", ABOARD_A1, "a1", (2, 4)), (B, "b9", ABOARD_B1, "b1", (4, 8))],
)
def test_the_main_box_scores_as_retrieved_or_evacuated(side, trooper, at, ship, points):
    scene = stage(f"{trooper} {at} main_box=1", done_b=("neutralized",)).orders(side)
    assert (scene.score(side), scene.type(f"{trooper} launch dropship-{ship}").score(side)) == points


def test_a_launch_needs_cargo_and_a_ship_around_it():
    scene = stage(f"a4 {ABOARD_A1}", "a9 5.8,37.5 main_box=1")
    assert scene.refusal("a4", "launch", "dropship-a1") == "it has neither the VIP Executive nor a Data Box"
    assert scene.refusal("a9", "launch", "dropship-a1") == "it is not inside"


def test_any_dropship_will_do_and_only_the_side_that_sabotaged_it_could_stop_it():
    sabotage = {"sabotaged_by_a": ("dropship-b1",), "sabotaged_by_b": ("dropship-a1",)}
    scene = stage(f"a5 {ABOARD_B1} secondary_box=1", "b5 36,14 E", **sabotage).orders()
    assert scene.type("a5 launch dropship-b1").score() == 2


def test_cargo_counts_for_the_side_that_holds_it_whoever_launches():
    scene = stage("b9 4.4,37.5 main_box=1", "a9 1.5,37.5 secondary_box=1", done_b=("neutralized",)).orders(B)
    scene.type("b9 launch dropship-a1")
    assert (scene.score(A), scene.score(B)) == (2, 3 + 5)


@pytest.mark.parametrize(("synchronized", "points"), [(False, 2), (True, 5 + 2)])
def test_she_is_evacuated_only_if_the_defender_has_first_synchronized_her(synchronized, points):
    scene = stage(*WITH_HER, "a9 4.2,37.5 secondary_box=1").orders()
    if synchronized:
        scene.roll(PASS).type("a4 sync vip", "wound a4")
    assert scene.type("a9 launch dropship-a1").score() == points


def test_a_dropship_gives_total_cover_and_has_one_way_in():
    scene = stage(f"a4 {ABOARD_A1}", "b9 12,37.5 W", "a9 3,35", "a10 8,37.5")
    assert not sight.line(scene.world, scene["b9"], scene["a4"])
    assert "inches" in scene.refusal("a9", "move", "1.5,37.5")
    assert scene.refusal("a10", "move", "4.5,37.5") is None


def launch(enemy="b5 12,30 W", sabotaged="dropship-a1", **more):
    scene = stage(*WITH_HER, enemy, links=LED, sabotaged_by_b=(sabotaged,), **more)
    return scene.orders().type("a4 launch dropship-a1")


def test_sabotage_grounds_the_ship_for_good_on_a_wip_roll():
    scene = launch().roll(13).type("sabotage b5")
    assert scene.refusal("a4", "launch", "dropship-a1") == "sabotage has grounded it"
    assert scene.score() == 3
    assert launch().roll(14).type("sabotage b5").score() == 5


@pytest.mark.parametrize(
    "how",
    [
        {"sabotaged": "dropship-a2"},
        {"enemy": "b9 12,30 W"},
        {"enemy": "b5 12,30 E"},
        {"enemy": "b5 12,30 W immobilized=1"},
        {"terrain": [[0, 32, 20, 34]]},
    ],
)
def test_sabotage_needs_the_right_number_and_a_specialist_that_sees_the_ship(how):
    scene = launch(**how)
    assert scene.score() == 5
    assert "sabotage" not in scene.told


def test_each_specialist_that_sees_the_ship_may_use_its_aro():
    scene = stage(*WITH_HER, "b5 12,30 W", "b6 14,34 W", links=LED, sabotaged_by_b=("dropship-a1",)).orders()
    scene.roll(14, 13).type("a4 launch dropship-a1", "sabotage b5")
    assert scene.options == ["sabotage b6", "done"]
    assert scene.type("sabotage b6").value("grounded") == ("dropship-a1",)


def test_two_people_are_asked_the_same_whichever_ship_was_sabotaged():
    right, wrong = (launch(sabotaged=ship, people=(A, B)) for ship in ("dropship-a1", "dropship-a2"))
    assert right.question.prompt == wrong.question.prompt
    assert (right.options, wrong.options) == (["sabotage b5", "done"], ["done"])


def test_a_specialist_that_has_used_its_aro_cannot_sabotage():
    scene = stage("a4 7,37.5 main_box=1", "b5 12,30 W", sabotaged_by_b=("dropship-a1",)).with_aros().orders()
    assert scene.roll(FAIL).type("a4 4,37.5", "shoot", "a4 launch dropship-a1").score() == 4


def test_each_sabotage_is_a_secret_until_it_is_shown():
    scene = stage("a4 20,45", "b4 20,3").moment(core.DEPLOYED)
    assert (scene.question.secret, scene.options) == (True, ["sabotage dropship-b1", "sabotage dropship-b2"])
    known = scene.type("sabotage dropship-b2", "sabotage dropship-a1").world.seen_by(A)
    assert [known[dropships.SABOTAGED[side]] for side in (A, B)] == [("dropship-b2",), ()]

    def guesses(world):
        return {dropships.SABOTAGED[B].guess(world, Random(seed))[0] for seed in range(8)}

    assert guesses(known) == {"dropship-a1", "dropship-a2"}
    assert guesses(launch().roll(PASS).type("sabotage b5").world.seen_by(A)) == {"dropship-a1"}


def test_the_classified_objective_cannot_take_the_score_past_ten():
    scene = stage("a4 20,45", "b4 dead", "b5 dead", done_a=("beacon", "vip-evacuated"), boxes_flown=2)
    assert scene.score() == 10
    assert "Classified" not in scene.run(scoring.end_the_game, "").told


def test_no_fifth_dropship_can_be_added():
    with pytest.raises(InputError, match="the mission lays out every Dropship"):
        corrections.read(stage("a4 20,45").world, "add dropship 20,20")


def test_the_last_coffin_gives_nothing_if_it_and_its_finder_are_removed_as_it_is_opened():
    opened = coffin("holds_data", "west", 8), coffin("holds_data", "east", 40)
    scene = stage(f"a4 {BY_THE_COFFIN}", "a9 20,45", *opened).orders().type("a4 open middle-coffin", "pass")
    assert scene.question.key == "hostile:a4"
    scene.type("remove middle-coffin", "remove a4", "no")
    assert ("vip" in scene.world.figures, scene.question.step) == (False, core.FIRST)


def test_the_main_data_box_goes_where_the_vip_fell_even_if_she_is_then_removed():
    scene = stage("a4 20,45", "vip civilian 30,30", at_table=True).orders().type("wound vip 1")
    assert scene.question.key == "neutralized"
    scene.type("remove vip", "yes")
    assert core.in_contact(scene.world, scene["main-box"], scene["vip"]._replace(at="30,30"))


@pytest.mark.parametrize("master", ["a4", "a5"])
def test_a_doctor_or_an_engineer_opens_a_coffin_through_its_servant(master):
    scene = stage(f"{master} 20,45", f"a11 {BY_THE_COFFIN}").orders().roll(13, 1).type("a11 open middle-coffin")
    assert "holds_data" in scene["middle-coffin"].marks


def test_a_marker_that_picks_up_a_box_is_revealed_and_one_that_hides_again_has_not_retrieved_it():
    scene = stage("a9 20,40 marker=1", "box secondary-box 21,40", cast={"a9": {"skills": "Camouflage"}}).orders()
    assert (scene.type("a9 take box")["a9"].marks, scene.score()) == ({"secondary_box": 1}, 1)
    assert scene.type("a9 hide").score() == 0


def test_a_carrier_that_is_taken_off_alive_comes_back_with_its_box():
    scene = stage("a4 20,40 main_box=1", "a9 5,45").orders()
    assert (scene.type("remove a4").score(), scene.type("put a4 20,41").score()) == (0, 2)
