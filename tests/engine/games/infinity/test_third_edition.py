"""What was stored under the third edition opens whole. The logs in third-edition/ are never regenerated."""

import gzip
import json
import tomllib
from pathlib import Path

import pytest

from opfor.app import play_turn
from opfor.app.service import positions, saved_games, setups
from opfor.app.storage import numbers
from opfor.engine import find_mission
from opfor.engine.content.positions import parse_position
from opfor.engine.core import Mode
from opfor.engine.games.infinity.rules import core
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import frames
from support import quick
from support.armies import shown
from support.playing import play_on, run, snapshot

LOGS = Path(__file__).parent / "third-edition"
NUMBERS = """format = 1
# My own lists
[type.a1]
name = "Captain"
points = 38
BS = "13"
weapon = "Own 1"
irregular = "yes"

[type.Sniper]
mimetism = 6

[type.a10]
points = 0

[weapon.own-1]
name = "Carbine (Mk 2)"
limits = [8, 24, 48]
mods = "0, 3, -3"
damage = 14
burst = 4
ammunition = "AP"

[weapon.hmg]
damage = 16

[rules]
zone_of_control = 7

[mission.dark-mist.type.a1]
wip = 15

[mission.candy-cloud.rules]
mine_damage = 14

[mission.fleeting-alliance.type.security-remote]
weapon = "own-1"
visor = false
"""
CARBINE = "Carbine Mk 2 [B4 PS6 AP 8:+0 24:+3 48:-3]"


@pytest.fixture
def owners_file(home):
    (path := home / "data/infinity.toml").parent.mkdir(parents=True)
    path.write_text(NUMBERS)
    return path


def stopped(tmp_path, name, key="", turn=0):
    """A log as it was when the player was first asked something in a round, or else the whole of it."""
    header, *lines = gzip.decompress((LOGS / f"{name}.jsonl.gz").read_bytes()).decode().splitlines(keepends=True)
    kept, now = [], 0
    for line in lines:
        now = (entry := json.loads(line)).get("changes", {}).get("values", {}).get("turn", now)
        if key and now == turn and entry.get("by") == "player" and entry["key"].startswith(key):
            break
        kept.append(line)
    assert not key or len(kept) < len(lines)
    (path := tmp_path / "game.jsonl").write_text("".join([header, *kept]), newline="")
    return path


def troopers(world):
    return {name: figure for name, figure in world.figures.items() if figure.side in core.SIDES and figure.at}


# Logs


def test_a_finished_game_replays_whole(tmp_path):
    told = shown(run("replay", path := stopped(tmp_path, "candy-cloud"), "--json"))
    assert (told["winner"], [len(turn["passages"]) for turn in told["story"]]) == ("side-b", [45, 15, 6])
    assert "The game is over" in run("resume", path).stdout
    assert "The third round is over" in run("replay", stopped(tmp_path, "quick-flee-or-die")).stdout


@pytest.mark.parametrize(
    ("name", "key", "turn", "asked"),
    [
        ("candy-cloud", "deploy", 0, "deploy"),
        ("candy-cloud", "datatracker", 0, "datatracker:side-a"),
        ("candy-cloud", "second skill", 1, "order"),
        ("candy-cloud", "aro", 2, "new edition"),
        ("quick-flee-or-die", "initiative", 0, "initiative"),
        ("quick-flee-or-die", "reports", 2, "reports"),
    ],
)
def test_an_unfinished_game_goes_on_from_its_last_board(name, key, turn, asked, tmp_path):
    *_, last = frames(read_log(path := stopped(tmp_path, name, key, turn)).log)
    session = saved_games.resume(path).session
    assert (session.world.turn, session.question.key) == (turn, asked)
    assert troopers(session.world).items() >= troopers(last.world).items()
    (quick.play_on if "quick" in name else play_on)(session, 3)
    before = snapshot(session)
    session.close()
    assert snapshot(saved_games.resume(path).session) == before


def test_a_game_goes_on_to_its_end_with_its_slots_and_mines_in_n5s_terms(tmp_path):
    game = saved_games.resume(stopped(tmp_path, "candy-cloud", "order", 2))
    gunner, mine = (core.profile(game.world, game.world.figures[name]) for name in ("a2", "east-mine"))
    assert (gunner.bs, gunner.w, gunner.ranged[0].name, gunner.ranged[0].ps) == (14, 2, "Heavy Machine Gun", 5)
    assert (mine.weapons[0].ps, game.world.values["tokens-a"]) == (7, 4)
    assert play_on(game.session).world.result
    assert saved_games.restart(game).question.key == "army.side-a"


# The owner's numbers


def test_the_owners_slots_are_saved_lists_with_nothing_lost(owners_file):
    assert [army["name"] for army in shown(run("army", "--json"))] == ["my-side-a", "my-side-b"]
    army, text = shown(run("army", "my-side-a", "--json")), run("army", "my-side-a").stdout
    assert (army["points"], len(army["groups"][0])) == (300 + 8 - 46, 9)
    assert "Captain: 38 points" in text
    assert f"BS 13 PH 11 WIP 14 ARM 2 BTS 0 VITA 1 S 2. Irregular. {CARBINE}, CC Weapon. Lieutenant." in text
    assert "HMG [B4 PS4 N 8:-3 16:+0 32:+3 48:-3]" in text
    assert "Sniper Rifle, CC Weapon. Mimetism (-6)." in text
    run("army", "my-side-a", "--save", "copy")
    assert run("army", "copy").stdout.splitlines()[2:] == text.splitlines()[2:]
    assert owners_file.read_text() == NUMBERS


def test_a_game_fields_the_side_that_the_owner_entered_with_its_missions_numbers(owners_file):
    game = saved_games.start(setups.prepare(find_mission("dark-mist"), Mode.TABLE), seed=1)
    assert game.question.key == "army.side-b"
    game.answer(game.question.read("my-side-b"))
    captain = game.session.pause.world.values["roster-a"]["a1"]
    assert (captain["name"], captain["wip"], game.world.setting("zone_of_control")) == ("Captain", 15, 7)


def test_the_owners_neutrals_keep_their_numbers(owners_file):
    assert setups.prepare(find_mission("candy-cloud")).data["rules.mine_ps"] == 6
    remote = setups.prepare(find_mission("fleeting-alliance")).data.stats["security-remote"]
    assert (remote["weapons"], remote["skills"]) == (f"{CARBINE}, PARA CC Weapon", "Total Reaction")


def test_a_later_change_to_the_owners_file_leaves_the_slots_as_they_were_written(owners_file):
    before = run("army", "my-side-a").stdout
    numbers.remember(find_mission("candy-cloud"), {"rules.mine_ps": 3, "type.civilian.ph": 12})
    assert "this game only" not in run("play", "annihilation", typed=["set zone_of_control 9"]).stderr
    data = setups.prepare(find_mission("candy-cloud")).data
    assert (data["rules.mine_ps"], data["type.civilian.ph"], data["rules.zone_of_control"]) == (3, 12, 9)
    assert (run("army", "my-side-a").stdout, "# My own lists" in owners_file.read_text()) == (before, True)


def test_a_pack_carries_the_owners_slots(owners_file, tmp_path):
    before = run("army", "my-side-a").stdout
    assert "Left out" not in run("pack", "export", tmp_path / "mine.zip").output
    owners_file.unlink()
    run("pack", "import", tmp_path / "mine.zip")
    assert run("army", "my-side-a").stdout == before


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [('BS = "13"', 'bs = "good"', "type.a1.bs"), ("[weapon.hmg]", "[weapon.hgm]", "unknown weapon 'hgm'")],
)
def test_a_slip_in_the_owners_file_is_named(old, new, error, owners_file):
    owners_file.write_text(NUMBERS.replace(old, new))
    result = run("brief", "dark-mist")
    assert (result.exit_code, "infinity.toml" in result.stderr, error in result.stderr) == (2, True, True)


# Positions and missions

POSITION = """mission = "candy-cloud"
orders = 3
figure = [
    { id = "a1", type = "a1", at = "24,40", facing = "N" },
    { id = "b2", type = "Heavy Gunner", at = "24,30", facing = "S", bs = 15, mimetism = 3, weapon = "own-2" },
    { id = "west-mine", type = "mine", at = "12,24", discovered = true },
    { id = "east-mine", type = "mine", at = "36,24" },
]
[rules]
mine_damage = 15
[numbers.type.b2]
arm = 5
[numbers.weapon.own-2]
damage = 12
"""


def test_a_position_with_slots_has_its_own_numbers_over_the_owners(owners_file, tmp_path):
    position = parse_position(tomllib.loads(POSITION))
    world = positions.lay_out(position, positions.prepare(position, Mode.SCREEN))[0]
    captain, gunner = (core.profile(world, world.figures[name]) for name in ("a1", "b2"))
    assert (world.figures["a1"].name, captain.ranged[0].ps, captain.card["points"]) == ("Captain A1", 6, 38)
    assert (gunner.bs, gunner.arm, gunner["mimetism"], gunner.ranged[0].ps) == (15, 5, 3, 8)
    assert [core.is_marker(world.figures[f"{side}-mine"]) for side in ("west", "east")] == [False, True]
    assert world.setting("mine_ps") == 5
    (path := tmp_path / "position.toml").write_text(POSITION)
    assert [order["figure"] for order in play_turn(path).orders if order["actions"]] == ["b2"]


def test_an_owners_mission_fields_the_slots_that_it_names(owners_file, home):
    (home / "missions").mkdir()
    (home / "missions/duel.toml").write_text(
        """game = "infinity"
        title = "Duel"
        goal = "Win."
        force = [{ type = "a1", entry = "start" }, { type = "Veteran", copies = 2, entry = "entry-1" }]
        victory = [{ winner = "side-a", none_left = "b9", why = "Won." }]"""
    )
    game = saved_games.start(setups.prepare(find_mission("duel")), seed=1)
    while not game.world.turn:
        play_on(game.session, 1)
    assert sorted(figure.name for figure in troopers(game.world).values()) == ["Captain A1", "Veteran B1", "Veteran B2"]
    assert CARBINE in game.world.figures["a1"].stats["weapons"]
    game.correct("kill b1")
    assert not game.world.result
    game.correct("kill b2")
    assert game.world.result.winner == "side-a"
