from copy import copy
from random import Random

import numpy as np
import pytest

from opfor.app import encode, new_game, pettingzoo_env
from opfor.app.learning.actions import on_offer
from opfor.engine import Option, find_mission, load_position
from opfor.engine.core import Choose
from support.armies import SHASVASTII, squads
from support.effort import FULL
from support.playing import view_of

CORRIDOR = '''
mission = "incursion/zombie-country"
[board]
grid = """
########
#......#
########
"""
[[figure]]
id = "z1"
type = "sturmzombie"
at = "D2"
facing = "E"
[[figure]]
id = "a1"
type = "ape-grunt"
at = "F2"
facing = "W"
'''


def test_an_option_says_who_does_what_to_whom_and_where_it_ends(tmp_path):
    (path := tmp_path / "corridor.toml").write_text(CORRIDOR)
    view = view_of(load_position(path), "germans", "z1")
    names = "move z1 E2", "move z1 C2", "turn z1 N", "move z1 E2; melee z1 a1", "done"
    options = list(map(Option.named, names))
    seen = encode(view, Choose("orders", "germans", "", options, default=options[-1], figure="z1"))
    ahead, back, turn, blow, done = (dict(zip(seen.columns["options"], row, strict=True)) for row in seen.options[:5])

    def has(row, expected):
        return {name: row[name] for name in expected} == pytest.approx(expected)

    one, two = 1 / 5, 2 / 6  # n is n / (n + 4)
    assert has(ahead, {"do:move": 1, "figure:sturmzombie": 1, "moved": one, "toward:enemy": one, "away:enemy": 0})
    assert has(ahead, {"near:enemy": 1 - one, "faces_enemy": 1, "enemy_in_sight": 1, "x": 4 / 6, "finishes": 0})
    assert has(back, {"toward:enemy": 0, "away:enemy": one, "x": 2 / 6})
    assert has(turn, {"do:turn": 1, "moved": 0, "faces_enemy": 0.5, "near:enemy": 1 - two})
    assert has(blow, {"do:move": 1, "do:melee": 1, "target:ape-grunt": 1, "target_is_enemy": 1, "range": one})
    assert has(blow, {"chance_to_wound": 1 - view.odds(view.figure, view.enemies[0], "melee")[0], "parts": two})
    assert has(done, {"finishes": 1, "do:move": 0})
    target = dict(zip(seen.columns["figures"], seen.figures[round(blow["target_row"] * 80) - 1], strict=True))
    assert has(target, {"type:ape-grunt": 1, "enemy": 1, "friend": 0, "west": 1, "east": 0, "health": two})
    assert not seen.options[5:].any()


def test_a_policy_is_shown_what_an_agent_is():
    env, rng = pettingzoo_env("falling-house", max_options=16), Random(0)
    env.reset(seed=2)
    for agent in env.agent_iter(40 if FULL else 8):
        seen = encode(env.game.view, env.game.question, max_options=16)
        np.testing.assert_equal(seen.arrays(), env.observe(agent))
        assert list(seen.choices) == env.choices
        env.step(rng.randrange(len(seen.choices)))


def test_too_many_options_are_thinned_but_each_kind_and_the_way_to_finish_stay():
    game = new_game("falling-house", seed=1)
    while len(game.question.options) < 200:
        game = game.play(game.advice().option)
    question = game.question
    for most in (2, 8, 40, 199):
        kept = on_offer(question, most)
        assert (len(set(kept)), kept[-1]) == (most, Option("end"))
        assert kept == [option for option in question.options if option in kept]
    assert {option.do for option in on_offer(question, 8)} == {option.do for option in question.options}
    assert {(o.do, *o.args[:1]) for o in on_offer(question, 40)} == {(o.do, *o.args[:1]) for o in question.options}


def test_the_default_stays_wherever_it_is_listed():
    options = [Option("pick", (str(number),)) for number in range(50)]
    assert all(default in on_offer(Choose("", "", "", options, default=default), 2) for default in options)


def with_other_secrets(game, side, rng):
    """The same game, but for a fresh deal of all that a side does not know."""
    known = game.world.seen_by(side)
    hidden = [tracker for tracker in known.rules.trackers.values() if tracker.owner not in (None, side)]
    world = known.with_values({tracker.name: tracker.guess(known, rng) for tracker in hidden if tracker.guess})
    other = copy(game)
    other._pause = game._pause._replace(world=world)
    return other


@pytest.mark.parametrize("mission", ["shell-game", "falling-house", "others/apocalypse", "infinity/annihilation"])
@pytest.mark.parametrize("handed", [{}, {"policy": "random"}] if FULL else [{}], ids=str)
def test_the_other_sides_secrets_change_neither_observation_nor_picture(mission, handed):
    settings = squads(find_mission(mission))
    settings |= {"enemy_army": SHASVASTII.code} if settings and FULL else {}
    env, rng, differed = (
        pettingzoo_env(mission, settings=settings, render_mode="ansi", **handed).unwrapped,
        Random(1),
        0,
    )
    env.reset(seed=1)
    for step in range(64 if FULL else 16):
        game = env.game
        if game.result:
            break
        for agent, side in env.sides.items() if step % 16 == 15 else ():
            env._stop_at(game)
            real = env.observe(agent), env.render()
            env._stop_at(other := with_other_secrets(game, side, rng))
            np.testing.assert_equal((env.observe(agent), env.render()), real)
            differed += other.world.values != game.world.values
        env._stop_at(game)
        env.step(rng.randrange(len(env.choices)))
    assert differed
