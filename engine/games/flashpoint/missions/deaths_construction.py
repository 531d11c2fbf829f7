"""Spec Op 26: Technicians build the other enemies' attacks and defenses into the Juggernaut, until they are stopped."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Killed, Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Counter, Flag, Names
from opfor.engine.games.flashpoint.rules import core, roster
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.attacks import USING
from opfor.engine.games.flashpoint.rules.objectives import win_at_once
from opfor.engine.games.flashpoint.rules.phases.enemies import OrderEnded, give_orders
from opfor.engine.games.flashpoint.rules.spawning import BASIC, display
from opfor.engine.games.flashpoint.rules.special.mini_overlords import MiniOverlord, promote, promote_after_corrections

mission = Rules()


def _initiative(world: World, card: str) -> int:
    return int(world.data[f"type.{card}.initiative"])


def basic_cards(world: World) -> list[str]:
    """The Basic Enemy cards, from the left of the Display."""
    return [card for card in display(world) if _initiative(world, card) in BASIC]


JUGGERNAUT = MiniOverlord("Juggernaut", "assault-drone")
ASSIMILATED = mission.track(Names("assimilated", label="Cards with an Objective token", among=basic_cards))
ARMOR = mission.track(Counter("armor-gained", label="Armor gained"))
ATTEMPTED = mission.track(Flag("scanner-used", label="Security Scanner used"))
TN_PER_TECHNICIAN = 2

promote_after_corrections(mission, JUGGERNAUT)
mission.note(
    "The alarm is on from the start, but adds no Elite Patrol to the pool. There is no Threat or Elite Spawn deck.",
    PRINTED,
)
mission.note("A guard keeps its post until it sees an Operative, though the alarm is on.", RULING)


def technicians(world: World) -> list[Figure]:
    return core.of_type(world, core.TECHNICIAN)


def assimilated(world: World) -> list[str]:
    """The cards with an Objective token, in initiative order."""
    return sorted(dict.fromkeys(world[ASSIMILATED]), key=lambda card: _initiative(world, card))


@mission.at(SET_UP, source=PRINTED)
def the_juggernaut(draft: Draft) -> None:
    """The Juggernaut is an Empowered Assault Drone, with its card's Health times the HQ Level."""
    # It is placed last, so that a blast reaches everyone else in its zone before its death ends the mission.
    for zone in core.marked(draft, "juggernaut")[:1]:
        roster.add(draft, JUGGERNAUT.kind, zone, id="juggernaut")
    draft.then(promote, JUGGERNAUT)


@mission.forbid(core.ACT, source=RULING)
def the_technicians_stay_at_work(world: World, figure: Figure, step: str) -> str | None:
    """The Technicians stay where they are despite the alarm. The Juggernaut is no guard, and hunts from the start."""
    return "it is at work on the Juggernaut" if figure.type == core.TECHNICIAN else None


# Assimilation


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def assimilation(draft: Draft) -> None:
    """As each Enemy Phase starts, each Technician puts an Objective token on the leftmost Basic Enemy card that has
    none. If all have one, the Juggernaut gains 1 Armor instead."""
    for technician in technicians(draft):
        draft.then(_assimilate, technician.id)


def _assimilate(draft: Draft, technician_id: str) -> None:
    if not (technician := draft.standing(technician_id)):
        return
    who = draft.who(technician)
    if card := next((card for card in basic_cards(draft) if card not in draft[ASSIMILATED]), None):
        draft.append(ASSIMILATED, card)
        text = f"{who} puts an Objective token above the {draft.data[f'type.{card}.name']} card"
        draft.emit(Noted(f"{text}: the Juggernaut has its attack and Defense Abilities.", PRINTED))
    else:
        draft.add(ARMOR, 1)
        draft.emit(Noted(f"{who} gives the Juggernaut 1 Armor: it has gained {draft[ARMOR]} in all.", PRINTED))


@mission.modify("armor", "gained", source=RULING)
def gained_armor(world: World, figure: Figure, attacker: Figure | None) -> int:
    """Each Technician with no card left to mark gives 1 Armor, which adds to the card's and lasts for the mission."""
    return world[ARMOR] if JUGGERNAUT.is_(world, figure) else 0


def _assimilated_values(world: World, figure: Figure, stat: str) -> list[int]:
    cards = assimilated(world) if JUGGERNAUT.is_(world, figure) else ()
    return [world.data.under(f"type.{card}").get(stat, 0) for card in cards]


@mission.modify("armor", "assimilated", source=RULING)
def assimilated_armor(world: World, figure: Figure, attacker: Figure | None) -> int:
    """The Juggernaut has the Defense Abilities of each marked card as well as its own. We add up their Armor, and use
    the lowest Resilient. Any other is yours to apply."""
    return sum(_assimilated_values(world, figure, "armor"))


@mission.modify("resilient", "assimilated", source=RULING)
def _assimilated_resilient(world: World, figure: Figure, attacker: Figure | None) -> int:
    own: int = world.base(figure, "resilient")
    return min(filter(None, (own, *_assimilated_values(world, figure, "resilient"))), default=0) - own


# Its attacks


def _has_made_its_own_attack(world: World, ended: OrderEnded) -> bool:
    return ended.step == core.ACTIVATION and not ended.line and JUGGERNAUT.is_(world, world.figures[ended.figure])


@mission.reminder
def _its_other_attacks(world: World, enemies: Sequence[Figure], step: str) -> str | None:
    names = [world.data[f"type.{card}.name"] for card in assimilated(world)]
    attacks = names and step == core.ACTIVATION and any(JUGGERNAUT.is_(world, enemy) for enemy in enemies)
    return f"After its own attack, the Juggernaut makes that of {', then '.join(names)}." if attacks else None


@mission.on(OrderEnded, source=PRINTED, when=_has_made_its_own_attack, quick=False)
def assimilated_attacks(draft: Draft, ended: OrderEnded) -> None:
    """The Juggernaut makes its own attack, and then each marked card's, in initiative order."""
    for card in assimilated(draft):
        draft.then(_attack_as, ended.figure, card)


def _attack_as(draft: Draft, juggernaut_id: str, card: str) -> None:
    juggernaut = draft.standing(juggernaut_id)
    if juggernaut and core.STUN not in juggernaut.marks and card in draft[ASSIMILATED]:
        give_orders(draft, juggernaut_id, core.ACTIVATION, f"type.{card}")


@mission.modify("damage", "a Basic card's attack", source=RULING)
def lent_attacks_are_as_printed(world: World, figure: Figure, target: Figure | None) -> int:
    """It moves by its own card. Each of the other attacks keeps its own range and choice of target, is skipped if
    nobody is in reach, and is not Empowered."""
    lent = world[USING] and core.EMPOWERED in figure.marks and JUGGERNAUT.is_(world, figure)
    return -int(world.setting("empowered_damage")) if lent else 0


# Stopping it


@mission.action
class Disrupt(Task):
    """Once a mission, pass or fail, an Operative at the Security Scanner may try Sabotage (TN 10, and 2 more for each
    Technician). Success takes every Objective token off the cards, but leaves the Armor gained."""

    name, source, place, tn, does = "disrupt", PRINTED, "scanner", 10, "disrupts the Juggernaut"
    report = "The one Sabotage at the Security Scanner succeeds (TN 10, and 2 more for each Technician)"

    def unavailable(self, world: World, figure: Figure) -> str | None:
        return "the one attempt has been made" if world[ATTEMPTED] else None

    def target_number(self, world: World) -> int:
        return self.tn + TN_PER_TECHNICIAN * len(technicians(world))

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(ATTEMPTED, True)
        draft.set(ASSIMILATED, ())
        draft.emit(Noted("Remove every Objective token from above the enemy cards.", PRINTED))

    def fail(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(ATTEMPTED, True)
        draft.emit(Noted("The Security Scanner cannot be tried again.", PRINTED))


@mission.report(
    "fail", "The one Sabotage at the Security Scanner fails", when=lambda world: not world[ATTEMPTED], own_phase=True
)
def _the_attempt_fails(draft: Draft) -> None:
    Disrupt().fail(draft, core.NOBODY, "")


@mission.on(Killed, source=PRINTED, when=lambda world, killed: JUGGERNAUT.is_(world, world.figures[killed.figure]))
def the_juggernaut_falls(draft: Draft, killed: Killed) -> None:
    """The mission is won as the Juggernaut dies. A downed Operative is not captured, but gains an Injury token."""
    win_at_once(draft, "The Juggernaut is dead.")
