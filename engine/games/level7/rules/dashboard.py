"""The overseer's dashboard and energy pool: what a piece costs, locking it, and refreshing it."""

from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, Answer, Draft, World
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import Counter, Flag, Names
from opfor.engine.games.level7.rules import core, own_cards, spawning
from opfor.engine.games.level7.rules.core import ENERGY, rules
from opfor.engine.tactics import effects, real_cards

SPAWNS, MOVE, BOOST, DODGE, HAZARD = "spawn", "move", "boost", "dodge", "hazard"
"""The kinds of piece. One that helps an enemy to `MOVE` is used like any other `BOOST`."""
CAVE_IN, EXPLOSION = "cave-in", "explosion"
PRICE, POOL_MINIMUM = "price", "pool_minimum"
"""Numbers that a mission may modify. A price hook gets a figure that the piece spawns, with the piece's `cost`."""

STACKED = rules.track(Names("dashboard", label="On the dashboard", among=lambda world: pieces(world)))
"""The locked pieces, each listed once for every token on it."""
SWAPPED = rules.track(Flag("explosion", label="Explosion in place of Cave In"))
REFRESH = rules.track(Counter("refresh"))
"""The tokens that an effect is about to take off every other piece."""

rules.note("The overseer may take Explosion in place of Cave In.", PRINTED)
rules.note(
    "Using a piece stacks its cost on it. Its refresh number comes off each round, and it is locked until it is bare.",
    STAND_IN,
)
rules.note("As the Overseer Phase ends, the pool is cut to 10, whatever its minimum.", PUBLIC)


def pieces(world: World, use: str = "") -> list[str]:
    listed = (EXPLOSION if piece == CAVE_IN and world[SWAPPED] else piece for piece in own_cards.dashboard(world.data))
    kinds = (BOOST, MOVE) if use == BOOST else (use,)
    return [piece for piece in listed if not use or world.data[f"card.{piece}.use"] in kinds]


def expected_as(world: World, piece: str) -> str:
    """The card whose effects the overseer counts on from a piece: its own, unless the player resolves it.

    OpFor needs the effects of a piece that spawns or moves an enemy, since it gives those orders itself.
    """
    kind = world.data[f"card.{piece}.use"]
    return piece if kind not in (BOOST, DODGE, HAZARD) or real_cards.is_known(world, piece) else f"any-{kind}"


def use_on(draft: Draft, piece: str, figure_id: str, answer: Answer | None = None) -> None:
    """Pay for a boost or a dodge, and put it in play on a figure."""
    words = real_cards.effects_in_words(draft, piece)
    pay(draft, piece, f" ({words})" * bool(words), answer)
    draft.then(real_cards.play, piece, figure_id)


def price(world: World, piece: str, point: str = "") -> int:
    cost: int = world.data[f"card.{piece}.cost"]
    spawns = point or (world.is_quick and world.data[f"card.{piece}.use"] == SPAWNS)
    if spawns and PRICE in world.rules.modifiers and (spawned := spawning.spawned_by(world, piece)):
        at, recruits = world.place(point)[0] if point else None, (spawning.recruit(world, kind) for kind, _ in spawned)
        return min(core.modified(world, PRICE, cost, r._replace(at=at, stats={"cost": cost})) for r in recruits)
    return cost


def unlocked(world: World, use: str) -> list[str]:
    return [piece for piece in pieces(world, use) if piece not in world[STACKED]]


def ready(world: World, use: str) -> list[str]:
    """The pieces with a given use that are unlocked, and that the pool can pay for."""
    return [piece for piece in unlocked(world, use) if price(world, piece) <= world[ENERGY]]


def pay(draft: Draft, piece: str, how: str, answer: Answer | None = None, point: str = "") -> None:
    """Pay for a piece, and lock it."""
    cost, name = price(draft, piece, point), draft.data[f"card.{piece}.name"]
    draft.add(ENERGY, -cost)
    draft.append(STACKED, *[piece] * max(1, cost))
    text = f"The overseer pays {cost} for {name}{how}, and has {draft[ENERGY]} left."
    draft.emit(
        Noted(text, draft.data.source(f"card.{piece}.{'effects' if real_cards.is_known(draft, piece) else 'cost'}"))
    )
    draft.give_reason(answer)


def lift(draft: Draft, figure_id: str) -> None:
    """End the effects of the pieces that were used on a figure."""
    effects.remove(draft, lambda _, target: target == figure_id)


def refresh(draft: Draft, tokens: int | None = None, but: str = "") -> None:
    """Take tokens off every piece except `but`: its refresh number, or else so many `tokens`."""
    stacked = draft[STACKED]
    off = {p: 0 if p == but else tokens or draft.data[f"card.{p}.refresh"] for p in dict.fromkeys(stacked)}
    draft.set(STACKED, tuple(piece for piece in off for _ in range(stacked.count(piece) - off[piece])))
    draft.set(REFRESH, 0)


def pool_minimum(world: World) -> int:
    return core.modified(world, POOL_MINIMUM, world.setting("pool_minimum")) * len(core.squad(world))


def collect(draft: Draft) -> None:
    spent, kept = sum(commando.mark(core.ADRENALINE) for commando in core.squad(draft)), draft[ENERGY]
    spent += draft[core.LEFT_BEHIND]
    draft.set(core.LEFT_BEHIND, 0)
    draft.set(ENERGY, max(kept + spent, pool_minimum(draft)))
    topped = f", and takes {extra} more to reach its minimum" if (extra := draft[ENERGY] - kept - spent) else ""
    text = f"The overseer collects {spent} adrenaline{f' to add to its {kept}' * bool(kept)}{topped}"
    draft.emit(Noted(f"{text}: {draft[ENERGY]} energy.", PUBLIC))


rules.note(
    "The overseer collects the adrenaline that the commandos gained this round. A pool under its minimum is then "
    "topped up. The minimum counts the commandos that began the mission.",
    STAND_IN,
)


def cap_pool(draft: Draft) -> None:
    if (lost := draft[ENERGY] - draft.setting("pool_cap")) > 0:
        draft.add(ENERGY, -lost)
        draft.emit(Noted(f"The pool is cut by {lost}, to {draft[ENERGY]}.", PUBLIC))
