"""Learn to play the opponent's side from wins and losses, with numpy alone.

    python examples/policies/learner.py
    opfor policies compare examples/policies/learner.py:Learned random --mission two-minutes-to-midnight

The policy scores each option as a weighted sum of a few of its columns, and picks by the softmax of the scores. The
weights start at 0, which is play at random. Training is an evolution strategy: each game is played with the weights
shaken a little, and after each round they move toward those that won. Only training needs the `rl` extra.
"""

import argparse
import json
from functools import cache
from pathlib import Path

import numpy as np

from opfor.ai import Choice, Policy
from opfor.app import encode, pettingzoo_env

WEIGHTS = Path(__file__).with_name("learned.json")
COLUMNS = (
    *("finishes", "target_is_enemy", "target_health", "mean_wounds", "moved"),
    *("near:enemy", "toward:enemy", "away:enemy", "turns_to_enemy", "enemy_in_sight", "near_friend"),
)
"""A few hundred wins and losses can settle only a few weights. With more games, add more of the columns."""
SHAKE = 10


def chances(options, columns, weights):
    """The chance of taking each option. `weights` has a weight for some of the `columns`."""
    scores = options[:, [columns.index(name) for name in weights]] @ np.array(list(weights.values()))
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


@cache
def learned_weights():
    return json.loads(WEIGHTS.read_text(encoding="utf-8"))


class Learned(Policy):
    def choose(self, view, question):
        seen = encode(view, question)
        odds = chances(seen.options[: len(seen.choices)], seen.columns["options"], learned_weights())
        return Choice(view.random.choices(seen.choices, odds)[0], why="Such choices won its practice games.")


def wins(env, weights, rng):
    """Play one game, and say whether it was won."""
    env.reset(seed=rng.integers(2**52))
    for _ in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            break
        odds = chances(seen["options"][seen["action_mask"] == 1], env.columns["options"], weights)
        env.step(rng.choice(len(odds), p=odds))
    return reward > 0


def train(mission, rounds, games, seed):
    """Return each column's weight, after some rounds of games against the standard player."""
    env, rng = pettingzoo_env(mission, player="standard", max_steps=1000), np.random.default_rng(seed)
    mean = np.zeros(len(COLUMNS))
    for number in range(1, rounds + 1):
        tries = rng.normal(mean, SHAKE, (games, len(COLUMNS)))
        winners = [weights for weights in tries if wins(env, dict(zip(COLUMNS, weights, strict=True)), rng)]
        mean = np.mean([mean, *winners], axis=0)
        print(f"Round {number}: it won {len(winners)} of {games}.", flush=True)
    return {name: round(float(weight), 2) for name, weight in zip(COLUMNS, mean, strict=True)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=f"Train the policy, and replace {WEIGHTS.name} with its weights.")
    parser.add_argument("--mission", default="two-minutes-to-midnight")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--games", type=int, default=40, help="in each round")
    parser.add_argument("--seed", type=int, default=0)
    WEIGHTS.write_text(json.dumps(train(**vars(parser.parse_args())), indent=2) + "\n", encoding="utf-8")
