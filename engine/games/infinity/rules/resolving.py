"""Resolving an order: every roll, then every wound at once, and then its conclusion."""

from collections.abc import Sequence

from opfor.engine.core import PUBLIC, Draft, Tracker, World, later
from opfor.engine.core.events import Event, Noted
from opfor.engine.games.infinity.rules import (
    aftermath,
    alerts,
    attacks,
    attempts,
    core,
    fireteams,
    orders,
    reminders,
    rolls,
    roster,
    scoring,
    sight,
    states,
    templates,
)
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.orders import DISCOVER, NOTHING, WAIT, Deed
from opfor.engine.games.infinity.rules.skills import equipment, fighting, secrecy
from opfor.engine.games.infinity.rules.skills.skill import attempts_of, skill_named, why_illegal
from opfor.engine.tactics import harm

_ROLLED = Tracker[tuple[tuple[str, str, str], ...]]("rolled", ())
"""The figure, the skill and the target of each attempt of this order that has been rolled."""
_EXPLODE_PS = 7

core.cite(
    "Order Expenditure Sequence",
    "An order goes: first skill, AROs, second skill, AROs from those who now have one, rolls, saves, Dodges and Guts. "
    "A skill whose requirements are not met by then comes to nothing.",
)


class Resolving(Event):
    """An order has been declared in full, and is about to be rolled. `orders.current` has it."""

    figure: str


class OrderEnded(Event):
    figure: str


def resolve(draft: Draft) -> None:
    order = orders.current(draft)
    if order.figure:
        draft.emit(Resolving(order.figure))
    alerts.heed_a_warning(draft)
    for deed in _deeds(draft):
        if (figure := draft.standing(deed.figure)) and fireteams.aro_of(draft, figure) not in ("", deed.do):
            fireteams.leave(draft, figure)
    if order.deeds:
        draft.then(_roll_next)
    draft.then(_conclude)


def _deeds(world: World) -> list[Deed]:
    """The skills that have been declared: Discover first, since an attack may wait on it, and the AROs last."""
    order = orders.current(world)
    declared = (deed for deed in order.deeds if deed.do not in (NOTHING, WAIT))
    return sorted(declared, key=lambda deed: (deed.do != DISCOVER, deed.figure not in order.team))


def _key(deed: Deed, attempt: Attempt) -> tuple[str, str, str]:
    return deed.figure, deed.do, attempt.target


def _next_roll(world: World) -> list[tuple[Deed, Attempt]]:
    """The first attempt that is yet to be rolled, and all those that are face to face with it or with each other."""
    every = ((deed, attempt) for deed in _deeds(world) for attempt in attempts_of(world, deed))
    left = [pair for pair in every if _key(*pair) not in world[_ROLLED]]
    found = left[:1]
    for _, attempt in found:
        found += [pair for pair in left if pair not in found and attempts.are_opposed(world, attempt, pair[1])]
    return [pair for pair in left if pair in found]


def _roll_next(draft: Draft) -> None:
    if not (together := _next_roll(draft)):
        for deed in _deeds(draft):
            draft.then(_finish, deed)
        return
    names = {name for _, attempt in together for name in (attempt.figure, *(victim for victim, _ in attempt.hits))}
    with draft.depending_on(*sorted(names), afresh=later(_roll_next)):
        for deed in dict.fromkeys(deed for deed, _ in together) if sight.asks_close_calls(draft) else ():
            skill_named(draft, deed.do).settle(draft, draft.figures[deed.figure], deed)
        together = _next_roll(draft) if sight.asks_close_calls(draft) else together
        if _reveal_the_hit(draft, [attempt for _, attempt in together]):
            together = _next_roll(draft)
        winners = rolls.contest(draft, *(attempt for _, attempt in together))
        draft.set(_ROLLED, (*draft[_ROLLED], *(_key(*pair) for pair in together)))
        for deed, attempt in together:
            if attempt in winners:
                skill_named(draft, deed.do).won(draft, draft.figures[deed.figure], attempt)
        draft.then(_roll_next)


def _reveal_the_hit(draft: Draft, tries: Sequence[Attempt]) -> bool:
    """Reveal each Marker that a Direct Template is sure to hit, so that it is named for what it is."""
    sure = (name for attempt in tries if attempt.automatic for name, _ in attempt.hits)
    hit = [name for name in sure if core.is_marker(draft.figures[name])]
    for name in hit:
        roster.reveal(draft, name)
    return bool(hit)


def _finish(draft: Draft, deed: Deed) -> None:
    """Carry out what a skill does besides its opposed rolls, and use up its weapon."""
    if not (figure := draft.standing(deed.figure)):
        return
    skill, burst = skill_named(draft, deed.do), sum(attempt.burst for attempt in attempts_of(draft, deed))
    was_rolled = any(rolled[:2] == (deed.figure, deed.do) for rolled in draft[_ROLLED])
    if not was_rolled and (reason := _why_void(draft, deed)):
        draft.emit(
            Noted(f"The {'attack' if skill.is_attack else 'skill'} of {draft.who(figure)} comes to nothing: {reason}.")
        )
    elif was_rolled or not skill.impossible(draft, figure, deed.target):
        with draft.depending_on(figure.id, holds=lambda now: not why_illegal(now, deed)):
            skill.resolve(draft, figure, deed.target)
    weapon = next((own for own in core.profile(draft, figure).weapons if own.id == deed.weapon), None)
    if weapon and weapon.uses:
        uses = max(1, min(attacks.burst_of(draft, figure, weapon), burst))
        draft.set(attacks.USED, (*draft[attacks.USED], *[(figure.id, weapon.name)] * uses))
        if draft.standing(figure.id) and attacks.uses_left(draft, figure, weapon) <= 0:
            draft.emit(Noted(f"{draft.who(figure)} has no {weapon.name} left.", PUBLIC))


def _why_void(world: World, deed: Deed) -> str | None:
    """The reason why a skill that was declared has not had its requirements met, or None."""
    skill = skill_named(world, deed.do)
    if isinstance(skill, fighting.Attack):
        is_hidden = core.is_marker(world.figures[deed.target])
        return why_illegal(world, deed) or ("its target is still a Marker" if is_hidden else None)
    was_seen_in_time = isinstance(skill, secrecy.Hide) and orders.current(world).reactions
    return why_illegal(world, deed) if was_seen_in_time else None


def _conclude(draft: Draft) -> None:
    before = draft.on_board()
    stunned = [due.figure for due in states.harm_due(draft) if core.STUNNED in due.states]
    for name in dict.fromkeys(name for name, _ in draft[rolls.SHAKEN]):
        reminders.remind(draft, draft.figures[name], reminders.HARM)
    alerted = alerts.within_earshot(draft)
    states.apply_harm_due(draft)
    for figure in before:
        has_fallen = core.UNCONSCIOUS in draft.figures[figure.id].marks and core.UNCONSCIOUS not in figure.marks
        if has_fallen and core.profile(draft, figure)["explode"]:
            draft.then(_explode, figure.id)
    equipment.land(draft)
    aftermath.queue(draft, stunned)
    if alerted:
        draft.then(alerts.alert, alerted)
    draft.then(_end_order)


def _explode(draft: Draft, figure_id: str) -> None:
    """A trooper with Explode that falls unconscious blows up. One that dodged in the order is not hit."""
    if not (bomb := draft.standing(figure_id)):
        return
    draft.emit(Noted(f"{draft.who(bomb)} explodes.", PUBLIC))
    placing = templates.circle(draft, bomb.location, core.level(draft, bomb), figure_id)
    for name in placing.victims if templates.is_allowed(draft, bomb, placing) else ():
        if name not in draft[fighting.DODGED]:
            rolls.hit_by_hazard(draft, draft.figures[name], "an explosion", _EXPLODE_PS, "shock")
    harm.kill(draft, figure_id, "its explosion")
    draft.then(states.apply_harm_due)


def _end_order(draft: Draft) -> None:
    if figure_id := orders.current(draft).figure:
        draft.emit(OrderEnded(figure_id))
    orders.set_current(draft, None)
    for tracker in (_ROLLED, rolls.SHAKEN, fighting.DODGED, secrecy.FOUND_OUT, *orders.PASSED.values()):
        draft.set(tracker, ())  # type: ignore[arg-type]
    for figure in draft.on_board():
        if core.SUPPRESSIVE in figure.marks and orders.engaged(draft, figure):
            states.clear(draft, figure, core.SUPPRESSIVE)
    fireteams.keep_together(draft)
    sight.forget_stale_calls(draft)
    draft.then(scoring.update_scores)
