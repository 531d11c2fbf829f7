"""Objective Points, and the end of a game.

A mission scores with `mission.modify(SCORE, LABEL)`, whose hook is given a blank figure of the side being scored.
"""

from collections.abc import Collection, Iterable, Sequence

from opfor.engine.core.draft import Draft
from opfor.engine.core.events import Noted
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Choose, Option
from opfor.engine.core.sources import PRINTED, STAND_IN
from opfor.engine.core.trackers import Counter, Names
from opfor.engine.core.world import BOTH_LOSE, Modifier, World
from opfor.engine.games.infinity.rules import core, marker_state
from opfor.engine.games.infinity.rules.core import SIDES, rules
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.engine.tactics import stand_ins

SCORE, MOST_POINTS = "score", 10
SCORES = {
    side: rules.track(Counter(f"score-{side[-1]}", label=f"Side {side[-1].upper()}'s points now")) for side in SIDES
}
YES, NO = Option("yes", label="yes"), Option("no", label="no")
NEITHER = Option("neither", label="neither side")
_CLASSIFIED = Names("classified")
"""At the table, the sides that the player says have met their real cards."""
_STRUCK_OUT = Names("classified-struck-out")
"""At the table, the sides for which the player has turned our stand-in Classified Objective down."""

rules.note("The game ends with the third round, or with the turn of a player who began it in Retreat!", PRINTED)


# Credit


def sides_as_options(world: World) -> list[Option]:
    return [Option(side, label=core.label(world, side)) for side in SIDES]


def ask_who(draft: Draft, deed: str, prompt: str) -> None:
    """Grant a deed to the side that the player names, after a report that did not say whose it was."""
    if not all(core.has(draft, side, deed) for side in SIDES):
        question = Choose(f"credit:{deed}", draft.setup.info.player, prompt, [*sides_as_options(draft), NEITHER])
        if (answer := draft.ask(question)) != NEITHER:
            core.grant(draft, answer.do, deed)
            show(draft)


def counts_for_control(world: World, trooper: Figure, unfit: Collection[str] = ()) -> bool:
    """False for a Specialist that is a Marker or has an `unfit` mark. That one neither controls nor denies control."""
    return not core.is_specialist(world, trooper) or trooper.marks.keys().isdisjoint((marker_state.MARKER, *unfit))


def controller(world: World, thing: Figure | None, unfit: Collection[str] = ()) -> str:
    """The side that alone has a Specialist in contact, unless an enemy that is no Specialist is in contact too."""
    touching = [
        trooper
        for trooper in core.troopers(world)
        if thing and core.in_contact(world, trooper, thing) and counts_for_control(world, trooper, unfit)
    ]
    sides = {trooper.side for trooper in touching}
    return sides.pop() if len(sides) == 1 and any(core.is_specialist(world, trooper) for trooper in touching) else ""


# Classified Objectives


def _classified_points(world: World) -> int:
    return int(InfinitySpec.of(world).classified)


@rules.modify(SCORE, "Classified Objective", source=PRINTED)
def real_classified(world: World, figure: Figure, target: Figure | None) -> int:
    """Each side has one Classified Objective. At the table, draw a card for yours, and say at the end if you met it."""
    return _classified_points(world) * (figure.side in world[_CLASSIFIED])


@rules.modify(SCORE, "our stand-in for its Classified Objective", source=STAND_IN)
def stand_in_classified(world: World, figure: Figure, target: Figure | None) -> int:
    """The Classified deck is not to hand. The opponent's objective, and yours on screen, is to leave two enemy
    Specialists unconscious or dead. At the table you are asked before that decides a game."""
    if core.reports(world, figure.side) or figure.side in world[_STRUCK_OUT]:
        return 0
    enemies = core.force(world, core.other(figure.side))
    fallen = sum(core.is_null(enemy) and core.is_specialist(world, enemy) for enemy in enemies)
    return _classified_points(world) * (fallen >= 2)


def _ask(draft: Draft, key: str, prompt: str, default: Option) -> bool:
    return draft.ask(Choose(key, draft.setup.info.player, prompt, [YES, NO], default=default)) == YES


def _settle_the_classified_objectives(draft: Draft) -> None:
    for side in SIDES:
        prompt = f"Did {core.label(draft, side)} meet its Classified Objective?"
        if core.reports(draft, side) and _ask(draft, "classified", prompt, NO):
            draft.append(_CLASSIFIED, side)
    for side in SIDES if stand_ins.asking(draft) else ():
        own, rival = score(draft, side), score(draft, core.other(side))
        without = _total(part for part in breakdown(draft, side) if part.source is not STAND_IN)
        prompt = (
            f"{core.label(draft, side)} has met our stand-in for its Classified Objective: two enemy Specialists are "
            f"down. That makes it {own} to {rival}, and not {without} to {rival}. Does it count?"
        )
        if without < own and without <= rival <= own and not _ask(draft, "stand-in-classified", prompt, YES):
            draft.append(_STRUCK_OUT, side)


# The score


def breakdown(world: World, side: str) -> list[Modifier]:
    """What a side would score for, were the game to end now. A Classified Objective counts only up to the limit."""
    parts = world.modifiers(Figure("", "", side), SCORE)
    classified = {hook.label for hook in rules.modifiers[SCORE]}
    main = [part for part in parts if part.label not in classified]
    return main + [part for part in parts if part.label in classified and _total(main) < MOST_POINTS]


def _total(parts: Iterable[Modifier]) -> int:
    return min(MOST_POINTS, sum(part.by for part in parts))


def score(world: World, side: str) -> int:
    """A side's points, were the game to end now."""
    return _total(breakdown(world, side))


def show(draft: Draft) -> None:
    for side, counter in SCORES.items():
        draft.set(counter, score(draft, side))


def _tell_the_score(draft: Draft, side: str) -> None:
    """Points for a stand-in get a line of their own, so that each line has one source."""
    name, parts = core.label(draft, side), breakdown(draft, side)
    printed = [part for part in parts if part.source is not STAND_IN]
    listed = "; ".join(f"{part.label} {part.by:d}" for part in printed) or "nothing"
    draft.emit(Noted(f"{name} scores {_total(printed)}: {listed}.", PRINTED))
    for part in parts:
        if part.source is STAND_IN:
            draft.emit(Noted(f"{name} scores {part.by} more, for {part.label}: two enemy Specialists down.", STAND_IN))


def end_the_game(draft: Draft, why: str) -> None:
    _settle_the_classified_objectives(draft)
    show(draft)
    for side in SIDES:
        _tell_the_score(draft, side)
    low, high = sorted(SIDES, key=lambda side: score(draft, side))
    points = score(draft, high), score(draft, low)
    draft.finish(
        high if points[0] > points[1] else None, f"{why}, so the game ends at {points[0]} points to {points[1]}."
    )


def forfeit(draft: Draft, losers: Sequence[str], why: str) -> None:
    """One side or both lose the game, and their points."""
    for side in losers:
        draft.set(SCORES[side], 0)
    draft.finish(BOTH_LOSE if len(losers) > 1 else core.other(losers[0]), why)
