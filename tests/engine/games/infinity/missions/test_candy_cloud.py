import pytest

from opfor.engine.games.infinity.rules import core
from opfor.maps.errors import InputError
from support.infinity import FAIL, PASS, A, B
from support.squads import PARAMEDIC, squads

MINES = ("west-mine", "east-mine")
BY = {"sw": "12,33.3", "se": "36,33.3", "nw": "12,14.7", "ne": "36,14.7"}
SAVED, UNSAVED = 8, 9
"""For ARM 1 against PS 7."""


def stage(*figures, without=MINES, **more):
    return squads("candy-cloud", *figures, without=without, **more)


def mined(*figures, **more):
    return stage(*figures, without=(), **more)


def activate(scene, trooper, console, *faces):
    return scene.roll(*faces).type(f"{trooper} activate {console}-console")


def test_a_specialist_activates_a_console_once_on_wip_and_3_whatever_the_enemy_has_done():
    scene = stage(f"a4 {BY['sw']}", done_b=("sw-console",)).orders()
    assert activate(scene, "a4", "sw", 17).score() == 0
    assert (activate(scene, "a4", "sw", 16, 5).score(A), scene.score(B)) == (1, 1)
    assert scene.refusal("a4", "activate", "sw-console") == "its side has done that"


def test_a_paramedic_is_a_specialist_here():
    scene = stage(f"a4 {BY['sw']}", f"a9 {BY['se']}", cast={"a4": PARAMEDIC})
    assert scene.refusal("a4", "activate", "sw-console") is None
    assert scene.refusal("a9", "activate", "se-console") == "it is no Specialist"


@pytest.mark.parametrize(
    ("trooper", "first", "face", "then"),
    [
        *[("a4", "ne", 4, "sw"), ("a4", "ne", 5, "se"), ("a4", "ne", 8, "se"), ("a4", "ne", 9, "nw")],
        *[("a4", "sw", 14, "nw"), ("a4", "sw", 15, "ne")],
        *[("b4", "sw", 1, "ne"), ("b4", "sw", 5, "nw"), ("b4", "sw", 9, "se"), ("b4", "ne", 20, "sw")],
    ],
)
def test_the_chart_designates_a_console_by_each_sides_own_numbers(trooper, first, face, then):
    scene = activate(stage(f"{trooper} {BY[first]}").orders(f"side-{trooper[0]}"), trooper, first, PASS, face)
    assert scene.value(f"designated-{trooper[0]}") == (f"{then}-console",)


def three_consoles(second, third, *faces):
    scene = stage(f"a4 {BY['sw']}", f"a5 {BY[second]}", f"a7 {BY[third]}", f"a8 {BY['ne']}").orders()
    activate(scene, "a4", "sw", PASS, 5)
    activate(scene, "a5", second, PASS, *faces)
    return activate(scene, "a7", third, PASS)


def test_the_sequence_rolls_again_for_an_activated_console_and_ends_at_three():
    scene = three_consoles("se", "nw", 1, 5, 9)
    assert (scene.score(), scene.value("designated-a")) == (4, ("se-console", "nw-console"))
    assert scene.refusal("a8", "activate", "ne-console") == "its side has activated three"


def test_a_console_that_is_not_designated_scores_but_loses_the_sequence():
    assert three_consoles("nw", "se").score() == 3
    assert three_consoles("se", "nw", 15).score() == 3


def test_high_sierra_adds_an_inch_to_the_first_move_with_multiterrain():
    scene = stage("a8 5,45", "a7 9,45", "a9 13,45", cast={"a9": {"skills": "Terrain (Mountain)"}})
    assert scene.refusal("a9", "move", "13,36") is None
    assert scene.refusal("a8", "move", "5,35") == "that is 10.0 inches, and it has 9"
    assert scene.refusal("a7", "move", "9,35") == "that is 10.0 inches, and it has 8"


def test_the_datatracker_is_neither_irregular_nor_a_remote_nor_a_marker():
    scene = stage("a4 5,45", "a9 7,45", "a10 9,45", "a5 12,45 irregular=1", "a7 14,45 marker=1", "b9 5,3")
    scene.moment(core.DEPLOYED)
    assert scene.options == ["name a4", "name a9"]
    scene.type("name a9")
    assert [f.id for f in scene.world.on_board() if "datatracker" in f.marks] == ["a9", "b9"]


def test_the_datatrackers_order_is_outside_the_pool():
    scene = stage("a1 5,45", "a4 7,45 datatracker=1", "b9 5,3", lieutenant_a=("a1",)).play_round()
    assert (scene.value("orders"), scene["a4"].mark(core.OWN_ORDERS), scene["a1"].mark(core.OWN_ORDERS)) == (2, 1, 0)


@pytest.mark.parametrize(("marks", "points"), [("", 2), ("datatracker=1", 4)])
def test_candy_scores_two_in_civevac_and_two_more_with_the_datatracker(marks, points):
    scene = stage(f"a9 24,25 {marks}").orders().roll(PASS).type("a9 sync candy")
    assert (scene.score(A), scene.score(B)) == (points, 0)
    assert scene.type("wound a9").score() == 0


@pytest.mark.parametrize(
    ("trooper", "may"), [("a4 24,25", True), ("a9 24,25 datatracker=1", True), ("a9 24,25", False)]
)
def test_a_specialist_or_the_datatracker_may_lead_two_civilians(trooper, may):
    scene = stage(trooper, "hvt civilian 24,26", links=(("hvt", trooper[:2]),))
    assert (scene.refusal(trooper[:2], "sync", "candy") is None) == may


def test_in_narrative_mode_the_character_needs_no_roll_at_a_console():
    assert activate(stage(f"a6 {BY['sw']}", settings={"narrative": True}).orders(), "a6", "sw", FAIL).score() == 1


@pytest.mark.parametrize(("narrative", "points"), [(True, 2), (False, 0)])
def test_in_narrative_mode_the_character_has_3_more_to_synchronize_candy(narrative, points):
    scene = stage("a6 24,25", settings={"narrative": narrative, "sync_modifier": 0}).orders()
    assert scene.roll(17).type("a6 sync candy").score() == points


def test_the_classified_objective_is_worth_two():
    assert stage("a9 5,45", "b4 dead", "b5 dead").score() == 2


# The Mines


@pytest.mark.parametrize(("side", "trooper"), [(A, "a9"), (B, "b7")])
@pytest.mark.parametrize(("save", "gone"), [(SAVED, ""), (UNSAVED, "dead")])
def test_a_mine_goes_off_once_at_either_side_with_shock(side, trooper, save, gone):
    scene = mined(f"{trooper} 8,34").orders(side).roll(save).type(f"{trooper} 8,31", "end")
    assert (scene[trooper].gone, scene["west-mine"].at, scene["east-mine"].at) == (gone, None, "36,24")


@pytest.mark.parametrize(("to", "terrain"), [("8,33", ()), ("8,31", [[6, 27, 14, 28]])])
def test_a_mine_spares_one_out_of_reach_or_in_total_cover(to, terrain):
    assert mined("a9 8,34", terrain=terrain).orders().type(f"a9 {to}", "end")["west-mine"].at


@pytest.mark.parametrize(("face", "gone"), [(8, ""), (9, "dead")])
def test_a_dodge_at_ph_less_3_avoids_a_mine(face, gone):
    assert mined("a9 8,34").orders().roll(face, UNSAVED).type("a9 8,31", "a9 dodge")["a9"].gone == gone


def test_the_template_catches_others_under_it():
    scene = mined("a9 12,35", "a4 12,28", "a5 16,28").orders().roll(SAVED, UNSAVED, UNSAVED).type("a9 13.5,32", "end")
    assert [scene[name].gone for name in ("a9", "a4", "a5")] == ["", "dead", ""]


def test_an_aro_sets_a_mine_off():
    scene = mined("a9 8,42", "b7 8,30").with_aros().orders().roll(FAIL, UNSAVED).type("a9 8,41", "shoot", "end")
    assert scene["b7"].gone == "dead"


def test_a_mine_does_not_go_off_where_it_would_catch_candy():
    assert "sets off" not in mined("a9 8,34", "candy civilian 10,28").orders().type("a9 8,31", "end").told


@pytest.mark.parametrize(("start", "end", "fires"), [("12,35", "12,32.8", True), ("12,13", "12,15.2", False)])
def test_one_that_leads_her_sets_a_mine_off_if_the_template_would_miss_her(start, end, fires):
    """She follows on the south side of a trooper of Side A: out of reach behind it, or between it and the Mine."""
    scene = stage(
        f"a9 {start}", f"candy civilian 11,{start[3:]}", links=(("candy", "a9"),), without=("sw-console", "nw-console")
    )
    assert ("sets off West Mine" in scene.orders().type(f"a9 {end}").told) == fires


@pytest.mark.parametrize(("answer", "gone"), [("yes", "dead"), ("no", "")])
def test_at_the_table_the_player_is_asked_once_about_the_edge_of_a_mines_reach(answer, gone):
    scene = mined("a9 12,36", "a4 5,45", at_table=True).orders().roll(UNSAVED).type(f"a9 {BY['sw']}", answer, "end")
    assert (scene["a9"].gone, scene.question.step) == (gone, core.FIRST)


def test_a_mine_is_a_camouflage_marker_that_is_discovered_at_minus_three_and_can_then_be_shot():
    scene = mined("a9 8,36").orders()
    assert (scene.refusal("a9", "shoot", "west-mine") is None, scene.world.base(scene["west-mine"], "s")) == (False, 2)
    assert core.is_marker(scene.roll(11).type("a9 discover west-mine", "end")["west-mine"])
    scene = mined("a9 8,36").orders().roll(10).type("a9 discover west-mine", "end")
    assert (core.is_marker(scene["west-mine"]), scene.world.base(scene["west-mine"], "s")) == (False, 0)
    assert scene.roll(11, FAIL, FAIL, 7).type("a9 shoot west-mine")["west-mine"].at
    assert not scene.roll(11, FAIL, FAIL, 8).type("a9 shoot west-mine")["west-mine"].at


@pytest.mark.parametrize(
    ("skill", "mark", "fires"), [("Camouflage", "", True), ("Impersonation", "impersonating=1", False)]
)
def test_a_mine_goes_off_at_a_camouflage_marker_but_not_at_an_impersonator(skill, mark, fires):
    scene = (
        mined(f"a9 8,34 marker=1 {mark}", cast={"a9": {"skills": skill}}).orders().roll(SAVED).type("a9 8,31", "end")
    )
    assert (not scene["west-mine"].at, core.is_marker(scene["a9"])) == (fires, not fires)


def test_the_datatracker_cannot_become_a_marker_or_give_its_order_to_the_pool():
    scene = stage("a1 5,45", "a9 7,45 datatracker=1", cast={"a9": {"skills": "Camouflage"}}, lieutenant_a=("a1",))
    assert scene.refusal("a9", "hide") == "it is the DataTracker"
    with pytest.raises(InputError):
        scene.play_round().type("regular a9")


def test_no_servant_activates_a_console():
    assert stage("a5 5,45", f"a11 {BY['sw']}").refusal("a11", "activate", "sw-console") == "it is no Specialist"


@pytest.mark.parametrize(("answer", "fires"), [("yes", False), ("no", True)])
def test_at_the_table_the_player_is_asked_if_a_mines_template_touches_candy(answer, fires):
    scene = mined("a9 12,36", "candy civilian 13.9,30.5", at_table=True).orders().type("a9 12,32")
    assert "touch Civilian?" in scene.question.prompt
    assert ("sets off" in scene.type(answer).told) == fires
