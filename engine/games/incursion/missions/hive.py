"""The Hive: MI-13 plant charges on two floors under the Drohne factory."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Noted
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Counter, Names
from opfor.engine.games.incursion.rules.actions import ModelAction, caught_in_blast
from opfor.engine.games.incursion.rules.attacks import attack
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS, REINFORCEMENTS, is_zombie
from opfor.engine.games.incursion.rules.reporting import acting, labelled
from opfor.engine.games.incursion.rules.special import ladders
from opfor.engine.games.incursion.rules.two_player.deploying import WipedOut, enlist

mission = Rules() + ladders.rules

NEEDED, FUSE, FACTORY_TURN = 3, 3, 5
BLAST = 1, 1
"""A charge's dice, and its bonus."""

CHARGES = {
    f"target-{number}": mission.track(Counter(f"charge-{number}", label=f"Charge {number}", high=FUSE))
    for number in range(1, 5)
}
"""The countdown die beside each target. Zero if there is no charge."""
BLOWN = mission.track(Names("blown", label="Blown up", among=lambda _: list(CHARGES)))


def ticking(world: World) -> list[str]:
    return [target for target, die in CHARGES.items() if world[die]]


def can_plant(figure: Figure) -> bool:
    return figure.type != "gracie"


def can_defuse(figure: Figure) -> bool:
    return not is_zombie(figure)


def _target_under(world: World, figure: Figure) -> str:
    return next((target for target in CHARGES if figure.at in world.board.places.get(target, ())), "")


class AtTarget(ModelAction):
    source, ap = PRINTED, 2

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return None if _target_under(world, figure) else "it is not on a target"


@mission.action
class Plant(AtTarget):
    """An Allied model on a target, other than Gracie, plants a charge for 2 AP. Its die starts at 3."""

    name, side, help = "plant", ALLIES, "plant a charge on the target under it, for 2 AP"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if not can_plant(figure):
            return "her manipulators are too clumsy"
        if (under := _target_under(world, figure)) in world[BLOWN]:
            return "that target is already blown up"
        return "a charge is already ticking there" if world[CHARGES[under]] else None

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"plants a charge on {world.setup.info.place_label(_target_under(world, figure))}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(CHARGES[_target_under(draft, figure)], FUSE)


@mission.action
class Defuse(AtTarget):
    """A German model on a target, other than a zombie, removes its charge for 2 AP."""

    name, side, help = "defuse", GERMANS, "defuse the charge under it, for 2 AP"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if not can_defuse(figure):
            return "that is beyond a zombie"
        return None if _target_under(world, figure) in ticking(world) else "no charge is ticking there"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"defuses the charge on {world.setup.info.place_label(_target_under(world, figure))}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(CHARGES[_target_under(draft, figure)], 0)
        _check_victory(draft)


def bare(world: World) -> list[str]:
    """The targets that a charge may be planted on."""
    return [target for target in CHARGES if target not in (*ticking(world), *world[BLOWN])]


def _may_plant(world: World) -> dict[str, str]:
    return labelled(world, bare(world) if any(map(can_plant, acting(world, ALLIES))) else ())


def _may_defuse(world: World) -> dict[str, str]:
    return labelled(world, ticking(world) if any(map(can_defuse, acting(world, GERMANS))) else ())


@mission.report(Plant.name, "A charge is planted on {}", each=_may_plant)
def _planted(draft: Draft, target: str) -> None:
    draft.set(CHARGES[target], FUSE)
    draft.emit(Noted(f"Put a die beside {draft.setup.info.place_label(target)}, showing {FUSE}.", PRINTED))


@mission.report(Defuse.name, "The charge on {} is defused", each=_may_defuse)
def _defused(draft: Draft, target: str) -> None:
    draft.set(CHARGES[target], 0)
    draft.emit(Noted(f"Take the die off {draft.setup.info.place_label(target)}.", PRINTED))
    _check_victory(draft)


mission.instruct(
    SET_UP, "Lay victory markers 1 to 4 face up on the targets. A target goes by its marker's number.", RULING
)
mission.note("The zombies are Sturmzombies and Bomberzombies, so a Blitzhund may defuse.", RULING)
mission.note("A defused target may be mined again, but not a blown one.", RULING)


@mission.at(TURN_END, source=PRINTED)
def count_down(draft: Draft) -> None:
    """As each turn ends, every charge's die drops by one. At zero the target is blown up, and each model on it or
    beside it takes one die at +1. The third target wins for the Allies at once."""
    going_off = [target for target in ticking(draft) if draft[CHARGES[target]] == 1]
    for target in ticking(draft):
        draft.add(CHARGES[target], -1)
        news = "explodes" if target in going_off else f"is down to {draft[CHARGES[target]]}"
        draft.emit(Noted(f"The charge on {draft.setup.info.place_label(target)} {news}.", PRINTED))
    draft.set(BLOWN, tuple(sorted({*draft[BLOWN], *going_off})))
    _check_victory(draft)
    if going_off and draft.is_quick:
        draft.emit(Noted("Roll 1 damage die at +1 against each model on or beside a charge that explodes.", PRINTED))
        return
    for target in going_off:
        for victim in caught_in_blast(draft, draft.place(target)[0]):
            attack(draft, victim.id, victim.id, "The charge", fixed=BLAST)


@mission.at(REINFORCEMENTS, source=PRINTED)
def from_the_factory(draft: Draft) -> None:
    """Two more Drohnes join the German reinforcements on turn 5. They bring no CP and no card."""
    if draft.turn == FACTORY_TURN:
        for drohne in enlist(draft, GERMANS, ["drohne"] * 2):
            if draft.base(drohne, "cp") or draft.base(drohne, "prescience"):  # An owner's card may differ from ours.
                draft.update(drohne.id, stats={"cp": 0, "prescience": False})


@mission.instead(WipedOut, source=PRINTED)
def the_charges_tick_on(draft: Draft, wiped_out: WipedOut) -> bool:
    """With every Allied model dead, the Germans win only once no charge is ticking."""
    return wiped_out.side == ALLIES and (bool(ticking(draft)) or len(set(draft[BLOWN])) >= NEEDED)


@mission.on(Corrected, source=PRINTED)
def _check_victory(draft: Draft, event: Event | None = None) -> None:
    if len(set(draft[BLOWN])) >= NEEDED:
        draft.finish(ALLIES, "Three targets are blown up.")
    elif draft.turn and not draft.in_play(ALLIES) and not ticking(draft):
        draft.finish(GERMANS, "The Allies have no model left, and no charge is ticking.")
