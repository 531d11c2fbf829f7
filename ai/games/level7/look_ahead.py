"""Level 7's look-ahead settings: which plans to try, how far to play them, and who is then ahead."""

from collections.abc import Sequence
from dataclasses import replace

from opfor.ai.games.level7.evaluation import Evaluator
from opfor.ai.games.level7.plans import Plan, Style, plan_of
from opfor.ai.playbook import standard_policy
from opfor.ai.policy import Choice
from opfor.ai.search.look_ahead import Horizon, LookAheadSpec
from opfor.ai.view import View
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Figure, Question, World
from opfor.engine.core.figures import DEAD
from opfor.engine.games.level7.rules import core, rooms
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, OVERSEER, is_hunted
from opfor.engine.tactics.harm import wounds_left

_WON = 30.0


def _harm_to(world: World, commando: Figure) -> float:
    if commando.gone:
        return 14.0 if commando.gone == DEAD else -6.0
    if DOWNED in commando.marks:
        return 9.0 + 2 * commando.wounds
    left, full = wounds_left(world, commando), world.base(commando, "vitality")
    return float(commando.wounds + 2 / max(left, 1) - 2 / max(full, 1) - 1.2 * world.base(commando, "medkits"))


def evaluate(world: World, side: str) -> float:
    """Score a position in wounds: the harm done, the enemies and energy in hand, and the commandos' way still to go."""
    score: float = sum(_harm_to(world, commando) for commando in core.squad(world))
    if result := world.result:
        return score + (_WON if result.winner == side else -_WON)
    evaluator = Evaluator(world, Style())
    score += 0.15 * world[core.ENERGY]
    for enemy in world.on_board(OVERSEER):
        left = wounds_left(world, enemy)
        near = evaluator.steps(evaluator.ground.under(enemy)) <= 12
        score += -2.5 * enemy.wounds if is_hunted(world, enemy) else (0.35 + 0.3 * left) * (1 if near else 0.4)
    score -= 9 * int(world.values.get("ghin-killed", 0)) + 8 * len(world.values.get("tokens", ()))
    hunted = [evaluator.ground.under(enemy) for enemy in world.on_board(OVERSEER) if is_hunted(world, enemy)]
    if goal := sum(hunted) or evaluator.ground.place(world.setting("exit_by")) or sum(evaluator.panels):
        ground = evaluator.ground
        steps = [ground.bits.steps(ground.under(c), goal, frozenset()) or 0 for c in world.on_board(COMMANDOS)]
        score += 0.3 * sum(steps) / max(1, len(steps))
    return score + (0 if goal else 1.5 * len(world[rooms.HIDDEN]))


def _styles(world: World) -> list[Style]:
    targets = sorted(world.on_board(COMMANDOS), key=lambda commando: wounds_left(world, commando))[:3]
    return [
        *(Style(focus=c.id, description=f"This phase, it favors {world.title(c)} as a target.") for c in targets),
        Style(thrift=0.2, numbers=1.6, description="This phase, it spends freely and favors new figures."),
        Style(thrift=0.2, numbers=0.4, description="This phase, it spends freely and favors attacks."),
        Style(thrift=2.2, lurk=True, description="This phase, it is sparing with energy and wary of fire."),
        Style(numbers=2.0, lurk=True, description="This phase, it favors new figures and is wary of fire."),
    ]


def candidates(view: View, question: Question, usual: Choice) -> Sequence[Choice]:
    """Return a choice for each style of playing the phase, as the Spawn Enemies step starts."""
    if question.step != core.SPAWN or plan_of(view).style.description:
        return ()
    standard, found = standard_policy(mission_of(view.world), OVERSEER), []
    for style in (Style(description="This phase, it keeps to its usual plan."), *_styles(view.world)):
        memo = Plan(view.turn, style).memo
        if choice := standard.choose(view.with_memo(memo), question):
            found.append(replace(choice, why=f"{style.description} {choice.why}", memo=memo))
    return found


def horizon(start: World) -> Horizon:
    """Play through the commandos' reply, and the overseer's next phase."""
    return lambda world, _: world.turn > start.turn + 1


LOOK_AHEAD = LookAheadSpec(evaluate, candidates, horizon, budget=1200, most_decisions=600)
