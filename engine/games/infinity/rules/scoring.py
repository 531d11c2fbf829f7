"""Objective Points, and the end of a game.

A mission scores with `mission.modify(SCORE, LABEL)`, whose hook is given a blank figure of the side being scored.
"""

from collections.abc import Collection, Iterable, Sequence

from opfor.engine.core import PRINTED, STAND_IN, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.core.gate import uses_own_box
from opfor.engine.core.trackers import Counter, Names
from opfor.engine.core.world import BOTH_LOSE, Modifier
from opfor.engine.games.infinity.rules import core, orders, pools, roster
from opfor.engine.games.infinity.rules.core import NO, SIDES, YES, rules
from opfor.engine.games.infinity.rules.reserves import YET_TO_ARRIVE
from opfor.engine.games.infinity.rules.spec import InfinitySpec

SCORE, MOST_POINTS = "score", 10
SCORES = {
    side: rules.track(Counter(f"score-{side[-1]}", label=f"Side {side[-1].upper()}'s points now")) for side in SIDES
}
GAME_ENDING = "game ending"
"""The moment, in quick play alone, at which a mission asks for what only the table shows of the score."""
HELD = Names("held")
"""In quick play, each "THING SIDE" for which the player has said that the side holds it as the game ends."""
NEITHER = Option("neither", label="neither side")
_CLASSIFIED = Names("classified")
"""At the table, the sides that the player says have met their real cards."""
_STAND_IN_REFUSED = Names("classified-struck-out")
"""At the table, the sides for which the player has turned our stand-in Classified Objective down."""

core.cite("Triumph and Defeat Module", "Victory Points, the cost of the troopers that are not Null, break a tie.")


# Credit


def sides_as_options(world: World) -> list[Option]:
    return [Option(side, label=core.side_name(world, side)) for side in SIDES]


def ask_who_did(draft: Draft, deed: str, prompt: str) -> None:
    """Ask which side did a deed, after a report that did not say, and credit that side."""
    if not all(core.has_done(draft, side, deed) for side in SIDES):
        question = Choose(f"credit:{deed}", draft.setup.info.player, prompt, [*sides_as_options(draft), NEITHER])
        if (answer := draft.ask(question)) != NEITHER:
            core.record_deed(draft, answer.do, deed)
            update_scores(draft)


def counts_for_control(world: World, trooper: Figure, unfit: Collection[str] = ()) -> bool:
    """False for a Null trooper, and a Specialist that is a Marker or has an `unfit` mark: it neither controls nor
    contests."""
    if core.is_null(trooper):
        return False
    return not core.is_specialist(world, trooper) or trooper.marks.keys().isdisjoint((core.MARKER, *unfit))


def controller(world: World, thing: Figure | None, unfit: Collection[str] = ()) -> str:
    """The side that alone has a Specialist in contact, unless an enemy that is no Specialist is in contact too."""
    if world.is_quick:
        return next((side for side in SIDES if thing and f"{thing.id} {side}" in world[HELD]), "")
    touching = [
        trooper
        for trooper in core.troopers(world)
        if thing and core.in_contact(world, trooper, thing) and counts_for_control(world, trooper, unfit)
    ]
    sides = {trooper.side for trooper in touching}
    return sides.pop() if len(sides) == 1 and any(core.is_specialist(world, trooper) for trooper in touching) else ""


def points_for_deed(mission: Rules, label: str, deed: str, points: int, text: str) -> None:
    """Make a mission score points for a side that has done a deed. `text` is the rule's line in the briefing."""
    mission.modify(SCORE, label, source=PRINTED)(
        lambda world, figure, _: points * core.has_done(world, figure.side, deed)
    )
    mission.note(text, PRINTED)


def points_for_control(
    mission: Rules, label: str, thing_id: str, points: int, text: str, unfit: Collection[str] = ()
) -> None:
    """Make a mission score points for the `controller` of a marker or civilian."""

    @mission.modify(SCORE, label, source=PRINTED)
    def control(world: World, figure: Figure, target: Figure | None) -> int:
        return points * (controller(world, world.standing(thing_id), unfit) == figure.side)

    @mission.at(GAME_ENDING, source=PRINTED)
    def ask_who_controls_it(draft: Draft) -> None:
        if thing := draft.standing(thing_id):
            fit = "".join(f", not {draft.setup.info.marks[mark]}," for mark in unfit)
            prompt = f"Who has a Specialist{fit} in contact with {draft.who(thing)}, with no enemy in contact too?"
            options = [*sides_as_options(draft), NEITHER]
            answer = draft.ask(Choose(f"control:{thing_id}", draft.setup.info.player, prompt, options, default=NEITHER))
            draft.append(HELD, f"{thing_id} {answer.do}")

    mission.note(text, PRINTED)


# Classified Objectives


@rules.modify(SCORE, "Classified Objective", source=PRINTED)
def real_classified(world: World, figure: Figure, target: Figure | None) -> int:
    """Each side has one Classified Objective. At the table, draw a card for yours, and say at the end if you met it."""
    return InfinitySpec.of(world).classified * (figure.side in world[_CLASSIFIED])


@rules.modify(SCORE, "our stand-in for its Classified Objective", source=STAND_IN)
def stand_in_classified(world: World, figure: Figure, target: Figure | None) -> int:
    """The Classified deck is not to hand. The opponent's objective, and yours on screen, is to leave two enemy
    Specialists unconscious or dead. At the table you are asked before that decides a game."""
    if core.is_played_at_table(world, figure.side) or figure.side in world[_STAND_IN_REFUSED]:
        return 0
    enemies = core.force(world, core.other(figure.side))
    fallen = sum(core.is_null(enemy) and core.is_specialist(world, enemy) for enemy in enemies)
    return InfinitySpec.of(world).classified * (fallen >= 2)


def _settle_the_classified_objectives(draft: Draft) -> None:
    if not InfinitySpec.of(draft).classified:
        return
    for side in SIDES:
        prompt = f"Did {core.side_name(draft, side)} meet its Classified Objective?"
        if core.is_played_at_table(draft, side) and draft.ask(core.yes_or_no(draft, "classified", prompt, NO)) == YES:
            draft.append(_CLASSIFIED, side)
    for side in SIDES if uses_own_box(draft) else ():
        own, rival = score(draft, side), score(draft, core.other(side))
        without = _total(part for part in breakdown(draft, side) if part.source is not STAND_IN)
        prompt = (
            f"{core.side_name(draft, side)} has met our stand-in for its Classified Objective: two enemy Specialists "
            f"are down. That makes it {own} to {rival}, and not {without} to {rival}. Does it count?"
        )
        is_decisive = without < own and without <= rival <= own
        if is_decisive and draft.ask(core.yes_or_no(draft, "stand-in-classified", prompt, YES)) == NO:
            draft.append(_STAND_IN_REFUSED, side)


# The score


def breakdown(world: World, side: str) -> list[Modifier]:
    """The parts of a side's score, were the game to end now. A Classified Objective counts only up to the limit."""
    parts = world.modifiers(Figure("", "", side), SCORE)
    classified = {hook.label for hook in rules.modifiers[SCORE]}
    main = [part for part in parts if part.label not in classified]
    return main + [part for part in parts if part.label in classified and _total(main) < MOST_POINTS]


def _total(parts: Iterable[Modifier]) -> int:
    return min(MOST_POINTS, sum(part.by for part in parts))


def score(world: World, side: str) -> int:
    """A side's points, were the game to end now."""
    return _total(breakdown(world, side))


def update_scores(draft: Draft, *, is_final: bool = False) -> None:
    """Until the end the score is as the player can judge it, so that it gives no Marker of the enemy's away."""
    spec = InfinitySpec.of(draft)
    if not spec.victory and (is_final or not spec.hides_score):
        known = draft if is_final else draft.seen_by(draft.setup.info.player)
        for side, counter in SCORES.items():
            draft.set(counter, score(known, side))


def _tell_the_score(draft: Draft, side: str) -> None:
    """Tell the player a side's score. Stand-in points get their own line, so that each line has one source."""
    name, parts = core.side_name(draft, side), breakdown(draft, side)
    printed = [part for part in parts if part.source is not STAND_IN]
    listed = "; ".join(f"{part.label} {part.by:d}" for part in printed) or "nothing"
    draft.emit(Noted(f"{name} scores {_total(printed)}: {listed}.", PRINTED))
    for part in parts:
        if part.source is STAND_IN:
            draft.emit(Noted(f"{name} scores {part.by} more, for {part.label}: two enemy Specialists down.", STAND_IN))


def end_the_game(draft: Draft, why: str) -> None:
    if draft.is_quick:
        draft.reach(GAME_ENDING)
    draft.then(_count_up, why)


def _count_up(draft: Draft, why: str) -> None:
    _settle_the_classified_objectives(draft)
    update_scores(draft, is_final=True)
    for side in SIDES:
        _tell_the_score(draft, side)
    results = {side: (score(draft, side), pools.victory_points(draft, side, during_play=False)) for side in SIDES}
    low, high = sorted(SIDES, key=results.__getitem__)
    (most, left), (least, theirs) = results[high], results[low]
    tie_break = f", and {left} Victory Points to {theirs}" * (most == least)
    draft.finish(
        high if results[high] > results[low] else None,
        f"{why}, so the game ends at {most} points to {least}{tie_break}.",
    )


def forfeit(draft: Draft, losers: Sequence[str], why: str) -> None:
    """End the game with one side or both losing it, and their points."""
    for side in losers:
        draft.set(SCORES[side], 0)
    draft.finish(BOTH_LOSE if len(losers) > 1 else core.other(losers[0]), why)


def is_lost(world: World, figure: Figure) -> bool:
    """True for a trooper that counts as killed if the game ends now. Disconnected is a Null State too."""
    is_disconnected = bool(figure.at) and orders.is_disconnected(world, figure)
    return core.is_null(figure) or figure.gone == YET_TO_ARRIVE or is_disconnected


def specialists_lost(world: World, side: str) -> int:
    """How many of a side's Specialists are Null, or have never been deployed."""
    absent = (core.profile_of(world, card) for card in roster.waiting(world, side).values())
    fallen = sum(is_lost(world, figure) and core.is_specialist(world, figure) for figure in core.force(world, side))
    return fallen + sum(core.counts_as_specialist(world, own) for own in absent)


def points_lost(world: World, side: str) -> int:
    """The cost of a side's troopers that are Null, or have never been deployed."""
    absent = roster.waiting(world, side, roster.HIDDEN, roster.AIRBORNE).values()
    fallen = (figure for figure in core.force(world, side) if is_lost(world, figure))
    return sum(roster.points(world, figure) for figure in fallen) + sum(card["points"] for card in absent)


def lieutenants_lost(world: World, side: str) -> int:
    names = {*world[pools.LIEUTENANT[side]], *world[pools.FORMER[side]]}
    return sum(is_lost(world, world.figures[name]) for name in names & world.figures.keys())
