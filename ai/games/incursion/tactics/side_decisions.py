"""A side's own decisions: where its models start and enter, what it bids, and who acts next."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

from opfor.ai.games.incursion.tactics.attack_options import arc
from opfor.ai.games.incursion.tactics.evaluation import Evaluator, chance
from opfor.ai.games.incursion.tactics.objectives import overlooking
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.core import is_zombie
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE, Deployment
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.phase.orders import ready
from opfor.engine.games.incursion.rules.points import side_cp
from opfor.engine.games.incursion.rules.two_player.placing import PLACED, ModelPlacement
from opfor.engine.games.incursion.rules.two_player.turns import INTELLIGENCE
from opfor.maps.grid.squares import FACINGS

_BLOWS, _MINDLESS = 0.3, 0.5
"""A blow's worth against a shot's, and the share of its rating that a Sturmzombie or a walking mine has. Most of them
are shot before they can strike. Both were fitted to games between forces picked at random."""
_QUEUE, _UNDER_FIRE = 3, 4
"""An entry lets about so many through in a turn; and one that a gun watches counts as so many steps further."""


def entries(evaluator: Evaluator, question: Deployment, random: Random) -> Option:
    """Choose the entries nearest to each model's objective, unless a gun watches one or a queue has formed."""
    world = evaluator.world
    waiting = Counter(model.entry for model in world.in_play(evaluator.side) if is_zombie(model))

    def far(kind: str, entry: str) -> float:
        model = world.new_figure(kind, id=f"{kind}@{entry}", side=evaluator.side, entry=entry)
        watched = any(sight.sees(world, threat.figure, square_of(world, model)) for threat in evaluator.watchers)
        return evaluator.to_go(model) + _UNDER_FIRE * watched + 2 * random.random()

    steps = {(kind, entry): far(kind, entry) for kind in dict.fromkeys(question.kinds) for entry in question.entries}

    def total(option: Option) -> float:
        queues = waiting + Counter(option.args)
        crush = sum(max(0, queues[entry] - _QUEUE) for entry in option.args)
        return sum(steps[pair] for pair in zip(question.kinds, option.args, strict=True)) + crush

    return min(question.options, key=total)


def rating(evaluator: Evaluator, kinds: Sequence[str]) -> float:
    """A force's fighting strength by Lanchester's square law, from the stat lines: the root of harm times endurance."""
    total = 0.0
    for kind in kinds:
        line = evaluator.world.data.stats[kind]
        shots = line.get("rof", 0) * chance(5 - line.get("gun_bonus", 0)) * (1 + line.get("two_gun", 0))
        blows = _BLOWS * line["melee_dice"] * chance(5 - line.get("melee_bonus", 0))
        blasts = 0.6 * any(line.get(weapon) for weapon in ("flamer", "anti_tank", "piat", "kaboom", "harpoon"))
        harm = max(shots, blows, blasts) * (line["ap"] + line.get("cp", 0))
        endurance = line["dp"] * (1 + line.get("lucky", 0) / 2) / max(chance(line["fortitude"]), 0.1)
        total += math.sqrt(harm * endurance) * (_MINDLESS if kind == ZOMBIE or line.get("kaboom") else 1)
    return total


def placement(evaluator: Evaluator, question: ModelPlacement) -> Option:
    """Place each model near its objective. A gun wants a long view toward the enemy, and the rest want none."""
    world, board, moves = evaluator.world, evaluator.board, []
    taken = {figure.at for figure in world.on_board() if figure.id not in question.places}
    enemy = evaluator.steps(evaluator.hunt)
    for model in map(world.figures.__getitem__, question.places):
        steps, armed = evaluator.steps(evaluator.objectives(model)[0]), bool(world.base(model, "rof"))
        poses = []
        for square in (square for square in question.squares(model.id) if square not in taken):
            ahead = [at for at in overlooking(world, square, 8) if enemy[at] < enemy[square]]
            seen = Counter(way for at in ahead for way in arc(*board.offset(square, at)))
            view = min(len(ahead), 6) * (0.4 if armed else -0.3)
            score = view - steps[square] * evaluator.objectives(model)[0].pull * 2
            poses.append((score, square, max(FACINGS, key=seen.__getitem__)))
        if not (poses or model.at):
            continue
        _, square, facing = max(poses) if poses else (0, model.location, model.facing)
        taken.add(square)
        moves.append(Option("go", (model.id, square, facing)))
    return Option.chain([*moves, PLACED]) if len({move.args[1] for move in moves}) == len(moves) else PLACED


def initiative_value(evaluator: Evaluator) -> float:
    """Estimate the value of going first, from the models that could strike or be struck at once."""
    world = evaluator.world
    near = [m for m in world.on_board() if evaluator.gap(m) <= world.base(m, "ap") + 2 * bool(world.base(m, "rof"))]
    ours = sum(evaluator.value(model) for model in near if model.side == evaluator.side)
    theirs = sum(evaluator.value(model) for model in near if model.side != evaluator.side)
    tasks = ((model, o) for model in world.on_board(evaluator.side) for o in evaluator.objectives(model) if o.do)
    deeds = (objective.value for model, objective in tasks if evaluator.steps(objective)[model.location] <= 6)
    return 0.15 * (ours + theirs) + 0.1 * max(deeds, default=0)


def bid(evaluator: Evaluator, question: Question, random: Random) -> Option:
    """Choose a bid. It varies a little, so that it cannot be outbid by one each time."""
    value = initiative_value(evaluator)
    if INTELLIGENCE in question.options and value > 1.8:
        return INTELLIGENCE
    wanted = int(evaluator.weights.bid * value * random.uniform(0.4, 1.2))
    return Option("bid", (str(min(wanted, side_cp(evaluator.world, evaluator.side) // 2)),))


def able_to_act(world: World, side: str) -> list[Figure]:
    """Return the models that can act next. Of those that wait at an open entry, only the first of each type counts."""
    able = [model for model in ready(world, side) if model.at or square_of(world, model) not in world.occupied]
    return list({model.at or (model.entry, model.card): model for model in reversed(able)}.values())


def next_to_act(evaluator: Evaluator) -> list[Figure]:
    """Return the models that can act next, with those in front first so that the rest can follow."""
    able = able_to_act(evaluator.world, evaluator.side)
    return sorted(able, key=lambda m: (not m.at, min(evaluator.to_go(m), evaluator.gap(m) + 2), m.id))
