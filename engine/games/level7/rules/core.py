"""The constants, trackers and small helpers that all of Level 7's rules share."""

from collections.abc import Mapping
from typing import Any

from opfor.engine.core import PRINTED, PUBLIC, YOURS, Draft, Figure, Rules, World, declare_mark
from opfor.engine.core.events import Noted
from opfor.engine.core.gate import uses_own_box
from opfor.engine.core.rules import TURN_START
from opfor.engine.core.trackers import Counter, Flag, Tokens
from opfor.engine.games.level7.rules.spec import Level7Spec

COMMANDOS, OVERSEER = "commandos", "overseer"

rules = Rules()

OVERSEER_PHASE, SPAWN_STEP, SPAWN_STEP_END = "overseer phase", "spawn step", "spawn step end"
ACTIVATE_STEP, ACTIVATE_STEP_END = "activate step", "activate step end"
"""The moments of the Overseer Phase at which a mission's hooks may run."""
STEPS = "choose", "hide", "place", "open", "wave", "spawn", "activate", "orders", "dodge"
"""The kinds of decision that the overseer makes."""
CHOOSE, HIDE, PLACE, OPEN, WAVE, SPAWN, ACTIVATE, ORDERS, DODGE = STEPS
CLONE, HYBRID, GHIN = "clone", "hybrid", "ghin"
GUARD = "guard"
EASY, HARD = "easy", "hard"

DOWNED, ADRENALINE, MOVES, DISRUPTED = "downed", "adrenaline", "moves", "disrupted"
MARKS = {DOWNED: "downed", ADRENALINE: "adrenaline", MOVES: "red move token", DISRUPTED: "disrupted"}
DIAGONAL, TRIED = map(declare_mark, ("diagonal", "tried"))
"""Marks for a commando that has used this turn's one diagonal step, and its one try at an objective."""

ENERGY = rules.track(Counter("energy", label="Energy"))
LEFT_BEHIND = Counter("left-behind")
"""This round's adrenaline of commandos who have since left the map."""
CRISIS = rules.track(Flag("crisis", label="Crisis Point"))
RUBBLE = rules.track(Tokens("rubble", label="Rubble", mark="%"))
BARRICADES = rules.track(Tokens("barricades", label="Barricade", mark="#"))
GAS = rules.track(Tokens("gas", label="Corrosive gas", mark="~"))
PERILS = rules.track(Tokens("perils", label="Peril", mark="!"))
EMI = rules.track(Tokens("emi", label="EMI", mark="e"))
VENTS = rules.track(Tokens("vents", label="Vent", mark="v"))
NESTS = rules.track(Tokens("nests", label="Clone nest", mark="n"))
MARKERS = RUBBLE, BARRICADES, GAS, PERILS, EMI, VENTS, NESTS

NOBODY = Figure("", "", OVERSEER)


def marked(world: World, place: str) -> tuple[str, ...]:
    """The squares of a place, or none if the board lacks that place."""
    return world.board.places.get(place, ())


def mode(world: World) -> str:
    return str(world.setting("difficulty"))


def squad(world: World) -> list[Figure]:
    """Every commando that began the mission."""
    return [figure for figure in world.figures.values() if figure.side == COMMANDOS]


def active(world: World) -> list[Figure]:
    """The commandos on the map that are not downed."""
    return [figure for figure in world.on_board(COMMANDOS) if DOWNED not in figure.marks]


def senior(world: World) -> Figure | None:
    return min(active(world) or world.on_board(COMMANDOS), key=lambda figure: world.base(figure, "rank"), default=None)


def breed(world: World, kind: str) -> str:
    return str(world.base(NOBODY._replace(type=kind), "breed") or "")


def of_breed(world: World, *breeds: str) -> list[Figure]:
    return [figure for figure in world.on_board() if world.base(figure, "breed") in breeds]


def is_hunted(world: World, figure: Figure) -> bool:
    """True if the commandos win by killing a figure."""
    hunts_ghin = "ghin-killed" in world.rules.trackers
    return figure.type == "cronos" or (hunts_ghin and world.base(figure, "breed") == GHIN)


def stance_key(world: World, commando: Figure) -> str:
    if DOWNED in commando.marks:
        return "stance.meatsac-downed" if commando.type == "meatsac" else "stance.downed"
    return stance_card(world, commando, world.base(commando, "stance"))


def stance_card(world: World, commando: Figure, number: int) -> str:
    """The data key of a commando's stance. An own commando has those of its model, unless it has been given its own."""
    if commando.card == commando.type:
        return f"stance.{commando.type}-{number}"
    keys = [f"stance.{kind}-{number}" for kind in world.data.lineage("type", commando.card)]
    return next(filter(world.data.under, keys), keys[-1])


def stance(world: World, figure: Figure) -> Mapping[str, Any]:
    """A commando's stance or downed card. Nobody else has one."""
    return world.data.under(stance_key(world, figure)) if figure.side == COMMANDOS else {}


def stance_title(world: World, key: str) -> str:
    """A stance's title, or the end of its name, as in "Sniper, Prone". Our titles stay off the player's own cards."""
    by_name = uses_own_box(world) or world.data.source(f"{key}.name") is YOURS
    return str(world.data[f"{key}.name"].rpartition(", ")[2] if by_name else world.data[f"{key}.title"])


def speed(world: World, figure: Figure) -> int:
    return world.stat(figure, "speed") + int(stance(world, figure).get("speed", 0))


def modified(world: World, name: str, base: int, figure: Figure = NOBODY) -> int:
    """A cost or a count with its modifiers, which may take it down to zero."""
    return max(0, base + world.bonus(figure, name))


def trigger_crisis(draft: Draft, why: str) -> None:
    if not draft[CRISIS]:
        draft.set(CRISIS, True)
        draft.emit(Noted(f"Crisis Point: {why}. {Level7Spec.of(draft).crisis}".strip(), PRINTED))
        draft.emit(Noted("Downed commandos can now be attacked.", PUBLIC))


@rules.at(TURN_START, source=PUBLIC)
def the_timer_advances(draft: Draft) -> None:
    """A round is the Timer Phase, the commandos' turns, and the Overseer Phase."""
    if 0 < draft.setting("crisis_round") <= draft.turn:
        trigger_crisis(draft, f"round {draft.turn} has begun" if draft.turn > 1 else "it comes as the game starts")
