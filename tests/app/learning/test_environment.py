import subprocess
import sys

import numpy as np
import pytest

from opfor.ai import Choice, Policy
from opfor.app import new_game, pettingzoo_env
from opfor.engine import find_mission
from opfor.engine.content.catalogue import missions
from opfor.maps import InputError
from support.armies import squads
from support.effort import FULL, only_in_full

ONE_OF_EACH = "guns-of-gibraltar", "falling-house", "world-killer", "others/apocalypse", "infinity/annihilation"


class Idle(Policy):
    def choose(self, view, question):
        return Choice(question.default or question.options[-1])


def started(mission="guns-of-gibraltar", seed=1, **how):
    env = pettingzoo_env(mission, **how)
    env.reset(seed=seed)
    return env


def play_out(env, pick):
    """Each agent's last reward, and whether its game was terminated or truncated."""
    ends = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        ends[agent] = reward, terminated, truncated
        assert terminated or truncated or reward == 0
        env.step(None if terminated or truncated else pick(env))
    return ends


def idly(env):
    question = env.game.question
    return env.choices.index(question.default or question.options[-1])


@pytest.mark.filterwarnings(
    "ignore:The old environment creation API:DeprecationWarning"
)  # PettingZoo's, of its own games
@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("handed", [{}, {"policy": "standard"}, {"player": "random"}] if FULL else [{}], ids=str)
@pytest.mark.parametrize("mission", ONE_OF_EACH)
def test_it_passes_pettingzoos_own_tests(mission, handed):
    from pettingzoo.test import api_test, seed_test

    def make():
        return pettingzoo_env(mission, settings={} if FULL else squads(find_mission(mission)), **handed)

    api_test(make(), num_cycles=100 if FULL else 4)
    seed_test(make, num_cycles=50 if FULL else 3)


@only_in_full
@pytest.mark.parametrize("mission", missions(), ids=lambda mission: mission.id)
def test_every_mission_stays_within_its_spaces(mission):
    env = started(mission.id, settings=squads(mission), max_steps=80, render_mode="ansi")
    rng = np.random.default_rng(0)

    def pick(env):
        assert env.observation_space(env.agent_selection).contains(env.observe(env.agent_selection))
        return rng.integers(len(env.choices))

    play_out(env, pick)
    assert "\n" in env.render()


def test_actions_are_the_options_of_the_game_with_that_seed():
    env, game = started(seed=np.int64(7)), new_game("guns-of-gibraltar", seed=7)
    for number in range(25):
        options = game.question.options
        assert env.sides[env.agent_selection] == game.question.side
        masks = {agent: env.observe(agent)["action_mask"].sum() for agent in env.agents}
        assert masks == dict.fromkeys(env.agents, 0) | {env.agent_selection: len(options)}
        env.step(np.array(number % len(options)))
        game = game.play(options[number % len(options)])
    assert env.game.world.figures == game.world.figures


def test_the_winner_gets_one_and_the_loser_minus_one():
    """The Allies lose if a Drohne still stands after turn 9."""
    assert play_out(started(), idly) == {"player_0": (-1, True, False), "opponent_0": (1, True, False)}


@pytest.mark.parametrize(("handed", "end"), [("policy", {"player_0": -1}), ("player", {"opponent_0": 1})])
def test_a_side_can_be_handed_to_a_policy(handed, end):
    assert {agent: reward for agent, (reward, *_) in play_out(started(**{handed: Idle()}), idly).items()} == end


@only_in_full
def test_an_agent_that_never_has_a_decision_is_told_so(monkeypatch):
    mission = find_mission("guns-of-gibraltar")
    monkeypatch.setattr(mission, "spec", mission.spec.model_copy(update={"turn_cap": 0}))
    with pytest.raises(InputError, match="nothing to decide"):
        started(player=Idle())


def test_it_is_truncated_after_so_many_actions_with_no_reward():
    env = started(max_steps=3)
    for _ in range(3):
        assert not any(env.truncations.values())
        env.step(0)
    assert not env.observe(env.agent_selection)["action_mask"].any()
    assert play_out(env, idly) == dict.fromkeys(("player_0", "opponent_0"), (0, False, True))


def test_it_is_truncated_at_the_turn_cap(monkeypatch):
    mission = find_mission("guns-of-gibraltar")
    monkeypatch.setattr(mission, "spec", mission.spec.model_copy(update={"turn_cap": 2}))
    env = started(policy=Idle())
    assert (play_out(env, idly), env.game.world.turn) == ({"player_0": (0, False, True)}, 3)


@pytest.mark.parametrize("action", [-1, 511, 512, 0.5, "0", None, True, np.array([0, 1])], ids=repr)
def test_a_bad_action_is_refused_and_changes_nothing(action):
    before = (env := started()).game
    with pytest.raises(InputError, match="action"):
        env.step(action)
    assert env.game is before


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"policy": "standrad"}, "Did you mean 'standard'"),
        ({"policy": "random", "player": "random"}, "one side is left"),
        ({"max_options": 1}, "max_options should be a whole number, 2 or more"),
        ({"max_steps": 0}, "max_steps"),
        ({"render_mode": "rgb_array"}, "ansi, human"),
    ],
)
def test_a_bad_argument_is_named(how, message):
    with pytest.raises(InputError, match=message):
        pettingzoo_env("guns-of-gibraltar", **how)


def test_it_draws_the_board_as_text(capsys):
    text = started(render_mode="ansi").render()
    assert ("Drohne" in text, "\x1b" in text, capsys.readouterr().out) == (True, False, "")
    started(render_mode="human")
    assert capsys.readouterr().out == text


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo.utils.wrappers", None)
    with pytest.raises(ImportError, match=r"'rl' extra"):
        pettingzoo_env("guns-of-gibraltar")


def test_importing_the_package_loads_none_of_it():
    code = "import sys, opfor.app; print({'numpy', 'pettingzoo', 'opfor.app.learning'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
