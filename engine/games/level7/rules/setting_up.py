"""Setting a mission up: what every mission's file has in common, and the overseer's choices, open and secret."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from opfor.engine.content.mission import mission_of
from opfor.engine.core import PRINTED, RULING, Choose, Draft, Option, Tracker, World
from opfor.engine.core.data import Data
from opfor.engine.core.dice import SecretDraw
from opfor.engine.core.events import Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.games.level7.rules import core, dashboard, doors, own_cards, rooms, spawning, squads
from opfor.engine.games.level7.rules.core import COMMANDOS, OVERSEER, rules
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.tactics.settings import choose_setting

_PLACES: dict[str, Any] = {
    "start": {"label": "the commandos' starting room", "mark": "S", "shape": "area"},
    "passage-*": {"label": "enemy passage #", "mark": "P#", "shape": "area", "usual": 3},
}
_IN_HAND = rules.track(Tracker[tuple[str, ...]]("markers-in-hand", (), owner=OVERSEER))
"""The door markers that the overseer has yet to place."""
KEEP = Option("keep", label="keep the listed ones")


def completed(spec: Mapping[str, Any], data: Data) -> dict[str, Any]:
    """Return a mission's file with the places, roster and cards that follow from it added."""
    if "like" in spec:  # it borrows the reserves, but not the rules that would play a third side
        spec = {**spec, "type": {kind: _without_side(line) for kind, line in spec.get("type", {}).items()}}
    if spec.get("wants"):
        spec = _with_only_its_own_enemies(spec, data)
    places = _PLACES | spec.get("places", {})
    for markers in core.MARKERS:
        label = f"the {markers.label if markers is core.EMI else markers.label.lower()} markers"
        places[markers.name] = {"label": label, "shape": "spots", "optional": markers.name not in spec.get("needs", ())}
    types = {kind: data.under(f"type.{kind}") for kind in data.entries("type")}
    commandos = [kind for kind, line in types.items() if line["side"] == COMMANDOS]
    enemies = [*spec.get("type", ()), *spec.get("roster", ())]
    alternates = [kind for kind, line in types.items() if line.get("like") in enemies]
    pieces = [*spec["dashboard"], *[dashboard.EXPLOSION] * (dashboard.CAVE_IN in spec["dashboard"])]
    cards = [*pieces, *(card for stack in spec.get("stacks", ()) for card in stack), *spec.get("extras", ())]
    locks = [*spec.get("doors", ())]
    locks += [alternate for marker in locks if (alternate := data.under(f"door.{marker}").get("alternate"))]
    return {
        "player": COMMANDOS,
        "opponent": OVERSEER,
        "turn_cap": 30,
        **spec,
        "places": places,
        "deck": {**spec.get("deck", {}), PRINTED: dict.fromkeys(spec["dashboard"], 1)},
        "roster": list(dict.fromkeys([*commandos, *enemies])),
        "uses": {
            "type": list(dict.fromkeys([*commandos, *enemies, *alternates])),
            "card": list(dict.fromkeys(cards)),
            "door": list(dict.fromkeys(locks)),
        },
    }


def _with_only_its_own_enemies(spec: Mapping[str, Any], data: Data) -> dict[str, Any]:
    """A skirmish has only the enemies that it names, enough of each, and the pieces that spawn no others."""
    named = Counter[str]()
    for squad in (*spec["force"], *(arrival.model_dump() for event in spec["event"] for arrival in event.arrive)):
        named[squad["type"]] += squad["copies"]
    types = {}
    for kind in (kind for kind in named if data.under(f"type.{kind}").get("side") == OVERSEER):
        borrowed = (line.get("reserves", 0) for line in spec["type"].get(kind, {}).values())
        types[kind] = {RULING: {"reserves": max([named[kind], *borrowed])}}

    def is_of_use(piece: str) -> bool:
        return all(effect["type"] in types for effect in data[f"card.{piece}.effects"] if effect["do"] == "spawn")

    return {**spec, "type": types, "dashboard": list(filter(is_of_use, spec["dashboard"]))}


def _without_side(line: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in line.items() if key != "side"}


rules.note("The expansion's Investigate cards and kit cards are added to their decks.", PRINTED)


@rules.at(SET_UP, source=PRINTED)
def set_up(draft: Draft) -> None:
    """For each enemy from the core game, the overseer picks the original stat card or the alternate."""
    if Level7Spec.of(draft).modes:
        choose_setting(draft, "difficulty")
    if not draft.is_quick:
        for markers in core.MARKERS:
            draft.set(markers, core.marked(draft, markers.name))
        draft.set(rooms.HIDDEN, tuple(draft.places("room-*")))
    draft.then(_set_out_figures)
    for kind in spawning.with_alternates(draft):
        if spawning.in_reserve(draft, kind):
            draft.then(_choose_stat_card, kind)
    for step in (_choose_hazard, _take_door_markers, _hide_a_stack, _tell_the_player):
        draft.then(step)


def _set_out_figures(draft: Draft) -> None:
    for member in mission_of(draft).force:
        for _ in range(member.copies):
            name = member.name or draft.data[f"type.{member.type}.name"] * (member.type in squads.commando_types(draft))
            squads.set_down(draft, member.type, member.at or member.entry, member.id, name)
    if not draft.on_board(COMMANDOS):
        draft.then(squads.choose_squad)


def _choose(draft: Draft, key: str, prompt: str, options: Sequence[Option], *, secret: bool = False) -> Option:
    return draft.ask(Choose(key, OVERSEER, prompt, options, secret=secret, step=core.CHOOSE))


def _choose_stat_card(draft: Draft, kind: str) -> None:
    options = [Option("card", (card,)) for card in (kind, kind + spawning.ALTERNATE)]
    if _choose(draft, f"card:{kind}", f"Which stat card for {draft.data[f'type.{kind}.name']}?", options) == options[1]:
        draft.append(spawning.ALTERNATES, kind)


def _choose_hazard(draft: Draft) -> None:
    if dashboard.CAVE_IN in dashboard.pieces(draft):
        options = [Option("piece", (piece,)) for piece in (dashboard.CAVE_IN, dashboard.EXPLOSION)]
        draft.set(dashboard.SWAPPED, _choose(draft, "hazard", "Cave In or Explosion?", options) == options[1])


def _take_door_markers(draft: Draft) -> None:
    spec = Level7Spec.of(draft)
    markers = own_cards.in_use(draft.data, "door", spec.doors)
    while not draft.is_quick and len(markers) > (spec.doors_drawn or len(markers)):
        markers.remove(draft.ask(SecretDraw("door left out", [*dict.fromkeys(markers)])).args[0])
    swaps = {marker: new for marker in markers if (new := draft.data.under(f"door.{marker}").get("alternate"))}
    if swaps:
        options = [KEEP, *(Option("swap", pair) for pair in swaps.items())]
        if swap := _choose(draft, "swap", "Does it swap a door marker?", options, secret=True).args:
            markers[markers.index(swap[0])] = swap[1]
    if not draft.is_quick:
        draft.set(_IN_HAND, tuple(markers))
        draft.then(_hide_a_door_marker)
    elif markers:
        _have_the_player_lay(draft, markers)


def _have_the_player_lay(draft: Draft, markers: Sequence[str]) -> None:
    """In quick play the door markers are real ones, laid face down at random."""
    if has_passkeys := any("passkey" in marker for marker in markers):
        text = "Shuffle the three passkey doors face down, and lay one on a random door of each passkey zone."
        draft.emit(Noted(text, PRINTED))
    names = Counter(draft.data[f"door.{marker}.name"] for marker in markers if "passkey" not in marker)
    listed = ", ".join(f"{count} x " * (count > 1) + name for name, count in names.items())
    drawn = f"Draw {count} of them unseen. " if (count := Level7Spec.of(draft).doors_drawn) else ""
    laying = f"Shuffle them with enough unlocked ones, and lay one face down on each {'other ' * has_passkeys}door."
    draft.emit(Noted(f"Take these door markers: {listed}. {drawn}{laying}"))


class Hiding(Choose):
    """The question of where the overseer hides `what`, which is "marker", "stack" or "extra".

    An option is `what`, then where it goes, then the marker or the cards.
    """

    def __init__(self, what: str, options: Sequence[Option]) -> None:
        super().__init__(f"hide:{what}", OVERSEER, f"Where does the {what} go?", options, secret=True, step=core.HIDE)
        self.what = what


def _hide_a_door_marker(draft: Draft) -> None:
    if not draft[_IN_HAND]:
        return
    marker, placed = draft[_IN_HAND][0], dict(draft[doors.MARKERS])
    keyed = {doors.zone_of(draft, way) for way, other in placed.items() if "passkey" in other and "passkey" in marker}
    free = [way for way in doors.allowed(draft, marker) if way not in placed and doors.zone_of(draft, way) not in keyed]
    if free:
        doorway = draft.ask(Hiding("marker", [Option("marker", (way, marker)) for way in free])).args[0]
        draft.set(doors.MARKERS, (*draft[doors.MARKERS], (doorway, marker)))
    draft.set(_IN_HAND, draft[_IN_HAND][1:])
    draft.then(_hide_a_door_marker)


def _hide_a_stack(draft: Draft) -> None:
    placed = dict(draft[rooms.STACKS])
    left = Counter(rooms.stacks(draft)) - Counter(placed.values())
    free = [slot for slot in rooms.slots(draft) if slot not in placed]
    if not (left and free):
        draft.then(_hide_an_extra)
        return
    slot, *cards = draft.ask(Hiding("stack", [Option("stack", (free[0], *stack)) for stack in left])).args
    draft.set(rooms.STACKS, (*draft[rooms.STACKS], (slot, tuple(cards))))
    draft.then(_hide_a_stack)


def _hide_an_extra(draft: Draft) -> None:
    placed, listed = dict(draft[rooms.STACKS]), rooms.stacks(draft)
    added = [stack[-1] for stack in placed.values() if stack not in listed]
    left = Counter(rooms.extra_cards(draft)) - Counter(added)
    free = [slot for slot, stack in placed.items() if stack in listed and rooms.takes_an_extra(draft, slot)]
    if left and free:
        card = next(iter(left))
        slot = draft.ask(Hiding("extra", [Option("extra", (slot, card)) for slot in free])).args[0]
        draft.set(rooms.STACKS, tuple((placed | {slot: (*placed[slot], card)}).items()))
        draft.then(_hide_an_extra)


def _tell_the_player(draft: Draft) -> None:
    if names := [draft.data[f"type.{kind}.name"] for kind in draft[spawning.ALTERNATES]]:
        draft.emit(Noted(f"The overseer uses the alternate stat card for: {', '.join(names)}.", PRINTED))
    if draft[dashboard.SWAPPED]:
        draft.emit(Noted("The overseer takes Explosion in place of Cave In.", PRINTED))
    if draft.is_quick:
        draft.emit(Noted(f"OpFor keeps the dashboard and the pool. A tie in placing goes to {spawning.TIES}."))
    if draft.is_quick and Level7Spec.of(draft).stacks:
        but = ", except the A-Lift's" * ("a-lift" in draft.setup.info.places)
        report = f" Report each room as you open it{but}." * ("room-*" in draft.setup.info.places)
        draft.emit(Noted(f"Lay no room cards: OpFor holds the stacks.{report}"))
    elif draft.setup.mode.at_table and draft.closed and Level7Spec.of(draft).stacks:
        text = "The room stacks and door markers are hidden. Put any marker face down on each door, and lay no cards"
        draft.emit(Noted(f"{text}: OpFor says what you find."))


def faults(world: World) -> list[str]:
    """The reasons that a board cannot serve its mission, though it has every place."""
    found, slots, spec = [], rooms.slots(world), Level7Spec.of(world)
    if (wanted := len(rooms.stacks(world))) and len(slots) != wanted:
        found.append(f"It needs {wanted} rooms for the room stacks, and has {len(slots)}.")
    elif (count := sum(rooms.takes_an_extra(world, slot) for slot in slots)) != len(spec.extras):
        found.append(f"It needs {len(spec.extras)} rooms with an objective zone, and has {count}.")
    zoned = {doors.zone_of(world, doorway) for doorway in doors.closed_doorways(world)}
    found += [f"{zone} needs a door." for zone in world.places("zone-*") if zone not in zoned]
    if "room-*" in world.setup.info.places and (inside := set(core.marked(world, "start"))):
        overlapping = (room for room in world.places("room-*") if inside & {*world.place(room)})
        found += [f"{room} overlaps the starting room." for room in overlapping]
    return found
