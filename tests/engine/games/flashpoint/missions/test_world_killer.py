import pytest

from opfor.engine.core import Mode
from opfor.engine.core.rules import TURN_START
from opfor.engine.games.flashpoint.rules.action_tokens import TOKENS, tokens_left
from opfor.engine.games.flashpoint.rules.core import ENEMY_PHASE, THREAT
from support.flashpoint import Stage

MISSION, KILLER = "world-killer", "world-killer"
HANGAR = {"plan": "aahhhhhhhh aahhhhhhhh", "doors": ["B1-C1"], "places": {"hangar": "C1:J2", "deploy-1": "A2"}}
REAL = {"real": ("cards",)}
AWAKE = {"active": True, "alarm": True, "alarm-sounded": True, **REAL}


def hangar(*figures, values=REAL, **options):
    return Stage(MISSION, figures=[f"{KILLER} {KILLER} I1", *figures], values=values, **HANGAR, **options)


def used(stage):
    return [int(text[0]) for text in stage.told.split("uses Attack ")[1:]]


@pytest.mark.parametrize(("rounds", "lost"), [(6, 4), (3, 1), (2, 0), (1, 0)])
def test_mission_eighteens_rounds_less_two_fill_the_track_and_exhaust_tokens(rounds, lost):
    stage = Stage(MISSION, settings={"mission_18_rounds": rounds, "after": "16a", "operatives": 1}).next_turn()
    while stage.question.key.startswith("exhaust"):
        stage.type("")
    assert stage.value("escalation") == lost
    assert sum(tokens_left(stage.world, stage["op-1"], token) for token in TOKENS) == 6 - lost


def test_while_it_sleeps_each_technician_queues_one_icon_whatever_the_difficulty():
    stage = hangar("o1 operative A1", "a technician J2", "b technician J2", settings={"higher_difficulty": True})
    stage.moment(ENEMY_PHASE).type("3", "1")
    assert (stage.value("queue"), stage.question) == (("3", "1"), None)


def test_it_wakes_on_seeing_an_operative_and_draws_a_defense_then_and_each_round():
    stage = hangar("o1 operative B1").operative_phase()
    assert not stage.value("active")
    stage.type("o1 open")
    assert stage.type("1").world.stat(stage[KILLER], "armor") == 1
    stage.end_of_round().moment(TURN_START).type("2")
    assert [stage.world.stat(stage[KILLER], stat) for stat in ("armor", "defense")] == [0, 9]


def test_the_alarm_wakes_it_and_the_technicians_stay():
    stage = hangar("o1 operative A1", "t technician J2").operative_phase().type("set alarm yes", "1")
    assert (stage.value("active"), stage.at("technician")) == (True, ["J2"])


def test_its_first_phase_seals_the_door_and_plays_the_queue_in_order_with_no_card_drawn():
    stage = (
        hangar("o1 operative F1 defense=99", values=AWAKE | {"queue": ("4", "1", "1")}).roll(*[1] * 6).moment(THREAT)
    )
    assert (used(stage), stage.value("queue"), stage.value("sealed"), stage.question) == (
        [4, 1, 1],
        (),
        ("B1-C1",),
        None,
    )


@pytest.mark.parametrize(("technicians", "harder", "cards"), [(0, False, 2), (2, False, 4), (1, True, 4)])
def test_later_phases_draw_two_cards_and_one_for_each_technician(technicians, harder, cards):
    crew = [f"t{n} technician A1" for n in range(technicians)]
    stage = hangar(
        "o1 operative F1 defense=99",
        *crew,
        values=AWAKE | {"risen": True, "arena": ("hangar",)},
        settings={"higher_difficulty": harder},
    )
    stage.roll(*[1] * 20).moment(THREAT)
    while stage.question:
        stage.type("1")
    assert len(used(stage)) == cards


def test_it_moves_by_the_shortest_path_until_it_can_attack():
    stage = hangar("o1 operative F2", values=AWAKE | {"queue": ("2",)}).roll(1, 1).moment(THREAT)
    assert stage[KILLER].footprint == ("F1", "G1", "F2", "G2")


def test_the_mission_fails_if_the_door_seals_with_nobody_inside():
    assert hangar("o1 operative A1", values=AWAKE).moment(THREAT).winner == "xethan"
    assert hangar("o1 operative A1", values=AWAKE, mode=Mode.TABLE).moment(THREAT).type("yes").winner is None


@pytest.mark.parametrize(("outside", "ignored"), [([], True), (["o2 operative A1 defense=99"], False)])
def test_once_everyone_is_sealed_in_the_rest_of_the_map_is_ignored(outside, ignored):
    values = AWAKE | {"pool": ("patrol",)}
    stage = hangar("o1 operative F1", "r ravagers B2", *outside, values=values).roll(1, 1).enemy_phase()
    assert (stage["r"].at == "B2", "patrol" in stage.value("pool")) == (ignored, ignored)


@pytest.mark.parametrize(("action", "mark", "resilient"), [("cripple", "cripple", 2), ("expose", "vulnerable", 5)])
def test_each_scanner_works_once_at_tn_eight_for_the_round(action, mark, resilient):
    values = AWAKE | {f"{mark}-scanner": ("F1",)}
    stage = hangar("o1 operative F1 sabotage=0", values=values).operative_phase().roll(3, 4, 4, 4)
    assert not stage.type(f"o1 {action}")[KILLER].mark(mark)
    assert stage.type(f"o1 {action}")[KILLER].mark(mark)
    assert (stage.world.stat(stage[KILLER], "resilient"), stage.value(f"{mark}-scanner")) == (resilient, ())
    stage.type("end").end_of_round()
    assert (stage[KILLER].mark(mark), stage.world.stat(stage[KILLER], "resilient")) == (0, 2)


@pytest.mark.parametrize(
    ("lines", "recovered"), [([f"kill {KILLER}", "no"], False), (["o1 take", f"kill {KILLER}"], True)]
)
def test_killing_it_wins_with_or_without_the_token(lines, recovered):
    stage = hangar("o1 operative A1", values={"objective": ("A1",)}).operative_phase().type(*lines)
    assert (stage.winner, stage.value("recovered")) == ("operatives", recovered)


@pytest.mark.parametrize(("others", "asked"), [([], "icon"), (["t technician F1"], "stealth:o1")])
def test_its_sight_wakes_it_with_no_stealth_check_but_other_watchers_still_call_for_one(others, asked):
    stage = hangar("o1 operative B1", *others).operative_phase().type("o1 open")
    assert stage.question.key == asked
    assert "World Killer" not in stage.question.prompt


@pytest.mark.parametrize(("real", "active"), [(7, False), (6, True)])
def test_at_the_table_only_the_owners_own_number_lets_the_track_wake_it(real, active):
    stage = Stage(MISSION, mode=Mode.TABLE, settings={"mission_18_rounds": 8, "after": "16a"})
    stage.by_the_box({"rules.alarm_at": real}).next_turn()
    assert (stage.value("escalation"), stage.value("active")) == (6, active)


@pytest.mark.parametrize(("answer", "recovered"), [("yes", True), ("no", False)])
def test_at_the_table_its_death_does_not_forfeit_a_token_that_can_still_be_picked_up(answer, recovered):
    stage = hangar("o1 operative A1", values={"objective": ("A1",)}, mode=Mode.TABLE).operative_phase()
    assert stage.type(f"kill {KILLER}").winner is None
    assert (stage.type(answer).winner, stage.value("recovered")) == ("operatives", recovered)


@pytest.mark.parametrize("mode", [Mode.TABLE, Mode.SCREEN])
@pytest.mark.parametrize("lying", [("D1",), ()])
def test_the_player_says_what_became_of_a_token_that_nobody_carries(lying, mode):
    stage = hangar("o1 operative A1", values={"objective": lying}, mode=mode).operative_phase()
    assert (stage.type(f"kill {KILLER}").winner, stage.question.key) == (None, "fetch")


def test_woken_during_an_enemy_phase_it_seals_the_door_and_plays_its_queue_in_that_phase():
    figures = "o1 operative C1 defense=99", "t technician A1 aware=1"
    stage = Stage(
        MISSION,
        "aahhkk aahhkk",
        [f"{KILLER} {KILLER} E1", *figures],
        doors=["B1-C1", "D2-E2"],
        places={"hangar": "C1:F2"},
        values=REAL | {"queue": ("4",)},
        mode=Mode.TABLE,
    )
    stage.enemy_phase().type("1", "1")
    assert (used(stage), stage.value("sealed"), stage.question) == ([4, 1], ("B1-C1",), None)


def test_woken_before_its_place_in_the_phase_it_draws_no_attack_cards_that_round():
    figures = "o1 operative C1 defense=99", "t technician A1 aware=1"
    stage = Stage(
        MISSION,
        "aahhkk aahhkk",
        [f"{KILLER} {KILLER} E1", *figures],
        doors=["B1-C1", "D2-E2"],
        places={"hangar": "C1:F2"},
        values=REAL,
        settings={"steps": "activation,movement,threat,deploy,escalation"},
    )
    stage.enemy_phase().type("4", "1")
    assert (used(stage), stage.question) == ([4], None)


def test_in_a_position_it_is_active_if_it_sees_an_operative_whatever_its_id():
    figures = [f"boss {KILLER} I1", "o1 operative F1 defense=99"]
    stage = Stage(MISSION, figures=figures, values=REAL | {"queue": ("4",)}, mode=Mode.POSITION, **HANGAR)
    assert used(stage.roll(1, 1).moves_and_attacks().type("1")) == [4]


def test_a_downed_operative_outside_the_hangar_keeps_the_rest_of_the_map_in_play():
    values = AWAKE | {"pool": ("patrol",)}
    stage = hangar("o1 operative F1", "o2 operative A1 downed=1", values=values).enemy_phase()
    assert stage.at("patrol") == ["A2"]
