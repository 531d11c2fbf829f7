import json
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jsonschema
import pytest

from opfor.app import hosting, packs
from opfor.app.schemas import schemas
from opfor.engine import find_mission
from opfor.engine.data import Field
from opfor.engine.layouts import lay_out
from opfor.engine.owner import owner_facts, remember
from opfor.engine.saves import latest_save
from opfor.engine.setups import Mode
from opfor.maps import InputError
from opfor.maps.grid.formats import from_table
from support.playing import run
from support.stage import Stage

EXAMPLES = Path(__file__).parents[2] / "examples"
TRAIN = EXAMPLES / "missions" / "last-train.toml"
CSV = "Name,AP,Fortitude\nAPE Grunt,5,4\nSturmzombie,3,\n"
VALUES = {"type.ape-grunt.ap": 5, "type.ape-grunt.fortitude": 4, "type.sturmzombie.ap": 3}


def entered():
    return {key: fact.value for key, fact in owner_facts(find_mission("zombie")).items()}


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def my_board(mission, name="Crypte dorée", **changes):
    return from_table(find_mission(mission).boards[0].to_table() | {"name": name} | changes)


@pytest.fixture
def owned(home):
    lay_out(find_mission("guns"), 1, my_board("guns"))
    remember(find_mission("guns"), {"rules.cp": 7, "card.booby-trap.effects": [{"do": "heal", "wounds": 1}]})
    run("pack", "import", TRAIN)
    return home


@pytest.mark.parametrize(
    "content",
    [
        CSV.encode(),
        CSV.encode("utf-16"),
        CSV.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        ("Mes unités;;\n\n" + CSV.replace(",", " ; ").replace("\n", "\n;;\n")).encode("cp1252"),
        CSV.replace(",", "\t").upper().replace("4", "4+").replace("5", "5.0").encode(),
    ],
    ids=["plain", "utf-16", "semicolons", "title and empty rows", "tabs and spelling"],
)
def test_stat_lines_import_however_the_spreadsheet_saved_them(tmp_path, content):
    (path := tmp_path / "stats.csv").write_bytes(content)
    assert (run("pack", "import", path).exit_code, entered()) == (0, VALUES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CSV + "Sturmzombie,4,\n", "line 4: AP is '4': an earlier line gave 3"),
        (CSV + "Blitzhunt,4,\n", "Did you mean 'blitzhund'?"),
        (CSV + "Drohne,2.5,\n", "line 4: AP is '2.5'"),
        (CSV + "Drohne,2,5,4\n", "more cells than the header"),
        (CSV.replace("Fortitude", "ap"), "two columns for AP"),
        ("a,b\n1,2\n", "no header row"),
    ],
)
def test_an_ambiguous_spreadsheet_names_the_cause_and_changes_nothing(tmp_path, text, message):
    (path := tmp_path / "stats.csv").write_text(text)
    result = run("pack", "import", path)
    assert (result.exit_code, message in result.stderr, entered()) == (2, True, {})


def test_a_pack_carries_boards_numbers_and_missions_to_another_owner(owned, tmp_path, monkeypatch):
    run("play", "guns")
    run("pack", "export", pack := tmp_path / "mine.zip")
    mine = {name: path.read_bytes() for name, path in packs.contents().items()}
    monkeypatch.setenv("OPFOR_HOME", str(friend := tmp_path / "friend"))
    assert run("pack", "import", pack).exit_code == 0
    assert {path.as_posix(): raw for path, raw in files_in(friend).items()} == mine
    briefing = run("brief", "guns").stdout
    assert "Crypte dorée. See it with: opfor map show guns-of-gibraltar [yours]" in briefing
    assert "(cp): 7 [yours]" in briefing


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (
            {"pack.toml": "format = 1", "boards/fine.toml": '[board]\ngrid = ".."'} | members
        ).items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"../escape.toml": ""}, "only OpFor's own data files"),
        ({"boards/../../escape.toml": ""}, "only OpFor's own data files"),
        ({"/boards/x.toml": ""}, "only OpFor's own data files"),
        ({"policies/run.py": ""}, "only OpFor's own data files"),
        ({"boards/x.jpg": "<script>"}, "not a JPEG"),
        ({"boards/x.toml": 'board = "../../secret.toml"'}, "must hold its board"),
        ({"boards/x.toml": "#" * (packs.MAX_BYTES + 1)}, "over the limit"),
        ({"boards/x.toml": "[board]\ngrid = 'x'"}, "boards/x.toml: board.grid"),
        ({"layouts/incursion.unstoppable.1.toml": 'board = "absent"'}, "absent.toml: cannot be read"),
        ({"data/incursion.toml": "format = 1"}, "would change your data/incursion.toml"),
        ({"pack.toml": "format = 2"}, "newer OpFor"),
    ],
    ids=range(11),
)
def test_a_bad_pack_is_refused_and_changes_nothing(owned, tmp_path, members, message):
    pack = zipped(tmp_path / "bad.zip", members)
    before = files_in(tmp_path)
    result = run("pack", "import", pack)
    assert (result.exit_code, message in result.stderr, files_in(tmp_path)) == (2, True, before)


def test_replacing_keeps_a_copy(owned, tmp_path):
    old = (owned / "data" / "incursion.toml").read_bytes()
    assert run("pack", "import", zipped(tmp_path / "new.zip", {"data/incursion.toml": ""}), "--replace").exit_code == 0
    assert [path.read_bytes() for path in owned.glob("replaced-*/data/incursion.toml")] == [old]


def test_the_schemas_accept_what_opfor_writes_and_refuse_a_typo(owned):
    known = schemas()
    for folder, name in {
        "boards": "board",
        "layouts": "layout",
        "missions": "mission",
        "data": "incursion-data",
    }.items():
        (path,) = (owned / folder).iterdir()
        validator = jsonschema.Draft202012Validator(known[name])
        validator.validate(document := tomllib.loads(path.read_text(encoding="utf-8")))
        with pytest.raises(jsonschema.ValidationError):
            validator.validate(document | {"typo": 1})


def test_one_board_serves_two_missions_and_a_game_under_way_keeps_its_own(owned):
    run("play", "guns", typed=[""])
    places = {"start": "U7", "generator": "Q3", "generator-room": "P2:R4", "entry-1": "A7"}
    lay_out(find_mission("unstoppable"), 1, my_board("guns", places=places, blocked=[], doors=[]))
    remember(find_mission("guns"), {"rules.cp": 1})
    boards = [hosting.prepare(find_mission(name), Mode.TABLE).boards[0] for name in ("guns", "unstoppable")]
    assert [(board.places["start"], len(board.doors)) for board in boards] == [(("A7",), 4), (("U7",), 0)]
    assert len(list((owned / "boards").iterdir())) == 1
    assert hosting.resume(latest_save()).world.setting("cp") == 7


def test_a_mission_from_data_is_listed_played_and_won(owned):
    assert "incursion/last-train" in [
        mission["id"] for mission in json.loads(run("missions", "incursion", "--json").stdout)
    ]
    totals = json.loads(run("simulate", "last-train", "--games", 3, "--jobs", 1, "--json").stdout)
    assert (totals["unfinished"], totals["turns"]["most"] <= 8) == (0, True)
    escape = Stage("last-train", None, ["sarge ape-sarge Q5 E"]).players_phase().type("exit")
    assert escape.world.result == ("allies", "A trooper has caught the train.")
    assert (
        Stage("last-train", None, ["sarge ape-sarge Q5 E"], values={"turn": 8}).moment("turn end").world.result.winner
        == "germans"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"blitzhund"', '"blitzhunt"', "force 3: unknown type"),
        ("exited = 1", "", "victory 1: give at least one"),
        ("cp = 3", "cpp = 3", "Did you mean 'cp'?"),
        ('"F4:G5"', '"F4"', "2 figures start there"),
    ],
)
def test_a_bad_mission_names_the_place(tmp_path, old, new, message):
    (path := tmp_path / "train.toml").write_text(TRAIN.read_text().replace(old, new))
    assert message in run("pack", "import", path).stderr


def test_a_games_own_dice_can_be_entered_face_by_face():
    assert Field("Red die", "faces", high=3).check("0, 1 1 2") == [0, 1, 1, 2]
    with pytest.raises(InputError, match="from 0 to 3"):
        Field("Red die", "faces", high=3).check([1, 7])


def test_values_entered_at_the_same_moment_are_all_kept():
    mission = find_mission("guns")
    values = {f"type.{kind}.{stat}": 3 for kind in ("corporal", "sturmzombie") for stat in ("ap", "dp")}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: remember(mission, {key: values[key]}), values))
    assert {key: fact.value for key, fact in owner_facts(mission).items()} == values
