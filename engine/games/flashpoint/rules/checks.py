"""Checks against a target number. The real dice are not known, so a player with real dice reports the outcome."""

from opfor.engine.core import D6, STAND_IN, Draft, Option, World
from opfor.engine.core.dice import Roll, faces_of
from opfor.engine.core.events import Noted
from opfor.engine.core.gate import if_confirmed, numbers_for
from opfor.engine.games.flashpoint.rules.core import CHECKS, rules

PASSED, FAILED = Option("pass", label="passed"), Option("fail", label="failed")

rules.note("A check passes if two d6, with one more for each red die, add up to its TN.", STAND_IN)


def chance(dice: int, need: int) -> float:
    """The chance that `dice` d6 add up to `need` or more."""
    ways = [1]
    for _ in range(dice):
        ways = [sum(ways[max(0, total - 6) : total]) for total in range(len(ways) + 6)]
    return float(sum(ways[max(0, need) :]) / 6**dice)


def check(
    draft: Draft, figure_id: str, kind: str, tn: int | str, *, red_dice: int = 0, stat: str = "", why: str = ""
) -> bool:
    """Make a check, such as "Stealth" or "Sabotage", and tell the player the result. Return True if it passes.

    `tn` is the target number, or the setting that holds it. The figure's `stat`, if given, is added to the roll.
    """

    def target_number(world: World) -> int:
        return int(world.setting(tn)) if isinstance(tn, str) else tn

    def numbers(world: World) -> tuple[int, int, int]:
        bonus = world.stat(world.figures[figure_id], stat) if stat else 0
        return world.setting("check_dice") + red_dice, target_number(world), bonus

    def name(world: World) -> str:
        terms = [f"TN {known}"] if (known := if_confirmed(world, target_number)) else []
        terms += [f"{red_dice} red {'die' if red_dice == 1 else 'dice'}"] * bool(red_dice)
        return f"a {kind} check" + f" ({', '.join(terms)})" * bool(terms)

    def question(world: World) -> Roll | None:
        if (figure := world.figures[figure_id]).gone:
            return None
        dice, *_ = numbers_for(world, CHECKS, numbers) or (0,)
        prompt = f"{why} {world.who(figure)} makes {name(world)}. How did it go?".strip()
        return Roll(
            f"{kind.lower()}:{figure_id}", D6, dice, lambda: prompt, lambda: (PASSED, FAILED), figure_id, CHECKS
        )

    passed, rolled = (answer := draft.ask(question)) == PASSED, ""
    if faces := faces_of(answer):
        _, need, bonus = numbers(draft)
        passed, rolled = (
            sum(faces) + bonus >= need,
            f"rolls {' '.join(map(str, faces))}{f' {bonus:+}' * bool(bonus)} and ",
        )
    who, verdict = draft.who(draft.figures[figure_id]), "passes" if passed else "fails"
    draft.emit(Noted(f"{why} {who} {rolled}{verdict} {name(draft)}.".strip()))
    return passed


def sabotage(draft: Draft, figure_id: str, tn: int | str) -> bool:
    return check(draft, figure_id, "Sabotage", tn, stat="sabotage")
