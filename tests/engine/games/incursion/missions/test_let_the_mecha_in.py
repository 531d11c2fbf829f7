import pytest

from opfor.engine.core.rules import TURN_START
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.maps.errors import InputError
from support.regular import Stage

AT_THE_SWITCH, GRACIE = "a1 commando J2 N", "gracie gracie T7 E"


def stage(*figures, **values):
    return Stage("let-the-mecha-in", *figures, zombies=3, **values)


def test_each_side_buys_11_rp_and_gracie_is_not_for_sale():
    scene = Stage("let-the-mecha-in").set_up()
    budget = scene.question.budget
    assert (budget.rp, {"gracie", "ape-grunt"} & {*budget.types}) == (11, set())
    assert scene.type("5 commando", "bait").question.budget.rp == 11
    assert scene.of_type("gracie") == []


@pytest.mark.parametrize(("marker", "called", "music"), [("1", True, ()), ("2", False, ("gcp-1",))])
def test_a_switch_costs_1_ap_and_turns_its_marker(marker, called, music):
    scene = stage(AT_THE_SWITCH).phase().draw(marker).type("switch a1")
    assert (scene.value("lift-called"), scene.value("music"), scene["a1"].mark("spent")) == (called, music, 1)
    assert "face up" in scene.refusal("a1", "switch")


def test_a_marker_is_not_decided_until_it_is_turned():
    assert stage(AT_THE_SWITCH).phase().type("switch a1").question.pool == ["1", "2"]


@pytest.mark.parametrize(("called", "music"), [(False, ()), (True, ("gcp-1",))])
def test_the_second_marker_is_the_other_one(called, music):
    scene = stage(AT_THE_SWITCH, turned=("gcp-2",), lift_called=called).phase().type("switch a1")
    assert (scene.value("lift-called"), scene.value("music")) == (True, music)


@pytest.mark.parametrize(
    ("pose", "reason"), [("I2 N", "beside"), ("J2 E", "facing"), ("J2 N knocked_down=1", "stand up")]
)
def test_a_switch_is_hit_upright_from_straight_beside_it(pose, reason):
    assert reason in stage(f"a1 commando {pose}").refusal("a1", "switch")


def test_at_the_table_a_report_from_the_wrong_square_turns_the_nearest_marker():
    scene = stage("a1 commando I12 N", at_table=True).phase().draw("1").type("switch a1")
    assert scene.value("turned") == ("gcp-2",)


@pytest.mark.parametrize(("kind", "allowed"), [("blitzhund", True), ("sturmzombie", False), ("bomberzombie", False)])
def test_a_german_may_hit_a_switch_unless_it_is_a_zombie(kind, allowed):
    assert (stage(f"g {kind} J2 N").refusal("g", "switch") is None) == allowed


def test_any_allied_model_stops_the_music_for_1_ap():
    scene = stage("a1 commando C7 E", "d1 drohne K2 N", turned=("gcp-1",), music=("gcp-1",)).phase()
    assert scene.refusal("d1", "silence") == "that is not for its side"
    assert (scene.type("silence a1").value("music"), scene["a1"].mark("spent")) == ((), 1)


def test_the_lift_stays_shut_until_it_is_called():
    scene = stage("a1 commando E11 S").moment(REINFORCEMENTS)
    assert (scene.of_type("gracie"), scene.question) == ([], None)
    assert "has not come" in scene.refusal("a1", "open", "E11-E12")


def test_gracie_and_7_rp_arrive_once_and_bring_no_cp_or_cards():
    scene = stage(AT_THE_SWITCH, lift_called=True).moment(REINFORCEMENTS)
    assert (scene["gracie"].pose, "E11-E12" in scene.world.closed) == ("E12, facing N", False)
    assert (scene.question.side, scene.question.budget.rp) == ("germans", 7)
    scene.type("drohne hans").moment(TURN_START).moment(REINFORCEMENTS)
    assert (len(scene.world.in_play()), scene.question) == (4, None)
    assert (scene.value("cp"), scene.value("enemy-cp")) == (5, 5)
    assert (scene.world.setting("allies_hand"), scene.world.setting("germans_hand")) == (2, 2)


def test_a_leader_adds_cp_from_the_start_but_not_as_a_reinforcement():
    facts = {"type.gracie.cp": 2, "type.gracie.prescience": True}
    scene = stage(AT_THE_SWITCH, "h hans S2 S cp=1", lift_called=True, facts=facts).moment(REINFORCEMENTS)
    scene.type("gretel").moment(TURN_START)
    assert (scene.value("cp"), scene.value("enemy-cp")) == (5, 6)
    assert not scene.world.base(scene["gracie"], "prescience")


def test_a_model_in_the_lift_holds_up_nobody():
    scene = stage(AT_THE_SWITCH, "z sturmzombie E12 N", lift_called=True).moment(REINFORCEMENTS)
    assert (scene["gracie"].at, scene.question.budget.rp) == ("E11", 7)


@pytest.mark.parametrize(("face", "winner"), [(1, None), (2, "allies")])
def test_gracie_destroys_the_door_on_a_2(face, winner):
    scene = stage(GRACIE).phase()
    assert "launch gracie X7" in scene.type("activate gracie").options
    assert scene.roll(face).type("launch gracie X7").winner == winner
    assert not scene.dice


@pytest.mark.parametrize(("model", "square"), [("gracie", "W7"), ("grenadier", "X7")])
def test_neither_a_near_miss_nor_another_gun_will_do(model, square):
    scene = stage(f"a1 {model} T7 E").phase().roll(6).type(f"launch a1 {square}")
    assert (scene.winner, [*scene.dice]) == (None, [6])


def test_gracies_roll_to_hit_the_door_is_not_spoiled_by_scatter():
    scene = stage(GRACIE, facts={"rules.scatter": 5}).phase().roll(1, 1, 2).type("launch gracie X7")
    assert ("lands at X7" in scene.told, scene.winner) == (False, "allies")


def test_nobody_leaps_the_armored_door():
    scene = stage("h blitzhund A1 E", board="...", table={"places": {"armored-door": "B1"}})
    assert scene.refusal("h", "leap", "C1") == "the armored door is in the way"


def test_gracie_must_see_the_door():
    with pytest.raises(InputError, match="cannot see X7"):
        stage(GRACIE, "z1 sturmzombie V7 W").phase().type("launch gracie X7")


@pytest.mark.parametrize(("called", "winner"), [(False, "germans"), (True, None)])
def test_killing_every_model_wins_only_before_the_lift_is_called(called, winner):
    assert stage(AT_THE_SWITCH, lift_called=called).phase().type("kill a1").winner == winner


def test_the_germans_win_by_destroying_gracie():
    assert stage(AT_THE_SWITCH, GRACIE, lift_called=True).phase().type("kill gracie").winner == "germans"
