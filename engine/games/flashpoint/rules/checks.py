"""Checks against a target number. The real dice are not known, so a player with real dice reports the outcome."""

from opfor.engine.core import D6, STAND_IN, Draft, Option, World
from opfor.engine.core.dice import Roll, faces_of
from opfor.engine.core.events import Noted
from opfor.engine.games.flashpoint.rules.core import rules

PASSED, FAILED = Option("pass", label="passed"), Option("fail", label="failed")

rules.note("A check passes if two d6, with one more for each red die, add up to its TN.", STAND_IN)


def chance(dice: int, need: int) -> float:
    """The chance that `dice` d6 add up to `need` or more."""
    ways = [1]
    for _ in range(dice):
        ways = [sum(ways[max(0, total - 6) : total]) for total in range(len(ways) + 6)]
    return float(sum(ways[max(0, need) :]) / 6**dice)


def check(
    draft: Draft, figure_id: str, kind: str, tn: int, *, red_dice: int = 0, bonus: int = 0, why: str = ""
) -> bool:
    """Make a check, such as "Stealth" or "Sabotage", and tell the player the result. Return True if it passes."""
    dice = draft.setting("check_dice") + red_dice
    terms = f"TN {tn}" + f", {red_dice} red {'die' if red_dice == 1 else 'dice'}" * bool(red_dice)

    def question(world: World) -> Roll | None:
        if (figure := world.figures[figure_id]).gone:
            return None
        prompt = f"{why} {world.who(figure)} makes a {kind} check ({terms}). How did it go?".strip()
        return Roll(f"{kind.lower()}:{figure_id}", D6, dice, lambda: prompt, lambda: (PASSED, FAILED), figure_id)

    faces = faces_of(answer := draft.ask(question))
    passed = sum(faces) + bonus >= tn if faces else answer == PASSED
    rolled = f"rolls {' '.join(map(str, faces))}{f' {bonus:+}' * bool(bonus)} and " if faces else ""
    who, verdict = draft.who(draft.figures[figure_id]), "passes" if passed else "fails"
    draft.emit(Noted(f"{why} {who} {rolled}{verdict} a {kind} check ({terms}).".strip()))
    return passed


def sabotage(draft: Draft, figure_id: str, tn: int) -> bool:
    return check(draft, figure_id, "Sabotage", tn, bonus=draft.stat(draft.figures[figure_id], "sabotage"))
