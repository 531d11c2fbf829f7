import pytest

from opfor.engine.core import Mode
from opfor.engine.core.events import Warned
from opfor.engine.games.flashpoint.rules.attacks import attack
from opfor.maps import InputError
from support.flashpoint import LANE, Stage

MISSION = "grim-harvest"
WARD = {"plan": "..aaaa", "doors": ["B1-C1"], "places": {"laboratory": "C1:F1", "extraction": "A1"}}
BERSERKERS = [f"b{n} berserker {zone}" for n, zone in enumerate(("C1", "C1", "D1"))]
AWAKENED = [f"a{n} awakened D1" for n in range(3)]


def ward(*figures, captives=("E1",), turn=1, values=(), **options):
    values = {"captives": captives, "turn": turn, **dict(values)}
    return Stage(MISSION, figures=["o1 operative B1", "t technician F1", *figures], values=values, **WARD, **options)


def lane(*figures, plan=LANE, values=(), **options):
    figures = ["o1 operative F1", *figures]
    return Stage(MISSION, plan, figures, values=dict(values), places={"extraction": "A1"}, **options).operative_phase()


def walking(*figures, at="F1", values=(), **options):
    return lane(f"p prisoners {at}", *figures, values={"alarm": True, "alarm-sounded": True, **dict(values)}, **options)


def test_it_is_set_up_with_a_fireteam_in_each_tower_and_the_printed_display():
    stage = Stage(MISSION).next_turn()
    assert stage.at("vormacht-fireteam") == sorted(stage.world.place("towers"))
    assert (stage.value("captives"), stage.value("data")) == (stage.world.place("captives"), stage.world.place("data"))
    display = "awakened berserker vormacht-fireteam enslaver warleader mind-killer thought-reaper"
    assert stage.value("display") == tuple(display.split())


def test_freeing_the_first_captive_is_an_order_that_triggers_the_alarm():
    stage = lane(values={"captives": ("F1", "G1")}).type("o1 free")
    assert (stage.value("alarm"), stage["o1"].mark("spent_order")) == (True, 1)
    assert stage.at("prisoners") == []
    with pytest.raises(InputError, match="not every captive is free"):
        stage.type("lead E1")


def test_the_prisoners_gather_where_the_last_captive_was_freed():
    stage = lane(values={"captives": ("G1", "F1")}).type("o1 free", "o1 G1", "o1 free")
    assert (stage.at("prisoners"), stage.value("captives"), stage.value("freed")) == (["G1"], (), ())


def test_they_also_gather_if_the_last_captive_is_turned_or_corrected_away():
    assert ward(values={"freed": ("C1", "D1")}).roll(6).end_of_round().at("prisoners") == ["D1"]
    assert lane(values={"captives": ("F1", "G1")}).type("o1 free", "set captives none").at("prisoners") == ["F1"]


def test_the_prisoners_move_up_to_three_zones_once_a_round_for_free():
    stage = walking()
    with pytest.raises(InputError, match="3 zones"):
        stage.type("lead J1")
    assert (stage.type("lead I1").at("prisoners"), stage["o1"].marks) == (["I1"], {})
    with pytest.raises(InputError, match="already moved"):
        stage.type("lead H1")
    assert stage.type("end").end_of_round().operative_phase().type("lead H1").at("prisoners") == ["H1"]


@pytest.mark.parametrize("zone", ["G1", "H1"])
def test_the_prisoners_enter_a_zone_with_an_enemy_only_if_it_is_stunned(zone):
    with pytest.raises(InputError, match="no clear way"):
        walking("e awakened G1").type(f"lead {zone}")
    assert walking("e awakened G1 stun=1").type(f"lead {zone}").at("prisoners") == [zone]


@pytest.mark.parametrize("border", ["F1-G1", "F1-G1 fence"])
def test_the_prisoners_pass_no_closed_door_or_fence(border):
    with pytest.raises(InputError, match="no clear way"):
        walking(doors=[border]).type("lead G1")


def test_an_odd_move_of_the_prisoners_at_the_table_is_only_warned_of():
    stage = walking(mode=Mode.TABLE).type("lead K1")
    assert (stage.at("prisoners"), len(stage.all(Warned))) == (["K1"], 1)


def test_the_prisoners_fail_stealth_checks_with_no_roll():
    stage = lane("p prisoners G1", "e awakened L1", doors=["F1-G1"])
    assert "aware" in stage["e"].marks


def test_any_damage_kills_the_prisoners_and_the_mission_fails():
    assert walking().type("wound p 1").winner == "xethan"


def test_a_blast_at_an_operative_in_their_zone_kills_the_prisoners():
    assert walking("e warbringer H1").roll(6, 6).run(attack, "e", "o1").winner == "xethan"


@pytest.mark.parametrize(("answer", "winner", "left"), [("yes", "xethan", []), ("no", None, ["F1"])])
def test_at_the_table_the_player_says_whether_a_blast_hurt_the_prisoners(answer, winner, left):
    stage = walking("e warbringer H1", mode=Mode.TABLE).roll(1, 1).run(attack, "e", "o1").type(answer)
    assert (stage.winner, stage.at("prisoners")) == (winner, left)


@pytest.mark.parametrize(("turn", "face", "turned"), [(1, 5, 0), (1, 6, 1), (2, 4, 0), (2, 5, 1), (6, 1, 1)])
def test_a_d6_plus_the_round_of_seven_turns_a_captive_into_a_berserker(turn, face, turned):
    stage = ward(captives=("D1", "E1"), turn=turn).roll(face, 4).end_of_round()
    assert (stage.at("berserker"), stage.value("captives")) == (["E1"] * turned, ("D1", "E1")[: 2 - turned])


def test_only_a_technician_on_tile_ex_d_experiments():
    stage = ward().operative_phase().roll(6, 6).type("put t A1", "end").roll(6).end_of_round()
    assert (stage.value("captives"), list(stage.dice)) == (("E1",), [6])


def test_with_no_berserker_in_the_reserves_an_awakened_is_placed():
    stage = ward(*BERSERKERS, captives=("E1", "F1")).roll(6, 1).end_of_round()
    assert (len(stage.at("berserker")), stage.at("awakened")) == (3, ["E1"])


def test_with_neither_in_the_reserves_a_threat_card_is_resolved():
    stage = ward(*BERSERKERS, *AWAKENED, captives=("E1", "F1")).roll(6, 1).draw("radio-check").end_of_round()
    assert (stage.value("escalation"), stage.value("captives"), len(stage.at("awakened"))) == (1, ("F1",), 3)


def test_the_mission_fails_when_the_last_captive_is_turned():
    assert ward().roll(6).end_of_round().winner == "xethan"


def test_a_figure_that_nobody_sees_has_a_green_blip_and_stands_guard():
    stage = ward(captives=("E1", "F1"), values={"investigate": ("C1",)}).roll(6, 1).end_of_round().moves_and_attacks()
    assert [(b.at, "green_blip" in b.marks) for b in stage.of_type("berserker")] == [("E1", True)]


def test_a_figure_that_is_placed_in_sight_has_no_green_blip():
    stage = ward("o2 operative C1", captives=("E1", "F1")).roll(6, 1, 6, 6).end_of_round()
    assert [b.marks for b in stage.of_type("berserker")] == [{}]


def test_the_green_blip_comes_off_on_sight_with_surprise_settled_before_the_stealth_check():
    stage = ward("b berserker E1 green_blip=1 guard=1").operative_phase().roll(1, 1).type("o1 open")
    assert stage["b"].marks == {"surprise": 1, "aware": 1}


@pytest.mark.parametrize(("dice", "left", "carried"), [((3, 4), ("F1",), 0), ((4, 4), (), 1)])
def test_the_data_takes_a_sabotage_of_eight(dice, left, carried):
    stage = lane(values={"data": ("F1",)}, facts={"type.operative.sabotage": 0}).roll(*dice).type("o1 data")
    assert (stage.value("data"), stage["o1"].mark("data")) == (left, carried)


@pytest.mark.parametrize(
    ("lines", "winner"),
    [
        (["o1 data", "lead A1"], "operatives"),
        (["put p A1", "set o1.data 1"], "operatives"),
        (["o1 data"], "xethan"),
        (["lead A1"], "xethan"),
    ],
)
def test_the_mission_takes_both_the_data_and_the_prisoners(lines, winner):
    stage = walking(at="C1", values={"data": ("F1",)}).roll(6, 6)
    assert stage.type(*lines, "put o1 A1", "o1 extract").winner == winner


def test_the_technicians_on_tile_ex_d_stay_after_the_alarm_and_the_others_leave():
    stage = Stage(MISSION).next_turn()
    working = [zone for zone in stage.at("technician") if zone in stage.world.place("laboratory")]
    assert 0 < len(working) < len(stage.at("technician"))
    assert stage.type("set alarm yes").at("technician") == working
