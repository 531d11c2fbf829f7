"""The player's last word on an enemy's order: refusing it, or giving another."""

from __future__ import annotations

from collections.abc import Container, Iterable

from opfor.engine.core import RULING, Draft, Figure, Option, Question, Rules, Tracker, World
from opfor.engine.core.events import Acted, Deactivated, Event, Noted, Reacted
from opfor.engine.core.questions import Correction
from opfor.engine.core.world import REFUSED
from opfor.maps.errors import InputError

REFUSE, REFUSE_REACTION, COMMAND, HAND_BACK = "refuse", "refuse-reaction", "command", "hand-back"
ORDER_KINDS = "activation", "orders"
"""The kinds of question by which a side picks a figure, and gives it orders."""
_OF_A_FIGURE = "put", "wound", "kill", "remove"
_LASTING = (*_OF_A_FIGURE, "set", "door", "add", "all")
_COMMANDING = Tracker[bool]("commanding", False)
"""True while the player gives one of the opponent's orders."""
_REFUSED_REACTIONS = Tracker[tuple[tuple[str, str], ...]]("refused-reactions", ())
"""Each figure, and the target or the action that it may not react with in this activation."""

rules = Rules()


def refusal(figure_id: str, events: Iterable[Event], figures: Container[str]) -> Correction:
    """The correction that rules out the point of an order: whom it attacks, or else where it ends, or else its action.

    `events` start with the order.
    """
    acts = list[Acted]()
    for event in events:
        if isinstance(event, Reacted) and event.figure == figure_id and not acts:
            return Correction(REFUSE_REACTION, (figure_id, event.target or event.do))
        if isinstance(event, Deactivated) and event.figure == figure_id:
            break
        if isinstance(event, Acted) and event.figure == figure_id:
            acts.append(event)
    if not acts:
        raise InputError("it does nothing, so there is nothing to refuse. You can give it another order instead.")
    victims = [act.target for act in acts if act.target in figures]
    ends = [act.at for act in acts if act.at and act.at != act.origin]
    return Correction(
        REFUSE, (figure_id, victims[0] if victims else ends[-1] if ends else acts[-1].target or acts[-1].do)
    )


def is_refused(world: World, part: Option) -> bool:
    """True if the player has ruled out one part of an order."""
    figure = world.figures.get(part.args[0]) if part.args else None
    return bool(figure and not {*part.args[1:], *[part.do] * (len(part.args) == 1)}.isdisjoint(world.refused(figure)))


def is_commanded(world: World, question: Question) -> bool:
    """True for a question of the opponent's that the player has taken over."""
    return world[_COMMANDING] and (question.kind in ORDER_KINDS or question.is_reaction)


def outlasts_an_order(fix: Correction, world: World) -> bool:
    """True for a correction that still holds if the game goes back to `world`, before an enemy's order.

    That is any but one about an enemy, whose later orders are taken back too.
    """
    about = fix.args[1:2] if fix.args[:1] == ("figure",) else fix.args[:1] if fix.do in _OF_A_FIGURE else ()
    sides = (getattr(world.figures.get(name), "side", "") for name in about)
    return fix.do in _LASTING and all(side == world.setup.info.player for side in sides)


def _refuse(draft: Draft, figure_id: str, what: str) -> None:
    kept = (refused for refused in draft[REFUSED] if refused[0] == draft.turn)
    draft.set(REFUSED, (*kept, (draft.turn, figure_id, what)))
    who, other = draft.who(draft.figures[figure_id]), draft.figures.get(what)
    deed = f"go for {draft.who(other)}" if other else f"go to {what}" if draft.board.has(what) else "do that"
    draft.emit(Noted(f"You rule that {who} cannot {deed} in this {draft.setup.info.turn}."))


def _refuse_reaction(draft: Draft, figure_id: str, what: str) -> None:
    draft.set(_REFUSED_REACTIONS, (*draft[_REFUSED_REACTIONS], (figure_id, what)))
    draft.emit(Noted(f"You rule that {draft.who(draft.figures[figure_id])} cannot react in that way."))


@rules.on(Deactivated, source=RULING, when=lambda world, _: world[_COMMANDING])
def _hand_back(draft: Draft, *_: Event) -> None:
    draft.set(_COMMANDING, False)


rules.corrections |= {
    REFUSE: _refuse,
    REFUSE_REACTION: _refuse_reaction,
    COMMAND: lambda draft: draft.set(_COMMANDING, True),
    HAND_BACK: _hand_back,
}


def is_refused_reaction(world: World, figure_id: str, do: str, target: str) -> bool:
    return (figure_id, target or do) in world[_REFUSED_REACTIONS]


@rules.on(Deactivated, source=RULING, when=lambda world, _: world[_REFUSED_REACTIONS])
def _allow_reactions_again(draft: Draft, event: Deactivated) -> None:
    draft.set(_REFUSED_REACTIONS, ())


def reaction_is_given(draft: Draft, figure: Figure) -> None:
    """Let the opponent take over again, if the player has just given one of its figures a reaction."""
    if figure.side == draft.setup.info.opponent and draft[_COMMANDING]:
        _hand_back(draft)
