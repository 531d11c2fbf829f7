"""An owner's work is never lost or changed behind their back: names, damage, undo, and two processes at once."""

import json
import os
import shlex
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opfor.app.cli.screen import quoted
from opfor.app.service import saved_games
from opfor.app.storage.disk import write_whole
from opfor.app.storage.numbers import remember
from opfor.app.storage.saves import latest_save
from opfor.engine import find_mission
from opfor.engine.content.owner import owner_facts
from opfor.maps.names import file_name, is_portable
from support.paths import EXAMPLES
from support.playing import run

TRAIN = EXAMPLES / "missions" / "last-train.toml"
AP = "type.sturmzombie.ap"
NAMES = [
    "мой",
    "мои",
    "किला",
    "कुल",
    "カメ",
    "ガメ",
    "🎲",
    "🎯",
    "???",
    "CON",
    'a "b"/c',
    "地" * 70 + "一",
    "地" * 70 + "二",
]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")


def entered(mission="zombie"):
    return {key: fact.value for key, fact in owner_facts(find_mission(mission)).items()}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


# Names


@given(st.text(min_size=1, max_size=300).filter(str.strip))
def test_any_name_gives_a_portable_file_name_that_names_itself(name):
    stem = file_name(name)
    assert (is_portable(stem), stem.startswith("."), file_name(stem)) == (True, False, stem)


def test_names_that_differ_only_in_spelling_are_one_name():
    assert {file_name(name) for name in ("Bob's Café", "BOB\u2019S CAFE\u0301", " bobs_cafe ")} == {"bobs-cafe"}
    assert file_name("Й") == file_name("и\u0306") != file_name("и")


def test_any_name_makes_a_campaign_of_its_own(home):
    for name in NAMES:
        assert run("campaign", "new", name).exit_code == 0
    for turns, name in enumerate(NAMES, 1):
        run("campaign", "record", "13", "lost", "--turns", turns, "--name", name)
    records = [json.loads(run("campaign", "--json", "--name", name).stdout)["played"] for name in NAMES]
    assert [[played["turns"] for played in record] for record in records] == [[n + 1] for n in range(len(NAMES))]


def test_any_name_makes_a_mission_of_its_own(tmp_path):
    names = [name for name in NAMES if is_portable(name)]
    for number, name in enumerate(names):
        text = TRAIN.read_text().replace("The Last Train", f"Train {number}")
        run("pack", "import", write(tmp_path / f"{name}.toml", text))
    assert [find_mission(name).title for name in names] == [f"Train {number}" for number in range(len(names))]
    for played, other in (("🎯", "🎲"), ("мои", "мой")):
        run("play", played, typed=["set rules.cp 4"])
        assert (entered(played), entered(other), run("resume").exit_code) == ({"rules.cp": 4}, {}, 0)


@pytest.mark.parametrize("layout", [False, True])
def test_a_mission_that_the_first_release_named_without_its_marks_keeps_its_numbers_and_layout(home, layout):
    write(home / "missions" / "Мой.toml", TRAIN.read_text())
    write(home / "data" / "incursion.toml", '[mission."мои".rules]\ncp = 9\n')
    if layout:
        write(home / "layouts" / "incursion.мои.1.toml", "")
    assert find_mission("incursion/мои").name == ("мои" if layout else "мой")
    assert entered("Мой") == {"rules.cp": 9}


def test_a_game_never_resumes_as_another_mission_with_a_longer_name(home):
    path = write(home / "missions" / "express.toml", TRAIN.read_text())
    run("play", "express")
    path.rename(path.with_stem("express-2"))
    assert run("resume").exit_code == 0
    # OpFor 0.1 did not keep the mission's text.
    (save,) = (home / "saves").glob("*.jsonl")
    save.write_text(save.read_text(encoding="utf-8").replace('"mission_text":', '"unused":', 1), encoding="utf-8")
    assert "incursion/express, is gone" in run("resume").stderr


def test_a_missions_title_stays_text(home):
    title = r'The "Last" \ {Train}'
    write(home / "missions" / "q.toml", TRAIN.read_text().replace('"The Last Train"', f"'{title}'"))
    assert title in run("play", "q", "--policy", "hard").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows neither name")
@pytest.mark.parametrize("name", ['a """\nb\\N', "x" * 249], ids=["quotes", "long"])
def test_any_name_will_do_for_a_save_or_a_starter(tmp_path, name):
    run("play", "zombie", "--save", save := tmp_path / f"{name}.jsonl")
    assert run("resume", save).exit_code == 0
    for ending in (".toml", ".py"):
        run("policies", "new", policy := tmp_path / f"{name}{ending}")
        assert run("turn", "--policy", policy).exit_code == 0


# Damage

DAMAGE = {
    "cut off": lambda path: path.write_text('a = """'),
    "a folder": Path.mkdir,
    "a broken link": lambda path: path.symlink_to("gone"),
    "a link to itself": lambda path: path.symlink_to(path.name),
}


@posix_only
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_affects_only_itself(home, tmp_path, damage):
    run("campaign", "new", "good")
    run("pack", "import", TRAIN)
    run("play", "last-train")
    (home / "latest").unlink()
    damaged = ["boards/bad", "missions/bad", "missions/zombie-country", "policies/bad", "data/others", "campaigns/bad"]
    for name in [*(f"{name}.toml" for name in [*damaged, "layouts/incursion.hive.1"]), "undo/incursion.json", "latest"]:
        (home / name).parent.mkdir(exist_ok=True)
        damage(home / name)
    os.mkfifo(home / "missions" / "pipe.toml")
    for command in ("resume", "missions", "campaign", "campaign list", "pack", f"pack export {tmp_path}/p.zip"):
        assert run(*command.split()).exit_code == 0, command
    run("play", "zombie-country", typed=["set sturmzombie.ap 6"])
    assert entered() == {AP: 6}
    assert run("campaign", "record", "13", "won", "--name", "good").exit_code == 0
    for command, file in {"brief bad": "bad", "brief apocalypse": "others", "campaign --name bad": "bad"}.items():
        result = run(*command.split())
        assert (result.exit_code, f"{file}.toml" in result.stderr) == (2, True), command


def test_a_result_never_goes_to_another_campaign_because_the_latest_is_damaged(home):
    run("campaign", "new", "older")
    os.utime(home / "campaigns" / "older.toml", (1, 1))
    write(home / "campaigns" / "newer.toml", "game = ")
    assert "give its --name" in run("campaign", "record", "13", "won").stderr


def test_numbers_for_a_mission_that_is_gone_are_kept_and_stop_nothing(home):
    path = write(home / "data" / "incursion.toml", "[mission.removed.rules]\ncp = 4\n[mission.zombie-contry.rules]\n")
    result = run("play", "zombie", typed=["set sturmzombie.ap 6"])
    assert ("Did you mean 'zombie-country'?" in result.stderr, "'removed'" in result.stderr) == (True, False)
    assert (entered(), "[mission.removed.rules]\ncp = 4" in path.read_text()) == ({AP: 6}, True)
    assert "'removed', but there is no such mission" in run("pack").stderr


def test_an_effect_that_only_one_mission_understands_stops_no_other():
    mission, others = find_mission("zombie"), find_mission("guns")
    counter = min({*mission.names_in(mission.data)["counter"]} - {*others.names_in(others.data)["counter"]})
    effects = {"card.booby-trap.effects": [{"do": "change", "counter": counter, "by": 1}]}
    remember(mission, effects)
    assert (entered(), run("brief", "guns").exit_code) == (effects, 0)


def test_an_own_mission_does_not_hide_another_games(home):
    write(home / "missions" / "crossfire.toml", TRAIN.read_text())
    assert [find_mission(f"{game}/crossfire").game.id for game in ("flashpoint", "incursion")] == [
        "flashpoint",
        "incursion",
    ]


@pytest.mark.parametrize(
    "command",
    [
        "resume {}",
        "replay {}",
        "turn {}",
        "map show {}",
        "brief {}",
        "play zombie --save {}",
        "play zombie --board {}",
        "pack import {}",
        "pack schemas {}",
        "policies new {}",
        "policies show --svg {}.svg",
    ],
)
def test_a_path_that_the_system_refuses_is_a_clear_error_that_leaves_nothing_behind(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    file = write(tmp_path / "file", "")
    for path in ("x" * 300, "file/below"):
        assert run(*command.format(path).split()).exit_code == 2
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [file]


def test_no_lock_outlasts_a_command(home, tmp_path):
    run("campaign", "play", "13", typed=["set patrol.health 3"])
    assert run("resume", write(tmp_path / "no-log.jsonl", "x")).exit_code == 2
    assert run("campaign", "redo").exit_code == 2
    assert list(tmp_path.rglob(".*")) == []


# Undo


def play(save, *typed, options=()):
    return run("resume", save, typed=typed) if save.exists() else run("play", "zombie", "--save", save, *options)


@pytest.fixture
def game(tmp_path):
    """A game that began before the owner gave any number."""
    play(save := tmp_path / "game.jsonl")
    return save


def test_undo_puts_back_what_the_owner_had_even_after_a_restart(game):
    remember(find_mission("guns"), {AP: 7})
    seen = []
    for line in ("set sturmzombie.ap 6", "set sturmzombie.ap 5", "undo", "undo", "redo", "redo"):
        play(game, line)
        seen.append(entered()[AP])
    assert seen == [6, 5, 6, 7, 6, 5]


@pytest.mark.parametrize("value", [6, 8])
@pytest.mark.parametrize("where", ["form", "another game", "spreadsheet"])
def test_undo_and_redo_leave_a_value_that_was_given_elsewhere_since(game, tmp_path, where, value):
    play(other := tmp_path / "other.jsonl")
    play(game, "set sturmzombie.ap 6")
    if where == "form":
        remember(find_mission("guns"), {AP: value})
    elif where == "another game":
        play(other, f"set sturmzombie.ap {value}")
    else:
        run("pack", "import", write(tmp_path / "s.csv", f"Name,AP\nSturmzombie,{value}\n"))
    for line in ("undo", "redo"):
        play(game, line)
        assert entered() == {AP: value}


def test_undo_leaves_a_value_that_was_edited_by_hand(game, home):
    play(game, "set sturmzombie.ap 6")
    write(home / "data" / "incursion.toml", "[type.sturmzombie]\nap = 9\n")
    play(game, "undo")
    assert entered() == {AP: 9}


def test_undo_does_not_keep_a_setting_that_was_for_one_game(tmp_path):
    play(save := tmp_path / "game.jsonl", options=["--set", "sturmzombie.ap=2"])
    play(save, "set sturmzombie.ap 6", "undo")
    assert entered() == {}


def test_undo_in_a_friends_game_changes_none_of_the_owners_numbers(game, tmp_path, monkeypatch):
    play(game, "set sturmzombie.ap 5", "set sturmzombie.ap 6")
    monkeypatch.setenv("OPFOR_HOME", str(tmp_path / "mine"))
    remember(find_mission("guns"), {AP: 6})
    play(game, "undo", "undo")
    assert entered() == {AP: 6}


@pytest.mark.parametrize(
    "text",
    [
        "# mine\n[type.Sturmzombie]\nAP = 3  # printed\n",
        "# mine\ntype.sturmzombie.ap = 3\nrules.turn = 2\n",
        "# mine\ntype = { sturmzombie = { ap = 3 } }\n",
        "# mine\n[type]\nsturmzombie = { ap = 3 }\n[rules]\nturn = 2\n[type.drohne]\nap = 1\n",
        "# mine\n[type.sturmzombie]\nap = 2\n[mission.Zombie-Country.type.sturmzombie]\nap = 3\n",
    ],
    ids=["capitals", "dotted", "inline", "scattered", "twice"],
)
def test_a_file_in_any_style_can_have_values_changed_added_and_forgotten(home, text):
    path, mission = write(home / "data" / "incursion.toml", text), find_mission("zombie")
    others = {key: value for key, value in entered().items() if key != AP}
    remember(mission, values := {AP: 6, "type.sturmzombie.dp": 2, "type.blitzhund.ap": 9, "rules.back": 3})
    assert entered() == others | values
    remember(mission, dict.fromkeys(values))
    assert (entered(), path.read_text().startswith("# mine")) == (others, True)


# Two at once

WRITER = """
import sys
from opfor.app.storage import campaign_files
from opfor.engine import find_mission
from opfor.app.storage.numbers import remember

mission, thirteen = find_mission("incursion/zombie-country"), find_mission("flashpoint/dawn-of-a-new-horror")
print(flush=True)
input()
for kind in mission.data.entries("type")[:8]:
    remember(mission, {f"type.{kind}.{sys.argv[1]}": 17})
    campaign_files.change("", lambda campaign: campaign.with_result(thirteen, False, None, {}))
"""


def test_two_processes_lose_none_of_each_others_changes(home):
    run("campaign", "new")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, stat], **pipes) for stat in ("ap", "dp")]
    for writer in writers:
        writer.stdout.readline()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda writer: writer.communicate(b"\n"), writers))
    played = tomllib.loads((home / "campaigns" / "world-killer.toml").read_text())["played"]
    assert (list(entered().values()), len(played)) == ([17] * 16, 16)


def test_values_entered_in_several_threads_are_all_kept():
    mission = find_mission("guns")
    values = {f"type.{kind}.{stat}": 3 for kind in ("corporal", "sturmzombie") for stat in ("ap", "dp")}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: remember(mission, {key: values[key]}), values))
    assert entered("guns") == values


def test_games_started_at_the_same_moment_each_get_a_save(home):
    setup = find_mission("zombie").setup()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: saved_games.start(setup).close(), range(4)))
    assert len(list((home / "saves").iterdir())) == 4


# Other systems


@posix_only
def test_writing_keeps_a_link_and_the_files_permissions(tmp_path):
    (link := tmp_path / "link").symlink_to(real := write(tmp_path / "real", "old"))
    real.chmod(0o600)
    write_whole(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_on_windows_a_write_waits_for_a_reader_to_let_go(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def in_use(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(Path, "replace", in_use)
        write_whole(tmp_path / "file", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("file", "new")]


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (r"C:\Users\Zoë\game.jsonl", r"C:\Users\Zoë\game.jsonl"),
        (r"C:\Users\Ann O'Neil\a&b.jsonl", r'''"C:\Users\Ann O'Neil\a&b.jsonl"'''),
        (r"C:\Bob's $5.jsonl", r"'C:\Bob''s $5.jsonl'"),
    ],
)
def test_a_path_is_quoted_for_windows_shells(monkeypatch, path, typed):
    path = Path(path)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert quoted(path) == typed


@posix_only
@pytest.mark.parametrize("name", ["Bob's $game.jsonl"])
def test_the_resume_hint_can_be_pasted(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    hint = run("play", "zombie", f"--save={name}").stdout.rpartition("it: opfor ")[2]
    assert (run(*shlex.split(hint)).exit_code, latest_save().name) == (0, name)


def test_a_windows_code_page_shows_what_it_can(home):
    write(home / "missions" / "地.toml", TRAIN.read_text().replace("The Last Train", "地下 é"))
    command = [sys.executable, "-c", "from opfor.app.cli import main; main()", "play", "地", "--mode", "screen"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, input=b"board\n\x81\n", capture_output=True, env=environment)
    assert (done.returncode, "-- ?? é --" in done.stdout.decode("cp1252")) == (0, True)
