"""Reminding the player of the skills that OpFor leaves to them, when those may matter."""

from opfor.engine.core import RULING, Draft, Figure, Tracker
from opfor.engine.core.events import Noted
from opfor.engine.games.infinity.army.profiles import LEFT_TO_THE_PLAYER, REMINDERS, features_of, private_skills
from opfor.engine.games.infinity.rules import core

DEPLOY, HARM, ORDERS, ACTING = "deploy", "harm", "orders", "acting"
_TOLD = Tracker[tuple[tuple[int, str, str], ...]]("reminded", ())


def _is_due(skill: str, moment: str) -> bool:
    moments = [
        when for when, names in REMINDERS.items() if skill.casefold().startswith(tuple(map(str.casefold, names)))
    ]
    return moment in (moments or [ACTING])


def remind(draft: Draft, figure: Figure, moment: str) -> None:
    """Name a trooper's skills that are due at this moment, once a round. A Marker's are told only to its owner."""
    if not core.profile(draft, figure).manual or (told := (draft.turn, figure.id, moment)) in draft[_TOLD]:
        return
    own = core.profile(draft, figure)
    if skills := [skill for skill in own.manual if _is_due(skill, moment)]:
        is_secret = core.is_marker(figure) or not set(skills).isdisjoint(private_skills(own.card))
        owner = core.home_side(draft, figure) if is_secret else None
        if not owner:
            draft.set(_TOLD, (*(old for old in draft[_TOLD] if old[0] == draft.turn), told))
        for skill in skills:
            text = f"{draft.who(figure)} has {skill}. OpFor leaves {_what_is_left(skill)} to you"
            draft.emit(Noted(f"{text}: apply that, and correct what changes.", RULING, seen_by=owner))


def _what_is_left(skill: str) -> str:
    plain, _, bracket = skill.partition("(")
    is_a_variant = bracket and features_of(skill)[0]
    return LEFT_TO_THE_PLAYER.get(plain.strip(), "what is in its brackets" if is_a_variant else "it")
