"""Playing on from a position, printing a game as one, and starting a mission again."""

import json
import random
import shutil
import tomllib

import pytest

from opfor.app import play_turn
from opfor.app.service import arranging, campaigns, positions, saved_games, setups, sharing
from opfor.app.storage import campaign_files
from opfor.engine import find_mission
from opfor.engine.content.positions import parse_position
from opfor.engine.core import Mode
from opfor.engine.record.following import verify
from opfor.engine.record.replay import frames
from opfor.maps.errors import InputError
from support.armies import squads
from support.effort import some_missions
from support.paths import FROZEN, ROOT
from support.playing import play_on, run

FIGURES = """figure = [
    { id = "grunt-1", type = "ape-grunt", entry = "start" },
    { id = "drohne-1", type = "drohne", at = "R3", facing = "W" },
]"""


def visible(world):
    world = world.seen_by(world.setup.info.player)
    shown = {name: world[tracker] for name, tracker in world.rules.trackers.items() if tracker.label}
    figures = {figure.id: figure for figure in world.figures.values() if figure.name or not figure.gone}
    return shown, figures, world.closed, world.values.get("in-play", ()), world.board.to_dict()


def begin(text, mode=Mode.SCREEN, **how):
    position = parse_position(tomllib.loads(text))
    return saved_games.start(positions.prepare(position, mode), seed=1, position=position, **how)


def started(name, mode=Mode.SCREEN, **how):
    """A game that is past its set-up."""
    mission = find_mission(name) if isinstance(name, str) else name
    game = saved_games.start(setups.prepare(mission, mode, settings=squads(mission), **how), seed=3)
    while not game.world.turn:
        play_on(game.session, 1)
    return game


def set_out(name, keys=""):
    """A position with a mission's figures as they are set up, and no more but some keys."""
    text = arranging.begin(find_mission(name), empty=False).text
    return f'mission = "{name}"\n{keys}\n{text[text.index("[[figure]]") :]}'


@pytest.mark.parametrize("mission", some_missions(3), ids=lambda mission: mission.id)
def test_a_game_is_printed_read_back_and_played_on(mission, tmp_path):
    rng = random.Random(mission.id)
    game = started(mission.played_as(rng.choice(mission.sides)))
    play_on(game.session, rng.randrange(4)).close()
    (path := tmp_path / "position.toml").write_text(text := positions.from_log(game.log), encoding="utf-8")
    assert visible(positions.load_turn(path).world) == visible(game.session.pause.state.world)
    assert not tomllib.loads(text).keys() & {*mission.info.hidden_from[game.side]}

    again = begin(text)
    assert (again.world.turn, again.notices) == (game.world.turn, [])
    assert again.world.figures.keys() == visible(game.session.pause.state.world)[1].keys()
    while again.question and again.world.turn == game.world.turn:  # to the next turn, by the shortest way
        question = again.question
        again.answer(getattr(question, "finish", None) or question.default or question.options[0])
    assert again.world.result or again.world.turn == game.world.turn + 1
    assert verify(again.log) is None
    again.close()


def test_the_turn_is_taken_up_with_no_set_up_reinforcement_or_refill():
    game = begin(f'mission = "guns-of-gibraltar"\nturn = 4\ncp = 1\n{FIGURES}')
    assert (game.world.turn, game.world.values["cp"], list(game.world.figures)) == (4, 1, ["grunt-1", "drohne-1"])
    assert game.question.key == "activate:allies"
    game.answer(game.question.finish)
    play_on(game.session, 1)
    assert game.world.turn == 5
    assert game.world.values["cp"] > 1
    game.undo(), game.undo()
    game.close()
    resumed = saved_games.resume(game.path)
    assert (resumed.world.turn, resumed.world.values["cp"], resumed.notices) == (4, 1, [])
    assert run("replay", game.path, "--verify").exit_code == 0


def test_a_position_plays_to_its_missions_own_victory():
    """The last trooper leaves the second map: four rooms and one man out make the five points."""
    (exit_square, *_) = find_mission("zombie-country").boards[1].places["exit"]
    out = '{ id = "sarge", type = "ape-sarge", gone = "exited" }'
    last = f'{{ id = "grunt-1", type = "ape-grunt", at = "{exit_square}", facing = "N" }}'
    game = begin(f'mission = "zombie-country"\nmap = 2\nturn = 15\nexplored = 4\nfigure = [{out}, {last}]')
    assert (game.world.board.name, game.world.result) == (find_mission("zombie-country").boards[1].name, None)
    game.correct("kill grunt-1")
    assert game.world.result.winner == "allies"


def test_a_table_game_asks_what_its_set_up_would_and_gets_nothing_invented():
    game = begin(set_out("apocalypse"), Mode.TABLE)
    asked = []
    while game.question.key != "hero turn":
        asked.append(game.question.key)
        answer = {"setting:story": "mine", "setting:sin_cards": "no", "objective": "done"}.get(asked[-1], "keep")
        game.answer(game.question.read(answer))
    assert {"setting:story", "setting:sin_cards"} <= {*asked}
    assert not any(game.session.pause.world.values.get(name) for name in ("upgrades", "objectives", "to-kill", "hand"))


def test_hidden_rooms_get_their_stacks_and_stay_secret_in_a_shared_log():
    game = begin(set_out("getting-over-the-rainbow", "turn = 3"))
    whole = game.session.pause.world.values
    assert {room for room, _ in whole["stacks"]} <= {*whole["hidden"]}
    assert whole["stacks"]
    assert '"stacks":[[' not in (shared := sharing.shared(game.log)).lines()
    assert saved_games.resume(saved_games.add(shared)).session.pause.world.values["stacks"]


def test_a_secret_that_a_position_gives_is_not_shared():
    game = begin(set_out("shell-game", 'hans-under = ["marker-b"]'))
    assert game.session.pause.world.values["hans-under"] == ("marker-b",)
    assert "hans-under" not in sharing.shared(game.log).header["position"]
    assert "hans-under" not in positions.from_log(game.log)


def test_an_overseer_phase_under_way_collects_no_second_energy():
    assert begin(set_out("its-a-twister", 'phase = "activate"\nenergy = 0')).world.values["energy"] == 0


def test_a_missions_props_are_laid_out_and_one_that_may_have_moved_is_pointed_out():
    trooper = '{ id = "a1", type = "a1", at = "24.2,39.5", facing = "N" }'
    game = begin(
        f'mission = "dark-mist"\nfigure = [{trooper}, {{ id = "b1", type = "b1", at = "24,4", facing = "S" }}]'
    )
    assert {"console", "comm-tech"} <= game.world.figures.keys()
    assert [figure.id for figure in game.world.in_play("side-b")] == ["b1"]
    assert len(game.notices) == 1
    assert "Comm-Tech" in game.notices[0]


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        (f'{FIGURES}\n[board]\ngrid = "...."\nplaces = {{ start = "A1" }}', "needs these under [board.places]"),
        ('figure = [{ id = "a", type = "ape-grunt", entry = "start" }]', "over at once: Both Drohnes"),
        ("figure = []", "no figure of the Allies"),
        (f'phase = "lunch"\n{FIGURES}', "unknown phase 'lunch'"),
        (f"map = 3\n{FIGURES}", "from 1 to 1"),
        (f'{FIGURES}\n[doors]\nA1-A2 = "open"', "door 'A1-A2'"),
        (f'in_play = [{{ card = "minor-injury", on = "nobody" }}]\n{FIGURES}', "no figure 'nobody'"),
        (f"{FIGURES}\n[notes]\ncards-suffered = [3]", "cards-suffered: each item should be a list of 2"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused_before_a_save_is_made(keys, error, tmp_path):
    (path := tmp_path / "p.toml").write_text(f'mission = "guns-of-gibraltar"\n{keys}')
    result = run("play", path)
    assert (result.exit_code, saved_games.paths()) == (2, [])
    assert error in result.output
    assert "p.toml" in result.output


def test_the_commands_print_a_turn_and_read_it_back(tmp_path):
    log = ROOT / "examples/guns-of-gibraltar.jsonl"
    (path := tmp_path / "turn-3.toml").write_text(run("position", log, "--turn", 3).stdout)
    assert tomllib.loads(path.read_text())["turn"] == 3
    assert any(order["actions"] for order in play_turn(path).orders)
    assert "Turn 3" in run("play", path, "--mode", "screen", "--save", tmp_path / "on.jsonl").stdout
    assert "has no turn 99" in run("position", log, "--turn", 99).output


@pytest.mark.parametrize("log", sorted(FROZEN.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_released_log_is_a_position_too(log):
    assert begin(run("position", log).stdout, Mode.TABLE).question


def test_an_owners_mission_goes_on_from_its_log_when_its_file_has_changed_or_gone(home):
    (home / "missions").mkdir(parents=True)
    file = home / "missions/last-train.toml"
    shutil.copy(ROOT / "examples/missions/last-train.toml", file)
    game = started("last-train")
    play_on(game.session, 3).close()
    header, *entries = game.path.read_text().splitlines(keepends=True)
    released = {key: value for key, value in json.loads(header).items() if key not in ("mission_text", "settings")}
    (early := home / "early.jsonl").write_text("".join([json.dumps(released), "\n", *entries]))
    assert run("resume", early).exit_code == 0

    for spoil in (lambda: file.write_text("game = 'incursion'"), file.unlink):
        spoil()
        assert run("replay", game.path, "--verify").exit_code == 0
        assert run("resume", game.path, typed=["restart"]).exit_code == 0
        assert saved_games.play_on(game.log, game.log.head).question
    assert run("resume", early).exit_code == 2


def test_a_restart_keeps_the_options_and_takes_the_owners_numbers_as_they_now_are(home):
    (home / "data").mkdir(parents=True)
    (numbers := home / "data/incursion.toml").write_text("[type.sturmzombie]\nap = 5\nfortitude = 5")
    setup = setups.prepare(find_mission("blitz").played_as("germans"), Mode.TABLE, settings=["back=3"], real=["dice"])
    old = saved_games.start(setup, policy="random", seed=1)
    numbers.write_text("[type.sturmzombie]\nap = 6")
    new = saved_games.restart(old)
    data, usual = new.world.data, find_mission("blitz").data
    assert (new.side, new.world.setup.mode, new.world.values["real"]) == ("germans", Mode.TABLE, ("dice",))
    assert (new.log.header["policy"], data["rules.back"], data["type.sturmzombie.ap"]) == ("random", 3, 6)
    assert data["type.sturmzombie.fortitude"] == usual["type.sturmzombie.fortitude"]
    assert new.log.header["seed"] != 1
    assert old.path.exists()
    assert new.notices[0] == "The mission starts again. The game that you left is kept."


def test_a_game_from_a_position_restarts_from_it_when_its_file_is_gone(tmp_path):
    (path := tmp_path / "p.toml").write_text(f'mission = "guns-of-gibraltar"\nturn = 4\ncp = 1\n{FIGURES}')
    run("play", path, typed=["set cp 5"])
    path.unlink()
    assert "The game that you left is kept" in run("resume", typed=["restart", "set cp 2", "undo"]).stdout
    assert (len({*saved_games.paths()}), saved_games.resume().world.values["cp"]) == (2, 1)


@pytest.mark.parametrize(
    ("ending", "record"), [("", [None]), ("concede", [False, None]), ("result operatives", [None])]
)
def test_a_campaign_follows_a_restart(ending, record):
    campaign = campaign_files.create()
    old = campaigns.start_mission(campaign.name, first := campaign.choices[0], lambda _: started(first))
    if ending:
        old.correct(ending)
    new = saved_games.restart(old)
    played = campaign_files.load().played
    assert ([attempt.won for attempt in played], campaign_files.log_path(played[-1])) == (record, new.path)


def test_a_figure_that_is_added_by_hand_is_the_missions_own():
    arranged = arranging.begin(mission := find_mission("sisterly-love"), empty=True)
    arranged = arranging.corrected(arranged, f"add gretel {next(iter(mission.boards[0].xy))}")
    assert list(arranged.given.figures) == ["gretel"]
    assert not arranging.corrected(arranged, "remove gretel").given.figures
    with pytest.raises(InputError, match="no result"):
        arranging.corrected(arranged, "concede")


def test_what_has_not_been_set_by_hand_follows_the_round():
    arranged = arranging.begin(find_mission("smash-and-grab"), empty=True)
    assert arranging.corrected(arranged, "set turn 4").whole.values["wave"] == arranged.whole.values["wave"] + 3
    assert arranging.corrected(arranging.corrected(arranged, "set wave 2"), "set turn 4").whole.values["wave"] == 2


def test_the_enemys_orders_leave_the_players_pool_alone():
    arranged = arranging.begin(find_mission("candy-cloud"), empty=True)
    for correction in ("add trooper-a 24,44 N", "add trooper-b 24,4 S", "set orders 7"):
        arranged = arranging.corrected(arranged, correction)
    played, after = arranging.enemy_turn(arranged, "standard", 1)
    assert (played.after.values["orders"] < 2, after.whole.values["orders"]) == (True, 7)


@pytest.mark.parametrize("name", ["no-more-noise", "let-the-mecha-in"])
def test_infiltration_is_finished_and_gives_the_cp_back(name):
    game = saved_games.start(setups.prepare(find_mission(name)), seed=3)
    while not game.session.pause.world.values.get("cp-set-aside"):
        question = game.question
        commandos = [option for option in question.options if "commando" in option.args]
        game.answer(commandos[0]) if commandos else play_on(game.session, 1)
    again = begin(positions.from_log(game.log))
    held = dict(game.session.pause.world.values["cp-set-aside"])["cp"]
    assert (again.world.values["cp"], again.question.key) == (0, "activate:allies")
    again.answer(again.question.finish)
    counts = [frame.world.values["cp"] for frame in frames(again.log)]
    assert (again.world.turn, next(filter(None, counts))) == (1, held)


def test_a_truck_that_is_still_to_arrive_drives_in_to_its_checkpoint():
    game = begin(set_out("its-not-delivery", "turn = 2"))
    while game.question.key != "operations":
        game.answer(game.question.default)
    assert game.world.figures["truck"].at in game.world.place("checkpoint")
