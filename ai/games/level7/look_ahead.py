"""Level 7's look-ahead settings: which plans to try, how far to play them, and who is then ahead."""

from collections.abc import Sequence

from opfor.ai.games.level7.evaluation import Evaluator
from opfor.ai.games.level7.plans import Weights
from opfor.ai.games.level7.race import goal_of_the_commandos, victims, wounds_to_kill
from opfor.ai.search.look_ahead import Horizon, LookAheadSpec, Plan
from opfor.ai.search.race import Race
from opfor.ai.view import View
from opfor.engine.core import Question, World
from opfor.engine.core.figures import DEAD
from opfor.engine.games.level7.rules import core, rooms
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, OVERSEER, is_hunted
from opfor.engine.tactics.harm import wounds_left

_WOUNDS, _STEPS = 4, 13
"""About the wounds that the overseer deals in a round, and the steps that the commandos go."""
_A_TOKEN, _A_GHIN, _A_ROOM = 2.0, 2.3, 0.4
"""About the rounds that it takes the commandos to place a token, to kill a Ghin, and to search a room."""


def _turns_for_the_commandos(evaluator: Evaluator) -> float:
    world, ground, goal = evaluator.world, evaluator.ground, goal_of_the_commandos(evaluator.ground)
    steps = [ground.bits.steps(ground.under(c), goal, frozenset()) or 0 for c in world.on_board(COMMANDOS) if goal]
    done = _A_GHIN * int(world.values.get("ghin-killed", 0)) + _A_TOKEN * len(world.values.get("tokens", ()))
    done += 0.6 * sum(enemy.wounds for enemy in world.on_board(OVERSEER) if is_hunted(world, enemy))
    if world.setting("exit_by"):
        return sum(steps) / _STEPS / max(1, len(core.squad(world))) + 0.7 * len(steps)
    return sum(steps) / _STEPS / max(1, len(steps)) + _A_ROOM * len(world[rooms.HIDDEN]) + 4 * _A_GHIN - done


def race(world: World, side: str) -> Race:
    """The overseer must kill the weakest few. Its energy and figures, and other wounds, are the means."""
    evaluator = Evaluator(world, Weights())
    dead = sum(commando.gone == DEAD for commando in core.squad(world))
    to_deal = sum(wounds_to_kill(world, commando) for commando in victims(world)) - 3 * dead
    means = 0.15 * world[core.ENERGY]
    for commando in world.on_board(COMMANDOS):
        means += (
            6 * (DOWNED in commando.marks) - 0.4 * wounds_to_kill(world, commando) - world.base(commando, "medkits")
        )
    for enemy in (enemy for enemy in world.on_board(OVERSEER) if not is_hunted(world, enemy)):
        is_near = evaluator.steps(evaluator.ground.under(enemy)) <= _STEPS
        means += (0.35 + 0.3 * wounds_left(world, enemy)) * (1 if is_near else 0.4)
    return Race(to_deal / _WOUNDS, _turns_for_the_commandos(evaluator), (means + 5 * dead) / _WOUNDS)


def plans(view: View, question: Question) -> Sequence[Plan]:
    """Return the ways to play the phase, as the Spawn Enemies step starts."""
    if question.step != core.SPAWN:
        return ()
    world, usual = view.world, Weights()
    numbers = {commando.id: number for number, commando in enumerate(core.squad(world), 1)}
    weakest = sorted(world.on_board(COMMANDOS), key=lambda commando: wounds_to_kill(world, commando))[:3]
    return [
        Plan("Its plan is to wear the weakest commandos down."),
        *(Plan(f"Its plan is to go for {world.title(c)}.", {"focus": numbers[c.id]}) for c in weakest),
        Plan("Its plan is to spend everything on attacks.", {"thrift": 0.1, "numbers": usual.numbers / 3}),
        Plan("Its plan is to bring more figures on.", {"thrift": 0.2, "numbers": 2 * usual.numbers}),
        Plan("Its plan is to block the commandos' way.", {"post": 3 * usual.post, "alarm": 2 * _STEPS}),
        Plan("Its plan is to gather out of sight.", {"numbers": 2 * usual.numbers, "thrift": 2, "lurk": 1}),
    ]


def horizon(start: World) -> Horizon:
    """Play through the commandos' reply, and the overseer's next phase."""
    return lambda world, _: world.turn > start.turn + 1


LOOK_AHEAD = LookAheadSpec(
    race, plans, horizon=horizon, budget=900, margin=0.2, weights={"cunning": 1000, "shrewd": 1}, most_decisions=600
)
