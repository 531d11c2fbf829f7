"""Whether a review's chances come true, and whether its luck evens out, as in docs/figures.md.

Usage: ./run python benchmarks/calibration.py [GAMES [PLAYOUTS]]

The standard policies play each game. The chance of winning is estimated as one of its turns starts, picked at random,
and is set against how the game ended. One game in twelve is of Infinity, with lists of 150 points.
"""

import sys
from collections import defaultdict
from itertools import cycle
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

import joblib
from timing import SEED

from opfor.app.memory import seldom_collecting
from opfor.app.review.chances import Chance
from opfor.app.review.luck import surprise
from opfor.app.review.playouts import Trial, play_out
from opfor.app.review.turns import turns_of
from opfor.app.service.autoplay import seats_for
from opfor.app.service.setups import prepare_by_name
from opfor.app.simulation.confidence import wilson
from opfor.app.simulation.simulator import PLAYER_WIN, game_seed, play_game
from opfor.engine.content.catalogue import find_game
from opfor.engine.content.mission import bundled_missions, mission_of
from opfor.engine.record.reading import parse_log

SHARES = {"incursion": 5, "level7": 2, "flashpoint": 2, "others": 2, "infinity": 1}


class Sample(NamedTuple):
    game: str
    chance: float
    won: bool
    luck: float
    """The player's, in standard deviations."""


def sample(mission: str, seed: int, playouts: int) -> Sample:
    game = mission.partition("/")[0]
    setup = prepare_by_name(mission, None, None, {"points": 150} if game == "infinity" else {})
    with seldom_collecting():
        played = play_game(setup, seats_for(mission_of(setup), {}), seed, keep_log=True)
        turns = turns_of(log := parse_log(played.log.encode()).log)
        index = Random(seed).randrange(len(turns))
        chance = Chance.of([play_out(log, turns[index], Trial(index), number) for number in range(playouts)])
    luck = surprise((attack for turn in turns for _, attack in turn.attacks), setup.info.player)
    return Sample(game, chance.value, played.outcome == PLAYER_WIN, luck)


if __name__ == "__main__":
    games, playouts = (*map(int, sys.argv[1:]), *(300, 16)[len(sys.argv) - 1 :])
    missions = {game: cycle(bundled_missions(find_game(game))) for game in SHARES}
    order = cycle([game for game, share in SHARES.items() for _ in range(share)])
    jobs = (joblib.delayed(sample)(next(missions[next(order)]).id, game_seed(SEED, n), playouts) for n in range(games))
    samples, bands = joblib.Parallel(-1)(jobs), defaultdict(list)
    for one in samples:
        bands[int(one.chance * 5)].append(one)
    print("| It says | Games | On average | Won | 95% interval |\n|---|---|---|---|---|")
    for band, some in sorted(bands.items()):
        said, won = fmean(one.chance for one in some), sum(one.won for one in some)
        interval = "{:.0%} to {:.0%}".format(*wilson(won, len(some)))
        says = f"{band / 5:.0%} to {(band + 1) / 5:.0%}"
        print(f"| {says} | {len(some)} | {said:.0%} | {won / len(some):.0%} | {interval} |")
    print(f"\nBrier score: {fmean((one.chance - one.won) ** 2 for one in samples):.3f}")
    for game in SHARES:
        luck = [one.luck for one in samples if one.game == game]
        print(f"Luck in {len(luck)} games of {game}: mean {fmean(luck):+.2f}, spread {pstdev(luck):.2f}")
