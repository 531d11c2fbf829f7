"""On a board, the cards do what their lines say."""

import pytest

from opfor.app import play_turn

CITY = """
mission = "others/apocalypse"
{values}
[board]
plan = '''
.=.=.=.
=======
'''
[board.places]
start = "G2"
nests = ["A2"]
heal = ["A1"]
inventory = ["A1"]
extra-turn = ["E1"]
[[figure]]
id = "hero"
type = "hero-leader"
at = "G2"
"""


@pytest.fixture
def react(tmp_path):
    def play(*monsters, values="", policy="cards"):
        figures = (
            f'[[figure]]\nid = "{kind}"\ntype = "{kind}"\nat = "{at}"\n' for kind, at in map(str.split, monsters)
        )
        (path := tmp_path / "position.toml").write_text(CITY.format(values=values) + "".join(figures))
        after = play_turn(path, policy=policy, rolls=[6] * 60).after
        return {name: figure.at for name, figure in after.figures.items()} | {"tokens": after.values["reactions"]}

    return play


def test_the_strongest_monster_in_reach_joins_an_attack_of_seven_fight(react):
    after = react("abomination G2", "acolyte F2", "controller E2")
    assert (after["controller"], after["acolyte"], after["tokens"]) == ("G2", "F2", 0)


def test_apocalypse_guards_an_objective_only_once_it_has_no_dominate_left(react):
    values = 'objectives = ["D2"]\ndominates = {}'
    assert react("apocalypse C2", values=values.format(2))["apocalypse"] == "D2"
    assert react("apocalypse C2", values=values.format(0))["apocalypse"] != "D2"


def test_with_less_fight_and_turns_to_come_the_token_is_kept(react):
    after = react("abomination F2")
    assert (after["abomination"], after["tokens"]) == ("F2", 1)


def test_a_monster_takes_the_unguarded_objective_and_a_guard_stays_on_its_own(react):
    after = react("controller C1", "acolyte D2", values='objectives = ["C1", "E1"]')
    assert (after["controller"], after["acolyte"]) == ("C1", "E1")


def test_apocalypse_takes_extra_turn_before_a_district_with_more_actions(react):
    after = react("apocalypse C1")
    assert (after["apocalypse"], after["tokens"]) == ("E1", 1)


def test_the_monster_that_reacts_is_found_by_the_users_own_card(react, tmp_path):
    (path := tmp_path / "own.toml").write_text(
        '[[tree]]\nfor = "sins"\nduring = "react"\n[[tree.branch]]\nname = "React"\ndo = "follow-the-card"\n'
        '[[tree]]\nfor = "any"\nduring = "orders"\n'
        '[[tree.branch]]\nname = "Pin"\ntarget = "hero-in-reach"\ndo = "send acolyte"\n'
    )
    after = react("acolyte F2", "avatar E2", policy=str(path))
    assert (after["acolyte"], after["avatar"]) == ("G2", "E2")
