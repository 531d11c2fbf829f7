"""The Devastator, for the missions that have it. Each gives the place `ground-zero`, the mark `devastator`, and its own
way of setting it off."""

from opfor.engine.core import PRINTED, STAND_IN, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Acted, Corrected, Event, Killed, Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Flag, Tokens
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.actions import Extracted
from opfor.engine.games.flashpoint.rules.core import DOWNED, OPERATIVES
from opfor.engine.games.flashpoint.rules.objectives import add_pick_up_action, carriers
from opfor.engine.games.flashpoint.rules.real_table import at

rules = Rules()

DROPPED = rules.track(Tokens("devastator", label="Devastator, dropped", mark="d"))
PLACED = rules.track(Tokens("placed", label="Devastator, placed", mark="D"))
EXPLODED = rules.track(Flag("exploded", label="Devastator exploded"))

add_pick_up_action(rules, DROPPED, "recover", "the Devastator", STAND_IN)


def _is_missing(world: World) -> bool:
    return not any((world[EXPLODED], world[DROPPED], world[PLACED], carriers(world, DROPPED)))


def _candidates(world: World) -> dict[Option, str]:
    """The Operatives who could carry the Devastator, each under its name in orders: "o1" for "op-1"."""
    team = (operative for operative in world.in_play(OPERATIVES) if DOWNED not in operative.marks)
    return {Option(op.id.replace("op-", "o"), label=world.title(op)): op.id for op in team}


@rules.on(Corrected, Killed, source=STAND_IN, when=lambda world, _: world.turn and _is_missing(world))
@rules.at(SET_UP, source=PRINTED)
def _choose_carrier(draft: Draft, event: Event | None = None) -> None:
    # Also after a correction has mislaid it, since the mission could not be won without it.
    def question(world: World) -> Choose | None:
        options = list(_candidates(world))
        if not options or not _is_missing(world):
            return None
        return Choose("devastator", OPERATIVES, "Who carries the Devastator?", options, default=options[0])

    if asked := question(draft):
        chosen = draft.ask(question) if len(asked.options) > 1 else asked.options[0]
        carrier = draft.mark(_candidates(draft)[chosen], **{DROPPED.name: 1})
        draft.emit(Noted(f"Give the Devastator token to {draft.title(carrier)}.", PRINTED))


@rules.on(
    Acted,
    source=STAND_IN,
    when=lambda world, acted: acted.do == "extract" and _is_missing(world),
    setting="tokens_drop",
)
def the_devastator_is_left_behind(draft: Draft, acted: Acted) -> None:
    """An Operative who is downed or leaves the map drops the Devastator, and another may pick it up."""
    if acted.origin:
        _leave_behind(draft, acted.origin)


@rules.on(
    Extracted, source=STAND_IN, when=lambda world, _: world.is_quick and _is_missing(world), setting="tokens_drop"
)
def _left_by_a_reported_extraction(draft: Draft, extracted: Extracted) -> None:
    _leave_behind(draft, draft.place("extraction")[0])


def _leave_behind(draft: Draft, zone: str) -> None:
    draft.append(DROPPED, zone)
    draft.emit(Noted(f"The Devastator is left at {zone}.", STAND_IN))


@rules.action
class PlaceDevastator(Task):
    """One Operative starts with the Devastator, and may place it in the target's zone as an Order."""

    name, source, place, does = "place", PRINTED, "ground-zero", "places the Devastator"
    report = "The Devastator's carrier places it in its target's zone (an Order)"

    def may_be_reported(self, world: World, figure: Figure) -> bool:
        return DROPPED.name in figure.marks and super().may_be_reported(world, figure)

    def unavailable(self, world: World, figure: Figure) -> str | None:
        return "the Devastator has been placed already" if world[EXPLODED] or bool(world[PLACED]) else None

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        carried = DROPPED.name in figure.marks
        return super().refusal(world, figure, target) if carried else "it does not carry the Devastator"

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        # A report from the table may come from someone other than the carrier that we know of.
        for carrier in carriers(draft, DROPPED):
            draft.mark(carrier.id, **{DROPPED.name: 0})
        draft.set(DROPPED, ())
        draft.set(PLACED, figure.footprint)
        if draft.is_quick:
            draft.emit(Noted("The Devastator is in place.", PRINTED))


def set_off(draft: Draft) -> None:
    draft.emit(Noted(f"The Devastator explodes{at(draft, ', '.join(draft[PLACED]))}. Remove its token.", PRINTED))
    draft.set(PLACED, ())
    draft.set(EXPLODED, True)
