"""The enemy's side of quick play: asking its policy for behaviour cards, and having the player carry each out."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from opfor.engine.core import Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Activated, CardDealt
from opfor.engine.tactics.reports import DONE, Afterwards, is_told_apart, take_reports
from opfor.maps.errors import InputError

CARD = "card"
TIE_BREAK = "farthest from where you sit, and then the one most to your left"


class BehaviourCard(NamedTuple):
    """What a policy gives for some figures. `CardDealt` describes the `lines`."""

    lines: tuple[tuple[str, str, str | None], ...]
    order: str = ""
    """Which of the figures goes first, such as "nearest first"."""
    ties: str = ""
    why: str = ""


class Dealing(NamedTuple):
    """How a game wants cards dealt."""

    step: str = ""
    """Which of the game's `steps` they are for."""
    attacks: bool | None = None
    """True for only the lines that attack, and False for only the others."""
    mixed: bool = False
    """True if figures of different types may share a card, where theirs read the same."""
    title: str = ""
    """What the cards' titles start with, if more than one step has cards."""
    as_one: bool = False
    """True for one card for the whole side, whose lines say who acts. It has the `title` alone."""


Show = Callable[[Draft, Sequence[str], BehaviourCard, Dealing], None]
"""A step that has the player carry out a card, given its figures' ids."""


class NextCard(Choose):
    """The question of which of the `waiting` figures go next, and by what card. The answer is `card FIGURE...`."""

    kind = CARD

    def __init__(self, world: World, waiting: Sequence[Figure], dealing: Dealing) -> None:
        options = [Option(CARD, (figure.id,), label=world.title(figure)) for figure in waiting]
        key, opponent = f"card:{dealing.step}", world.setup.info.opponent
        super().__init__(key, opponent, "Which enemies go next?", options, step=dealing.step)
        self.waiting, self.dealing = waiting, dealing

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do != CARD or not option.args or not {*option.args} <= {figure.id for figure in self.waiting}:
            raise InputError(f"{option.name!r} does not name figures that are still to act.")


def title_of(world: World, figures: Iterable[Figure]) -> str:
    """Some figures as the heading of a card, such as "Captain, 3 x Guard"."""
    names = Counter(world.title(f if is_told_apart(world, f) else f._replace(name="")) for f in figures)
    return ", ".join(f"{count} x " * (count > 1) + name for name, count in names.items())


def dealt(world: World, figures: Sequence[Figure], card: BehaviourCard, dealing: Dealing, *notes: str) -> CardDealt:
    """A card as the player reads it, with the rules' reminders for its figures."""
    title = f"{dealing.title}: " * bool(dealing.title) + title_of(world, figures)
    title += f", {card.order}" * bool(card.order and len(figures) > 1)
    title = dealing.title if dealing.as_one else title
    reminders = (remind(world, figures, dealing.step) for remind in world.rules.reminders)
    return CardDealt(title, card.lines, tuple(filter(None, (*notes, *reminders, card.ties))), card.why)


def carry_out(
    draft: Draft,
    ids: Sequence[str],
    card: BehaviourCard,
    dealing: Dealing,
    notes: Sequence[str] = (),
    prompt: str = "Do the first line that each can.",
    finishes: Sequence[Option] = (DONE,),
    afterwards: Afterwards | None = None,
) -> None:
    """Show a card, and take the player's reports while they carry it out."""
    if figures := [figure for name in ids if not (figure := draft.figures[name]).gone]:
        draft.emit(shown := dealt(draft, figures, card, dealing, *notes))
        draft.then(take_reports, f"carry out:{dealing.step}", prompt, finishes, afterwards, shown)


def deal(draft: Draft, ids: Sequence[str], dealing: Dealing, show: Show = carry_out) -> None:
    """The step that gives some figures their cards, a group at a time. A group with no line is passed over."""

    def question(world: World) -> NextCard | None:
        waiting = [figure for name in ids if (figure := world.figures.get(name)) and not figure.gone]
        return NextCard(world, waiting, dealing) if waiting else None

    if answer := draft.answer_to(question):
        group, card = answer.option.args, BehaviourCard(*answer.card or [()])
        if card.lines:
            for figure in (draft.figures[name] for name in group):
                draft.emit(Activated(figure.id, draft.title(figure), figure.side))
            draft.then(show, group, card, dealing)
        draft.then(deal, [name for name in ids if name not in group], dealing, show)
