import pytest

from opfor.engine.games.infinity.rules import attacks, core, pools, roster, sight
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC
from opfor.engine.games.infinity.rules.special import dropships
from support.infinity import PASS, A, B, card
from support.squads import PARAMEDIC, squads

BY_THE_CONSOLE, ABOARD_A1 = "24,33.3", "45,37.5"
WITH_HER = (f"a4 {ABOARD_A1}", "stringer civilian 46,37.5")
READY = {"turn": 2, "done_a": ("console",), "links": (("stringer", "a4"),)}


def stage(*figures, **more):
    return squads("defiant-truth", *figures, **more)


def test_the_markers_stand_as_printed():
    scene = stage("a4 20,45")
    assert [scene[name].at for name in ("north-console", "stringer", "south-console")] == ["24,16", "24,24", "24,32"]
    # Side A looks north, so its right is east.
    assert [core.point(scene[name])[0] > 24 for name in dropships.EVERY_SHIP] == [True, False, False, True]


def test_a_side_connects_one_console_on_wip_and_may_try_again():
    scene = stage(f"a4 {BY_THE_CONSOLE}", "a5 24,14.7").orders().roll(14).type("a4 connect south-console")
    assert scene.score() == 0
    assert scene.roll(13).type("a4 connect south-console").score() == 1
    assert scene.refusal("a5", "connect", "north-console") == "its side has connected a Console"


@pytest.mark.parametrize(("kind", "refusal"), [(PARAMEDIC, None), ({}, "it is no Specialist")])
def test_a_paramedic_is_a_specialist(kind, refusal):
    scene = stage(f"a9 {BY_THE_CONSOLE}", cast={"a9": kind})
    assert scene.refusal("a9", "connect", "south-console") == refusal


@pytest.mark.parametrize(
    ("shooter", "target", "burst"),
    [("24,30", "24,26", 2), ("22,22", "26,22", 2), ("18,24", "30,24", 2), ("18,30", "30,30", 3), ("17,22", "22,17", 3)],
)
def test_the_room_is_a_saturation_zone(shooter, target, burst):
    scene = stage(f"a9 {shooter}", f"b1 {target}")
    rifle = core.profile(scene.world, scene["a9"]).weapon("combi-rifle")
    assert attacks.bs_attack(scene.world, scene["a9"], scene["b1"], rifle).burst == burst


def test_the_stringer_in_civevac_scores_three():
    scene = stage("a9 24,25").orders().roll(PASS).type("a9 sync stringer")
    assert scene.score() == 3
    assert scene.type("wound a9").score() == 0


@pytest.mark.parametrize(("narrative", "modifiers"), [(False, [3, 3, 3, 3]), (True, [0, 3, *[3 + AUTOMATIC] * 2])])
def test_in_narrative_mode_she_is_hostile_to_side_a_and_characters_need_no_roll(narrative, modifiers):
    scene = stage("a4 24,25", "b4 24,23", "a6 25,24", "b6 23,24", settings={"narrative": narrative})
    sync, connect = (scene.world.rules.actions[do] for do in ("sync", "connect"))
    assert [sync.modifier(scene.world, scene[n], scene["stringer"]) for n in ("a4", "b4", "a6", "b6")] == modifiers
    assert connect.modifier(scene.world, scene["a6"], scene["south-console"]) == (AUTOMATIC if narrative else 0)


@pytest.mark.parametrize(
    ("trooper", "change", "refusal"),
    [
        ("a4", {}, None),
        ("a4", {"turn": 1}, "no Dropship leaves before the second round"),
        ("a4", {"done_a": (), "done_b": ("console",)}, "its side has not connected a Console"),
        ("a9", {}, "it is no Specialist"),
        ("a5", {}, "it is not inside"),
    ],
)
def test_what_an_evacuation_requires(trooper, change, refusal):
    scene = stage(*WITH_HER, "a9 43.5,37.5", "a5 45,35", **READY | change)
    assert scene.refusal(trooper, "evacuate", "dropship-a1") == refusal


def evacuate(*others, sabotaged="dropship-a2", **change):
    scene = stage(*WITH_HER, *others, sabotaged_by_b=(sabotaged,), **READY | change)
    return scene.orders().type("a4 evacuate dropship-a1")


def test_evacuating_her_in_civevac_meets_both_objectives_with_no_roll():
    assert evacuate("b5 20,3").score() == 1 + 3 + 3


def test_one_of_the_enemys_dropships_will_do():
    scene = stage("a4 3,10.5", "stringer civilian 2,10.5", "b5 20,3", sabotaged_by_a=("dropship-b1",), **READY).orders()
    assert scene.type("a4 evacuate dropship-b1").score() == 7


def test_she_counts_for_her_controller_whoever_flies_the_ship():
    scene = evacuate("b9 43.5,37.5", links=(("stringer", "b9"),))
    assert (scene.score(A), scene.score(B)) == (1, 6)


def test_evacuating_her_with_no_controller_meets_one():
    assert evacuate(links=()).score() == 1 + 3


def test_any_specialist_aboard_flies_out_her_controller():
    assert evacuate("a9 43.5,37.5", links=(("stringer", "a9"),)).score() == 7


def test_the_ship_leaves_the_table_and_its_troopers_give_no_orders_but_are_no_casualties():
    scene = evacuate("a2 43.5,37.5", "a9 45,42", "b9 45,32")
    assert sight.line(scene.world, scene["a9"], scene["b9"])
    assert [trooper.id for trooper in core.troopers(scene.world, A)] == ["a9"]
    assert not pools.is_in_retreat(scene.world, A)


@pytest.mark.parametrize(("faces", "flown"), [((9, 8), True), ((8, 9), False), ((8, 8), False), ((14, 14), False)])
def test_sabotage_is_a_face_to_face_roll_with_no_line_of_fire(faces, flown):
    scene = evacuate("b5 20,3 N", sabotaged="dropship-a1").roll(*faces).type("sabotage b5")
    assert scene.score() == (7 if flown else 4)
    assert scene.value("sabotage-shown") == ("dropship-a1",)


def test_a_sabotaged_ship_may_be_tried_again():
    scene = evacuate("b5 20,3", sabotaged="dropship-a1").roll(8, 9, 9, 8).type("sabotage b5")
    assert scene.type("a4 evacuate dropship-a1", "sabotage b5").score() == 7


def test_a_sabotage_that_is_not_declared_stops_nothing_and_stays_secret():
    scene = evacuate("b5 20,3", sabotaged="dropship-a1").type("done")
    assert (scene.score(), scene.value("sabotage-shown")) == (7, ())


def test_only_a_specialist_sabotages():
    assert evacuate("b9 20,3", "b5 22,3 unconscious=1", sabotaged="dropship-a1")["stringer"].gone


@pytest.mark.parametrize(
    ("figures", "points"),
    [
        (["b4 dead"], (2, 0)),
        (["b4 20,3 unconscious=1"], (2, 0)),
        (["b4 dead", "a4 dead"], (0, 0)),
        (["b9 dead", "b4 exited", "a4 dead"], (0, 2)),
    ],
)
def test_killing_more_specialists_scores_two(figures, points):
    scene = stage("a9 20,45", *figures)
    assert (scene.score(A), scene.score(B)) == points


def test_a_specialist_that_never_deployed_counts_as_killed():
    assert stage("a9 20,45", "b4 20,3").orders().type("remove b4").score() == 2


@pytest.mark.parametrize("way", [roster.HIDDEN, roster.AIRBORNE])
def test_so_does_one_that_stayed_hidden_or_airborne(way):
    doctor = card({"skills": "Doctor", "waiting": way})
    assert stage("a9 20,45").run(lambda draft: roster.note(draft, B, "reserve-1", **doctor)).score() == 2


def test_a_marker_that_sabotages_is_revealed():
    scene = evacuate("b5 20,3 marker=1", sabotaged="dropship-a1", cast={"b5": {"skills": "Camouflage, Engineer"}})
    assert not core.is_marker(scene.roll(8, 9).type("sabotage b5")["b5"])
