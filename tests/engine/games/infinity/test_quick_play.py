"""Infinity's missions with no table. The points are those on each mission's sheet, or its page of the rules."""

import pytest

from opfor.engine import find_mission
from opfor.engine.core import YOURS
from opfor.engine.core.data import Fact
from opfor.engine.games.infinity.rules import core, pools, scoring
from opfor.engine.games.infinity.rules.core import SIDE_A, SIDE_B
from opfor.engine.tactics.reports import Reports
from opfor.maps.errors import InputError
from support.quick import Quick, play_on
from support.squads import army, part

MISSIONS = (
    *("train-rescue", "fleeting-alliance", "dark-mist", "flee-or-die", "viral-outbreak", "defiant-truth"),
    *("candy-cloud", "annihilation", "domination", "firefight", "supplies"),
)
FIRST_GROUP = (
    part("a1", points=100),
    part("a2", weapons="Heavy Machine Gun, Pistol"),
    part("a3", skills="Total Reaction", weapons="Heavy Machine Gun"),
    *(part(f"a{number}") for number in (4, 5, 6, 7)),
)
SECOND_GROUP = part("a9"), part("a9", name="Scout", skills="Camouflage, Paramedic, Hidden Deployment", irregular=True)
"""These are 8, and the Marker 9."""


def begin(name, seed=1):
    """Both sides have the same list."""
    text, mission = army(FIRST_GROUP, SECOND_GROUP), find_mission(f"infinity/{name}")
    return Quick(mission, seed, facts={f"army.{side}": Fact(text, YOURS) for side in core.SIDES})


def tasks(quick):
    return {report.args[0] for report in quick.question.reports if report.do == "task"}


def do(quick, *lines):
    """Type some lines in the player's turn, with the usual answer to whatever comes between."""
    for line in lines:
        quick.type(line).until(lambda asked: isinstance(asked, Reports))
    return quick


def points(quick, side=SIDE_A):
    return scoring.score(quick.world, side)


def enemys_turn(quick, turn=1):
    return quick.until(lambda asked: asked.key == "carry out:first" and quick.world.turn >= turn)


def notes(quick):
    return " ".join(quick.question.card.notes)


@pytest.mark.parametrize("mission", MISSIONS)
def test_a_game_of_random_reports_reaches_a_result(mission):
    quick = begin(mission)
    play_on(quick.session, 400)
    assert quick.world.result


# Models and Markers


def test_each_side_is_told_its_own_troopers_and_only_the_enemys_models():
    quick = begin("annihilation").my_phase()
    known = " ".join(event.text for event in quick.events if hasattr(event, "text") and event.seen_by != SIDE_B)
    assert "Scout A9 (Combi Rifle)" in known
    assert "Gunner B2 (Heavy Machine Gun)" in known
    assert (", Camouflage Marker B9." in known, "Scout B9" in known) == (True, False)


def test_a_profile_has_a_models_numbers_and_its_weapons_lines_but_no_secret():
    quick = begin("annihilation").my_phase()
    before = len(quick.story)
    told = quick.type("profile b2", "profile b1").story[before:]
    assert "Gunner B2 (HI): MOV 4-4, CC 13, BS 12, PH 14, WIP 13, ARM 4, BTS 3, VITA 2, S 2." in told
    assert "Heavy Machine Gun: B 4, PS 5, N, ARM save; -3 to 8, 0 to 16, +3 to 32, -3 to 48" in told
    assert ("Officer B1 (LI)" in told, "Lieutenant" in told) == (True, False)


def test_a_marker_has_no_profile_until_it_is_revealed():
    quick = begin("annihilation").my_phase()
    with pytest.raises(InputError):
        quick.type("profile b9")
    assert "Camouflage Marker B9 is Scout B9, with Combi Rifle" in quick.type("reveal b9").story
    assert "Scout B9 (LI)" in quick.type("profile b9").story


@pytest.mark.parametrize("report", ["down b9", "kill b9"])
def test_a_marker_that_falls_is_revealed(report):
    scout = begin("annihilation").my_phase().type(report).world.figures["b9"]
    assert (scout.name, core.is_null(scout)) == ("Scout B9", True)


def test_the_enemys_card_gives_its_groups_its_specialists_and_a_markers_own_order():
    told = notes(enemys_turn(begin("supplies")))
    assert (
        "7 orders in group 1, and 1 in group 2. Each of these also has an order of its own: Camouflage Marker B9."
        in told
    )
    assert "Group 2 is Trooper B8, Camouflage Marker B9." in told
    assert "Its Specialists: Doctor B4, Engineer B5, Hacker B6, Observer B7, Camouflage Marker B9." in told
    assert "reveal b9" in told


def test_a_marker_that_does_a_task_is_revealed():
    quick = enemys_turn(begin("supplies")).type("did take-west-box", "b9")
    assert quick.world.figures["b9"].name == "Scout B9"
    assert points(quick, SIDE_B) == 4


def test_after_a_task_each_group_is_asked_about_and_the_enemy_gets_a_new_card_for_the_orders_that_are_left():
    quick = enemys_turn(begin("train-rescue"), 3)
    assert "Gate, and opens it" in " ".join(line[0] for line in quick.question.card.lines)
    assert quick.type("did open-east-gate").question.prompt == "How many orders are left in its group 1?"
    assert quick.type("4").question.prompt == "How many orders are left in its group 2?"
    assert (quick.type("0").world[pools.ORDERS], "Trooper B8" in notes(quick)) == (4, False)
    assert "East Console, and downloads the codes" in " ".join(line[0] for line in quick.question.card.lines)


@pytest.mark.parametrize(("trooper", "is_whole"), [("b3", True), ("b8", False)])
def test_an_aro_is_one_report_and_a_short_card(trooper, is_whole):
    quick = begin("dark-mist").my_phase().type(f"aro {trooper}")
    lines = " ".join(line[0] for line in quick.cards[-1].lines)
    assert (quick.question.key, "shoot" in lines, "whole" in lines) == ("reports", True, is_whole)


def test_the_lieutenant_is_not_named_before_the_last_round():
    quick = enemys_turn(begin("dark-mist"), 3)
    assert ["Officer B1" in " ".join(card.notes) for card in quick.cards if "orders" in card.title] == [
        False,
        False,
        True,
    ]


# The core scenarios


def test_annihilation_keeps_its_score_until_the_end():
    quick = do(begin("annihilation").my_phase(), "kill b1", "down b2")
    assert quick.my_phase(3).world[scoring.SCORES[SIDE_A]] == 0
    assert (quick.my_phase(9).world[scoring.SCORES[SIDE_A]], quick.world.result.winner) == (1 + 3 + 2, SIDE_A)


def test_the_player_names_those_in_each_quadrant_and_their_costs_decide_it():
    quick = begin("domination").until(lambda asked: asked.key == "quadrant:nw").type("a4, a5 and b2")
    with pytest.raises(InputError, match="Doctor A4 is in another Quadrant"):
        quick.type("a4")
    with pytest.raises(InputError, match="does not count"):
        quick.type("nw-console")
    quick.type("b9", "A1 b4", "a6 b6")
    assert "Side B dominates NW and NE, and scores 2." in quick.story
    assert (points(quick), points(quick, SIDE_B)) == (0, 2)


def test_a_supply_box_is_dropped_by_the_dead_and_contested_at_the_end():
    quick = begin("supplies").my_phase().type("task take-west-box", "a4", "task take-east-box", "a5", "kill a5")
    assert tasks(quick.type("task take-box-1", "a6")) == {"take-middle-box", "take-a4", "take-a6"}
    quick.until(lambda asked: asked.key == "contested:a4").type("yes", "no")
    assert (points(quick), quick.world.result.winner) == (4, SIDE_A)


# Dire Foes


def test_train_rescue_is_a_chain_of_tasks_that_ends_with_angus_at_home():
    quick = begin("train-rescue").my_phase()
    assert tasks(quick) == {"open-west-gate", "open-east-gate"}
    do(quick, "task open-west-gate")
    assert tasks(quick) == {"download-west-console", "open-east-gate"}
    do(quick, "task download-west-console")
    while "angus" not in quick.world.figures:
        do(quick, f"task {min(task for task in tasks(quick) if task.startswith('unlock'))}")
    do(quick, "task stabilize-angus", "task sync-angus")
    assert points(quick) == 4
    quick.until(lambda asked: asked.key == "secured").type("yes").my_phase(9)
    assert (points(quick), quick.world.result.winner) == (7, SIDE_A)


def test_in_fleeting_alliance_both_lose_unless_both_reach_the_console_in_the_first_round():
    quick = do(begin("fleeting-alliance").my_phase(), "task activate-evacuation-console").my_phase(2)
    assert (quick.world.turn, quick.world.result.winner) == (1, "both-lose")


def test_a_failed_transmission_needs_a_generator_again():
    quick = begin("dark-mist").my_phase(2)
    do(quick, "task mark-antenna-n1", "task mark-antenna-n2", "task activate-west-generator")
    do(quick, "task failed-transmit-console")
    assert "transmit-console" not in tasks(quick)
    assert points(do(quick, "task activate-east-generator", "task transmit-console")) == 1 + 2 + 3


def test_control_is_asked_as_the_game_ends():
    quick = begin("viral-outbreak").my_phase()
    assert "activate-main-console" not in tasks(quick)
    do(quick, "task open", "task activate-main-console")
    quick.until(lambda asked: asked.key == "control:main-console").type(SIDE_B, SIDE_B).my_phase(9)
    assert (points(quick), points(quick, SIDE_B), quick.world.result.winner) == (3, 4, SIDE_B)


def test_the_stringer_flies_out_with_her_leader_from_the_second_round():
    quick = do(begin("defiant-truth").my_phase(), "task connect")
    quick.type("task sync-stringer", "a4")
    assert not any(task.startswith("evacuate") for task in tasks(quick))
    quick.my_phase(2)
    while not quick.world.figures["a4"].gone:  # the ship may have been sabotaged
        quick.type("task evacuate-dropship-a1", "a4").until(lambda asked: isinstance(asked, Reports))
    assert points(quick) == 1 + 3 + 3


def test_the_attacker_neutralizes_the_vip_by_the_players_word():
    quick = begin("flee-or-die").my_phase()
    while "vip" not in quick.world.figures:
        do(quick, f"task {min(task for task in tasks(quick) if task.startswith('open'))}")
    assert points(quick.type("down vip", "yes"), SIDE_B) == 3
    assert points(quick.type("task take-main-box", "a8")) == 2


def test_a_mine_of_candy_clouds_is_a_marker_to_reveal_and_destroy():
    quick = begin("candy-cloud").my_phase().type("reveal west-mine", "profile west-mine", "kill west-mine")
    assert ("Shock Mine: B 1, PS 7" in quick.story, quick.world.figures["west-mine"].gone) == (True, "dead")
