import json
import re
import subprocess
import sys

import pytest

from opfor.app.cli.terminal import Terminal
from opfor.app.service import saved_games
from opfor.app.storage.saves import latest_save
from opfor.engine import find_mission
from opfor.engine.record.reading import read_log
from support.playing import run

POSITION = '''mission = "zombie"

[board]
grid = """
########
#......#
#.####.#
########
"""
doors = [{ between = ["D2", "E2"], open = false }]

[[figure]]
id = "z1"
type = "sturmzombie"
at = "C2"
facing = "E"
ap = 4

[[figure]]
id = "grunt-1"
type = "ape-grunt"
at = "F2"
facing = "W"
'''


@pytest.fixture
def position(tmp_path):
    def write(old="", new=""):
        (path := tmp_path / "position.toml").write_text(POSITION.replace(old, new) if old else POSITION)
        return path

    return write


def test_turn_with_no_file_prints_a_board_and_orders_with_reasons():
    result = run("turn")
    assert result.exit_code == 0
    assert "z↓" in result.stdout
    assert "It takes the shortest route" in result.stdout


def test_orders_read_as_a_person_would_say_them(position):
    output = run("turn", position(), "--rolls", "1,1").stdout
    assert "Sturmzombie at C2: 1 east to D2, opens the door D2-E2, 1 east to E2, attacks Grunt 1 twice." in output


def test_json_has_one_action_for_each_square_door_and_blow(position):
    (order,) = json.loads(run("turn", position(), "--json", "--rolls", "1,1,1,1").stdout)["orders"]
    assert (order["figure"], order["at"], order["facing"], order["alive"]) == ("z1", "E2", "E", True)
    moves = [{"do": "move", "to": "D2"}, {"do": "open"}, {"do": "move", "to": "E2"}]
    assert order["actions"] == moves + [{"do": "melee", "target": "grunt-1"}] * 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ap = 4", "apx = 4", "figure 1 (z1): unknown key 'apx'. Did you mean 'ap'?"),
        ('mission = "zombie"', 'mission = "zombie"\nflag = []', "unknown key 'flag'. Did you mean 'flags'?"),
        ("mission =", "mision =", "Did you mean 'mission'?"),
        (
            '"sturmzombie"',
            '"stormzombie"',
            "figure 1 (z1): type: unknown type 'stormzombie'. Did you mean 'sturmzombie'?",
        ),
        ('at = "C2"', 'at = "C3"', "figure 1 (z1): at: C3 is solid wall"),
        ('at = "F2"', 'at = "C2"', "figure 2 (grunt-1): at: z1 is already on C2"),
        ('id = "grunt-1"', 'id = "z1"', "same id"),
        ("#.####.#", "#.####.", "board.grid: row 3 is 7 squares long"),
        ('facing = "E"', 'facing = "up"', "facing: 'up' is not a facing"),
        ('facing = "E"', "", "'facing' is missing"),
        ("ap = 4", "ap = -1", "ap: AP should be a whole number"),
        ("ap = 4", "ap = true", "ap: AP should be a whole number"),
        ("[board]", "[rules]\ntrun = 2\n[board]", "rules: unknown key 'trun'. Did you mean 'turn'?"),
        ('"sturmzombie"', '"drohne"', "a rule needs the place 'sentry'"),
        ('"zombie"', '"zombie"\nunexplored = ["attic"]', "unexplored: unknown name 'attic'"),
    ],
)
def test_a_bad_position_names_the_place_and_exits_with_two(position, old, new, message):
    result = run("turn", position(old, new))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "position.toml" in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["turn", "nowhere.toml"], "nowhere.toml: cannot be read"),
        (["turn", "--rolls", "4,x"], "'x' is not the face of a die"),
        (["brief", "zombi-contry"], "Did you mean 'zombie-country'?"),
        (["missions", "chess"], "unknown game 'chess'"),
        (["play", "zombie", "--set", "trun=2"], "Did you mean 'turn'?"),
        (["play", "zombie", "--policy", "standrd"], "Did you mean 'standard'?"),
        (["resume"], "there is no saved game"),
        (["replay", __file__], "is not an OpFor log"),
        (["simulat"], "Did you mean 'simulate'?"),
    ],
)
def test_bad_arguments_exit_with_two(args, message):
    result = run(*args)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_board_without_the_missions_places_is_refused(position):
    result = run("play", "zombie", "--board", position())
    assert result.exit_code == 2
    assert "start (the Allied entry)" in result.stderr


def test_users_text_is_not_markup_and_cannot_drive_the_terminal(position):
    output = run("turn", position("ap = 4", 'name = "[bold]Rex\\u001b[2J"')).stdout
    assert "[bold]Rex?[2J" in output


def test_missions_lists_ids_games_and_titles():
    listed = json.loads(run("missions", "--json").stdout)
    assert listed[0] == {"id": "incursion/zombie-country", "game": "incursion", "title": "Zombie Country"}


def test_map_show_draws_a_mission_a_position_and_a_bare_board(position, tmp_path):
    (bare := tmp_path / "bare.toml").write_text('[board]\ngrid = ".."\nplaces = { pit = "B1" }')
    assert "New diggings (stand-in)" in run("map", "show", "zombie").stdout
    assert "z→" in run("map", "show", position()).stdout
    assert "│·  a │" in run("map", "show", bare).stdout


def test_a_typo_gets_a_suggestion_and_costs_nothing():
    run("play", "zombie", "--seed", 1, typed=["first"])
    before = latest_save().read_bytes()
    result = run("resume", typed=["mvoe g1 B8", "move grnt-1 B8", "udno", "kil K1", "move g1 B9"])
    for wanted in ("'move'", "'grunt-1'", "'undo'", "'kill'"):
        assert f"Did you mean {wanted}?" in result.stderr
    assert "B9 is solid wall" in result.stderr
    assert (result.exit_code, latest_save().read_bytes()) == (0, before)


def test_a_game_stops_resumes_is_conceded_and_replays():
    run("play", "zombie", "--seed", 1, "--mode", "screen", typed=["first", "g1 C8", "end", "quit", "never read"])
    assert json.loads(run("replay", latest_save(), "--json").stdout)["winner"] is None
    assert "The Germans win. The player conceded." in run("resume", typed=["concede"]).stdout
    summary = json.loads(run("replay", latest_save(), "--json", "--verify").stdout)
    assert (summary["mission"], summary["turns"], summary["winner"]) == ("incursion/zombie-country", 2, "germans")
    first_turn = run("replay", latest_save(), "--turn", 1).stdout
    assert "Grunt 1: enters at A8, 2 east to C8." in first_turn
    assert "Turn 2" not in first_turn
    assert run("replay", latest_save(), "--turn", 9).exit_code == 2


def test_undo_lists_the_miniatures_to_put_back():
    output = run("play", "zombie", "--mode", "screen", typed=["first", "g1 B8", "g1 C8", "undo"]).stdout
    assert "Move Grunt 1 to B8, facing E." in output


def test_a_real_number_given_at_the_table_is_kept_for_later_games(home):
    run("play", "zombie", typed=["first", "g1 B8", "", "ap=5", "set cp 9", "set rules.cp 3"])
    assert re.search(r"APE Grunt: AP 5, .* \[yours\]", run("brief", "zombie").stdout)
    assert "[mission.zombie-country.rules]\ncp = 3" in (home / "data" / "incursion.toml").read_text()
    assert "check our stand-ins" not in run("play", "zombie", typed=["first", "g1 B8"]).stdout


def test_completion_offers_verbs_and_then_figures():
    game = saved_games.start(find_mission("zombie").setup(), seed=1)
    game.answer(game.question.read("first"))
    terminal = Terminal(game)
    assert {"move", "end", "undo", "kill"} <= set(terminal._completions([]))
    assert "grunt-2" in terminal._completions(["move"])
    assert "FIGURE" not in terminal._completions(["move"])


def test_a_seed_gives_the_same_games_whatever_the_jobs(tmp_path):
    def simulate(jobs):
        folder = tmp_path / str(jobs)
        totals = json.loads(run("simulate", "guns", "--games", 4, "--jobs", jobs, "--logs", folder, "--json").stdout)
        assert totals.pop("seconds") > 0
        return totals, {path.name: path.read_text() for path in folder.iterdir()}

    totals, logs = simulate(1)
    assert (totals, logs) == simulate(2)
    assert (
        sum(totals[key] for key in ("player_wins", "opponent_wins", "draws", "both_lose", "unfinished"))
        == len(logs)
        == 4
    )
    entries = [entry for name in logs for entry in read_log(tmp_path / "1" / name).log.entries]
    actions = sum(event["event"] == "Acted" for entry in entries for event in entry.get("events", ()))
    assert totals["answers"] == actions + sum(entry.get("by") == "chance" for entry in entries)


def test_help_loads_no_heavy_library():
    code = "import sys, opfor.app.cli; print({'networkx', 'numpy', 'pydantic', 'rich', 'shapely'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_undo_takes_back_a_number_that_was_kept_and_redo_keeps_it_again():
    run("play", "zombie", typed=["first", "g1 B8", "", "ap=44", "undo"])
    assert "AP 44" not in run("brief", "zombie").stdout
    run("resume", typed=["redo"])
    assert "AP 44" in run("brief", "zombie").stdout


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("# mine\n[type.sturmzombie]\nap = 3\n", "Sturmzombie: AP 6 [yours]"),
        ("[mission.zombie-country.type.sturmzombie]\nap = 3\n", "Sturmzombie: AP 6 [yours]"),
        ("type.blitzhund.ap = 3\nrules.turn = 2\n", "(turn): 2 [yours]"),
        ("[mission.Zombie-Country.rules]\ncp = 7\n", "(cp): 7 [yours]"),
    ],
)
def test_keeping_a_number_never_spoils_the_owners_file(home, written, wanted):
    (home / "data").mkdir(parents=True)
    (home / "data" / "incursion.toml").write_text(written)
    run("play", "zombie", typed=["set sturmzombie.ap 6"])
    assert wanted in run("brief", "zombie").stdout


def test_a_typo_in_the_owners_file_does_not_stop_a_game_under_way(home):
    run("play", "zombie", typed=["set blitzhund.ap 6"])
    (home / "data" / "incursion.toml").write_text("ap = five")
    assert "for this game only" in run("resume", typed=["set sturmzombie.ap 5"]).stderr


def test_nothing_enters_by_an_impassable_place_and_two_on_a_square_can_be_parted():
    result = run(
        "play", "zombie", typed=["add sturmzombie gcp", *["add sturmzombie K5"] * 2, "put K5 J5", "door E3-E4 open"]
    )
    assert result.stderr.strip() == "Nothing can enter by gcp, since I8 is impassable."
    assert "is now at J5" in result.stdout


def test_a_log_edited_into_another_shape_gets_a_clear_error():
    run("play", "zombie", "--seed", 1, typed=["first", "put g1 C5"])
    sound = latest_save().read_text()
    latest_save().write_text(sound.replace('"source":"printed"', '"source":7'))
    assert "damaged" in run("replay", latest_save()).stderr
    latest_save().write_text(sound.replace('["grunt-1","C5","N"]', '["grunt-1"]'))
    assert "cannot be followed at line" in run("resume").stderr
