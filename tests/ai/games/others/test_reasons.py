"""The Sins player's reasons are true of its orders, and Apocalypse keeps out of a Fight only to Dominate."""

import pytest

from opfor.ai.loading import seat_for
from opfor.ai.seats import Seats
from opfor.app.service.narration import narrate
from opfor.engine.content.mission import mission_of
from opfor.engine.core.events import Decided, Noted
from support.others import BLANK, Stage


def played(stage, policy="standard", seed=0):
    """The scene after a policy has answered each of the Sins player's questions, with every die blank."""
    seats, others = Seats({"sins": seat_for(policy, mission_of(stage.world), "sins")}, seed), stage._answer
    stage._answer = lambda question, draft: seats(question, draft) or others(question, draft)
    return stage.roll(*[BLANK] * 60)


def reasons(stage):
    return " ".join(passage.why for passage in narrate(stage.events, stage.world))


@pytest.mark.parametrize("policy", ["easy", "standard"])
@pytest.mark.parametrize("seed", range(4))
def test_apocalypse_either_adds_its_dice_or_dominates(policy, seed):
    stage = played(Stage("leader C1", "apocalypse C1", "abomination C1", nests=("B2",)), policy, seed)
    told = stage.after_the_turn_of("leader", tokens=9).told
    assert (f"{3 + 3} Sin dice" in told) != ("Dominates C1" in told)


@pytest.mark.parametrize("policy", ["easy", "standard"])
def test_with_both_dominates_used_it_adds_its_dice(policy):
    stage = played(Stage("leader C1", "apocalypse C1", "abomination C1", dominates=2), policy)
    assert f"{3 + 3} Sin dice" in stage.after_the_turn_of("leader", tokens=9).told


def test_once_it_has_kept_out_it_must_dominate():
    stage = Stage("leader A1", "apocalypse A1", "a acolyte A1").roll(*[BLANK] * 5).after_the_turn_of("leader")
    assert stage.order("activate a", "attack-apart a leader").options == ["dominate apocalypse A1"]


def test_a_monster_that_moves_elsewhere_while_others_fight_is_not_said_to_go_for_the_hero():
    stage = played(Stage("leader A1", "war A1", "a acolyte G1", objectives=("F2",))).after_the_turn_of("leader")
    assert (stage["a"].at, "4 Sin dice" in stage.told) == ("F2", True)
    assert "fight without it" in reasons(stage)
    assert "goes for" not in reasons(stage)


def test_an_upgrade_that_it_cannot_see_and_a_strike_that_hits_nobody_are_not_said_to_hurt():
    stage = Stage("leader G2", "apocalypse C1", strikes=("A1",), table=True, used=("A1", "E1"))
    why = reasons(played(stage).after_the_turn_of("leader"))
    assert ("picks one at random" in why, "No hero is in the Orbital Strike's reach" in why) == (True, True)


@pytest.mark.parametrize(
    ("monster", "tokens", "why"),
    [
        ("a acolyte G1", 1, "It expects to do more with the token later."),
        ("a acolyte dead", 9, "It sees nothing to gain"),
    ],
)
def test_a_kept_token_has_one_reason(monster, tokens, why):
    stage = Stage("leader A1", "fixer-a G2 wounds=4", "war G2" if tokens == 1 else "war dead", monster)
    assert why in played(stage).after_the_turn_of("leader", tokens).told


def test_easy_passes_over_a_nearer_monster_that_another_hero_pins():
    stage = Stage("leader A1", "fixer-a B1", "a acolyte B1", "b acolyte F1")
    assert played(stage, "easy").after_the_turn_of("leader")["b"].at == "D1"


def test_the_choice_of_a_demons_space_is_never_marked_as_printed():
    stage = played(Stage("leader G2", "apocalypse A1").draw("war", "death")).advance_the_track()
    (why,) = [decision.why for decision in stage.all(Decided)]
    assert [note.source for note in stage.all(Noted) if why in note.text] == ["stand-in"]
