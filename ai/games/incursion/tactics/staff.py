"""A side's own decisions: where its models start and enter, what it bids, and who acts next."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

from opfor.ai.games.incursion.tactics import aiming
from opfor.ai.games.incursion.tactics.arsenal import arc
from opfor.ai.games.incursion.tactics.sizing import Field, chance
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option, Question
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.core import is_zombie
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.musters import ZOMBIE, Deployment
from opfor.engine.games.incursion.rules.phase.orders import ready
from opfor.engine.games.incursion.rules.points import side_cp
from opfor.engine.games.incursion.rules.two_player.placing import PLACED, Placing
from opfor.engine.games.incursion.rules.two_player.turns import INTELLIGENCE
from opfor.maps.grid.squares import FACINGS

_RENEWED = 1.5
"""What a Sturmzombie adds to a force's rating for coming again each turn."""
_QUEUE, _UNDER_FIRE = 3, 4
"""An entry lets about so many through in a turn; and one that a gun watches counts as so many steps further."""


def entries(field: Field, question: Deployment, random: Random) -> Option:
    """Nearest to what each model is for, unless a gun watches the entry or a queue has formed."""
    world = field.world
    waiting = Counter(model.entry for model in world.in_play(field.side) if is_zombie(model))

    def far(kind: str, entry: str) -> float:
        model = Figure(f"{kind}@{entry}", kind, field.side, entry=entry)
        watched = any(sight.sees(world, foe.figure, square_of(world, model)) for foe in field.watchers)
        return field.to_go(model) + _UNDER_FIRE * watched + 2 * random.random()

    steps = {(kind, entry): far(kind, entry) for kind in dict.fromkeys(question.kinds) for entry in question.entries}

    def total(option: Option) -> float:
        queues = waiting + Counter(option.args)
        crush = sum(max(0, queues[entry] - _QUEUE) for entry in option.args)
        return sum(steps[pair] for pair in zip(question.kinds, option.args, strict=True)) + crush

    return min(question.options, key=total)


def rating(field: Field, kinds: Sequence[str]) -> float:
    """A force's fighting strength by Lanchester's square law, from the stat lines: the root of harm times endurance."""
    lines, total = field.world.data.stats, 0.0
    for line in map(lines.__getitem__, kinds):
        shots = line.get("rof", 0) * chance(5 - line.get("gun_bonus", 0)) * (1 + line.get("two_gun", 0))
        blows = 0.6 * line["melee_dice"] * chance(5 - line.get("melee_bonus", 0))
        blasts = 0.6 * any(line.get(weapon) for weapon in ("flamer", "anti_tank", "piat", "kaboom"))
        harm = max(shots, blows, blasts) * (line["ap"] + line.get("cp", 0))
        total += math.sqrt(harm * line["dp"] * (1 + line.get("lucky", 0) / 2) / max(chance(line["fortitude"]), 0.1))
    return total + _RENEWED * kinds.count(ZOMBIE)


def placement(field: Field, question: Placing) -> Option:
    """Each model as near to its aim as it can be. A gun wants a long view toward the enemy, and the rest want none."""
    world, board, moves = field.world, field.board, []
    taken = {figure.at for figure in world.on_board() if figure.id not in question.places}
    enemy = field.steps(field.hunt)
    for model in map(world.figures.__getitem__, question.places):
        steps, armed = field.steps(field.aims(model)[0]), bool(world.base(model, "rof"))
        poses = []
        for square in (square for square in question.squares(model.id) if square not in taken):
            ahead = [at for at in aiming.overlooking(world, square, 8) if enemy[at] < enemy[square]]
            seen = Counter(way for at in ahead for way in arc(*board.offset(square, at)))
            view = min(len(ahead), 6) * (0.4 if armed else -0.3)
            poses.append(
                (view - steps[square] * field.aims(model)[0].pull * 2, square, max(FACINGS, key=seen.__getitem__))
            )
        _, square, facing = max(poses, default=(0, model.location, model.facing))
        taken.add(square)
        moves.append(Option("go", (model.id, square, facing)))
    return Option.chain([*moves, PLACED]) if len({move.args[1] for move in moves}) == len(moves) else PLACED


def at_stake(field: Field) -> float:
    """About what going first is worth: it counts the models that could strike, or be struck, at once."""
    world = field.world
    near = [
        model
        for model in world.on_board()
        if field.gap(model) <= world.base(model, "ap") + 2 * bool(world.base(model, "rof"))
    ]
    ours, theirs = (
        sum(field.worth(model) for model in near if (model.side == field.side) == own) for own in (True, False)
    )
    deeds = (
        aim.value
        for model in world.on_board(field.side)
        for aim in field.aims(model)
        if aim.do and field.steps(aim)[model.location] <= 6
    )
    return 0.15 * (ours + theirs) + 0.1 * max(deeds, default=0)


def bid(field: Field, question: Question, random: Random) -> Option:
    """It varies a little, so that it cannot be outbid by one each time."""
    stake = at_stake(field)
    if INTELLIGENCE in question.options and stake > 1.8:
        return INTELLIGENCE
    wanted = int(field.weights.bid * stake * random.uniform(0.4, 1.2))
    return Option("bid", (str(min(wanted, side_cp(field.world, field.side) // 2)),))


def next_to_act(field: Field) -> list[Figure]:
    """Those in front first, so that the rest can follow. Of those that wait at an open entry, one of each type."""
    world = field.world
    able = [model for model in ready(world, field.side) if model.at or square_of(world, model) not in world.occupied]
    unlike = {model.at or (model.entry, model.type): model for model in reversed(able)}
    return sorted(
        unlike.values(), key=lambda model: (not model.at, min(field.to_go(model), field.gap(model) + 2), model.id)
    )
