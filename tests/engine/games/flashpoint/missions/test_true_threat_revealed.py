import re

import pytest

from opfor.engine.content.mission import mission_of
from opfor.engine.core import Mode
from opfor.engine.core.events import Attacked
from opfor.engine.games.flashpoint.rules.action_tokens import TOKENS, tokens_left
from opfor.engine.games.flashpoint.rules.alarm import escalation_step
from opfor.engine.games.flashpoint.rules.core import ENEMY_PHASE, THREAT
from opfor.engine.games.flashpoint.rules.threat import complications_in_play, fill_complications
from opfor.maps.errors import InputError
from support.flashpoint import Stage

MISSION, DOOR, CORNERS = "true-threat-revealed", "B2-C2", ("C1", "F1", "C3", "F3")
SANCTUM = {
    "plan": "aahhhh aahhhh aahhhh",
    "doors": [f"{DOOR} security"],
    "places": {"chamber": "C1:F3", "corners": list(CORNERS), "seer": "F2", "deploy-1": "A3"},
}
REAL = {"real": ("cards",)}
OPEN = {"unlocked": (DOOR,), "alarm": True, "alarm-sounded": True}
BATTLE = {"active": True, "joined": True, "seer-portals": CORNERS}
SAFE = "o1 operative D2 defense=99"
CHOSEN = {"after": "16a", "survivor": "kaazag"}


def sanctum(*figures, seer="seer seer F2", values=None, **options):
    return Stage(MISSION, figures=[seer, *figures], values=values, **SANCTUM, **options)


def battle(*figures, values=REAL, **options):
    return sanctum(*figures, seer="seer seer F2 aware=1", values=BATTLE | values, **options)


def in_play(*cards):
    return {"in-play": tuple((card, "", True) for card in cards)}


def users(stage):
    return re.findall(r"uses (Seer|Kaazag|Gravity Maw) \d", stage.told)


def only(ability, **stats):
    """An ability that does nothing but this."""
    nothing = {"move": 0, "damage": 0, "deploys": 0, "portals": 0}
    return {f"ability.{ability}.{stat}": value for stat, value in (nothing | stats).items()}


IDLE = only("seer-1") | only("kaazag-1")


@pytest.mark.parametrize(
    ("after", "display"),
    [
        ("16a", "Awakened, Berserker, Stalkers, Enslaver, Headhunter, Mind Killer, Thought Reaper"),
        ("16b", "Ravagers, Reaver, Stalkers, Dominator, Warbringer, Assault Drone, Hunter Killer"),
    ],
)
def test_the_branch_picks_the_display_and_stalkers_hold_the_tower(after, display):
    stage = Stage(MISSION, settings=CHOSEN | {"after": after}).next_turn()
    assert f"Display: {display}." in stage.told
    assert (stage.at("stalkers"), stage.at("kaazag")) == (list(stage.world.place("towers")), [])


def test_endgame_and_the_set_up_cards_start_in_play_and_the_rest_are_drawn_as_usual():
    stage = Stage(MISSION, settings=CHOSEN | {"complications": 4, "endgame": True}).draw("jamming").next_turn()
    assert complications_in_play(stage.world) == ["endgame", "tight-security", "extra-watch", "jamming"]
    assert "endgame" not in stage.world.values["complications"]


def test_with_real_cards_no_stand_in_complication_is_applied():
    stage = Stage(MISSION, settings=CHOSEN, values=REAL).next_turn()
    assert (stage.world.values["in-play"], stage.value("escalation")) == ((("endgame", "", False),), 0)


def test_endgame_cannot_be_taken_out_of_play():
    stage = sanctum("o1 operative A1", values=in_play("endgame", "jamming")).operative_phase()
    assert complications_in_play(stage.type("lift endgame", "lift jamming").world) == ["endgame"]


@pytest.mark.parametrize(("values", "drawn"), [({}, ["jamming"]), (BATTLE, [])])
def test_each_enemy_phase_adds_a_complication_until_the_seer_is_active(values, drawn):
    stage = sanctum("o1 operative A1", values=values).run(fill_complications).draw("jamming")
    assert complications_in_play(stage.moment(ENEMY_PHASE).end_of_round().world) == drawn


def test_no_threat_card_is_drawn_and_the_inactive_seer_does_nothing_even_after_the_alarm():
    stage = sanctum("o1 operative B2", values=OPEN).operative_phase().type("o1 open", "end").enemy_phase()
    assert (stage.question, stage["seer"].at, stage["o1"].wounds, stage.value("active")) == (None, "F2", 0, False)
    assert mission_of(stage.world).data["rules.threat"] is False


def test_only_sabotage_at_tn_eight_on_the_token_unlocks_the_door():
    stage = sanctum("o1 operative B2", "o2 operative A1 sabotage=0", values={"terminal": ("A1",)}).operative_phase()
    with pytest.raises(InputError, match="tile EX B"):
        stage.type("o1 bypass")
    assert stage.roll(3, 4).type("o2 unlock").value("unlocked") == ()
    assert DOOR not in stage.roll(4, 4).type("o2 unlock", "o1 open").world.closed


@pytest.mark.parametrize(("survivor", "face", "zone"), [("kaazag", 3, "F1"), ("gravity-maw", 4, "F3")])
def test_entering_wakes_the_seer_with_corner_portals_and_the_survivor_at_a_random_adjacent_one(survivor, face, zone):
    stage = sanctum("o1 operative B2", values=OPEN, settings={"survivor": survivor}).operative_phase()
    stage.roll(face).type("o1 C2")
    assert (stage.value("active"), stage.value("seer-portals"), stage.at(survivor)) == (True, CORNERS, [zone])


@pytest.mark.parametrize("line", ["put o1 D2", "set active yes"])
def test_a_correction_wakes_him_once_with_no_stealth_check_and_no_alarm(line):
    stage = sanctum("o1 operative A1").operative_phase().type(line, "wound o1", "1", "set active no", "put o1 D1")
    assert (stage.question.key, stage.value("alarm")) == ("operations", False)
    assert (stage.value("seer-portals"), stage.at("kaazag")) == (CORNERS, ["F1"])


def test_the_seers_portals_are_not_resolved_in_the_deploy_step():
    stage = battle(SAFE, "o2 operative A1", "p patrol A3 speed=0", facts=IDLE, values={"alarm": True})
    stage.draw("all-quiet", "all-quiet", "1").enemy_phase()
    assert (stage.question, stage.value("seer-portals"), stage["p"].at) == (None, CORNERS, "A3")


def test_the_next_enemy_phase_seals_the_room_both_ways():
    stage = battle("o1 operative C2", "o2 operative B2", values=OPEN).operative_phase().type("o1 open", "end")
    stage.moment(ENEMY_PHASE).operative_phase()
    for line in ("o1 B2", "o2 C2", "o2 open"):
        with pytest.raises(InputError):
            stage.type(line)
    assert DOOR in stage.world.closed


@pytest.mark.parametrize(("outside", "ignored"), [([], True), (["o2 operative A1 defense=99"], False)])
def test_once_everyone_is_sealed_in_the_other_tiles_are_ignored(outside, ignored):
    stage = battle(SAFE, "r ravagers B3", *outside, values=OPEN | {"pool": ("patrol",)}, facts=IDLE)
    stage.draw("all-quiet", "all-quiet").roll(1, 1).enemy_phase()
    assert (stage["r"].at == "B3", "patrol" in stage.value("pool")) == (ignored, ignored)


@pytest.mark.parametrize(("outside", "left"), [([], ("B3",)), (["o2 operative A1 defense=99"], ())])
def test_an_investigate_token_on_an_ignored_tile_never_reaches_the_track(outside, left):
    stage = battle(SAFE, *outside, values=OPEN | {"investigate": ("B3",)}, facts=IDLE)
    stage.moment(ENEMY_PHASE).run(escalation_step).run(escalation_step)
    assert stage.value("investigate") == left


@pytest.mark.parametrize(("mode", "winner"), [(Mode.SCREEN, "xethan"), (Mode.TABLE, None)])
def test_a_sealed_room_with_nobody_inside_loses_on_screen_only(mode, winner):
    assert battle("o1 operative A1", mode=mode).moment(ENEMY_PHASE).end_of_round().winner == winner


@pytest.mark.parametrize(
    ("level", "picks", "left"),
    [(1, ["jamming"], ["poor-light", "combat-drugs"]), (2, ["poor", "combat"], ["jamming"]), (3, [], [])],
)
def test_freeing_the_prisoner_discards_the_threat_level_in_complications_but_never_endgame(level, picks, left):
    values = in_play("endgame", "jamming", "poor-light", "combat-drugs") | {"prisoner": ("A1",)}
    stage = sanctum("o1 operative A1", values=values, settings={"threat_level": level}).operative_phase()
    stage.type("o1 free", *picks)
    assert (complications_in_play(stage.world), stage.value("prisoner")) == (["endgame", *left], ())
    assert (stage["o1"].mark("spent_order"), stage.question.key) == (1, "operations")


@pytest.mark.parametrize(
    ("dead", "harder", "expected"),
    [
        ("", False, ["Seer", "Kaazag"]),
        ("", True, ["Seer", "Kaazag", "Seer"]),
        ("kaazag", False, ["Seer", "Seer"]),
        ("seer", True, ["Kaazag", "Kaazag", "Kaazag"]),
    ],
)
def test_each_overlord_takes_a_card_the_seer_the_extra_one_and_a_survivor_all(dead, harder, expected):
    stage = battle(SAFE, "kaazag kaazag F1 aware=1", settings={"higher_difficulty": harder}, facts=IDLE).moment(THREAT)
    stage.type(*[f"kill {dead}"] * bool(dead), *["1"] * len(expected))
    assert (users(stage), stage.question) == (expected, None)


@pytest.mark.parametrize(("face", "zone"), [(1, "C1"), (4, "F3")])
def test_an_overlords_blip_comes_by_a_random_portal_and_moves_and_attacks_that_round(face, zone):
    stage = battle(SAFE, values={}, facts=only("seer-1", deploys=1) | only("seer-2"), settings={"after": "16b"})
    stage.draw("all-quiet", "1", "footsteps").roll(face, 1, 1).enemy_phase()
    assert f"Place Patrol blip at {zone}" in stage.told
    assert (stage.at("ravagers"), [hit.target for hit in stage.all(Attacked)]) == (["D2"], ["o1"])


def test_the_deploy_step_uses_the_deploy_points_until_the_seer_is_active_and_then_the_portals():
    before = sanctum("o1 operative A1", values={"pool": ("patrol",)}).enemy_phase()
    after = battle("o1 operative A1", values={"pool": ("patrol",)}, facts=IDLE).draw("all-quiet", "all-quiet")
    assert (before.at("patrol"), after.roll(2).enemy_phase().at("patrol")) == (["A3"], ["F1"])


def test_a_full_deploy_pool_does_not_starve_the_overlords_of_blips():
    stage = battle("o1 operative A1", values=REAL | {"pool": ("patrol",) * 10}, facts=only("seer-1", deploys=1))
    stage.roll(1).moment(THREAT).type("1")
    assert (stage.at("patrol"), len(stage.value("pool"))) == (["C1"], 9)


def test_an_ability_places_its_portal_at_the_nearest_operative_without_one():
    stage = battle("o1 operative F1", "o2 operative C2", "o3 operative D2", facts=only("seer-1", portals=1))
    assert stage.moment(THREAT).type("1").value("seer-portals") == (*CORNERS, "D2")


def test_with_more_than_four_portals_the_team_may_remove_any_down_to_four_for_free():
    values = {"seer-portals": (*CORNERS, "D1"), "portals": ("E2",)}
    stage = battle(SAFE, "o2 operative D2", values=values).operative_phase().type("banish", "C1", "E2")
    assert (stage.value("seer-portals"), stage.value("portals")) == (("F1", "C3", "F3", "D1"), ())
    assert [tokens_left(stage.world, stage["o1"], token) for token in TOKENS] == [2, 2, 2]
    with pytest.raises(InputError, match="no more than four"):
        stage.type("banish")


@pytest.mark.parametrize(("values", "typed", "resolved"), [(BATTLE, ["yes"], 0), (BATTLE, ["no"], 1), ({}, [], 1)])
def test_a_spawn_event_may_be_cancelled_once_the_battle_has_begun(values, typed, resolved):
    stage = sanctum("o1 operative A1", "p patrol A3", values=OPEN | values).draw("1-event").operative_phase()
    assert (stage.type(*typed)["p"].mark("overwatch"), stage.question.key) == (resolved, "operations")


@pytest.mark.parametrize(("values", "wounds"), [({}, 2), (BATTLE, 0)])
def test_enemies_blasts_spare_each_other_once_the_overlords_are_active(values, wounds):
    figures = "o1 operative A1", "w warbringer A3", "d dominator A1 stun=1"
    stage = sanctum(*figures, seer="seer seer dead", values=OPEN | values).roll(6, 6, 6, 6).moves_and_attacks()
    assert (stage["o1"].wounds, stage["d"].wounds) == (2, wounds)


def test_kaazag_is_resilient_two():
    stage = battle("o1 operative D1 damage=5", "kaazag kaazag F1 aware=1").operative_phase()
    assert stage.roll(6, 6).type("o1 shoot kaazag")["kaazag"].wounds == 2


def test_the_gravity_maws_attack_is_event_horizon_and_then_weight_of_a_dying_star():
    stage = (
        battle(SAFE, "gravity-maw gravity-maw E2 aware=1", facts=IDLE).roll(1, 1, 1, 1).moment(THREAT).type("1", "1")
    )
    assert re.findall("with (Event Horizon|Weight of a Dying Star)", stage.told) == [
        "Event Horizon",
        "Weight of a Dying Star",
    ]


@pytest.mark.parametrize(("first", "second"), [("seer", "kaazag"), ("kaazag", "seer")])
def test_the_mission_is_won_the_moment_both_overlords_are_dead(first, second):
    stage = battle(SAFE, "kaazag kaazag F1 aware=1", "r reaver C1").operative_phase()
    assert stage.type(f"kill {first}").winner is None
    assert stage.type(f"kill {second}").winner == "operatives"


def test_overlords_removed_by_hand_win_it_as_the_phase_ends():
    stage = battle(SAFE, "kaazag kaazag F1 aware=1").operative_phase().type("kill seer", "remove kaazag")
    assert stage.winner is None
    assert stage.type("end").winner == "operatives"


def test_an_overlord_put_back_after_a_wrong_report_is_still_aware():
    stage = battle(SAFE, "kaazag kaazag F1 aware=1").operative_phase().type("kill kaazag", "put kaazag F1")
    assert (stage["kaazag"].mark("aware"), stage.question.key) == (1, "operations")


def test_killing_the_seer_from_outside_still_leaves_the_second_overlord():
    stage = sanctum("o1 operative B2", values=OPEN).operative_phase().type("kill seer").roll(6).type("o1 C2")
    assert (stage.winner, stage.at("kaazag")) == (None, ["F3"])
    assert stage.type("kill kaazag").winner == "operatives"


def test_whatever_the_order_of_the_steps_the_overlords_act_once_and_before_other_enemies_move():
    settings = {"steps": "movement,activation,threat,deploy,escalation"}
    stage = battle(SAFE, "r ravagers F3 aware=1", facts=IDLE, settings=settings).roll(1, 1).enemy_phase().type("1", "1")
    assert (users(stage), stage.question) == (["Seer", "Seer"], None)
    assert stage.told.rindex("uses Seer") < stage.told.index("Ravagers at F3:")


def test_in_a_position_the_seer_is_active_if_an_operative_is_on_its_tile():
    stage = sanctum(SAFE, values=REAL, facts=IDLE, mode=Mode.POSITION).moves_and_attacks().type("1", "1")
    assert users(stage) == ["Seer", "Seer"]
