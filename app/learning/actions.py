"""Which of a question's options become actions, since an action space has a fixed size."""

from collections import defaultdict
from collections.abc import Sequence
from numbers import Integral

from opfor.engine.core import Option, Question
from opfor.engine.tactics.commands import Commands
from opfor.maps.errors import InputError

MAX_OPTIONS = 512


def at_least(least: int, name: str, value: object) -> int:
    """An argument that must be a whole number. Raises `InputError` if it is not, or is too small."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} should be a whole number, {least} or more, and not {value!r:.60}.")
    return int(value)


def way_to_finish(question: Question) -> Option | None:
    """The answer that ends the side's go or the figure's activation, or that takes the usual choice."""
    return question.finish if isinstance(question, Commands) else question.default


def on_offer(question: Question, most: int) -> Sequence[Option]:
    """A question's options in their own order, thinned out if there are more than `most`.

    The way to finish always stays. After it each verb keeps an option, and then each figure one for each of its verbs.
    The rest of the room is shared equally among those, so it is the long lists of moves that lose some.
    """
    options = question.options
    if len(options) <= most:
        return options
    finish = way_to_finish(question)
    kinds: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, option in enumerate(options):
        verbs = " ".join(dict.fromkeys(part.do for part in (option, *option.then)))
        kinds[(verbs, *option.args[:-1][:1])].append(index)
    priority: dict[int, tuple[int, int]] = {}
    met: dict[str, int] = defaultdict(int)
    for (verbs, *_), indexes in kinds.items():
        for rank, index in enumerate(_spread(indexes)):
            priority[index] = (-1, 0) if options[index] == finish else (rank, met[verbs])
        met[verbs] += 1
    return [options[index] for index in sorted(sorted(priority, key=priority.__getitem__)[:most])]


def _spread(items: list[int]) -> list[int]:
    """The items in an order whose every start is spread evenly over the list, by steps of the golden ratio."""
    return [items[place] for place in sorted(range(len(items)), key=lambda place: place * 0.6180339887 % 1)]
