"""Damage, explosions, conditions, and Operatives who are downed."""

from opfor.engine.core import RULING, STAND_IN, Draft, Figure, World
from opfor.engine.core.events import Event, Killed, Noted
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.alarm import make_aware, make_noise
from opfor.engine.games.flashpoint.rules.core import DOWNED, OPERATIVES, XETHAN, rules
from opfor.engine.games.flashpoint.rules.spawning import spawn
from opfor.engine.tactics import harm

BLAST, EXPLOSIVE, BARREL_BLAST = "blast", "remote explosive", "barrel"
"""Causes of damage to everything in a zone."""
_TRUCK_RESILIENT_TO_BLASTS = 3

rules.note("Resilient N caps the damage of one hit at N.", RULING)
rules.note(
    "Armor is taken off a hit's damage first. A hit kills one figure of a unit at most, but for a blast.", STAND_IN
)


class Exploded(Event):
    """Everything in a zone is being dealt `damage`. `cause` is `BLAST`, `EXPLOSIVE` or `BARREL_BLAST`."""

    zone: str
    damage: int
    cause: str
    by: str = ""


class Downed(Noted):
    figure: str = ""


def models_left(world: World, figure: Figure) -> int:
    models = max(1, world.base(figure, "models"))
    return -int(-harm.wounds_left(world, figure) * models // world.stat(figure, "health"))


def reduced_damage(world: World, target: Figure, damage: int, cause: str = "", attacker: Figure | None = None) -> int:
    """The damage that is left of a hit after Armor and Resilient."""
    spread = cause in (BLAST, EXPLOSIVE, BARREL_BLAST)
    cap = world.stat(target, "resilient", attacker)
    if target.type == core.TRUCK and cause in (BLAST, EXPLOSIVE):
        cap = _TRUCK_RESILIENT_TO_BLASTS
    damage = max(0, damage - world.stat(target, "armor", attacker))
    if (models := world.base(target, "models")) > 1 and not spread:
        each = -(-world.stat(target, "health") // models)
        damage = min(damage, (harm.wounds_left(world, target) - 1) % each + 1)
    return min(damage, cap or damage)


def hurt(draft: Draft, target_id: str, damage: int, cause: str, by: str = "") -> None:
    """Deal damage that nothing reduces. An enemy that survives an Operative's attack becomes aware."""
    target, attacker = draft.figures[target_id], draft.figures.get(by)
    if target.gone or DOWNED in target.marks:
        return
    if draft.is_quick and target.type != core.PRISONERS:  # whom any damage kills
        draft.emit(Noted(f"{draft.who(target)} takes {damage} damage."))
        return
    harm.wound(draft, target_id, damage, cause, by)
    survivor = draft.standing(target_id)
    if survivor and survivor.side == XETHAN and attacker and attacker.side == OPERATIVES and not is_exposed(attacker):
        make_aware(draft, [survivor])


def is_exposed(operative: Figure | None) -> bool:
    """True if every enemy is already aware of an Operative, so that nothing it does alerts them."""
    return operative is not None and core.EXPOSED in operative.marks


def explode(draft: Draft, zone: str, damage: int, cause: str, by: str = "", noise: int = 0) -> None:
    """Hit everything in a zone, with no roll. A blip spawns first."""
    if draft.is_quick:
        draft.emit(Noted(f"Deal {damage} damage to everything in that zone, and report any that it fells."))
        return
    draft.emit(Exploded(zone, damage, cause, by))
    for figure in draft.at(zone):
        if core.is_blip(figure) and not core.is_rider(figure):
            draft.then(spawn, figure.id)
        draft.then(_hit_by_explosion, figure.id, damage, cause, by)
    if not is_exposed(draft.figures.get(by)):
        draft.then(make_noise, zone, noise)


def _hit_by_explosion(draft: Draft, figure_id: str, damage: int, cause: str, by: str) -> None:
    if (figure := draft.standing(figure_id)) and figure.type != core.TURRET:
        hurt(draft, figure_id, reduced_damage(draft, figure, damage, cause), cause, by)


def inflict(draft: Draft, figure_id: str, condition: str, source: str | None = None) -> None:
    """Give a negative condition to a figure that is not immune to it."""
    figure = draft.standing(figure_id)
    if not figure or figure.side not in (OPERATIVES, XETHAN) or {condition, DOWNED} & figure.marks.keys():
        return
    if not (condition == core.STUN and draft.base(figure, "unstunned")):
        draft.mark(figure_id, **{condition: 1})
        draft.emit(Noted(f"{draft.who(figure)} is {core.MARKS[condition]}.", source))


@rules.instead(Killed, source=STAND_IN, setting="downed_first")
def operatives_are_downed(draft: Draft, killed: Killed) -> bool:
    """An Operative with no Health left is downed, and does nothing until another revives it as an Order."""
    figure = draft.figures[killed.figure]
    if figure.side != OPERATIVES or not figure.at:
        return False
    if DOWNED not in figure.marks:
        draft.update(figure.id, wounds=0 if draft.is_quick else draft.stat(figure, "health"))
        draft.mark(figure.id, **{DOWNED: 1, core.COVER: 0, core.STRIDE: 0}, **dict.fromkeys(core.CONDITIONS, 0))
        draft.emit(Downed(f"{draft.who(figure)} is downed.", figure=figure.id))
    return True
