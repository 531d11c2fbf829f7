"""EP Mission 1: dead guards drop the passkeys to the doors between the squad and the A-Lift."""

from collections.abc import Iterable, Sequence

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Option, Rules, World
from opfor.engine.core.dice import Draw
from opfor.engine.core.events import Corrected, Event, Exited, Killed, Noted
from opfor.engine.core.trackers import Counter, Names, Tokens
from opfor.engine.games.level7.rules import attacks, core, dashboard, doors
from opfor.engine.games.level7.rules.actions import CommandoAction
from opfor.engine.games.level7.rules.core import GUARD
from opfor.engine.games.level7.rules.downed import check_escape
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics import positions

mission = Rules()

TOKENS = {"passkey-a": "Passkey A", "passkey-b": "Passkey B", "passkey-c": "Passkey C", "blank": "the fourth token"}
DROPPED = mission.track(Tokens("passkey-tokens", label="Passkey token", mark="K"))
PLACED = mission.track(Counter("passkeys-placed", label="Passkey tokens placed", high=len(TOKENS)))
mission.track(doors.KEYS)
_TURNED, _LAST_DROP = Names("passkeys-turned"), Counter("last-drop")
FAST_GUARDS = 7
_DROP_IN_WORDS = (
    "Place a random passkey token face down where the guard stood. "
    "A commando on or next to it may pick it up for 1 adrenaline."
)
_EVENTS = {1: " Pieces that spawn guards now cost 1 less, but at least 1.", 3: f" Guards now have Speed {FAST_GUARDS}."}

mission.note("Passkey doors A, B and C go in the three passkey zones, one to a zone.", PRINTED)
mission.note("The squad shares its passkeys.", RULING)
mission.note(
    "The fourth token opens nothing. Without its passkey, such a door takes a hard Intelligence challenge.", STAND_IN
)


@mission.on(Killed, source=PRINTED, when=lambda world, killed: world.figures[killed.figure].type == GUARD)
def guards_drop_passkeys(draft: Draft, killed: Killed) -> None:
    """When a guard is killed, a single hit on a black die puts a random passkey token face down in its space. That
    happens once a round at most, or in Easy Mode any number of times."""
    had_one = draft[_LAST_DROP] == draft.turn and core.mode(draft) != core.EASY
    if had_one or draft[PLACED] >= len(TOKENS) or not killed.at:
        return
    if attacks.roll_hits(draft, "black", "the guard's passkey", "passkey") != 1:
        draft.emit(Noted("The black die shows no single hit, so the guard drops no passkey token.", PRINTED))
        return
    draft.append(DROPPED, *[killed.at] * (not draft.is_quick))
    draft.add(PLACED, 1)
    draft.set(_LAST_DROP, draft.turn)
    text = _DROP_IN_WORDS if draft.is_quick else f"Place a passkey token face down at {killed.at}."
    draft.emit(Noted(text + _EVENTS.get(draft[PLACED], ""), PRINTED))


mission.note("A double hit is not a single hit.", RULING)


class _Token(Draw):
    def read(self, text: str) -> Option:
        letter = f"passkey-{text.strip().lower()}"
        return super().read(letter if letter in TOKENS else text)


@mission.action
class Take(CommandoAction):
    """An active commando on or next to a passkey token picks it up for 1 adrenaline."""

    name, source, aim = "take", PRINTED, "square"
    does = "picks up the passkey token at {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return dict.fromkeys(world[DROPPED])

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) or (None if target in world[DROPPED] else "no token is there")

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        ground = Ground(world)
        return None if ground.adjacent(figure, ground.bits.bit[target]) else "that is not adjacent"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        left = [token for token in TOKENS if token not in (*draft[_TURNED], *draft[doors.KEYS])] or ["blank"]
        token = draft.ask(_Token("passkey token", "Turn it over. Which is it?", left, TOKENS)).args[0]
        draft.take(DROPPED, target)
        draft.append(_TURNED, token)
        draft.append(doors.KEYS, *[token] * (token != "blank"))
        blank = token == "blank"
        draft.emit(Noted(f"It is {TOKENS[token]}{', which opens nothing' * blank}.", STAND_IN if blank else None))


@mission.modify(dashboard.PRICE, "the first passkey", source=PRINTED)
def guards_come_cheaper(world: World, figure: Figure, target: Figure | None) -> int:
    """Once the first passkey token is placed, pieces that spawn guards cost 1 less, but at least 1."""
    return -int(figure.type == GUARD and world[PLACED] >= 1 and figure.stats["cost"] > 1)


@mission.modify("speed", "the third passkey", source=PRINTED)
def guards_run(world: World, figure: Figure, target: Figure | None) -> int:
    """Once the third is placed, guards have Speed 7."""
    return FAST_GUARDS - world.base(figure, "speed") if figure.type == GUARD and world[PLACED] >= 3 else 0


@mission.reminder
def _remind_of_their_speed(world: World, figures: Sequence[Figure], step: str) -> str | None:
    is_fast = world[PLACED] >= 3 and any(figure.type == GUARD for figure in figures)
    return f"Guards have Speed {FAST_GUARDS}." if is_fast else None


@mission.on(doors.Opened, source=PRINTED, when=lambda world, opened: doors.zone_of(world, opened.doorway) == "zone-3")
@mission.report(
    "zone-3", "A door in passkey zone 3 is opened", when=lambda world: not world[core.CRISIS], own_phase=True
)
def zone_three_opens(draft: Draft, opened: doors.Opened | None = None) -> None:
    """The Crisis Point comes as round 9 starts, or when a door in passkey zone 3 is opened."""
    core.trigger_crisis(draft, "a door in passkey zone 3 is open")


@mission.at(core.OVERSEER_PHASE, source=PRINTED)
def the_overseer_opens_a_room(draft: Draft) -> None:
    """From then on, each Overseer Phase starts with the overseer opening a hidden room next to the revealed map."""
    doors.overseer_opens(draft, must=True)


@mission.on(Killed, Exited, Corrected, source=PRINTED)
def the_a_lift(draft: Draft, event: Event) -> None:
    """A commando who moves onto the A-Lift exits. The commandos win once more than half have, and the overseer once
    half are dead. In Hard Mode all must exit, and one death loses."""
    check_escape(draft, everyone=core.mode(draft) == core.HARD)


# Playing on from a position

positions.keep(mission, _TURNED, positions.list_of(positions.one_of("token", lambda _: [*TOKENS, "blank"])))
positions.keep(mission, _LAST_DROP)
