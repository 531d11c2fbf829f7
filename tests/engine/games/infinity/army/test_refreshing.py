"""Refreshing the table of profiles from files that are laid out as Infinity Army's are."""

import json
import shutil

import pytest

from opfor.engine.games.infinity.army.table import army_table, read_table
from support.armies import NOMADS, code_of, shown
from support.playing import run

BANDS = {"short": {"max": 40, "mod": "+3"}, "med": {"max": 80, "mod": "-3"}}
GENERAL = {
    "factions": [{"id": 101, "slug": "panoceania", "name": "PanOceania", "logo": "https://example.org/logo.svg"}],
    "ammunitions": [{"id": 2, "name": "N"}],
    "weapons": [
        {"id": 7, "name": "Harpoon", "ammunition": 2, "burst": "2", "damage": "4", "saving": "ARM", "savingNum": "1"}
        | {"distance": BANDS}
    ],
    "skills": [{"id": 1, "name": "Lieutenant"}],
    "equips": [],
    "hack": [],
}
STATS = {"cc": 14, "bs": 13, "ph": 11, "wip": 12, "arm": 2, "bts": 3, "w": 1, "s": 2}
PROFILE = {"name": "DIVERS", "type": 1, "move": [15, 5], "ava": 2, "str": False, "chars": [], **STATS}
OPTION = {"id": 1, "name": "DIVER", "points": 21, "swc": "0.5", "includes": [], "weapons": [{"id": 7}]}
UNIT = {"id": 9000, "slug": "divers", "isc": "Divers", "options": [], "notes": "Prose that is not ours."} | {
    "profileGroups": [{"id": 1, "profiles": [PROFILE], "options": [OPTION]}]
}
FACTION = {"version": "8.1", "filters": {"type": [{"id": 1, "name": "MI"}]}, "units": [UNIT]}
DIVER = code_of("9000-1-1")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "n5" / "panoceania").mkdir(parents=True)
    (folder / "panoceania.json").write_text(json.dumps(FACTION))
    (folder / "._panoceania.json").write_bytes(b"\0\5")
    (folder.parent / "army.json").write_text(json.dumps(GENERAL), encoding="utf-8-sig")
    return folder.parent


def name_of_the_diver():
    return shown(run("army", DIVER, "--json"))["groups"][0][0]["name"]


@pytest.mark.parametrize("archive", ["", "zip", "xztar"])
def test_a_refresh_brings_new_entries_keeps_the_other_factions_and_can_be_taken_back(archive, folder):
    source = shutil.make_archive(folder.with_name("files"), archive, folder) if archive else folder
    assert name_of_the_diver() is None
    assert "Version 8.1" in run("army", "--refresh", source).stdout
    assert "MI, MOV 6-2 CC 14 BS 13 PH 11 WIP 12 ARM 2 BTS 3 VITA 1 S 2. Harpoon." in run("army", DIVER).stdout
    assert shown(run("army", NOMADS.code, "--json"))["points"] == NOMADS.points
    assert "Version 8.1" not in run("army", "--bundled").stdout
    assert name_of_the_diver() is None


def test_a_game_keeps_the_profiles_and_weapons_that_it_began_with(folder, tmp_path):
    run("army", "--refresh", folder)
    run("play", "annihilation", "--army", DIVER, "--enemy-army", DIVER, "--save", log := tmp_path / "game.jsonl")
    run("army", "--bundled")
    assert run("replay", log, "--verify").exit_code == 0
    assert "Harpoon" in log.read_text().partition('"army.chart"')[2][:200_000]


def test_a_table_written_elsewhere_has_only_those_files_numbers_and_names(folder, tmp_path):
    run("army", "--refresh", folder, "--to", table := tmp_path / "table.json.gz")
    fields = read_table(table).fields
    assert (list(fields["factions"]), fields["weapons"]["Harpoon"][0]["bands"]) == (["panoceania"], [[16, 3], [32, -3]])
    assert [word for word in ("logo", "Prose") if word in json.dumps(fields)] == []
    assert name_of_the_diver() is None


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("army.json", "[]", "has no army.json"),
        ("army.json", "{", "army.json: is not valid JSON"),
        ("panoceania/panoceania.json", "{}", "has no faction's file"),
        ("panoceania/panoceania.json", json.dumps(FACTION).replace('"bs": 13', '"bs": "13"'), "not laid out as"),
        ("panoceania/panoceania.json", json.dumps(FACTION).replace('"points": 21', '"points": "x"'), "not laid out as"),
    ],
    ids=range(5),
)
def test_bad_files_change_nothing(name, text, error, folder):
    run("army", "--refresh", folder)
    (folder / name).write_text(text)
    result = run("army", "--refresh", folder)
    assert (result.exit_code, error in result.stderr, name_of_the_diver()) == (2, True, "Diver"), result.stderr


def test_what_is_no_folder_or_archive_is_refused(folder):
    assert "cannot be read" in run("army", "--refresh", folder / "gone").stderr
    assert "should be a folder" in run("army", "--refresh", folder / "army.json").stderr


def test_a_damaged_table_says_how_to_go_back(home, folder):
    (home / "data").mkdir(parents=True)
    (home / "data/infinity-army.json.gz").write_bytes(b"\x1f\x8b")
    assert "opfor army --bundled" in run("army", DIVER).stderr
    assert run("army", "--refresh", folder).exit_code == 0
    assert len(army_table().factions) > 40
