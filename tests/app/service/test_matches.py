"""The Python API for starting a game and stepping through it."""

import pytest

from opfor.ai import Policy
from opfor.app import load_game, new_game, play_turn, simulate
from opfor.engine import find_mission
from opfor.maps import InputError
from support.armies import squads
from support.paths import EXAMPLES
from support.playing import run


def advised(game, decisions=10**6):
    for _ in range(decisions):
        if game.result:
            break
        game = game.play(game.advice().option)
    return game


@pytest.mark.parametrize("mission", ["guns-of-gibraltar", "twister", "smash-and-grab", "apocalypse", "dark-mist"])
def test_a_game_is_played_to_a_result_and_its_log_verifies(mission, tmp_path):
    game = advised(new_game(mission, seed=1, settings=squads(find_mission(mission))))
    game.save(path := tmp_path / "game.jsonl")
    assert (game.question, load_game(path).result) == (None, game.result)
    assert run("replay", path, "--verify").exit_code == 0


def test_a_game_never_changes_and_a_saved_one_goes_on_in_the_same_way(tmp_path):
    start = new_game("exfiltration", seed=3, side="germans")
    game = advised(start, 20)
    game.save(path := tmp_path / "game.jsonl")
    assert advised(start, 20).world.figures == game.world.figures != start.world.figures
    later = advised(load_game(path), 20)
    assert later.world.figures == advised(game, 20).world.figures
    later.save(path)
    assert (load_game(path).world.figures, run("resume", path).exit_code) == (later.world.figures, 0)


def test_a_table_game_with_real_dice_can_be_loaded_played_on_and_saved(tmp_path):
    run("play", "zombie", "--dice", "real", "--seed", 1, "--save", path := tmp_path / "game.jsonl")
    (game := advised(load_game(path), 30)).save(path)
    assert load_game(path).world.figures == game.world.figures


def test_saving_replaces_no_file_that_is_not_a_log(tmp_path):
    (path := tmp_path / "notes.txt").write_text("precious")
    with pytest.raises(InputError, match="not an OpFor log"):
        new_game("guns").save(path)
    assert [(file, file.read_text()) for file in tmp_path.glob("*notes*")] == [(path, "precious")]


def test_a_play_out_takes_names_and_leaves_to_the_standard_policy_what_a_policy_leaves(tmp_path):
    class Silent(Policy):
        def choose(self, view, question):
            return None

    def after_a_turn(policies):
        return game.play_out(game.advice().option, policies, lambda world, _: world.turn > 1)

    game = new_game("guns-of-gibraltar", seed=1)
    standard = after_a_turn({"allies": "standard", "germans": "standard"})
    assert after_a_turn({"germans": Silent()}).world.figures == standard.world.figures
    assert after_a_turn({"germans": "random"}).world.figures != standard.world.figures
    standard.save(tmp_path / "game.jsonl")
    assert load_game(tmp_path / "game.jsonl").world.figures == standard.world.figures


def test_side_board_and_settings_are_taken_by_each_way_in(tmp_path):
    game = new_game("exfiltration", side="germans", settings={"sturmzombie.ap": 7, "sideways": False})
    assert (game.world.data["type.sturmzombie.ap"], game.world.setting("sideways")) == (7, False)
    assert game.world.setup.info.player == "germans"
    assert simulate("guns-of-gibraltar", 2, settings={"drohne.dp": 99}).player_wins == 0
    position = EXAMPLES / "positions" / "corridor.toml"
    orders = play_turn(position, board=position, settings={"sturmzombie.ap": 0, "blitzhund.ap": 0}).orders
    assert not any(act["do"] == "move" for order in orders for act in order["actions"])
    for start in (new_game, simulate):
        with pytest.raises(InputError, match="needs these under"):
            start("guns-of-gibraltar", board=position)
