"""Hold The Line: the Germans have seven turns to break through, and their dead come back."""

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Rules, Tracker, World
from opfor.engine.core.events import Corrected, Event, Exited, Killed, Noted
from opfor.engine.core.figures import DEAD
from opfor.engine.core.trackers import Counter, Flag
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS, REINFORCEMENTS
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE
from opfor.engine.games.incursion.rules.two_player.deploying import RESERVE, WipedOut, enlist, first_entry
from opfor.engine.tactics import positions

mission = Rules()

NEEDED, LAST_TURN = 5, 7
VALUES = {ZOMBIE: 1, "bomberzombie": 2, "blitzhund": 3, "drohne": 4, "panzeraffe": 5}
EXITS = {f"exit-{turn}": turn for turn in range(1, 6)}
"""The turn on which each exit opens."""
TURNS_AWAY = {ALLIES: 1, GERMANS: 3}

POINTS = mission.track(Counter("points", label="Points exited"))
REPLACED = mission.track(Flag("replacement-used", label="Allied replacement used"))
FALLEN = Tracker[tuple[tuple[str, str, int], ...]]("fallen", ())
"""The id and type of each model that is to come back, and the turn on which it does."""

mission.note("The Allies start in their line, and their replacement comes by their entry.", STAND_IN)
mission.note("The Generator Control Panels block movement and sight, and cannot be leapt.", PRINTED)
mission.note("The book's map covers two walls with empty spaces. On a board of your own, make them floor.", PRINTED)


@mission.forbid("exit", source=PRINTED)
def exits_open_in_turn(world: World, figure: Figure, target: str) -> str | None:
    """The exits are numbered 1 to 5, and each is shut until the turn of its number."""
    shut = (turn for name, turn in EXITS.items() if turn > world.turn and figure.at in world.board.places.get(name, ()))
    return next((f"that exit opens on turn {turn}" for turn in shut), None)


@mission.on(Exited, source=PRINTED, when=lambda world, exited: world.figures[exited.figure].side == GERMANS)
def score(draft: Draft, exited: Exited) -> None:
    """A model that leaves scores: Sturmzombie 1, Bomberzombie 2, Blitzhund 3, Drohne 4, Panzeraffe 5."""
    value = VALUES.get(draft.figures[exited.figure].type, 0)
    draft.add(POINTS, value)
    draft.emit(Noted(f"{exited.who} scores {value}: the Germans have {draft[POINTS]} of {NEEDED} points.", PRINTED))


@mission.on(Exited, Corrected, source=PRINTED)
def breakthrough(draft: Draft, event: Event) -> None:
    """The Germans win on reaching 5 points."""
    if draft[POINTS] >= NEEDED:
        draft.finish(GERMANS, f"They have got {draft[POINTS]} points of models through.")


@mission.instead(WipedOut, source=PRINTED)
def only_points_count(draft: Draft, wiped_out: WipedOut) -> bool:
    """Killing every Allied model does not win: the Germans must still get out in time."""
    return True


def _still_dead(world: World) -> list[tuple[str, str, int]]:
    """The entries of `FALLEN` that no correction has put back. The engine forgets a dead model with no name."""
    return [entry for entry in world[FALLEN] if entry[0] not in world.figures or world.figures[entry[0]].gone == DEAD]


def _promise_return(draft: Draft, figure: Figure, rule: str) -> None:
    turn = draft.turn + TURNS_AWAY[figure.side]
    others = (entry for entry in _still_dead(draft) if entry[0] != figure.id)
    draft.set(FALLEN, (*others, (figure.id, draft.kind(figure), turn)))
    if turn <= LAST_TURN:
        draft.emit(Noted(f"{rule}: {draft.title(figure)} comes back on turn {turn}.", PRINTED))


@mission.on(Killed, source=PRINTED)
def endless_tide(draft: Draft, killed: Killed) -> None:
    """Endless Tide: a German model comes back with the reinforcements three turns after it dies. Sturmzombies just
    arrive as usual."""
    if (figure := draft.figures[killed.figure]).side == GERMANS and figure.type != ZOMBIE:
        _promise_return(draft, figure, "Endless Tide")


@mission.on(Killed, source=PRINTED)
def scratch_force(draft: Draft, killed: Killed) -> None:
    """Scratch Force: the first Allied model to die comes back with the next turn's reinforcements. No other does."""
    if (figure := draft.figures[killed.figure]).side == ALLIES and not draft[REPLACED]:
        waiting = (kind for name, kind, _ in _still_dead(draft) if name != figure.id)
        if not any(draft.data[f"type.{kind}.side"] == ALLIES for kind in waiting):
            _promise_return(draft, figure, "Scratch Force")


@mission.at(REINFORCEMENTS, source=RULING)
def the_fallen_return(draft: Draft) -> None:
    """A model comes back unhurt and fully equipped, and need not enter. A Bomberzombie that blew itself up comes back
    too, but not a model that left by an exit."""
    fallen = _still_dead(draft)
    draft.set(FALLEN, tuple(entry for entry in fallen if entry[2] > draft.turn))
    for name, kind, _ in (entry for entry in fallen if entry[2] <= draft.turn):
        side = draft.data[f"type.{kind}.side"]
        if side == ALLIES:
            draft.set(REPLACED, True)
        if name in draft.figures:
            draft.update(name, gone="", wounds=0, entry=first_entry(draft, side))
            draft.append(RESERVE, name)
        else:
            enlist(draft, side, [kind])


# Playing on from a position

_FALLEN_MODEL = positions.row_of(positions.a_word, positions.entry_of("type"), positions.a_number)
positions.keep(mission, FALLEN, positions.list_of(_FALLEN_MODEL))
