"""Each file in a game's positions/ says in its comments what `opfor turn` must order.

# rolls 4,1,6*20                       the dice; 6*20 is twenty sixes
# expect z1 at=E2 melee=2 target=a1    where it ends, how many of an action, whom it attacks
# expect z1 at=E2|D3                   either of a tie
# expect order z2 z1                   who acts before whom
"""

from pathlib import Path

import pytest

from opfor.app import play_turn
from support.effort import seeds

POSITIONS = sorted(Path(__file__).parent.glob("*/positions/*.toml"))


def comments(path, word):
    return [words[2:] for words in map(str.split, path.read_text().splitlines()) if words[:2] == ["#", word]]


def observed(order, key):
    if key in order:
        return str(order[key]).lower() if key == "alive" else str(order[key])
    if key == "target":
        return ",".join(dict.fromkeys(action["target"] for action in order["actions"] if "target" in action))
    return str(sum(action["do"] == key for action in order["actions"]))


@pytest.mark.parametrize("path", POSITIONS, ids=lambda path: path.stem)
def test_the_orders_are_the_books(path):
    parts = [part.partition("*") for (text,) in comments(path, "rolls") for part in text.split(",")]
    rolls = [int(face) for face, _, times in parts for _ in range(int(times or 1))]
    for seed in seeds(2, 5):
        orders = {order["figure"]: order for order in play_turn(path, rolls=rolls, seed=seed).orders}
        assert all(order["why"] for order in orders.values())
        assert comments(path, "expect")
        for name, *wanted in comments(path, "expect"):
            if name == "order":
                assert [figure for figure in orders if figure in wanted] == wanted
            else:
                expected = dict(pair.split("=") for pair in wanted)
                found = {key: observed(orders[name], key) for key in expected}
                assert all(found[key] in expected[key].split("|") for key in expected), f"{name}: {found}"
