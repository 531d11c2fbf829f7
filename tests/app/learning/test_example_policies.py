import json
import runpy

from opfor.app import play_turn, simulate
from support.effort import only_in_full
from support.paths import EXAMPLES

LEARNER, SEARCHER = (EXAMPLES / "policies" / name for name in ("learner.py", "searcher.py"))
CORRIDOR = EXAMPLES / "positions" / "corridor.toml"


def test_the_learnt_weights_load_as_a_policy():
    orders = play_turn(CORRIDOR, policy=f"{LEARNER}:Learned", seed=1).orders
    assert any("practice games" in order["why"] for order in orders)


def test_the_search_gives_orders():
    orders = play_turn(CORRIDOR, policy=f"{SEARCHER}:Searcher", seed=1).orders
    assert any("imagined games" in order["why"] for order in orders)


@only_in_full
def test_training_gives_a_weight_for_each_column_of_the_bundled_file():
    weights = runpy.run_path(str(LEARNER))["train"]("world-killer", rounds=1, games=10, seed=0)
    assert weights.keys() == json.loads(LEARNER.with_name("learned.json").read_bytes()).keys()
    assert any(weights.values())


@only_in_full
def test_the_learnt_policy_beats_random():
    policies = f"{LEARNER}:Learned", "random"
    learnt, random = (simulate("two-minutes-to-midnight", 20, seed=5, policy=policy) for policy in policies)
    assert learnt.opponent_wins >= random.opponent_wins + 4
