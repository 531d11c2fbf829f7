"""Mission 13: unlock the Security Room for one round, and take the "?" from among the Berserkers' tubes."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Mode, Rules, World
from opfor.engine.core.events import Corrected, DoorOpened, Event, Noted
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Flag, Tokens
from opfor.engine.games.flashpoint.rules import core, objectives
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.alarm import has_reserves, trigger_alarm
from opfor.engine.games.flashpoint.rules.checks import sabotage
from opfor.engine.games.flashpoint.rules.core import ACHIEVED, OPERATIVE_PHASE, XETHAN
from opfor.engine.games.flashpoint.rules.damage import hurt
from opfor.engine.games.flashpoint.rules.moving import UNLOCKED
from opfor.engine.games.flashpoint.rules.spawning import place_enemy
from opfor.engine.tactics.reports import yes_or_no

mission = Rules()

TERMINAL = mission.track(Tokens("terminal", label='"!" token', mark="!"))
OBJECTIVE = mission.track(Tokens("objective", label='"?" token', mark="?"))
TUBES = mission.track(Tokens("tubes", label='"X" token', mark="X"))
BREACHED = mission.track(Flag("breached", label="Security Room opened"))
_ON_A_TIMER = Flag("door-on-a-timer")
"""In quick play, True in the round in which the Security Room's door is unlocked."""

objectives.add_pick_up_action(mission, OBJECTIVE, "take", 'the "?" token')
objectives.note_retrieval_ruling(mission, 'The "?" token')


def security_doors(world: World) -> list[str]:
    return core.security_doors(world, "security-room")


@mission.at(SET_UP, source=PRINTED)
def set_out_the_tokens(draft: Draft) -> None:
    for tokens in (TERMINAL, OBJECTIVE, TUBES):
        objectives.place_tokens(draft, tokens, tokens.name)
    draft.emit(Noted("Put the Berserker card beside the board, but not in the Display.", PRINTED))


@mission.forbid("bypass", source=PRINTED)
def only_the_terminal_unlocks_the_room(world: World, figure: Figure, door: str) -> str | None:
    return 'only the "!" token unlocks it' if door in security_doors(world) else None


@mission.action
class Unlock(Task):
    """A Sabotage action at the "!" token, which can be done only once, unlocks the Security Room's door. Unless it is
    opened in that round, it locks again for good."""

    name, source, does, place = "unlock", PRINTED, 'sabotages the "!" token', TERMINAL
    report = 'An Operative sabotages the "!" token, which unlocks the Security Room for this round only'

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        if not draft.is_quick and (tn := draft.setting("terminal_tn")) and not sabotage(draft, figure.id, tn):
            return
        draft.set(TERMINAL, ())
        draft.set(_ON_A_TIMER, True) if draft.is_quick else draft.append(UNLOCKED, *security_doors(draft))
        draft.emit(Noted("The Security Room's door is unlocked until the end of this round.", PRINTED))


mission.note("The book gives that Sabotage no TN and no chance of failing, so it needs no check.", RULING)


@mission.on(DoorOpened, source=PRINTED, when=lambda world, opened: opened.door in security_doors(world))
def the_room_is_breached(draft: Draft, opened: DoorOpened) -> None:
    draft.set(BREACHED, True)


def _ask_about_the_door(draft: Draft) -> None:
    if draft[_ON_A_TIMER]:
        opened = draft[ACHIEVED] or yes_or_no(draft, "breached", "Has the Security Room been opened?", usually=True)
        draft.set(BREACHED, opened)
        draft.set(_ON_A_TIMER, False)
        if not opened:
            draft.emit(Noted("Its door has locked for good. Unless you can teleport in, concede.", PRINTED))


@mission.at(TURN_END, source=RULING, quick=_ask_about_the_door)
def the_door_locks_again(draft: Draft) -> None:
    """Once the door locks again the mission is lost on screen. At the table it goes on, in case you can teleport."""
    unlocked = set(security_doors(draft)) & set(draft[UNLOCKED])
    if draft[BREACHED] or not unlocked:
        return
    draft.set(UNLOCKED, tuple(door for door in draft[UNLOCKED] if door not in unlocked))
    draft.emit(Noted("The Security Room's door was not opened, and has locked for good.", PRINTED))
    if draft.setup.mode is Mode.SCREEN:
        draft.finish(XETHAN, "The Security Room has locked again, with the objective beyond it.")


def _is_first_taken(world: World, event: Event) -> bool:
    return not world[ACHIEVED] and bool(objectives.carriers(world, OBJECTIVE))


@mission.on(objectives.PickedUp, Corrected, source=PRINTED, when=_is_first_taken)
def the_berserkers_wake(draft: Draft, event: Event) -> None:
    """Picking up the "?" token triggers the alarm, and puts a Berserker with 1 damage at each "X". They act at
    initiative 0, and are left out of spawn draws."""
    objectives.achieve(draft, 'The "?" token is retrieved.')
    trigger_alarm(draft, "Its removal is noticed.")
    if draft[TUBES]:
        text = 'Remove each "X". The Berserker card goes first in the Display, but is not spawned from.'
        draft.emit(Noted(text, PRINTED))
    for zone in draft[TUBES]:
        if has_reserves(draft, "berserker"):
            draft.then(hurt, place_enemy(draft, "berserker", zone).id, 1, "breaking out")
        else:
            draft.emit(Noted(f"No Berserker is left in the Reserves for {zone}.", RULING))
    draft.set(TUBES, ())


@mission.at(OPERATIVE_PHASE, source=PRINTED)
def _achieve_if_already_carried(draft: Draft) -> None:
    if objectives.carriers(draft, OBJECTIVE):
        objectives.achieve(draft, 'The "?" token is retrieved.')


mission.note("A win brings HQ Level IV: add the expansion's Gear and Special Op cards to their decks.", PRINTED)
