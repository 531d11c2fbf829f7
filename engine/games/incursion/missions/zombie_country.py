"""Zombie Country: explore the rooms of two maps, and get out."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Mode, Rules, World, later
from opfor.engine.core.events import Corrected, DoorOpened, Event, Exited, Killed, Noted
from opfor.engine.core.figures import EXITED
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.state import ACTION_SCOPE, TURN_SCOPE
from opfor.engine.core.trackers import RESUME_AT, Counter, Flag, Names
from opfor.engine.core.world import MAP
from opfor.engine.games.incursion.rules import deck
from opfor.engine.games.incursion.rules.cinematic import table_notes
from opfor.engine.games.incursion.rules.cinematic.flipping import FIRST_FLIP
from opfor.engine.games.incursion.rules.core import ALLIES, DUE, GERMANS, REINFORCEMENTS, grid
from opfor.engine.games.incursion.rules.forces import arrive, starting_facing
from opfor.engine.games.incursion.rules.resuming import STAGES
from opfor.engine.tactics import positions
from opfor.engine.tactics.decks import Deck
from opfor.engine.tactics.picking import pick_by_die
from opfor.engine.tactics.reports import bring
from opfor.maps.grid.squares import column_name

mission = Rules() + table_notes.rules

POINTS_TO_WIN = 5
ROOMS = mission.track(Counter("explored", label="Rooms explored"))
UNEXPLORED = mission.track(Names("unexplored", label="Unexplored", among=lambda world: list(world.board.places)))
DROHNE_SENT = Flag("drohne-sent")
DROHNE_TURNS = (11, 21)

MARKERS = Deck("markers", "bag of victory markers")
_ZOMBIE, _GRUNT_MARKER = "sturmzombie", "7"
CONTENTS = {
    "1": ("a Drohne on reaction fire", ["drohne"]),
    "2": ("4 Sturmzombies", [_ZOMBIE] * 4),
    **dict.fromkeys("34", ("a Bomberzombie and 2 Sturmzombies", ["bomberzombie", _ZOMBIE, _ZOMBIE])),
    **dict.fromkeys("56", ("2 Sturmzombies, and a Blitzhund arrives next turn", [_ZOMBIE, _ZOMBIE])),
    _GRUNT_MARKER: ("an APE Grunt, who joins you, and may spend his AP at once", ["ape-grunt"]),
    "8": ("nothing", []),
}

_PANELS = "The two Generator Control Panels on map 1 block movement and sight."
mission.note(_PANELS, PRINTED)
table_notes.tell_at_the_start(mission, _PANELS)
table_notes.number_the_entries(mission)


@mission.at(SET_UP, source=PRINTED)
def lay_markers(draft: Draft) -> None:
    """Each room hides one of the eight victory markers."""
    MARKERS.fill(draft, CONTENTS)
    _start_map(draft)


def _start_map(draft: Draft) -> None:
    rooms = draft.places("room-*")
    draft.set(UNEXPLORED, tuple(rooms))
    draft.set(FIRST_FLIP, 0)
    draft.set(DROHNE_SENT, False)
    text = f"Map {draft[MAP] + 1}: lay a victory marker face down in each of its {len(rooms)} rooms."
    draft.emit(Noted(text, PRINTED))


@mission.at(TURN_END, source=PRINTED)
def cards_start_after_entering(draft: Draft) -> None:
    """Cards are flipped from the turn after the Allies enter a map. Hostile ones hit a random trooper."""
    if not draft[FIRST_FLIP] and draft.on_board(ALLIES):
        draft.set(FIRST_FLIP, draft.turn + 1)


@mission.at(REINFORCEMENTS, source=PRINTED)
def timed_drohne(draft: Draft) -> None:
    """A Drohne enters by the Allied exit: on map 1 in turn 11, and on map 2 in turn 21 or as soon after as the
    Allies get there. Each Sturmzombie rolls for its entry."""
    if not draft[DROHNE_SENT] and draft.turn >= DROHNE_TURNS[draft[MAP]]:
        draft.set(DROHNE_SENT, True)
        arrive(draft, "drohne", "exit")


def _rooms_behind(world: World, door: str) -> list[str]:
    return [room for room in world[UNEXPLORED] if door in world.board.doors_of(room)]


@mission.reminder
def _rooms_stay_shut(world: World, models: Sequence[Figure], step: str) -> str | None:
    all_explored = world.turn and not world[UNEXPLORED]
    return None if all_explored else "It never opens the door of an unexplored room."


@mission.forbid("open", source=PRINTED)
def germans_leave_rooms_shut(world: World, figure: Figure, door: str) -> str | None:
    """German models never open the door of an unexplored room."""
    return "the room is unexplored" if figure.side == GERMANS and _rooms_behind(world, door) else None


@mission.on(DoorOpened, source=PRINTED, when=lambda world, opened: _rooms_behind(world, opened.door))
def explore(draft: Draft, opened: DoorOpened) -> None:
    """Opening a room turns its marker over: 1, a Drohne on reaction fire; 2, four Sturmzombies; 3 or 4, a
    Bomberzombie and two Sturmzombies; 5 or 6, two Sturmzombies, and a Blitzhund next turn; 7, another Grunt; 8,
    nothing. Dice place them."""
    for room in _rooms_behind(draft, opened.door):
        _turn_the_marker(draft, room, opened.door)
    draft.end(ACTION_SCOPE)  # the rest of the order was given without knowing what is inside


@mission.report("open", "A room is opened", when=lambda world: world[UNEXPLORED], own_phase=True)
def _a_room_is_opened(draft: Draft) -> None:
    _turn_the_marker(draft, draft[UNEXPLORED][0], "")


def _turn_the_marker(draft: Draft, room: str, door: str) -> None:
    label = "the room" if draft.is_quick else draft.setup.info.place_label(room)
    names = {marker: f"marker {marker}" for marker in CONTENTS}
    marker = MARKERS.draw(draft, names, f"Turn over the marker in {label}. Which is it?") or "8"
    contents, kinds = CONTENTS[marker]
    draft.take(UNEXPLORED, room)
    draft.add(ROOMS, 1)
    draft.emit(Noted(f"{label.capitalize()} is explored, for 1 point. Marker {marker}: {contents}.", PRINTED))
    if marker in "56":
        draft.append(DUE, "blitzhund")
    if draft.is_quick and kinds:
        how = "Roll for each one's square on the book's grid for that room, and reroll a square that is taken."
        draft.emit(Noted(how, RULING))
    for kind in kinds:
        draft.then(_place, kind, room, door)


mission.note("A model placed in a room rerolls a taken square and faces the opened door.", RULING)


def _place(draft: Draft, kind: str, room: str, door: str) -> None:
    own = draft.data.in_use("type", kind)
    name, known_as = draft.data[f"type.{own}.name"], {}
    if kind == "ape-grunt":
        number = 1 + sum(figure.type == kind or figure.id.startswith("grunt-") for figure in draft.figures.values())
        known_as = {"id": f"grunt-{number}", "name": f"{name.removeprefix('APE ')} {number}"}
    if draft.is_quick:
        bring(draft, own, "random in the room, facing the door", **known_as)
        return
    square = None
    while square is None or square in draft.occupied:
        if all(inside in draft.occupied for inside in draft.place(room)):
            draft.emit(Noted(f"The room has no free square for another {name}.", RULING))
            return
        square = _roll_square(draft, room, name)
    outside = next(side for side in draft.board.doors[door].between if side not in draft.place(room))
    figure = draft.spawn(own, at=square, facing=starting_facing(draft, square, outside), **known_as)
    draft.mark(figure.id, reaction_fire=int(kind == "drohne"))


def _roll_square(draft: Draft, room: str, name: str) -> str | None:
    """Roll for a square of a room: one die for a small room, or one each for column and row. None if outside."""
    board = grid(draft)
    squares = sorted(draft.place(room), key=lambda square: board.xy[square][::-1])
    if len(squares) <= 6:
        return squares[pick_by_die(draft, f"the {name}'s square", squares)[0]]
    xs, ys = (sorted({board.xy[square][axis] for square in squares}) for axis in (0, 1))
    (column,) = pick_by_die(draft, f"the {name}'s column", [column_name(x) for x in xs])
    (row,) = pick_by_die(draft, f"the {name}'s row", [f"row {y + 1}" for y in ys])
    square = board.square_at.get((xs[column], ys[row]))
    return square if square in squares else None


@mission.on(Killed, Exited, Corrected, source=PRINTED, when=lambda world, _: world.setup.mode is not Mode.POSITION)
def leave_the_map(draft: Draft, event: Event) -> None:
    """A map is over when every trooper has left it or died. Those who left map 1 then enter map 2."""
    playing = draft.in_play(ALLIES)
    out = [figure for figure in draft.figures.values() if figure.gone == EXITED]
    if draft[MAP] == 0:
        if out and not playing and draft.turn:
            draft.end(TURN_SCOPE, later(_turn_the_board_over))
        return
    score = draft[ROOMS] + len(out)
    tally = f"{score} victory point{'s' * (score != 1)}: {draft[ROOMS]} for rooms and {len(out)} for troopers out."
    if not playing:
        draft.finish(ALLIES if out and score >= POINTS_TO_WIN else GERMANS, tally)
    recruit = bool(draft[UNEXPLORED]) and _GRUNT_MARKER in draft[MARKERS.left]
    if score + len(draft[UNEXPLORED]) + len(playing) + recruit < POINTS_TO_WIN:
        draft.finish(GERMANS, f"{POINTS_TO_WIN} victory points are out of reach. You have {tally}")


mission.note(
    "Wounds, score, your hand and the turn count carry over to map 2. German models do not, and the cards in play "
    "are shuffled back.",
    RULING,
)


def _turn_the_board_over(draft: Draft) -> None:
    if draft[MAP] == 1:  # two deaths in one blast both ask for this
        return
    draft.forget(*(figure.id for figure in draft.figures.values() if figure.side == GERMANS))
    draft.set(DUE, ())
    draft.change_map(1)
    for figure in draft.figures.values():
        if figure.gone == EXITED:
            draft.update(figure.id, gone="", entry="start")
    draft.emit(Noted("Clear the board and turn it over. Every card in play is shuffled back into the deck.", PRINTED))
    deck.rebuild(draft)
    _start_map(draft)


# Playing on from a position

positions.keep(mission, DROHNE_SENT)
positions.keep(mission, MARKERS.left, positions.list_of(positions.one_of("marker", lambda _: CONTENTS)))


@mission.at(positions.FILL_IN, source=RULING)
def _fill_in_the_rooms_and_timers(draft: Draft) -> None:
    rooms = draft.places("room-*")
    draft.set(UNEXPLORED, tuple(room for room in rooms if draft.closed.issuperset(draft.board.doors_of(room))))
    draft.set(FIRST_FLIP, draft.turn + 1 if draft.on_board(ALLIES) else 0)
    sent_by = DROHNE_TURNS[draft[MAP]] + (draft[RESUME_AT] in (positions.START, *STAGES))
    draft.set(DROHNE_SENT, draft.turn >= sent_by)


@mission.at(positions.CATCH_UP, source=RULING)
def _count_the_explored_rooms(draft: Draft) -> None:
    if ROOMS.name not in draft.values:
        draft.set(ROOMS, sum(room not in draft[UNEXPLORED] for room in draft.places("room-*")))
