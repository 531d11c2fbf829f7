"""Mission 19: the World Killer queues attacks while it sleeps, and lets them all go when it wakes."""

from opfor.engine import effects
from opfor.engine.draft import Draft
from opfor.engine.events import Acted, Corrected, DoorOpened, Event, Killed, Noted
from opfor.engine.games.flashpoint import core, sealing
from opfor.engine.games.flashpoint.alarm import AlarmTriggered, escalate, leave_the_track_to_the_owner
from opfor.engine.games.flashpoint.core import CRIPPLE, OPERATIVES, VULNERABLE, XETHAN
from opfor.engine.games.flashpoint.deeds import TOKENS, Task, exhaust, tokens_left
from opfor.engine.games.flashpoint.objectives import carriers, lay, portable
from opfor.engine.games.flashpoint.overlords import act_on_a_card, use_ability
from opfor.engine.games.flashpoint.sight import Sight
from opfor.engine.games.flashpoint.spawning import Pulled
from opfor.engine.games.flashpoint.stealth import STEALTH_CHECK
from opfor.engine.games.flashpoint.threat import ICONS, draw_icon
from opfor.engine.questions import Choose, Option
from opfor.engine.rules import SET_UP, TURN_END, TURN_START, Rules
from opfor.engine.setups import Mode
from opfor.engine.sources import PRINTED, RULING, STAND_IN
from opfor.engine.trackers import Flag, Names, Tokens
from opfor.engine.world import Figure, World

mission = Rules() + sealing.rules

WORLD_KILLER = "world-killer"
ACTIVE = mission.track(Flag("active", label="World Killer active"))
QUEUE = mission.track(Names("queue", label="Focus tokens, by row", among=lambda _: list(ICONS)))
RISEN = mission.track(Flag("risen", label="Focus tokens spent"))
OVERRIDDEN = mission.track(Flag("overridden", label="Resilient 5 this round"))
RECOVERED = mission.track(Flag("recovered", label="Objective recovered"))
OBJECTIVE = mission.track(Tokens("objective", label="Objective token", mark="?"))
SCANNERS = {
    condition: mission.track(Tokens(f"{condition}-scanner", label=f"{condition.title()} Scanner", mark=mark))
    for condition, mark in ((CRIPPLE, "Sc"), (VULNERABLE, "Sv"))
}
GRACE, ATTACKS, OVERRIDDEN_RESILIENT = 2, 2, 5

portable(mission, OBJECTIVE, "take", "the Objective token")
mission.note(
    "Draw double the usual Gear cards to choose from; the limit is still four each. Breach Tactics cannot open or make "
    "a door to the hangar.",
    PRINTED,
)


def _technicians(world: World) -> int:
    return len(core.of_type(world, core.TECHNICIAN))


@mission.at(SET_UP, source=STAND_IN)
def the_track_is_the_owners_to_read(draft: Draft) -> None:
    """An alarm can lock the team out, so at the table the Escalation Track triggers none until you give its real
    number."""
    leave_the_track_to_the_owner(draft)


@mission.at(SET_UP, source=RULING)
def time_lost_in_mission_18(draft: Draft) -> None:
    """For each round past the second that Mission 18 took, a token starts on the Escalation Track, and each Operative
    starts with an Action token exhausted. The book's example takes the 2 off only once, and so do we."""
    for tokens in (OBJECTIVE, *SCANNERS.values()):
        lay(draft, tokens, tokens.name)
    if late := max(0, draft.setting("mission_18_rounds") - GRACE):
        draft.emit(Noted(f"Each Operative exhausts {late} Action token{'s' * (late > 1)}.", PRINTED))
        for operative in draft.in_play(OPERATIVES) if draft.setup.mode is Mode.SCREEN else ():
            for _ in range(late):
                draft.then(_exhaust_a_token, operative.id)
        draft.then(escalate, late, f"Mission 18 ran long, so put {late} on the Escalation Track", PRINTED)


def _exhaust_a_token(draft: Draft, operative_id: str) -> None:
    """The player chooses. The last Movement token is kept back if it can be, since it must enter the map."""
    operative = draft.figures[operative_id]
    spare = {token: tokens_left(draft, operative, token) - (token == TOKENS[0]) for token in TOKENS}
    options = [Option(token, label=f"{token.title()} token") for token in TOKENS[1:] + TOKENS[:1] if spare[token] > 0]
    if len(options) > 1:
        prompt = f"Which token does {operative.name} exhaust?"
        options = [
            draft.ask(lambda _: Choose(f"exhaust:{operative_id}", OPERATIVES, prompt, options, default=options[0]))
        ]
    exhaust(draft, operative_id, options[0].do if options else TOKENS[0])


# Asleep


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def assembling_armageddon(draft: Draft) -> None:
    """There is no Threat step. While the World Killer is inactive, each Technician draws a Threat card as the Enemy
    Phase starts, and its icon is queued above the dashboard. Technicians stay after the alarm."""
    if not draft[ACTIVE]:
        for _ in range(_technicians(draft)):
            draft.then(_queue_an_attack)


def _queue_an_attack(draft: Draft) -> None:
    draft.append(QUEUE, icon := str(draw_icon(draft, "a Technician")))
    draft.emit(Noted(f"A Technician queues an attack: a Focus token for the {ICONS[icon]}.", PRINTED))


def _is_disturbed(world: World, event: Event) -> bool:
    sleeper = world.standing(WORLD_KILLER)
    if world[ACTIVE] or sleeper is None:
        return False
    sight = Sight(world)
    return bool(world[core.ALARM] or any(sight.sees(sleeper, op) for op in core.operatives(world)))


@mission.on(Acted, DoorOpened, Pulled, Corrected, AlarmTriggered, source=PRINTED, when=_is_disturbed)
def the_world_killer_rises(draft: Draft, event: Event) -> None:
    """The World Killer becomes active when it sees an Operative, or on the alarm. Then, and as each later round starts,
    a Threat card picks a Defense ability that lasts for the round."""
    if not draft[ACTIVE]:
        draft.set(ACTIVE, True)
        draft.set(core.INTERRUPTED, True)
        draft.mark(WORLD_KILLER, **{core.AWARE: int(not draft[core.ALARM])})
        draft.emit(Noted("The World Killer becomes active.", PRINTED))
        if draft.turn:
            draft.then(_draw_a_defense)


@mission.forbid(STEALTH_CHECK, source=RULING)
def nobody_sneaks_past_it(world: World, figure: Figure, watcher: str) -> str | None:
    """Its sight alone wakes it, so no Stealth check is made against it."""
    return "the World Killer wakes whatever is rolled" if watcher == WORLD_KILLER else None


@mission.at(TURN_START, source=PRINTED)
def _draw_a_defense(draft: Draft) -> None:
    if draft[ACTIVE] and draft.standing(WORLD_KILLER):
        card = f"{WORLD_KILLER}-{draw_icon(draft, 'the Defense column')}"
        text = f"The World Killer's {draft.data[f'card.{card}.name']}: {effects.describe(draft.data, card)}."
        draft.emit(Noted(text, draft.data.source(f"card.{card}.effects")))
        effects.play(draft, card, WORLD_KILLER)


# Awake


@mission.at(core.THREAT, source=PRINTED)
def obliteration_of_mankind(draft: Draft) -> None:
    """In its first active Enemy Phase the hangar's door is sealed, and it makes its queued attacks from left to right.
    In each later one it draws two Threat cards, and one more for each Technician."""
    if not draft[ACTIVE]:
        return
    if draft[RISEN]:
        draft.then(_locked_out)
        for _ in range(ATTACKS + _technicians(draft) + draft.setting("higher_difficulty")):
            draft.then(act_on_a_card, WORLD_KILLER)
        return
    draft.set(RISEN, True)
    sealing.seal_in(draft, "hangar")
    draft.then(_locked_out)
    draft.then(_next_queued_attack)


def _locked_out(draft: Draft) -> None:
    """At the table, someone outside may have a way in that we know nothing of."""
    if sealing.anyone_inside(draft):
        return
    no, yes = Option("no", label="no: the mission fails"), Option("yes", label="yes, such as by teleporting")
    question = Choose("way-in", OPERATIVES, "Nobody stands in the hangar. Can anyone get in?", [yes, no], default=no)
    if draft.setup.mode is not Mode.TABLE or draft.ask(lambda _: question) == no:
        draft.finish(XETHAN, "The hangar is sealed, with no Operative standing inside to fight the World Killer.")


def _next_queued_attack(draft: Draft) -> None:
    if draft[QUEUE]:
        icon = draft[QUEUE][0]
        draft.set(QUEUE, draft[QUEUE][1:])
        draft.then(use_ability, WORLD_KILLER, f"{WORLD_KILLER}-{icon}")
        draft.then(_next_queued_attack)


mission.note(
    "It acts in place of the Threat step. If it wakes later in that phase, its queue waits for the next.", RULING
)


class _Override(Task):
    source, tn = PRINTED, 8
    condition: str

    def zones(self, world: World) -> tuple[str, ...]:
        return world[SCANNERS[self.condition]]

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(SCANNERS[self.condition], ())
        draft.set(OVERRIDDEN, draft[OVERRIDDEN] or self.condition == VULNERABLE)
        if draft.standing(WORLD_KILLER):
            draft.mark(WORLD_KILLER, **{self.condition: 1})
            draft.emit(Noted(f"The World Killer is {core.MARKS[self.condition]} until the end of the round.", PRINTED))


@mission.action
class Cripple(_Override):
    """Once a mission, Sabotage (TN 8) at one Security Scanner cripples the World Killer for the round."""

    name, condition, doing = "cripple", CRIPPLE, "overrides the World Killer's legs"


@mission.action
class Expose(_Override):
    """Once a mission, Sabotage (TN 8) at the other makes it vulnerable and Resilient 5 for the round."""

    name, condition, doing = "expose", VULNERABLE, "overrides the World Killer's shielding"


@mission.modify("resilient", "Command Override", source=PRINTED)
def _command_override(world: World, figure: Figure, attacker: Figure | None) -> int:
    overridden = figure.id == WORLD_KILLER and world[OVERRIDDEN]
    return OVERRIDDEN_RESILIENT - int(world.base(figure, "resilient")) if overridden else 0


@mission.at(TURN_END, source=PRINTED)
def _the_override_ends(draft: Draft) -> None:
    draft.set(OVERRIDDEN, False)


@mission.on(Killed, source=RULING, when=lambda _, killed: killed.figure == WORLD_KILLER)
def the_world_killer_falls(draft: Draft, killed: Killed) -> None:
    """The mission is won as the World Killer dies. The token is recovered if an Operative carries it then, or if it
    lies in the hangar. If it lies elsewhere, at the table you say whether anyone goes on to fetch it."""
    recovered = bool(carriers(draft, OBJECTIVE)) or not set(draft[OBJECTIVE]).isdisjoint(core.marked(draft, "hangar"))
    if not recovered and draft[OBJECTIVE] and draft.setup.mode is Mode.TABLE:
        # The book does not say that the mission ends at once, and the campaign hangs on it.
        yes, no = Option("yes", label="yes: it is recovered"), Option("no", label="no: the campaign ends here")
        prompt = f"The Objective token still lies at {draft[OBJECTIVE][0]}. Does an Operative go on to pick it up?"
        recovered = draft.ask(lambda _: Choose("fetch", OPERATIVES, prompt, [yes, no])) == yes
    draft.set(RECOVERED, recovered)
    draft.finish(
        OPERATIVES,
        f"The World Killer is dead, {'and the token is' if recovered else 'but the token is not'} recovered.",
    )
