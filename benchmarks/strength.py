"""How strong a game's policies are, and how long each takes over a turn, as the tables in docs/figures.md.

Usage: ./run python benchmarks/strength.py GAME [GAMES [POLICY...]] [--seed N] [--budget N]

Every policy plays the opponent against the standard player, on the same seeds, shared evenly among the missions.
"""

import argparse
import time
from collections import Counter

import joblib
import numpy

from opfor.ai.loading import seat_for
from opfor.ai.playbook import look_ahead
from opfor.ai.seats import Seats
from opfor.app.simulation import game_seed, wilson
from opfor.app.trials import Comparison
from opfor.engine.catalogue import find_game, find_mission
from opfor.engine.dice import AppDice
from opfor.engine.draft import Draft
from opfor.engine.questions import Answer, Question
from opfor.engine.state import State
from opfor.engine.steps import advance
from opfor.engine.world import World

SEED = 20261225  # not used in tuning the policies or the stand-ins


def play(mission_id: str, policy: str, seed: int, budget: int | None) -> tuple[bool, list[float]]:
    """Whether the opponent won, and the processor seconds that it thought for in each turn."""
    mission = find_mission(mission_id)
    sheet, thinking = mission.sheet, Counter[int]()
    spec = look_ahead(mission, sheet.opponent, budget) if policy == "hard" else None
    seats = {
        sheet.opponent: seat_for(spec or policy, mission, sheet.opponent),
        sheet.player: seat_for("standard", mission, sheet.player),
    }
    dice, policies = AppDice(seed), Seats(seats, seed)

    def answerer(question: Question, draft: Draft) -> Answer | None:
        started = time.process_time()
        answer = dice(question, draft) or policies(question, draft)
        if question.side == sheet.opponent and draft.turn:
            thinking[draft.turn] += time.process_time() - started
        return answer

    result = advance(State(World.blank(mission.setup())), answerer, last_turn=mission.turn_cap).world.result
    return bool(result and result.winner == sheet.opponent), list(thinking.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("games", nargs="?", type=int, default=200)
    parser.add_argument("policies", nargs="*", default=["random", "easy", "standard", "hard"])
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--budget", type=int)
    args = parser.parse_args()
    missions = find_game(args.game).missions
    games = [(missions[n % len(missions)].id, game_seed(args.seed, n)) for n in range(args.games)]
    print("| Opponent | Wins | 95% interval | Points over the row above | By mission | Seconds a turn: median, 95% |")
    print("|---|---|---|---|---|---|")
    previous: list[bool] = []
    for policy in args.policies:
        played = joblib.Parallel(-1)(joblib.delayed(play)(name, policy, seed, args.budget) for name, seed in games)
        wins, seconds = [won for won, _ in played], [turn for _, turns in played for turn in turns]
        (low, high), gain = wilson(sum(wins), len(wins)), ""
        if previous:
            pairs = list(zip(wins, previous, strict=True))
            only = pairs.count((True, False)), pairs.count((False, True))
            compared = Comparison(len(wins), (sum(wins), sum(previous)), only)
            gain = "{:+.1f} ({:+.0f} to {:+.0f})".format(*(100 * x for x in (compared.difference, *compared.interval)))
        each = ", ".join(f"{numpy.mean(wins[n :: len(missions)]):.0%}" for n in range(len(missions)))
        times = ", ".join(f"{x:.3f}" for x in numpy.percentile(seconds, [50, 95]))
        print(
            f"| `{policy}` | {numpy.mean(wins):.1%} | {low:.0%} to {high:.0%} | {gain} | {each} | {times} |", flush=True
        )
        previous = wins


if __name__ == "__main__":
    main()
