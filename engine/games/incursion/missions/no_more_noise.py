"""No More Noise: commandos with knives, against zombies that patrol until they smell them."""

from collections.abc import Sequence, Set
from typing import Any

import networkx as nx

from opfor.engine.core import D6, PRINTED, RULING, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Acted, Corrected, Event, Exited, Killed, Noted
from opfor.engine.core.figures import EXITED
from opfor.engine.core.rules import SET_UP, TURN_START
from opfor.engine.core.trackers import PHASE, Counter, Flag
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.actions import ModelAction
from opfor.engine.games.incursion.rules.cinematic import flipping, table_notes
from opfor.engine.games.incursion.rules.core import (
    ALLIES,
    CP,
    CP_SET_ASIDE,
    DUE,
    GERMANS,
    INFILTRATED,
    PHASE_START,
    REINFORCEMENTS,
    grid,
)
from opfor.engine.games.incursion.rules.deck import DECK
from opfor.engine.games.incursion.rules.movement import square_of, step_ahead, steps_to_squares
from opfor.engine.games.incursion.rules.phase.activation import OutOfAp, action_phase
from opfor.engine.games.incursion.rules.points import (
    ARRIVED,
    SPENT,
    STOPPED,
    grant_ap,
    make_ready,
    take_back_cp,
    use_up_ap,
)
from opfor.engine.games.incursion.rules.special import bait
from opfor.engine.tactics.picking import pick_by_die
from opfor.engine.tactics.positions import GOES_FIRST
from opfor.maps.grid.squares import COMPASS, FACINGS, turned

mission = Rules() + table_notes.rules + bait.rules

BLOWN = mission.track(Flag("blown", label="Mission blown"))
LOCKED = "locked"
NOISY = ("shoot", "grenade", "flashbang", "blow")
ALARM_ARRIVALS, PATROL_SQUARES = 6, 2
SMELL = Counter("smell-range")
"""In quick play, how far the zombies smell in this turn."""
_PATROL_DIE = "1 north, 2 east, 3 south, 4 west, 5 stay, 6 toward the closest commando"

table_notes.tell_at_the_start(mission, "The book's map shows where the zombies start. Its top is north.")
table_notes.number_the_entries(mission)
table_notes.tell_at_the_start(
    mission,
    "A shot or a grenade, even a flashbang, loses the mission, so nobody goes on reaction fire. A blow from outside "
    "its target's sight gains +1.",
)


# Silence


@mission.on(Acted, source=PRINTED, when=lambda world, acted: acted.do in NOISY and not world[BLOWN])
def noise_loses_the_mission(draft: Draft, acted: Acted) -> None:
    """A shot or a grenade, even a flashbang, loses the mission. Six Sturmzombies then enter each turn, and getting
    anyone out by the Allied entry is a moral victory."""
    _blow_the_mission(draft)


@mission.report("noise", "You fire a gun or throw a grenade", when=lambda world: not world[BLOWN], own_phase=True)
def _blow_the_mission(draft: Draft) -> None:
    draft.set(BLOWN, True)
    if not draft.setting("play_on"):
        draft.finish(GERMANS, "The Germans have heard you.")
    draft.emit(
        Noted("The mission is blown, and lost. Get your men out by the Allied entry for a moral victory.", PRINTED)
    )


@mission.action
class Blow(ModelAction):
    """Give up on silence, at no AP. That loses the mission, but frees your guns for reaction fire."""

    name, source, side = "blow", PRINTED, ALLIES
    ap, does = 0, "gives the order to open fire"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return "the mission is already blown" if world[BLOWN] else super().impossible(world, figure, target)


@mission.forbid("react", "exit", source=RULING)
def keep_quiet(world: World, figure: Figure, target: str) -> str | None:
    """Until the mission is blown, nobody goes on reaction fire or leaves the board."""
    return None if world[BLOWN] else "the mission is not blown"


@mission.modify("melee_bonus", "from the rear", source=PRINTED)
def right_at_the_base_of_the_neck(world: World, figure: Figure, target: Figure | None) -> int:
    """A commando's blow gains +1 from outside its target's arc of sight."""
    if figure.side != ALLIES or not (target and target.at and figure.at):
        return 0
    return int(not grid(world).in_arc(target.at, target.facing, figure.at))


@mission.on(Killed, Exited, Corrected, source=PRINTED)
def victory(draft: Draft, event: Event) -> None:
    """You win as soon as no Sturmzombie is on the board, if you have kept quiet."""
    out = sum(figure.gone == EXITED for figure in draft.figures.values())
    if draft[BLOWN] and out and not draft.in_play(ALLIES):
        draft.finish(GERMANS, f"The mission was blown, but {out} of your men got out: a moral victory.")
    elif draft.turn and not draft[BLOWN] and not draft.on_board(GERMANS):
        draft.finish(ALLIES, "The last Sturmzombie is down, and nobody heard a thing.")


# The turn


@mission.at(SET_UP, source=PRINTED, quick="A model with Zombie Bait may take flashbangs instead.")
def _bait_or_flashbangs(draft: Draft) -> None:
    bait.choose_kit(draft, ALLIES)


@mission.at(TURN_START, source=PRINTED)
def the_alarm_brings_zombies(draft: Draft) -> None:
    if draft[BLOWN]:
        draft.append(DUE, *["sturmzombie"] * ALARM_ARRIVALS)


@mission.instead(flipping.Flipping, source=PRINTED)
def prescience(draft: Draft, event: flipping.Flipping) -> bool:
    """While the Corporal lives, flip one card more, and discard one of them before any takes effect. Hostile cards
    hit a random model."""
    if not any(figure.type == "corporal" for figure in draft.in_play(ALLIES)):
        return False
    drawn = list(filter(None, (flipping.draw(draft) for _ in range(draft.setting("flips") + 1))))
    if drawn:
        options = [Option("discard", (card,), label=cards.summary(draft, card)) for card in dict.fromkeys(drawn)]
        prompt = f"You flip {', '.join(cards.name_of(draft, card) for card in drawn)}. The Corporal discards one."
        (dropped,) = draft.ask(lambda world: cards.CardQuestion("prescience", world, prompt, options)).args
        drawn.remove(dropped)
        DECK.discard(draft, dropped)
    for card in drawn:
        draft.then(flipping.resolve, card)
    return True


@mission.at(REINFORCEMENTS, source=RULING)
def infiltration(draft: Draft) -> None:
    """Infiltration: before the first action phase, your models have one free activation, with no CP."""
    if draft.turn != 1 or not draft.setting("infiltration"):
        return
    if draft.is_quick and draft[GOES_FIRST] == ALLIES:  # one round of reports serves for both
        draft.emit(Noted("Infiltration: before this phase, your models have a free activation, with no CP.", PRINTED))
    else:
        draft.emit(Noted("Infiltration: your models have a free activation, with no CP.", PRINTED))
        draft.then(action_phase, ALLIES)
        draft.reach(INFILTRATED)
        draft.set(CP_SET_ASIDE, ((CP.name, draft[CP]),))
        draft.set(CP, 0)


@mission.at(INFILTRATED, source=RULING)
def _after_infiltration(draft: Draft) -> None:
    arrivals = [figure.id for figure in draft.in_play(GERMANS) if ARRIVED in figure.marks]
    make_ready(draft)
    for figure_id in arrivals:
        draft.mark(figure_id, arrived=1)
    take_back_cp(draft)


# Smell


def _smell_distance(world: World, zombie: Figure) -> float:
    here, squares = square_of(world, zombie), [commando.location for commando in world.on_board(ALLIES)]
    if world.setting("smell") == "along-corridors":
        return steps_to_squares(world, squares)[here]
    return min((sum(map(abs, grid(world).offset(here, square))) for square in squares), default=float("inf"))


@mission.at(PHASE_START, source=PRINTED)
def i_smell_your_brains(draft: Draft) -> None:
    """As the German phase starts, every Sturmzombie within d6+2 squares of a commando locks on."""
    if draft[PHASE] != GERMANS:
        return
    reach = draft.roll(D6, "the range of smell", detail="add 2") + 2
    if draft.is_quick:
        draft.set(SMELL, reach)
        return
    locked = []
    for zombie in draft.in_play(GERMANS):
        if not zombie.at:  # it enters this turn, though a blocked entry may have kept it waiting
            draft.mark(zombie.id, **{ARRIVED: 1})
        still = LOCKED in zombie.marks and draft.setting("lock_on") == "for-good"
        if draft.mark(zombie.id, locked=int(still or _smell_distance(draft, zombie) <= reach)).mark(LOCKED):
            locked.append(zombie.at or draft.setup.info.place_label(zombie.entry))
    draft.emit(Noted(f"The zombies smell {reach} squares. Locked on: {', '.join(locked) or 'none'}.", PRINTED))


mission.note(
    "Smell is counted in orthogonal steps, through walls. A zombie that has killed rolls for no more AP.", RULING
)


@mission.reminder
def _who_is_locked_on(world: World, models: Sequence[Figure], step: str) -> str:
    counted = "along corridors" if world.setting("smell") == "along-corridors" else "through walls, with no diagonals"
    earlier = " So is each that was locked on before." * (world.setting("lock_on") == "for-good")
    reach = world[SMELL] or "d6+2"
    return f"Locked on: each that starts this phase within {reach} squares of a commando, counted {counted}.{earlier}"


mission.remind("Out of AP, one that is locked on rolls: on 1-3 it gains an AP, until it rolls 4-6 or has killed.")


@mission.instead(OutOfAp, source=PRINTED)
def locked_on_zombies_keep_coming(draft: Draft, spent: OutOfAp) -> bool:
    """Out of AP, a locked-on zombie rolls: on 1-3 it gains an AP and rolls again, until it rolls 4-6 or kills."""
    zombie = draft.figures[spent.figure]
    if LOCKED not in zombie.marks or STOPPED in zombie.marks:
        return False
    face = draft.roll(D6, "another AP", zombie.id, "1-3 gains one")
    draft.emit(Noted(f"It rolls {face}: {'another AP' if face <= 3 else 'no more AP'}."))
    grant_ap(draft, zombie.id, int(face <= 3))
    draft.mark(zombie.id, **{STOPPED: int(face > 3)})
    return face <= 3


@mission.on(Killed, source=PRINTED, when=lambda world, killed: killed.by and world.standing(killed.by))
def a_kill_ends_the_frenzy(draft: Draft, killed: Killed) -> None:
    if draft.figures[killed.by].side == GERMANS:
        draft.mark(killed.by, **{STOPPED: 1})


# Patrols


@mission.action
class Patrol(ModelAction):
    """A zombie that is not locked on rolls a die and moves two squares: 1 north, 2 east, 3 south, 4 west, 5 stay, 6
    toward the closest commando. At a wall it rolls to go along it. It ends facing the way it last moved."""

    name, source, side, announced = "patrol", PRINTED, GERMANS, False
    ap, does = 0, "patrols"
    on_card = "roll a die for its patrol, and do no more"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return "it has already moved" if {STOPPED, SPENT} & figure.marks.keys() else None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        use_up_ap(draft, figure.id)
        draft.mark(figure.id, **{STOPPED: 1})
        face = draft.roll(D6, "its patrol", figure.id, _PATROL_DIE)
        draft.emit(Noted(f"Patrol die {_PATROL_DIE.split(', ')[face - 1].replace(' ', ': ', 1)}."))
        if face != 5:
            draft.then(_patrol_step, figure.id, FACINGS[face - 1] if face < 5 else "", PATROL_SQUARES)


mission.note("A patrol treats closed doors and models as walls, stops in a dead end, and never attacks.", RULING)
mission.remind(
    f"A patrol is 2 squares: {_PATROL_DIE}. At a wall, a closed door or a model, it rolls for left or right. It ends "
    "facing the way that it last moved."
)


def _steps_to_a_commando(world: World, here: str) -> dict[str, float]:
    """The steps from each square to a commando: by an open way if any, else through doors and models."""
    commandos = {figure.at for figure in world.on_board(ALLIES) if figure.at}
    for doors, models in ((world.closed, world.occupied.keys() - {here}), (frozenset(), set())):

        def step(_: str, to: str, edge: dict[str, Any], shut: Set[str] = doors, taken: Set[str] = models) -> int | None:
            return None if "flanks" in edge or edge.get("door") in shut or to in taken else 1

        steps = nx.multi_source_dijkstra_path_length(world.board.graph, commandos, weight=step) if commandos else {}
        if here in steps:
            return steps
    return {}


def _patrol_step(draft: Draft, zombie_id: str, way: str, squares: int) -> None:
    """Move a patrolling zombie one square, and queue the rest. With no `way`, it makes for the closest commando."""
    if not (zombie := draft.standing(zombie_id)):
        return
    here = zombie.location

    def free(facing: str) -> str | None:
        beyond = step_ahead(draft, here, facing)
        return None if beyond in draft.occupied else beyond

    if not way:
        steps = _steps_to_a_commando(draft, here)
        nearer = [side for side in FACINGS if steps.get(free(side) or "", len(steps)) < steps.get(here, 0)]
        ways = [zombie.facing] if zombie.facing in nearer else nearer[:1]
    else:
        ways = [way] if free(way) else [side for side in (turned(way, -1), turned(way, 1)) if free(side)]
        ways.sort(key=FACINGS.index)
    if not ways:
        draft.emit(Noted(f"It can go no further than {here}."))
        return
    facing = ways[pick_by_die(draft, f"the way along the wall from {here}", [COMPASS[side] for side in ways])[0]]
    if way not in ("", facing):
        draft.emit(Noted(f"Its way {COMPASS[way]} is blocked at {here}, so it goes {COMPASS[facing]}."))
    if draft.standing(zombie_id) == zombie and (beyond := free(facing)):
        draft.update(zombie_id, at=beyond, facing=facing)
        draft.emit(Acted(zombie_id, "move", beyond, facing, beyond, COMPASS[facing], 0, here))
        if squares > 1:
            draft.then(_patrol_step, zombie_id, way and facing, squares - 1)
