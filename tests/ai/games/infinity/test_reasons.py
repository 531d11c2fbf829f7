"""An order's reasons, against what it then does."""

from opfor.ai.games.infinity import objectives
from opfor.app.service.narration import ORDER, narrate
from opfor.engine.core import Answer
from opfor.engine.core.questions import PLAYER
from opfor.engine.games.infinity.rules import core
from support.infinity import A, B, Stage


class Opposed(Stage):
    """The opponent plays Side B, and the player's troopers shoot whenever they can."""

    def _answer(self, question, draft):
        if question.side == B:
            return self._seats(question, draft)
        return Answer(question.options[0], PLAYER) if question.step == core.ARO else super()._answer(question, draft)

    @property
    def first_order(self):
        return next(passage for passage in narrate(self.events, self.world) if passage.kind == ORDER)


def test_a_move_for_a_shot_names_only_the_enemy_that_is_then_shot():
    wall = (0, 12, 12, 14)
    scene = Opposed("dark-mist", "b2 10.5,11", "a9 16,30", "a1 19,30", terrain=[wall], turn=3).orders(B, 1)
    order = scene.first_order
    shot = scene[order.acts[-1].target]
    assert (order.acts[0].do, order.acts[-1].do) == ("walk", "shoot")
    assert [trooper for trooper in scene.world.on_board(A) if trooper.name in order.why] == [shot]


def test_a_task_that_goes_to_plan_is_explained_once():
    order = Opposed("defiant-truth", "b5 24,12", "a9 2,46", without=("stringer",)).orders(B, 1).first_order
    assert order.acts[-1].do == "connect"
    assert order.why == "It means to connect North Console."


def test_a_second_skill_that_puts_the_task_off_says_so():
    scene = Stage("dark-mist", "b5 8,20", "a2 8,28 wounds=1", "a9 40,46").with_aros().orders(B)
    scene.type("b5 8,22.7", "shoot")
    answers = []
    scene.run(lambda draft: answers.append(Opposed._answer(scene, scene.question, draft)))
    assert answers[0].option.do in ("shoot", "dodge")
    assert answers[0].why.startswith("The task can wait: its second skill is best spent on")


def test_orders_left_unspent_are_explained():
    scene = Opposed("dark-mist", "b4 2,2", "a9 46,46", turn=3, without=("console",))
    assert "Side B leaves 2 orders unspent. No order is worth its risk." in scene.orders(B, 2).told


def test_an_infected_specialist_does_not_go_to_contest_the_console():
    world = Stage("viral-outbreak", "a5 24,25.3", "b5 24,21.5 infected=1", "b9 22,22 infected=1").world
    holds = {
        name: list(objectives.holding(world, world.figures[name], "main-console", 3, ["infected"]))
        for name in ("b5", "b9")
    }
    assert (holds["b5"], [aim.why for aim in holds["b9"]]) == ([], ["contest Main Console"])
