"""Spec Op 29: the Flayer turns its captives' pain on the Operatives, while Patrols pour in."""

from opfor.engine.core import D6, PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Counter, Names, Tokens
from opfor.engine.games.flashpoint.rules import core, roster
from opfor.engine.games.flashpoint.rules.action_tokens import ORDER_TOKEN, Task, exhaust, tokens_left
from opfor.engine.games.flashpoint.rules.core import OPERATIVES
from opfor.engine.games.flashpoint.rules.damage import inflict
from opfor.engine.games.flashpoint.rules.objectives import place_tokens, win_at_once
from opfor.engine.games.flashpoint.rules.real_table import at, told_apart
from opfor.engine.games.flashpoint.rules.spawning import (
    PortalOpening,
    Spawning,
    deploy,
    deploy_points,
    place_enemy,
    spawn,
    swap_blip,
)
from opfor.engine.games.flashpoint.rules.special.mini_overlords import MiniOverlord, promote, promote_after_corrections
from opfor.engine.tactics import harm
from opfor.engine.tactics.picking import pick_by_die

mission = Rules()

FLAYER = MiniOverlord(
    "Flayer", "thought-reaper", {"resilient": 3, "unstunned": True}, "It has Resilient 3, and is immune to stun."
)
FLAYER_ID, ELITE_GUARD = "flayer", "elite-guard"
CONDITION_TOKENS = {
    condition: mission.track(Tokens(f"{condition}-token", label=f"{condition.title()} token", mark=mark))
    for condition, mark in zip(core.CONDITIONS, ("st", "cr", "vu"), strict=True)
}
KILLED = mission.track(Counter("civilians-killed", label="Civilians killed"))
_DEAD = Names("dead-captives")
"""The captives that `KILLED` counts, in case a correction puts one back."""
SAFE_ON, VALOR = 4, 2
_ORDERS_FOR_CERTAIN = SAFE_ON - 1
"""The number of Order tokens with which unhooking succeeds on any roll."""

promote_after_corrections(mission, FLAYER)
mission.note(
    "The alarm is on from the start, but adds no Elite Patrol to the pool, and no Patrol returns there. There is no "
    "Threat or Elite Spawn deck.",
    PRINTED,
)
mission.note("A guard keeps its post until it sees an Operative, though the alarm is on.", RULING)


def captives(world: World) -> list[Figure]:
    return core.of_type(world, core.TECHNICIAN)


def conditions_at(world: World, zone: str | None) -> list[str]:
    return [condition for condition, tokens in CONDITION_TOKENS.items() if zone in world[tokens]]


@mission.at(SET_UP, source=PRINTED)
def set_out_the_captives(draft: Draft) -> None:
    """Each Technician is a captive civilian, with a negative condition token in its zone."""
    _update_captives(draft)
    for tokens in CONDITION_TOKENS.values():
        place_tokens(draft, tokens, tokens.name)
    # It is placed last, so that a blast reaches everyone else in its zone before its death ends the mission.
    for zone in core.marked(draft, "flayer")[:1]:
        roster.add(draft, ELITE_GUARD, zone, id=FLAYER_ID, name="Elite Guard blip (the Flayer)" * draft.is_quick)


# The captives


@mission.forbid(core.ACT, source=RULING)
def captives_do_nothing(world: World, figure: Figure, step: str) -> str | None:
    """A captive never acts, leaves or is shoved. It is no target, but one that a blast kills is a civilian killed."""
    return "it is a captive" if figure.type == core.TECHNICIAN else None


@mission.forbid("shoot", "strike", source=RULING)
def _captives_are_no_targets(world: World, figure: Figure, target: str) -> str | None:
    return "that is a captive" if world.figures[target].type == core.TECHNICIAN else None


@mission.instead(Killed, source=PRINTED)
def _count_killed_captive(draft: Draft, killed: Killed) -> bool:
    # Not a reaction, which would come too late if the Flayer's death is in the same report.
    if draft.figures[killed.figure].type == core.TECHNICIAN:
        draft.add(KILLED, 1)
        draft.append(_DEAD, killed.figure)
    return False


@mission.on(Corrected, source=RULING)
def _update_captives(draft: Draft, event: Event | None = None) -> None:
    for captive in captives(draft):
        draft.mark(captive.id, **{core.STAYS: 1})
        if captive.id in draft[_DEAD]:
            draft.take(_DEAD, captive.id)
            draft.set(KILLED, max(0, draft[KILLED] - 1))


@mission.action
class Unhook(Task):
    """Unhook a captive in the same zone for one or more Order tokens, and add them to a d6. On 4 or more it is safe,
    and you draw 2 Valor tokens; otherwise it dies. Either way its condition leaves the zone and every Operative."""

    name, source, does = "unhook", PRINTED, "unhooks the captive"
    report = "An Operative in a captive's zone unhooks it (one or more Order tokens)"

    def zones(self, world: World) -> tuple[str, ...]:
        return tuple(captive.location for captive in captives(world))

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.then(_exhaust_orders, figure.id, next(c.id for c in captives(draft) if c.at == figure.at))


def _exhaust_orders(draft: Draft, operative_id: str, captive_id: str) -> None:
    """Ask how many Order tokens are spent. The action has paid for one; at the table any number is allowed."""
    if not (draft.standing(captive_id) and (operative := draft.standing(operative_id))):
        return
    held = 1 if draft.is_quick else min(_ORDERS_FOR_CERTAIN, 1 + tokens_left(draft, operative, ORDER_TOKEN))
    most, orders = _ORDERS_FOR_CERTAIN if draft.setup.mode.at_table else held, 1
    if most > 1:
        options = [
            Option(
                str(count), label="safe for certain" if count == _ORDERS_FOR_CERTAIN else f"safe on {SAFE_ON - count}+"
            )
            for count in range(1, most + 1)
        ]
        prompt = f"How many Order tokens does {'it' if draft.is_quick else draft.who(operative)} exhaust in all?"
        question = Choose(f"orders:{operative_id}", OPERATIVES, prompt, options, default=options[held - 1])
        orders = int(draft.ask(question).do)
    exhaust(draft, operative_id, ORDER_TOKEN, orders - 1)
    draft.then(_unhook, captive_id, orders)


def _unhook(draft: Draft, captive_id: str, orders: int) -> None:
    if not draft.standing(captive_id):
        return
    safe, how = True, f"With {orders} Order token{'s' * (orders > 1)}"
    if orders < _ORDERS_FOR_CERTAIN:
        face = draft.roll(D6, "unhooking", "" if draft.is_quick else captive_id, f"it is safe on {SAFE_ON - orders}+")
        safe, how = face + orders >= SAFE_ON, f"{how} and a roll of {face}"
    zone = draft.figures[captive_id].location
    if safe:
        draft.emit(Noted(f"{how}, the captive is safe. Draw {VALOR} Valor tokens.", PRINTED))
        harm.leave(draft, captive_id)
    else:
        draft.emit(Noted(f"{how}, the captive does not survive.", PRINTED))
        harm.kill(draft, captive_id, "the Thought Feeder")
    conditions = conditions_at(draft, zone)
    for condition in conditions:
        draft.take(CONDITION_TOKENS[condition], zone)
        for operative in draft.in_play(OPERATIVES):
            draft.mark(operative.id, **{condition: 0})
    token = " and ".join(map(str.title, conditions)) or "condition"
    where = "its zone" if draft.is_quick else zone
    draft.emit(Noted(f"Remove the {token} token from {where}, and from each Operative who has the same.", PRINTED))


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def pain_projection(draft: Draft) -> None:
    """As each Enemy Phase starts, a random captive's condition is inflicted on every Operative."""
    if not (tied := captives(draft)):
        return
    zones = told_apart(draft, [captive.location for captive in tied], "captive")
    (index,) = pick_by_die(draft, "Pain Projection", zones)
    if [(c.id, c.at) for c in captives(draft)] != [(c.id, c.at) for c in tied]:  # corrected during the roll
        draft.then(pain_projection)
        return
    conditions = conditions_at(draft, zone := tied[index].at)
    suffered = " and ".join(conditions) or "the condition whose token is there"
    who = zones[index] if draft.is_quick else f"the captive at {zone}"
    draft.emit(Noted(f"Pain Projection from {who}: each Operative suffers {suffered}.", PRINTED))
    for condition in conditions:
        for operative in core.operatives(draft):
            inflict(draft, operative.id, condition, PRINTED)


mission.note("If a captive's condition is not stun, cripple or vulnerable, we say when, and you apply it.", RULING)


# Patrols and Reinforcements


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def reinforcements(draft: Draft) -> None:
    """As each Enemy Phase starts, a Patrol arrives at each Deploy Point."""
    for zone in deploy_points(draft):
        deploy(draft, core.PATROL, zone)


mission.note("Those Patrols arrive as blips, after the Pain Projection.", RULING)


@mission.instead(PortalOpening, source=PRINTED)
def portals_spawn_enemies(draft: Draft, opening: PortalOpening) -> bool:
    """A slain Awakened's Portal pulls no Patrol: a new enemy spawns there, and the token is removed."""
    draft.take(core.PORTALS, opening.zone)
    draft.emit(Noted(f"A new enemy comes through the Portal{at(draft, opening.zone)}. Remove the token.", PRINTED))
    draft.then(spawn, place_enemy(draft, core.PATROL, "the Portal's zone" if draft.is_quick else opening.zone).id)
    return True


# The Flayer


def _is_the_flayer(world: World, figure: Figure) -> bool:
    """True for the Flayer or its blip. An Elite Guard that was added by hand counts if there is no other."""
    if not core.is_blip(figure):
        return FLAYER.is_(world, figure)
    vacant = not (world.standing(FLAYER_ID) or FLAYER.figure(world))
    return figure.id == FLAYER_ID or (figure.type == ELITE_GUARD and vacant)


@mission.instead(Spawning, source=PRINTED)
def the_flayer(draft: Draft, spawning: Spawning) -> bool:
    """The Elite Guard blip spawns as the Flayer: an Empowered Thought Reaper with its card's Health times the HQ Level,
    Resilient 3, and immunity to stun."""
    if not _is_the_flayer(draft, blip := draft.figures[spawning.figure]):
        return False
    # It keeps a blip's Health until it has its own, so that damage on the blip is not set against the bare card's.
    draft.update(blip.id, stats={**blip.stats, "health": draft.base(blip, "health")})
    swap_blip(draft, blip.id, FLAYER.kind, "with no card drawn" if draft.is_quick else "the Flayer")
    draft.then(promote, FLAYER)
    return True


@mission.on(Killed, source=PRINTED, when=lambda world, killed: _is_the_flayer(world, world.figures[killed.figure]))
def the_flayer_falls(draft: Draft, killed: Killed) -> None:
    """The mission is won as the Flayer dies, and any captives left are rescued. A downed Operative is not captured, but
    gains an Injury token. The next mission starts with Low Morale if a civilian died, or else with Uncommon Valor."""
    for captive in captives(draft):
        draft.emit(Noted(f"The captive{at(draft, captive.at, 'still tied')} is rescued.", PRINTED))
    card = "Low Morale" if draft[KILLED] else "Uncommon Valor"
    draft.emit(Noted(f"Civilians killed: {draft[KILLED]}. Start the next mission with {card} in play.", PRINTED))
    win_at_once(draft, "The Flayer is dead.")
