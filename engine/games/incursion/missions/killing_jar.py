"""The Killing Jar: outrun the gas to the pump room, and seal it."""

from itertools import cycle

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World, declare_mark
from opfor.engine.core.dice import D3
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.rules import SET_UP, TURN_END, TURN_START
from opfor.engine.core.trackers import PHASE, Area, Counter, Flag, Names
from opfor.engine.games.incursion.rules import forces
from opfor.engine.games.incursion.rules.actions import DoorAction, ModelAction
from opfor.engine.games.incursion.rules.attacks import attack
from opfor.engine.games.incursion.rules.cinematic import flipping, table_notes
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS, grid
from opfor.engine.games.incursion.rules.movement import square_of, steps_to_squares
from opfor.engine.tactics.corrections import REPORTED
from opfor.engine.tactics.picking import pick_by_die
from opfor.engine.tactics.reports import bring, take_reports, yes_or_no
from opfor.maps.grid.squares import column_name

mission = Rules() + table_notes.rules

GAS = mission.track(Counter("gas", label="Columns under gas"))
CLOUD = mission.track(Area("cloud", label="Gas"))
GENERATOR_ON = mission.track(Flag("generator-on", label="Generator on"))
WELDED = mission.track(Names("welded", label="Welded", among=lambda world: list(world.board.doors)))
BY_GAS, EXPOSED, NEEDED = "The gas", declare_mark("exposed"), 2

FIRST_TURN = ("entry-a", "entry-a", "entry-b", "entry-b", "entry-b", "entry-c", "entry-c")
BY_NEARNESS = (0, 0, 0, 1, 1, 2, 2)

UNCHECKED = Names("unchecked")
"""In quick play, while the gas bites: the troopers who have not been reported to be in it."""
BITING = Flag("biting")
EVERY_DOOR = "every door"
"""What `WELDED` holds in quick play once the pump room is sealed, since its doors are not known."""

table_notes.tell_at_the_start(
    mission,
    "Put the gas marker at the left side of the board. A model next to the generator starts it for 1 AP, and one at "
    "a closed door of the pump room welds it for 1 AP.",
)


# The gas


def _gas_front(world: World) -> int:
    """The rightmost column under gas."""
    return min(x for x, _ in grid(world).xy.values()) + world[GAS] - 1


@mission.at(SET_UP, source=RULING)
def the_gas_starts(draft: Draft) -> None:
    """The gas starts just off the left edge. Germans are immune, and a model waiting to enter is on its entry."""
    draft.set(GAS, draft.setting("gas_start"))


def _move_the_marker(draft: Draft) -> None:
    draft.add(GAS, advance := draft.roll(D3, "the gas's advance"))
    draft.emit(Noted(f"Move the gas marker {advance} to the right, to column {draft[GAS]}.", PRINTED))


@mission.at(TURN_START, source=PRINTED, quick=_move_the_marker)
def the_gas_advances(draft: Draft) -> None:
    """As each turn starts, the gas creeps d3 columns to the right."""
    if _gas_front(draft) < grid(draft).width - 1:
        draft.add(GAS, advance := draft.roll(D3, "the gas's advance"))
        update_cloud(draft)
        column = column_name(min(_gas_front(draft), grid(draft).width - 1))
        draft.emit(Noted(f"The gas advances {advance}, to column {column}.", PRINTED))


@mission.on(Corrected, source=PRINTED, quick=False)
def update_cloud(draft: Draft, event: Event | None = None) -> None:
    front = _gas_front(draft)
    draft.set(CLOUD, tuple(square for square, (x, _) in grid(draft).xy.items() if x <= front))


def _ask_who_is_in_the_gas(draft: Draft) -> None:
    troopers = draft.in_play(ALLIES)
    draft.set(BITING, True)
    draft.set(UNCHECKED, tuple(trooper.id for trooper in troopers))
    worse = ", ".join(f"{draft.who(f)} suffers {f.mark(EXPOSED) + 1}" for f in troopers if f.mark(EXPOSED))
    where = f"in column {draft[GAS]} or to its left{', and outside the pump room,' * draft[GENERATOR_ON]}"
    prompt = f"Gas: each of your models {where} suffers 1 damage die{f' ({worse})' * bool(worse)}."
    finish = Option("done", label="Nobody else is in the gas")
    draft.then(
        take_reports,
        "gas",
        f"{prompt} Report each that survives it, and each that it kills.",
        [finish],
        _the_others_breathe_freely,
    )


@mission.report(
    "gas", "{} survives the gas", each=lambda world: [f for f in world.in_play() if f.id in world[UNCHECKED]]
)
def _a_trooper_is_in_the_gas(draft: Draft, trooper_id: str) -> None:
    draft.take(UNCHECKED, trooper_id)
    trooper = draft.mark(trooper_id, exposed=draft.figures[trooper_id].mark(EXPOSED) + 1)
    dice = trooper.mark(EXPOSED) + 1
    draft.emit(Noted(f"{draft.who(trooper)} suffers {dice} dice if he ends the next turn in the gas too.", PRINTED))


def _the_others_breathe_freely(draft: Draft, finish: Option) -> None:
    for trooper in draft.in_play(ALLIES):
        if trooper.id in draft[UNCHECKED]:
            draft.mark(trooper.id, exposed=0)
    draft.set(UNCHECKED, ())
    draft.set(BITING, False)


@mission.at(TURN_END, source=PRINTED, quick=_ask_who_is_in_the_gas)
def the_gas_bites(draft: Draft) -> None:
    """As a turn ends, a trooper in the gas takes 1 damage die, then 2 the next turn, and so on. A turn clear of it
    starts the count again. With the generator on, the pump room is clear."""
    for trooper in draft.in_play(ALLIES):
        sheltered = draft[GENERATOR_ON] and trooper.at in draft.place("pump-room")
        in_gas = grid(draft).xy[square_of(draft, trooper)][0] <= _gas_front(draft) and not sheltered
        dice = draft.mark(trooper.id, exposed=(trooper.mark(EXPOSED) + 1) * in_gas).mark(EXPOSED)
        if dice:
            draft.then(_choke, trooper.id, dice)


def _choke(draft: Draft, trooper_id: str, dice: int) -> None:
    attack(draft, trooper_id, trooper_id, BY_GAS, fixed=(dice, 0))


def _swap_him_for_a_zombie(draft: Draft, killed: Killed) -> None:
    if draft[BITING]:
        draft.emit(Noted(f"The gas turns {killed.who} into a Sturmzombie.", PRINTED))
        bring(draft, "sturmzombie", "the square where he fell")


def _is_a_trooper(world: World, killed: Killed) -> bool:
    return world.figures[killed.figure].side == ALLIES


@mission.on(Killed, source=PRINTED, when=_is_a_trooper, quick=_swap_him_for_a_zombie)
def the_gas_raises_the_dead(draft: Draft, killed: Killed) -> None:
    """A trooper killed by the gas gets up as a Sturmzombie."""
    entry, yes, no = draft.figures[killed.figure].entry, Option("yes"), Option("no")
    in_gas = (killed.at or draft.place(entry)[0]) in draft[CLOUD]
    asked = Choose("gassed", ALLIES, f"Was it the gas that killed {killed.who}?", [yes, no], default=yes)
    # A death that is reported between the action phases may be the gas's, or a card's.
    if killed.cause == BY_GAS or (killed.cause == REPORTED and in_gas and not draft[PHASE] and draft.ask(asked) == yes):
        draft.spawn("sturmzombie", at=killed.at, facing=killed.facing, entry="" if killed.at else entry)


# The pump room


@mission.action
class Work(ModelAction):
    """Start the generator, for 1 AP, from a square adjacent to it."""

    name, source, side, does = "work", PRINTED, ALLIES, "starts the generator"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        beside = any(grid(world).adjacent(figure.location, at, world.closed) for at in world.place("generator"))
        return None if beside else "it must be adjacent to the generator"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if "generator" not in world.board.places or world[GENERATOR_ON]:
            return "there is no generator to start"
        return super().impossible(world, figure, target)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(GENERATOR_ON, True)


@mission.action
class Weld(DoorAction):
    """Weld a closed door of the pump room, for 1 AP. It never opens again."""

    name, source, side, does = "weld", PRINTED, ALLIES, "welds the door {target}"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if target in world[WELDED] or target not in world.board.doors_of("pump-room"):
            return "that is no unwelded door of the pump room"
        return super().impossible(world, figure, target)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.append(WELDED, target)


@mission.forbid("open", source=PRINTED)
def welded_doors_stay_shut(world: World, figure: Figure, door: str) -> str | None:
    return "the door is welded shut" if door in world[WELDED] else None


@mission.report("generator", "The generator is started", when=lambda world: not world[GENERATOR_ON], own_phase=True)
def _the_generator_is_started(draft: Draft) -> None:
    draft.set(GENERATOR_ON, True)
    draft.emit(Noted("The generator is on. The gas now spares your models in the pump room.", PRINTED))


@mission.report("sealed", "The pump room's last door is welded", when=lambda world: not world[WELDED], own_phase=True)
def _the_room_is_sealed(draft: Draft) -> None:
    draft.set(WELDED, (EVERY_DOOR,))
    draft.emit(Noted("The pump room is sealed.", PRINTED))


mission.remind("It never opens a welded door.")

_TOO_FEW_INSIDE = "The pump room is sealed with fewer than two of your men inside."


def _ask_who_is_inside(draft: Draft) -> None:
    if not draft[WELDED]:
        return
    if not yes_or_no(draft, "inside", "Are two or more of your models in the pump room?", usually=True):
        draft.finish(GERMANS, _TOO_FEW_INSIDE)
    if draft[GENERATOR_ON]:
        draft.finish(ALLIES, "Your men are sealed in the pump room, with the air running.")
    draft.emit(Noted("To win, they must still start the generator.", PRINTED))


@mission.at(TURN_END, source=RULING, quick=_ask_who_is_inside)
def victory(draft: Draft) -> None:
    """Any two of your models will do, every door of the pump room must be welded, and Germans inside do not matter."""
    inside = [trooper for trooper in draft.on_board(ALLIES) if trooper.at in draft.place("pump-room")]
    if not set(draft.board.doors_of("pump-room")) <= set(draft[WELDED]):
        return
    if len(inside) >= NEEDED and draft[GENERATOR_ON]:
        draft.finish(ALLIES, f"{len(inside)} of your men are sealed in the pump room, with the air running.")
    steps, room = draft.board.graph, set(draft.place("pump-room"))
    gaps = any(
        beyond not in room and "door" not in steps[square][beyond] for square in room for beyond in steps[square]
    )
    if len(inside) < NEEDED and not gaps:
        draft.finish(GERMANS, _TOO_FEW_INSIDE)


@mission.on(Killed, Corrected, source=RULING)
def too_few_left(draft: Draft, event: Event) -> None:
    if draft.turn and len(draft.in_play(ALLIES)) < NEEDED:
        draft.finish(GERMANS, "Fewer than two of your men are left.")


# Cards and reinforcements


@mission.instead(flipping.Aiming, source=PRINTED)
def cards_hit_the_rightmost_model(draft: Draft, aiming: flipping.Aiming) -> bool:
    """A hostile card hits the model in the rightmost column that has not already had it. A die settles a tie."""
    flipping.aim(
        draft, aiming.card, lambda figure: -grid(draft).xy[square_of(draft, figure)][0], by_eye="furthest to the right"
    )
    return True


@mission.instead(forces.Arriving, source=PRINTED)
def zombies_head_off_the_leader(draft: Draft, arriving: forces.Arriving) -> bool:
    """On turn 1, two zombies enter by A, three by B and two by C. Later, three come by the entry nearest to your
    model that is closest to the pump room, and two by each of the next two. Extra ones roll among those three."""
    usual = draft.setting("arrivals")
    plan = FIRST_TURN if draft.turn == 1 else _nearest_entries(draft)
    for kind, entry in zip(arriving.kinds[:usual], cycle(plan)):
        forces.arrive(draft, kind, entry)
    forces.arrive_at_random(draft, arriving.kinds[usual:], sorted(set(plan)))
    return True


def _nearest_entries(draft: Draft) -> list[str]:
    if draft.is_quick:
        how = "Find your model that is closest to the pump room, and the three German entries nearest to him."
        draft.emit(Noted(f"{how} Roll a die for a tie.", PRINTED))
        return [("the nearest entry", "the second nearest", "the third nearest")[rank] for rank in BY_NEARNESS]
    to_room = steps_to_squares(draft, draft.place("pump-room"))
    troopers = {draft.who(f): square_of(draft, f) for f in draft.on_board(ALLIES) or draft.in_play(ALLIES)[:1]}
    distances = {who: to_room[at] for who, at in troopers.items()}
    leader = _pick_nearest(draft, "the model closest to the pump room", distances)
    from_leader, info = steps_to_squares(draft, [troopers[leader]]), draft.setup.info
    entries = {info.place_label(entry): entry for entry in forces.entries(draft)}
    steps = {label: min(from_leader[square] for square in draft.place(entry)) for label, entry in entries.items()}
    ranked = [_pick_nearest(draft, "the nearest entry", steps)]
    while len(ranked) < min(3, len(entries)):
        rest = {label: distance for label, distance in steps.items() if label not in ranked}
        # The second and third get the same number, so a die is needed only if one must be left out.
        ranked.append(next(iter(rest)) if len(steps) <= 3 else _pick_nearest(draft, "the next nearest entry", rest))
    return [entries[ranked[rank % len(ranked)]] for rank in BY_NEARNESS]


def _pick_nearest(draft: Draft, purpose: str, distances: dict[str, float]) -> str:
    tied = [label for label, distance in distances.items() if distance == min(distances.values())]
    return tied[pick_by_die(draft, purpose, tied)[0]]
