"""Stat lines from a spreadsheet's CSV: a column of names, and a column for each stat."""

import csv
import io
import re
from typing import Any

from opfor.engine.data import Data
from opfor.maps.errors import InputError, located, slug

_NAME_COLUMNS = ("name", "model", "type", "figure", "unit", "model-name")
_BLANK = ("", "-", "?", "n/a", "\N{EN DASH}", "\N{EM DASH}")


def read_stat_lines(text: str, data: Data) -> tuple[dict[str, Any], list[str]]:
    """The values by key, and notes on what was passed over. Title rows and empty rows are skipped."""
    stats = {
        slug(name): stat for stat in data.field_names("type") for name in (stat, data.fields[f"type.{stat}"].label)
    }
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise InputError(f"line {reader.line_num}: {error}.") from None
        for index, (_, header) in enumerate(rows):
            columns = list(map(slug, header))
            if set(columns) & set(_NAME_COLUMNS) and set(columns) & stats.keys():
                return _read_rows(header, rows[index + 1 :], stats, data)
    known = ", ".join(data.fields[f"type.{stat}"].label for stat in data.field_names("type")[:5])
    raise InputError(f"has no header row with a Name column and a stat, such as: {known}.")


def _read_rows(
    header: list[str], rows: list[tuple[int, list[str]]], stats: dict[str, str], data: Data
) -> tuple[dict[str, Any], list[str]]:
    columns = list(map(slug, header))
    names = next(columns.index(name) for name in _NAME_COLUMNS if name in columns)
    meant = [stats.get(column) for column in columns]
    if twice := [title for title, stat in zip(header, meant, strict=True) if stat and meant.count(stat) > 1]:
        raise InputError(f"has two columns for {twice[0]}. Keep one.")
    values: dict[str, Any] = {}
    for line, row in rows:
        if list(map(slug, row)) == columns or not any(cell for cell, stat in zip(row, meant, strict=False) if stat):
            continue
        with located(f"line {line}"):
            if any(row[len(header) :]):
                raise InputError("has more cells than the header. Is there a separator inside a value?")
            kind = data.find("type", row[names] if names < len(row) else "")
            for title, stat, cell in zip(header, meant, row, strict=False):
                if stat and cell.lower() not in _BLANK:
                    key = f"type.{kind}.{stat}"
                    with located(f"{title} is {cell!r}"):
                        value = data.field(key).check(re.sub(r"(?<=\d)(\+|([.,]00?)?([eE]\+00?)?)$", "", cell))
                        if values.setdefault(key, value) != value:
                            raise InputError(f"an earlier line gave {values[key]}. Keep one line for each model.")
    if not values:
        raise InputError("has a header but no values.")
    others = [title for index, title in enumerate(header) if title and index != names and not meant[index]]
    return values, [f"These columns are no stat, and were left out: {', '.join(others)}."] * bool(others)
