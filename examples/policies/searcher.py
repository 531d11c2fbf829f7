"""A short Monte Carlo tree search, for either side of any game.

    opfor turn --policy examples/policies/searcher.py:Searcher

Each try starts from a fresh fork, with new dice and a new guess at the other side's secrets. So the tree is one of
answers and not of positions, and each visit uses only the answers that are legal in its fork.
"""

import math
from collections import defaultdict

from opfor.ai import Choice, Policy

TRIES, DEPTH, EXPLORATION = 24, 6, 1.0


class Node:
    def __init__(self):
        self.visits, self.total, self.children = 0, 0.0, defaultdict(Node)

    def promise(self, siblings_visits):
        """The upper confidence bound, for the side that gave this answer."""
        return self.total / self.visits + EXPLORATION * math.sqrt(math.log(siblings_visits) / self.visits)


def worth(game, side):
    """How well a side stands: by the result, or else by figures, wounds, and how near it is to the enemy."""
    if game.result:
        return 10 if game.result.winner == side else -10 if game.result.winner else 0
    world = game.world
    ours, theirs = world.on_board(side), world.enemies(side)
    strength = sum(2 / (1 + figure.wounds) for figure in ours) - sum(2 / (1 + figure.wounds) for figure in theirs)
    gaps = [min((world.board.distance(one.at, other.at) for other in theirs), default=0) for one in ours]
    return strength - 0.1 * sum(gaps) / max(1, len(gaps))


class Searcher(Policy):
    def choose(self, view, question):
        if len(question.options) == 1:
            return Choice(question.options[0], why="It has no choice.")
        root = Node()
        for _ in range(TRIES):
            self.try_once(root, view)
        tried = [option for option in question.options if option in root.children]
        if not tried:  # every fork guessed at secrets that change what is on offer
            return None
        best = max(tried, key=lambda option: root.children[option].total / root.children[option].visits)
        return Choice(best, why=f"It did best in {TRIES} imagined games.")

    def try_once(self, node, view):
        """Go down the tree to an answer that has not been tried, and score the game after it."""
        game, path = view.fork(), []
        before = worth(game, view.side)
        while game.question and len(path) < DEPTH and (node.visits or not path):
            options, children = game.question.options, node.children
            if untried := [option for option in options if option not in children]:
                option = view.random.choice(untried)
            else:
                visits = sum(children[option].visits for option in options)
                option = max(options, key=lambda option: children[option].promise(visits))
            path.append((node := children[option], game.question.side))
            game = game.play(option)
        gain = worth(game, view.side) - before
        for node, side in path:
            node.visits += 1
            node.total += gain if side == view.side else -gain
