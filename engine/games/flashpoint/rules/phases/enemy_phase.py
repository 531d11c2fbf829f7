"""The Enemy Phase: its steps, in the order that the owner's book gives, and who acts in each."""

from functools import partial
from itertools import groupby

from opfor.engine.core import RULING, STAND_IN, Choose, Draft, Figure, Option, Tracker, World, later
from opfor.engine.core.events import PhaseStarted
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import PHASE_SCOPE
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.flashpoint.rules import alarm, core, spawning, threat
from opfor.engine.games.flashpoint.rules.attacks import known_preference
from opfor.engine.games.flashpoint.rules.core import ACT, ACTIVATION, MOVEMENT, XETHAN, rules
from opfor.engine.games.flashpoint.rules.objectives import check_for_mission_end
from opfor.engine.games.flashpoint.rules.phases.enemies import deal_cards, give_orders, resolve_shoves
from opfor.engine.games.flashpoint.rules.stealth import check_sight

DEPLOYING = "deploying"
"""A mission forbids this of `NOBODY` to skip the Deploy step."""
STEP = Tracker[str]("enemy-step", "")
"""The step of the Enemy Phase that is under way."""
DONE = Tracker[tuple[str, ...]]("done", ())
"""The enemies that have had their order in this step."""
_BLIPS_LAST = 99
_OTHER_STEPS = {
    core.THREAT: threat.threat_step,
    core.DEPLOY: spawning.deploy_step,
    core.ESCALATION_STEP: threat.escalation_step,
}

rules.note("All enemies move, and then all activate, in the order of the Display from the left.", RULING)
rules.note("Blips move after figures. A stunned enemy does nothing, and a crippled figure moves half as far.", STAND_IN)


class _WhoIsNext(Choose):
    kind = "activation"


def enemy_phase(draft: Draft) -> None:
    draft.within(PHASE_SCOPE, later(_start), clean_up=later(_end))


def moves_and_attacks(draft: Draft) -> None:
    """Play a position's turn: the Movement and Activation steps and any Overlord's cards, in order."""
    draft.set(PHASE, XETHAN)
    if draft.setting("alarm_on"):
        alarm.start_with_the_alarm_on(draft)
    draft.then(check_sight)
    for step in draft.setting("steps").split(","):
        if step in (MOVEMENT, ACTIVATION):
            draft.then(_step, step)
        elif step == core.THREAT and any(draft.base(enemy, "overlord") for enemy in draft.on_board(XETHAN)):
            draft.reach(step)


def _start(draft: Draft) -> None:
    draft.set(PHASE, XETHAN)
    draft.emit(PhaseStarted(XETHAN, "Enemy Phase"))
    draft.reach(core.ENEMY_PHASE)
    for step in draft.setting("steps").split(","):
        draft.then(_step, step)


def _end(draft: Draft) -> None:
    draft.set(PHASE, "")
    draft.set(STEP, "")


def resume(draft: Draft, step: str) -> None:
    """Play the rest of the Enemy Phase, from a step that is under way."""
    draft.within(PHASE_SCOPE, later(_go_on_from, step), clean_up=later(_end))


def _go_on_from(draft: Draft, step: str) -> None:
    draft.set(PHASE, XETHAN)
    draft.emit(PhaseStarted(XETHAN, "Enemy Phase"))
    steps = draft.setting("steps").split(",")
    if draft[DONE] and step in (MOVEMENT, ACTIVATION):
        draft.set(STEP, step)
        draft.set(DONE, draft[DONE][: -1 if step == ACTIVATION else None])  # the last has yet to roll its attack
        draft.then(_next_enemy, step)
        draft.then(resolve_shoves)
        draft.then(check_for_mission_end)
    else:
        draft.then(_step, step)
    for following in steps[steps.index(step) + 1 :]:
        draft.then(_step, following)


def _step(draft: Draft, step: str) -> None:
    draft.set(DONE, ())
    draft.set(STEP, step)
    if step == core.DEPLOY and draft.ban(core.NOBODY, DEPLOYING):
        return
    draft.then(resolve_shoves)
    draft.reach(step)
    if step in (MOVEMENT, ACTIVATION):
        draft.then(_deal_cards if draft.is_quick else _next_enemy, step)
    else:
        draft.then(_OTHER_STEPS[step])
    draft.then(resolve_shoves)
    draft.then(check_for_mission_end)


def _is_due(world: World, enemy: Figure, step: str) -> bool:
    acts_by_own_rules = enemy.type == core.TURRET or world.base(enemy, "overlord")
    if acts_by_own_rules or enemy.id in world[DONE] or core.STUN in enemy.marks or world.ban(enemy, ACT, step):
        return False
    if step == MOVEMENT and world.is_quick:
        stays = core.POSTED in enemy.marks or (core.is_blip(enemy) and core.GUARD in enemy.marks)
        return bool(enemy.at) and not (stays or core.is_rider(enemy) or enemy.type == core.TECHNICIAN)
    if step == MOVEMENT:
        walks = enemy.at and core.CARGO not in enemy.marks and world.base(enemy, "speed")
        return core.CAB in enemy.marks or bool(walks)
    return bool(enemy.at) and not core.is_blip(enemy) and (world.is_quick or core.is_aware(world, enemy))


def _rank(world: World, enemy: Figure) -> int:
    return _BLIPS_LAST if core.is_blip(enemy) else int(world.base(enemy, "initiative"))


def _deal_cards(draft: Draft, step: str) -> None:
    """Deal a step's cards. Attackers share one only with their neighbours in the Display, so its order is kept."""
    due = sorted((enemy for enemy in draft.in_play(XETHAN) if _is_due(draft, enemy, step)), key=partial(_rank, draft))
    for _, alike in groupby(due, lambda enemy: step == ACTIVATION and known_preference(draft.frozen(), enemy)):
        draft.then(deal_cards, [enemy.id for enemy in alike], step)


def _next_enemy(draft: Draft, step: str) -> None:
    def due(world: World) -> list[Figure]:
        waiting = [enemy for enemy in world.in_play(XETHAN) if _is_due(world, enemy, step)]
        ranks = [_rank(world, enemy) for enemy in waiting]
        return [enemy for enemy, rank in zip(waiting, ranks, strict=True) if rank == min(ranks)]

    def question(world: World) -> Choose | None:
        options = [Option("activate", (enemy.id,), label=world.who(enemy)) for enemy in due(world)]
        return _WhoIsNext(f"next:{step}", XETHAN, "Which enemy is next?", options) if options else None

    check_for_mission_end(draft)
    if not (tied := due(draft)):
        return
    # Only where one enemy can get in another's way does their order matter.
    in_turn = step == MOVEMENT and sum(not {core.GUARD, core.POSTED} & enemy.marks.keys() for enemy in tied) > 1
    chosen = draft.ask(question).args[0] if in_turn else tied[0].id
    draft.set(DONE, (*draft[DONE], chosen))
    give_orders(draft, chosen, step)
    draft.then(_next_enemy, step)


@rules.at(TURN_END, source=STAND_IN, setting="conditions_end")
def enemies_recover(draft: Draft) -> None:
    """An enemy's conditions end with the round, and an Operative's with its next Operative Phase."""
    for enemy in draft.on_board(XETHAN):
        draft.mark(enemy.id, **dict.fromkeys(core.CONDITIONS, 0))
