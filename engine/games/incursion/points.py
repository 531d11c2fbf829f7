"""Action points and command points: what a model has left, and paying for an action."""

from dataclasses import dataclass

from opfor.engine.draft import Draft
from opfor.engine.events import Noted
from opfor.engine.games.incursion.core import ACTIVATED, CP, GERMANS, rules
from opfor.engine.games.incursion.sight import adjacent
from opfor.engine.rules import TURN_START
from opfor.engine.sources import PUBLIC, RULING
from opfor.engine.world import DEAD, Figure, World

BLOWS = ("melee", "detonate")
"""What the extra AP for closing in may pay for."""

# Marks that last until the turn ends
SPENT, EXTRA, BONUS_SPENT, MOVED, SPUN, ARRIVED, CP_SPENT = "spent", "extra", "bonus", "moved", "spun", "arrived", "cp"
_THIS_TURN = dict.fromkeys((ACTIVATED, SPENT, EXTRA, BONUS_SPENT, MOVED, SPUN, ARRIVED, CP_SPENT), 0)


@dataclass(frozen=True, slots=True, kw_only=True)
class SpentCp(Noted):
    figure: str
    points: int


@rules.at(TURN_START, source=PUBLIC)
def refresh(draft: Draft) -> None:
    """Each turn, leftover CP are lost and the player's are refilled. One CP buys one extra AP."""
    for figure in draft.in_play():
        draft.mark(figure.id, **_THIS_TURN)
    leaders = [f for f in draft.figures.values() if f.side == draft.setup.sheet.player and f.gone != DEAD]
    draft.set(CP, draft.setting("cp") + sum(draft.stat(figure, "cp") for figure in leaders))


@rules.modify("attack_ap", "closing in", source=RULING)
def extra_ap_for_closing_in(world: World, figure: Figure, target: Figure | None) -> int:
    """Where a mission gives a German model an extra AP for closing in, it comes once a turn and buys only a blow."""
    rule = world.setting("bonus_ap")
    earned = rule == "when-adjacent" or (rule == "after-moving" and MOVED in figure.marks)
    if not earned or figure.side != GERMANS or world.setting("bonus_ap_for") not in ("any", figure.type):
        return 0
    return int(any(adjacent(world, figure, enemy) for enemy in world.enemies(figure.side)))


def ap_left(world: World, figure: Figure) -> int:
    return max(0, world.stat(figure, "ap") + figure.mark(EXTRA) - figure.mark(SPENT))


def bonus_left(world: World, figure: Figure) -> int:
    return 0 if BONUS_SPENT in figure.marks else world.stat(figure, "attack_ap")


def cp_left(world: World, figure: Figure) -> int:
    return world[CP] if figure.side == world.setup.sheet.player else 0


def points_for(world: World, figure: Figure, do: str) -> int:
    """All that a model could spend on an action."""
    return ap_left(world, figure) + cp_left(world, figure) + (bonus_left(world, figure) if do in BLOWS else 0)


def pay(draft: Draft, figure: Figure, do: str, cost: int) -> int:
    """Spend the extra AP if it applies, then AP, then CP. Return what could not be paid."""
    bonus = min(cost, bonus_left(draft, figure)) if do in BLOWS else 0
    ap = min(cost - bonus, ap_left(draft, figure))
    cp = min(cost - bonus - ap, cp_left(draft, figure))
    paid = {BONUS_SPENT: bonus, SPENT: ap, CP_SPENT: cp}
    draft.mark(figure.id, **{mark: figure.mark(mark) + points for mark, points in paid.items()})
    if cp:
        draft.add(CP, -cp)
        draft.emit(SpentCp("", figure=figure.id, points=cp))
    return cost - bonus - ap - cp
