"""Everything that the terminal shows. Text from users and files is printed as text, never as markup."""

import os
import re
import shlex
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import count, groupby
from pathlib import Path
from string import ascii_lowercase

import click
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from opfor.ai.trees.tree import TreePolicy
from opfor.app.service import narration, status
from opfor.app.service.briefing import Line
from opfor.app.service.narration import Passage
from opfor.engine.core import Question, World
from opfor.engine.core.events import CardDealt, Decided
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.setup import MissionInfo
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.reports import Reports
from opfor.engine.tactics.sheets import Confirmation
from opfor.maps.board import Board
from opfor.maps.drawing.marks import Mark
from opfor.maps.drawing.text import draw, legend_of

_STYLES = {
    "axis": "dim",
    "floor": "dim",
    "closed": "bold yellow",
    "open": "yellow",
    "place": "magenta",
    "player": "bold bright_white on blue",
    "opponent": "bold bright_white on red",
    "neutral": "bold reverse",
    "secure": "bold red",
    "terrain": "green",
    "player-route": "bold blue",
    "opponent-route": "bold red",
    "heat": "red",
    "area": "green",
    narration.WARNING: "yellow",
    narration.END: "bold green",
}
_LONG = 80
"""A tracker that takes more characters than this is shown only when the player asks."""
_SOURCES = (
    "Sources: printed (in the rulebook), public (a cited source), ruling (our reading of an unclear passage), "
    "stand-in (ours, not official), yours."
)


def printable(text: str) -> str:
    """Text with its control characters replaced, so that a terminal cannot act on them."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)


def warn(problem: object) -> None:
    click.echo(f"Warning: {printable(str(problem))}", err=True)


def _text(text: str, style: str = "", sources: Iterable[str | None] = ()) -> Text:
    marks = ", ".join(filter(None, sources))
    return Text.assemble((printable(text), style), (printable(f" [{marks}]") if marks else "", "dim italic"))


def _tiles(board: Board) -> dict[str, str]:
    return {f"{tile}:": " to ".join(dict.fromkeys((at[0], at[-1]))) for tile, at in board.tiles.items()}


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False)
        self._errors = Console(stderr=True, highlight=False)

    def say(self, text: str | Text = "", style: str = "", indent: int = 0) -> None:
        text = _text(text, style) if isinstance(text, str) else text
        if not self._console.is_terminal:  # a pipe gets whole lines
            self._console.print(Text(" " * indent) + text, soft_wrap=True)
        else:
            self._console.print(Padding(text, (0, 0, 0, indent), expand=False))

    def complain(self, text: str) -> None:
        self._errors.print(_text(text[:1].upper() + text[1:], "yellow"), soft_wrap=True)

    def thinking(self) -> AbstractContextManager[object]:
        """A sign that shows, in a terminal only, for as long as a block runs."""
        return self._errors.status("The enemy is thinking") if self._errors.is_terminal else nullcontext()

    def title(self, text: str) -> None:
        self.say()
        self.say(f"━━ {text} ━━", "bold")

    def table(self, rows: Sequence[Sequence[str]], indent: int = 0) -> None:
        if not self._console.is_terminal:
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            for row in rows:
                self.say("  ".join(map(str.ljust, row, widths)).rstrip(), indent=indent)
            return
        grid = Table.grid(padding=(0, 2))
        for row in rows:
            grid.add_row(_text(row[0], "cyan"), *map(_text, row[1:]))
        self._console.print(Padding(grid, (0, 0, 0, indent), expand=False))

    @contextmanager
    def privately(self) -> Iterator[None]:
        """Show things on a page of their own, which is then wiped and leaves nothing to scroll back to."""
        with self._console.screen(hide_cursor=False):
            try:
                yield
            finally:
                self._console.clear()

    # Boards

    def drawing(self, lines: Iterable[Sequence[Mark]], *legends: Mapping[str, str]) -> None:
        for line in lines:
            runs = groupby(line, key=lambda mark: _STYLES.get(mark.style, ""))
            text = Text.assemble(*((printable("".join(mark.text for mark in run)), style) for style, run in runs))
            text.rstrip()
            self._console.print(text, soft_wrap=True)
        for keys in filter(None, legends):
            self.say("  ".join(f"{key} {name}".replace(" ", "\N{NO-BREAK SPACE}") for key, name in keys.items()), "dim")

    def board(self, world: World, passages: Sequence[Passage] = ()) -> None:
        """The board as it stands, with the routes of the orders in `passages`."""
        board, info = world.board, world.setup.info
        marks: dict[str, list[Mark]] = defaultdict(list)
        legend: dict[str, str] = {}

        def whose(side: str) -> str:
            return "player" if side == info.player else NEUTRAL if side == NEUTRAL else "opponent"

        def show(locations: Iterable[str], mark: Mark) -> None:
            for location in locations:
                marks[location].append(mark)

        for name, mark in info.areas.items():
            if area := world.values.get(name):
                show(area, Mark(mark, "area"))
                legend[mark] = info.trackers[name].lower()
        covered = set() if board.shared else {at for name in info.areas for at in status.over_places(world, name)}
        for name, inside in sorted(board.places.items(), key=lambda place: -len(place[1])):
            marked = inside if len(inside) <= 4 or board.shared else inside[:1]
            if (mark := status.place_mark(world, name)) and not covered.issuperset(inside):
                show((location for location in marked if location not in covered), Mark(mark, "place"))
                legend[mark] = info.place_label(name).removeprefix("the ")
        for passage in passages:
            if len(route := passage.route) > 1 and not board.shared:
                style = f"{whose(passage.side)}-route"
                show(route, Mark("•", style))
                show(route[:1], Mark("○", style))
                legend["○ •"] = "route"
            if passage.route and (figure := world.figures.get(passage.figure)) and figure.gone == "dead":
                show(passage.route[-1:], Mark("†", f"{whose(passage.side)}-route"))
                legend["†"] = "died"
        figures: dict[str, str] = {}
        for figure in sorted(world.on_board(), key=lambda figure: world.occupied.get(figure.location) is figure):
            glyph = status.glyph(world, figure)
            arrow = board.facing_words(figure.facing)[1] if figure.facing else ""
            show(figure.footprint, Mark(glyph + arrow, whose(figure.side)))
            title = world.title(figure._replace(name="") if glyph in figures else figure)
            figures[glyph] = title.removesuffix(f" {glyph}") if glyph[0].isalpha() else title
        legend = dict(sorted(figures.items())) | dict(sorted(legend.items())) | legend_of(board)
        self.drawing(draw(board, marks, world.closed), legend, _tiles(board))

    def bare_board(self, board: Board) -> None:
        """A board with no mission, and a letter for each place."""
        letters = dict(zip(board.places, ascii_lowercase, strict=False))
        by_size = sorted(letters, key=lambda name: -len(board.places[name]))
        marks = {at: Mark(letters[name], "place") for name in by_size for at in board.places[name]}
        legend = {letter: name for name, letter in letters.items()} | (legend_of(board) if board.shared else {})
        self.drawing(draw(board, marks, board.closed), legend, _tiles(board))

    def places(self, board: Board, info: MissionInfo) -> None:
        spans = {
            name: " ".join(at) if len(at) <= 4 else f"{len(at)} {board.noun}s, {at[0]} to {at[-1]}"
            for name, at in board.places.items()
        }
        self.table([(name, info.place_label(name), span) for name, span in spans.items()])

    def status(self, world: World, *, everyone: bool = False) -> None:
        shown = (f"{label}: {value}" for _, label, value in status.trackers(world) if everyone or len(value) <= _LONG)
        self.say(" | ".join(shown), "bold")
        if cards := status.cards_in_play(world):
            self.say(f"In play: {'; '.join(cards)}.")
        if everyone and world.is_quick:
            self.say(f"{status.roster(world)}.")
        for figure in world.in_play():
            notes = status.condition(world, figure)
            down = [world.setup.info.marks[mark] for mark in world.setup.info.underfoot if mark in figure.marks]
            if (everyone and (notes or not world.is_quick)) or figure.wounds or down:
                pose = [f"at {figure.at}"] * bool(figure.name and figure.at and not world.is_quick)
                pose += [f"facing {figure.facing}"] * bool(figure.at and figure.facing)
                told = ", ".join([*pose, *notes] if everyone else down or notes[:1])
                self.say(f"{world.who(figure)}: {told or ('unhurt' if figure.at else 'off the board')}.")

    # Words

    def story(self, passages: Iterable[Passage], world: World, *, explain: bool = False) -> None:
        """Print passages. With `explain`, each order shows its branches, and the tied options are numbered."""
        numbers = count(1) if explain else None
        runs = groupby(passages, key=lambda p: (p.text, p.why) if p.kind == narration.ORDER and not p.acts else id(p))
        for _, (passage, *same) in runs:
            if passage.kind == narration.TURN:
                self.title(passage.text)
            elif passage.kind == narration.PHASE:
                self.say()
                self.say(passage.text, "bold underline")
            elif passage.kind == narration.ORDER:
                self._order(passage, world, len(same) + 1, numbers)
            elif isinstance(passage.about, CardDealt):
                self.card(passage.about, explain=explain)
            else:
                self.say(_text(passage.text, _STYLES.get(passage.kind, ""), [passage.source]))
                if numbers:
                    self._decisions(passage.decisions, numbers)

    def card(self, card: CardDealt, *, explain: bool = False) -> None:
        """Print a behaviour card. With `explain`, each line has its reason."""
        self.say(card.title, "bold red")
        if card.why:
            self.say(card.why, "dim", indent=2)
        for number, (line, why, source) in enumerate(card.lines, 1):
            self.say(_text(f"{number}. {line}", "bold", [source]), indent=2)
            if explain:
                self.say(why, "dim", indent=5)
        for note in card.notes:
            self.say(note, indent=2)

    def _order(self, passage: Passage, world: World, times: int, numbers: Iterator[int] | None) -> None:
        style = "bold blue" if passage.side == world.setup.info.player else "bold red"
        who, _, what = passage.text.partition(": ")
        self.say(_text(f"{f'{times} x ' * (times > 1)}{who}: ", style) + _text(what, "bold"))
        if numbers:
            self._decisions(passage.decisions, numbers)
        elif passage.why:
            tie = f" Tied with: {'; '.join(passage.ties)}." if passage.ties else ""
            self.say(_text(passage.why + tie, "dim", passage.sources), indent=4)
        for result in passage.results:
            self.say(_text(result.text, _STYLES.get(result.kind, ""), [result.source]), indent=4)

    def _decisions(self, decisions: Iterable[Decided], numbers: Iterator[int]) -> None:
        for decision in decisions:
            for branch, outcome in decision.trace:
                fired = outcome == "fired"
                self.say(f"{'✓' if fired else '✗'} {branch}: {outcome}", "green" if fired else "dim", indent=4)
            self.say(_text(decision.why, "", [decision.source]), indent=6)
            for _, label in decision.ties:
                self.say(f"Tied option {next(numbers)}: {label}", "cyan", indent=6)

    def question(self, question: Question) -> None:
        self.say(question.prompt, "bold cyan")
        if isinstance(question, Confirmation):
            self.table(question.rows, indent=2)
        if not isinstance(question, Commands):
            default = question.default and (question.default.do if question.kind == "sheet" else question.default.name)
            usage = [(typed + " (Enter)" * (typed == default), text) for typed, text in question.usage]
            if isinstance(question, Reports):
                self.table(_with_few_rows(usage, question) if question.card else usage, indent=2)
            elif any(text for _, text in usage) and len(usage) <= 8:
                self.table(usage, indent=2)
            else:
                self.say(" | ".join(typed for typed, _ in usage), "cyan", indent=2)

    def trees(self, policy: TreePolicy) -> None:
        self.title(policy.title or "Logic trees")
        if policy.order:
            self.say(_text(f"Order of acting: {', '.join(map(str, policy.order))}", "", [policy.order_source]))
        for tree in policy.trees:
            self.say()
            during = f", during {tree.during}" if tree.during else ""
            self.say(_text(tree.name, "bold") + _text(f" (for {', '.join(tree.figures)}{during})", "dim"))
            for number, branch in enumerate(tree.branches, 1):
                self.say(_text(f"├─ {number}. {branch.name}", "bold", [branch.source]))
                rows = [*(("when", phrase) for phrase in branch.when), ("target", branch.target), ("do", branch.do)]
                for key, phrase in rows:
                    if phrase:
                        meaning = f"{'Not so: ' * phrase.negated}{phrase.word.help}"
                        self.say(_text(f"│     {key:7}") + _text(str(phrase), "cyan") + _text(f"  {meaning}", "dim"))
            self.say("└─ Otherwise it holds.")

    def briefing(self, info: MissionInfo, sections: Mapping[str, Sequence[Line]]) -> None:
        self.title(f"{info.title} ({info.id})")
        for heading, lines in sections.items():
            self.say()
            self.say(heading, "bold underline")
            for line in lines:
                self.say(_text(f"- {line.text}", "", [line.source]), indent=2)
        self.say()
        self.say(_SOURCES, "dim")


def quoted(path: Path) -> str:
    """A path as one argument: for cmd.exe and PowerShell on Windows, and elsewhere for a POSIX shell."""
    text = f".{os.sep}{path}" if str(path).startswith("-") else str(path)
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.fullmatch(r"[\w.:\\/-]+", text):
        return text
    if re.search("[$`\u201c-\u201e]", text):  # PowerShell, the default shell, would act on these between double quotes
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'"
    return f'"{text}"'


def _with_few_rows(usage: list[tuple[str, str]], question: Reports) -> list[tuple[str, str]]:
    """Under a card, the reports share one row, so that the card stays in view."""
    verbs = dict.fromkeys(report.do for report in question.reports)
    finishes = [row for row in usage if row[0].split()[0] not in verbs]
    return finishes + [("or report", f"{', '.join(verbs)} ('help' says more)")] * bool(verbs)
