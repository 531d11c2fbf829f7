"""Dire Foes 4: the Defender must find the VIP Executive and fly her out, before the Attacker cuts her down."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Tracker, World
from opfor.engine.core.events import Killed, Noted
from opfor.engine.core.trackers import Counter, Flag, Names
from opfor.engine.games.infinity.rules import (
    civilians,
    core,
    deployment,
    directions,
    moving,
    orders,
    quick,
    rolls,
    scoring,
    setting_up,
    states,
)
from opfor.engine.games.infinity.rules.civilians import SYNC, Harmed, Synchronized
from opfor.engine.games.infinity.rules.rolls import Rolled
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.skills.skill import Task
from opfor.engine.games.infinity.rules.special import data_boxes, deployment_bans, dire_foes, dropships
from opfor.engine.games.infinity.rules.special.data_boxes import MAIN, SECONDARY
from opfor.engine.games.infinity.rules.special.dropships import Departure, LiftedOff
from opfor.engine.tactics import positions
from opfor.engine.tactics.corrections import REPORTED, Removing
from opfor.maps.table import parts

mission = dire_foes.rules + data_boxes.rules + dropships.rules

DEFENDER, ATTACKER = core.SIDES
VIP, COFFIN = "vip", "crash-coffin"
CARGO = HELD_VIP, HOLDS_DATA, DOWNLOADED = "held_vip", "holds_data", "downloaded"
"""The marks that an open coffin can have."""
VIP_FROM = 13
HOSTILE_DEPTH, HOSTILE_FROM, HOSTILE_PS = 4, 19, 9
GROUNDED = mission.track(Names("grounded", label="Grounded", among=lambda _: dropships.EVERY_SHIP))
BOXES_FLOWN = mission.track(Counter("boxes-flown", label="Secondary Data Boxes that the Defender has evacuated"))
_FELL_AT = Tracker[str]("vip-fell-at", "")
_ESCORTED = Flag("vip-escorted")
"""True once a Specialist of the Defender's has synchronized the VIP Executive."""
_FAILED = Names("failed-at-a-coffin")
"""Each side, skill and coffin for which a roll has failed."""

mission.note(
    "The Defender wins the initiative without a roll. Players who both want that role roll a d20 for it, and the "
    "higher has it.",
    PRINTED,
)


@mission.forbid(core.DEPLOY, source=PRINTED)
def nobody_deploys_in_the_crash_site(world: World, figure: Figure, at: str) -> str | None:
    """Nobody deploys within 4 inches of the centre line. Rolls for Infiltration, Combat Jump and Impersonation are at
    -3, but for a character's Infiltration in Narrative Mode."""
    inside = deployment_bans.is_near_the_centre_line(world, figure, at, HOSTILE_DEPTH)
    return f"the mission lets nobody deploy within {HOSTILE_DEPTH} inches of the centre line" if inside else None


mission.note(
    "Hackers, Doctors and Engineers (those two through a Servant too), Forward Observers, troops with Chain of Command "
    "and operatives are the Specialists, even if Disabled. No Repeater does a Specialist's task.",
    PRINTED,
)
mission.note(
    "In Narrative Mode the Defender is PanOceania or a Military Order with Konstantinos, and the Attacker Haqqislam or "
    "the Hassassin Bahram with Yasbir.",
    PRINTED,
)
mission.note("Side A is the Defender.", RULING)


@mission.modify(deployment.COMBAT_JUMP, "the crash site", source=PRINTED)
@mission.modify(deployment.IMPERSONATION, "the crash site", source=PRINTED)
def _hazards_hinder_a_roll_to_deploy(world: World, figure: Figure, target: Figure | None) -> int:
    return -3


@mission.modify(deployment.INFILTRATION, "the crash site", source=PRINTED)
def _hazards_hinder_all_but_a_character(world: World, figure: Figure, target: Figure | None) -> int:
    return 0 if core.is_character(world, figure) else -3


# The Hostile Environment


def _may_be_hurt(world: World, rolled: Rolled) -> bool:
    if not (figure := world.standing(rolled.figure)) or max(rolled.faces, default=HOSTILE_FROM) < HOSTILE_FROM:
        return False
    reach, middle = HOSTILE_DEPTH + core.radius(world, figure), core.table(world).size[1] / 2
    return any(abs(parts.xy(at)[1] - middle) < reach for at in orders.points_of(world, figure))


@mission.on(Rolled, source=PRINTED, when=_may_be_hurt, quick=False)
def the_crash_site_is_hostile(draft: Draft, rolled: Rolled) -> None:
    """Within 4 inches of the centre line, a 19 or 20 rolled for an order or an ARO forces a save against Damage 11,
    which is PS 9."""
    figure = draft.figures[rolled.figure]
    who = draft.who(figure)
    prompt = f"Hostile Environment: did a die of {who}'s show 19 or 20?"
    if rolled.faces or draft.ask(core.yes_or_no(draft, f"hostile:{figure.id}", prompt, core.NO)) == core.YES:
        draft.emit(Noted(f"{who} rolled a 19 or 20 in the Hostile Environment.", PRINTED))
        rolls.hit_by_hazard(draft, figure, "the Hostile Environment", HOSTILE_PS)


mission.note(
    "That is one save, without cover, however many dice show it. Any part of the base counts, anywhere on its move.",
    RULING,
)


quick.leave_to_the_player(
    mission, "Within 4 inches of the centre line, a 19 or 20 rolled forces a save with ARM against PS 9.", PRINTED
)


# The Crash Coffins


def is_open(coffin: Figure) -> bool:
    return not coffin.marks.keys().isdisjoint(CARGO)


def _vip_is_found(world: World) -> bool:
    return VIP in world.figures or any(HELD_VIP in coffin.marks for coffin in core.of_type(world, COFFIN))


class _CoffinTask(Task):
    source, kinds, as_aro, character_bonus = PRINTED, (COFFIN,), True, 3
    by_servant = "doctor", "engineer"

    def fail(self, draft: Draft, figure: Figure, thing: Figure, by: int) -> None:
        draft.append(_FAILED, f"{figure.side} {self.name} {thing.id}")

    def first_try_in_aro(self, world: World, figure: Figure, thing: Figure) -> str | None:
        """The reason why this try cannot be an ARO, or None. A first try takes an order."""
        first = f"{figure.side} {self.name} {thing.id}" not in world[_FAILED]
        return "only a failed roll can be tried again in ARO" if first and orders.is_reacting(world, figure) else None


@mission.action
class Open(_CoffinTask):
    """A Specialist in contact opens a Crash Coffin with a WIP roll. A d20 gives its cargo: Secondary Data on 1-12, and
    the VIP Executive on 13-20, who is placed beside her finder. Exactly one of the three holds her."""

    name, does, help = "open", "opens {target}", "open a Crash Coffin"

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "it is open" if is_open(thing) else self.first_try_in_aro(world, figure, thing)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.then(_look_inside, figure.id, thing.id)


def _look_inside(draft: Draft, finder_id: str, coffin_id: str) -> None:
    if not draft.standing(coffin_id):
        return
    others = [coffin for coffin in core.of_type(draft, COFFIN) if coffin.id != coffin_id]
    if _vip_is_found(draft):
        found = False
    else:
        table = f"1-{VIP_FROM - 1} Secondary Data, {VIP_FROM}-20 the VIP Executive"
        found = all(map(is_open, others)) or draft.roll(rolls.D20, "Unknown Cargo", coffin_id, table) >= VIP_FROM
    coffin = draft.mark(coffin_id, **{HELD_VIP if found else HOLDS_DATA: 1})
    cargo = "the VIP Executive, who goes in contact with her finder" if found else "Secondary Data"
    draft.emit(Noted(f"{draft.who(coffin)} holds {cargo}.", PRINTED))
    if found:
        finder = draft.standing(finder_id) or coffin
        vip = setting_up.place_neutral(draft, "civilian", finder.location, VIP, "VIP Executive")
        if not draft.is_quick:
            homeward = sorted(moving.beside(draft, vip, finder), key=lambda at: parts.xy(at)[1])
            at = homeward[-(finder.side == DEFENDER)] if homeward else civilians.place_beside(draft, vip, finder)
            directions.announce(draft, draft.update(VIP, at=at or finder.at))


@mission.action
class Beacon(_CoffinTask):
    """A Specialist in contact with the coffin that held her activates its Distress Beacon with a WIP roll. The first
    try at that, or at opening a coffin, takes an order. Once it has failed, an ARO will do too."""

    name, does, help = "beacon", "activates the Distress Beacon of {target}", "activate the beacon of the VIP's coffin"

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        if HELD_VIP not in thing.marks:
            return "the VIP Executive was not found there"
        done = core.has_done(world, figure.side, "beacon")
        return "its side has done that" if done else self.first_try_in_aro(world, figure, thing)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.record_deed(draft, figure.side, "beacon")
        draft.emit(Noted(f"{core.side_name(draft, figure.side)} has activated the Distress Beacon.", PRINTED))


@mission.action
class Download(_CoffinTask):
    """A Specialist in contact with either other coffin downloads its Secondary Data with a WIP roll, in an order or an
    ARO. A Data Box is then placed in contact with the Specialist."""

    name, does, help = "download", "downloads the data of {target}", "download a coffin's data, which makes a Data Box"
    is_personal = True

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        if is_open(thing):
            return None if HOLDS_DATA in thing.marks else "it has no data to download"
        return None if _vip_is_found(world) else "it is not open yet, and may hold the VIP Executive"

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.mark(thing.id, **{HOLDS_DATA: 0, DOWNLOADED: 1})
        draft.emit(Noted(f"{draft.who(figure)} downloads the data of {draft.who(thing)}.", PRINTED))
        data_boxes.put_down(draft, SECONDARY, figure)


mission.note("In Narrative Mode a character has +3 WIP for those three rolls.", PRINTED)
mission.note(
    "A coffin gives one Data Box, once it is known not to hold her. A friend may repeat a Specialist's failed roll.",
    RULING,
)


# The VIP Executive


@mission.forbid(SYNC, source=PRINTED)
def only_specialists_lead_the_vip(world: World, figure: Figure, target: str) -> str | None:
    """Only a Specialist can synchronize the VIP Executive, and the Defender must do so before evacuating her."""
    return None if core.is_specialist(world, figure) else "it is no Specialist"


@mission.modify(SYNC, "hostile", source=PRINTED)
def the_vip_is_hostile(world: World, figure: Figure, target: Figure | None) -> int:
    """She is neutral to the Defender, and hostile to the Attacker."""
    return int(world.setting("hostile_modifier")) * (figure.side == ATTACKER)


@mission.forbid(orders.STRIKE, source=RULING)
def the_defender_spares_the_vip(world: World, figure: Figure, target: str) -> str | None:
    """The Defender may not attack her, as nobody may attack a civilian. Only the Attacker has leave to."""
    return "the Defender is there to save her" if target == VIP and figure.side == DEFENDER else None


@mission.instead(Harmed, source=PRINTED)
def close_combat_neutralizes_the_vip(draft: Draft, harmed: Harmed) -> bool:
    """The Attacker neutralizes her by leaving her unconscious or dead in close combat, and the Main Data Box is put
    beside her. Whoever does it in any other way loses."""
    if harmed.civilian != VIP:
        return False
    if core.has_done(draft, ATTACKER, "neutralized") or (
        harmed.cause == states.CLOSE_COMBAT and harmed.side == DEFENDER
    ):
        return True
    question = core.yes_or_no(draft, "neutralized", "Did the Attacker do that to the VIP Executive in close combat?")
    if not (draft.ask(question) == core.YES if harmed.cause == REPORTED else harmed.cause == states.CLOSE_COMBAT):
        civilians.forfeit_for(draft, harmed, how=" outside close combat")
        return True
    core.record_deed(draft, ATTACKER, "neutralized")
    draft.emit(Noted("The VIP Executive is neutralized.", PRINTED))
    data_boxes.put_down(draft, MAIN, draft.figures[VIP]._replace(at=draft.figures[VIP].at or draft[_FELL_AT]))
    scoring.update_scores(draft)
    return True


@mission.on(Synchronized, source=PRINTED, when=lambda _, event: event.civilian == VIP)
def _note_the_escort(draft: Draft, event: Synchronized) -> None:
    if draft.figures[event.figure].side == DEFENDER:
        draft.set(_ESCORTED, True)


@mission.instead(Killed, source=PRINTED)
@mission.instead(Removing, source=PRINTED)
def _note_where_the_vip_fell(draft: Draft, event: Killed | Removing) -> bool:
    if event.figure == VIP and (vip := draft.standing(VIP)):
        draft.set(_FELL_AT, vip.location)
    return False


# The Dropships

mission.note("Each side's Dropship 1 is on its left, and 2 on its right.", PRINTED)
mission.note("Troopers that fly out leave as the order ends. They give no more orders, but are no casualties.", RULING)


@mission.action
class LiftOff(Departure):
    """A trooper inside any Dropship, with the VIP Executive or a Data Box, launches it with a Short Skill. If it is a
    sabotaged one, each enemy Specialist that sees the ship may use its ARO: a passed WIP roll grounds it for good."""

    name, source, does, help = "launch", PRINTED, "lifts off in {target}", "lift off in the Dropship that it is in"

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "sabotage has grounded it" if thing.id in world[GROUNDED] else None

    def unfit(self, world: World, figure: Figure) -> str | None:
        laden = data_boxes.box_of(figure) or civilians.led_by(world, figure)
        return None if laden else "it has neither the VIP Executive nor a Data Box"

    def is_stopped(self, draft: Draft, figure: Figure, ship: Figure) -> bool:
        # Sight is settled for either ship, or a close call would give the secret away.
        enemies = dropships.specialists_with_an_aro(draft, core.other(figure.side))
        watchers = dropships.those_who_see(draft, enemies, ship)
        while saboteur := dropships.saboteur(draft, ship, watchers):
            if not rolls.check(draft, saboteur, core.profile(draft, saboteur).wip, "WIP"):
                draft.append(GROUNDED, ship.id)
                draft.emit(Noted(f"{draft.who(ship)} is grounded for the rest of the game.", PRINTED))
                return True
            watchers = [watcher for watcher in watchers if watcher.id != saboteur.id]
        return False


@mission.on(LiftedOff, source=PRINTED)
def _count_the_cargo(draft: Draft, flight: LiftedOff) -> None:
    escorted = draft[_ESCORTED] or civilians.is_with(draft, VIP, DEFENDER)
    for name in flight.aboard:
        figure, side = draft.figures[name], flight.credited(draft, name)
        if data_boxes.box_of(figure) == MAIN:
            core.record_deed(draft, side, "main-box-evacuated")
        elif side == DEFENDER and data_boxes.box_of(figure) == SECONDARY:
            draft.add(BOXES_FLOWN, 1)
        elif side == DEFENDER and name == VIP and escorted and not core.is_null(figure):
            core.record_deed(draft, DEFENDER, "vip-evacuated")


# The score


scoring.points_for_deed(mission, "Distress Beacon", "beacon", 1, "Either side scores 1 for the Distress Beacon.")


@mission.modify(SCORE, "VIP Executive", source=PRINTED)
def the_vip(world: World, figure: Figure, target: Figure | None) -> int:
    """The Defender scores 5 for evacuating her, or 3 for ending with her synchronized to a Specialist on the table. The
    Attacker scores 3 for neutralizing her."""
    if figure.side == ATTACKER:
        return 3 * core.has_done(world, ATTACKER, "neutralized")
    escort = civilians.leader(world, VIP)
    rescued = bool(escort and escort.at and escort.side == DEFENDER and core.is_specialist(world, escort))
    return 5 if core.has_done(world, DEFENDER, "vip-evacuated") else 3 * rescued


@mission.modify(SCORE, "Main Data Box", source=PRINTED)
def main_box(world: World, figure: Figure, target: Figure | None) -> int:
    """Evacuating the Main Data Box scores 4 for the Defender or 5 for the Attacker. Retrieving it, which is to end with
    it on a trooper that can act, scores 2 or 1."""
    evacuated, retrieved = (4, 2) if figure.side == DEFENDER else (5, 1)
    if core.has_done(world, figure.side, "main-box-evacuated"):
        return evacuated
    return retrieved * bool(data_boxes.retrieved(world, figure.side, MAIN))


@mission.modify(SCORE, "Secondary Data Boxes", source=PRINTED)
def secondary_boxes(world: World, figure: Figure, target: Figure | None) -> int:
    """The Defender scores 2 for each Secondary Data Box evacuated, and 1 for each retrieved."""
    return (2 * world[BOXES_FLOWN] + data_boxes.retrieved(world, DEFENDER, SECONDARY)) * (figure.side == DEFENDER)


mission.note("The Classified Objective is worth 1, within a limit of ten points.", PRINTED)
mission.note(
    "The Attacker's 3 and 5 add up. The point for retrieving a Secondary Data Box is for one that is still carried, "
    "though its line on the sheet says evacuated.",
    RULING,
)


# Playing on from a position

positions.keep(mission, _ESCORTED)
positions.keep(mission, _FELL_AT, positions.if_there(positions.a_location))
positions.keep(mission, _FAILED, positions.list_of(positions.a_word))
