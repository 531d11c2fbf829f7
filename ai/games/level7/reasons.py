"""The overseer's reasons, each made from where a figure really ends and what it really does."""

from collections.abc import Sequence

from opfor.ai.games.level7 import routes
from opfor.ai.games.level7.evaluation import Candidate, Evaluator
from opfor.ai.wording import counted, percentage
from opfor.engine.core import Figure, World
from opfor.engine.core.gate import if_confirmed, uses_own_box
from opfor.engine.games.level7.rules import attacks, enemies
from opfor.engine.games.level7.rules.core import COMMANDOS
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.games.level7.rules.walking import HazardsMet
from opfor.engine.tactics import real_cards


def _safety(evaluator: Evaluator, enemy: Figure) -> str:
    """Return the words for how a figure is safe where it stands, or "" if a commando can shoot it there."""
    ground, under = evaluator.ground, evaluator.ground.under(enemy)
    if under & evaluator.exposed:
        return ""
    seen = any(ground.sees(commando, under) for commando in evaluator.world.on_board(COMMANDOS))
    return "where no commando can shoot it without moving" if seen else "out of the commandos' sight"


def for_an_attack(evaluator: Evaluator, enemy: Figure, candidate: Candidate) -> str:
    if not candidate.deeds.target:
        return ""
    several = enemies.boosted(evaluator.world, enemy, candidate.deeds.boosts).stat(enemy, "attacks") > 1
    odds = f"{'Each attack' if several else 'It'} hits {percentage(candidate.chance)} of the time."
    target, boosts = evaluator.world.figures[candidate.deeds.target], candidate.deeds.boosts
    odds *= are_odds_known(evaluator.world, enemy, target, attacks.is_melee(evaluator.world, enemy), boosts)
    return f"{odds}{' Later clones of its type gain a die against that target.' * candidate.sets_up}".strip()


def are_odds_known(world: World, attacker: Figure, target: Figure, melee: bool, pieces: Sequence[str]) -> bool:
    """False if an attack's odds rest on a stand-in that the player has not confirmed, and so must not be quoted."""
    return not uses_own_box(world) or (
        all(real_cards.is_known(world, piece) for piece in pieces)
        and bool(if_confirmed(world, lambda world: attacks.strength(Ground(world), attacker, target, melee)))
    )


def for_a_route(met: HazardsMet) -> str:
    parts = ["gas"] * bool(met.gas) + [counted(met.perils, "peril")] * bool(met.perils)
    return f"It goes through {' and '.join(parts)}, having no way round in its Speed." if parts else ""


def for_a_target(evaluator: Evaluator, target: Figure) -> str:
    if target.side != COMMANDOS:
        return "It can get at no commando."
    return "The overseer has singled that commando out for this phase." * (target.id == evaluator.focus)


def for_closing_in(evaluator: Evaluator, enemy: Figure, moved: Figure, rings: Sequence[int]) -> str:
    """Return the reason for a move toward the middle of `rings`."""
    before, after = (evaluator.steps(evaluator.ground.under(figure), rings) for figure in (enemy, moved))
    safety = _safety(evaluator, moved)
    if after < before:
        direct = evaluator.bits.rings(rings[0], evaluator.ground.closed)
        was, now = (evaluator.steps(evaluator.ground.under(figure), direct) for figure in (enemy, moved))
        move = "It takes the long way round the gas or peril" if now >= was else "It moves nearer"
        return f"{move}, and ends {safety}." if safety else f"{move}."
    return f"It gets no nearer, but ends {safety}."


def for_sheltering(evaluator: Evaluator, enemy: Figure, moved: Figure) -> str:
    if safety := _safety(evaluator, moved):
        return f"It {'stays' if moved.at == enemy.at else 'ends'} {safety}."
    farthest = "and none is farther from them" if moved.at == enemy.at else "so it goes as far from them as it can"
    reach = "that it can reach unharmed" if routes.dangers(evaluator.ground) else "in its reach"
    return f"They can shoot every space {reach}, {farthest}."


def for_a_hazard(evaluator: Evaluator, square: str) -> str:
    world, ground = evaluator.world, evaluator.ground
    beside = (figure for figure in world.on_board() if ground.adjacent(figure, evaluator.bits.bit[square]))
    caught = ", ".join(world.who(figure) for figure in beside if attacks.is_target(world, figure))
    return f"No other space is worth more to strike. It catches: {caught}."
