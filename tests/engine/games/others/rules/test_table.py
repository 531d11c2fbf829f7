"""What a player at a real board types."""

import pytest

from opfor.ai.playbook import standard_policy
from opfor.engine import find_mission
from opfor.maps import InputError
from support.others import Stage
from support.playing import run, view_of


def test_a_heros_turn_takes_three_inputs_and_the_sins_player_then_answers():
    stage = Stage("leader A1", "a acolyte B2", "apocalypse G1", real=True, reactions=1).heroes_turns()
    assert stage.type("leader B2", "fight", "1 0 acolyte").question.key == "react"
    assert (stage["leader"].at, stage["leader"].wounds, stage["a"].at) == ("B2", 1, None)


def test_a_clean_kill_in_a_district_takes_three_since_its_city_action_may_follow():
    stage = Stage("leader A1", "a acolyte C1", "apocalypse G1", table=True, reactions=1).heroes_turns()
    assert (stage.type("leader amusement park", "fight dead", "end").question.key, stage["a"].at) == ("react", None)


def test_a_pass_is_one():
    stage = Stage("leader A1", "apocalypse G1", table=True, reactions=1).heroes_turns()
    assert stage.type("pass").question.key == "react"


def test_imagined_heroes_take_no_turn_that_they_lack_and_roll_their_dice():
    heroes = standard_policy(find_mission("others/apocalypse"), "heroes")

    def choice(stage):
        return heroes.choose(view_of(stage.state, "heroes", "", stage.world), stage.question).option

    stage = Stage("leader A2 turns_used=2", "fixer-a A2 turns_used=2 extra_turns=1", table=True).heroes_turns()
    assert choice(stage).args[0] == "fixer-a"
    assert choice(crowd().type("leader fight")).do == "roll"


def crowd():
    figures = "leader A1", "a acolyte A1", "b acolyte A1", "abomination A1", "far abomination G1"
    return Stage(*figures, real=True).heroes_turns()


def dead(stage):
    return sorted(figure.type for figure in stage.world.figures.values() if figure.gone)


@pytest.mark.parametrize(
    ("typed", "wounds", "corruption", "killed"),
    [
        ("0", 0, 0, []),
        ("nothing", 0, 0, []),
        ("no wounds, no kill", 0, 0, []),
        ("2 1", 2, 1, []),
        ("1c 2w", 2, 1, []),
        ("2 corruption 1", 1, 2, []),
        ("1 0 acolyte acolyte", 1, 0, ["acolyte"] * 2),
        ("abom dead", 0, 0, ["abomination"]),
        ("0 0 all", 0, 0, ["abomination", "acolyte", "acolyte"]),
        ("leader dies", 5, 0, ["hero-leader"]),
    ],
)
def test_a_fight_with_real_dice_is_one_line(typed, wounds, corruption, killed):
    stage = crowd().type("leader fight", typed)
    assert (stage["leader"].wounds, stage["leader"].mark("corruption"), dead(stage)) == (wounds, corruption, killed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("dead", "say who died"), ("1 2 3", "two numbers"), ("abom abom", "one more abomination"), ("war", "monster")],
)
def test_a_doubtful_result_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        crowd().type("leader fight", typed)


def test_a_reported_kill_in_a_mixed_space_must_say_which():
    with pytest.raises(InputError, match="say which died"):
        crowd().type("leader fight dead")
    assert crowd().type("leader fight abomination dead")["abomination"].gone
    assert crowd().type("leader fight A1").question.key == "fight:leader"


@pytest.mark.parametrize(("token", "harm"), [("fire", (1, 0)), ("corruption", (0, 1))])
def test_one_number_answers_for_whatever_was_rolled(token, harm):
    hero = Stage("leader A1", real=True, **{token: ("B1",)}).heroes_turns().type("leader B1", "1")["leader"]
    assert (hero.wounds, hero.mark("corruption")) == harm


def test_a_power_used_before_the_dice_voids_a_reported_result_only_if_the_player_says_so():
    def asked():
        stage = Stage("leader A1", "a acolyte A1", real=True, acolytes=("nuns",)).heroes_turns()
        return stage.type("leader fight dead").order("power")

    assert asked().type("yes")["a"].gone == "dead"
    assert "roll 4 Sin dice" in asked().type("no").question.prompt


def test_an_odd_report_stands_with_a_warning():
    stage = Stage("leader A1", table=True).heroes_turns().type("leader D1")
    assert (stage["leader"].at, "Going by the table" in stage.told) == ("D1", True)


@pytest.mark.parametrize(("typed", "message"), [("fixer B1", "must wait for Leader"), ("leader C1 city", "one thing")])
def test_a_slip_is_answered_with_what_to_type(typed, message):
    with pytest.raises(InputError, match=message):
        Stage("leader A1", "fixer-a A1", table=True).heroes_turns().type("leader B1", typed)


def test_a_correction_to_a_hero_is_for_that_figure_and_not_its_card():
    stage = Stage("leader A1 wounds=2", table=True).heroes_turns()
    stage.type("set leader.wounds 1", "set leader.corruption 4", "set leader.fight 6")
    assert (stage["leader"].wounds, stage["leader"].mark("corruption"), stage.stats("leader")) == (1, 4, (6, 1))
    assert stage.world.data["type.hero-leader.fight"] == 3


def test_a_corrected_count_of_cards_changes_the_hand():
    stage = Stage("leader A1", table=True, hand=("dread", "ambush"), settings={"sin_cards": True}).heroes_turns()
    assert stage.type("set cards-held 1").value("hand") == ("dread",)
    assert stage.draw("whispers").type("set cards-held 2").value("hand") == ("dread", "whispers")


def test_completing_your_own_mission_takes_no_turn_and_asks_for_the_next_ones_spaces():
    stage = Stage("leader A1", "fixer-a A1", "apocalypse G2", table=True, task=1, level=1, reactions=1).heroes_turns()
    stage.type("complete", "no", "the docks, B2")
    assert (stage.value("objectives"), stage.value("level"), stage.question.key) == (("G1", "B2"), 2, "hero turn")
    assert [hero.mark("turns_used") for hero in stage.world.on_board("heroes")] == [0, 0]
    assert stage.type("complete", "yes").winner == "heroes"


def test_clearing_your_last_objective_asks_whether_the_mission_is_complete():
    stage = Stage("leader A1", table=True, objectives=("B1",), task=1, level=1).heroes_turns()
    assert stage.type("leader B1", "work", "yes", "no", "").value("task") == 2


def test_an_owners_sin_power_and_card_are_played(home):
    (home / "data").mkdir(parents=True)
    (home / "data" / "others.toml").write_text(
        """
        [sin]
        pride.owned = false
        sloth.owned = false
        wrath = { owned = true, alone = 3 }

        [card]
        nuns.owned = false
        doctors.owned = false
        other-acolytes = { owned = true, effects = [{ do = "place", token = "fire" }] }
        spare-sin-card-1 = { copies = 9, effects = [{ do = "stat", stat = "menace", by = 7 }] }
        """
    )
    typed = ["1", "", "ours", "leader D4", "fight"]
    shown = run("play", "apocalypse", "--box", "stand-ins", "--seed", 1, "--dice", "real", typed=typed).output
    assert "picks Wrath and Other Acolytes" in shown
    assert "Fire: place one at D4" in shown
    assert f"roll {2 + 2 + 3 + 7} Sin dice" in shown


def test_with_every_hero_removed_the_player_is_asked_what_to_do():
    stage = Stage("leader G2", "apocalypse A1").heroes_turns().type("remove leader")
    assert stage.question.prompt.startswith("No hero is on the board")
    assert stage.type("put leader G2").question.actors() == {"leader": "2 turns"}
