"""Shell Game: Hans and two Bomberzombies move about as face-down markers."""

from random import Random

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World, declare_mark, later
from opfor.engine.core.events import Acted, Corrected, Event, Killed, Noted, Wounded
from opfor.engine.core.state import ACTION_SCOPE
from opfor.engine.core.trackers import PHASE, Names
from opfor.engine.games.incursion.rules import forces, sight
from opfor.engine.games.incursion.rules.actions import BLASTED, ModelAction
from opfor.engine.games.incursion.rules.cards import TARGETED
from opfor.engine.games.incursion.rules.core import ACTIVATED, ALLIES, CHOOSE, GERMANS, is_lost
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.phase import quick
from opfor.engine.games.incursion.rules.reaction import Reacting, fire
from opfor.engine.games.incursion.rules.special.weapons import Burning
from opfor.engine.games.incursion.rules.two_player.deploying import RESERVE, Mustered, WipedOut, in_reserve
from opfor.engine.games.incursion.rules.two_player.placing import adjust
from opfor.engine.tactics import positions
from opfor.maps.errors import InputError
from opfor.maps.grid.squares import COMPASS, FACINGS
from opfor.maps.no_board import ANYWHERE

mission = Rules()

MARKER, HANS, BOMBER = "marker", "hans", "bomberzombie"
NAMES = {f"marker-{letter.lower()}": f"Marker {letter}" for letter in "ABC"}
"""The markers' names, by id. The letters tell the markers apart, and say nothing of the numbers underneath."""
_BARRED_CARDS = ("rackley-hated-his-mask", "booby-trap")
_CAUGHT = declare_mark("caught")
"""The mark of a model whose move is being cut short, since it walked into sight as a marker."""


def markers(world: World) -> list[Figure]:
    return [figure for figure in world.on_board(GERMANS) if figure.type == MARKER]


def hans_is_known(world: World) -> bool:
    return any(figure.type == HANS for figure in world.figures.values())


def _marker_ids(world: World) -> list[str]:
    return [marker.id for marker in markers(world)]


def _guess(world: World, random: Random) -> tuple[str, ...]:
    hidden = _marker_ids(world)
    return (random.choice(hidden),) if hidden and not hans_is_known(world) else ()


HANS_UNDER = mission.track(
    Names("hans-under", label="Hans is under", owner=GERMANS, guess=_guess, among=lambda _: [*NAMES])
)


def hides_hans(world: World, marker: Figure) -> bool:
    """True if Hans is under a marker, as he must be under the last. Only the Germans' view of the world can tell."""
    return not hans_is_known(world) and (marker.id in world[HANS_UNDER] or _marker_ids(world) == [marker.id])


# Setting up


@mission.on(Mustered, source=PRINTED, when=lambda _, mustered: mustered.side == GERMANS)
def lay_the_markers(draft: Draft, mustered: Mustered) -> None:
    """Hans and his two Bomberzombies start as face-down markers, one in each marker room. Only the Germans know which
    is which."""
    for kind in (HANS, BOMBER, BOMBER):
        model = next(figure for figure in in_reserve(draft, GERMANS) if figure.type == kind)
        draft.take(RESERVE, model.id)
        draft.forget(model.id)
    if draft.is_quick:
        _lay_by_eye(draft)
        return
    pens, rooms = sorted(draft.places("pen-*")), {}
    if len(pens) < len(NAMES):
        raise InputError(f"Shell Game needs three marker rooms, pen-1 to pen-3, and this board has {len(pens)}.")
    for (marker_id, name), pen in zip(NAMES.items(), pens, strict=False):
        squares = draft.place(pen)
        draft.put(Figure(marker_id, MARKER, GERMANS, squares[len(squares) // 2], name=name))
        rooms[marker_id] = pen
    draft.then(adjust, GERMANS, tuple(rooms.items()))
    draft.then(_hide_hans)


def _lay_by_eye(draft: Draft) -> None:
    for marker_id, name in NAMES.items():
        draft.put(Figure(marker_id, MARKER, GERMANS, ANYWHERE, name=name))
    text = "Take three different tokens as Markers A, B and C, and lay one in the middle of each marker room."
    draft.emit(Noted(f"{text} Report a marker as soon as an Allied model sees its square.", PRINTED))
    draft.then(_hide_hans)


def _hide_hans(draft: Draft) -> None:
    def question(world: World) -> Choose | None:
        options = [Option(m.id, label=m.name + f", at {m.at}" * (not world.is_quick)) for m in markers(world)]
        asked = Choose("hans", GERMANS, "Which marker is Hans?", options, secret=True, step=CHOOSE)
        return asked if options else None

    draft.set(HANS_UNDER, (draft.ask(question).do,))


# While face down

mission.note("A marker acts as a model with 4 AP and no facing, and CP may be spent on it.", PRINTED)
mission.note("Zombie Bait does not draw a marker, since the Allies do not know that it is a zombie.", RULING)


@mission.on(Corrected, source=PRINTED, when=lambda world, _: any(marker.facing for marker in markers(world)))
def _keep_markers_without_facing(draft: Draft, corrected: Corrected) -> None:
    for marker in markers(draft):
        draft.update(marker.id, facing="")


@mission.forbid(TARGETED, source=PRINTED)
def no_traps(world: World, figure: Figure, card: str) -> str | None:
    """Booby Trap and Rackley Hated His Mask cannot be played on a marker."""
    barred = world.data.behaves_as("card", card) in _BARRED_CARDS
    return "it is still face down" if figure.type == MARKER and barred else None


@mission.forbid(BLASTED, source=PRINTED)
def no_blasts(world: World, figure: Figure, target: str) -> str | None:
    """Blasts do not hurt a marker."""
    return "it is still face down" if figure.type == MARKER else None


# Revealing


def _turn_over(draft: Draft, marker: Figure) -> None:
    if hides_hans(draft, marker):
        kind, name = HANS, forces.name_for(draft, HANS, 1)
    else:
        taken = {figure.name for figure in draft.figures.values()}
        names = (forces.name_for(draft, BOMBER, number + 1) for number in range(len(taken) + 1))
        kind, name = BOMBER, next(name for name in names if name not in taken)
    if draft.is_quick:
        draft.update(marker.id, type=kind, name=name)
        draft.take(HANS_UNDER, marker.id)
        facing = ", facing the nearest of your models" * (draft.setup.info.opponent == GERMANS)
        model = "Hans" if kind == HANS else "a Bomberzombie"
        draft.emit(Noted(f"{marker.name} is {model}. Put that model in its place{facing}.", PRINTED))
        return
    square = square_of(draft, marker)
    facing = marker.facing or forces.starting_facing(draft, square)  # until the Germans choose one
    draft.update(marker.id, type=kind, name=name, facing=facing)
    draft.take(HANS_UNDER, marker.id)
    draft.emit(Noted(f"{draft.title(marker)}, at {square}, is revealed: it is {name}.", PRINTED))


def _choose_facing(draft: Draft, figure_id: str) -> None:
    def question(world: World) -> Choose | None:
        if world.is_quick or not (model := world.standing(figure_id)):
            return None
        options = {way: Option(COMPASS[way], label=f"face {COMPASS[way]}") for way in FACINGS}
        prompt = f"Which way does {world.who(model)} face?"
        usual = options[model.facing]
        return Choose(f"facing:{figure_id}", GERMANS, prompt, [*options.values()], default=usual, step=CHOOSE)

    way = draft.ask(question).do
    model = draft.update(figure_id, facing=next(facing for facing in FACINGS if COMPASS[facing] == way))
    draft.emit(Noted(f"{draft.who(model)} faces {way}."))


def _reveal(draft: Draft, figure_id: str, moving: bool = False) -> None:
    if (marker := draft.standing(figure_id)) and marker.type == MARKER:
        _turn_over(draft, marker)
        draft.then(_choose_facing, figure_id)
        if moving:
            draft.mark(figure_id, **{_CAUGHT: 1})
            draft.then(_halt, figure_id)


def _halt(draft: Draft, figure_id: str) -> None:
    """Drop the rest of a revealed model's route, which was planned for a marker with no facing."""
    draft.end(ACTION_SCOPE, later(_release, figure_id))


def _release(draft: Draft, figure_id: str) -> None:
    draft.mark(figure_id, **{_CAUGHT: 0})


def _in_sight(world: World) -> list[Figure]:
    return [marker for marker in markers(world) if sight.seen_by(world, marker)]


# A note is all that tells of a model being dragged, pushed or knocked down, and each of those may open a line.
@mission.on(Acted, Killed, Corrected, Noted, source=PRINTED, when=lambda world, _: _in_sight(world), quick=False)
def spotted(draft: Draft, event: Event) -> None:
    """A marker is revealed as soon as an Allied model sees its square. The Germans then choose the model's facing."""
    mover = event.figure if isinstance(event, Acted) else ""
    for marker in sorted(_in_sight(draft), key=lambda marker: marker.id != mover):
        draft.then(_reveal, marker.id, marker.id == mover)


@mission.instead(Reacting, source=RULING)
def revealed_before_the_shot(draft: Draft, reacting: Reacting) -> bool:
    """A marker that walks into sight is revealed before any reaction fire. The model may then go on, with what is left
    of its own AP."""
    target = draft.figures[reacting.target]
    if target.type != MARKER and _CAUGHT not in target.marks:
        return False
    draft.then(_reveal, target.id, True)
    draft.then(fire, reacting.figure, target.id)
    return True


@mission.instead(Burning, source=RULING)
def revealed_by_fire(draft: Draft, burning: Burning) -> bool:
    """Flame is no blast, so a marker that it attacks is revealed, for its Fortitude. A phosphorus round's blast spares
    a marker, but the fire that it leaves does not."""
    if burning.in_a_blast and draft.figures[burning.figure].type == MARKER:
        return True
    _reveal(draft, burning.figure, moving=draft[PHASE] == GERMANS)
    return False


@mission.instead(Wounded, source=RULING)
@mission.instead(Killed, source=RULING)
def _revealed_by_harm(draft: Draft, harm: Wounded | Killed) -> bool:
    # A player who reports harm to a marker has seen it, whatever our board says.
    if (figure := draft.figures[harm.figure]).type == MARKER:
        _turn_over(draft, figure)
        draft.then(_choose_facing, figure.id)
    return False


@mission.action
class Reveal(ModelAction):
    """The Germans may reveal a marker by choice. It costs no AP."""

    name, source, side = "reveal", PRINTED, GERMANS
    help = "turn a marker face up"
    ap, does = 0, "is turned face up"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return None if figure.at and figure.type == MARKER else "it is no face-down marker"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _reveal(draft, figure.id)


def _by_letter(world: World) -> dict[str, str]:
    return {marker.id.removeprefix(f"{MARKER}-"): marker.name for marker in markers(world)}


@mission.report(Reveal.name, "{} is seen, or turned face up", each=_by_letter)
def _a_marker_is_revealed(draft: Draft, letter: str) -> None:
    _turn_over(draft, marker := draft.figures.get(letter) or draft.figures[f"{MARKER}-{letter}"])
    if draft[PHASE] == GERMANS == draft.setup.info.opponent and ACTIVATED in marker.marks:
        draft.emit(Noted("If it was moving, it goes on by this card, with the AP that it has left."))
        quick.deal(draft, [marker.id])


mission.remind("A marker has 4 AP and no facing, and blasts do not hurt it. Report it as soon as it is seen.", MARKER)


# The result


@mission.on(Killed, Corrected, source=PRINTED)
def hans_is_slain(draft: Draft, event: Event) -> None:
    """The Allies win when Hans dies, and the Germans when every Allied model is dead."""
    if is_lost(draft, HANS):
        draft.finish(ALLIES, "Hans is dead.")


@mission.instead(WipedOut, source=RULING)
def hans_dies_with_them(draft: Draft, wiped_out: WipedOut) -> bool:
    """A blast that kills both Hans and the last Allied model wins for the Allies."""
    return is_lost(draft, HANS)


# Playing on from a position


@mission.at(positions.CATCH_UP, source=RULING)
def _ask_where_hans_is(draft: Draft) -> None:
    if not (draft[HANS_UNDER] or hans_is_known(draft)):
        _hide_hans(draft)
