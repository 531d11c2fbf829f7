import pytest

from opfor.engine import find_mission
from opfor.engine.content.campaigns import Played, follows
from opfor.engine.core import Mode
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.damage import inflict, reduced_damage
from opfor.maps import InputError
from support.flashpoint import Stage

MISSION = "a-lesson-in-pain"
WARD = {"plan": "aaaabbb", "doors": ["D1-E1"]}
TOKENS = {"stun-token": ("A1",), "cripple-token": ("C1",)}
CAPTIVES = "near technician A1 stays=1", "far technician C1 stays=1"
CARD = {"type.thought-reaper.health": 6, "rules.empowered_health": 0, "type.thought-reaper.armor": 0}


def ward(*figures, mode=Mode.SCREEN, places=None, **values):
    values = {"alarm": True, "alarm-sounded": True, **TOKENS, **values}
    return Stage(MISSION, figures=figures, values=values, mode=mode, facts=CARD, places=places or {}, **WARD)


def conditions(stage, name):
    return [condition for condition in core.CONDITIONS if stage[name].mark(condition)]


def test_it_starts_with_the_alarm_on_a_token_with_each_captive_and_the_elite_guard_at_its_post():
    stage = Stage(MISSION).next_turn()
    tokens = [zone for condition in core.CONDITIONS for zone in stage.value(f"{condition}-token")]
    assert (stage.value("alarm"), sorted(tokens)) == (True, stage.at("technician"))
    assert (stage["flayer"].type, stage["flayer"].mark("guard")) == ("elite-guard", 1)


def test_no_threat_card_is_drawn_and_no_blip_goes_to_the_pool():
    stage = ward("o1 operative A1", "b patrol C1").draw("3").operative_phase().type("kill b", "end").enemy_phase()
    assert (stage.question, stage.value("pool")) == (None, ())
    assert find_mission(MISSION).data["rules.threat"] is False


@pytest.mark.parametrize(("orders", "face", "safe"), [(1, 2, False), (1, 3, True), (2, 1, False), (2, 2, True)])
def test_a_captive_is_safe_if_a_d6_and_the_orders_exhausted_make_four(orders, face, safe):
    stage = ward("o1 operative A1", *CAPTIVES).operative_phase().roll(face).type("o1 unhook", str(orders))
    assert (stage.at("technician"), stage["o1"].mark("spent_order")) == (["C1"], orders)
    assert (stage.value("civilians-killed"), "Draw 2 Valor" in stage.told) == (int(not safe), safe)


def test_three_orders_need_no_roll_and_only_the_table_may_claim_more_than_we_count():
    stage = ward("o1 operative A1", *CAPTIVES, mode=Mode.TABLE).operative_phase().type("o1 unhook", "3")
    assert stage["near"].gone == "exited"
    with pytest.raises(InputError):
        ward("o1 operative A1 order_tokens=2", *CAPTIVES).operative_phase().type("o1 unhook", "3")


@pytest.mark.parametrize("face", [1, 6])
def test_safe_or_not_the_condition_leaves_the_zone_and_every_operative(face):
    stage = ward("o1 operative A1 stun=1", "o2 operative D1 stun=1 cripple=1", *CAPTIVES).operative_phase()
    stage.roll(face).type("o1 unhook")
    assert (stage.value("stun-token"), stage.value("cripple-token")) == ((), ("C1",))
    assert (conditions(stage, "o1"), conditions(stage, "o2")) == ([], ["cripple"])


def test_unhooking_is_done_in_a_captives_zone():
    with pytest.raises(InputError, match="done at A1 or C1"):
        ward("o1 operative B1", *CAPTIVES).operative_phase().type("o1 unhook")


def test_a_captive_taken_off_before_the_roll_is_not_unhooked():
    stage = ward("o1 operative A1", *CAPTIVES).operative_phase().type("o1 unhook", "1", "remove near")
    assert (stage.question.key, stage.value("civilians-killed"), "Valor" in stage.told) == ("operations", 0, False)


@pytest.mark.parametrize(("face", "condition"), [(3, "stun"), (4, "cripple")])
def test_each_operative_suffers_a_random_captives_condition_as_the_enemy_phase_starts(face, condition):
    stage = ward("o1 operative B1", "o2 operative G1", *CAPTIVES).roll(face).moment(core.ENEMY_PHASE)
    assert conditions(stage, "o1") == conditions(stage, "o2") == [condition]


@pytest.mark.parametrize(("captives", "suffered"), [(CAPTIVES[1:], ["cripple"]), ((), [])])
def test_only_a_captive_that_is_still_tied_projects_pain(captives, suffered):
    assert conditions(ward("o1 operative B1", *captives).moment(core.ENEMY_PHASE), "o1") == suffered


def test_a_captive_taken_off_during_the_roll_projects_no_pain():
    stage = ward("o1 operative B1", *CAPTIVES).moment(core.ENEMY_PHASE).roll(1).type("remove near")
    assert conditions(stage, "o1") == ["cripple"]


def test_a_condition_that_we_do_not_model_is_left_to_the_player():
    stage = ward("o1 operative B1", "t technician D1").moment(core.ENEMY_PHASE)
    assert "captive at D1: each Operative suffers the condition whose token is there" in stage.told


def test_a_captive_is_no_target_but_one_killed_by_a_blast_counts():
    stage = ward("o1 operative B1", *CAPTIVES).operative_phase()
    with pytest.raises(InputError, match="captive"):
        stage.type("o1 shoot far")
    assert stage.roll(6, 6).type("o1 grenade C1").value("civilians-killed") == 1


def test_a_captive_that_is_put_back_no_longer_counts_as_killed():
    stage = ward("o1 operative B1", *CAPTIVES).operative_phase().type("kill far", "put far C1")
    assert (stage.value("civilians-killed"), stage["far"].mark("stays")) == (0, 1)


def test_a_patrol_arrives_at_each_deploy_point_as_the_enemy_phase_starts():
    stage = ward("o1 operative A1", places={"deploy-1": "F1", "deploy-2": "G1"})
    assert stage.moment(core.ENEMY_PHASE).at("patrol") == ["F1", "G1"]


def test_a_portal_spawns_a_new_enemy_even_out_of_sight_and_pulls_no_patrol():
    stage = ward("o1 operative A1", "p patrol G1 speed=0", portals=("F1",)).draw("4").enemy_phase()
    assert (stage.at("enslaver"), stage.at("patrol"), stage.value("portals")) == (["F1"], ["G1"], ())


@pytest.mark.parametrize("blip", ["x elite-guard C1", "flayer elite-patrol C1", "x elite-guard C1 wounds=10"])
def test_the_elite_guard_spawns_as_the_flayer_with_no_card_drawn(blip):
    stage = ward("o1 operative A1", blip).operative_phase()
    (flayer,) = stage.of_type("thought-reaper")
    assert (flayer.name, flayer.mark("empowered"), stage.world.stat(flayer, "health")) == ("Flayer", 1, 24)


def test_the_flayer_is_resilient_three_and_immune_to_stun_alone():
    stage = ward("o1 operative A1", "flayer elite-guard C1").operative_phase()
    assert reduced_damage(stage.world, stage["flayer"], 7) == 3
    assert conditions(stage.run(inflict, "flayer", "stun").run(inflict, "flayer", "cripple"), "flayer") == ["cripple"]


def test_a_second_elite_guard_is_a_basic_enemy():
    stage = ward("o1 operative A1", "x elite-guard C1", "flayer elite-guard G1").draw("2").operative_phase()
    assert stage["x"].type == "berserker"


@pytest.mark.parametrize("zone", ["D1", "G1"], ids=["spawned", "still a blip"])
def test_killing_the_flayer_wins_at_once_rescues_the_rest_and_injures_the_downed(zone):
    stage = ward("o1 operative A1", "o2 operative B1 downed=1", *CAPTIVES, f"flayer elite-guard {zone}")
    stage.operative_phase().type("kill flayer")
    assert (stage.winner, stage.value("civilians-killed")) == ("operatives", 0)
    assert [stage.told.count(words) for words in ("is rescued", "Injury", "Uncommon Valor")] == [2, 1, 1]


def test_a_captive_that_dies_with_the_flayer_counts():
    stage = ward("o1 operative A1", *CAPTIVES, "flayer elite-guard C1").operative_phase().type("kill flayer far")
    assert (stage.winner, stage.value("civilians-killed"), "Low Morale" in stage.told) == ("operatives", 1, True)


@pytest.mark.parametrize(("killed", "card"), [(0, "uncommon-valor"), (1, "low-morale"), (3, "low-morale")])
def test_the_next_mission_has_uncommon_valor_unless_a_civilian_was_killed(killed, card):
    played = Played(mission=MISSION, won=True, values={"civilians-killed": killed})
    earned = [outcome for outcome in find_mission(MISSION).spec.campaign if follows(outcome, played)]
    assert [outcome.sets_next for outcome in earned if outcome.sets_next] == [{"morale": card}]
    assert [reward for outcome in earned for reward in outcome.rewards] == ["Bag Upgrade"] * 2
