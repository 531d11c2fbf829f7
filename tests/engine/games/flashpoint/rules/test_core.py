"""The core round: blips, stealth, the alarm, the Deploy Pool, the settings, and play at the table."""

from itertools import product

import pytest

from opfor.app.service.setups import prepare
from opfor.app.storage.numbers import remember
from opfor.engine import find_mission
from opfor.engine.core import Mode
from opfor.engine.core.events import Warned
from opfor.engine.games.flashpoint.rules.checks import chance
from opfor.engine.games.flashpoint.rules.spawning import display
from opfor.maps import InputError
from support.flashpoint import FIELD, LANE, Stage

ALARM = {"alarm": True, "alarm-sounded": True}
PASS, FAIL = (6, 6), (1, 1)


def scene(*figures, plan=LANE, **options):
    return Stage("dawn", plan, figures, **options)


def behind_a_door(*figures, **options):
    """Operative 1 has yet to open the door between B1 and C1."""
    return scene("o1 operative B1", *figures, doors=["B1-C1"], **options).operative_phase()


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_the_chance_of_a_check_is_the_count_of_every_roll(dice):
    rolls = [sum(faces) for faces in product(range(1, 7), repeat=dice)]
    for need in range(-1, 20):
        assert chance(dice, need) == pytest.approx(sum(total >= need for total in rolls) / len(rolls))


# Blips


@pytest.mark.parametrize(
    ("blip", "card", "kind", "pool"),
    [
        ("guard", "2", "reaver", ()),
        ("patrol", "4", "dominator", ("patrol",)),
        ("elite-guard", "5", "headhunter", ()),
        ("elite-patrol", "7", "thought-reaper", ("elite-patrol",)),
    ],
)
def test_a_blip_in_sight_spawns_by_initiative_and_a_patrol_goes_to_the_pool(blip, card, kind, pool):
    stage = behind_a_door(f"e {blip} F1")
    assert stage["e"].type == blip
    stage.type("o1 open")
    assert {option.args[0][0] for option in stage.question.options} == set("567" if "elite" in blip else "1234")
    stage.type(card).type("pass")
    assert (stage["e"].type, stage["e"].mark("surprise"), stage.value("pool")) == (kind, 1, pool)


def test_an_enemy_that_spawns_aware_is_not_surprised_and_allows_no_check():
    stage = behind_a_door("e patrol F1", values=ALARM).draw("2").type("o1 open")
    assert (stage["e"].mark("surprise"), stage.question.key) == (0, "operations")


def test_the_reserves_hold_two_thought_reapers_and_then_the_next_of_the_tier_spawns():
    reapers = [f"r{n} thought-reaper L1" for n in (1, 2)]
    assert behind_a_door("e elite-guard F1", *reapers, values=ALARM).draw("7").type("o1 open")["e"].type == "headhunter"


def test_with_no_figure_left_the_blip_goes_and_the_track_rises():
    facts = {f"type.{kind}.reserves": 1 for kind in ("headhunter", "mind-killer", "thought-reaper")}
    elites = ["a headhunter L1", "b mind-killer L1", "c thought-reaper L1"]
    stage = behind_a_door("e elite-guard F1", *elites, values=ALARM, facts=facts).draw("5").type("o1 open")
    assert (bool(stage["e"].gone), stage.value("escalation")) == (True, 1)


def test_a_patrol_that_walks_into_sight_spawns_and_stops_there():
    stage = scene("o1 operative A1", "p patrol C4", plan="... ##. ##. ##.", values={"investigate": ("A1",)})
    assert stage.draw("1").roll(*PASS).moves_and_attacks()["p"][1:4] == ("ravagers", "xethan", "C1")


@pytest.mark.parametrize(
    ("mission", "after", "first"), [("world-killer", "16a", "awakened"), ("world-killer", "16b", "vormacht-grunts")]
)
def test_the_display_follows_the_branch_taken(mission, after, first):
    assert display(Stage(mission, settings={"after": after}).world)[0] == first


# Stealth and noise


def test_one_check_holds_until_the_operative_leaves_sight_and_comes_back():
    stage = behind_a_door("r reaver H1").roll(*PASS).type("o1 open", "o1 C1", "o1 close B1")
    assert (stage.question.key, stage["r"].mark("aware")) == ("operations", 0)
    assert stage.type("o1 open B1", "o1 B1", "o1 close", "o1 open").question.key == "stealth:o1"


def test_a_failed_check_wakes_the_watcher_and_whoever_sees_it():
    figures = "o1 operative A1", "watcher reaver C1", "friend reaver C3", "deaf reaver A3"
    stage = scene(*figures, plan="... ##. .*.").roll(*FAIL).operative_phase()
    assert [name for name in ("watcher", "friend", "deaf") if stage[name].mark("aware")] == ["watcher", "friend"]


def test_a_surprised_enemy_stays_put_and_flips_its_token_for_an_investigate_token():
    stage = scene("o1 operative A1", "r ravagers C1 aware=1 surprise=1").moves_and_attacks()
    assert (stage["r"].at, stage["r"].mark("surprise"), stage.value("investigate")) == ("C1", 0, ("C1",))


def test_noise_turns_the_guards_that_hear_it_into_patrols():
    figures = "o1 operative A1", "b barrel B1", "near guard E1", "far guard F1"
    stage = Stage("hot-wired", LANE, figures, doors=["C1-D1"]).operative_phase().type("o1 shoot b")
    assert (stage["near"].type, stage["far"].type, stage.value("investigate")) == ("patrol", "guard", ("B1",))


def test_cameras_call_for_a_check_until_the_control_rooms_technicians_are_dead():
    room = {"doors": ["H1-I1"], "places": {"control-room": "K1:L1"}, "values": {"cameras": ("E1",)}}
    stage = scene("o1 operative A1", "a technician K1", "b technician L1", **room).operative_phase()
    assert stage.roll(*FAIL).type("o1 C1").value("investigate") == ("C1",)
    assert stage.type("kill a").value("cameras") == ("E1",)
    assert stage.type("kill b").value("cameras") == ()


# The alarm


def test_an_aware_technician_raises_the_alarm_and_then_they_all_leave():
    stage = scene("o1 operative A1", "t technician B1 aware=1", "u technician L1", "g guard K1", doors=["F1-G1"])
    stage.moves_and_attacks()
    assert (stage.value("alarm"), stage.of_type("technician"), stage["g"].type) == (True, [], "patrol")


def test_an_investigate_token_goes_to_the_track_after_a_whole_round_and_the_track_trips_the_alarm():
    stage = scene("o1 operative A1", values={"investigate": ("F1",), "escalation": 2}, settings={"alarm_at": 3})
    assert stage.enemy_phase().value("escalation") == 2
    assert (stage.enemy_phase().value("investigate"), stage.value("escalation"), stage.value("alarm")) == ((), 3, True)


@pytest.mark.parametrize(("values", "pool"), [({}, ()), (ALARM, ("elite-patrol",))])
def test_after_the_alarm_each_escalation_step_adds_an_elite_patrol(values, pool):
    assert scene("o1 operative A1", values=values).enemy_phase().value("pool") == pool


def test_each_active_deploy_point_takes_one_blip_from_the_pool():
    places = {"deploy-1": "K1", "deploy-2": "L1", "inactive-deploy-1": "J1"}
    stage = scene("o1 operative A1", doors=["A1-B1"], places=places, values={"pool": ("patrol",) * 3}).enemy_phase()
    assert (stage.at("patrol"), stage.value("pool")) == (["K1", "L1"], ("patrol",))


def test_a_slain_awakened_leaves_a_portal_that_pulls_a_patrol():
    stage = (
        scene("o1 operative A1", "a awakened D1", "p patrol L1", doors=["A1-B1"])
        .operative_phase()
        .type("kill a", "end")
    )
    assert stage.value("portals") == ("D1",)
    assert (stage.enemy_phase()["p"].at, stage.value("portals")) == ("D1", ())


@pytest.mark.parametrize(("values", "escalation", "crippled"), [({}, 1, 0), (ALARM, 0, 1)])
def test_a_threat_card_has_one_half_for_before_the_alarm_and_one_for_after(values, escalation, crippled):
    stage = scene("o1 operative A1", values=values, settings={"threat": True}).draw("radio-check").enemy_phase()
    assert (stage.value("escalation"), stage["o1"].mark("cripple")) == (escalation, crippled)


def test_a_higher_difficulty_draws_one_more_threat_card():
    stage = scene("o1 operative A1", settings={"threat": True, "higher_difficulty": True})
    assert stage.draw("radio-check", "radio-check").enemy_phase().value("escalation") == 2


# Fighting


def test_resilient_caps_a_hit_after_armor_and_a_hit_kills_one_figure_of_a_unit():
    targets = "a reaver B1 armor=1 resilient=2 health=9", "b reaver B1 armor=3 health=9", "c vormacht-fireteam B1"
    stage = scene("o1 operative A1 damage=5 attack_tokens=3", *targets, values=ALARM).operative_phase().roll(*PASS * 3)
    stage.type("o1 shoot a", "o1 shoot b", "o1 shoot c")
    assert [stage[name].wounds for name in "abc"] == [2, 2, 2]


def test_an_enemys_blast_catches_other_enemies():
    figures = "o1 operative A1", "friend reaver A1 stun=1", "w warbringer C1"
    stage = scene(*figures, values=ALARM).roll(*PASS * 2).moves_and_attacks()
    assert (stage["o1"].wounds, stage["friend"].wounds) == (2, 2)


def test_leaving_an_aware_enemy_takes_a_disengage_check():
    stage = scene("o1 operative A1", "r reaver A1", values=ALARM).operative_phase().roll(*FAIL).type("o1 B1")
    assert (stage["o1"].at, stage["o1"].wounds) == ("B1", 1)


def test_a_downed_operative_is_revived_and_the_mission_is_lost_when_all_are_down():
    stage = scene("o1 operative A1", "o2 operative A1").operative_phase().type("kill o2")
    assert (stage["o2"].at, stage["o2"].mark("downed")) == ("A1", 1)
    assert stage.type("o1 revive o2")["o2"].mark("downed") == 0
    assert stage.type("kill o1 o2").winner == "xethan"


# Settings


def test_the_steps_are_played_in_the_order_of_the_setting():
    def wounds(**settings):
        stage = scene("o1 operative A1", "r ravagers C1", values=ALARM, settings=settings)
        return stage.roll(*PASS).enemy_phase()["o1"].wounds

    assert (wounds(), wounds(steps="activation,movement,threat,escalation,deploy")) == (2, 0)


def test_a_step_order_must_name_every_step_once():
    stage = scene("o1 operative A1").operative_phase()
    with pytest.raises(InputError, match="each of these once"):
        stage.type("set steps threat, movement")
    assert (
        stage.type("set steps dep esc thr mov act").world.setting("steps")
        == "deploy,escalation,threat,movement,activation"
    )


@pytest.mark.parametrize(("capacity", "zones"), [(6, ["A1", "A1", "B1"]), (4, ["A1", "B1", "B1"]), (9, ["A1"] * 3)])
def test_zone_capacity_is_a_setting(capacity, zones):
    pack = [f"b{n} berserker C1" for n in range(3)]
    stage = scene("o1 operative A1", *pack, values=ALARM, settings={"zone_capacity": capacity}).moves_and_attacks()
    assert stage.at("berserker") == zones


@pytest.mark.parametrize(
    ("rule", "zone"), [("last-seen", "I1"), ("nearest", "E1"), ("on-point", "I1"), ("most-hurt", "I1")]
)
def test_the_default_target_zone_is_a_setting(rule, zone):
    figures = "o1 operative D1", "o2 operative L1 on_point=1 wounds=3", "r ravagers G1 speed=2"
    stage = scene(*figures, doors=["D1-E1"], values=ALARM, settings={"target_zone": rule}).moves_and_attacks()
    assert stage["r"].at == zone


@pytest.mark.parametrize(("diagonals", "arrives"), [(False, False), (True, True)])
def test_diagonals_are_a_setting(diagonals, arrives):
    stage = scene("o1 operative A1", "r ravagers E5", plan=FIELD, values=ALARM, settings={"diagonals": diagonals})
    assert (stage.moves_and_attacks()["r"].at == "A1") == arrives


# At the table


def test_with_real_cards_the_player_reports_an_initiative_and_resolves_a_threat_card():
    values = {"real": ("cards", "dice")}
    stage = behind_a_door("e guard F1", mode=Mode.TABLE, values=values, settings={"threat": True}).type("o1 open")
    assert [option.label for option in stage.question.options][:2] == ["1: Ravagers", "2: Reaver"]
    stage.type("3", "pass", "end").enemy_phase()
    assert "top half. Operative 1 is On-Point" in stage.question.prompt
    stage.type("escalate", "")
    assert (stage["e"].type, stage.value("escalation")) == ("vormacht-fireteam", 1)


def test_an_attack_is_reported_by_the_damage_that_it_dealt():
    stage = scene("o1 operative A1", "r reaver B1 health=20", mode=Mode.TABLE, values=ALARM).operative_phase()
    assert stage.type("o1 shoot B1 hit 7", "o1 shoot reaver@B1 miss", "o1 shoot B1 hit 2")["r"].wounds == 9
    assert stage.all(Warned) == []
    assert stage.type("end").moves_and_attacks().type("hit 5")["o1"].wounds == 5


def test_an_odd_report_is_taken_with_a_warning():
    stage = (
        scene("o1 operative A1", plan="..a", doors=["B1-C1 security"], mode=Mode.TABLE).operative_phase().type("o1 C1")
    )
    assert (stage["o1"].at, ["locked" in warned.text for warned in stage.all(Warned)]) == ("C1", [True])


def test_the_player_is_asked_the_way_only_where_two_routes_pass_different_watchers():
    plan, both = "#...# ..#.. #...#", ["north reaver E2 stun=1"]
    options = {"plan": plan, "mode": Mode.TABLE, "settings": {"camera_range": 0}}
    quiet = scene("o1 operative A2", *both, values={"cameras": ("C1",)}, **options).operative_phase().type("o1 D2")
    assert (quiet["o1"].at, quiet.question.key) == ("D2", "operations")
    asked = scene("o1 operative A2", *both, values={"cameras": ("C1", "C3")}, **options).operative_phase().type("o1 D2")
    assert [option.label for option in asked.question.options] == ["by B2, B1, C1, D1", "by B2, B3, C3, D3"]


def test_a_real_number_is_asked_for_the_first_time_that_it_matters():
    stage = scene("o1 operative A1", "r ravagers L1", mode=Mode.TABLE, values=ALARM)
    stage.by_the_box({"type.ravagers.speed": 6, "rules.steps": "movement,threat,activation,deploy,escalation"})
    assert stage.enemy_phase()["r"].at == "F1"


def test_figures_that_share_a_zone_are_told_apart_by_type_and_by_damage():
    stage = scene(
        "o1 operative A1", "a reaver C1", "b reaver C1 wounds=2", "c dominator C1", values=ALARM
    ).operative_phase()
    with pytest.raises(InputError, match=r"a \(Reaver \(unhurt\) at C1\) or b \(Reaver \(2 damage\) at C1\)"):
        stage.type("kill reaver@C1")
    assert stage.type("kill dom@c1")["c"].gone


def test_an_owners_general_setting_does_not_undo_a_missions_own():
    remember(find_mission("dawn"), {"rules.target_zone": "on-point"})
    zones = [prepare(find_mission(name), Mode.TABLE).data["rules.target_zone"] for name in ("14a", "16a")]
    assert zones == ["on-point", "nearest"]
