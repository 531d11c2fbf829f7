"""Setting up a quick game: the player lays the map out by their book, and OpFor lists what is on it."""

from collections import Counter

from opfor.engine.content.forces import force_of
from opfor.engine.content.mission import mission_of
from opfor.engine.content.mission_spec import Member
from opfor.engine.core import Draft, Figure, Option, Tally, World
from opfor.engine.core.trackers import SERIAL
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.real_table import COUNTS, spots
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.tactics.choices import Count
from opfor.maps.no_board import ANYWHERE

_MOST_ON_A_MAP = 60


def list_the_map(draft: Draft) -> None:
    """Ask what the real map shows, and put the enemy's figures and the mission's own on the books."""
    spec = FlashpointSpec.of(draft)
    counts = _our_counts(draft) | ({} if spec.wants else _ask_for_counts(draft))
    draft.set(COUNTS, tuple(counts.items()))
    for member in force_of(draft):
        if member.type != core.BARREL and "scenery" not in member.marks:  # neither ever changes the books
            _list(draft, member, member.copies * (1 if member.entry else len(spots(draft, member.at)) or 1))
    for place, kind in core.SCATTERED.items():
        _list(draft, Member(type=kind, at=place), counts.get(place, 0))
    if (room := spec.technicians_stay_in) in spec.counted:
        _list(draft, Member(type=core.TECHNICIAN, at=room, marks={core.STAYS: 1}), counts[room])


def _our_counts(world: World) -> dict[str, int]:
    """How many of each thing our own board has. Where the book gives a number, the board follows it."""
    spec, places = FlashpointSpec.of(world), mission_of(world).boards[0].places
    several = (name for name, place in spec.places.items() if place.shape == "spots" or name in spec.counted)
    counts = {name: len(places[name]) for name in several if name in places}
    if (room := spec.technicians_stay_in) in spec.counted:
        counts[room] = sum(zone in places[room] for zone in places["technicians"])
        counts["technicians"] -= counts[room]
    return counts


def _ask_for_counts(draft: Draft) -> dict[str, int]:
    ours = _our_counts(draft)
    names = {place: f"{draft.data[f'type.{kind}.name']}s" for place, kind in core.SCATTERED.items()}
    names |= FlashpointSpec.of(draft).counted
    usual = {place: ours.get(place, 0) for place in names}
    label = ", ".join(f"{names[place]}: {count}" for place, count in usual.items())
    guess = Option("map", tuple(Counter(usual).elements()), label=label)
    tally = Tally(
        "map", [(place, name, 1, 1) for place, name in names.items()], _MOST_ON_A_MAP, start=[*usual.values()]
    )
    prompt = "Set the mission up by your book. How many of each does its map show? Our numbers are only a guess."
    given = draft.ask(Count("map", core.OPERATIVES, prompt, tally, [guess])).args
    return {place: given.count(place) for place in names}


def _list(draft: Draft, member: Member, copies: int) -> None:
    """Add a member of the force. One with a role of its own is named for it, so that its death can be reported."""
    spec, card = FlashpointSpec.of(draft), draft.data[f"type.{member.type}.name"]
    role = {"towers": "in a tower", **spec.roles}.get(member.id or member.at, "")
    name = member.name or (role and f"{card} ({role})")
    stays_in = core.marked(draft, spec.technicians_stay_in) if core.STAYS in member.marks else ()
    at = None if member.entry else next(iter(stays_in), ANYWHERE)
    for _ in range(copies):
        figure = add(draft, member.type, at, id=member.id, name=name, entry=member.entry)
        draft.mark(figure.id, **{core.POSTED: int(member.at == "towers"), **member.marks})


def add(draft: Draft, kind: str, at: str | None, *, id: str = "", name: str = "", entry: str = "") -> Figure:
    """Add a figure at set-up. In quick play the book's map has already placed it, so nothing is said."""
    if not draft.is_quick:
        return draft.spawn(kind, at=at, id=id, name=name, entry=entry)
    stem = id or kind
    while not id or id in draft.figures:
        draft.add(SERIAL, 1)
        id = f"{stem}-{draft[SERIAL]}"
    return draft.settle(draft.new_figure(kind, id=id, at=at, name=name, entry=entry))
