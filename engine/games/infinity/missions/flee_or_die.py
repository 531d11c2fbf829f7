"""Dire Foes 4: the Defender must find the VIP Executive and fly her out, before the Attacker cuts her down."""

from opfor.engine.corrections import REPORTED
from opfor.engine.draft import Draft
from opfor.engine.events import Killed, Noted
from opfor.engine.games.infinity import (
    civilians,
    core,
    data_boxes,
    dropships,
    moving,
    rolls,
    setting_up,
    skills,
    states,
)
from opfor.engine.games.infinity.civilians import SYNC, Harmed
from opfor.engine.games.infinity.data_boxes import MAIN, SECONDARY
from opfor.engine.games.infinity.dropships import Departure, LiftedOff
from opfor.engine.games.infinity.rolls import Rolled, Try
from opfor.engine.games.infinity.scoring import SCORE
from opfor.engine.games.infinity.skills import Task
from opfor.engine.questions import Choose, Option
from opfor.engine.sources import PRINTED, RULING
from opfor.engine.trackers import Counter, Names, Tracker
from opfor.engine.world import Figure, World
from opfor.maps.table import parts

mission = data_boxes.rules + dropships.rules

DEFENDER, ATTACKER = core.SIDES
VIP, COFFIN = "vip", "crash-coffin"
CARGO = HELD_VIP, HOLDS_DATA, DOWNLOADED = "held_vip", "holds_data", "downloaded"
"""An open coffin has one of these marks."""
VIP_FROM, CHARACTER_BONUS = 13, 3
HOSTILE_DEPTH, HOSTILE_FROM, HOSTILE_DAMAGE = 4, 19, 11
GROUNDED = mission.track(Names("grounded", label="Grounded", among=lambda _: dropships.EVERY_SHIP))
BOXES_FLOWN = mission.track(Counter("boxes-flown", label="Secondary Data Boxes that the Defender has evacuated"))
_FELL_AT = Tracker[str]("vip-fell-at", "")

mission.note(
    "The Defender wins the initiative without a roll. Players who both want that role roll a d20 for it, and the "
    "higher has it.",
    PRINTED,
)
mission.note(
    "Nobody deploys within 4 inches of the centre line, and Mechanized Deployment goes 24 inches in at most. Rolls for "
    "Infiltration, Combat Jump and Impersonation are at -3, but for a character's Infiltration in Narrative Mode.",
    PRINTED,
)
mission.note(
    "Side A is the Defender. If your list has those skills, roll for them yourself and report the point.", RULING
)


def _says_so(draft: Draft, key: str, prompt: str, *, usually: bool) -> bool:
    yes, no = Option("yes", label="yes"), Option("no", label="no")
    question = Choose(key, draft.setup.sheet.player, prompt, [yes, no], default=yes if usually else no)
    return draft.ask(lambda _: question) == yes


# The Hostile Environment


def _may_be_hurt(world: World, rolled: Rolled) -> bool:
    if not (figure := world.standing(rolled.figure)) or max(rolled.faces, default=HOSTILE_FROM) < HOSTILE_FROM:
        return False
    reach, middle = HOSTILE_DEPTH + core.radius(world, figure), core.table(world).size[1] / 2
    return any(abs(parts.xy(at)[1] - middle) < reach for at in skills.points_of(world, figure))


@mission.on(Rolled, source=PRINTED, when=_may_be_hurt)
def the_crash_site_is_hostile(draft: Draft, rolled: Rolled) -> None:
    """Within 4 inches of the centre line, a 19 or 20 rolled for an order or an ARO forces a save against Damage 11."""
    figure = draft.figures[rolled.figure]
    who = draft.who(figure)
    prompt = f"Hostile Environment: did a die of {who}'s show 19 or 20?"
    if rolled.faces or _says_so(draft, f"hostile:{figure.id}", prompt, usually=False):
        draft.emit(Noted(f"{who} rolled a 19 or 20 in the Hostile Environment.", PRINTED))
        hazard = Try("", "the Hostile Environment", 1, 0, figure.id, HOSTILE_DAMAGE, draft.base(figure, "arm"))
        draft.then(rolls.take_hits, hazard, 0, 1)


mission.note(
    "That is one save, without cover, however many dice show it. Any part of the base counts, anywhere on its move.",
    RULING,
)


# The Crash Coffins


def is_open(coffin: Figure) -> bool:
    return not coffin.marks.keys().isdisjoint(CARGO)


class _CoffinTask(Task):
    source, kinds = PRINTED, (COFFIN,)

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int | None:
        return CHARACTER_BONUS * core.is_character(world, figure)


@mission.action
class Open(_CoffinTask):
    """A Specialist in contact opens a Crash Coffin with a WIP roll. A d20 gives its cargo: Secondary Data on 1-12, and
    the VIP Executive on 13-20, who is placed beside her finder. Exactly one of the three holds her."""

    name, doing, help = "open", "opens {}", "open a Crash Coffin"

    def closed(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "it is open" if is_open(thing) else None

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.then(_look_inside, figure.id, thing.id)


def _look_inside(draft: Draft, finder_id: str, coffin_id: str) -> None:
    others = [coffin for coffin in core.of_type(draft, COFFIN) if coffin.id != coffin_id]
    if VIP in draft.figures or any(HELD_VIP in coffin.marks for coffin in others):
        found = False
    else:
        table = f"1-{VIP_FROM - 1} Secondary Data, {VIP_FROM}-20 the VIP Executive"
        found = all(map(is_open, others)) or draft.roll(rolls.D20, "Unknown Cargo", coffin_id, table) >= VIP_FROM
    coffin = draft.mark(coffin_id, **{HELD_VIP if found else HOLDS_DATA: 1})
    draft.emit(Noted(f"{draft.who(coffin)} holds {'the VIP Executive' if found else 'Secondary Data'}.", PRINTED))
    if found:
        finder = draft.standing(finder_id) or coffin
        vip = setting_up.set_down(draft, "civilian", finder.at or "", VIP, "VIP Executive")
        homeward = sorted(moving.beside(draft, vip, finder), key=lambda at: parts.xy(at)[1])
        at = homeward[-(finder.side == DEFENDER)] if homeward else moving.nearest_free(draft, vip, core.point(finder))
        setting_up.announce(draft, draft.update(VIP, at=at or finder.at))


@mission.action
class Beacon(_CoffinTask):
    """A Specialist in contact with the coffin that held her activates its Distress Beacon with a WIP roll."""

    name, doing, help = "beacon", "activates the Distress Beacon of {}", "activate the beacon of the VIP's coffin"

    def closed(self, world: World, figure: Figure, thing: Figure) -> str | None:
        if HELD_VIP not in thing.marks:
            return "the VIP Executive was not found there"
        return "its side has done that" if core.has(world, figure.side, "beacon") else None

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.grant(draft, figure.side, "beacon")


@mission.action
class Download(_CoffinTask):
    """A Specialist in contact with either other coffin downloads its Secondary Data Box with a WIP roll, in an order
    or an ARO."""

    name, doing, help, as_aro = "download", "downloads the data of {}", "download an open coffin's data", True

    def closed(self, world: World, figure: Figure, thing: Figure) -> str | None:
        if HOLDS_DATA in thing.marks:
            return None
        return "it has no data to download" if is_open(thing) else "it is not open yet"

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.mark(thing.id, **{HOLDS_DATA: 0, DOWNLOADED: 1})
        data_boxes.hand(draft, SECONDARY, figure)


mission.note("In Narrative Mode a character has +3 WIP for those three rolls.", PRINTED)
mission.note(
    "Opening and the beacon take an order, never an ARO. Each side may score the beacon. A Specialist with free hands "
    "carries what it downloads.",
    RULING,
)


# The VIP Executive


@mission.forbid(SYNC, source=PRINTED)
def only_specialists_lead_her(world: World, figure: Figure, target: str) -> str | None:
    """Only a Specialist can synchronize the VIP Executive."""
    return None if core.is_specialist(world, figure) else "it is no Specialist"


@mission.modify(SYNC, "hostile", source=PRINTED)
def she_is_hostile(world: World, figure: Figure, target: Figure | None) -> int:
    """She is neutral to the Defender, and hostile to the Attacker."""
    return int(world.setting("hostile_modifier")) * (figure.side == ATTACKER)


@mission.forbid(skills.STRIKE, source=RULING)
def the_defender_spares_her(world: World, figure: Figure, target: str) -> str | None:
    """The Defender may not attack her."""
    return "the Defender is there to save her" if target == VIP and figure.side == DEFENDER else None


@mission.instead(Harmed, source=PRINTED)
def close_combat_neutralizes_her(draft: Draft, harmed: Harmed) -> bool:
    """The Attacker neutralizes her by leaving her unconscious or dead in close combat, and the Main Data Box is put
    beside her. Whoever does it in any other way loses."""
    if harmed.civilian != VIP or harmed.cause not in (states.CLOSE_COMBAT, REPORTED):
        return False
    if core.has(draft, ATTACKER, "neutralized") or (harmed.cause != REPORTED and harmed.side == DEFENDER):
        return True
    prompt = "Did the Attacker do that to the VIP Executive in close combat?"
    if harmed.cause == REPORTED and not _says_so(draft, "neutralized", prompt, usually=True):
        return False
    core.grant(draft, ATTACKER, "neutralized")
    draft.emit(Noted("The VIP Executive is neutralized.", PRINTED))
    data_boxes.put_down(draft, MAIN, draft.figures[VIP]._replace(at=draft.figures[VIP].at or draft[_FELL_AT]))
    return True


@mission.instead(Killed, source=PRINTED)
def _note_where_she_fell(draft: Draft, killed: Killed) -> bool:
    if killed.figure == VIP:
        draft.set(_FELL_AT, killed.at or "")
    return False


# The Dropships

mission.note("Each side's Dropship 1 is on its left, and 2 on its right.", PRINTED)


@mission.action
class LiftOff(Departure):
    """A trooper inside a Dropship, with the VIP Executive or a Data Box, launches it with a Short Skill. If it is the
    sabotaged one, an enemy Specialist that sees the ship may use its ARO: a passed WIP roll grounds it for good."""

    name, source, doing, help = "launch", PRINTED, "lifts off in {}", "lift off in the Dropship that it is in"

    def closed(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "sabotage has grounded it" if thing.id in world[GROUNDED] else super().closed(world, figure, thing)

    def unfit(self, world: World, figure: Figure) -> str | None:
        laden = data_boxes.box_of(figure) or civilians.led_by(world, figure)
        return None if laden else "it has neither the VIP Executive nor a Data Box"

    def is_stopped(self, draft: Draft, figure: Figure, ship: Figure) -> bool:
        # Sight is settled for either ship, or a close call would give the secret away.
        enemies = dropships.with_an_aro(draft, core.other(figure.side))
        watchers = [enemy for enemy in enemies if dropships.is_in_sight(draft, enemy, ship)]
        saboteur = dropships.saboteur(draft, ship, watchers)
        if not saboteur or rolls.check(draft, saboteur, draft.base(saboteur, "wip"), "WIP"):
            return False
        draft.append(GROUNDED, ship.id)
        draft.emit(Noted(f"{draft.who(ship)} is grounded for the rest of the game.", PRINTED))
        return True


@mission.on(LiftedOff, source=PRINTED)
def _count_the_cargo(draft: Draft, flight: LiftedOff) -> None:
    boxes = [data_boxes.box_of(draft.figures[name]) for name in flight.aboard]
    if MAIN in boxes:
        core.grant(draft, flight.side, "main-box-evacuated")
    if flight.side == DEFENDER:
        draft.add(BOXES_FLOWN, boxes.count(SECONDARY))
        if VIP in flight.aboard and not core.is_null(draft.figures[VIP]):
            core.grant(draft, DEFENDER, "vip-evacuated")


# The score


@mission.modify(SCORE, "Distress Beacon", source=PRINTED)
def beacon(world: World, figure: Figure, target: Figure | None) -> int:
    """Either side scores 1 for the Distress Beacon."""
    return int(core.has(world, figure.side, "beacon"))


@mission.modify(SCORE, "VIP Executive", source=PRINTED)
def the_vip(world: World, figure: Figure, target: Figure | None) -> int:
    """The Defender scores 5 for evacuating her, or 3 for ending with her synchronized to a Specialist on the table. The
    Attacker scores 3 for neutralizing her."""
    if figure.side == ATTACKER:
        return 3 * core.has(world, ATTACKER, "neutralized")
    escort = civilians.leader(world, VIP)
    rescued = bool(escort and escort.at and escort.side == DEFENDER and core.is_specialist(world, escort))
    return 5 if core.has(world, DEFENDER, "vip-evacuated") else 3 * rescued


@mission.modify(SCORE, "Main Data Box", source=PRINTED)
def main_box(world: World, figure: Figure, target: Figure | None) -> int:
    """Evacuating the Main Data Box scores 4 for the Defender or 5 for the Attacker. Retrieving it, which is to end with
    it on a trooper that can act, scores 2 or 1."""
    evacuated, retrieved = (4, 2) if figure.side == DEFENDER else (5, 1)
    if core.has(world, figure.side, "main-box-evacuated"):
        return evacuated
    return retrieved * bool(data_boxes.retrieved(world, figure.side, MAIN))


@mission.modify(SCORE, "Secondary Data Boxes", source=PRINTED)
def secondary_boxes(world: World, figure: Figure, target: Figure | None) -> int:
    """The Defender scores 2 for each Secondary Data Box evacuated, and 1 for each retrieved."""
    return (2 * world[BOXES_FLOWN] + data_boxes.retrieved(world, DEFENDER, SECONDARY)) * (figure.side == DEFENDER)


mission.note("The Attacker's 3 and 5 add up. Ten points is the most, the Classified Objective included.", RULING)
