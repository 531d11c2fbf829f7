"""Dire Foes 7: a chain of Consoles that the dice lay out, two Mines, and a civilian in the middle of the table."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.core.figures import DEAD
from opfor.engine.core.trackers import Names
from opfor.engine.games.infinity.rules import civilians, core, quick, rolls, roster, turns
from opfor.engine.games.infinity.rules.core import SIDE_A, SIDE_B, SIDES
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.special import deployment_bans, dire_foes
from opfor.engine.tactics import positions

mission = Rules() + dire_foes.rules

CANDY, DATATRACKER, MINE = "candy", "datatracker", "mine"
CONSOLES = {
    SIDE_A: ("sw-console", "se-console", "nw-console", "ne-console"),
    SIDE_B: ("ne-console", "nw-console", "se-console", "sw-console"),
}
"""The Consoles in the order that each side numbers them, from 1."""
CHART = (range(1, 5), range(5, 9), range(9, 15), range(15, 21))
"""The faces that name Consoles 1 to 4."""
MOST_CONSOLES = 3
_MARKERS_SILHOUETTE = 2
DESIGNATED = {
    side: mission.track(
        Names(
            f"designated-{side[-1]}",
            label=f"Side {side[-1].upper()}'s Designated Consoles",
            among=lambda _: list(CONSOLES[SIDE_A]),
        )
    )
    for side in SIDES
}


mission.forbid(core.DEPLOY, source=PRINTED)(deployment_bans.exclusion_zone)
mission.note(
    "Hackers, Doctors, Engineers, Forward Observers, Paramedics, troops with Chain of Command and operatives are the "
    "Specialists, even if Disabled. No Repeater or Servant does a Specialist's task.",
    PRINTED,
)
mission.note(
    "In Narrative Mode, Side A is USAriadna with Rosie Munroe, and Side B the Onyx Contact Force with Kerr-Nau.",
    PRINTED,
)


@mission.modify("mov1", "High Sierra", source=PRINTED)
def high_sierra(world: World, figure: Figure, target: Figure | None) -> int:
    """Mountain Terrain or Multiterrain adds an inch to a trooper's first MOV, anywhere on the table."""
    return core.profile(world, figure)["mountain"]


mission.note("The Anti-intruder Mines treat the troopers of both sides as enemies, but not Candy Double.", PRINTED)
quick.leave_to_the_player(
    mission, "The Mines go off at the troopers of both sides, but never so as to catch a civilian.", PRINTED
)


@mission.on_placement
def _a_mine_starts_as_a_marker(world: World, figure: Figure) -> Figure:
    if figure.type != MINE or "weapons" in figure.stats:
        return figure
    armed = {**figure.stats, "weapons": f"Shock Mine (PS={max(0, world.setting('mine_ps'))})"}
    return figure._replace(stats=armed | {"s": _MARKERS_SILHOUETTE}, marks={core.MARKER: 1, **figure.marks})


@mission.on(roster.Revealed, source=PRINTED, when=lambda world, event: world.figures[event.figure].type == MINE)
def _a_discovered_mine_has_its_own_silhouette(draft: Draft, revealed: roster.Revealed) -> None:
    stats = draft.figures[revealed.figure].stats
    draft.update(revealed.figure, stats={name: value for name, value in stats.items() if name != "s"})


@mission.forbid("hide", source=PRINTED)
def _the_datatracker_stays_a_model(world: World, figure: Figure, target: str) -> str | None:
    return "it is the DataTracker" if DATATRACKER in figure.marks else None


# The DataTracker
@mission.at(core.DEPLOYED, source=PRINTED)
def name_the_datatrackers(draft: Draft) -> None:
    """After deployment each side openly names a DataTracker, which is neither Irregular nor a Remote. It must be on
    the table as a model, then and afterwards: never hidden, and never a Marker."""
    for side in (draft[turns.FIRST], core.other(draft[turns.FIRST])):
        if not any(DATATRACKER in trooper.marks for trooper in core.force(draft, side)):
            draft.then(_name_a_datatracker, side)


def _name_a_datatracker(draft: Draft, side: str) -> None:
    models = ((t, core.profile(draft, t)) for t in core.troopers(draft, side) if not core.is_marker(t))
    if eligible := [
        t for t, own in models if not (own.card.get("irregular") or own.troop == "REM" or own["peripheral"])
    ]:
        chosen = draft.mark(core.choose_trooper(draft, DATATRACKER, "DataTracker", eligible), **{DATATRACKER: 1})
        draft.emit(Noted(f"{draft.who(chosen)} is {core.side_name(draft, side)}'s DataTracker.", PRINTED))


@mission.modify(core.OWN_ORDERS, "DataTracker", source=PRINTED)
def special_order(world: World, figure: Figure, target: Figure | None) -> int:
    """The DataTracker has one more order each turn, which nobody else can spend."""
    return int(DATATRACKER in figure.marks)


# The Consoles


def activated(world: World, side: str) -> tuple[str, ...]:
    return world[core.ACHIEVED[side]]


def awaited(world: World, side: str) -> list[str]:
    """The Designated Consoles that a side has yet to activate."""
    return [console for console in world[DESIGNATED[side]] if console not in activated(world, side)]


@mission.action
class Activate(Task):
    """A Specialist in contact activates a Console on WIP+3. A side activates three at most, whatever the enemy has done
    to them. In Narrative Mode a character needs no roll."""

    name, source, kinds, does, help = "activate", PRINTED, ("console",), "activates {target}", "activate a Console"
    wip_modifier, character_bonus = 3, AUTOMATIC

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        done = activated(world, figure.side)
        if thing.id in done:
            return "its side has done that"
        return "its side has activated three" if len(done) >= MOST_CONSOLES else None

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        side, whose = figure.side, core.side_name(draft, figure.side)
        core.record_deed(draft, side, thing.id)
        draft.emit(Noted(f"{whose} has activated {draft.who(thing)}.", PRINTED))
        if is_complete(draft, side):
            draft.emit(Noted(f"That completes {whose}'s Analysis Sequence.", PRINTED))
        elif awaited(draft, side):
            draft.emit(Noted(f"That was not its Designated Console, so {whose} cannot complete its Sequence.", RULING))
        else:
            draft.then(_designate, side)


mission.note(
    "After each of its first two Consoles, a side rolls a d20 for its next Designated Console: 1-4, 5-8, 9-14 and "
    "15-20 name its Consoles 1 to 4. It rolls again for one that it has activated.",
    PRINTED,
)
mission.note(
    "From its own edge, a side's Consoles are 1 near left, 2 near right, 3 far left and 4 far right. It may activate "
    "one that is not Designated, but then loses its Analysis Sequence.",
    RULING,
)


def _designate(draft: Draft, side: str) -> None:
    if len(activated(draft, side)) >= MOST_CONSOLES:
        return
    chart, whose = dict(zip(CONSOLES[side], CHART, strict=True)), core.side_name(draft, side)
    names = {console: draft.who(draft.figures[console]) for console in chart}
    table = ", ".join(f"{faces[0]}-{faces[-1]} {names[console]}" for console, faces in chart.items())
    face = draft.roll(rolls.D20, f"{whose}'s Analysis Sequence", detail=table)
    console = next(console for console, faces in chart.items() if face in faces)
    if console in activated(draft, side):
        draft.emit(Noted(f"{whose} rolls {face}, which is {names[console]} again.", PRINTED))
        draft.then(_designate, side)
    else:
        draft.append(DESIGNATED[side], console)
        draft.emit(Noted(f"{whose} rolls {face}: its next Designated Console is {names[console]}.", PRINTED))


def is_complete(world: World, side: str) -> bool:
    return len(world[DESIGNATED[side]]) >= MOST_CONSOLES - 1 and not awaited(world, side)


# Candy Double


@mission.forbid(civilians.SYNC, source=PRINTED)
def civilians_led_are_limited(world: World, figure: Figure, target: str) -> str | None:
    """Candy Double is a neutral civilian. A Specialist or a DataTracker can lead two civilians, and others one."""
    most = 1 + (core.is_specialist(world, figure) or DATATRACKER in figure.marks)
    return "it can lead no more civilians" if len(civilians.led_by(world, figure)) >= most else None


@mission.modify(civilians.SYNC, "Narrative Mode", source=PRINTED)
def characters_synchronize_more_easily(world: World, figure: Figure, target: Figure | None) -> int:
    """In Narrative Mode a character has +3 to synchronize her."""
    return 3 * bool(target and target.id == CANDY and core.is_character(world, figure))


# The score


@mission.modify(SCORE, "Consoles", source=PRINTED)
def consoles(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for each Console activated, up to 3."""
    return min(MOST_CONSOLES, len(activated(world, figure.side)))


@mission.modify(SCORE, "Analysis Sequence", source=PRINTED)
def analysis_sequence(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for activating both Designated Consoles."""
    return int(is_complete(world, figure.side))


@mission.modify(SCORE, "Candy Double", source=PRINTED)
def candy_double(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 2 for ending with Candy Double in CivEvac, and 2 more if the DataTracker leads her. The Classified
    Objective is worth 2."""
    leader = civilians.leader(world, CANDY)
    return 2 + 2 * (DATATRACKER in leader.marks) if leader and leader.side == figure.side else 0


# Playing on from a position


@mission.at(positions.CATCH_UP, source=RULING)
def _name_any_missing_datatracker(draft: Draft) -> None:
    for side in SIDES:
        # One who has died has left no mark.
        if not any(DATATRACKER in trooper.marks or trooper.gone == DEAD for trooper in core.force(draft, side)):
            draft.then(_name_a_datatracker, side)
