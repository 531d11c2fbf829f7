"""Install the package first, so that OpFor finds the game."""

from opfor.app import new_game, simulate
from opfor.engine import Option


def test_a_hero_who_never_moves_runs_out_of_time():
    game = new_game("ratcatchers/escape", seed=1)
    while game.result is None:
        game = game.play(Option("end") if game.question.side == "heroes" else game.advice())
    assert (game.result.winner, game.world.turn) == ("monsters", 6)


def test_a_hero_who_ends_a_turn_on_the_exit_wins():
    game, way = new_game("ratcatchers/escape", seed=1), ["B3", "C3", "D3", "E3", "F3"]
    while game.result is None:
        step = Option("go", ("hero", way[0])) if way else None
        if step in game.question.options:
            game, way = game.play(step), way[1:]
        else:
            game = game.play(game.question.options[-1])  # the last option ends the go, so the monster stands still
    assert (game.result.winner, game.world.turn) == ("heroes", 3)


def test_every_simulated_game_has_a_winner():
    report = simulate("ratcatchers/escape", games=5)
    assert report.player_wins + report.opponent_wins == 5
