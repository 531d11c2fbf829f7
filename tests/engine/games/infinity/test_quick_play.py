"""The Dire Foes missions with no table. The points are those on each mission's sheet."""

import pytest

from opfor.engine.games.infinity.rules import pools, scoring
from opfor.engine.games.infinity.rules.core import SIDE_A, SIDE_B
from opfor.engine.tactics.reports import Reports
from support.quick import Quick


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


def test_train_rescue_is_a_chain_of_tasks_that_ends_with_angus_at_home():
    quick = Quick("train-rescue").my_phase()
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
    quick = do(Quick("fleeting-alliance").my_phase(), "task activate-evacuation-console").my_phase(2)
    assert (quick.world.turn, quick.world.result.winner) == (1, "both-lose")


def test_a_failed_transmission_needs_a_generator_again():
    quick = Quick("dark-mist").my_phase(2)
    do(quick, "task mark-antenna-n1", "task mark-antenna-n2", "task activate-west-generator")
    do(quick, "task failed-transmit-console")
    assert "transmit-console" not in tasks(quick)
    assert points(do(quick, "task activate-east-generator", "task transmit-console")) == 1 + 2 + 3


def test_control_is_asked_as_the_game_ends():
    quick = Quick("viral-outbreak").my_phase()
    assert "activate-main-console" not in tasks(quick)
    do(quick, "task open", "task activate-main-console")
    quick.until(lambda asked: asked.key == "control:main-console").type(SIDE_B, SIDE_B).my_phase(9)
    assert (points(quick), points(quick, SIDE_B), quick.world.result.winner) == (3, 4, SIDE_B)


def test_the_stringer_flies_out_with_her_leader_from_the_second_round():
    quick = do(Quick("defiant-truth").my_phase(), "task connect")
    quick.type("task sync-stringer", "a4")
    assert not any(task.startswith("evacuate") for task in tasks(quick))
    quick.my_phase(2)
    while not quick.world.figures["a4"].gone:  # the ship may have been sabotaged
        quick.type("task evacuate-dropship-a1", "a4").until(lambda asked: isinstance(asked, Reports))
    assert points(quick) == 1 + 3 + 3


def test_after_a_task_the_enemy_gets_a_new_card_for_the_orders_that_are_left():
    quick = enemys_turn(Quick("train-rescue"), 3)
    assert "Gate, and opens it" in quick.question.card.lines[-1][0]
    quick.type("did open-east-gate", "4")
    assert quick.world[pools.ORDERS] == 4
    assert "East Console, and downloads the codes from it (WIP)" in quick.question.card.lines[-1][0]


@pytest.mark.parametrize(
    ("trooper", "words"), [("b10", "within 48 inches, shoot, with its whole"), ("b9", "32 inches")]
)
def test_an_aro_is_one_report_and_a_short_card(trooper, words):
    quick = Quick("dark-mist").my_phase().type(f"aro {trooper}")
    assert (quick.question.key, words in quick.cards[-1].lines[1][0]) == ("reports", True)


def test_the_lieutenant_is_not_named_before_the_last_round():
    quick = enemys_turn(Quick("dark-mist"), 3)
    assert ["One more" in " ".join(card.notes) for card in quick.cards if "orders" in card.title] == [
        False,
        False,
        True,
    ]
