"""Tune some of a policy's weights against rivals, on seeds apart from those of docs/figures.md.

Usage: ./run python benchmarks/tune.py GAME RIVAL[,RIVAL...] NAME=VALUE... [--player] [--keep NAME=VALUE...]
           [--rounds N] [--games N] [--only PATTERN]

It tunes the opponent, with no look-ahead, against each rival or, with --player, the standard player. So it also finds
the player that beats an opponent most often. Each pair of games has one seed, and moves every weight up or down at
random in one game and the opposite way in the other. The weights then step toward the winners.
"""

import re
from argparse import ArgumentParser
from collections.abc import Mapping
from itertools import cycle, islice, product

import joblib
import numpy as np

from opfor.ai.playbook import standard_policy, tactics_for
from opfor.ai.search.weights import WeightedPolicy
from opfor.app.memory import seldom_collecting
from opfor.app.service.autoplay import AutoPlayer, seats_for
from opfor.app.simulation.simulator import game_seed
from opfor.engine.content.catalogue import find_game, find_mission
from opfor.engine.content.mission import bundled_missions

TUNING_SEED = 7
SPREAD, RATE = 0.5, 2.5
"""How far each weight's logarithm is moved in a trial, and how far it steps for each share of the games gained."""


def wins(mission_id: str, player: str, rival: str, is_player: bool, weights: Mapping[str, float], seed: int) -> bool:
    mission = find_mission(mission_id).played_as(player)
    own, other = (mission.info.opponent, player)[:: -1 if is_player else 1]
    tactics = None if is_player else tactics_for(mission, own)
    policies = {own: WeightedPolicy(tactics or standard_policy(mission, own), **weights), other: rival}
    with seldom_collecting():
        result = AutoPlayer(seats_for(mission, policies), seed).play_game(mission.setup()).result
    return bool(result and result.winner == own)


def weight(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    return name, float(value)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("missions", metavar="game", type=lambda name: bundled_missions(find_game(name)))
    parser.add_argument("rivals", type=lambda text: text.split(","))
    parser.add_argument("weights", nargs="+", type=weight)
    parser.add_argument("--keep", nargs="*", type=weight, default=[])
    parser.add_argument("--player", action="store_true")
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--only", default="")
    args = parser.parse_args()
    seats = [
        (mission.id, side) for mission in args.missions if re.search(args.only, mission.id) for side in mission.sides
    ]
    matches, random = cycle(product(seats, args.rivals)), np.random.default_rng(TUNING_SEED)
    names, middle = list(dict(args.weights)), np.log(list(dict(args.weights).values()))
    for number in range(args.rounds):
        moves = random.choice([-1.0, 1.0], (args.games // 2, len(names)))
        trials = (
            (*seat, rival, args.player, dict(args.keep) | dict(zip(names, values.tolist(), strict=True)), seed)
            for pair, ((seat, rival), move) in enumerate(zip(islice(matches, len(moves)), moves, strict=True))
            for seed in [game_seed(TUNING_SEED, number * args.games + pair)]
            for values in np.exp([middle + SPREAD * move, middle - SPREAD * move])
        )
        won = np.reshape(joblib.Parallel(-1)(joblib.delayed(wins)(*trial) for trial in trials), (-1, 2)).astype(float)
        middle += RATE * (won[:, 0] - won[:, 1]) @ moves / len(moves)
        found = " ".join(f"{name}={value:.3g}" for name, value in zip(names, np.exp(middle), strict=True))
        print(f"Round {number + 1} won {won.mean():.0%}, and moves to: {found}", flush=True)
