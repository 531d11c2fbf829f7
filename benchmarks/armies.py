"""Whether Infinity plays to a result with any list, as in docs/figures.md.

Usage: ./run python benchmarks/armies.py [CODES] [--seed N]

CODES is a file with army codes. Every pair of its lists of 200 to 305 points plays one game, and so does a built list
of each faction. The missions take turns. An answer that breaks a rule is printed, and that game has no result.
"""

import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from itertools import combinations, cycle
from pathlib import Path

import joblib
import numpy
from timing import SEED, Stopwatch

from opfor.app.memory import seldom_collecting
from opfor.app.service.autoplay import seats_for
from opfor.engine.content.catalogue import find_game, find_mission
from opfor.engine.content.mission import bundled_missions
from opfor.engine.core import YOURS
from opfor.engine.core.data import Fact
from opfor.engine.games.infinity.army.codes import find_code
from opfor.engine.games.infinity.army.lists import from_code
from opfor.engine.games.infinity.army.table import army_table


def play(mission_id: str, armies: tuple[str, str], seed: int) -> tuple[bool, list[float]]:
    """Whether a game had a result, and the seconds of each of Side B's orders."""
    mission = find_mission(mission_id)
    facts = {f"rules.{name}": Fact(army, YOURS) for name, army in zip(("army", "enemy_army"), armies, strict=True)}
    stopwatch = Stopwatch(seats_for(mission, dict.fromkeys(mission.sides, "standard")), seed, mission.info.opponent)
    try:
        with seldom_collecting():
            world = stopwatch.play_game(mission.setup(facts=facts))
    except Exception:
        print(mission_id, *armies, seed, traceback.format_exc(), file=sys.stderr)
        return False, []
    return bool(world.result), list(stopwatch.waits.values())


if __name__ == "__main__":
    command_line = ArgumentParser(description=__doc__)
    command_line.add_argument("codes", nargs="?", type=Path)
    command_line.add_argument("--seed", type=int, default=SEED)
    args, table = command_line.parse_args(), army_table()
    words = args.codes.read_text(encoding="utf-8").replace(",", " ").split() if args.codes else []
    lists = {word: from_code(code, table) for word in words if (code := find_code(word))}
    slugs = [faction.slug for faction in table.playable]
    pairs = {
        "pairs of lists": list(combinations((word for word, army in lists.items() if 200 <= army.points <= 305), 2)),
        "built lists": list(zip(slugs[::2], [*slugs[1::2], slugs[0]], strict=False)),
    }
    missions = cycle(mission.id for mission in bundled_missions(find_game("infinity")))
    for title, games in pairs.items():
        played = joblib.Parallel(-1, verbose=5)(
            joblib.delayed(play)(next(missions), pair, args.seed + n) for n, pair in enumerate(games)
        )
        median, most = numpy.percentile([wait for _, waits in played for wait in waits] or [0], (50, 95)) * 1000
        print(
            f"{title}: {sum(ended for ended, _ in played)} of {len(games)} had a result. "
            f"An order took {median:.0f} ms, and 95% under {most:.0f}."
        )
    skills = Counter(
        (skill, skill in own.manual) for army in lists.values() for own in army.profiles(table) for skill in own.skills
    )
    if skills:
        left = sorted(skill for skill, is_manual in skills if is_manual)
        share = 1 - sum(skills[skill, True] for skill in left) / skills.total()
        print(f"{share:.1%} of {skills.total()} skills are automated. The rest: {', '.join(left)}.")
