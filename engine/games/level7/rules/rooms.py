"""Hidden rooms, and the stacks of cards that the overseer has put in them."""

from random import Random

from opfor.engine.core import PUBLIC, RULING, Draft, Tracker, World
from opfor.engine.core.events import Corrected, Event, Noted
from opfor.engine.core.trackers import Names
from opfor.engine.games.level7.rules import core, own_cards, spawning
from opfor.engine.games.level7.rules.core import OVERSEER, rules
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.games.level7.rules.spec import Level7Spec

Stack = tuple[str, ...]
HIDDEN = rules.track(Names("hidden", label="Hidden", among=lambda world: world.places("room-*")))
TURNED = Tracker[tuple[Stack, ...]]("turned", ())
"""The stacks that everyone has seen."""

rules.note("The mission fixes each room stack, and the overseer secretly picks its room.", PUBLIC)
rules.note(
    "A room's stack is turned up as soon as a door to it is open, and the overseer places what it brings.", RULING
)


class Revealed(Noted):
    room: str = ""
    cards: Stack = ()


def stacks(world: World) -> list[Stack]:
    """The room stacks as the mission lists them, before its `extras` are added."""
    return [tuple(own_cards.in_use(world.data, "card", stack)) for stack in Level7Spec.of(world).stacks]


def extra_cards(world: World) -> list[str]:
    return own_cards.in_use(world.data, "card", Level7Spec.of(world).extras)


def slots(world: World) -> list[str]:
    """The places for the stacks: the rooms that do not hold the exit or, with no rooms, slots beside the dashboard."""
    if world.is_quick or "room-*" not in world.setup.info.places:
        return [f"stack-{n + 1}" for n in range(len(stacks(world)))]
    way_out = set(core.marked(world, "a-lift"))
    return [room for room in world.places("room-*") if way_out.isdisjoint(world.place(room))]


def takes_an_extra(world: World, slot: str) -> bool:
    """True if one of the mission's `extras` is added to the stack in a slot."""
    if world.is_quick:
        return slot in slots(world)[: len(Level7Spec.of(world).extras)]
    zones = {square for place in world.places("objective-*") for square in world.place(place)}
    return bool(Level7Spec.of(world).extras) and not (zones and zones.isdisjoint(core.marked(world, slot)))


def _guess(world: World, random: Random) -> tuple[tuple[str, Stack], ...]:
    left, extras = stacks(world), extra_cards(world)
    for seen in world[TURNED]:
        if seen not in left and seen[-1] in extras:
            extras.remove(seen[-1])
            seen = seen[:-1]
        if seen in left:
            left.remove(seen)
    random.shuffle(left)
    random.shuffle(extras)
    free = [slot for slot in slots(world) if slot in world[HIDDEN] or slot not in world.board.places]
    dealt = zip(free, left, strict=False)
    return tuple(
        (slot, (*stack, extras.pop()) if extras and takes_an_extra(world, slot) else stack) for slot, stack in dealt
    )


STACKS = rules.track(Tracker[tuple[tuple[str, Stack], ...]]("stacks", (), owner=OVERSEER, guess=_guess))


def turn_up(draft: Draft, slot: str, site: spawning.Site, heading: str, *, enemies_only: bool = False) -> None:
    """Show a stack, and resolve its cards. With `enemies_only`, their markers and other effects are ignored."""
    cards = dict(draft[STACKS]).get(slot, ())
    draft.set(STACKS, tuple(pair for pair in draft[STACKS] if pair[0] != slot))
    draft.set(TURNED, (*draft[TURNED], cards) if cards else draft[TURNED])
    names = ", ".join(draft.data[f"card.{card}.name"] for card in cards) or "it has no cards"
    draft.emit(Revealed(f"{heading}: {names}.", None, slot, cards))
    for card in cards:
        draft.then(_resolve, card, site, enemies_only)


def _resolve(draft: Draft, card: str, site: spawning.Site, enemies_only: bool) -> None:
    spawning.play_at(draft, card, site, enemies_only=enemies_only)


@rules.on(Corrected, source=RULING, when=lambda world, _: world[HIDDEN], quick=False)
def reveal(draft: Draft, event: Event | None = None) -> None:
    ground = Ground(draft)
    if room := next((room for room in draft[HIDDEN] if ground.place(room) & ground.revealed), None):
        draft.take(HIDDEN, room)
        turn_up(draft, room, spawning.Site(room), f"{draft.setup.info.place_label(room).capitalize()} is revealed")
        draft.then(reveal)
