"""The overseer's reasons, each made from where a figure really ends and what it really does."""

from collections.abc import Sequence

from opfor.ai.games.level7 import routes
from opfor.ai.games.level7.prospects import Field, Prospect
from opfor.ai.wording import counted, share
from opfor.engine.core.figures import Figure
from opfor.engine.games.level7.rules import attacks, enemies
from opfor.engine.games.level7.rules.core import COMMANDOS
from opfor.engine.games.level7.rules.walking import Met


def _safety(field: Field, enemy: Figure) -> str:
    """How a figure is safe where it stands, or "" if a commando can shoot it there."""
    ground, under = field.ground, field.ground.under(enemy)
    if under & field.exposed:
        return ""
    seen = any(ground.sees(commando, under) for commando in field.world.on_board(COMMANDOS))
    return "where no commando can shoot it without moving" if seen else "out of the commandos' sight"


def for_an_attack(field: Field, enemy: Figure, prospect: Prospect) -> str:
    if not prospect.deeds.target:
        return ""
    several = enemies.boosted(field.world, enemy, prospect.deeds.boosts).stat(enemy, "attacks") > 1
    odds = f"{'Each attack' if several else 'It'} hits {share(prospect.chance)} of the time."
    return odds + " Later clones of its type gain a die against that target." * prospect.sets_up


def for_a_route(met: Met) -> str:
    parts = ["gas"] * bool(met.gas) + [counted(met.perils, "peril")] * bool(met.perils)
    return f"It goes through {' and '.join(parts)}, having no way round in its Speed." if parts else ""


def for_a_target(field: Field, target: Figure) -> str:
    if target.side != COMMANDOS:
        return "It can get at no commando."
    return "The overseer has singled that commando out for this phase." * (target.id == field.style.focus)


def for_closing_in(field: Field, enemy: Figure, moved: Figure, rings: Sequence[int]) -> str:
    """`rings` are the steps from whatever it is closing in on."""
    before, after = (field.steps(field.ground.under(figure), rings) for figure in (enemy, moved))
    safety = _safety(field, moved)
    if after < before:
        direct = field.bits.rings(rings[0], field.ground.closed)
        detour = field.steps(field.ground.under(moved), direct) >= field.steps(field.ground.under(enemy), direct)
        move = "It takes the long way round the gas or peril" if detour else "It moves nearer"
        return f"{move}, and ends {safety}." if safety else f"{move}."
    return f"It gets no nearer, but ends {safety}."


def for_sheltering(field: Field, enemy: Figure, moved: Figure) -> str:
    if safety := _safety(field, moved):
        return f"It {'stays' if moved.at == enemy.at else 'ends'} {safety}."
    farthest = "and none is farther from them" if moved.at == enemy.at else "so it goes as far from them as it can"
    reach = "that it can reach unharmed" if routes.dangers(field.ground) else "in its reach"
    return f"They can shoot every space {reach}, {farthest}."


def for_a_hazard(field: Field, square: str) -> str:
    world, ground = field.world, field.ground
    beside = (figure for figure in world.on_board() if ground.adjacent(figure, field.bits.bit[square]))
    caught = ", ".join(world.who(figure) for figure in beside if attacks.is_target(world, figure))
    return f"No other space is worth more to strike. It catches: {caught}."
