"""Wounds and states, and the States Phase."""

from collections.abc import Sequence
from typing import NamedTuple

from opfor.engine.core import PUBLIC, RULING, Draft, Figure, Tracker, World, declare_mark
from opfor.engine.core.events import Noted, Wounded
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.army.profiles import without_secrets
from opfor.engine.games.infinity.rules import core, roster
from opfor.engine.games.infinity.rules.core import DOGGED, NO_INCAPACITATION, PRONE, UNCONSCIOUS, rules
from opfor.engine.games.infinity.rules.hits import DEAD
from opfor.engine.games.infinity.rules.odds import Hit
from opfor.engine.tactics import harm

CLOSE_COMBAT = "close combat"
BLOODED, POWERED_UP = declare_mark("blooded"), declare_mark("powered_up")
"""The marks of a trooper that has dealt a wound, and of the VITA that Protheion has added."""
_TOLLS = {
    DEAD: 1,
    core.SEPSITORIZED: 1.5,
    core.POSSESSED: 1,
    core.IMMOBILIZED: 0.55,
    core.IMMOBILIZED_B: 0.35,
    core.ISOLATED: 0.5,
    core.STUNNED: 0.2,
    core.TARGETED: 0.08,
}
"""About how much of a trooper each state takes out of the game."""


class Harm(NamedTuple):
    figure: str
    wounds: int
    cause: str
    by: str = ""
    states: tuple[str, ...] = ()


DUE = Tracker[tuple[tuple[str, int, str, str, tuple[str, ...]], ...]]("harm-due", ())
"""Each `Harm` that an order has dealt. All of it lands at once, as the order ends."""


class Downed(Noted):
    """A figure has fallen unconscious."""

    figure: str = ""
    cause: str = ""
    by: str = ""


rules.note(
    "No Wound Incapacitation is always used, and Dogged in its owner's own turn, since in any other it would only "
    "kill. Correct the trooper's marks to do otherwise.",
    RULING,
)


def _stays_up(world: World, figure: Figure) -> str:
    """The mark of the skill that would keep a trooper on its feet at its last wound, or ""."""
    own = core.profile(world, figure)
    if not figure.marks.keys().isdisjoint((UNCONSCIOUS, DOGGED, NO_INCAPACITATION)):
        return ""
    if own["no_wound_incapacitation"]:
        return NO_INCAPACITATION
    return DOGGED if own["dogged"] and world[PHASE] == figure.side else ""


def stamina(world: World, figure: Figure) -> int:
    """The wounds that would put a trooper out of the fight."""
    return max(1, core.profile(world, figure).w - figure.wounds + (_stays_up(world, figure) == NO_INCAPACITATION))


def toll(world: World, victim: Figure, hit: Hit, odds: Sequence[float]) -> float:
    """The share of a trooper that an attack is expected to take, given the `odds` of its failed saves."""
    left = 1 if hit.shock else stamina(world, victim)
    wounds = sum(min(count, left) * chance for count, chance in enumerate(odds)) / left if hit.wounds else 0
    states = sum(_TOLLS[state] for state in hit.states if state not in victim.marks) * (1 - odds[0])
    return max(wounds, states) * (0.15 if UNCONSCIOUS in victim.marks else 1)


@rules.instead(Wounded, source=PUBLIC)
def the_last_wound_downs(draft: Draft, wounded: Wounded) -> bool:
    """A trooper with as many wounds as its VITA or STR is unconscious and Prone, gives no order, and counts as lost.
    One more kills it, or two with Remote Presence. (N5: Unconscious State)"""
    if core.role(draft, draft.figures[wounded.figure]) == core.PROP:
        return True
    figure = roster.reveal(draft, wounded.figure)
    own = core.profile(draft, figure)
    is_standing = figure.marks.keys().isdisjoint((UNCONSCIOUS, DOGGED, NO_INCAPACITATION))
    if is_standing and harm.wounds_left(draft, figure) > 1:
        return False
    if figure.mark(UNCONSCIOUS) == 1 and own["remote_presence"] and own.structure:
        draft.mark(figure.id, **{UNCONSCIOUS: 2})
        draft.emit(Noted(f"{draft.who(figure)} gets a second Unconscious token.", PUBLIC))
    elif not is_standing or own.is_deployable or own["exrah"]:
        harm.kill(draft, figure.id, wounded.cause, wounded.by)
    elif skill := _stays_up(draft, figure):
        draft.update(figure.id, wounds=own.w)
        draft.mark(figure.id, **{skill: 1})
        draft.emit(Noted(f"{draft.who(figure)} takes its last wound, and fights on with {core.MARKS[skill]}.", PUBLIC))
    else:
        draft.update(figure.id, wounds=own.w)
        spent = dict.fromkeys((core.OWN_ORDERS, core.TACTICAL_ORDERS, core.IMPETUOUS_ORDER, core.SUPPRESSIVE), 0)
        draft.mark(figure.id, **spent, **{UNCONSCIOUS: 1, PRONE: int(own.goes_prone)})
        draft.emit(Downed(f"{draft.who(figure)} falls unconscious.", None, figure.id, wounded.cause, wounded.by))
    return True


def inflict(draft: Draft, due: Harm) -> None:
    draft.set(DUE, (*draft[DUE], due))


def harm_due(world: World) -> list[Harm]:
    return [Harm(*entry) for entry in world[DUE]]


def _wounds_to_kill(world: World, figure: Figure) -> int:
    own = core.profile(world, figure)
    is_up = bool(_stays_up(world, figure)) or figure.wounds >= own.w
    second_level = own["remote_presence"] and own.structure and (figure.mark(UNCONSCIOUS) == 1 or not is_up)
    return max(0, harm.wounds_left(world, figure)) + 1 + bool(second_level)


def apply_harm_due(draft: Draft) -> None:
    due = harm_due(draft)
    draft.set(DUE, ())
    for entry in due:
        _feed(draft, entry)
    for name in dict.fromkeys(entry.figure for entry in due):
        own = [entry for entry in due if entry.figure == name]
        if not (figure := draft.standing(name)) or core.role(draft, figure) == core.PROP:
            continue
        wounds, last = sum(entry.wounds for entry in own), max(own, key=lambda entry: entry.wounds)
        if any(DEAD in entry.states for entry in own) or wounds >= _wounds_to_kill(draft, figure):
            harm.kill(draft, name, last.cause, last.by)
            continue
        # Any wound that downs it is dealt apart, so that it is told last.
        early = min(wounds, max(0, harm.wounds_left(draft, figure) - 1))
        harm.wound(draft, name, early, last.cause, last.by)
        harm.wound(draft, name, wounds - early, last.cause, last.by)
        for state, by in ((state, entry.by) for entry in own for state in entry.states):
            if standing := draft.standing(name):
                _enter(draft, standing, state, by)
        _transmute(draft, name)


def _feed(draft: Draft, due: Harm) -> None:
    """Credit an attacker with the wounds that it deals, for Frenzy and Protheion."""
    attacker, victim = draft.standing(due.by), draft.standing(due.figure)
    if not (attacker and victim and due.wounds) or attacker.side == victim.side:
        return
    own = core.profile(draft, attacker)
    if own["frenzy"] and not core.profile(draft, victim).is_deployable:
        draft.mark(attacker.id, **{BLOODED: 1})
    feeds = own["protheion"] and due.cause == CLOSE_COMBAT and not core.has_structure(draft, victim)
    for _ in range(min(due.wounds, _wounds_to_kill(draft, victim)) * bool(feeds)):
        if (attacker := draft.figures[attacker.id]).wounds:
            heal(draft, attacker)
        elif attacker.mark(POWERED_UP) < 2:
            draft.update(attacker.id, stats={**attacker.stats, "w": draft.base(attacker, "w") + 1})
            draft.mark(attacker.id, **{POWERED_UP: attacker.mark(POWERED_UP) + 1})
            draft.emit(Noted(f"{draft.who(attacker)} gains a point of VITA by Protheion.", PUBLIC))


def _enter(draft: Draft, figure: Figure, state: str, by: str) -> None:
    who, captor = draft.who(figure), draft.figures.get(by)
    if state in (core.POSSESSED, core.SEPSITORIZED) and captor:
        is_freed = captor.side == core.home_side(draft, figure)
        group = core.secret_card(draft, figure).get("group", 1) if is_freed else core.group_of(draft, captor)
        draft.update(figure.id, side=captor.side, stats={**figure.stats, "group": group})
        draft.mark(figure.id, **{state: int(not is_freed), core.SUPPRESSIVE: 0})
        became = "is freed" if is_freed else f"is {core.MARKS[state]}"
        draft.emit(Noted(f"{who} {became}, and now fights for {core.side_name(draft, captor.side)}.", PUBLIC))
    elif state not in figure.marks:
        draft.mark(figure.id, **{state: 1} | ({} if state in (core.STUNNED, core.TARGETED) else {core.SUPPRESSIVE: 0}))
        draft.emit(Noted(f"{who} is {core.MARKS[state]}.", PUBLIC))


def _transmute(draft: Draft, figure_id: str) -> None:
    figure = draft.standing(figure_id)
    card = core.secret_card(draft, figure).get("becomes") if figure else None
    if figure and card and 0 < core.profile(draft, figure)["transmutation"] <= figure.wounds:
        roster.note(draft, core.home_side(draft, figure), figure_id, becomes=None)
        draft.update(figure_id, stats={**figure.stats, **without_secrets(card)})
        draft.emit(Noted(f"{draft.who(figure)} changes to its second profile, {card['name']}.", PUBLIC))


def heal(draft: Draft, patient: Figure, wounds: int = 1) -> None:
    draft.update(patient.id, wounds=max(0, patient.wounds - wounds))
    was_down = UNCONSCIOUS in patient.marks
    draft.mark(patient.id, **{UNCONSCIOUS: 0, NO_INCAPACITATION: 0} | ({PRONE: 0} if was_down else {}))
    draft.emit(Noted(f"{draft.who(patient)} {'is back on its feet' if was_down else 'loses a wound'}.", PUBLIC))


def clear(draft: Draft, figure: Figure, *states: str) -> None:
    if cleared := [state for state in states if state in figure.marks]:
        draft.mark(figure.id, **dict.fromkeys(cleared, 0))
        names = " or ".join("in " * (state == core.SUPPRESSIVE) + core.MARKS[state] for state in cleared)
        draft.emit(Noted(f"{draft.who(figure)} is no longer {names}.", PUBLIC))
