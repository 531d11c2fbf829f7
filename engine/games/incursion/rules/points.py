"""Action points and command points: what a model has left, and paying for an action."""

from dataclasses import dataclass
from functools import cache

from opfor.engine.core import D6, PRINTED, PUBLIC, RULING, Draft, Figure, Rules, World, declare_mark
from opfor.engine.core.events import Event, Noted
from opfor.engine.core.figures import DEAD
from opfor.engine.core.rules import TURN_START
from opfor.engine.core.state import ACTIVATION_SCOPE
from opfor.engine.core.trackers import Counter
from opfor.engine.games.incursion.rules.core import ACTIVATED, CP, CP_SET_ASIDE, ENEMY_CP, GERMANS, cinematic, rules
from opfor.engine.games.incursion.rules.sight import adjacent

BLOWS = ("melee", "detonate")
"""The actions that the extra AP for closing in may pay for."""
_MOVES = ("enter", "move", "turn", "leap")

# Marks that last until the turn ends
SPENT, EXTRA, BONUS_SPENT, MOVED, SPUN, ARRIVED = map(
    declare_mark, ("spent", "extra", "bonus", "moved", "spun", "arrived")
)
CP_SPENT = declare_mark("cp_spent")
"""The CP that the opponent has spent in the model's current activation."""
STOPPED = declare_mark("stopped")
"""The model gets no more AP this turn."""
STEPS_TAKEN, HALTED = map(declare_mark, ("steps_taken", "halted"))
"""A halted model spends nothing more, whatever it has or is given."""
USED_UP = declare_mark("used_up")
"""The model has only the AP that CP buy it, whatever a card adds to its own."""
FREE_SHOT = declare_mark("free_shot")
"""The model's next action costs nothing if it is a shot."""
WALKED = declare_mark("walked")
"""In a two-player mission, the model's last action was a step, or a turn after one."""
_THIS_TURN = {ACTIVATED, STOPPED, SPENT, EXTRA, BONUS_SPENT, MOVED, SPUN, ARRIVED, STEPS_TAKEN, HALTED, USED_UP}


@dataclass(frozen=True)
class Purse(Counter):
    """CP that a mission gives a `side` for some `types` of model alone, which spend them first.

    The setting of the same name, with underscores, refills it. A purse that is `apart` is a second player's: its
    models spend no other CP, and it also pays for bids and to kill cards.
    """

    side: str = ""
    types: tuple[str, ...] = ()
    apart: bool = False


class SpentCp(Event):
    """A CP has been paid for an action that is about to happen."""

    figure: str


class PayingCp(Event):
    """A side is about to pay for a bid, or to kill a card. An `instead` hook can make the payment itself."""

    side: str
    count: int


def make_ready(draft: Draft) -> None:
    for figure in draft.in_play():
        draft.mark(figure.id, **dict.fromkeys(_THIS_TURN & figure.marks.keys(), 0))


def take_back_cp(draft: Draft) -> None:
    for name, count in draft[CP_SET_ASIDE]:
        draft.set(draft.rules.trackers[name], count)
    draft.set(CP_SET_ASIDE, ())


def grant_ap(draft: Draft, figure_id: str, points: int) -> None:
    draft.mark(figure_id, **{EXTRA: draft.figures[figure_id].mark(EXTRA) + points})


def use_up_ap(draft: Draft, figure_id: str) -> None:
    figure = draft.figures[figure_id]
    draft.mark(figure_id, **{SPENT: figure.mark(SPENT) + ap_left(draft, figure)})


def leave_only_cp(draft: Draft, figure_id: str) -> None:
    draft.mark(figure_id, **{USED_UP: 1, SPENT: 0, EXTRA: 0})


@rules.instead(SpentCp, source=PRINTED)
def tweaker(draft: Draft, spent: SpentCp) -> bool:
    """Tweaker: for each CP that you spend on a Drohne, a roll of 1 ends its activation."""
    figure = draft.figures[spent.figure]
    if draft.base(figure, "tweaker") and draft.roll(D6, "Tweaker", figure.id, "a 1 ends its activation") == 1:
        draft.emit(Noted(f"{draft.who(figure)} tweaks, and its activation ends.", PRINTED))
        draft.end(ACTIVATION_SCOPE)
    return False


@cinematic.at(TURN_START, source=PUBLIC)
def refresh(draft: Draft) -> None:
    """Each turn, leftover CP are lost and the player's are refilled. One CP buys one extra AP."""
    make_ready(draft)
    leaders = [f for f in draft.figures.values() if f.side == draft.setup.info.player and f.gone != DEAD]
    draft.set(CP, draft.setting("cp") + draft.setting("leaders_add_cp") * sum(draft.stat(f, "cp") for f in leaders))


@cinematic.modify("attack_ap", "closing in", source=RULING)
def extra_ap_for_closing_in(world: World, figure: Figure, target: Figure | None) -> int:
    """Where a mission gives a German model an extra AP for closing in, it comes once a turn and buys only a blow."""
    rule = world.setting("bonus_ap")
    earned = rule == "when-adjacent" or (rule == "after-moving" and MOVED in figure.marks)
    if not earned or figure.side != GERMANS or world.setting("bonus_ap_for") not in ("any", figure.type):
        return 0
    return int(any(adjacent(world, figure, enemy) for enemy in world.enemies(figure.side)))


def ap_left(world: World, figure: Figure) -> int:
    if HALTED in figure.marks:
        return 0
    own = 0 if USED_UP in figure.marks else world.stat(figure, "ap")
    return max(0, own + figure.marks.get(EXTRA, 0) - figure.marks.get(SPENT, 0))


def bonus_left(world: World, figure: Figure) -> int:
    return 0 if BONUS_SPENT in figure.marks else world.bonus(figure, "attack_ap")


@cache
def _purses(rules: Rules) -> tuple[Purse, ...]:
    return tuple(tracker for tracker in rules.trackers.values() if isinstance(tracker, Purse))


def cp_counter(world: World, side: str) -> Counter:
    return CP if side == world.setup.info.player else ENEMY_CP


def side_purses(world: World, side: str) -> list[Counter]:
    """The CP counters that pay for a side's bids, and for killing cards."""
    return [cp_counter(world, side), *(purse for purse in _purses(world.rules) if purse.side == side and purse.apart)]


def purses_for(world: World, figure: Figure) -> list[Counter]:
    own = [purse for purse in _purses(world.rules) if purse.side == figure.side and figure.type in purse.types]
    return [*own] if any(purse.apart for purse in own) else [*own, cp_counter(world, figure.side)]


def side_cp(world: World, side: str) -> int:
    return sum(world[purse] for purse in side_purses(world, side))


def spend_side_cp(draft: Draft, side: str, count: int) -> None:
    if not draft.replaced(PayingCp(side, count)):
        counter = cp_counter(draft, side)
        draft.add(counter, -min(count, draft[counter]))


def cp_rate(world: World, figure: Figure) -> tuple[int, int]:
    """The price of extra AP for a model: a number of CP, and the AP that they buy."""
    return 1 + bool(world.base(figure, "simian")), 1 + min(1, world.stat(figure, "obedience"))


def cp_left(world: World, figure: Figure) -> int:
    """The AP that CP could buy for a model."""
    held = 0 if HALTED in figure.marks else sum(world[purse] for purse in purses_for(world, figure))
    price, bought = cp_rate(world, figure) if held else (1, 0)
    return held // price * bought


def steps_left(world: World, figure: Figure) -> int:
    """The AP left from cards that pay only for moving and turning."""
    if HALTED in figure.marks or USED_UP in figure.marks:
        return 0
    return max(0, world.stat(figure, "steps") - figure.mark(STEPS_TAKEN))


def points_for(world: World, figure: Figure, do: str) -> int:
    """All the AP that a model could spend on an action, those that CP buy included."""
    special = bonus_left(world, figure) if do in BLOWS else steps_left(world, figure) if do in _MOVES else 0
    return ap_left(world, figure) + cp_left(world, figure) + special + (do == "shoot" and FREE_SHOT in figure.marks)


def can_pay(world: World, figure: Figure, do: str, cost: int) -> bool:
    return cost <= ap_left(world, figure) or cost <= points_for(world, figure, do)


def pay(draft: Draft, figure: Figure, do: str, cost: int) -> None:
    """Pay for an action: first with AP that are for that action alone, then with other AP, then with CP."""
    bonus = min(cost, bonus_left(draft, figure)) if do in BLOWS else 0
    steps = min(cost, steps_left(draft, figure)) if do in _MOVES else 0
    ap = min(cost - bonus - steps, ap_left(draft, figure))
    for mark, points in (BONUS_SPENT, bonus), (STEPS_TAKEN, steps), (SPENT, ap):
        if points:
            draft.mark(figure.id, **{mark: figure.marks.get(mark, 0) + points})
    if not (owed := cost - bonus - steps - ap):
        return
    while owed > 0 and cp_left(draft, figure):
        price, bought = cp_rate(draft, figure)
        for _ in range(price):
            draft.add(next(purse for purse in purses_for(draft, figure) if draft[purse]), -1)
            if figure.side != draft.setup.info.player:
                draft.mark(figure.id, **{CP_SPENT: draft.figures[figure.id].mark(CP_SPENT) + 1})
            draft.replaced(SpentCp(figure.id))
        owed -= bought
    grant_ap(draft, figure.id, max(0, -owed))
