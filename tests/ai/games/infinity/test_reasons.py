"""An order's reasons, against what it then does."""

import pytest

from opfor.ai.games.infinity import objectives
from opfor.app import new_game
from opfor.app.service.narration import ORDER, narrate
from opfor.engine.core import Answer
from opfor.engine.core.events import Decided
from opfor.engine.core.questions import PLAYER
from opfor.engine.games.infinity.rules import core, pools, sight
from support.effort import seeds
from support.infinity import A, B, Stage

ENGINEER = {"skills": "Engineer"}


class Opposed(Stage):
    """The opponent plays Side B, and the player's troopers shoot whenever they can."""

    def _answer(self, question, draft):
        if question.side == B:
            return self._seats(question, draft)
        return Answer(question.options[0], PLAYER) if question.step == core.ARO else super()._answer(question, draft)

    @property
    def first_order(self):
        return next(passage for passage in narrate(self.events, self.world) if passage.kind == ORDER)


def test_a_move_for_a_shot_names_no_enemy_since_the_second_skill_picks_it():
    wall = (0, 12, 12, 14)
    scene = Opposed(
        "dark-mist", "b2 10.5,11", "a9 16,30", "a1 19,30", cast={"b2": "orc hmg"}, terrain=[wall], turn=3
    ).orders(B, 1)
    order = scene.first_order
    assert (order.acts[0].do, order.acts[-1].do) == ("walk", "shoot")
    assert [trooper for trooper in scene.world.on_board(A) if trooper.name in order.why] == []


def test_a_task_that_goes_to_plan_is_explained_once():
    order = (
        Opposed("defiant-truth", "b5 24,12", "a9 2,46", cast={"b5": ENGINEER}, without=("stringer",))
        .orders(B, 1)
        .first_order
    )
    assert order.acts[-1].do == "connect"
    assert order.why == "It means to connect North Console."


def test_a_second_skill_that_puts_the_task_off_says_so():
    scene = (
        Stage("dark-mist", "b5 8,20", "a2 8,28", "a9 40,46", cast={"b5": ENGINEER, "a2": "fusilier hmg"})
        .with_aros()
        .orders(B)
    )
    scene.type("b5 8,22.7", "shoot")
    answers = []
    scene.run(lambda draft: answers.append(Opposed._answer(scene, scene.question, draft)))
    assert answers[0].option.do in ("shoot", "dodge")
    assert answers[0].why.startswith("The task can wait.")


def test_orders_left_unspent_are_explained():
    scene = Opposed("dark-mist", "b4 2,2", "a9 46,46", turn=3, without=("console",))
    assert "Side B leaves 2 orders unspent. No order is worth its risk." in scene.orders(B, 2).told


def test_an_infected_specialist_does_not_go_to_contest_the_console():
    figures, cast = (
        ("a5 24,25.3", "b5 24,21.5 infected=1", "b9 22,22 infected=1"),
        dict.fromkeys(("a5", "b5"), ENGINEER),
    )
    world = Stage("viral-outbreak", *figures, cast=cast).world
    holds = {
        name: list(objectives.holding(world, world.figures[name], "main-console", 3, ["infected"]))
        for name in ("b5", "b9")
    }
    assert (holds["b5"], [aim.why for aim in holds["b9"]]) == ([], ["contest Main Console"])


def test_a_marker_does_not_say_what_it_is_after():
    scene = Opposed(
        "defiant-truth", "b5 24,4 marker=1", "a9 2,46", cast={"b5": "zero forward observer"}, without=("stringer",)
    )
    assert scene.orders(B, 5).first_order.why == "A Marker keeps its purpose to itself."


def test_the_opponent_plays_alike_whatever_a_marker_hides():
    def orders(hidden):
        cast = {"a1": hidden, "b1": "orc hmg", "b2": "fusilier forward observer"}
        scene = Opposed(
            "supplies", "a1 30,34 marker=1", "a2 8,44", "b1 12,8", "b2 26,10", cast=cast, terrain=[(20, 20, 28, 22)]
        )
        scene.orders(B, 4)
        return [(event.answer, event.why) for event in scene.all(Decided)]

    sniper = {
        "skills": "Camouflage, Mimetism (-3), Lieutenant",
        "weapons": "MULTI Sniper Rifle",
        "points": 60,
        "bs": 15,
    }
    assert orders(sniper)[0] == orders({"skills": "Camouflage, Mimetism (-3)", "weapons": "Pistol"})[0]


def test_a_mine_that_has_gone_off_is_dodged():
    scene = Stage("candy-cloud", "b5 14,13", "a9 46,46", terrain=[(40, 42, 48, 44)]).orders(B).type("b5 14,16.9")
    answers = []
    scene.run(lambda draft: answers.append(Opposed._answer(scene, scene.question, draft)))
    assert answers[0].option.do == "dodge"


@pytest.mark.parametrize("seed", seeds(1, 6))
def test_it_deploys_its_lieutenant_where_no_enemy_sees_it(seed):
    game = new_game("infinity/annihilation", seed=seed, settings={"points": 150})
    while not game.world.turn:
        game = game.play(game.advice().option)
    world = game.world
    leaders = [pools.lieutenant(world, side) for side in core.SIDES]
    assert not any(sight.is_watched(world, leader, leader.at) for leader in leaders)


def test_a_spare_order_runs_supportware_on_a_remote_with_total_reaction():
    cast = {"b1": {"skills": "Hacker, EVO Hacking Device"}, "b2": "sierra"}
    scene = Opposed("annihilation", "b1 10,2", "b2 13,2", "a1 40,46", cast=cast, terrain=[(0, 20, 48, 22)]).orders(B, 1)
    assert "runs Assisted Fire on Sierra" in scene.first_order.text


def test_it_does_not_shoot_into_a_close_combat_that_its_friend_is_in():
    scene = Opposed("annihilation", "b1 10,20", "b2 10,30", "a1 10,31", cast={"b2": {"cc": 5, "points": 30}}).orders(
        B, 1
    )
    assert "B1 shoots" not in scene.told


def test_a_prone_trooper_stands_up_for_a_shot_over_a_low_wall():
    wall = {"box": (8, 12, 14, 12.5), "height": 1}
    scene = Opposed("annihilation", "b2 11,11.4 prone=1", "a1 11,30", cast={"b2": "orc hmg"}, terrain=[wall], turn=3)
    assert scene.orders(B, 1).first_order.acts[-1].do == "shoot"
