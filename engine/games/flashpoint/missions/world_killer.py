"""Mission 19: the World Killer queues attacks while it sleeps, and lets them all go when it wakes."""

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Mode, Option, Rules, World, later
from opfor.engine.core.events import Acted, Corrected, DoorOpened, Event, Killed, Noted, Placed
from opfor.engine.core.rules import SET_UP, TURN_END, TURN_START
from opfor.engine.core.trackers import PHASE, Counter, Flag, Names, Tokens
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import TOKENS, Task, exhaust, tokens_left
from opfor.engine.games.flashpoint.rules.alarm import AlarmTriggered, escalate
from opfor.engine.games.flashpoint.rules.core import CRIPPLE, OPERATIVES, VULNERABLE, XETHAN
from opfor.engine.games.flashpoint.rules.objectives import PickedUp, add_pick_up_action, carriers, place_tokens
from opfor.engine.games.flashpoint.rules.phases.enemies import BUSY, OrderEnded
from opfor.engine.games.flashpoint.rules.real_table import at, leave_to_the_player
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spawning import Pulled
from opfor.engine.games.flashpoint.rules.special import sealing
from opfor.engine.games.flashpoint.rules.special.overlords import (
    act_on_a_card,
    draw_by_hand,
    resolve_by_hand,
    use_ability,
)
from opfor.engine.games.flashpoint.rules.stealth import STEALTH_CHECK
from opfor.engine.games.flashpoint.rules.threat import ICONS, draw_icon, reads_own_icons
from opfor.engine.tactics import effects, positions, real_cards

mission = Rules() + sealing.rules

WORLD_KILLER = "world-killer"
ACTIVE = mission.track(Flag("active", label="World Killer active"))
QUEUE = mission.track(Names("queue", label="Focus tokens, by row", among=lambda _: list(ICONS)))
RISEN = mission.track(Flag("risen", label="Focus tokens spent"))
_ROSE_IN = Counter("rose-in")
"""The round of the World Killer's first active Enemy Phase, in which it draws no cards."""
_QUEUED_BY_HAND = Flag("queued-by-hand")
"""True in quick play once the player has queued Focus tokens whose icons OpFor was not told."""
OVERRIDDEN = mission.track(Flag("overridden", label="Resilient 5 this round"))
RECOVERED = mission.track(Flag("recovered", label="Objective recovered"))
OBJECTIVE = mission.track(Tokens("objective", label="Objective token", mark="?"))
SCANNERS = {
    condition: mission.track(Tokens(f"{condition}-scanner", label=f"{condition.title()} Scanner", mark=mark))
    for condition, mark in ((CRIPPLE, "Sc"), (VULNERABLE, "Sv"))
}
FREE_ROUNDS, ATTACKS, OVERRIDDEN_RESILIENT = 2, 2, 5

add_pick_up_action(mission, OBJECTIVE, "take", "the Objective token")
_GEAR_AND_DOORS = (
    "Draw double the usual Gear cards to choose from; the limit is still four each. Breach Tactics cannot open or make "
    "a door to the hangar."
)
mission.note(_GEAR_AND_DOORS, PRINTED)
leave_to_the_player(mission, _GEAR_AND_DOORS)


mission.note(
    "The World Killer covers four zones. It attacks from whichever suits it, can be targeted in any, and moves by the "
    "shortest path.",
    PRINTED,
)


def world_killer(world: World) -> Figure | None:
    return next(iter(core.of_type(world, WORLD_KILLER)), None)


def _technician_count(world: World) -> int:
    return len(core.of_type(world, core.TECHNICIAN))


@mission.at(SET_UP, source=PRINTED)
def time_lost_in_mission_18(draft: Draft) -> None:
    """For each round past the second that Mission 18 took, a token starts on the Escalation Track, and each Operative
    starts with an Action token exhausted."""
    draft.emit(Noted("Set out the World Killer's dashboard beside the Escalation Track.", PRINTED))
    for tokens in (OBJECTIVE, *SCANNERS.values()):
        place_tokens(draft, tokens, tokens.name)
    if late := max(0, draft.setting("mission_18_rounds") - FREE_ROUNDS):
        draft.emit(Noted(f"Each Operative exhausts {late} Action token{'s' * (late > 1)}.", PRINTED))
        for operative in draft.in_play(OPERATIVES) if draft.setup.mode is Mode.SCREEN else ():
            for _ in range(late):
                draft.then(_exhaust_a_token, operative.id)
        draft.then(escalate, late, f"Mission 18 ran long, so put {late} on the Escalation Track", PRINTED)


def _exhaust_a_token(draft: Draft, operative_id: str) -> None:
    """Exhaust a token of the player's choice. The last Movement token is spared if possible, to enter the map."""
    operative = draft.figures[operative_id]
    spare = {token: tokens_left(draft, operative, token) - (token == TOKENS[0]) for token in TOKENS}
    options = [Option(token, label=f"{token.title()} token") for token in TOKENS[1:] + TOKENS[:1] if spare[token] > 0]
    if len(options) > 1:
        prompt = f"Which token does {operative.name} exhaust?"
        options = [draft.ask(Choose(f"exhaust:{operative_id}", OPERATIVES, prompt, options, default=options[0]))]
    exhaust(draft, operative_id, options[0].do if options else TOKENS[0])


# Asleep


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def assembling_armageddon(draft: Draft) -> None:
    """There is no Threat step. While the World Killer is inactive, each Technician draws a Threat card as the Enemy
    Phase starts, and a Focus token for its icon is queued above the dashboard. If the Reserves lack that token, take
    it from an Operative or from anywhere else. Technicians stay after the alarm."""
    count = 0 if draft[ACTIVE] else _technician_count(draft)
    if count and reads_own_icons(draft):
        draft.set(_QUEUED_BY_HAND, True)
        text = (
            f"Draw and discard {count} Threat card{'s' * (count > 1)}, one for each Technician. For each, add a Focus "
            "token with its Overlord icon to the right of the row above the World Killer's dashboard."
        )
        draft.emit(Noted(text, PRINTED))
        return
    for _ in range(count):
        draft.then(_queue_an_attack)


def _queue_an_attack(draft: Draft) -> None:
    draft.append(QUEUE, icon := str(draw_icon(draft, "a Technician")))
    draft.emit(Noted(f"A Technician queues an attack: a Focus token for the {ICONS[icon]}.", PRINTED))


def _is_disturbed(world: World, event: Event | None = None) -> bool:
    sleeper = world_killer(world)
    if world[ACTIVE] or sleeper is None:
        return False
    if world.is_quick:
        return world[core.ALARM]
    sight = Sight(world)
    return bool(world[core.ALARM] or any(sight.sees(sleeper, op) for op in core.operatives(world)))


@mission.report("wake", "The World Killer has an Operative in its sight", when=lambda world: not world[ACTIVE])
@mission.on(Acted, DoorOpened, Placed, Pulled, Corrected, AlarmTriggered, source=PRINTED, when=_is_disturbed)
def the_world_killer_rises(draft: Draft, event: Event | None = None) -> None:
    """The World Killer becomes active when it sees an Operative, or on the alarm. Then, and as each later round starts,
    a Threat card picks a Defense ability that lasts for the round."""
    if not draft[ACTIVE] and (sleeper := world_killer(draft)):
        draft.set(ACTIVE, True)
        draft.set(core.INTERRUPTED, True)
        draft.mark(sleeper.id, **{core.AWARE: int(not draft[core.ALARM])})
        draft.emit(Noted("The World Killer becomes active.", PRINTED))
        if draft.turn:
            draft.then(_draw_a_defense)
            draft.then(_rise_in_this_phase)


@mission.forbid(STEALTH_CHECK, source=RULING)
def no_stealth_against_the_world_killer(world: World, figure: Figure, watcher: str) -> str | None:
    """Its sight alone wakes it, so no Stealth check is made against it."""
    wakes = watcher in world.figures and world.figures[watcher].type == WORLD_KILLER
    return "the World Killer wakes whatever is rolled" if wakes else None


@mission.at(TURN_START, source=PRINTED)
def _draw_a_defense(draft: Draft) -> None:
    if draft[ACTIVE] and reads_own_icons(draft):
        text = "Draw a Threat card. The World Killer has the Defense ability with its icon until the next round starts."
        draft.emit(Noted(text, PRINTED))
    elif draft[ACTIVE] and (killer := world_killer(draft)):
        icon = str(draw_icon(draft, "the Defense column"))
        card, what = f"{WORLD_KILLER}-{icon}", f"the World Killer's Defense ability in the {ICONS[icon]}"
        real_cards.resolve(draft, card, what, later(_use_a_defense, card, killer.id), figure=killer.id)


def _use_a_defense(draft: Draft, card: str, killer_id: str) -> None:
    does = effects.describe(draft.data, card, draft.setup.info)
    text = f"The World Killer's {draft.data[f'card.{card}.name']}: {does}."
    draft.emit(Noted(text, draft.data.source(f"card.{card}.effects")))
    effects.play(draft, card, killer_id)


# Awake


@mission.at(core.THREAT, source=PRINTED)
def obliteration_of_mankind(draft: Draft) -> None:
    """In its first active Enemy Phase the hangar's door is sealed, and it makes its queued attacks from left to right.
    In each later one it draws two Threat cards, one more for each Technician, and a higher difficulty's extra card."""
    if _is_disturbed(draft):  # a position need not say that it is active
        the_world_killer_rises(draft)
    elif draft[ACTIVE] and not draft[RISEN]:
        _first_active_phase(draft)
    elif draft[ACTIVE] and draft[_ROSE_IN] != draft.turn and (killer := world_killer(draft)):
        draft.then(_lose_if_locked_out)
        cards = ATTACKS + _technician_count(draft) + draft.setting("higher_difficulty")
        if reads_own_icons(draft):
            draw_by_hand(draft, killer.id, cards, "Attack")
            return
        for _ in range(cards):
            draft.then(act_on_a_card, killer.id)


mission.note(
    "It acts in place of the Threat step. If it wakes during an Enemy Phase, it acts as soon as no other enemy is in "
    "the middle of an order. A Technician outside the sealed hangar is still on the board, and adds its card.",
    RULING,
)


@mission.on(OrderEnded, source=PRINTED, when=lambda world, _: world[ACTIVE] and not world[RISEN])
def _rise_in_this_phase(draft: Draft, event: Event | None = None) -> None:
    in_an_order = any(BUSY in enemy.marks or core.STRIDE in enemy.marks for enemy in draft.on_board(XETHAN))
    if draft[ACTIVE] and not draft[RISEN] and draft[PHASE] == XETHAN and not in_an_order:
        _first_active_phase(draft)


def _first_active_phase(draft: Draft) -> None:
    draft.set(RISEN, True)
    draft.set(_ROSE_IN, draft.turn)
    if core.marked(draft, "hangar"):
        sealing.seal_in(draft, "hangar")
        draft.then(_lose_if_locked_out)
    if draft[_QUEUED_BY_HAND] and (killer := world_killer(draft)):
        which = "each Focus token above its dashboard" + f" but the last {len(draft[QUEUE])}" * bool(draft[QUEUE])
        resolve_by_hand(
            draft, killer.id, f"From the left, discard {which}, and resolve its ability in the Attack column."
        )
    draft.then(_next_queued_attack)


def _lose_if_locked_out(draft: Draft) -> None:
    """Lose if nobody stands in the hangar. At the table, first ask if the team has a way in."""
    no, yes = Option("no", label="no: the mission fails"), Option("yes", label="yes, such as by teleporting")

    def question(world: World) -> Choose | None:
        prompt = "Nobody stands in the hangar. Can anyone get in?"
        return None if sealing.anyone_inside(world) else Choose("way-in", OPERATIVES, prompt, [yes, no], default=no)

    if not draft.is_quick and question(draft) and (not draft.setup.mode.at_table or draft.ask(question) == no):
        draft.finish(XETHAN, "The hangar is sealed, with no Operative standing inside to fight the World Killer.")


mission.note("If no Operative can reach the World Killer as the door seals, the mission fails.", PRINTED)
mission.note(
    "It also fails in any later Enemy Phase with nobody standing in the hangar. At the table, you say first whether "
    "anyone has a way in.",
    RULING,
)


def _next_queued_attack(draft: Draft) -> None:
    if draft[QUEUE] and (killer := world_killer(draft)):
        icon = draft[QUEUE][0]
        draft.set(QUEUE, draft[QUEUE][1:])
        draft.emit(Noted(f"Discard the leftmost Focus token, which is for the {ICONS[icon]}.", PRINTED))
        draft.then(use_ability, killer.id, f"{WORLD_KILLER}-{icon}")
        draft.then(_next_queued_attack)


class _Override(Task):
    source, tn = PRINTED, 8
    condition: str
    place: Tokens

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(self.place, ())
        draft.set(OVERRIDDEN, draft[OVERRIDDEN] or self.condition == VULNERABLE)
        if killer := world_killer(draft):
            draft.mark(killer.id, **{self.condition: 1})
            weaker = f" and Resilient {OVERRIDDEN_RESILIENT}" * (self.condition == VULNERABLE)
            text = f"The World Killer is {core.MARKS[self.condition]}{weaker} until the end of the round."
            draft.emit(Noted(text, PRINTED))


@mission.action
class Cripple(_Override):
    """Once a mission, Sabotage (TN 8) at one Security Scanner cripples the World Killer for the round."""

    name, condition, place, does = "cripple", CRIPPLE, SCANNERS[CRIPPLE], "overrides the World Killer's legs"
    report = "An Operative overrides the Security Scanner with the Cripple token (Sabotage, TN 8)"


@mission.action
class Expose(_Override):
    """Once a mission, Sabotage (TN 8) at the other makes it vulnerable and Resilient 5 for the round."""

    name, condition, place, does = "expose", VULNERABLE, SCANNERS[VULNERABLE], "overrides the World Killer's shielding"
    report = "An Operative overrides the Security Scanner with the Vulnerable token (Sabotage, TN 8)"


@mission.modify("resilient", "Command Override", source=PRINTED)
def _command_override(world: World, figure: Figure, attacker: Figure | None) -> int:
    overridden = figure.type == WORLD_KILLER and world[OVERRIDDEN]
    return OVERRIDDEN_RESILIENT - int(world.base(figure, "resilient")) if overridden else 0


@mission.at(TURN_END, source=PRINTED)
def _the_override_ends(draft: Draft) -> None:
    draft.set(OVERRIDDEN, False)


@mission.on(PickedUp, source=PRINTED)
def _the_token_is_recovered(draft: Draft, picked_up: PickedUp) -> None:
    draft.set(RECOVERED, True)


@mission.on(Killed, source=RULING, when=lambda world, killed: world.figures[killed.figure].type == WORLD_KILLER)
def the_world_killer_falls(draft: Draft, killed: Killed) -> None:
    """The mission is won as the World Killer dies. The token is recovered only if an Operative has picked it up. If
    nobody carries it then, you say whether anyone goes on to fetch it."""
    yes, no = Option("yes", label="yes: it is recovered"), Option("no", label="no: the campaign ends here")

    def question(world: World) -> Choose | None:
        settled = bool(carriers(world, OBJECTIVE)) or (world[RECOVERED] and not world[OBJECTIVE])
        if settled or world.setup.mode is Mode.POSITION:
            return None
        where = (
            f"still lies{at(world, world[OBJECTIVE][0], 'on the map')}" if world[OBJECTIVE] else "is carried by nobody"
        )
        return Choose("fetch", OPERATIVES, f"The Objective token {where}. Does an Operative pick it up?", [yes, no])

    answer = draft.answer_to(question)
    recovered = answer.option == yes if answer else draft[RECOVERED] or bool(carriers(draft, OBJECTIVE))
    draft.set(RECOVERED, recovered)
    token = "and the token is" if recovered else "but the token is not"
    draft.finish(OPERATIVES, f"The World Killer is dead, {token} recovered.")


# Playing on from a position

positions.keep(mission, _ROSE_IN)
