"""Neither side learns what the other hides, or what the dice will show."""

import json
import re

import pytest

from opfor.ai import Policy
from opfor.ai.loading import seat_for
from opfor.ai.playbook import look_ahead, standard_policy
from opfor.ai.seats import Seats
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.web import instructions
from opfor.app.web.open_games import OpenGame
from opfor.engine import find_mission
from opfor.engine.core import Mode, World
from opfor.engine.record.log import Log
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import frames
from opfor.engine.record.session import Session
from support.level7 import HALL, LANE, M1, M2, M3, M5, MISSIONS, Stage, squad
from support.playing import run, view_of

SECRET = re.compile(r"armed.response|jammed|locked.door|short.circuit|passkey.[abc] door|cronos-card|stack-\d", re.I)


def set_up(name, seed, dice=None, policy="standard"):
    """A game at the table, at the commandos' first turn. `seed` is the overseer's."""
    mission = find_mission(name)
    seats = Seats({"overseer": seat_for(policy, mission, "overseer")}, seed)
    session = Session(Log.new(mission.setup(Mode.TABLE, stand_ins=True), seed if dice is None else dice), seats)
    while session.question.key != "turns":
        session.answer(session.question.default)
    return session


def changed(state, **values):
    world = state.world
    return state._replace(world=World(world.setup, world.data, world.figures, world.values | values, world.closed))


def known(view):
    return dict(view.world.figures), view.world.values, view.world.closed


@pytest.mark.parametrize("name", MISSIONS)
def test_the_hidden_set_up_differs_between_seeds(name):
    values = [set_up(name, seed).pause.world.values for seed in range(3)]
    assert len({value["stacks"] for value in values}) == 3
    assert name == M5 or len({value["door-markers"] for value in values}) == 3


@pytest.mark.parametrize("name", MISSIONS)
def test_nothing_hidden_reaches_the_terminal_the_page_or_a_replay(name, tmp_path):
    path = tmp_path / "game.jsonl"
    typed = ["", "", *[""] * (name == M5), "status", "story", "why", "options", "set stacks none"]
    shown = run("play", name, "--box", "stand-ins", "--seed", 1, "--save", path, typed=typed).output
    assert "Commando Phase" in shown
    session = set_up(name, 1)
    state, other = (OpenGame(GameInPlay(one)).state() for one in (session, set_up(name, 2)))
    labels = [[tracker.pop("labels", None) for tracker in one["fix"]["trackers"]] for one in (state, other)]
    assert labels[0] == labels[1]  # they name all that a counter may hold
    page = json.dumps([state, instructions.replay(session.log)])
    assert not SECRET.search(shown + run("replay", path).output + page)
    for frame in frames(read_log(path).log):
        assert {"stacks", "door-markers", "markers-in-hand"}.isdisjoint(frame.world.values)
        assert not SECRET.search(str(frame.events))


def test_the_reasons_do_not_say_which_stack_holds_cronos():
    session = set_up(M5, 1)
    session.answer(session.question.read("end"))
    session.answer(session.question.default)
    seen = str([frame.events for frame in frames(session.log)])
    assert "A room stack comes" in seen
    assert not re.search(r"cronos|send ", seen, re.I)


@pytest.mark.parametrize("name", MISSIONS)
def test_the_commandos_view_options_choice_and_forks_do_not_depend_on_the_overseers_secrets(name):
    state, other = set_up(name, 1).pause.state, set_up(name, 2).pause.world.values
    twin = changed(state, stacks=other["stacks"], **{"door-markers": other.get("door-markers", ())})
    assert twin.world.values != state.world.values
    seen = []
    for one in state, twin:
        view = view_of(one, "commandos", "", one.world)
        question = type(view.fork().question)(one.world)
        choice = standard_policy(find_mission(name), "commandos").choose(view, question)
        seen.append((known(view), question.prompt, question.options, choice, view.fork().world.values))
    assert seen[0] == seen[1]


def overseers(name):
    mission = find_mission(name)
    easy = seat_for("easy", mission, "overseer").policy
    return easy, standard_policy(mission, "overseer"), look_ahead(mission, "overseer", budget=8)


def decisions(stage, policies):
    view = view_of(stage.state, "overseer", "", stage.world)
    return known(view), stage.question.options, [policy.choose(view, stage.question) for policy in policies]


def test_a_dodge_does_not_depend_on_what_the_player_has_reported():
    seen = []
    for outcome in "miss", "dead":
        stage = Stage(M3, LANE, ["c recon A1", "w warden D1"], table=True, values={"energy": 4}, asks=["dodge"])
        seen.append(decisions(stage.commando_phase().type(f"shoot c w {outcome}"), overseers(M3)))
    assert seen[0] == seen[1]


def test_no_strength_reads_the_commandos_plans():
    seen = []
    for plan in "left", "right":
        values = {"memo:commandos": plan}
        stage = Stage(M2, HALL, [*squad(3), "g guard H5"], places={"passage-1": "L6"}, values=values)
        seen.append(decisions(stage.overseer_phase("spawn"), overseers(M2)))
    assert seen[0] == seen[1]
    assert seen[0][2][-1].trace[-1][0] == "Look-ahead"


def test_hard_chooses_the_same_whatever_the_dice_will_show():
    hard, seen = look_ahead(find_mission(M1), "overseer", budget=8), {}

    class Watched(Policy):
        def choose(self, view, question):
            choice = hard.choose(view, question)
            if question.step == "spawn":
                seen.setdefault(dice, (known(view), question.options, choice))
            return choice

    for dice in 1, 2:
        session = set_up(M1, 0, dice, Watched())
        session.answer(session.question.read("end"))
        session.answer(session.question.default)
    assert seen[1] == seen[2]
    assert seen[1][2].trace[-1][0] == "Look-ahead"
