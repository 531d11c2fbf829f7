"""Objective Points, and the end of a game.

A mission scores with `mission.modify(SCORE, LABEL)`, whose hook is given a blank figure of the side being scored.
"""

from opfor.engine.draft import Draft
from opfor.engine.events import Noted
from opfor.engine.games.infinity import core
from opfor.engine.games.infinity.core import SIDES, rules
from opfor.engine.questions import Choose, Option
from opfor.engine.sources import PRINTED, STAND_IN
from opfor.engine.trackers import Counter, Names
from opfor.engine.world import Figure, Modifier, World

SCORE, MOST_POINTS = "score", 10
SCORES = {
    side: rules.track(Counter(f"score-{side[-1]}", label=f"Side {side[-1].upper()}'s points now")) for side in SIDES
}
_CLASSIFIED = Names("classified")
"""At the table, the sides that the player says have met theirs."""

rules.note("The game ends with the third round, or with the turn of a player who began it in Retreat!", PRINTED)


@rules.modify(SCORE, "Classified Objective", source=STAND_IN)
def classified(world: World, figure: Figure, target: Figure | None) -> int:
    """The Classified deck is not to hand, so ours is to leave two enemy Specialists unconscious or dead. At the table
    you draw a real card, and say as the game ends whether you met it."""
    enemies = core.force(world, core.other(figure.side))
    ours = sum(core.is_null(enemy) and core.is_specialist(world, enemy) for enemy in enemies) >= 2
    met = figure.side in world[_CLASSIFIED] if core.reports(world, figure.side) else ours
    return int(world.setup.mission.spec.get("classified", 1)) * met


def breakdown(world: World, side: str) -> list[Modifier]:
    return world.modifiers(Figure("", "", side), SCORE)


def score(world: World, side: str) -> int:
    """Were the game to end now."""
    return min(MOST_POINTS, sum(part.by for part in breakdown(world, side)))


def show(draft: Draft) -> None:
    for side, counter in SCORES.items():
        draft.set(counter, score(draft, side))


def _met_its_card(draft: Draft, side: str) -> bool:
    yes, no = Option("yes", label="yes"), Option("no", label="no")
    prompt = f"Did {core.label(draft, side)} meet its Classified Objective?"
    return draft.ask(lambda _: Choose("classified", draft.setup.sheet.player, prompt, [yes, no], default=no)) == yes


def end_the_game(draft: Draft, why: str) -> None:
    draft.set(_CLASSIFIED, tuple(side for side in SIDES if core.reports(draft, side) and _met_its_card(draft, side)))
    show(draft)
    for side in SIDES:
        parts = "; ".join(f"{part.label} {part.by:d}" for part in breakdown(draft, side)) or "nothing"
        draft.emit(Noted(f"{core.label(draft, side)} scores {score(draft, side)}: {parts}.", PRINTED))
    low, high = sorted(SIDES, key=lambda side: score(draft, side))
    points = score(draft, high), score(draft, low)
    draft.finish(high if points[0] > points[1] else None, f"{why}, at {points[0]} points to {points[1]}.")


def forfeit(draft: Draft, side: str, why: str) -> None:
    draft.set(SCORES[side], 0)
    draft.finish(core.other(side), why)
