"""Files that a user's own policy can start from."""

from opfor.ai.trees.tree import TreePolicy
from opfor.maps.names import printable

_TREE = """\
# Your copy of the bundled logic. Change a line, then: opfor play {mission} --policy {file}
#
# A figure takes the first branch whose `when` holds, whose `target` finds something and whose `do` is possible.
# `opfor policies words` lists the words. Delete a [[tree]], and the bundled one drives that figure.

"""

_PYTHON = '''\
"""A policy of your own."""

# Try it with: opfor play {mission} --policy {file}
# Its questions, verbs, marks and stats: opfor policies reference {mission}

from opfor.ai import Choice, Policy

ATTACKS = ("attack", "fight", "melee", "shoot", "strike")


class MyPolicy(Policy):
    plays = ()  # the types or ids of the figures that it takes over; empty for all

    def choose(self, view, question):
        """Return a Choice, or None to leave this question to the standard policy."""
        figure = view.figure
        if question.kind != "orders" or figure.at is None:
            return None
        wounded = [enemy for enemy in view.enemies if enemy.wounds]
        if not wounded:
            return None
        prey = min(wounded, key=lambda enemy: view.board.distance(figure.at, enemy.at))
        for option in question.options:
            if option.part(*ATTACKS) and option.target == prey.id:  # the option may move first
                return Choice(option, why="It finishes off the wounded.")
        route = view.route(figure, prey)
        return route and Choice(route, why="It smells blood.")
'''


def tree_starter(bundled: TreePolicy, mission: str, file: str) -> str:
    return _TREE.format(mission=mission, file=printable(file, "?")) + bundled.text


def python_starter(mission: str, file: str) -> str:
    return _PYTHON.format(mission=mission, file=printable(file, "?"))
