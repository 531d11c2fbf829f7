import json
import re
import sys
import tomllib
import zipfile

import jsonschema
import pytest

from opfor.app.service import saved_games, setups
from opfor.app.storage import packs
from opfor.app.storage.layouts import lay_out
from opfor.app.storage.numbers import remember
from opfor.app.storage.saves import latest_save
from opfor.app.storage.schemas import schemas
from opfor.engine import find_mission
from opfor.engine.core import Mode
from opfor.engine.core.data import Field
from opfor.maps import InputError
from opfor.maps.formats.grid import from_dict
from support.paths import EXAMPLES
from support.playing import run
from support.stage import Stage

TRAIN = EXAMPLES / "missions" / "last-train.toml"
BOARD = '[board]\ngrid = "..."\n'
TREE = '[[tree]]\nfor = "any"\n[[tree.branch]]\nname = "Wait"\ndo = "hold"\n'


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def my_board(mission, name="Crypte dorée", **changes):
    return from_dict(find_mission(mission).boards[0].to_dict() | {"name": name} | changes)


@pytest.fixture
def owned(home):
    lay_out(find_mission("guns"), 1, my_board("guns"))
    remember(find_mission("guns"), {"rules.cp": 7, "card.booby-trap.effects": [{"do": "heal", "wounds": 1}]})
    run("pack", "import", TRAIN)
    return home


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


def rezipped(pack, rename, extras):
    """The pack as it is after being unzipped and zipped again. Its names are UTF-8, and not marked as such."""

    class Unmarked(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):  # noqa: N802
            return self.filename.encode(), self.flag_bits

    with zipfile.ZipFile(pack) as old:
        members = {rename(name): old.read(name) for name in old.namelist()} | dict.fromkeys(extras, b"\0\5")
    with zipfile.ZipFile(pack, "w") as new:
        for name, raw in members.items():
            new.writestr(Unmarked(name), raw)


@pytest.mark.parametrize(
    ("rename", "extras"),
    [
        (lambda name: f"mine/{name}", ["mine/", "mine/.DS_Store", "__MACOSX/mine/._pack.toml", "mine/boards/._x.toml"]),
        (lambda name: f"Downloads/mine (1)/{name}".replace("/", "\\"), ["Downloads\\", "Downloads\\desktop.ini"]),
        (lambda name: f"./{name}", ["./boards/Thumbs.db", ".DS_Store"]),
    ],
    ids=["finder", "explorer", "in place"],
)
def test_a_pack_that_was_zipped_again_reads_the_same(owned, tmp_path, monkeypatch, rename, extras):
    (owned / "boards" / "地下室.toml").write_text(BOARD)
    run("pack", "export", pack := tmp_path / "mine.zip")
    mine = {name: path.read_bytes() for name, path in packs.contents().items()}
    rezipped(pack, rename, extras)
    monkeypatch.setenv("OPFOR_HOME", str(friend := tmp_path / "friend"))
    run("pack", "import", pack)
    assert {path.as_posix(): raw for path, raw in files_in(friend).items()} == mine


@pytest.mark.skipif(sys.platform != "linux", reason="other systems cannot hold files with these names")
def test_every_file_arrives_whatever_its_name_and_under_one_that_any_system_allows(home, tmp_path, monkeypatch):
    names = {
        "Bob's hunters (1)": "Bob's hunters (1)",
        "🎲": "🎲",
        "CON": "con_",
        'The "last": a\\b?': "the-last-a-b",
        "hunters": "hunters",
        "Hunters": "Hunters-2",
        "cafe\u0301": "cafe\u0301",
        "caf\xe9": "caf\xe9-2",
    }
    (home / "policies").mkdir(parents=True)
    for number, name in enumerate(names):
        (home / "policies" / f"{name}.toml").write_text(f"# {number}\n{TREE}")
    run("pack", "export", pack := tmp_path / "mine.zip")
    assert "You already have all of it" in run("pack", "import", pack).stdout
    monkeypatch.setenv("OPFOR_HOME", str(friend := tmp_path / "friend"))
    run("pack", "import", pack)
    arrived = {path.stem: int(path.read_text().split()[1]) for path in (friend / "policies").iterdir()}
    assert arrived == {name: number for number, name in enumerate(names.values())}


def test_a_tree_that_names_no_mission_may_be_for_any_game(home, tmp_path):
    run("policies", "new", path := home / "policies" / "overseer.toml", "--mission", "falling-house")
    path.write_text(re.sub(r"(?m)^mission = .*", "", path.read_text(encoding="utf-8")), encoding="utf-8")
    assert packs.survey() == (["policies/overseer.toml"], [], [])


def test_an_export_names_what_it_leaves_out_and_the_rest_imports(owned, tmp_path, monkeypatch):
    sound = set(packs.contents())
    bad = {
        "boards/cut.toml": "[board",
        "boards/pointer.toml": 'board = "crypte-doree.toml"',
        "layouts/incursion.unstoppable.1.toml": 'board = "cut"',
        "layouts/incursion.removed.1.toml": 'board = "crypte-doree"',
        "data/level7 copy.toml": "",
        "missions/code.py": "",
    }
    for name, text in bad.items():
        (owned / name).write_text(text)
    result = run("pack", "export", pack := tmp_path / "mine.zip")
    assert {line.split(": ")[1] for line in result.stderr.splitlines()} == set(bad)
    monkeypatch.setenv("OPFOR_HOME", str(tmp_path / "friend"))
    run("pack", "import", pack)
    assert set(packs.contents()) == sound


def test_export_and_import_have_the_same_limit(home, tmp_path, monkeypatch):
    pack = tmp_path / "mine.zip"
    assert "nothing to pack" in run("pack", "export", pack).stderr
    assert not pack.exists()
    (home / "boards").mkdir(parents=True)
    for number in range(packs.MAX_FILES + 1):
        (home / "boards" / f"{number}.toml").write_text(BOARD)
    assert "over the limit of 500 files" in run("pack", "export", pack).stderr
    (home / "boards" / "0.toml").unlink()
    run("pack", "export", pack)
    assert len(packs.unpack(pack.read_bytes())) == 500


def test_a_clash_names_the_owners_files_however_they_are_spelt(owned, tmp_path):
    mine = (owned / "boards" / "crypte-doree.toml").read_text(encoding="utf-8")
    pack = zipped(tmp_path / "new.zip", {"boards/Crypte Dorée.toml": f"#\n{mine}", "data/Incursion.toml": ""})
    with pytest.raises(packs.PackClash) as clash:
        packs.import_file(pack.read_bytes())
    assert "your boards/crypte-doree.toml, data/incursion.toml." in str(clash.value)


def test_an_import_that_fails_halfway_puts_everything_back(owned, tmp_path):
    (owned / "policies").write_text("a file where the folder should be")
    pack = zipped(tmp_path / "new.zip", {"data/incursion.toml": "", "policies/mine.toml": TREE})
    before = files_in(tmp_path)
    assert "is not a folder" in run("pack", "import", pack, "--replace").stderr
    assert files_in(tmp_path) == before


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
    boards = [setups.prepare(find_mission(name), Mode.TABLE).boards[0] for name in ("guns", "unstoppable")]
    assert [(board.places["start"], len(board.doors)) for board in boards] == [(("A7",), 4), (("U7",), 0)]
    assert len(list((owned / "boards").iterdir())) == 1
    assert saved_games.resume(latest_save()).world.setting("cp") == 7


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
