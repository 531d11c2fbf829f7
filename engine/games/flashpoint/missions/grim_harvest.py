"""Mission 15b: free the captives before they are turned into Berserkers, and take the data."""

from collections.abc import Iterable

from opfor.engine.core import D6, PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Acted, Corrected, DoorOpened, Event, Killed, Noted, Placed
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Flag, Tokens
from opfor.engine.games.flashpoint.rules import core, moving, roster
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.alarm import has_reserves, trigger_alarm
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, PRISONERS, XETHAN
from opfor.engine.games.flashpoint.rules.objectives import achieve, carriers, note_retrieval_ruling, place_tokens
from opfor.engine.games.flashpoint.rules.phases.enemies import resolve_shoves
from opfor.engine.games.flashpoint.rules.real_table import at, told_apart
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spawning import Pulled, place_enemy
from opfor.engine.games.flashpoint.rules.special import civilians
from opfor.engine.games.flashpoint.rules.stealth import STEALTH_CHECK, check_sight
from opfor.engine.games.flashpoint.rules.threat import resolve_threat_card
from opfor.engine.tactics import harm
from opfor.engine.tactics.picking import pick_by_die
from opfor.maps.no_board import ANYWHERE

mission = Rules() + civilians.rules

CAPTIVES = mission.track(Tokens("captives", label='"X" token', mark="X"))
FREED = mission.track(Tokens("freed", label="Freed captive", mark="x"))
"""The zones of the freed captives, in the order that they were freed."""
DATA = mission.track(Tokens("data", label='"?" token', mark="?"))
RETRIEVED = mission.track(Flag("retrieved", label="Data retrieved"))
RESCUED = mission.track(Flag("rescued", label="Prisoners rescued"))
LED = mission.track(Flag("led", label="Prisoners moved this round"))
GREEN_BLIP = "green_blip"
PRISONERS_PACE, SUCCEEDS_ON = 3, 7


@mission.at(SET_UP, source=PRINTED)
def set_out_the_tokens(draft: Draft) -> None:
    for tokens in (CAPTIVES, DATA):
        place_tokens(draft, tokens, tokens.name)


# The captives


@mission.action
class Free(Task):
    """Free the captive at an "X" as an Order. The first one triggers the alarm. Once none is left to free, the Special
    Patrol Blip takes the place of all their tokens, where the last was freed."""

    name, source, does, place = "free", PRINTED, "frees a captive", CAPTIVES
    report = 'An Operative at an "X" frees its captive (an Order)'

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.take(CAPTIVES, figure.location)
        draft.append(FREED, figure.location)
        if draft[CAPTIVES]:
            draft.emit(Noted(f'Turn the "X"{at(draft, figure.at)} over, to show that its captive is free.', RULING))
        trigger_alarm(draft, "A captive is free.")
        draft.then(_gather_prisoners)


@mission.on(Corrected, source=PRINTED, when=lambda world, _: world[FREED])
def _gather_prisoners(draft: Draft, event: Event | None = None) -> None:
    if draft[CAPTIVES] or not (freed := draft[FREED]):
        return
    draft.set(FREED, ())
    if not core.of_type(draft, PRISONERS):
        draft.emit(Noted('The prisoners gather. Remove every "X": the Special Patrol Blip stands for them.', PRINTED))
        roster.add(draft, PRISONERS, ANYWHERE if draft.is_quick else freed[-1], id=PRISONERS, name="Prisoners")
        if draft.is_quick:
            text = (
                "Place it where the last captive was freed. Once a round, for free, move it up to 3 zones, into none "
                "with an enemy who is not stunned. It fails every Stealth check, and any damage kills it."
            )
            draft.emit(Noted(text, PRINTED))


def prisoners_reach(world: World, most: int = PRISONERS_PACE) -> list[str]:
    """The zones that the prisoners can be moved to."""
    barred = world.closed | moving.uncut_fences(world)
    held = {zone for enemy in world.on_board(XETHAN) if core.STUN not in enemy.marks for zone in enemy.footprint}
    found = dict.fromkeys((prisoners.location for prisoners in core.of_type(world, PRISONERS)[:1]), 0)
    for zone in (queue := list(found)):
        for beyond, border in moving.ways(world, zone).items() if found[zone] < most else ():
            if beyond not in found and beyond not in held and border not in barred:
                found[beyond] = found[zone] + 1
                queue.append(beyond)
    return [zone for zone, steps in found.items() if steps and zone not in core.marked(world, "towers")]


@mission.action
class Lead(Task):
    """Once a round, for free, move the gathered prisoners up to 3 zones, entering none with an enemy who is not
    stunned. They fail every Stealth check, and any damage kills them."""

    name, source, aim, token, does = "lead", PRINTED, "square", "", "moves the prisoners there, from anywhere"

    def zones(self, world: World) -> tuple[str, ...]:
        return tuple(world.board.graph)

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return prisoners_reach(world)

    def unavailable(self, world: World, figure: Figure) -> str | None:
        if core.of_type(world, PRISONERS):
            return None
        return "not every captive is free yet" if world[CAPTIVES] else "no prisoners are on the board"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if world[LED]:
            return "the prisoners have already moved this round"
        if target in prisoners_reach(world):
            return None
        return f"the prisoners have no clear way of 1 to {PRISONERS_PACE} zones that ends at {target}"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"moves the prisoners to {target}"

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(LED, True)
        draft.update(core.of_type(draft, PRISONERS)[0].id, at=target)
        draft.emit(Pulled(f"The prisoners are now at {target}."))


mission.note(
    "Any Operative may move the prisoners, from anywhere. They open no doors, climb no fences and stop in no tower.",
    RULING,
)


@mission.at(TURN_END, source=PRINTED)
def _reset_prisoners_move(draft: Draft) -> None:
    draft.set(LED, False)


@mission.on(
    Pulled, Placed, Corrected, source=RULING, when=lambda world, _: core.of_type(world, PRISONERS, "extraction")
)
def the_prisoners_escape(draft: Draft, event: Event) -> None:
    """The prisoners leave the map as they reach the Extraction Point, which must be before the last Operative does."""
    for prisoners in core.of_type(draft, PRISONERS, "extraction"):
        harm.leave(draft, prisoners.id)
        draft.set(RESCUED, True)
    _check_the_objective(draft)


@mission.on(Killed, source=RULING, when=lambda world, killed: world.figures[killed.figure].type == PRISONERS)
def nobody_is_left_to_rescue(draft: Draft, event: Event | None = None) -> None:
    """The mission fails as soon as no captive or prisoner is left to rescue."""
    if not draft[RESCUED] and not (draft[CAPTIVES] or draft[FREED] or core.of_type(draft, PRISONERS)):
        draft.finish(XETHAN, "No prisoner is left alive to rescue.")


# The experiments


@mission.at(TURN_END, source=PRINTED)
def ongoing_experimentation(draft: Draft) -> None:
    """While a Technician lives on tile EX D, each round ends with a d6 plus the round's number. On 7 or more a random
    "X" becomes a Berserker; failing that an Awakened; and with neither in the Reserves, a Threat card is resolved. A
    figure that no Operative can see is placed with a Green Blip."""
    if not (draft[CAPTIVES] and core.of_type(draft, core.TECHNICIAN, "laboratory")):
        return
    need = f"with {draft.turn} added for the round, {SUCCEEDS_ON} or more turns a captive"
    face = draft.roll(D6, "the experiments", detail=need)
    succeeds = face + draft.turn >= SUCCEEDS_ON
    verdict = "a captive is turned" if succeeds else "nothing happens"
    draft.emit(Noted(f"The experiments: rolled {face}, plus {draft.turn} for the round, so {verdict}.", PRINTED))
    if succeeds:
        for step in (_turn_a_captive, resolve_shoves, _gather_prisoners, nobody_is_left_to_rescue):
            draft.then(step)


mission.note('A freed captive is safe from the experiments. An "X" is lost even if no figure is left for it.', RULING)
mission.note("The Technicians on tile EX D work until they are killed, so they stay after the alarm.", RULING)


def _turn_a_captive(draft: Draft) -> None:
    if not (captives := draft[CAPTIVES]):
        return
    zones = told_apart(draft, captives, 'unfreed "X"')
    (index,) = pick_by_die(draft, "the captive who is turned", zones)
    draft.take(CAPTIVES, captives[index])
    zone = "that token's zone" if draft.is_quick else zones[index]
    draft.emit(Noted(f"Remove {zones[index]}." if draft.is_quick else f'Remove the "X" at {zone}.', PRINTED))
    if not (kind := next((kind for kind in ("berserker", "awakened") if has_reserves(draft, kind)), None)):
        draft.emit(Noted("The Reserves have no Berserker and no Awakened, so a Threat card is resolved.", PRINTED))
        draft.then(resolve_threat_card)
        return
    figure = place_enemy(draft, kind, zone)
    if draft.is_quick:
        draft.emit(Noted("If no Operative can see it, place a Green Blip with it.", PRINTED))
    elif not any(Sight(draft).sees(operative, figure) for operative in core.operatives(draft)):
        draft.mark(figure.id, **{GREEN_BLIP: 1, core.GUARD: int(not draft[core.ALARM])})
        draft.emit(Noted("No Operative can see it, so place a Green Blip with it.", PRINTED))


def _green_blips_seen_by(world: World, operatives: list[Figure]) -> list[Figure]:
    """The enemies with a Green Blip that any of `operatives` can see."""
    hidden = (enemy for enemy in world.on_board(XETHAN) if GREEN_BLIP in enemy.marks)
    return [enemy for enemy in hidden if any(Sight(world).sees(operative, enemy) for operative in operatives)]


@mission.forbid(STEALTH_CHECK, source=RULING)
def _the_blip_comes_off_first(world: World, figure: Figure, target: str) -> str | None:
    # As with any spawn, whether it is surprised must be settled before a failed check can make it aware.
    spawning = figure.side == OPERATIVES and _green_blips_seen_by(world, [figure])
    return "a Green Blip in its sight has yet to come off" if spawning else None


@mission.on(
    Acted,
    Pulled,
    DoorOpened,
    Corrected,
    source=RULING,
    when=lambda world, _: _green_blips_seen_by(world, core.operatives(world)),
)
def the_green_blip_comes_off(draft: Draft, event: Event) -> None:
    """A figure with a Green Blip is a guard. When an Operative first sees it the blip comes off, and it gains a
    Surprise token unless it was aware."""
    for enemy in _green_blips_seen_by(draft, core.operatives(draft)):
        surprised = not core.is_aware(draft, enemy)
        draft.mark(enemy.id, **{GREEN_BLIP: 0, core.SURPRISE: int(surprised)})
        draft.set(core.INTERRUPTED, True)
        token = ", and give it a Surprise token" * surprised
        draft.emit(Noted(f"{draft.who(enemy)} is in sight: remove its Green Blip{token}.", RULING))
    draft.then(check_sight)


# The data


@mission.action
class Retrieve(Task):
    """Retrieve the data with a Sabotage action (TN 8) at the "?" token, which goes on that Operative's dashboard."""

    name, source, tn, does, place = "data", PRINTED, 8, "goes for the data", DATA
    report, is_personal = 'An Operative at the "?" token retrieves the data (Sabotage, TN 8)', True

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.take(DATA, figure.location)
        draft.mark(figure.id, **{DATA.name: 1})
        draft.emit(Noted(f'The data is retrieved. Put the "?" token on the dashboard of {draft.who(figure)}.', PRINTED))
        _check_the_objective(draft)


note_retrieval_ruling(mission, "The data")


@mission.on(Corrected, source=PRINTED)
@mission.at(core.OPERATIVE_PHASE, source=PRINTED)
def _check_the_objective(draft: Draft, event: Event | None = None) -> None:
    if carriers(draft, DATA):
        draft.set(RETRIEVED, True)
    if draft[RETRIEVED] and draft[RESCUED]:
        achieve(draft, "The data is retrieved, and the prisoners are safe.")
