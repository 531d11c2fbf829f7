"""Mission 17: the Assault team draws the enemy off, while the Covert team interrogates the Engineer.

The Assault team is those with the mark `EXPOSED`, by which the core gives awareness, surprise and Threat cards by team.
The Soldiers are figures of the Operatives' side, so that enemies make for them and attack them.
"""

from collections.abc import Sequence
from itertools import cycle
from string import ascii_lowercase

from opfor.engine.core import PRINTED, RULING, STAND_IN, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.figures import DEAD, EXITED, NEUTRAL
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Flag, Tokens
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.alarm import (
    AlarmTriggered,
    Investigating,
    escalate,
    straight_to_the_track,
    sweep_to_the_track,
)
from opfor.engine.games.flashpoint.rules.core import ALARM, EXPOSED, OPERATIVES, XETHAN
from opfor.engine.games.flashpoint.rules.damage import Downed
from opfor.engine.games.flashpoint.rules.objectives import achieve, place_tokens
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spawning import SPAWN_EVENT
from opfor.engine.games.flashpoint.rules.special import barrels
from opfor.engine.games.flashpoint.rules.stealth import STEALTH_CHECK
from opfor.engine.tactics import harm

mission = Rules() + barrels.rules

ENGINEER, SOLDIER = "engineer", "soldier"
OBJECTIVE = mission.track(Tokens("objective", label="Objective token", mark="?"))
SUBDUED = mission.track(Flag("subdued", label="Engineer subdued"))
INTERROGATED = mission.track(Flag("interrogated", label="Interrogated this round"))
OBJECTIVE_TOKENS, TOKENS_PER_INTERROGATION = 3, 2
ASSAULT, COVERT = Option("assault", label="the Assault team"), Option("covert", label="the Covert team")
_STEPS = ("move", "sneak", "ascend", "climb", "enter")


# The teams


def _ask_for_the_teams(draft: Draft) -> None:
    place_tokens(draft, OBJECTIVE, "engineer", OBJECTIVE_TOKENS)
    team = core.team(draft)
    sizes = [Option(str(n), label=", ".join(map(draft.title, team[:n]))) for n in range(1, max(2, len(team)))]
    prompt = "Who is on the Assault team? Number your Operatives so that it comes first. The rest are the Covert team."
    chosen = draft.ask(Choose("teams", OPERATIVES, prompt, sizes, default=sizes[0])) if sizes[1:] else sizes[0]
    for operative in team[: int(chosen.do)]:
        draft.mark(operative.id, **{EXPOSED: 1})
    text = (
        f"The Assault team is {chosen.label}, with Breach and Clear, and the Soldiers, who stay put in cover. Until "
        "the alarm it stays on tiles EX 4 and EX 5, and makes no Stealth checks. The Covert team takes Black Op or "
        "Espionage. Until the alarm each Investigate token goes straight to the Escalation Track: report it. A barrel "
        "is Noise 3, unless the Assault team set it off."
    )
    draft.emit(Noted(text, PRINTED))


@mission.at(SET_UP, source=PRINTED, quick=_ask_for_the_teams)
def separate_teams(draft: Draft) -> None:
    """Each Operative joins the Assault team or the Covert team, and neither may be empty. The Assault team has the
    Breach and Clear Strategy, and the Covert team Black Op or Espionage."""
    place_tokens(draft, OBJECTIVE, "engineer", OBJECTIVE_TOKENS)
    # Lettered, since a map shows a numbered figure as its number, and the Operatives have those.
    for letter, zone in zip(cycle(ascii_lowercase), core.marked(draft, "soldiers")):
        draft.spawn(SOLDIER, at=zone, id=f"{SOLDIER}-{letter}", name=f"Soldier {letter.upper()}")
    _mark_soldiers(draft)
    for rank in range(len(core.team(draft))):
        draft.then(_join_a_team, rank)


def _join_a_team(draft: Draft, rank: int) -> None:
    team = core.team(draft)
    if rank >= len(team):
        return
    operative, assaulting = team[rank], {EXPOSED in other.marks for other in team[:rank]}
    if rank == len(team) - 1 and len(assaulting) < 2:
        choice = ASSAULT if assaulting == {False} else COVERT
    else:
        prompt, usual = f"Which team is {operative.name} on?", COVERT if rank % 2 else ASSAULT
        choice = draft.ask(Choose(f"team:{operative.id}", OPERATIVES, prompt, [ASSAULT, COVERT], default=usual))
    draft.mark(operative.id, **{EXPOSED: int(choice == ASSAULT)})
    where = ""
    if choice == ASSAULT and (ways_in := core.marked(draft, "assault-insertion")):
        draft.update(operative.id, at=None, entry="assault-insertion")
        where = f", and will enter at {' or '.join(ways_in)}"
    draft.emit(Noted(f"{operative.name} is on {choice.label}{where}.", PRINTED))


@mission.forbid(*_STEPS, source=PRINTED)
def the_assault_team_holds_its_ground(world: World, figure: Figure, zone: str) -> str | None:
    """Until the Covert team triggers the alarm, the Assault team stays on tiles EX 4 and EX 5."""
    tiles = core.marked(world, "assault-tiles")
    # One that a correction has put elsewhere must be able to walk back.
    bound = tiles and EXPOSED in figure.marks and not world[ALARM] and figure.at in (None, *tiles)
    return "the Assault team stays on tiles EX 4 and EX 5 until the alarm" if bound and zone not in tiles else None


@mission.forbid("extract", source=RULING)
def the_assault_team_leaves_last(world: World, figure: Figure, target: str) -> str | None:
    """With no alarm, the Assault team may still use an Extraction Point on those tiles once the interrogation is
    complete."""
    bound = EXPOSED in figure.marks and not (world[ALARM] or world[core.ACHIEVED])
    return "the Assault team stays until the alarm, or the end of the interrogation" if bound else None


mission.note("A barrel's explosion is Noise 3, unless the Assault team set it off.", PRINTED)


# The Soldiers


@mission.forbid(*_STEPS, "extract", "cover", source=PRINTED)
def soldiers_do_not_move(world: World, figure: Figure, target: str) -> str | None:
    """The Soldiers are on the Assault team. They never move, and are in cover."""
    return "a Soldier stays where it is, in cover" if figure.type == SOLDIER else None


@mission.modify("defense", "in cover", source=PRINTED)
def _soldiers_have_cover_anywhere(world: World, figure: Figure, attacker: Figure | None) -> int:
    bare = figure.type == SOLDIER and attacker and not Sight(world).has_cover(figure, attacker)
    return int(world.setting("cover")) if bare else 0


@mission.forbid("strike", "open", "close", "detonate", STEALTH_CHECK, source=STAND_IN)
def soldiers_only_shoot(world: World, figure: Figure, target: str) -> str | None:
    """A Soldier may shoot once a round ("sa shoot"), and does nothing else. Enemies treat it as an Operative, but it is
    never On-Point, is removed when its Health is gone, and cannot carry on the mission alone."""
    return "a Soldier only shoots" if figure.type == SOLDIER else None


@mission.on(Corrected, source=PRINTED)
@mission.at(core.MOVEMENT, source=PRINTED)
@mission.at(core.ACTIVATION, source=PRINTED)
def _mark_soldiers(draft: Draft, event: Event | None = None) -> None:
    # Also for a Soldier that comes from a correction or a position.
    for soldier in core.of_type(draft, SOLDIER):
        draft.mark(soldier.id, **{EXPOSED: 1, core.COVER: 1})


@mission.on(Downed, source=STAND_IN, when=lambda world, downed: world.figures[downed.figure].type == SOLDIER)
def _a_soldier_falls(draft: Draft, downed: Downed) -> None:
    draft.update(downed.figure, at=None, gone=DEAD, marks={})
    draft.emit(Noted("Remove its token.", STAND_IN))


# The Engineer


class _AtTheEngineer(Task):
    source = PRINTED

    def zones(self, world: World) -> tuple[str, ...]:
        return engineer.footprint if (engineer := world.standing(ENGINEER)) else ()


@mission.action
class Subdue(_AtTheEngineer):
    """Subdue the Engineer as an Order in his zone. From then on he triggers no alarm, and cannot be moved."""

    name, does = "subdue", "subdues the Engineer"
    report = "An Operative in the Engineer's zone subdues him (an Order)"

    def unavailable(self, world: World, figure: Figure) -> str | None:
        return "he is already subdued" if world[SUBDUED] else None

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(SUBDUED, True)
        if draft.is_quick:
            draft.emit(Noted("The Engineer is subdued: he triggers no alarm, and cannot be moved.", PRINTED))
        _update_engineer(draft)


@mission.action
class Interrogate(_AtTheEngineer):
    """Once a round, interrogate the subdued Engineer as an Order in his zone: 2 Investigate tokens go on the Escalation
    Track, and one of the three Objective tokens is removed. With the last, it is complete, and he leaves the board."""

    name, does = "interrogate", "interrogates the Engineer"
    report = "An Operative in the Engineer's zone interrogates him (an Order, once a round)"

    def may_be_reported(self, world: World, figure: Figure) -> bool:
        return not world[INTERROGATED] and super().may_be_reported(world, figure)

    def unavailable(self, world: World, figure: Figure) -> str | None:
        return None if world[SUBDUED] else "he must be subdued first"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return "he has already been interrogated this round" if world[INTERROGATED] else None

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(INTERROGATED, True)
        draft.set(OBJECTIVE, draft[OBJECTIVE][1:])
        draft.emit(Noted(f"Remove an Objective token, which leaves {len(draft[OBJECTIVE]) or 'none'}.", PRINTED))
        why = f"Put {TOKENS_PER_INTERROGATION} Investigate tokens on the Escalation Track"
        draft.then(escalate, TOKENS_PER_INTERROGATION, why, PRINTED)
        _check_the_objective(draft)


@mission.at(TURN_END, source=PRINTED)
def _reset_interrogation(draft: Draft) -> None:
    draft.set(INTERROGATED, False)


mission.note("Once subdued he is no longer an enemy: he calls for no Stealth check, and tells nobody.", RULING)


@mission.on(Corrected, source=RULING)
@mission.at(core.MOVEMENT, source=RULING)
@mission.at(core.ACTIVATION, source=RULING)
def _update_engineer(draft: Draft, event: Event | None = None) -> None:
    if engineer := draft.standing(ENGINEER):
        draft.update(ENGINEER, side=NEUTRAL if draft[SUBDUED] else XETHAN)
        draft.mark(ENGINEER, **{core.STAYS: 1, core.AWARE: 0 if draft[SUBDUED] else engineer.mark(core.AWARE)})


@mission.on(Corrected, source=PRINTED)
def _check_the_objective(draft: Draft, event: Event | None = None) -> None:
    if draft[SUBDUED] and not draft[OBJECTIVE]:
        achieve(draft, "The interrogation is complete. Take the Engineer off the board.")
        if draft.standing(ENGINEER):
            draft.update(ENGINEER, at=None, gone=EXITED, marks={})


@mission.on(AlarmTriggered, source=PRINTED, when=lambda world, _: world.standing(ENGINEER) and not world[SUBDUED])
def the_engineer_escapes(draft: Draft, alarm: AlarmTriggered) -> None:
    """Until he is subdued, an alarm of the Covert team's sends the Engineer off the board, and loses the mission."""
    harm.leave(draft, ENGINEER)
    draft.finish(XETHAN, "The alarm was triggered before the Engineer was subdued.")


@mission.on(Killed, source=RULING, when=lambda world, killed: killed.figure == ENGINEER and not world[core.ACHIEVED])
def the_engineer_dies(draft: Draft, killed: Killed) -> None:
    """It also fails if he is killed. Any alarm counts as the Covert team's, since the Assault team's is already on."""
    draft.finish(XETHAN, "The Engineer is dead, with the interrogation unfinished.")


# Until the alarm


mission.note(
    "Until the alarm, enemies are aware of the Assault team, which makes no Stealth checks, and not of the Covert "
    "team. Their Target Zone is the nearest of the Assault team. A Threat card's top half is resolved if the On-Point "
    "Operative is Covert, and its bottom half if not. The Escalation step adds no Elite Patrol to the pool.",
    PRINTED,
)


@mission.instead(Investigating, source=PRINTED)
def nothing_is_investigated(draft: Draft, investigating: Investigating) -> bool:
    """Until the alarm, every Investigate token goes straight to the Escalation Track."""
    return not draft[ALARM] and straight_to_the_track(draft)


@mission.forbid(core.INVESTIGATING, source=PRINTED)
def _no_token_stays_out(world: World, nobody: Figure, target: str) -> str | None:
    return None if world[ALARM] else "it goes straight to the Escalation Track"


@mission.reminder
def _whom_they_know_of(world: World, enemies: Sequence[Figure], step: str) -> str | None:
    if world[ALARM] or enemies[0].type == core.TECHNICIAN:
        return None
    covert = " Until the alarm, an enemy attacks the Covert team only if it is aware of it."
    return "The Soldiers count as Operatives of the Assault team." + covert * (step == core.ACTIVATION)


@mission.on(Corrected, source=PRINTED, when=lambda world, _: world[core.INVESTIGATE] and not world[ALARM])
def _escalate_reported_tokens(draft: Draft, corrected: Corrected) -> None:
    sweep_to_the_track(draft)


@mission.forbid(SPAWN_EVENT, source=PRINTED)
def patrols_have_no_spawn_events(world: World, blip: Figure, target: str) -> str | None:
    """Until the alarm, Patrols and Elite Patrols resolve no Spawn Events. Other blips do."""
    return "the Covert team has not triggered the alarm" if blip.type in core.PATROLS and not world[ALARM] else None


mission.note(
    "An enemy that spawns in sight of the Assault team gains a Surprise token only if it also sees the Covert team.",
    PRINTED,
)
