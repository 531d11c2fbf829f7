"""Stat lines from a spreadsheet: a column of names, and a column for each stat."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from opfor.app.storage.workbooks import SIGNATURES, read_workbook
from opfor.engine.content.data_files import whole_game
from opfor.engine.content.game import Game
from opfor.engine.content.own_entries import find_entry, new_entries
from opfor.engine.content.owner import read_data_file
from opfor.engine.core.data import Data, Fact
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import MAX_FILE_BYTES, decode, over_the_limit
from opfor.maps.names import same_name, slug

MAX_ROWS, MAX_COLUMNS = 10_000, 500
_MOST_TITLE_ROWS = 200
_NAME_COLUMNS = ("model", "type", "figure", "unit", "name", "model-name")
_BLANK = ("", "-", "?", "n/a", "\N{EN DASH}", "\N{EM DASH}")
_slug = lru_cache(4096)(slug)

Row = tuple[int, list[str]]
"""A row's number, and its cells up to the last that is filled."""


class StatLines(NamedTuple):
    """One sheet's values by key, and the game that they are for."""

    game: Game
    data: Data
    values: dict[str, Any]


def read_stat_lines(raw: bytes, games: Sequence[Game]) -> tuple[list[StatLines], list[str]]:
    """The stat lines in a CSV file or in each sheet of a workbook, and notes on what was passed over."""
    if len(raw) > MAX_FILE_BYTES:
        raise over_the_limit(MAX_FILE_BYTES)
    notes: list[str] = []
    binary = raw.startswith(SIGNATURES)
    if found := list(_from_workbook(raw, games, notes) if binary else _from_csv(decode(raw), games, notes)):
        return found, notes
    known = ", ".join(games[0].data.fields[f"type.{stat}"].label for stat in games[0].data.field_names("type")[:5])
    raise InputError(f"has no header row with a Name column and a stat, such as: {known}.")


def _from_csv(text: str, games: Sequence[Game], notes: list[str]) -> Iterator[StatLines]:
    for delimiter in (delimiter for delimiter in ",;\t|" if delimiter in text):
        if table := _table_in(_filled(_csv_rows(text, delimiter)), games):
            yield _read_table(table, "line", games, notes)
            return


def _csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from ((reader.line_num, row) for row in reader if any(row))
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}.") from None


def _from_workbook(raw: bytes, games: Sequence[Game], notes: list[str]) -> Iterator[StatLines]:
    given: dict[tuple[Game, str], Any] = {}
    for name, rows in read_workbook(raw).items():
        with located(f"sheet {name!r}"):
            if rows is None:
                notes.append(f"The sheet {name!r} is hidden, and was left out.")
            elif table := _table_in(_filled(enumerate(rows, 1)), games):
                yield (lines := _read_table(table, "row", games, notes))
                for key, value in lines.values.items():
                    if (earlier := given.setdefault((lines.game, key), value)) != value:
                        raise InputError(f"{lines.data.label(key)} is {value}, but an earlier sheet gave {earlier}.")
            elif rows:
                notes.append(f"The sheet {name!r} has no Name column with a stat beside it, and was left out.")


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for number, row in rows:
        if "".join(row[MAX_COLUMNS:]).strip():
            raise InputError(f"is over the limit of {MAX_COLUMNS} columns.")
        cells = [cell.strip() for cell in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _table_in(rows: Iterator[Row], games: Sequence[Game]) -> list[Row]:
    """The header and the rows below it, or nothing if there is no header."""
    for number, header in islice(rows, _MOST_TITLE_ROWS):
        if any(_columns(header, game) for game in games):
            if len(below := list(islice(rows, MAX_ROWS + 1))) > MAX_ROWS:
                raise InputError(f"is over the limit of {MAX_ROWS:,} filled rows.")
            return [(number, header), *below]
    return []


@cache
def _stats(game: Game) -> dict[str, str]:
    """Each stat, by the titles that its column may have."""
    data = game.data
    stats = (*data.field_names("type"), "name", "like")
    return {slug(name): stat for stat in stats for name in (stat, data.field(f"type.{stat}").label)}


def _columns(header: list[str], game: Game) -> tuple[list[int], dict[int, str]] | None:
    """The columns that may say which model a row is for, and the stat in each other column that has one."""
    titles = list(map(_slug, header))
    naming = [titles.index(title) for title in _NAME_COLUMNS if title in titles]
    stats = {index: stat for index, title in enumerate(titles) if (stat := _stats(game).get(title))}
    return (naming, stats) if any(stats.keys() - {index} for index in naming) else None


def _models(game: Game) -> Data:
    """The game's data, with the figures that only one mission has, under the names that the owner has given them."""
    data = whole_game(game)
    try:
        return data.with_facts(read_data_file(game).general_facts(game))
    except InputError:  # reported later, if this turns out to be the sheet's game
        return data


class _Reading(NamedTuple):
    """A way to read a table: as one game's, with one column naming the models."""

    game: Game
    data: Data
    names: int
    stats: dict[int, str]

    def fit(self, rows: list[Row]) -> tuple[int, int]:
        """How many rows name one of the game's models or are like one, and how many columns one of its stats."""
        known = {slug(name) for kind in self.data.entries("type") for name in (kind, self.data[f"type.{kind}.name"])}
        naming = [self.names, *self.column("like")]
        return sum(any(_slug(_cell(row, at)) in known for at in naming) for _, row in rows), len(self.stats)

    def column(self, stat: str) -> list[int]:
        return [index for index, other in self.stats.items() if other == stat]


def _read_table(table: list[Row], noun: str, games: Sequence[Game], notes: list[str]) -> StatLines:
    (_, header), *rows = table
    readings = []
    for game in games:
        if columns := _columns(header, game):
            data, (naming, stats) = _models(game), columns
            readings += [_Reading(game, data, at, {i: stat for i, stat in stats.items() if i != at}) for at in naming]
    fits = [reading.fit(rows) for reading in readings]
    best, *tied = (reading for reading, fit in zip(readings, fits, strict=True) if fit == max(fits))
    rows = [(number, row) for number, row in rows if not _is_header(best, header, row)]
    best = best._replace(data=best.data.with_facts(added := _added(best, rows, noun)))
    values = {key: fact.value for key, fact in added.items()} | _values(best, header, rows, noun)
    if not values:
        raise InputError("has a header but no values.")
    if rivals := {reading.game.title: None for reading in tied if reading.game is not best.game}:
        raise InputError(
            f"could be for {' or '.join([best.game.title, *rivals])}. Add a stat or a model that only one has, "
            "or name the game with --game."
        )
    if others := [title for at, title in enumerate(header) if title and at != best.names and at not in best.stats]:
        notes.append(f"These columns are no stat, and were left out: {', '.join(others)}.")
    return StatLines(best.game, best.data, values)


def _is_header(reading: _Reading, header: list[str], row: list[str]) -> bool:
    return all(_slug(_cell(row, index)) == _slug(header[index]) for index in (reading.names, *reading.stats))


def _added(reading: _Reading, rows: list[Row], noun: str) -> dict[str, Fact]:
    """The owner's own figures: those whose rows say what they are like."""
    likes: dict[str, tuple[object, str]] = {}
    for number, row in rows:
        name = _cell(row, reading.names)
        for like in (_cell(row, index) for index in reading.column("like")):
            adds = name and like.lower() not in _BLANK and not same_name(like, name)
            if adds and likes.setdefault(name, (like, f"{noun} {number}"))[0] != like:
                raise InputError(f"{noun} {number}: an earlier {noun} made {name} like {likes[name][0]}.")
    return new_entries(reading.data, "type", likes) if likes else {}


def _kind(data: Data, name: str) -> str:
    try:
        return find_entry(data, "type", name)
    except InputError as error:
        raise InputError(f"{error} To add your own, name the figure that it is like in a column called Like.") from None


def _values(reading: _Reading, header: list[str], rows: list[Row], noun: str) -> dict[str, Any]:
    _, data, names, stats = reading
    if twice := [header[index] for index, stat in stats.items() if list(stats.values()).count(stat) > 1]:
        raise InputError(f"has two columns for {twice[0]}. Keep one.")
    values: dict[str, Any] = {}
    for number, row in rows:
        cells = {index: cell for index in stats if (cell := _cell(row, index)).lower() not in _BLANK}
        if not cells:
            continue
        with located(f"{noun} {number}"):
            if noun == "line" and len(row) > len(header):
                raise InputError("has more cells than the header. Is there a separator inside a value?")
            if not _cell(row, names):
                raise InputError(f"has stats, but nothing under {header[names]}.")
            kind = _kind(data, _cell(row, names))
            for index, cell in cells.items():
                field = data.field(key := f"type.{kind}.{stats[index]}")
                if stats[index] == "like":
                    continue
                with located(f"{header[index]} is {cell!r:.60}"):
                    value = field.check(cell if field.kind == "text" else _plain(cell))
                    if values.setdefault(key, value) != value:
                        raise InputError(f"an earlier {noun} gave {values[key]}. Keep one {noun} for each model.")
    return values


def _cell(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def _plain(cell: str) -> str:
    """A whole number without what a card or a spreadsheet adds to it: "4+", "4.0", "4,00" and "4E+00" are "4"."""
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d\d?", cell):
        cell = str(float(cell.replace(",", ".")))
    return re.sub(r"(?<=\d)(\+|[.,]00?)$", "", cell).replace("\N{MINUS SIGN}", "-")
