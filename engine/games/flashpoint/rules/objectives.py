"""What missions' objectives share: achieving one, carrying a token, and the end of the mission."""

from opfor.engine.core import PRINTED, RULING, STAND_IN, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Event, Noted
from opfor.engine.core.sources import Source
from opfor.engine.core.trackers import Tokens
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.actions import EXTRACTED
from opfor.engine.games.flashpoint.rules.core import ACHIEVED, DOWNED, OPERATIVES, XETHAN
from opfor.engine.games.flashpoint.rules.damage import Downed
from opfor.engine.games.flashpoint.rules.real_table import at, spots
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec

core.rules.note("A Pick Up or a Sabotage action costs an Order token.", STAND_IN)


class PickedUp(Event):
    figure: str
    tokens: str
    """The name of the tokens' tracker."""


class NobodyLeft(Event):
    """No Operative is left standing, and the mission is about to end."""


def achieve(draft: Draft, text: str) -> None:
    """Mark the mandatory objective as done. The team still has to get out."""
    if not draft[ACHIEVED]:
        draft.set(ACHIEVED, True)
        draft.emit(Noted(text, PRINTED))


def check_for_mission_end(draft: Draft) -> None:
    """End the mission if no Operative is left standing on the map."""
    if _anyone_stands(draft) or draft.replaced(NobodyLeft()):
        return
    if not draft[ACHIEVED]:
        why = "Nobody is left on the map to achieve the objective." if draft[EXTRACTED] else "Every Operative is down."
        draft.finish(XETHAN, why)
    elif draft.setup.mode.at_table and _doubt_about_victory(draft):
        _ask_for_the_verdict(draft)
    elif draft[EXTRACTED]:
        draft.finish(OPERATIVES, f"The objective is achieved, and {draft[EXTRACTED]} of the team got out.")
    else:
        draft.finish(XETHAN, "The objective is achieved, but every Operative is down, and none got out.")


def _anyone_stands(world: World) -> bool:
    return any(DOWNED not in operative.marks for operative in core.team(world))


def _doubt_about_victory(world: World) -> str | None:
    """The reason why an achieved objective might not be a win, or None."""
    if not world[EXTRACTED]:
        return "no Operative got out"
    token = FlashpointSpec.of(world).retrieves
    left = token and (world.values.get(token) or any(token in operative.marks for operative in core.team(world)))
    return "its token was left behind" if left else None


def _ask_for_the_verdict(draft: Draft) -> None:
    """Ask the player who won, since only the core rulebook says how such a mission ends."""
    won, lost = Option("won", label="won"), Option("lost", label="lost")

    def question(world: World) -> Choose | None:
        if _anyone_stands(world) or not (world[ACHIEVED] and (doubt := _doubt_about_victory(world))):
            return None
        prompt = f"The objective is achieved, but {doubt}. By your rulebook, is the mission won or lost?"
        return Choose("verdict", OPERATIVES, prompt, [won, lost])

    if answer := draft.answer_to(question):
        winner = OPERATIVES if answer.option == won else XETHAN
        draft.finish(winner, f"The objective is achieved, but {_doubt_about_victory(draft)}.")
    else:
        check_for_mission_end(draft)


def win_at_once(draft: Draft, why: str) -> None:
    """End a Special Op that is won with no extraction."""
    for operative in core.team(draft):
        if DOWNED in operative.marks:
            draft.emit(Noted(f"{draft.who(operative)} is not captured, but gains an Injury token.", PRINTED))
    draft.finish(OPERATIVES, why)


def carriers(world: World, tokens: Tokens) -> list[Figure]:
    return [operative for operative in world.in_play(OPERATIVES) if tokens.name in operative.marks]


def add_pick_up_action(mission: Rules, tokens: Tokens, action: str, what: str, action_source: Source = PRINTED) -> None:
    """Add an `action` that picks a token up, as a mark with the tracker's name. A downed Operative drops it."""

    @mission.action
    class PickUp(Task):
        name, source, place, does = action, action_source, tokens, f"picks up {what}"
        report, is_personal = f"An Operative picks up {what}", True

        def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
            draft.take(tokens, figure.location)
            draft.mark(figure.id, **{tokens.name: figure.mark(tokens.name) + 1})
            draft.emit(PickedUp(figure.id, tokens.name))

    def is_a_carrier(world: World, downed: Downed) -> bool:
        return tokens.name in world.figures[downed.figure].marks

    @mission.on(Downed, source=STAND_IN, when=is_a_carrier, setting="tokens_drop")
    def drop(draft: Draft, downed: Downed) -> None:
        if not (figure := draft.standing(downed.figure)):
            return
        draft.append(tokens, *[figure.location] * figure.mark(tokens.name))
        draft.mark(figure.id, **{tokens.name: 0})
        draft.emit(Noted(f"{draft.who(figure)} drops {what}{at(draft, figure.at, 'in its zone')}.", STAND_IN))


def note_retrieval_ruling(mission: Rules, what: str) -> None:
    """Add the ruling on when a mission's token counts as retrieved to its briefing."""
    mission.note(
        f"{what} counts as retrieved once an Operative has it. If it is then left behind, at the table you say whether "
        "it still counts.",
        RULING,
    )


def place_tokens(draft: Draft, tokens: Tokens, place: str, each: int = 1) -> None:
    """Put tokens in every zone of a place."""
    zones = spots(draft, place)
    draft.append(tokens, *(zone for zone in zones for _ in range(each)))
    if zones and not draft.is_quick:
        draft.emit(Noted(f"{tokens.label}: place {'one' if each == 1 else each} at {', '.join(zones)}."))
