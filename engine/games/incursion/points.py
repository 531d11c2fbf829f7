"""Action points and command points: what a model has left, and paying for an action."""

from dataclasses import dataclass

from opfor.engine.dice import D6
from opfor.engine.draft import Draft
from opfor.engine.events import Event, Noted
from opfor.engine.games.incursion.core import ACTIVATED, CP, GERMANS, rules
from opfor.engine.games.incursion.sight import adjacent
from opfor.engine.rules import TURN_START
from opfor.engine.sources import PRINTED, PUBLIC, RULING
from opfor.engine.state import ACTIVATION_SCOPE
from opfor.engine.world import DEAD, Figure, World

BLOWS = ("melee", "detonate")
"""What the extra AP for closing in may pay for."""

# Marks that last until the turn ends
SPENT, EXTRA, BONUS_SPENT, MOVED, SPUN, ARRIVED = "spent", "extra", "bonus", "moved", "spun", "arrived"
STOPPED = "stopped"
"""It gets no more AP this turn."""
_THIS_TURN = dict.fromkeys((ACTIVATED, STOPPED, SPENT, EXTRA, BONUS_SPENT, MOVED, SPUN, ARRIVED), 0)


@dataclass(frozen=True, slots=True)
class SpentCp(Event):
    """A CP has been paid for an action that is about to happen."""

    figure: str


def make_ready(draft: Draft) -> None:
    for figure in draft.in_play():
        draft.mark(figure.id, **_THIS_TURN)


def grant_ap(draft: Draft, figure_id: str, points: int) -> None:
    draft.mark(figure_id, **{EXTRA: draft.figures[figure_id].mark(EXTRA) + points})


def use_up_ap(draft: Draft, figure_id: str) -> None:
    figure = draft.figures[figure_id]
    draft.mark(figure_id, **{SPENT: figure.mark(SPENT) + ap_left(draft, figure)})


@rules.instead(SpentCp, source=PRINTED)
def tweaker(draft: Draft, spent: SpentCp) -> bool:
    """Tweaker: for each CP that you spend on a Drohne, a roll of 1 ends its activation."""
    figure = draft.figures[spent.figure]
    if draft.base(figure, "tweaker") and draft.roll(D6, "Tweaker", figure.id, "a 1 ends its activation") == 1:
        draft.emit(Noted(f"{draft.who(figure)} tweaks, and its activation ends.", PRINTED))
        draft.end(ACTIVATION_SCOPE)
    return False


@rules.at(TURN_START, source=PUBLIC)
def refresh(draft: Draft) -> None:
    """Each turn, leftover CP are lost and the player's are refilled. One CP buys one extra AP."""
    make_ready(draft)
    leaders = [f for f in draft.figures.values() if f.side == draft.setup.sheet.player and f.gone != DEAD]
    draft.set(CP, draft.setting("cp") + draft.setting("leaders_add_cp") * sum(draft.stat(f, "cp") for f in leaders))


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
    paid = {BONUS_SPENT: bonus, SPENT: ap}
    draft.mark(figure.id, **{mark: figure.mark(mark) + points for mark, points in paid.items()})
    for _ in range(cp):
        draft.add(CP, -1)
        draft.replaced(SpentCp(figure.id))
    return cost - bonus - ap - cp
