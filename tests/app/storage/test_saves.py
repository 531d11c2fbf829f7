import errno
import json
import os
import random
import signal
import subprocess
import sys

import pytest

from opfor.app.service import saved_games
from opfor.app.storage.disk import SaveError
from opfor.engine import find_mission
from opfor.engine.core import Mode, Option
from opfor.engine.record.following import verify
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import frames
from opfor.maps import InputError
from support.playing import play_on, run, snapshot


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def start(path, inputs=0):
    return play_on(saved_games.start(find_mission("zombie").setup(Mode.SCREEN), seed=5, path=path).session, inputs)


def restart(session):
    session.close()
    return saved_games.resume(session.save.path).session


def test_undo_and_redo_cross_turns_and_survive_a_restart(path):
    session, history = start(path), []
    while session.world.turn < 3:
        history.append(snapshot(session))
        play_on(session, 1)
    end, size = snapshot(session), path.stat().st_size
    for earlier in reversed(history):
        session.undo()
        session = restart(session)
        assert snapshot(session) == earlier
    with pytest.raises(InputError, match="nothing to undo"):
        session.undo()
    for _ in history:
        session = restart(session)
        session.redo()
    assert snapshot(session) == end
    assert path.stat().st_size > size  # only ever appended to


def test_undo_does_not_reroll_and_a_new_input_ends_redo(path):
    session = start(path)
    session.answer(Option("roll"))
    rolled = snapshot(session)
    session.undo()
    session.answer(Option("roll"))
    assert snapshot(session) == rolled
    with pytest.raises(InputError, match="nothing to redo"):
        session.redo()


def test_a_log_cut_at_any_byte_resumes_with_at_most_the_last_answer_missing(path, tmp_path):
    session, marks = start(path), []
    for _ in range(14):
        marks.append((path.stat().st_size, snapshot(session)))
        play_on(session, 1)
    marks.append((path.stat().st_size, snapshot(session)))
    session.close()
    whole, cut = path.read_bytes(), tmp_path / "cut.jsonl"
    for size in random.Random(1).sample(range(marks[0][0], len(whole)), 25):
        cut.write_bytes(whole[:size])
        resumed = saved_games.resume(cut).session
        resumed.close()
        last = max(index for index, (end, _) in enumerate(marks) if end <= size)
        assert snapshot(resumed) in (marks[last][1], marks[last + 1][1])
        assert verify(read_log(cut).log) is None


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_process_leaves_a_game_that_resumes(path):
    command = [sys.executable, "-c", "from opfor.app.cli import main; main()", "play", "zombie", "--save", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        game.stdin.write("first\nall\nput g1 C5\n")
        game.stdin.flush()
        while "is now at C5" not in game.stdout.readline():
            assert game.poll() is None
        assert "open in another OpFor" in run("resume", path).stderr
        game.send_signal(signal.SIGKILL)
    assert saved_games.resume(path).world.figures["grunt-1"].at == "C5"


def test_a_second_process_on_the_same_save_is_refused_and_harms_nothing(path):
    session = start(path, 2)
    before = path.read_bytes()
    with pytest.raises(InputError, match="open in another OpFor"):
        saved_games.resume(path)
    assert path.read_bytes() == before
    assert snapshot(restart(play_on(session, 1))) == snapshot(session)


def test_a_full_disk_gives_a_clear_error_and_the_input_can_be_given_again(path, monkeypatch):
    session = start(path)
    before, saved = snapshot(session), path.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(SaveError, match="No space left on device"):
            session.answer(Option("roll"))
    assert (snapshot(session), path.read_bytes()) == (before, saved)
    session.answer(Option("roll"))
    assert snapshot(restart(session)) == snapshot(session) != before


def test_a_new_game_never_overwrites_a_file(path):
    path.write_text("precious")
    with pytest.raises(InputError, match="already exists"):
        start(path)
    assert path.read_text() == "precious"


def test_a_damaged_log_opens_up_to_the_damage_and_is_never_written_to(path):
    start(path, 12).close()
    lines = path.read_text().splitlines(keepends=True)
    path.write_text(damaged := "".join([*lines[:30], "{oops\n", *lines[31:]]))
    session = play_on(saved_games.resume(path).session, 3)
    assert "line 31 is damaged" in session.notices[0]
    assert (path.read_text(), session.save.path.name) == (damaged, "game-recovered.jsonl")


def test_viewing_runs_no_rule(path):
    session = start(path, 12)
    session.close()
    path.write_text(path.read_text().replace("incursion/zombie-country", "gone/long-ago"))
    assert list(frames(read_log(path).log))[-1].world.figures == session.pause.state.world.figures
    assert run("replay", path).exit_code == 0


def test_a_log_that_lacks_a_fact_added_since_still_resumes(path):
    start(path, 3).close()
    header, rest = path.read_text().split("\n", 1)
    header = json.loads(header)
    del header["data"]["facts"]["rules.detour"]
    path.write_text(json.dumps(header, separators=(",", ":")) + "\n" + rest)
    assert play_on(saved_games.resume(path).session, 20).world.turn > 1
