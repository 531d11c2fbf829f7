"""What users have written against a release, or stored with one, keeps working. Never regenerate a file in frozen/."""

import hashlib
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from opfor.app.service import saved_games, setups
from opfor.engine import find_mission
from opfor.engine.core import Mode
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import frames
from opfor.engine.record.session import RULES_CHANGED
from support.paths import FROZEN
from support.playing import play_on, run
from support.surface import surface

LOGS = {
    "flashpoint": (2, 15, "op-1", "D7"),
    "incursion-two-player": (1, 5, "drohne-1", "F4"),
    "incursion": (2, 20, "corporal", "A7"),
    "infinity": (1, 25, "b1", "43,9"),
    "level7": (1, 13, "leader", "N8"),
    "others": (1, 7, "leader", "A3"),
}
"""Each one's turn, the figures on its board, and one of them with where it stands."""


def test_no_public_name_has_gone_and_each_new_one_is_pinned():
    """Lines may be added to public.txt, and never taken out."""
    pinned, public = set((FROZEN / "public.txt").read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(pinned - public) == []
    assert sorted(public - pinned) == []


def test_the_stored_files_are_as_they_were_first_written():
    stored = sorted(path for path in FROZEN.iterdir() if path.suffix != ".txt")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in stored))
    assert digest.hexdigest()[:16] == "943537fad749b4da"


@pytest.mark.parametrize("name", LOGS)
def test_a_frozen_log_opens_whole_and_plays_on(name, tmp_path):
    """It need not verify, since a rule that was wrong may since have been put right."""
    path, (turn, count, figure, at) = Path(shutil.copy(FROZEN / f"{name}.jsonl", tmp_path)), LOGS[name]
    log, torn, damage, *_ = read_log(path)
    world = list(frames(log))[-1].world
    assert (torn, damage) == (b"", "")
    assert (world.turn, len(world.on_board()), world.figures[figure].at) == (turn, count, at)
    assert run("replay", path).exit_code == 0

    session = saved_games.resume(path).session
    assert set(session.notices) <= {RULES_CHANGED}
    assert (session.log.entries[: len(log.entries)], session.pause.state.world.turn) == (log.entries, world.turn)
    assert session.pause.state.world.figures == world.figures
    play_on(session, 3).close()
    assert len(session.log.entries) > len(log.entries)


def test_the_frozen_campaign_opens_whole(home):
    (home / "campaigns").mkdir(parents=True)
    shutil.copy(FROZEN / "campaign.toml", home / "campaigns")
    standing = json.loads(run("campaign", "--json").stdout)
    assert [played["won"] for played in standing["played"]] == [True, False, True, True]
    assert "flashpoint/making-fight-berserker" in [choice["id"] for choice in standing["next"]]


def test_the_frozen_pack_opens_whole():
    assert run("pack", "import", FROZEN / "pack.zip").stdout.count("Added") == 9
    guns = setups.prepare(find_mission("guns-of-gibraltar"), Mode.TABLE)
    assert (guns.data["rules.cp"], guns.data["card.minor-injury.effects"][0]["by"]) == (7, -2)
    assert (guns.data.source("type.sturmzombie.ap"), guns.boards[0].places["start"]) == ("yours", ("A7",))
    for name, board in {"dawn-of-a-new-horror": "Riverside Laboratory", "candy-cloud": "Sierra Ruins"}.items():
        assert setups.prepare(find_mission(name), Mode.TABLE).boards[0].name.lower() == board.lower()
    assert run("brief", "last-train").exit_code == 0


NEWER = {
    "data/incursion.toml": ("brief", "guns"),
    "boards/switch-hall.toml": ("brief", "guns"),
    "layouts/incursion.guns-of-gibraltar.1.toml": ("brief", "guns"),
    "missions/last-train.toml": ("brief", "last-train"),
    "policies/pack-hunters.toml": ("turn", "--policy", "FILE"),
    "campaigns/war.toml": ("campaign",),
    "position.toml": ("turn", "FILE"),
    "game.jsonl": ("resume", "FILE"),
    "pack.zip": ("pack", "import", "FILE"),
}


@pytest.mark.parametrize("name", NEWER)
def test_a_file_of_a_newer_format_is_refused_and_left_alone(name, home):
    with zipfile.ZipFile(FROZEN / "pack.zip") as pack:
        pack.extractall(home)
    (path := home / name).parent.mkdir(exist_ok=True)
    if name == "pack.zip":
        with zipfile.ZipFile(path, "w") as pack:
            pack.writestr("pack.toml", "format = 2")
    else:
        path.write_text('{"opfor":"log","format":3}\n' if name == "game.jsonl" else "format = 2\nnovelty = 1\n")
    before, result = path.read_bytes(), run(*(path if word == "FILE" else word for word in NEWER[name]))
    assert (result.exit_code, path.read_bytes()) == (2, before)
    assert "written by a newer OpFor, in format" in result.stderr
