"""Events, points and ways to win that an owner's mission gives as data: the same file in quick play and on a board."""

import re

import pytest

from opfor.app.service import saved_games
from opfor.engine.content.catalogue import games
from opfor.engine.content.owners_missions import parse_mission
from opfor.engine.core import Mode
from opfor.engine.tactics.commands import Commands
from opfor.maps import InputError
from support.paths import ROOT
from support.quick import Quick

VAULT = (ROOT / "examples/missions/the-vault.toml").read_text(encoding="utf-8")
DUEL = """
game = "infinity"
title = "Duel"
goal = "Hold the mast."
wants = "hold"
force = [{ type = "a1", entry = "start" }, { type = "b9", copies = 2, entry = "entry-1" }, { type = "b2", at = "mast" }]
event = [
    { hold = "mast", points = 1 },
    { hold = "mast", by = "side-b", points = 2 },
    { round = 2, arrive = [{ type = "b9", entry = "entry-2" }] },
]
victory = [{ winner = "most-points", round = 4, why = "Night falls." }]

[board]
terrain = [{ box = [30, 20, 36, 26], kind = "zone", name = "Mast" }, { box = [10, 22, 14, 26], name = "hut" }]
"""


def mission(text=VAULT):
    return parse_mission(text, games(), "mine")


def count(world, kind):
    return sum(figure.type == kind for figure in world.in_play())


class Table:
    """A table game with OpFor's stand-ins, in which a person who does nothing plays the enemy too."""

    def __init__(self, text=VAULT):
        self.game = saved_games.start(mission(text).setup(Mode.TABLE, stand_ins=True), seed=1, policy="human")

    def to_turn(self, turn):
        while (question := self.game.question) and not (
            self.game.world.turn >= turn and isinstance(question, Commands)
        ):
            self.game.answer(getattr(question, "finish", None) or question.default or question.options[0])
        return self.game.world

    def fix(self, *lines):
        for line in lines:
            self.game.correct(line)
        return self.game.world


def test_arrivals_come_at_their_turn_and_again_every_so_often():
    quick, table = Quick(mission()), Table()
    for turn, hounds in ((1, 0), (2, 1), (3, 1), (4, 2), (6, 3)):
        for world in (quick.my_phase(turn).world, table.to_turn(turn)):
            assert (count(world, "sturmzombie"), count(world, "blitzhund")) == (3, hounds)
    assert quick.story.count("A howl comes from the tunnels.") == 3


def test_kills_and_the_players_word_score_and_enough_points_win_at_once():
    quick = Quick(mission()).my_phase(4).type("kill sturmzombie", "kill blitzhund", "event-5")
    assert (quick.world.values["points-allies"], quick.world.result) == (3, None)
    assert "event-5" not in [report.do for report in quick.question.reports]
    assert quick.type("kill blitzhund").world.result.winner == "allies"


def test_on_a_board_the_word_is_a_flag_that_the_player_sets():
    table = Table()
    table.to_turn(1)
    assert table.fix("set event-5 yes", "set cp 1").values["points-allies"] == 2


def test_time_runs_out_as_the_last_turn_ends():
    world = Quick(mission()).my_phase(7).world
    assert (world.turn, world.result.winner) == (6, "germans")


def test_only_the_first_figure_to_enter_a_place_takes_its_effect():
    quick, table = Quick(mission()).my_phase().type("enter-4 grunt"), Table()
    free = [at for at in table.to_turn(1).place("objective") if not table.game.world.at(at)]
    for world in (quick.world, table.fix(f"put grunt {free[0]}", f"put sarge {free[1]}")):
        grunt, sarge = world.figures["grunt"], world.figures["sarge"]
        assert [world.stat(figure, "ap") - world.base(figure, "ap") for figure in (grunt, sarge)] == [-1, 0]
    assert "enter-4" not in [report.do for report in quick.question.reports]


def test_a_mission_on_a_free_table_has_its_own_force_places_rounds_and_points():
    table = Table(DUEL)
    world = table.to_turn(1)
    assert sorted(world.figures) == ["a1", "b1", "b2", "b3"]
    assert (world.figures["b3"].name, world.board.holds("mast", world.figures["b3"].at)) == ("Heavy Gunner B3", True)
    world = table.to_turn(2)
    assert world.board.holds("entry-2", world.figures["b4"].at)
    table.fix("kill b3", "put a1 31,21")
    world = table.to_turn(9)
    assert (world.turn, world.result.winner) == (4, "side-a")
    assert world.result.why == "Night falls. The points are 3 to 2."


def test_in_quick_play_holding_a_place_is_asked_and_equal_points_are_a_draw():
    quick = Quick(mission(DUEL)).until(lambda asked: asked.key == "event:1")
    assert quick.question.prompt == "Is a figure of Side A in the mast?"
    result = quick.my_phase(9).world.result
    assert (result.winner, result.why) == (None, "Night falls. The points are 0 to 0.")


@pytest.mark.parametrize(
    ("good", "bad", "error"),
    [
        ("every = 2", "every = 0", "event 2"),
        ('kill = "blitzhund"', 'kill = "blitzhound"', "event 3: kill: unknown type 'blitzhound'. Did you mean"),
        ('kill = "blitzhund"', 'kill = "blitzhund"\nturn = 2', "event 3: give exactly one of"),
        ('word = "The vault is cracked"\npoints = 2', 'word = "Cracked"', "event 5: give at least one of"),
        ('{ type = "blitzhund", entry', '{ type = "dragon", entry', "event 2: arrive 1: type: unknown type"),
        ('stat = "ap"', 'stat = "luck"', "event 4: effects: "),
        ('enter = "objective"', "turn = 3", "event 4: target: say whom"),
        ("repeats = true", "repeat = true", "repeat"),
        ('winner = "allies"', 'winner = "most-points"', "victory 1: turn: "),
        ('winner = "germans"', 'winner = "french"', "victory 2: winner: unknown side"),
        ('wants = "guard"', 'wants = "nap"', "wants: unknown aim 'nap'"),
    ],
)
def test_a_bad_mission_gets_an_error_that_names_its_field(good, bad, error):
    assert good in VAULT
    with pytest.raises(InputError, match=re.escape(error)):
        mission(VAULT.replace(good, bad))
