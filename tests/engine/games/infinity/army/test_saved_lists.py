"""Giving lists to a game, keeping them for later ones, and keeping the enemy's private."""

import tomllib
from urllib.parse import quote

import pytest

from opfor.app.service import positions, saved_games, setups, sharing
from opfor.engine import find_mission
from opfor.engine.content.positions import parse_position
from opfor.engine.core import Mode
from opfor.engine.record.following import verify
from opfor.maps.errors import InputError
from support.armies import BAKUNIN, CORREGIDOR, NOMADS, PHALANX, code_of, shown
from support.playing import run

PATROL = code_of("1-1-10 1-1-1", points=150)


def saved():
    return {army["name"]: army["points"] for army in shown(run("army", "--json"))}


def play(*args, typed=()):
    return run("play", "annihilation", "--seed", 1, *args, typed=typed)


def begin(mode=Mode.SCREEN, **settings):
    return saved_games.start(setups.prepare(find_mission("annihilation"), mode, settings=settings), seed=1)


def cards(game, side):
    return list(game.session.pause.world.values[f"roster-{side}"].values())


# Saving


def test_a_list_is_saved_under_a_name_and_never_in_place_of_another(home):
    assert run("army", PHALANX.code, "--save", "Tuesday Night").exit_code == 0
    before = (home / "armies/tuesday-night.toml").read_bytes()
    assert run("army", PHALANX.code, "--save", "tuesday night").exit_code == 0
    for name, error in (("TUESDAY-night", "another list called"), ("Nomads", "is a faction"), (" ", "cannot be blank")):
        result = run("army", BAKUNIN.code, "--save", name)
        assert (result.exit_code, error in result.stderr) == (2, True)
    assert (saved(), (home / "armies/tuesday-night.toml").read_bytes()) == ({"tuesday-night": 200}, before)
    assert shown(run("army", "Tuesday", "Night", "--json"))["faction"] == "steel-phalanx"


def test_a_damaged_list_is_pointed_out_and_hides_no_other(home):
    run("army", PATROL, "--save", "good")
    (home / "armies/bad.toml").write_text("code = ")
    result = run("army")
    assert ("good" in result.stdout, "bad.toml: is not valid TOML" in result.stderr) == (True, True)
    assert "good" in play().stdout


def test_pasted_lists_are_kept_once_each_under_names_that_hide_no_other_list_or_faction():
    play("--army", PATROL, "--enemy-army", code_of("1-1-10", points=150))
    told = play(typed=[f"https://infinityuniverse.com/army/list/{PATROL}", code_of("1-1-10 1-1-2", name="Nomads")])
    assert list(saved()) == ["nomads-2", "patrol-2", "patrol"]
    assert (saved()["patrol"], saved()["patrol-2"]) == (20, 10)
    assert told.stderr.count("is kept for later games") == 1


def test_a_list_that_cannot_be_kept_is_still_played(home):
    home.mkdir()
    (home / "armies").write_text("")
    result = play("--army", PATROL, "--enemy-army", PATROL)
    assert ("holds for this game only" in result.stderr, "fields PanOceania" in result.stdout) == (True, True)


def test_a_pack_carries_the_saved_lists(home, tmp_path):
    run("army", PATROL, "--save", "patrol")
    run("pack", "export", tmp_path / "mine.zip")
    (home / "armies/patrol.toml").unlink()
    assert "Added armies/patrol.toml" in run("pack", "import", tmp_path / "mine.zip").stdout
    assert saved() == {"patrol": 20}


# Giving


def test_the_question_offers_saved_lists_by_name_and_the_log_needs_no_file(home):
    run("army", BAKUNIN.code, "--save", "riot")
    result = play(typed=["help", "options", "not a list", "Riot", "options", "undo", "riot", PATROL, "story"])
    assert "fields Jurisdictional Command of Bakunin" in result.stdout
    assert "no army code and no saved list" in result.stderr
    assert max(len(word) for word in result.output.split() if "/" not in word) <= len(PATROL)
    (home / "armies/riot.toml").unlink()
    assert verify((game := saved_games.resume()).log) is None
    assert sum(card["points"] for card in cards(game, "a")) == 300


def test_a_long_link_gets_through_the_prompt_and_the_option():
    link = f"https://infinityuniverse.com/army/list/{quote(PATROL)}?from={'x' * 9000}"
    assert play("--army", link, typed=[link]).stdout.count("fields PanOceania") == 2


def test_the_command_line_reads_a_file_and_a_setting_never_does(tmp_path):
    (path := tmp_path / "watch.toml").write_text('[[trooper]]\nname = "Dock Guard"\npoints = 12')
    assert "Dock Guard" in run("brief", "annihilation", "--army", path).stdout
    with pytest.raises(InputError, match="army: that "):
        begin(army=str(path))


def test_each_list_goes_to_its_own_side_and_a_restart_keeps_them():
    setup = setups.prepare(
        find_mission("annihilation").played_as("b"), settings={"army": PATROL, "enemy_army": NOMADS.code}
    )
    game = saved_games.restart(saved_games.start(setup, seed=1))
    assert [game.world.values[f"faction-{side}"] for side in "ab"] == ["nomads", "panoceania"]


def test_a_faction_is_built_to_the_points_of_the_other_list():
    game = begin(army=PHALANX.code, enemy_army="Yu Jing")
    assert (game.world.values["faction-b"], game.world.values["limit-b"]) == ("yu-jing", 200)
    assert 180 <= sum(card.get("points", 0) for card in cards(game, "b")) <= 200


def test_simulate_takes_both_lists():
    report = shown(
        run("simulate", "annihilation", "--games", 1, "--jobs", 1, "--json", "--army", PATROL, "--enemy-army", PATROL)
    )
    assert (report["games"], report["unfinished"], saved()) == (1, 0, {})


def test_a_game_asks_what_each_unknown_entry_is_like():
    assert "lacks the entry 1896-1-9" in run("brief", "annihilation", "--army", CORREGIDOR.code).stdout
    game = begin(army=CORREGIDOR.code, enemy_army=PATROL)
    for entry, typed in (("1896-1-9", "alguacil bs=13 name=Newcomer"), ("", "none"), ("", "")):
        assert entry in game.question.prompt
        game.answer(game.question.read(typed))
    own = {card["name"]: card for card in cards(game, "a")}
    assert (own["Newcomer"]["bs"], own["Newcomer"]["weapons"]) == (13, "Combi Rifle, Pistol, CC Weapon")
    assert sum(card.get("points", 0) for card in cards(game, "a")) == CORREGIDOR.points + 10


@pytest.mark.parametrize(
    ("args", "error"),
    [
        (("brief", "zombie-country", "--army", "nomads"), "Incursion has no army lists"),
        (("play", "annihilation", "--enemy-army", PATROL[:-9]), "enemy army: that army code is garbled"),
        (("simulate", "annihilation", "--army", "gone.txt"), "gone.txt: cannot be read"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused_before_a_game_starts(args, error):
    result = run(*args)
    assert (result.exit_code, error in result.stderr, saved_games.paths()) == (2, True, [])


# Private Information


def secretive(tmp_path, name):
    path = tmp_path / f"{name}.toml"
    path.write_text(
        f"""faction = "ariadna"
        points = 150
        trooper = [
            {{ name = "Officer", points = 47, skills = "Lieutenant" }},
            {{ name = "{name} Scout", points = 31, skills = "Camouflage, Mimetism (-3)" }},
            {{ name = "{name} Jumper", points = 29, skills = "Parachutist" }},
            {{ name = "{name} Sniper", points = 37, skills = "Hidden Deployment, Camouflage, Mimetism (-6)" }},
        ]"""
    )
    return path


def deployed(tmp_path):
    play("--mode", "screen", "--army", secretive(tmp_path, "Own"), "--enemy-army", secretive(tmp_path, "Secret"))
    game = saved_games.resume()
    while game.question.key != "order":
        question = game.question
        game.answer(question.default or getattr(question, "finish", None) or question.options[0])
    return game


def test_nothing_of_a_game_under_way_shows_what_is_private_in_the_enemys_list(tmp_path):
    (game := deployed(tmp_path)).close()
    private = [card["name"] for card in cards(game, "b") if card.get("waiting")]
    assert "Secret Jumper" in private
    run("replay", game.path, "--share", tmp_path / "shared.jsonl", "--html", tmp_path / "game.html")
    texts = {
        "brief": run("brief", "annihilation", "--enemy-army", tmp_path / "Secret.toml").stdout,
        "terminal": run("resume", typed=["brief", "status", "story", "secrets", "options", "why", "help"]).output,
        "position": run("position", game.path).stdout,
        "replay": run("replay", game.path).stdout + run("replay", game.path, "--json").stdout,
        "shared": (tmp_path / "shared.jsonl").read_text(),
        "page": (tmp_path / "game.html").read_text(encoding="utf-8"),
    }
    assert [(where, name) for where, text in texts.items() for name in private if name in text] == []
    assert "Own Jumper" in texts["terminal"]
    enemies = [figure for figure in tomllib.loads(texts["position"])["figure"] if figure["id"].startswith("b")]
    assert [figure for figure in enemies if "points" in figure or "Lieutenant" in figure["skills"]] == []


def test_the_enemys_code_is_in_no_briefing_and_no_shared_log():
    assert PHALANX.code[:30] not in run("brief", "annihilation", "--enemy-army", PHALANX.code).stdout
    by_setting, by_answer = begin(army=PATROL, enemy_army=PHALANX.code), begin(Mode.TABLE, army=PATROL)
    by_answer.answer(answer := by_answer.question.read(PHALANX.code))
    for game in (by_setting, by_answer):
        text = sharing.shared(game.log).lines()
        assert (PHALANX.code[:30] in text, answer.args[0] in text) == (False, False)


def test_an_illegal_list_is_played_with_a_warning_that_names_none_of_the_enemys_troopers():
    guards = code_of("9-1-3 9-1-3", points=100)
    own, _, enemys = play("--army", guards, "--enemy-army", guards).stdout.partition("Side A fields")
    assert "Side A's list is illegal. It has 2 of Swiss Guard" in own
    assert ("Side B's list is illegal. It costs 120 points" in enemys, "Swiss" in enemys) == (True, False)


def test_a_position_keeps_the_players_own_markers_and_reserves(tmp_path):
    game = deployed(tmp_path)
    position = parse_position(tomllib.loads(text := positions.from_log(game.log)))
    again = saved_games.start(positions.prepare(position, Mode.SCREEN), seed=1, position=position)
    assert (again.world.figures, cards(again, "a")) == (game.world.figures, cards(game, "a"))
    assert tomllib.loads(positions.from_log(again.log)) == tomllib.loads(text)


def test_a_positions_figure_may_name_a_profile_and_a_markers_stays_private():
    text = """mission = "annihilation"
    figure = [
        { id = "a1", profile = "fusilier hmg", at = "24,44", facing = "N", bs = 13 },
        { id = "b1", profile = "zero", at = "24,4", facing = "S", marker = true },
    ]"""
    world = positions.lay_out(
        position := parse_position(tomllib.loads(text)), positions.prepare(position, Mode.SCREEN)
    )[0]
    gunner, marker = (world.seen_by("side-a").figures[name] for name in ("a1", "b1"))
    assert (gunner.name, gunner.stats["bs"], gunner.stats["weapons"][:17]) == ("Fusilier A1", 13, "Heavy Machine Gun")
    assert (marker.name, "weapons" in marker.stats) == ("Camouflage Marker B1", False)
    assert world.values["roster-b"]["b1"]["name"] == "Zero"
    with pytest.raises(InputError, match=r"figure 2 \(b1\): profile: no profile fits 'wombat'"):
        parse_position(tomllib.loads(text.replace("zero", "wombat")))
