"""A tour of the Python API: a board, one enemy turn, and a policy put to the test."""

from pathlib import Path

from opfor.ai import Choice, Policy
from opfor.app import play_turn, simulate
from opfor.maps import load_board

position = Path(__file__).parent / "positions" / "corridor.toml"

board = load_board(position)
print(f"{board.graph.number_of_nodes()} squares. B2 sees I2: {board.sees('B2', 'I2')}.")
print(f"From B5 to I4 is {board.route('B5', 'I4', moves='orthogonal').cost:.0f} steps.")

for order in play_turn(position, rolls=[2, 2]).orders:
    print(order["text"], order["why"])


class Hasty(Policy):
    def choose(self, view, question):
        return Choice(question.options[0], why="It came to mind first.")


for name, policy in (("the book", "standard"), ("Hasty", Hasty())):
    report = simulate("guns-of-gibraltar", games=4, seed=1, policy=policy)
    print(f"Against {name}, the player wins {report.player_wins} of {report.games}.")
