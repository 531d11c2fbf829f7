"""The one test that every mission passes."""

import os
import tomllib
import warnings
from pathlib import Path

import networkx as nx
import pytest

from opfor.ai import Policy
from opfor.ai.loading import seat_for
from opfor.ai.policy import RandomPolicy
from opfor.app.service import saved_games
from opfor.app.simulation.simulator import OPPONENT_WIN, PLAYER_WIN, play_game
from opfor.engine.content.board_checks import faults
from opfor.engine.content.catalogue import missions
from opfor.engine.core import Mode
from opfor.engine.record.following import verify
from opfor.engine.record.reading import parse_log, read_log
from opfor.engine.record.replay import frames
from support.armies import squad
from support.effort import FULL, set_up, some_missions
from support.playing import first_inputs, play_on, run, snapshot
from support.truth import untruths

SECRETIVE = squad("1-1-10", "1-1-6", "1-1-2", "croc man", "akalis", "zulu-cobra")
MOST_INPUTS = 1500
"""A game that goes round in a circle must fail, and not hang."""
WINNING_SEEDS = tomllib.loads((Path(__file__).parent / "winning-seeds.toml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module", params=missions(), ids=lambda mission: mission.name)
def mission(request):
    """As a fixture it keeps a mission's tests together, so that they share what is cached for its boards."""
    return request.param


@pytest.fixture(scope="module")
def winners(mission):
    """The sides that have won one of its games so far."""
    return set()


@pytest.fixture
def in_the_share(mission):
    """The suite runs the costlier tests on every fourth mission, and on fewer of those with army lists."""
    if mission not in some_missions(8 if mission.game.armies else 4):
        pytest.skip("runs with OPFOR_FULL=1")


@pytest.fixture
def unless_it_is_slow(mission, request):
    """A game with army lists takes seconds, so the suite runs these on a share of its missions too."""
    if "army" in mission.data.rules:
        request.getfixturevalue("in_the_share")


def seats(mission, policy="standard", player="standard"):
    info = mission.info
    return {
        info.opponent: seat_for(policy, mission, info.opponent),
        info.player: seat_for(player, mission, info.player),
    }


@pytest.mark.usefixtures("in_the_share")
@pytest.mark.parametrize("mode", [Mode.TABLE, *[Mode.SCREEN] * FULL])
def test_a_game_ends_in_a_result_and_stopping_or_undoing_changes_nothing(mission, mode, winners, tmp_path):
    """At the table the player has real dice and cards, and the second side if there is a choice."""
    path, mission = tmp_path / "game.jsonl", mission.played_as(mission.sides[-(mode is Mode.TABLE)])
    session = saved_games.start(
        set_up(mission, mode, real=("dice", "cards") * (mode is Mode.TABLE)), seed=2, path=path
    ).session
    for inputs in (23, 7, 1, 41) if FULL else (12,):
        before = snapshot(play_on(session, inputs, seed=inputs))
        session.undo()
        session.close()
        session = saved_games.resume(path).session
        session.redo()
        assert (snapshot(session), session.notices) == (before, [])
    is_whole = FULL or (
        not mission.game.armies and mission.id in {one.id for one in some_missions(8)}
    )  # the next test ends a game of each
    play_on(session, MOST_INPUTS if is_whole else 8).close()
    if is_whole:
        winners.add(session.world.result.winner)
    log = read_log(path).log
    assert verify(log) is None
    assert untruths(log) == []
    assert list(frames(log))[-1].world.figures == session.pause.state.world.figures


@pytest.mark.usefixtures("unless_it_is_slow")
@pytest.mark.parametrize("outcome", [PLAYER_WIN, OPPONENT_WIN])
def test_each_side_wins_a_seeded_game(mission, outcome, winners, request):
    """The seed that is known to do it goes first. If it no longer does, a warning gives a new one."""
    if outcome == PLAYER_WIN or mission not in some_missions(2):
        request.getfixturevalue("in_the_share")
    index, setup = int(outcome == OPPONENT_WIN), set_up(mission)
    if mission.name == "fleeting-alliance":  # where two small squads both lose
        setup = mission.setup()
    side, known = (setup.info.player, setup.info.opponent)[index], WINNING_SEEDS.get(mission.name, [0, 0])[index]
    for seed in known, *range(60):
        if side not in winners and play_game(setup, seats(mission), seed).outcome == outcome:
            winners.add(side)
            if seed != known:
                warnings.warn(f"in winning-seeds.toml, {mission.name} now needs {seed} for {side}", stacklevel=1)
    assert side in winners


@pytest.mark.usefixtures("in_the_share")
def test_every_option_is_legal_and_no_secret_reaches_a_view(mission):
    class Auditor(Policy):
        def choose(self, view, question):
            for option in question.options[:: 1 if FULL else 1 + len(question.options) // 5]:
                question.check(option)
            assert [name for name in view.world.values if name.startswith("memo:")] in ([], [f"memo:{view.side}"])
            assert all(view.world.setup.info.may_see(view.side, name) for name in view.world.values)
            choice = RandomPolicy().choose(view, question)
            return type(choice)(choice.option, memo=view.side)

    mission.spec.turn_cap, cap = 6 if FULL else 1, mission.spec.turn_cap
    try:
        played = play_game(set_up(mission, lists=SECRETIVE), seats(mission, Auditor(), Auditor()), 1, keep_log=True)
    finally:
        mission.spec.turn_cap = cap
    assert verify(parse_log(played.log.encode()).log) is None


def test_the_bundled_boards_have_every_place_within_reach(mission):
    for number, board in enumerate(mission.boards, 1):
        assert mission.missing_places(board, number) == []
        assert faults(mission, number, board) == []
        floors = 1 + any(place.joins for place in mission.info.places.values())
        assert nx.number_connected_components(board.graph) == floors


def test_the_briefing_marks_the_source_of_every_line(mission):
    lines = [line for line in run("brief", mission.id).stdout.splitlines() if line.startswith("  - ")]
    assert len(lines) > 30
    assert all(line.endswith(("[printed]", "[public]", "[ruling]", "[stand-in]")) for line in lines)


@pytest.mark.usefixtures("unless_it_is_slow")
def test_the_recorded_playthrough_still_reads_the_same(mission, tmp_path):
    """A playthrough is a transcript, whose first line has the options. Set OPFOR_RECORD=1 to rewrite its output.

    If the file has only that line, the standard policy gives the player's inputs for the first few turns.
    """
    path = Path(__file__).parent / mission.game.id / "playthroughs" / f"{mission.name}.txt"
    command, *recorded = path.read_text(encoding="utf-8").splitlines()
    typed = [line[2:] for line in recorded if line.startswith(">")]
    if os.environ.get("OPFOR_RECORD") and not typed:
        run(*command.split()[1:], "--save", tmp_path / "first.jsonl")
        typed = first_inputs(saved_games.resume(tmp_path / "first.jsonl").session)
    result = run(*command.split()[1:], "--save", tmp_path / "game.jsonl", typed=typed)
    transcript = result.stdout.splitlines()[:-1]
    if os.environ.get("OPFOR_RECORD"):
        path.write_text("\n".join([command, *transcript, ""]), encoding="utf-8")
        recorded = transcript
    assert (result.stderr, transcript) == ("", recorded)
