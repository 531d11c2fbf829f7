import pytest

from opfor.engine import find_mission
from opfor.engine.content.campaigns import Played, follows
from opfor.engine.core import Mode
from opfor.engine.core.events import Acted, Attacked, Noted
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.damage import reduced_damage
from opfor.maps import InputError
from support.flashpoint import Stage

MISSION = "deaths-construction"
BASIC = ("ravagers", "vormacht-heavy", "stalkers", "gun-drone")
FOUNDRY = {"plan": "aaaaaaa", "doors": ["F1-G1"], "places": {"scanner": "A1"}}
OPERATIVE, JUGGERNAUT = "o1 operative A1 health=30 sabotage=0", "j assault-drone C1"
MISS, HIT = (1, 1), (6, 6)


def foundry(*figures, technicians=0, facts=None, mode=Mode.SCREEN, **values):
    working = [f"t{number} technician G1" for number in range(technicians)]
    values = {"alarm": True, "alarm-sounded": True, **{name.replace("_", "-"): v for name, v in values.items()}}
    return Stage(MISSION, figures=[*figures, *working], values=values, facts=facts, mode=mode, **FOUNDRY)


def card_health(health):
    return {"type.assault-drone.health": health, "rules.empowered_health": 0}


def attacks(stage):
    return [event.text for event in stage.all(Acted) if event.do == "attack"]


def test_the_juggernaut_is_an_empowered_assault_drone_with_its_health_times_the_hq_level():
    stage = Stage(MISSION, facts=card_health(6)).next_turn()
    juggernaut = stage["juggernaut"]
    assert (juggernaut.type, juggernaut.mark("empowered"), juggernaut.mark("guard")) == ("assault-drone", 1, 0)
    assert stage.world.stat(juggernaut, "health") == 24


def test_at_the_table_its_health_is_asked_for_and_told_once():
    stage = (
        Stage(MISSION, mode=Mode.TABLE)
        .by_the_box({"type.assault-drone.health": 5, "rules.empowered_health": 1})
        .next_turn()
    )
    assert (stage["juggernaut"].stats["health"], stage.told.count("with 24 Health")) == (24, 1)


def test_its_health_follows_a_correction_to_its_card_or_the_hq_level():
    stage = Stage(MISSION, facts=card_health(6)).next_turn().type("set assault-drone.health 10")
    assert stage["juggernaut"].stats["health"] == 40
    assert stage.type("set hq_level 3")["juggernaut"].stats["health"] == 30


def test_a_drone_added_in_its_place_is_the_juggernaut_but_a_second_is_not():
    stage = Stage(MISSION, facts=card_health(6)).next_turn().type("remove juggernaut", "add assault-drone K2")
    assert stage.winner is None
    stage.type("add assault-drone K3")
    assert [drone.stats["health"] for drone in stage.of_type("assault-drone")] == [24, 6]
    assert stage.type("kill K3").winner is None
    assert stage.type("kill K2").winner == "operatives"


def test_the_alarm_is_on_from_the_start_and_the_technicians_stay():
    stage = Stage(MISSION).next_turn()
    assert stage.value("alarm")
    assert stage.type("set alarm no", "set alarm yes").at("technician") == sorted(stage.world.place("technicians"))


def test_no_threat_card_is_drawn_and_no_elite_patrol_joins_the_pool():
    stage = foundry(OPERATIVE).enemy_phase()
    assert (stage.question, stage.value("pool"), stage.at("elite-patrol")) == (None, (), [])
    assert find_mission(MISSION).data["rules.threat"] is False


def test_an_elite_blip_draws_from_the_basic_deck():
    assert foundry(OPERATIVE, "b elite-patrol C1").draw("4").operative_phase()["b"].type == "gun-drone"


@pytest.mark.parametrize(
    ("technicians", "before", "after", "armor"),
    [
        (0, (), (), 0),
        (1, (), BASIC[:1], 0),
        (3, (), BASIC[:3], 0),
        (1, ("ravagers", "stalkers"), BASIC[:3], 0),
        (3, BASIC[:3], BASIC, 2),
        (2, BASIC, BASIC, 2),
    ],
)
def test_each_technician_marks_the_leftmost_free_basic_card_or_else_gives_one_armor(technicians, before, after, armor):
    stage = foundry(OPERATIVE, JUGGERNAUT, technicians=technicians, assimilated=before).moment(core.ENEMY_PHASE)
    assert (set(stage.value("assimilated")), stage.value("armor-gained")) == (set(after), armor)


def test_it_has_the_defense_abilities_of_marked_cards_on_top_of_its_own_and_the_armor_gained():
    armor = {"assault-drone": 1, "vormacht-heavy": 2, "gun-drone": 4}
    facts = {f"type.{card}.armor": value for card, value in armor.items()}
    stage = foundry(JUGGERNAUT, "h vormacht-heavy D1", facts=facts, assimilated=BASIC[:2], armor_gained=3)
    assert [reduced_damage(stage.world, stage[name], 10) for name in ("j", "h")] == [4, 8]


@pytest.mark.parametrize(("own", "marked", "damage"), [(0, (), 9), (0, BASIC, 2), (3, BASIC, 2), (1, BASIC, 1)])
def test_the_lowest_resilient_applies(own, marked, damage):
    facts = {"type.assault-drone.resilient": own, "type.ravagers.resilient": 4, "type.stalkers.resilient": 2}
    stage = foundry(JUGGERNAUT, facts=facts | {"type.assault-drone.armor": 1}, assimilated=marked)
    assert reduced_damage(stage.world, stage["j"], 10) == damage


def test_with_no_tokens_it_makes_its_own_attack_only():
    stage = foundry(OPERATIVE, JUGGERNAUT).roll(*MISS * 3).moves_and_attacks()
    assert attacks(stage) == ["attacks Operative 1"]


def test_it_makes_its_own_attack_and_then_each_marked_cards_in_initiative_order():
    stage = foundry(OPERATIVE, JUGGERNAUT, assimilated=("gun-drone", "vormacht-heavy", "stalkers"))
    stage.roll(*MISS * 5).moves_and_attacks()
    assert [text.partition(" with ")[2] for text in attacks(stage)] == ["", "Vormacht Heavy", "Stalkers", "Gun Drone"]


def test_only_its_own_attack_is_empowered():
    facts = {"type.assault-drone.damage": 4, "type.gun-drone.damage": 2, "rules.empowered_damage": 1}
    stage = foundry(OPERATIVE, JUGGERNAUT, facts=facts, assimilated=("gun-drone",)).roll(*HIT * 2)
    assert stage.moves_and_attacks()["o1"].wounds == 7


def test_each_attack_keeps_its_own_range():
    facts = {"type.assault-drone.range": 1, "type.ravagers.range": 0, "type.gun-drone.range": 4}
    stage = foundry(OPERATIVE, f"{JUGGERNAUT} speed=0", facts=facts, assimilated=("ravagers", "gun-drone"))
    assert attacks(stage.roll(*MISS * 3).moves_and_attacks()) == ["attacks Operative 1 with Gun Drone"]


def test_a_later_attack_finds_a_new_target_once_the_first_is_downed():
    stage = foundry("o1 operative B1 health=1", "o2 operative A1", JUGGERNAUT, assimilated=("gun-drone",))
    assert [attack.target for attack in stage.roll(*HIT * 2).moves_and_attacks().all(Attacked)] == ["o1", "o2"]


def test_a_stunned_juggernaut_makes_no_attack():
    assert attacks(foundry(OPERATIVE, f"{JUGGERNAUT} stun=1", assimilated=BASIC).moves_and_attacks()) == []


@pytest.mark.parametrize(
    ("technicians", "dice", "left"), [(0, (4, 5), BASIC), (0, (5, 5), ()), (1, (5, 6), BASIC), (1, (6, 6), ())]
)
def test_disruption_is_tn_ten_plus_two_a_technician_and_is_tried_only_once(technicians, dice, left):
    stage = foundry(OPERATIVE, technicians=technicians, assimilated=BASIC, armor_gained=1).operative_phase()
    stage.roll(*dice).type("o1 disrupt")
    assert (stage.value("assimilated"), stage.value("armor-gained")) == (left, 1)
    with pytest.raises(InputError, match="attempt has been made"):
        stage.type("o1 disrupt")


def test_disruption_is_done_at_the_security_scanner():
    with pytest.raises(InputError, match="done at A1"):
        foundry("o1 operative B1").operative_phase().type("o1 disrupt")


def test_technicians_start_again_after_a_disruption():
    stage = foundry(OPERATIVE, technicians=1, assimilated=BASIC).operative_phase().roll(6, 6).type("o1 disrupt")
    assert stage.moment(core.ENEMY_PHASE).value("assimilated") == ("ravagers",)


def test_killing_it_wins_at_once_and_the_downed_gain_an_injury():
    stage = foundry(OPERATIVE, "o2 operative B1 downed=1", JUGGERNAUT, technicians=1).operative_phase().type("kill j")
    assert (stage.winner, stage.told.count("Injury")) == ("operatives", 1)
    assert "Operative 2 is not captured" in stage.told


def test_the_reward_is_two_bag_upgrades():
    earned = [
        outcome for outcome in find_mission(MISSION).spec.campaign if follows(outcome, Played(mission="", won=True))
    ]
    assert [outcome.rewards for outcome in earned] == [["Bag Upgrade"] * 2]


@pytest.mark.parametrize(("facts", "source"), [(None, "stand-in"), (card_health(5), "printed")])
def test_its_health_is_marked_printed_only_if_no_stand_in_went_into_it(facts, source):
    (told,) = (note for note in Stage(MISSION, facts=facts).next_turn().all(Noted) if "Health" in note.text)
    assert told.source == source
