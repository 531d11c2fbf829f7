"""The cards are the standard enemy in fewer lines, so on a board they give its orders."""

import pytest

from opfor.ai.loading import seat_for
from opfor.ai.playbook import card_trees, standard_policy
from opfor.ai.policy import Policy
from opfor.ai.seats import Seats
from opfor.ai.trees.cards import unfit_words
from opfor.engine import find_mission
from opfor.engine.content.catalogue import games, missions
from opfor.engine.content.mission_spec import WANTS
from opfor.engine.content.skirmish import mission_for, usual_form
from opfor.engine.core import Mode, World
from opfor.engine.record.log import Log
from opfor.engine.record.session import Session
from support.effort import FULL
from support.playing import play_on

EVERY_MISSION = [mission.id for mission in missions() if mission.game.id == "flashpoint"]


class Both(Policy):
    """Plays the standard enemy, and keeps each order beside those that the cards allow."""

    def __init__(self, mission):
        self.standard, self.cards = standard_policy(mission, "xethan"), card_trees(mission, "xethan")
        self.orders = []

    def choose(self, view, question):
        choice = self.standard.choose(view, question)
        if question.kind == "orders":
            by_card = self.cards.choose(view, question)
            self.orders.append(({choice.option, *choice.ties}, {by_card.option, *by_card.ties}))
        return choice


def on_screen(mission, policy, seed=1):
    return Session(
        Log.new(mission.setup(Mode.SCREEN), seed), Seats({"xethan": seat_for(policy, mission, "xethan")}, seed)
    )


@pytest.mark.parametrize("name", EVERY_MISSION if FULL else ["14a", "14b", "17"])
def test_each_order_by_the_cards_is_one_that_the_standard_enemy_may_give(name):
    both = Both(mission := find_mission(name))
    play_on(on_screen(mission, both), 400 if FULL else 25)
    assert both.orders
    assert all(by_card <= standard for standard, by_card in both.orders)


@pytest.mark.parametrize("name", EVERY_MISSION if FULL else ["14b"])
def test_a_copy_of_the_standard_trees_can_be_used_in_quick_play(name):
    mission = find_mission(name)
    assert unfit_words(standard_policy(mission, "xethan"), World.blank(mission.setup(Mode.QUICK))) == []


@pytest.mark.parametrize("wants", WANTS if FULL else ["reach"])
def test_a_skirmish_on_a_board_ends_by_its_last_round(wants):
    game = games()["flashpoint"]
    mission = mission_for(game, usual_form(game).model_copy(update={"wants": wants, "turns": 3}))
    world = play_on(on_screen(mission, "standard")).world
    assert world.result
    assert world.turn <= 3
