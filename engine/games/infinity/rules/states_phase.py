"""The States Phase, which ends each player's turn."""

from opfor.engine.core import PUBLIC, RULING, Draft, Figure
from opfor.engine.core.events import Noted
from opfor.engine.games.infinity.rules import attacks, core, fireteams, rolls, roster, sight, states
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.games.infinity.rules.skills import equipment
from opfor.engine.tactics import harm

core.cite(
    "Game Sequence",
    "In the States Phase smoke clears, Stunned ends, the Dogged die, Regeneration is rolled, Baggage reloads those "
    "near it, and a trooper with Frenzy that has dealt a wound becomes Impetuous.",
)
rules.note("Regeneration is rolled for a trooper that is unconscious, and for no other.", RULING)


def play(draft: Draft) -> None:
    if clouds := core.of_type(draft, *sight.CLOUDS):
        draft.emit(Noted(f"Take off the table: {', '.join(map(draft.who, clouds))}.", PUBLIC))
        draft.forget(*(cloud.id for cloud in clouds))
    for figure in (figure for figure in draft.on_board() if not core.role(draft, figure)):
        states.clear(draft, figure, core.STUNNED)
        if core.DOGGED in figure.marks:
            harm.kill(draft, figure.id, "its wounds")
        elif core.UNCONSCIOUS in figure.marks and core.profile(draft, figure)["regeneration"]:
            draft.then(_regenerate, figure.id)
        elif states.BLOODED in figure.marks:
            _go_into_a_frenzy(draft, roster.reveal(draft, figure.id))
    _reload(draft)
    draft.then(_rejoin)


def _regenerate(draft: Draft, figure_id: str) -> None:
    if not (figure := draft.standing(figure_id)):
        return
    own = core.profile(draft, figure)
    if rolls.check(draft, figure, own["regeneration_ph"] or own.ph, "Regeneration", counts=False):
        harm.wound(draft, figure_id, 1, "a failed Regeneration")
    else:
        states.heal(draft, figure)


def _go_into_a_frenzy(draft: Draft, figure: Figure) -> None:
    draft.mark(figure.id, **{states.BLOODED: 0})
    if not core.profile(draft, figure)["impetuous"]:
        roster.grant(draft, figure.id, skills="Impetuous, Limited Cover")
        draft.emit(Noted(f"By Frenzy, {draft.who(figure)} is now Impetuous, with Limited Cover.", PUBLIC))


def _reload(draft: Draft) -> None:
    for name in dict.fromkeys(name for name, _ in draft[attacks.USED]):
        if figure := draft.standing(name):
            equipment.reload(draft, figure)


def _rejoin(draft: Draft) -> None:
    if not draft.is_quick:
        fireteams.keep_together(draft, rejoining=True)
