import pytest

from opfor.engine.core.rules import TURN_END
from opfor.engine.core.trackers import TURN
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from support.regular import Stage

MISSION = "hold-the-line"
GUARD = "a ape-grunt P8 W"


def germans(*figures, **values):
    return Stage(MISSION, GUARD, *figures, side="germans", zombies=3, **values).phase()


def in_play_on(scene, turn):
    scene.run(lambda draft: draft.set(TURN, turn)).moment(REINFORCEMENTS)
    return sorted(figure.id for figure in scene.world.in_play())


def test_each_side_has_14_rp_and_the_germans_no_named_model():
    scene = Stage(MISSION).set_up()
    assert scene.question.budget.rp == 14
    assert scene.type("4 grunt", "end").question.budget.rp == 14
    assert {"gretel", "ilsa", "hans"}.isdisjoint(scene.question.budget.types)


@pytest.mark.parametrize(
    ("kind", "points"), [("sturmzombie", 1), ("bomberzombie", 2), ("blitzhund", 3), ("drohne", 4), ("panzeraffe", 5)]
)
def test_a_model_that_exits_scores_by_its_type_and_5_points_win(kind, points):
    scene = germans(f"g {kind} U7 E").type("exit g")
    assert (scene.value("points"), scene.winner) == (points, "germans" if points == 5 else None)


def test_points_add_up():
    assert germans("g blitzhund U7 E", "b bomberzombie T7 E").type("exit g", "exit b").winner == "germans"


@pytest.mark.parametrize(("number", "pose"), [(2, "U3 E"), (3, "U12 E"), (4, "Q14 S"), (5, "Q1 N")])
def test_an_exit_opens_on_the_turn_of_its_number(number, pose):
    refusals = [Stage(MISSION, f"g drohne {pose}", turn=turn).refusal("g", "exit") for turn in (number - 1, number)]
    assert refusals == [f"that exit opens on turn {number}", None]


def test_a_model_told_to_exit_passes_by_one_that_is_shut():
    assert germans("g blitzhund S3 S ap=9").type("exit g").value("points") == 3


def test_the_allies_may_not_exit():
    assert Stage(MISSION, "a ape-grunt U7 E").refusal("a", "exit") == "it is not on an exit"


@pytest.mark.parametrize(("turn", "winner"), [(6, None), (7, "allies")])
def test_the_allies_win_as_turn_7_ends(turn, winner):
    assert Stage(MISSION, GUARD, turn=turn, points=4).moment(TURN_END).winner == winner


def test_killing_every_allied_model_does_not_win():
    assert germans("g drohne B8 E", replacement_used=True).type("kill a").winner is None


def test_a_german_model_returns_on_the_third_turn_after_its_death_but_a_sturmzombie_does_not():
    scene = germans("d drohne B8 E wounds=1", "z sturmzombie C8 E", "b bomberzombie T7 E", turn=2)
    scene.type("kill d z", "exit b")
    assert [in_play_on(scene, 4), in_play_on(scene, 5)] == [["a"], ["a", "d"]]
    back = scene.run(reinforce, "germans").type("3")["d"]
    assert (back.entry, back.wounds) == ("entry-3", 0)


def test_a_model_without_a_name_returns_though_it_has_been_forgotten():
    scene = germans("d drohne B8 E").type("kill d").run(lambda draft: draft.forget("d"))
    assert in_play_on(scene, 4) == ["a", "drohne-1"]


def test_only_the_first_allied_model_to_die_returns_on_the_next_turn():
    scene = Stage(MISSION, GUARD, "b ape-grunt P9 W", "c ape-grunt P10 W").phase().type("kill b", "kill a")
    assert (in_play_on(scene, 2), scene["b"].entry) == (["b", "c"], "start")
    assert in_play_on(scene.phase().type("kill c"), 3) == ["b"]


def test_a_death_that_is_corrected_does_not_use_up_the_replacement():
    scene = Stage(MISSION, GUARD, "b ape-grunt P9 W").phase().type("kill b", "put b P9", "kill a")
    assert (in_play_on(scene, 2), scene["b"].at) == (["a", "b"], "P9")


def test_the_control_panels_are_impassable():
    assert not Stage(MISSION).world.board.has("K11")
