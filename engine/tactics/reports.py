"""The player's side of quick play: reporting what changes the books, and answering what only the table can."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from opfor.engine.core import Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import CardDealt
from opfor.engine.core.questions import Tally
from opfor.engine.core.trackers import PHASE
from opfor.engine.tactics import harm
from opfor.engine.tactics.choices import Count
from opfor.engine.tactics.corrections import REPORTED
from opfor.maps.errors import InputError
from opfor.maps.names import slug, unknown
from opfor.maps.no_board import ANYWHERE

KILL, EXIT = "kill", "exit"
END, DONE = Option("end", label="End my phase"), Option("done", label="Done")
_MOST_AT_ONCE = 30

Afterwards = Callable[[Draft, Option], None]
"""A step that is given the answer with which the player finished reporting."""

rules = Rules()


class Reports(Choose):
    """The question of what has happened at the table. One of the `finishes` moves on, and the rest are reports.

    `card` is the behaviour card that is being carried out, if one is. One report may be repeated, as a chain.
    """

    kind = "reports"

    def __init__(self, world: World, key: str, prompt: str, finishes: Sequence[Option], card: CardDealt | None) -> None:
        player = world.setup.info.player
        self.finishes, self.card, self._known = finishes, card, world.rules.reports
        self.reports = list(_offered(world, own_phase=card is None and world[PHASE] in ("", player)))
        default = finishes[0] if len(finishes) == 1 or not finishes[0].args else None
        super().__init__(key, player, prompt, [*finishes, *self.reports], default=default)

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        groups: dict[str, list[Option]] = {}
        for option in self.options:
            groups.setdefault(option.do, []).append(option)
        is_a_count = len(self.finishes) > 1 and all("".join(option.args).isdecimal() for option in self.finishes)
        counts = groups.pop(self.finishes[0].do) if is_a_count else []
        return [("N", f"from 0 to {len(counts) - 1}")] * is_a_count + [
            (group[0].name, group[0].label) if len(group) == 1 else (f"{do} WHICH", self._meaning(do) + _listed(group))
            for do, group in groups.items()
        ]

    def _meaning(self, do: str) -> str:
        words = self._known[do].label.replace("{}", "...") if do in self._known and do != KILL else "..."
        return f"{words}: " * (words != "...")

    def check(self, option: Option, *, reported: bool = False) -> None:
        first, *rest = (Option(part.do, part.args) for part in (option, *option.then))
        if len(rest) >= _MOST_AT_ONCE or any(part != first or first in self.finishes for part in rest):
            raise InputError(f"give one report at a time, for at most {_MOST_AT_ONCE} figures.")
        super().check(first)

    def read(self, text: str) -> Option:
        """Takes a report's first word and then any part of its name, as in "kill zombie" or "kill 3 zombies"."""
        if (named := Option.named(text)) in self.options or not text.strip():
            return named if text.strip() else super().read(text)
        verbs, (first, *words) = dict.fromkeys(option.do for option in self.options), text.lower().split()
        if first.isdecimal() and not words and self.finishes[0].args:
            first, words = self.finishes[0].do, [first]
        if first in (END.do, DONE.do, "next") and first not in verbs and self.default:
            return self.default
        if len(found := [first] if first in verbs else [verb for verb in verbs if verb.startswith(first)]) != 1:
            raise unknown("report", first, verbs)
        group = [option for option in self.options if option.do == found[0]]
        times = int(words.pop(0)) if found == [KILL] and len(words) > 1 and re.fullmatch(r"\d\d?", words[0]) else 1
        if len(fitting := _fitting(group, "".join(words))) != 1:
            raise InputError(f"say which: {_listed(fitting or group)}.")
        self.check(option := Option.chain(fitting * times) if times else Option(""))
        return option


def _listed(options: Sequence[Option]) -> str:
    return ", ".join(option.args[0] if option.args else option.do for option in options)


def _fitting(options: Sequence[Option], typed: str) -> list[Option]:
    """The options whose argument is what was typed or, failing that, has it as its initials or as a part.

    Their labels are tried last.
    """
    wanted = slug(typed).replace("-", "")
    ids, labels = (
        [slug(" ".join(o.args) if by_id else o.label).split("-") for o in options] for by_id in (True, False)
    )
    tests: list[Callable[[list[str]], bool]] = [
        lambda words: wanted == "".join(words),
        lambda words: wanted == "".join(word[:1] for word in words),
        lambda words: wanted in "".join(words) or wanted.removesuffix("s") in "".join(words),
    ]
    tries = ((names, test) for names in (ids, labels) for test in tests)
    matches = ([option for option, words in zip(options, names, strict=True) if test(words)] for names, test in tries)
    return next(filter(None, matches), [])


def _offered(world: World, *, own_phase: bool) -> Iterable[Option]:
    for name, report in world.rules.reports.items():
        if (report.own_phase and not own_phase) or (report.when and not report.when(world)):
            continue
        if report.each is None:
            yield Option(name, label=report.label)
            continue
        subjects = report.each(world)
        names = (
            subjects if isinstance(subjects, Mapping) else {key: world.title(f) for key, f in _alike(world, subjects)}
        )
        for key, words in names.items():
            label = report.label.replace("{}", words)
            yield Option(name, (key,), label=label[:1].upper() + label[1:])


def _alike(world: World, figures: Iterable[Figure]) -> Iterable[tuple[str, Figure]]:
    """One figure of each sort that the player can tell apart, under its id or else its type."""
    found = {}
    for figure in figures:
        if is_told_apart(world, figure):
            found[figure.id] = figure
        else:
            found.setdefault(world.kind(figure), figure._replace(name=""))
    return found.items()


def is_told_apart(world: World, figure: Figure) -> bool:
    """False for one of several like miniatures, which OpFor may have numbered but the player has not."""
    mission: Any = world.setup.mission
    is_numbered = figure.side != world.setup.info.player and re.search(r" \d+$", figure.name)
    return bool(figure.name) and (not is_numbered or any(member.id == figure.id for member in mission.force))


def take_reports(
    draft: Draft,
    key: str,
    prompt: str,
    finishes: Sequence[Option] | Callable[[World], Sequence[Option]] = (END,),
    afterwards: Afterwards | None = None,
    card: CardDealt | None = None,
) -> None:
    """The step that takes the player's reports, until they give one of the `finishes`.

    Those may be a function of the world, if a report or a correction can change them.
    """

    def finishes_in(world: World) -> Sequence[Option]:
        return finishes(world) if callable(finishes) else finishes

    option = draft.ask(lambda world: Reports(world, key, prompt, finishes_in(world), card))
    if option not in finishes_in(draft):
        for part in (option, *option.then):
            draft.then(_report, part.do, part.args)
        draft.then(take_reports, key, prompt, finishes, afterwards, card)
    elif afterwards:
        draft.then(afterwards, option)


def _report(draft: Draft, name: str, args: tuple[str, ...]) -> None:
    report = draft.rules.reports[name]
    if report.each is None or isinstance(subjects := report.each(draft), Mapping):
        report.run(draft, *args)
    elif figure := dict(_alike(draft, subjects)).get(args[0]):
        report.run(draft, figure.id)


def yes_or_no(draft: Draft, key: str, question: str, *, usually: bool = False) -> bool:
    """Ask the player something that only their table shows."""
    yes, no = Option("yes", label="Yes"), Option("no", label="No")
    return draft.ask(Choose(key, draft.setup.info.player, question, [yes, no], default=yes if usually else no)) == yes


def who(draft: Draft, question: str, among: Sequence[Figure]) -> Figure:
    """Ask the player which of some figures it was, unless there is only one."""
    options = [Option(figure.id, label=draft.title(figure)) for figure in among]
    chosen = draft.ask(Choose("who", draft.setup.info.player, question, options)) if len(among) > 1 else options[0]
    return draft.figures[chosen.do]


def is_so(draft: Draft, key: str, question: str, by_the_board: Callable[[], object]) -> bool:
    """Judge a condition by the board or, in quick play, ask the player."""
    return yes_or_no(draft, key, question) if draft.is_quick else bool(by_the_board())


def lose_track_of(draft: Draft, figures: Iterable[Figure]) -> None:
    """Note that some figures have entered or may have moved, and so are somewhere on the real board."""
    for figure in figures:
        if not figure.gone and figure.at != ANYWHERE:
            draft.update(figure.id, at=ANYWHERE, entry="")


def bring(draft: Draft, kind: str, where: str, **fields: str) -> Figure:
    """Add a figure, and tell the player to place it at `where`, which is in words."""
    return draft.update(draft.spawn(kind, at=where, **fields).id, at=ANYWHERE)


def ask_how_many(draft: Draft, key: str, prompt: str, usual: Mapping[str, int]) -> Sequence[str]:
    """Ask how many figures of some types the real set-up has, and return a type for each. `usual` is our guess."""
    names = {kind: str(draft.data[f"type.{kind}.name"]) for kind in usual}
    label = ", ".join(f"{count} x {names[kind]}" for kind, count in usual.items() if count) or "none"
    ours = Option(key, tuple(kind for kind, count in usual.items() for _ in range(count)), label=label)
    tally = Tally(key, [(kind, name, 1, 1) for kind, name in names.items()], 60, start=list(usual.values()))
    return draft.ask(Count(key, draft.setup.info.player, prompt, tally, [ours])).args


class HowMany(Choose):
    """A question whose options are `counts`. A bare number is an answer."""

    def read(self, text: str) -> Option:
        if not text.strip().isdecimal():
            return super().read(text)
        if (option := Option(self.options[0].do, (text.strip(),))) not in self.options:
            raise InputError(f"give a number from 0 to {len(self.options) - 1}.")
        return option

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        usual = f" (Enter for {self.default.args[0]})" if self.default else ""
        return [("N", f"from 0 to {len(self.options) - 1}{usual}")]


def counts(verb: str, most: int, label: str = "{}") -> list[Option]:
    """The answers `verb 0` to `verb MOST`, for a question of how many."""
    return [Option(verb, (str(count),), label=label.format(count)) for count in range(most + 1)]


def fighters(world: World) -> list[Figure]:
    """The figures in play, with the enemy's first and without the mission's fixtures."""
    info = world.setup.info
    in_play = (figure for figure in world.in_play() if figure.type not in info.fixtures)
    return sorted(in_play, key=lambda figure: figure.side == info.player)


@rules.report(KILL, "{} is killed", each=fighters)
def kill(draft: Draft, figure_id: str) -> None:
    lose_track_of(draft, [draft.figures[figure_id]])
    harm.kill(draft, figure_id, REPORTED)
