from opfor.app import new_game
from opfor.engine import Option


def stand_still(**how):
    """The end of a game in which the catchers do nothing."""
    game = new_game("ratcatchers/cellar", seed=1, **how)
    while game.result is None:
        game = game.play(Option("end") if game.question.side == "heroes" else game.advice())
    return game


def test_the_rats_kill_catchers_who_do_nothing():
    assert stand_still().result == ("monsters", "No enemy is left.")


def test_two_rats_are_born_in_a_long_game_and_no_more():
    game = stand_still(settings={"catcher.life": 20})
    assert len(game.world.on_board("monsters")) == 4 + 2
