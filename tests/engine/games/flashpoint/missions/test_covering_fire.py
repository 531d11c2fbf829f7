import pytest

from opfor.engine import find_mission
from opfor.engine.content.overrides import read_overrides
from opfor.engine.core import Mode
from opfor.engine.core.rules import TURN_START
from opfor.engine.games.flashpoint.rules import alarm, threat
from opfor.engine.games.flashpoint.rules.attacks import attack
from opfor.maps import InputError
from support.flashpoint import LANE, Stage

MISSION = "covering-fire"
ASSAULT, COVERT = "o1 operative A1 exposed=1", "o2 operative L1"
ALARM = {"alarm": True, "alarm-sounded": True}
WALLED = ["J1-K1"]
"""A door that keeps the Covert Operative out of sight."""


def lane(*figures, plan=LANE, places=(), **options):
    places = {"assault-tiles": "A1:B1", "extraction": "A1", **dict(places)}
    return Stage(MISSION, plan, figures, places=places, **options)


def with_the_engineer(*figures, values=(), **options):
    values = {"objective": ("L1",) * 3, **dict(values)}
    stage = lane(ASSAULT, COVERT, "engineer technician L1 stays=1", *figures, values=values, doors=WALLED, **options)
    return stage.roll(1, 1).operative_phase()


def next_round(stage):
    return stage.type("end").end_of_round().operative_phase()


def assault_team(stage):
    return [figure.id for figure in stage.of_type("operative") if "exposed" in figure.marks]


# Set-up


@pytest.mark.parametrize(
    ("after", "display"),
    [
        ("16a", "awakened vormacht-heavy vormacht-fireteam dominator warleader mind-killer thought-reaper"),
        ("16b", "vormacht-grunts vormacht-heavy spotter-drones gun-drone warleader assault-drone thought-reaper"),
    ],
)
def test_it_is_set_up_with_three_tokens_under_the_engineer_and_the_display_of_the_branch(after, display):
    stage = Stage(MISSION, settings={"after": after}).next_turn()
    assert stage.value("display") == tuple(display.split())
    assert stage.value("objective") == (stage["engineer"].at,) * 3


@pytest.mark.parametrize(
    ("answers", "assault"),
    [
        ("covert assault assault covert", ["op-2", "op-3"]),
        ("assault assault assault", ["op-1", "op-2", "op-3"]),
        ("covert covert covert", ["op-4"]),
    ],
)
def test_the_player_assigns_the_teams_and_neither_is_empty(answers, assault):
    stage = Stage(MISSION, settings={"after": "16a"}).next_turn().type(*answers.split())
    assert (assault_team(stage), stage.question.key) == (assault, "operations")


@pytest.mark.parametrize("setting", [{"operatives": 1}, {"strategy": "breach-and-clear"}])
def test_it_takes_two_operatives_and_the_covert_team_cannot_breach_and_clear(setting):
    with pytest.raises(InputError, match=r"from 2 to 4|black-op"):
        read_overrides(find_mission(MISSION).data, {"rules": setting})


def test_only_the_covert_team_has_the_chosen_strategy():
    settings = {"after": "16a", "operatives": 2, "strategy": "black-op"}
    stage = Stage(MISSION, settings=settings).next_turn().type("assault")
    (icon,) = stage.world.place("black-op")
    assert icon in stage.question.reach("op-2")
    assert set(stage.question.reach("op-1")) <= set(stage.world.place("assault-tiles"))
    assert (stage.type("end")["op-1"].at,) == stage.world.place("assault-insertion")


# The Assault team


@pytest.mark.parametrize("line", ["o1 C1", "o1 sneak C1"])
def test_the_assault_team_stays_on_its_tiles_until_the_alarm(line):
    stage = lane("o1 operative B1 exposed=1", COVERT).operative_phase()
    with pytest.raises(InputError, match="EX 4 and EX 5"):
        stage.type(line)
    assert stage.type("set alarm on", line)["o1"].at == "C1"


def test_the_assault_team_may_extract_with_no_alarm_only_after_the_interrogation():
    stage = lane(ASSAULT, COVERT).operative_phase()
    with pytest.raises(InputError, match="stays until"):
        stage.type("o1 extract")
    assert stage.type("set achieved on", "o1 extract")["o1"].gone == "exited"


@pytest.mark.parametrize("line", ["sa B1", "sa sneak B1", "sa extract", "sa cover"])
def test_a_soldier_does_not_move(line):
    with pytest.raises(InputError, match="stays where it is"):
        lane(ASSAULT, "sa soldier A1", places={"cover": "A1"}).operative_phase().type(line)


@pytest.mark.parametrize("places", [{}, {"cover": "C1"}])
@pytest.mark.parametrize(("dice", "wounds"), [((3, 4), 0), ((4, 4), 2)])
def test_a_soldier_is_in_cover_and_is_attacked_as_one_of_the_assault_team(places, dice, wounds):
    stage = lane(ASSAULT, "sa soldier C1 defense=6", "e awakened E1", places=places, settings={"cover": 2})
    assert (stage.roll(*dice).moves_and_attacks()["sa"].wounds, stage["e"].at) == (wounds, "D1")


def test_a_soldier_shoots_once_a_round_and_gives_nothing_away():
    stage = lane(ASSAULT, "e dominator D1").operative_phase().type("add soldier B1").roll(6, 6)
    (soldier,) = stage.of_type("soldier")
    assert (stage.type(f"{soldier.id} shoot e")["e"].wounds, stage["e"].marks) == (2, {})
    with pytest.raises(InputError, match="no Attack token"):
        stage.type(f"{soldier.id} shoot e")


def test_a_soldier_with_no_health_left_is_removed():
    assert lane(ASSAULT, "sa soldier B1").operative_phase().type("wound sa 3").at("soldier") == []


def test_a_soldier_is_never_on_point():
    stage = lane(ASSAULT, f"{COVERT} on_point=1", "sa soldier B1").moment(TURN_START)
    assert [figure.id for figure in stage.world.in_play() if "on_point" in figure.marks] == ["o1"]


@pytest.mark.parametrize(("line", "winner"), [("kill o1", "xethan"), ("o1 extract", "operatives")])
def test_soldiers_alone_do_not_keep_the_mission_going(line, winner):
    assert lane(ASSAULT, "sa soldier B1", values={"achieved": True}).operative_phase().type(line).winner == winner


# Barrels


@pytest.mark.parametrize(("shooter", "at", "heard"), [("exposed=1", "F1", 0), ("", "F1", 1), ("", "G1", 0)])
def test_a_barrel_deals_five_and_is_noise_three_unless_the_assault_team_set_it_off(shooter, at, heard):
    figures = [f"o1 operative A1 noise=0 {shooter}", "o2 operative C1", "b barrel C1", f"g guard {at}"]
    stage = lane(*figures, doors=["D1-E1"]).operative_phase().type("o1 shoot b")
    assert (stage["o2"].wounds, stage.value("escalation")) == (5, heard)


def test_a_barrel_is_picked_up_and_rolled_one_zone():
    assert lane(ASSAULT, "b barrel A1").operative_phase().type("o1 barrel", "o1 drop B1").at("barrel") == ["B1"]


# The Engineer


def test_an_alarm_before_the_engineer_is_subdued_removes_him_and_fails_the_mission():
    stage = with_the_engineer().type("end").moves_and_attacks()
    assert (stage.winner, stage.value("alarm"), stage["engineer"].at) == ("xethan", True, None)


def test_the_subdued_engineer_triggers_no_alarm_and_adds_nothing_to_the_track():
    stage = with_the_engineer().type("o2 subdue", "end").enemy_phase()
    assert (stage.value("alarm"), stage.value("escalation"), stage["o2"].mark("spent_order")) == (False, 0, 1)


def test_the_subdued_engineer_stays_through_the_alarm_and_is_not_shoved():
    stage = with_the_engineer().type("o2 subdue", "set alarm on", "add vormacht-fireteam L1", "add berserker L1")
    assert (stage.winner, stage["engineer"].at, stage.at("berserker")) == (None, "L1", ["K1"])


def test_he_is_interrogated_only_once_subdued_and_once_a_round():
    stage = with_the_engineer()
    with pytest.raises(InputError, match="subdued first"):
        stage.type("o2 interrogate")
    stage.type("o2 subdue", "o2 interrogate")
    assert (stage.value("escalation"), len(stage.value("objective"))) == (2, 2)
    with pytest.raises(InputError, match="already been interrogated"):
        stage.type("o2 interrogate")


def test_the_third_interrogation_completes_it_and_removes_the_engineer():
    stage = next_round(with_the_engineer().type("o2 subdue", "o2 interrogate")).type("o2 interrogate")
    assert not stage.value("achieved")
    next_round(stage).type("o2 interrogate")
    assert (stage.value("achieved"), stage.value("escalation"), stage["engineer"].at) == (True, 6, None)
    assert stage.type("put o2 A1", "o2 extract", "o1 extract").winner == "operatives"


def test_killing_the_engineer_fails_the_mission():
    assert with_the_engineer().type("kill engineer").winner == "xethan"


@pytest.mark.parametrize(("real", "winner"), [(7, None), (6, "xethan")])
def test_at_the_table_only_the_owners_own_number_lets_the_track_lose_the_mission(real, winner):
    stage = Stage(MISSION, mode=Mode.TABLE, settings={"after": "16a", "operatives": 2}).next_turn().type("assault")
    assert stage.by_the_box({"rules.alarm_at": real}).run(alarm.escalate, 6, "Six tokens").winner == winner


# Notes on the Alarm


@pytest.mark.parametrize(("values", "track", "board"), [({}, 1, ()), (ALARM, 0, ("F1",))])
def test_an_investigate_token_goes_straight_to_the_track_until_the_alarm(values, track, board):
    stage = lane(ASSAULT, "e awakened F1 surprise=1", values=values).moves_and_attacks()
    assert (stage.value("escalation"), stage.value("investigate")) == (track, board)


@pytest.mark.parametrize(("team", "checks"), [("exposed=1", False), ("", True)])
def test_only_the_covert_team_makes_stealth_checks(team, checks):
    stage = lane(f"o1 operative A1 {team}", "e awakened D1", values={"cameras": ("B1",)}).operative_phase()
    assert stage.question.key == ("stealth:o1" if checks else "operations")


def test_enemies_attack_the_assault_team_and_not_the_covert_team():
    stage = lane(ASSAULT, "o2 operative D1", "e vormacht-heavy D1").roll(6, 6, 6, 6).moves_and_attacks()
    assert (stage["o1"].wounds > 0, stage["o2"].wounds) == (True, 0)


def test_a_firefight_with_the_assault_team_alerts_nobody():
    stage = lane(ASSAULT, "e dominator B1", "g guard C1", doors=["B1-C1"]).roll(6, 6).run(attack, "o1", "e")
    assert (stage["e"].wounds, stage["e"].marks, stage.at("guard"), stage.value("escalation")) == (3, {}, ["C1"], 0)


@pytest.mark.parametrize(
    ("covert", "options", "surprised"),
    [(COVERT, {"doors": WALLED}, 0), (COVERT, {}, 1), (f"{COVERT} cover=1", {"plan": "...........+"}, 0)],
    ids=["out of sight", "in sight", "hidden in trees"],
)
def test_a_spawn_in_sight_of_the_assault_team_is_surprised_only_if_it_sees_the_covert_team(covert, options, surprised):
    stage = lane(ASSAULT, covert, "g guard F1", **options).draw("1").roll(6, 6).operative_phase()
    assert (stage["g"].type, stage["g"].mark("surprise")) == ("awakened", surprised)


@pytest.mark.parametrize(("values", "zone"), [({}, "E1"), (ALARM, "K1")])
def test_the_target_zone_is_the_nearest_of_the_assault_team_until_the_alarm(values, zone):
    stage = lane(ASSAULT, COVERT, "e awakened H1 aware=1 speed=3", values=values).roll(1, 1).moves_and_attacks()
    assert stage["e"].at == zone


def test_an_enemy_with_no_room_nearer_the_assault_team_does_not_turn_on_the_covert_team():
    wall = [f"f{n} vormacht-fireteam G1 stun=1" for n in range(2)]
    stage = lane(ASSAULT, COVERT, *wall, "e awakened H1 aware=1 speed=1").moves_and_attacks()
    assert stage["e"].at == "H1"


def test_an_enemy_is_shoved_toward_the_assault_team():
    crowd = [f"f{n} vormacht-fireteam H1 aware=1" for n in range(2)]
    assert lane(ASSAULT, COVERT, *crowd, "e awakened I1 aware=1").operative_phase().type("put e H1")["e"].at == "G1"


@pytest.mark.parametrize(
    ("point", "values", "half"), [("o1", {}, "bottom"), ("o2", {}, "top"), ("o2", ALARM, "bottom")]
)
def test_the_on_point_operatives_team_picks_the_threat_cards_half(point, values, half):
    team = [f"{figure} on_point={int(figure.startswith(point))}" for figure in (ASSAULT, COVERT)]
    stage = lane(*team, values={"real": ("cards",), **values}).run(threat.resolve_threat_card)
    assert f"its {half} half" in stage.question.prompt


@pytest.mark.parametrize(("values", "pool"), [({}, ()), (ALARM, ("elite-patrol",))])
def test_no_elite_patrol_joins_the_pool_until_the_alarm(values, pool):
    assert lane(ASSAULT, COVERT, values=values).run(alarm.escalation_step).value("pool") == pool


@pytest.mark.parametrize(
    ("blip", "card", "values", "resolved"),
    [
        ("patrol", "1-event", {}, False),
        ("elite-patrol", "5-event", {}, False),
        ("guard", "1-event", {}, True),
        ("patrol", "1-event", ALARM, True),
    ],
)
def test_patrols_resolve_no_spawn_events_until_the_alarm(blip, card, values, resolved):
    stage = lane(ASSAULT, f"e {blip} F1", values=values).draw(card).operative_phase()
    assert stage["e"].type != blip
    assert ("Spawn Event" in stage.told) == resolved


@pytest.mark.parametrize(("values", "track", "board"), [({}, 1, ()), (ALARM, 0, ("F1",))])
def test_an_investigate_token_that_the_player_reports_goes_to_the_track_until_the_alarm(values, track, board):
    stage = lane(ASSAULT, values=values, mode=Mode.TABLE).operative_phase().type("set investigate F1")
    assert (stage.value("escalation"), stage.value("investigate")) == (track, board)


@pytest.mark.parametrize("report", ["kill b", "wound b"])
@pytest.mark.parametrize(("answer", "kind"), [("yes", "guard"), ("no", "patrol")])
def test_the_player_says_which_team_set_off_a_barrel_that_is_reported_with_no_attacker(report, answer, kind):
    stage = lane(ASSAULT, COVERT, "b barrel E1", "g guard H1", doors=["F1-G1", *WALLED]).operative_phase()
    assert "Assault team set off the barrel at E1" in stage.type(report).question.prompt
    assert stage.type(answer)["g"].type == kind


def test_after_the_alarm_it_does_not_matter_who_set_off_a_barrel():
    stage = lane(ASSAULT, COVERT, "b barrel E1", values=ALARM).operative_phase().type("kill b")
    assert stage.question.key == "operations"
