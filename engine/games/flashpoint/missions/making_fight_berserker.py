"""Mission 16b: hold the centre of the laboratory for ten rounds, and keep the upload running."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Tokens
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.alarm import has_reserves
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, XETHAN
from opfor.engine.games.flashpoint.rules.objectives import place_tokens
from opfor.engine.games.flashpoint.rules.real_table import told_apart
from opfor.engine.games.flashpoint.rules.spawning import place_enemy
from opfor.engine.games.flashpoint.rules.special import barrels, extinction, turrets
from opfor.engine.tactics.picking import pick_by_die
from opfor.engine.tactics.reports import is_so, yes_or_no

mission = Rules() + extinction.rules + turrets.rules + barrels.rules

WAITING = mission.track(Tokens("waiting", label='Upload token, "?" side', mark="?"))
UPLOADED = mission.track(Tokens("uploaded", label='Upload token, "!" side', mark="!"))
TUBES = mission.track(Tokens("tubes", label='"X" token', mark="X"))


@mission.at(SET_UP, source=PRINTED)
def set_out_the_tokens(draft: Draft) -> None:
    place_tokens(draft, WAITING, "centre")
    place_tokens(draft, TUBES, "tubes")


@mission.action
class Upload(Task):
    """In every round but the first, an Operative at the token must maintain the upload as an Order."""

    name, source, place, does = "upload", PRINTED, "centre", "maintains the upload"
    report = 'An Operative at the "?" token maintains the upload (an Order, needed in every round)'

    def unavailable(self, world: World, figure: Figure) -> str | None:
        if world[UPLOADED]:
            return "it is done for this round"
        return "the first round needs none" if world.turn == 1 else None

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(WAITING, ())
        draft.set(UPLOADED, draft.place("centre"))
        draft.emit(Noted('Flip the token to its "!" side.', PRINTED))


@mission.on(extinction.StealthDrawn, source=PRINTED)
def a_berserker_erupts(draft: Draft, drawn: extinction.StealthDrawn) -> None:
    """A Threat Event with the Stealth icon turns a random "X" into a Berserker. With none in the Reserves, a new event
    is drawn."""
    if draft[TUBES] and has_reserves(draft, "berserker"):
        zones = told_apart(draft, draft[TUBES], '"X"')
        (index,) = pick_by_die(draft, "the tube that bursts", zones)
        draft.take(TUBES, draft[TUBES][index])
        zone = zones[index]
        draft.emit(Noted(f'A Berserker erupts from the tube at {zone}. Remove its "X".', PRINTED))
        place_enemy(draft, "berserker", "that token's zone" if draft.is_quick else zone)
    else:
        why, source = ("No Berserker is in the Reserves", PRINTED) if draft[TUBES] else ('No "X" is left', RULING)
        draft.emit(Noted(f"{why}, so a new Threat Event is drawn.", source))
        draft.then(extinction.draw_threat_event)


mission.note(
    "As each Operative Phase starts, each Turret attacks the nearest Operative in its range and sight, or else gains "
    "an Overwatch token.",
    PRINTED,
)
mission.note('With no "X" left, a new event is drawn too. A Turret does not count as an enemy in the centre.', RULING)


@mission.at(TURN_END, source=PRINTED)
def the_upload_is_checked(draft: Draft) -> None:
    """The mission fails if a round ends with the upload not maintained, or with an enemy in the centre of tile EX D."""
    centre = draft.place("centre")
    forgotten = "No upload is reported for this round. Did an Operative maintain it?"
    if draft.turn > 1 and not draft[UPLOADED] and not is_so(draft, "upload", forgotten, lambda: False):
        draft.finish(XETHAN, f"Nobody maintained the upload in round {draft.turn}.")
    enemies = [enemy for enemy in draft.on_board(XETHAN) if enemy.type != core.TURRET]
    if draft.is_quick and enemies and yes_or_no(draft, "centre", "Is an enemy in the centre zone of tile EX D?"):
        draft.finish(XETHAN, "An enemy has shut the upload down.")
    if intruder := next((enemy for enemy in enemies if enemy.at in centre), None):
        draft.finish(XETHAN, f"{draft.who(intruder)} has shut the upload down.")
    if extinction.is_last_round(draft) and core.operatives(draft):
        draft.finish(OPERATIVES, "All the data is uploaded.")
    if draft[UPLOADED]:
        draft.emit(Noted('Flip the upload token back to its "?" side.', PRINTED))
    draft.set(UPLOADED, ())
    draft.set(WAITING, centre)
