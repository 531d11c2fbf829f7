"""Order pools, Lieutenants and Retreat!"""

from random import Random

from opfor.engine.core import PUBLIC, RULING, Draft, Figure, Tracker, World
from opfor.engine.core.events import Noted, Remarked
from opfor.engine.core.trackers import Counter, Flag, Names
from opfor.engine.games.infinity.rules import core
from opfor.engine.games.infinity.rules.core import OWN_ORDERS, SIDES, rules
from opfor.engine.games.infinity.rules.spec import InfinitySpec

ORDERS = rules.track(Counter("orders", label="Orders"))
RETREATING = rules.track(Flag("retreat", label="Retreat!"))
LEAD = Tracker[int | None]("lead", None)
"""The active side's `lead` as its turn began."""
LIEUTENANTS_ORDER, LEADERLESS = Flag("lieutenants-order"), Flag("leaderless")

rules.note(
    "Each conscious trooper gives an order to its side's pool, or keeps it if Irregular. The Lieutenant has one more, "
    "and is secret until it is spent. A side that starts a turn without one is all Irregular, and then names another.",
    PUBLIC,
)
rules.note(
    "A side with a quarter of its points or less is in Retreat!: leaderless, and able only to Move and Dodge.", PUBLIC
)
rules.note(
    "A force is one Combat Group. A trooper spends its own orders first, and the Lieutenant's comes last.", RULING
)


def _candidates(world: World, side: str) -> list[Figure]:
    troopers = [trooper for trooper in core.troopers(world, side) if not world.base(trooper, "remote")]
    return [trooper for trooper in troopers if world.base(trooper, "lieutenant")] or troopers


def _lieutenant_tracker(side: str) -> Names:
    def guess(world: World, random: Random) -> tuple[str, ...]:
        found = _candidates(world, side)
        return (random.choice(found).id,) if found else ()

    return rules.track(Names(f"lieutenant-{side[-1]}", owner=side, guess=guess))


LIEUTENANT = {side: _lieutenant_tracker(side) for side in SIDES}


def name_a_lieutenant(draft: Draft, side: str) -> None:
    if candidates := _candidates(draft, side):
        draft.set(LIEUTENANT[side], (core.choose_trooper(draft, "lieutenant", "Lieutenant", candidates, secret=True),))


def is_in_retreat(world: World, side: str) -> bool:
    points = [(world.base(figure, "points"), core.is_null(figure)) for figure in core.force(world, side)]
    left, total = sum(n for n, lost in points if not lost), sum(n for n, _ in points)
    return bool(100 * left <= world.setting("retreat_points") * total)


def lead(world: World, side: str) -> int:
    """How many more troopers a side has standing than there are guns against it."""
    return (
        len(core.troopers(world, side)) - len(core.troopers(world, core.other(side))) - len(core.armed_neutrals(world))
    )


def count_orders(draft: Draft, side: str) -> None:
    draft.set(LEAD, lead(draft, side))
    troopers, retreating = core.troopers(draft, side), is_in_retreat(draft, side)
    leaderless = retreating or not any(trooper.id in draft[LIEUTENANT[side]] for trooper in troopers)
    draft.set(RETREATING, retreating)
    draft.set(LEADERLESS, leaderless)
    draft.set(LIEUTENANTS_ORDER, not leaderless)
    apart = [trooper for trooper in troopers if leaderless or draft.base(trooper, "irregular")]
    draft.set(ORDERS, len(troopers) - len(apart))
    for trooper in troopers:
        draft.mark(trooper.id, **{OWN_ORDERS: (trooper in apart) + draft.bonus(trooper, OWN_ORDERS)})
    state = "is in Retreat!, and this turn is the last" if retreating else "has lost its Lieutenant"
    state = state.partition(",")[0] if InfinitySpec.of(draft).victory else state  # its own victories end it
    text = f"{state}. Each trooper has only its own order" if leaderless else f"has {draft[ORDERS]} orders"
    draft.emit(Remarked(f"{core.side_name(draft, side)} {text}.", PUBLIC))


def orders_for(world: World, trooper: Figure) -> int:
    leads = world[LIEUTENANTS_ORDER] and trooper.id in world[LIEUTENANT[trooper.side]]
    return world[ORDERS] + trooper.mark(OWN_ORDERS) + leads


def may_have_an_order(world: World, trooper: Figure) -> bool:
    """True if a trooper has an order or, on a shared screen, could be the secret Lieutenant."""
    shared = world[LIEUTENANTS_ORDER] and len(world[core.PEOPLE]) > 1
    return bool(orders_for(world, trooper) or (shared and trooper in _candidates(world, trooper.side)))


def spend(draft: Draft, trooper: Figure) -> None:
    if trooper.mark(OWN_ORDERS):
        draft.mark(trooper.id, **{OWN_ORDERS: trooper.mark(OWN_ORDERS) - 1})
    elif draft[ORDERS]:
        draft.add(ORDERS, -1)
    elif orders_for(draft, trooper):
        draft.set(LIEUTENANTS_ORDER, False)
        draft.emit(Noted(f"That is the Lieutenant's order, so {draft.who(trooper)} is the Lieutenant.", PUBLIC))
