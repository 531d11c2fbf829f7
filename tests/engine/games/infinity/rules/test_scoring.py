import pytest

from opfor.engine.core.events import Noted
from opfor.engine.core.world import Modifier
from opfor.engine.games.infinity.rules import scoring
from support.infinity import A, B
from support.squads import squads

HELPED = {"done_a": ("console",), "done_b": ("console",)}
REMOTES = tuple(f"{way}-remote" for way in ("north", "south", "east", "west"))
NEAR = "a9 10,40", "b5 10,30"


def stage(*figures, **more):
    return squads("fleeting-alliance", *figures, without=REMOTES, **more)


@pytest.mark.parametrize(
    ("turn", "more", "result"),
    [
        (2, {}, None),
        (3, {}, (None, "0 points to 0, and 10 Victory Points to 10")),
        (3, {"done_b": ("console", "generator")}, (B, "2 points to 1")),
    ],
)
def test_the_higher_score_wins_after_the_third_round(turn, more, result):
    found = stage(*NEAR, turn=turn, **HELPED | more).end_of_round().world.result
    assert (found and (found.winner, found.why.rpartition("at ")[2][:-1])) == result


def test_ten_points_is_the_most(monkeypatch):
    monkeypatch.setattr(scoring, "breakdown", lambda *_: [Modifier("main", 10, None), Modifier("classified", 1, None)])
    assert stage(*NEAR).score() == 10


@pytest.mark.parametrize(("second", "points"), [("b6 dead", 1), ("b6 5,5 unconscious=1", 1), ("b9 dead", 0)])
def test_our_classified_objective_is_two_enemy_specialists(second, points):
    assert stage(*NEAR, "b4 dead", second).score() == points


@pytest.mark.parametrize(("answer", "winner"), [("yes", A), ("no", None)])
def test_at_the_table_the_player_says_whether_they_met_their_real_card(answer, winner):
    scene = stage(*NEAR, "b4 dead", "b6 dead", at_table=True, turn=3, **HELPED).end_of_round()
    assert scene.type(answer).world.result.winner == winner


def test_two_people_are_each_asked_about_their_card():
    scene = stage(*NEAR, at_table=True, turn=3, people=(A, B), **HELPED).end_of_round().type("no")
    assert scene.question.prompt == "Did Side B meet its Classified Objective?"
    assert scene.type("yes").world.result.winner == B


def sources(scene, side):
    """Of the lines that give a side's score."""
    return {note.source: note.text for note in scene.all(Noted) if note.text.startswith(f"Side {side} scores")}


def test_points_for_our_classified_objective_are_told_as_a_stand_in():
    scene = stage(*NEAR, "b4 dead", "b6 dead", turn=3, done_a=("console", "generator"), done_b=("console",))
    told = sources(scene.end_of_round(), "A")
    assert told["printed"] == "Side A scores 2: Generator 1; Evacuation System 1."
    assert told["stand-in"].startswith("Side A scores 1 more, for our stand-in for its Classified Objective")


def test_points_for_a_real_card_are_told_as_printed():
    scene = stage(*NEAR, at_table=True, turn=3, **HELPED).end_of_round().type("yes")
    assert sources(scene, "A") == {"printed": "Side A scores 1: Classified Objective 1."}


def opponent_has_met_ours(**more):
    scene = stage(*NEAR, "a4 dead", "a6 dead", at_table=True, turn=3, stand_ins_kept=(), **HELPED | more)
    return scene.end_of_round().type("no")


@pytest.mark.parametrize(("answer", "winner"), [("yes", B), ("no", None)])
def test_at_the_table_our_classified_objective_decides_no_game_unasked(answer, winner):
    assert opponent_has_met_ours().type(answer).world.result.winner == winner


def test_the_player_is_not_asked_where_it_decides_nothing():
    assert opponent_has_met_ours(done_b=("console", "generator")).world.result.winner == B


@pytest.mark.parametrize(
    ("others", "winner"),
    [(["a2 5,45"], A), (["a2 5,45 unconscious=1", "b9 5,3"], B), (["a2 exited", "b9 5,3"], A), (["a2 dead"], None)],
)
def test_victory_points_break_a_tie_in_objective_points(others, winner):
    assert stage(*NEAR, *others, turn=3, **HELPED).end_of_round().world.result.winner == winner


def test_victory_points_count_for_nothing_against_more_objective_points():
    scene = stage(*NEAR, "a2 5,45", turn=3, done_a=("console",), done_b=("console", "generator"))
    assert scene.end_of_round().world.result.winner == B
