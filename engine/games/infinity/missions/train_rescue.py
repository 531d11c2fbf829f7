"""Dire Foes 1: Angus is in one of a train's four Containers, and only a Doctor with the codes can get him out."""

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, DoorOpened, Event, Killed, Noted, Placed
from opfor.engine.core.figures import EXITED, NEUTRAL
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Names
from opfor.engine.games.infinity.army.table import army_table
from opfor.engine.games.infinity.rules import civilians, core, orders, rolls, roster, scoring, setting_up
from opfor.engine.games.infinity.rules.civilians import SYNC, Synchronized
from opfor.engine.games.infinity.rules.core import SIDE_A, SIDE_B
from opfor.engine.games.infinity.rules.resolving import OrderEnded
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.engine.games.infinity.rules.special import deployment_bans, dire_foes
from opfor.engine.tactics import harm, positions, reports
from opfor.engine.tactics.settings import choose_setting
from opfor.maps.table import parts

mission = Rules() + dire_foes.rules + civilians.printed_forfeit

ANGUS, STABILIZED = "angus", "stabilized"
CABS = {"west-gate": "west-console", "east-gate": "east-console"}
_CHECKED = Names("checked")
"""The Containers that have been opened in this order, and stand until it ends."""
_CARGO, _LAST_EMPTY, _LAST_ANGUS = "1-9 nothing, 10-18 Angus, 19-20 Security System", 9, 18
_EXPERTISE, _PANOCEANIA = 3, 1
"""A character's bonus, and the hundreds in the id of a PanOceanian faction."""
_TRAIN = 0, 22, 48, 26


def angus(world: World) -> Figure | None:
    """Angus, once he is out. He is found by his type, so that a figure which the player adds will do."""
    return next((figure for figure in world.figures.values() if figure.type == ANGUS), None)


def is_doctor(world: World, figure: Figure) -> bool:
    own = core.profile(world, figure)
    return bool(own["doctor"] or own["operative"]) or core.is_character(world, figure)


def _is_character_of(world: World, figure: Figure, side: str) -> bool:
    return figure.side == side and core.is_character(world, figure)


# The train

mission.note(
    "The train lies along the centre line: an open wagon with four Containers, between two cabs of 8 by 4 inches that "
    "nobody can climb or see over. Each cab has a closed Wide Gate, and an Autopilot Console inside.",
    PRINTED,
)
mission.note(
    "The train's templates are not to hand. Our cabs touch the side edges and open onto the wagon, and the size and "
    "docks of our Containers are our own.",
    STAND_IN,
)


@mission.forbid(core.DEPLOY, source=PRINTED)
def nobody_deploys_on_the_train(world: World, figure: Figure, at: str) -> str | None:
    """Nobody deploys inside the train, or in contact with it."""
    return deployment_bans.in_or_touching(world, figure, at, _TRAIN, "the Mag-Lev Train")


@mission.at(SET_UP, source=PRINTED)
def _lay_the_train(draft: Draft) -> None:
    text = (
        "Lay the train along the centre line, 4 inches wide: a cab 8 inches long at each side edge, with its gate "
        "toward the open wagon between them. Each Container is about 2.5 inches square."
    )
    if not draft.is_quick:
        draft.emit(Noted(text, STAND_IN))
    draft.then(_ask_who_is_panoceania)


def touches(world: World, figure: Figure, marker: Figure) -> bool:
    """True if a base is in contact with any part of the gate or Container that a marker stands for."""
    (west, north), (east, south) = map(parts.xy, world.board.doors[marker.id].between)
    ends = (figure._replace(at=at) for at in orders.points_of(world, figure))
    at_its_edge = any(deployment_bans.gap_to(world, end, (west, north, east, south)) <= core.CONTACT for end in ends)
    return at_its_edge or core.in_contact(world, figure, marker)


def _clear_away(draft: Draft, marker_id: str) -> None:
    draft.set_door(marker_id, open=True)
    draft.update(marker_id, at=None, gone=EXITED)


@mission.on(Corrected, source=RULING)
@mission.on(Killed, source=RULING, when=lambda world, killed: killed.figure in world.board.doors)
def _markers_and_terrain_agree(draft: Draft, event: Event) -> None:
    for prop in InfinitySpec.of(draft).props:
        if (name := prop.id) in draft.board.doors:
            marker, closed = draft.figures.get(name), name in draft.closed
            if not (marker and marker.at and closed):
                setting_up.place_neutral(draft, prop.type, prop.at, name, prop.name)
                # One that we took off comes back if the player closes its terrain again. Otherwise both go.
                if not (closed and marker and marker.gone == EXITED):
                    _clear_away(draft, name)


@mission.on(DoorOpened, source=PRINTED)
def _an_opening_is_reported(draft: Draft, opened: DoorOpened) -> None:
    if opened.door in CABS:
        scoring.ask_who_did(
            draft, "gate", f"Who opened {draft.title(draft.figures[opened.door])}? That scores a point."
        )
    elif opened.door.startswith("container") and not angus(draft):
        draft.emit(Noted(f"If Angus was inside, say where he stands: add {ANGUS} X,Y"))


@mission.on(Placed, source=PRINTED, when=lambda world, placed: world.figures[placed.figure].type == ANGUS)
def _angus_is_reported(draft: Draft, placed: Placed) -> None:
    if not any(core.has_done(draft, side, "released") for side in core.SIDES):
        scoring.ask_who_did(draft, "released", "Who released Angus? That scores a point.")


mission.note(
    "Hackers, Doctors, Engineers, Forward Observers and troops with Chain of Command are the Specialists, even if "
    "Disabled. An operative (the Specialist Troop skill) is one too, and may do a Doctor's part. No Repeater or "
    "Servant does a Specialist's task, except to stabilize Angus.",
    PRINTED,
)
mission.note(
    "In Narrative Mode, Side A is PanOceania with Bipandra, and Side B the Combined Army or its Morats with Anyat.",
    PRINTED,
)


@mission.action
class OpenGate(Task):
    """A Specialist in contact opens a cab's gate with a Short Skill, and no roll."""

    name, source, kinds, does, wip_modifier = "open", PRINTED, ("access-gate",), "opens {target}", AUTOMATIC
    help = "open a cab's gate"

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        return touches(world, figure, thing)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.record_deed(draft, figure.side, "gate")
        draft.emit(Noted(f"{draft.who(thing)} is open.", PRINTED))
        _clear_away(draft, thing.id)


@mission.action
class Download(Task):
    """A Specialist in contact with an Autopilot Console downloads the Unlock Codes with a WIP roll, in an order or an
    ARO. In Narrative Mode, Side B's character (Anyat) has +3."""

    name, source, kinds, does, as_aro = "download", PRINTED, ("console",), "downloads the codes from {target}", True
    help = "download the Unlock Codes from an Autopilot Console"

    def unfit(self, world: World, figure: Figure) -> str | None:
        return None if _is_character_of(world, figure, SIDE_B) else super().unfit(world, figure)

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "its side has the Unlock Codes" if core.has_done(world, figure.side, "codes") else None

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int:
        return _EXPERTISE * _is_character_of(world, figure, SIDE_B)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.record_deed(draft, figure.side, "codes")
        draft.emit(Noted(f"{core.side_name(draft, figure.side)} has the Unlock Codes.", PRINTED))


@mission.forbid(Download.name, source=PRINTED)
def _the_cab_must_be_open(world: World, figure: Figure, console: str) -> str | None:
    # On a table its walls see to that.
    is_shut = world.is_quick and any(world.standing(gate) for gate, inside in CABS.items() if inside == console)
    return "its cab's gate is closed" if is_shut else None


# The Containers
class _DoctorsTask(Task):
    as_aro = True

    def unfit(self, world: World, figure: Figure) -> str | None:
        return None if is_doctor(world, figure) else "it is no Doctor"


@mission.action
class Unlock(_DoctorsTask):
    """A Doctor in contact opens a Container with a WIP roll, in an order or an ARO. A d20 gives its cargo: 1-9 nothing;
    10-18 Angus, who is placed in contact with the Doctor; 19-20 an Electric Pulse on all who touch it. If three have
    not held Angus, the fourth does. In Narrative Mode a character finds him on 19-20 too."""

    name, source, kinds, does = "unlock", PRINTED, ("container",), "unlocks {target}"
    help, is_personal = "open a Container (a Doctor, with the Unlock Codes)", True

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "it is open already" if thing.id in world[_CHECKED] else None

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        return touches(world, figure, thing)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.append(_CHECKED, thing.id)
        draft.then(_look_inside, figure.id, thing.id)


@mission.forbid(Unlock.name, source=RULING)
def each_side_needs_the_codes(world: World, figure: Figure, container: str) -> str | None:
    """A side opens no Container until it has downloaded the Unlock Codes itself."""
    return None if core.has_done(world, figure.side, "codes") else "its side has not downloaded the Unlock Codes"


mission.note(
    "Once Angus is out, a roll that would find him finds nothing. Narrative Mode has both characters roll for cargo "
    "and stabilize him, so there they may do a Doctor's part.",
    RULING,
)


def _look_inside(draft: Draft, doctor_id: str, container_id: str) -> None:
    unopened = [container for container in core.of_type(draft, "container") if container.id not in draft[_CHECKED]]
    certain = not unopened and not angus(draft)
    face = _LAST_ANGUS if certain else draft.roll(rolls.D20, "the Unknown Cargo", detail=_CARGO)
    if not ((doctor := draft.standing(doctor_id)) and (container := draft.standing(container_id))):
        return
    lead = f"{draft.who(container)} is the last" if certain else f"The cargo roll for {draft.who(container)} is {face}"
    if face > _LAST_ANGUS and not core.is_character(draft, doctor):
        others = " Roll against its Electric Pulse for anyone else who touches it." * draft.is_quick
        draft.emit(Noted(f"{lead}: a Security System.{others}", PRINTED))
        for figure in draft.on_board():
            if figure.id == doctor_id or (not draft.is_quick and touches(draft, figure, container)):
                draft.then(rolls.pulse, figure.id)
    elif face > _LAST_EMPTY and not angus(draft):
        draft.emit(Noted(f"{lead}: Angus is inside.", PRINTED))
        _release_angus(draft, doctor)
    else:
        draft.emit(Noted(f"{lead}: nothing of use.", PRINTED))


def _release_angus(draft: Draft, doctor: Figure) -> None:
    at = civilians.place_beside(draft, Figure(ANGUS, ANGUS, NEUTRAL), doctor) or doctor.location
    core.record_deed(draft, doctor.side, "released")
    setting_up.place_neutral(draft, ANGUS, at, ANGUS, "Angus")
    side = "" if draft.is_quick else f", just {draft.board.heading(doctor.location, at)} of it"
    draft.emit(Noted(f"Place Angus in contact with {draft.who(doctor)}{side}.", PRINTED))


@mission.on(OrderEnded, source=PRINTED, when=lambda world, _: world[_CHECKED])
def an_opened_container_falls_apart(draft: Draft, ended: Event) -> None:
    """An opened Container leaves the table as the order ends. A trooper on top of it is a casualty."""
    for name in draft[_CHECKED]:
        if container := draft.standing(name):
            text = (
                f"Take {draft.who(container)} off the table."
                + " Anyone on top of it dies: report each death." * draft.is_quick
            )
            draft.emit(Noted(text, PRINTED))
            for figure in () if draft.is_quick else draft.on_board():
                if figure.side in core.SIDES and core.level(draft, figure) and core.gap(draft, figure, container) < 0:
                    harm.kill(draft, figure.id, "its fall")
            _clear_away(draft, name)
    draft.set(_CHECKED, ())


# Angus


@mission.action
class Stabilize(_DoctorsTask):
    """A Doctor in contact, itself or by a Servant, stabilizes Angus with a WIP roll, in an order or an ARO. That
    serves both sides. In Narrative Mode a character has +3."""

    name, source, kinds, does = "stabilize", PRINTED, (ANGUS,), "stabilizes {target}"
    help = "stabilize Angus (a Doctor)"
    character_bonus, by_servant = _EXPERTISE, ("doctor",)

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "he is stabilized already" if STABILIZED in thing.marks else None

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.mark(thing.id, **{STABILIZED: 1})
        draft.emit(Noted("Angus is stabilized, and either side may now synchronize him.", PRINTED))


@mission.forbid(SYNC, source=PRINTED)
def stabilized_first(world: World, figure: Figure, target: str) -> str | None:
    """Nobody synchronizes Angus until he is stabilized."""
    civilian = world.figures[target]
    return "he is not stabilized yet" if civilian.type == ANGUS and STABILIZED not in civilian.marks else None


@mission.modify(SYNC, "hostile", source=PRINTED)
def hostile_to_all_but_panoceania(world: World, figure: Figure, target: Figure | None) -> int:
    """He is a neutral civilian to PanOceania, and a hostile one to any other faction."""
    friends = SIDE_A if world.setting("narrative") else world.setting("panoceania")
    faction = army_table().factions.get(world[roster.FACTIONS[core.home_side(world, figure)]])
    is_a_friend = friends in (figure.side, "both") or (faction and faction.id // 100 == _PANOCEANIA)
    return 0 if is_a_friend else int(world.setting("hostile_modifier"))


@mission.modify(SYNC, "Bipandra", source=PRINTED)
def bipandra_needs_no_roll(world: World, figure: Figure, target: Figure | None) -> int:
    """In Narrative Mode, Side A's character (Bipandra) synchronizes him with no roll."""
    return AUTOMATIC * _is_character_of(world, figure, SIDE_A)


@mission.on(Synchronized, source=RULING, when=lambda world, event: world.figures[event.civilian].type == ANGUS)
def stealing(draft: Draft, event: Synchronized) -> None:
    """A side steals Angus by synchronizing him after the enemy has. That scores for both deeds."""
    side = draft.figures[event.figure].side
    core.record_deed(draft, side, "synchronized")
    if core.has_done(draft, core.other(side), "synchronized"):
        core.record_deed(draft, side, "stolen")


# The score


scoring.points_for_deed(mission, "Train Cab", "gate", 1, "Score 1 for opening a cab. A second scores no more.")
scoring.points_for_deed(mission, "Unlock Codes", "codes", 1, "Score 1 for downloading the Unlock Codes.")
scoring.points_for_deed(mission, "Angus released", "released", 1, "Score 1 for releasing Angus.")
scoring.points_for_deed(mission, "Angus synchronized", "synchronized", 1, "Score 1 for having synchronized him.")
scoring.points_for_deed(mission, "Angus stolen", "stolen", 1, "Score 1 for having stolen him.")


def is_secured(world: World, side: str) -> bool:
    if not ((freed := angus(world)) and STABILIZED in freed.marks):
        return False
    if world.is_quick:
        return f"{ANGUS} {side}" in world[scoring.HELD]
    return civilians.is_with(world, freed.id, side) and core.is_in_deployment_zone(world, freed, side)


@mission.at(scoring.GAME_ENDING, source=PRINTED)
def _ask_if_angus_is_home(draft: Draft) -> None:
    if (freed := angus(draft)) and (leader := civilians.leader(draft, freed.id)):
        prompt = f"Is Angus in the Deployment Zone of {core.side_name(draft, leader.side)}?"
        draft.append(scoring.HELD, *[f"{ANGUS} {leader.side}"] * reports.yes_or_no(draft, "secured", prompt))


@mission.modify(SCORE, "Angus secured", source=PRINTED)
def secured(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 3 for ending with him stabilized, synchronized, and in your Deployment Zone. The Classified Objective is
    worth 2."""
    return 3 * is_secured(world, figure.side)


# Playing on from a position

positions.keep(mission, _CHECKED, positions.list_of(positions.a_figure))


@mission.at(positions.CATCH_UP, source=RULING)
def _ask_who_is_panoceania(draft: Draft) -> None:
    if not (draft.setting("narrative") or all(draft[faction] for faction in roster.FACTIONS.values())):
        choose_setting(draft, "panoceania")
