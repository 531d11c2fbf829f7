"""Orders and their pools, Lieutenants, Command Tokens, and Retreat!"""

import math
from random import Random

from opfor.engine.core import PUBLIC, RULING, Draft, Figure, Tracker, World
from opfor.engine.core.events import Noted, Remarked
from opfor.engine.core.trackers import PHASE, Counter, Flag, Names
from opfor.engine.games.infinity.army.lists import MOST_GROUPS
from opfor.engine.games.infinity.rules import core, fireteams, orders, roster
from opfor.engine.games.infinity.rules.core import OWN_ORDERS, SIDES, TACTICAL_ORDERS, rules
from opfor.engine.games.infinity.rules.reserves import YET_TO_ARRIVE
from opfor.engine.games.infinity.rules.spec import InfinitySpec

ORDERS = rules.track(Counter("orders", label="Orders"))
POOLS = {1: ORDERS} | {
    n: rules.track(Counter(f"orders-{n}", label=f"Group {n}'s orders")) for n in range(2, MOST_GROUPS + 1)
}
"""The active side's Regular Orders, by Combat Group."""
TOKENS = {
    side: rules.track(Counter(f"tokens-{side[-1]}", label=f"Side {side[-1].upper()}'s Command Tokens"))
    for side in SIDES
}
TOKENS_ALLOWED = Tracker[int]("tokens-allowed", 99)
"""How many more the active side may spend in this turn."""
RETREATING = rules.track(Flag("retreat", label="Retreat!"))
LEAD = Tracker[int | None]("lead", None)
"""The active side's `lead` as its turn began."""
LIEUTENANTS_ORDERS, LEADERLESS = Counter("lieutenants-order"), Flag("leaderless")
REGULAR, LIEUTENANTS = "regular", "lieutenant's"
"""The kinds of order that are not kept as a mark on their trooper."""
COMMAND_TOKENS = 4

core.cite(
    "Orders and the Order Pool",
    "Each Regular trooper on the table gives an order to the pool of its Combat Group. An Irregular one keeps its own, "
    "as does one that is Isolated. Tactical Awareness adds a Tactical Order. The Lieutenant has one more, which an NCO "
    "may use. A Peripheral gives none, and acts on its Controller's.",
)
core.cite(
    "Loss of Lieutenant",
    "A side that starts a turn with its Lieutenant Null, Isolated or off the table is all Irregular, unless a trooper "
    "has Chain of Command. It names another as the turn ends.",
)
core.cite(
    "Retreat Situation",
    "A side with a quarter of its points or less has no Lieutenant and no Impetuous Phase. Its troopers only move, "
    "Discover, Dodge and Reset, unless they have Courage, Warhorse or Religious Troop.",
)
rules.note(
    "Unless you say otherwise, a trooper spends its Tactical Order first, then its Irregular one, then the pool's, and "
    "the Lieutenant's last. A member of a Fireteam keeps its Irregular Order until the pool is empty.",
    RULING,
)


def _may_be_named(world: World, side: str) -> list[Figure]:
    fit = ((t, core.profile(world, t)) for t in core.troopers(world, side) if core.is_connected(t))
    return [t for t, own in fit if own.troop != "REM" and not own.card.get("irregular") and not own["peripheral"]]


def _lieutenant_tracker(side: str) -> Names:
    def guess(world: World, random: Random) -> tuple[str, ...]:
        found = _may_be_named(world, side)
        found = [trooper for trooper in found if core.profile(world, trooper)["lieutenant"]] or found
        return (random.choice(found).id,) if found else ()

    return rules.track(Names(f"lieutenant-{side[-1]}", owner=side, guess=guess))


LIEUTENANT = {side: _lieutenant_tracker(side) for side in SIDES}
OPEN_LIEUTENANTS = Names("open-lieutenants")
"""The troopers that everyone knows to be, or to have been, a Lieutenant."""
FORMER = {side: rules.track(Names(f"former-lieutenants-{side[-1]}", owner=side)) for side in SIDES}


def lieutenant(world: World, side: str) -> Figure | None:
    return next((world.figures[name] for name in world[LIEUTENANT[side]] if name in world.figures), None)


def _appoint(draft: Draft, side: str, trooper_id: str) -> None:
    draft.append(FORMER[side], *(name for name in draft[LIEUTENANT[side]] if name != trooper_id))
    draft.set(LIEUTENANT[side], (trooper_id,))
    if InfinitySpec.of(draft).open_lieutenants:
        _show(draft, draft.figures[trooper_id], "")


def _show(draft: Draft, leader: Figure, why: str) -> None:
    if leader.id not in draft[OPEN_LIEUTENANTS]:
        draft.append(OPEN_LIEUTENANTS, leader.id)
        draft.emit(Noted(f"{why}{draft.who(leader)} is {core.side_name(draft, leader.side)}'s Lieutenant.", PUBLIC))


def name_a_lieutenant(draft: Draft, side: str) -> None:
    """The first is the one that the list names. Any trooper that is fit may be a later one."""
    listed = [t for t in core.troopers(draft, side) if core.profile(draft, t)["lieutenant"]]
    is_first = not draft[LIEUTENANT[side]]
    is_yet_to_come = is_first and any("Lieutenant" in card["skills"] for card in roster.waiting(draft, side).values())
    if candidates := (listed * is_first) or _may_be_named(draft, side) * (not is_yet_to_come or bool(draft.turn)):
        _appoint(draft, side, core.choose_trooper(draft, "lieutenant", "Lieutenant", candidates, secret=True))


def leaders_skill(world: World, side: str, feature: str) -> int:
    """A feature of the list's own Lieutenant, while it is the Lieutenant and in command."""
    leader = lieutenant(world, side)
    return core.profile(world, leader)[feature] if leader and leader.at and not core.is_null(leader) else 0


def victory_points(world: World, side: str, *, during_play: bool = True) -> int:
    """The cost of a side's troopers that are not Null. During play, so do Shasvastii embryos and those yet to come."""

    def counts(figure: Figure) -> bool:
        if figure.at and core.UNCONSCIOUS in figure.marks:
            return during_play and bool(core.profile(world, figure)["shasvastii"])
        if figure.gone == YET_TO_ARRIVE and not during_play:
            return False
        return not core.is_null(figure) and not (figure.at and orders.is_disconnected(world, figure))

    waiting = roster.waiting(world, side) if during_play else roster.waiting(world, side, roster.CARRIED)
    own = sum(roster.points(world, figure) for figure in core.force(world, side) if counts(figure))
    return own + sum(card.get("points", 0) for card in waiting.values())


def limit(world: World, side: str) -> int:
    return world[roster.LIMITS[side]] or sum(roster.points(world, figure) for figure in core.force(world, side))


def quarter(world: World, side: str) -> int:
    return math.ceil(limit(world, side) / 4)


def is_in_retreat(world: World, side: str) -> bool:
    least = math.ceil(limit(world, side) * world.setting("retreat_points") / 100)
    return victory_points(world, side) <= least and not leaders_skill(world, side, "inspiring")


def has_courage(world: World, trooper: Figure) -> bool:
    is_inspired = trooper.side in SIDES and leaders_skill(world, trooper.side, "inspiring")
    return bool(core.profile(world, trooper)["courage"] or is_inspired)


RETREATING_SIDES = Names("sides-in-retreat")


def is_retreating(world: World, trooper: Figure) -> bool:
    """True for a trooper in Retreat! State."""
    if not (world[RETREATING] if trooper.side == world[PHASE] else trooper.side in world[RETREATING_SIDES]):
        return False
    own = core.profile(world, trooper)
    return not (own["courage"] or own["religious"] or own["warhorse"] or core.RALLIED in trooper.marks)


def lead(world: World, side: str) -> int:
    """How many more figures a side has standing than there are against it."""
    own, others = ([f for f in world.on_board(each) if not core.is_null(f)] for each in (side, core.other(side)))
    return len(own) - len(others) - len(core.armed_neutrals(world))


def _has_a_leader(draft: Draft, side: str) -> bool:
    if not draft[LIEUTENANT[side]] and any(core.profile(draft, t)["lieutenant"] for t in core.troopers(draft, side)):
        name_a_lieutenant(draft, side)  # it has come out of hiding
    if (leader := lieutenant(draft, side)) and core.is_connected(leader):
        return True
    heirs = [t for t in core.troopers(draft, side) if core.is_connected(t) and core.profile(draft, t)["successor"]]
    if heirs:
        _appoint(draft, side, core.choose_trooper(draft, "lieutenant", "Lieutenant", heirs, secret=True))
    elif InfinitySpec.of(draft).open_lieutenants and not (leader and leader.at and not core.is_null(leader)):
        name_a_lieutenant(draft, side)
    return bool((leader := lieutenant(draft, side)) and core.is_connected(leader))


def give(draft: Draft, trooper: Figure, kind: str, count: int = 1) -> None:
    """Give a trooper orders of its own, or take some with a negative count."""
    hidden, name = roster.MARKERS_ORDERS[trooper.side], f"{kind} {trooper.id}"
    if count > 0 and core.is_marker(trooper):
        draft.append(hidden, *[name] * count)
    elif count < 0 and name in draft[hidden]:
        draft.take(hidden, name)
    else:
        draft.mark(trooper.id, **{kind: max(0, draft.figures[trooper.id].mark(kind) + count)})


def kept(world: World, trooper: Figure, kind: str) -> int:
    """How many orders of a kind a trooper has of its own."""
    return trooper.mark(kind) + world[roster.MARKERS_ORDERS[trooper.side]].count(f"{kind} {trooper.id}")


def discard(draft: Draft, side: str) -> None:
    for trooper in draft.on_board(side):
        draft.mark(trooper.id, **dict.fromkeys((OWN_ORDERS, TACTICAL_ORDERS, core.IMPETUOUS_ORDER), 0))
    draft.set(roster.MARKERS_ORDERS[side], ())
    for pool in (*POOLS.values(), LIEUTENANTS_ORDERS):
        draft.set(pool, 0)


def count_orders(draft: Draft, side: str) -> None:
    """The Tactical Phase, from its Retreat! check on."""
    discard(draft, side)
    draft.set(LEAD, lead(draft, side))
    retreating = is_in_retreat(draft, side)
    leaderless = retreating or not _has_a_leader(draft, side)
    draft.set(RETREATING, retreating)
    draft.set(RETREATING_SIDES, (*(other for other in draft[RETREATING_SIDES] if other != side), *[side] * retreating))
    draft.set(LEADERLESS, leaderless)
    has_a_proxy = False
    for trooper in core.troopers(draft, side):
        own = core.profile(draft, trooper)
        draft.mark(trooper.id, **{core.SUPPRESSIVE: trooper.mark(core.SUPPRESSIVE) * (not leaderless)})
        trooper = roster.reveal(draft, trooper.id) if is_retreating(draft, trooper) else trooper
        if core.is_null(trooper) or own["peripheral"] or (own["proxy"] and has_a_proxy):
            continue
        has_a_proxy |= bool(own["proxy"])
        is_drilled = leaders_skill(draft, side, "inspiring") or (
            core.FIRETEAM in trooper.marks and fireteams.best_of(draft, trooper, "ft_master")
        )
        is_irregular = own.card.get("irregular") and not is_drilled
        is_apart = bool(is_irregular or core.ISOLATED in trooper.marks or (leaderless and not own["warhorse"]))
        draft.add(POOLS[core.group_of(draft, trooper)], not is_apart)
        give(draft, trooper, OWN_ORDERS, is_apart + draft.bonus(trooper, OWN_ORDERS))
        give(draft, trooper, TACTICAL_ORDERS, own["tactical_awareness"])
        give(draft, trooper, core.IMPETUOUS_ORDER, own["impetuous"] * (not retreating))
    if not leaderless and (leader := lieutenant(draft, side)):
        counter = POOLS[core.group_of(draft, leader)] if leaders_skill(draft, side, "strategos") else LIEUTENANTS_ORDERS
        draft.add(counter, 1 + leaders_skill(draft, side, "lieutenants_orders"))
    for team in fireteams.teams(draft) if retreating else ():
        if draft.figures[team.leader].side == side:
            fireteams.cancel(draft, team)
    state = "is in Retreat!" if retreating else "has lost its Lieutenant."
    text = f"{state} Each trooper has only its own order" if leaderless else f"has {in_words(draft)}"
    # In quick play OpFor is not told whom the player has kept off the table.
    if leaderless or not (draft.is_quick and side == draft.setup.info.player):
        draft.emit(Remarked(f"{core.side_name(draft, side)} {text}.", PUBLIC))


def in_words(world: World) -> str:
    """The active side's Regular Orders, by Combat Group."""
    first = f"{world[ORDERS]} order{'s' * (world[ORDERS] != 1)}"
    others = [f"{world[pool]} in group {group}" for group, pool in POOLS.items() if group > 1 and world[pool]]
    return f"{first} in group 1, and {' and '.join(others)}" if others else first


def regular_orders(world: World) -> int:
    return sum(world[pool] for pool in POOLS.values())


def may_use_the_lieutenants(world: World, trooper: Figure) -> bool:
    is_nco = core.profile(world, trooper)["nco"] and core.ISOLATED not in trooper.marks
    return bool(world[LIEUTENANTS_ORDERS] and (is_nco or trooper.id in world[LIEUTENANT[trooper.side]]))


def available(world: World, trooper: Figure) -> dict[str, int]:
    """The orders that a trooper could spend, by kind, in the order that they are taken."""
    if world[orders.IMPETUOUS_PHASE]:
        return {core.IMPETUOUS_ORDER: trooper.mark(core.IMPETUOUS_ORDER)}
    if orders.is_disconnected(world, trooper):
        return {}
    trooper = orders.controller(world, trooper) or trooper
    own = {OWN_ORDERS: kept(world, trooper, OWN_ORDERS)}
    pool = {REGULAR: world[POOLS[core.group_of(world, trooper)]] * (core.ISOLATED not in trooper.marks)}
    usual = pool | own if core.FIRETEAM in trooper.marks else own | pool
    leaders = {LIEUTENANTS: world[LIEUTENANTS_ORDERS] * may_use_the_lieutenants(world, trooper)}
    tactical = {TACTICAL_ORDERS: kept(world, trooper, TACTICAL_ORDERS)}
    return tactical | (leaders | usual if core.profile(world, trooper)["nco"] else usual | leaders)


def orders_for(world: World, trooper: Figure) -> int:
    return sum(available(world, trooper).values())


def next_kind(world: World, trooper: Figure) -> str:
    return next((kind for kind, count in available(world, trooper).items() if count), "")


def may_have_an_order(world: World, trooper: Figure) -> bool:
    """True if a trooper has an order or, on a shared screen, could be the secret Lieutenant."""
    shared = world[LIEUTENANTS_ORDERS] and len(world[core.PEOPLE]) > 1 and not world[orders.IMPETUOUS_PHASE]
    return bool(orders_for(world, trooper) or (shared and trooper in _may_be_named(world, trooper.side)))


def spend(draft: Draft, trooper: Figure, kind: str) -> None:
    payer = trooper if kind == core.IMPETUOUS_ORDER else orders.controller(draft, trooper) or trooper
    is_ncos = kind == LIEUTENANTS and core.profile(draft, payer)["nco"]
    if kind == REGULAR:
        pool = POOLS[core.group_of(draft, payer)]
        draft.set(pool, max(0, draft[pool] - 1))
    elif kind == LIEUTENANTS:
        draft.set(LIEUTENANTS_ORDERS, max(0, draft[LIEUTENANTS_ORDERS] - 1))
        if not is_ncos:
            _show(draft, payer, "That is the Lieutenant's order, so ")
    elif kind:
        give(draft, payer, kind, -1)
    if kind not in (REGULAR, TACTICAL_ORDERS, "") and not is_ncos:
        fireteams.leave(draft, payer)


def why_no_token(world: World, side: str) -> str | None:
    if not world[TOKENS[side]]:
        return "its side has no Command Token left"
    return None if world[TOKENS_ALLOWED] else "its side may spend no more Command Tokens in this turn"


def spend_a_token(draft: Draft, side: str, purpose: str) -> None:
    draft.set(TOKENS[side], max(0, draft[TOKENS[side]] - 1))
    if draft[TOKENS_ALLOWED] < TOKENS_ALLOWED.default:
        draft.set(TOKENS_ALLOWED, max(0, draft[TOKENS_ALLOWED] - 1))
    draft.emit(Noted(f"{core.side_name(draft, side)} spends a Command Token {purpose}.", PUBLIC))
