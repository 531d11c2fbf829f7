"""The cells of an Excel or OpenDocument workbook, as text.

calamine lays a whole sheet out in memory, and ends its process if that fails. A file of a few kilobytes can ask for
gigabytes, so it runs in a process of its own: this file, as a script.
"""

import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress

from opfor.maps.errors import InputError

MAX_CELLS, MAX_UNPACKED_BYTES = 1_000_000, 64 * 2**20
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How a workbook begins: as a zip, or as an .xls file."""
_MAX_MEMORY, _MAX_SECONDS = 2**30, 120
_TOO_LARGE = (
    f"is over the limit of {MAX_CELLS:,} cells or {MAX_UNPACKED_BYTES // 2**20} MB unpacked. "
    "Is there a stray cell far from the rest?"
)

Sheets = dict[str, list[list[str]] | None]
"""Each sheet's rows, from the first, or None if the sheet is hidden."""


def is_zipped_workbook(raw: bytes) -> bool:
    """True for an .xlsx or .ods file, and false for any other zip."""
    return not {"xl/workbook.xml", "content.xml"}.isdisjoint(_sizes(raw))


def read_workbook(raw: bytes) -> Sheets:
    if sum(_sizes(raw).values()) > MAX_UNPACKED_BYTES:
        raise InputError(_TOO_LARGE)
    try:
        done = subprocess.run([sys.executable, "-P", __file__], input=raw, capture_output=True, timeout=_MAX_SECONDS)
        reply: Sheets | str = json.loads(done.stdout)
    except (subprocess.TimeoutExpired, ValueError):
        reply = f"could not be read. Either it is damaged, or it {_TOO_LARGE}"
    if isinstance(reply, str):
        raise InputError(reply)
    return reply


def _sizes(raw: bytes) -> dict[str, int]:
    damaged = zipfile.BadZipFile, ValueError, RuntimeError, OverflowError
    with suppress(*damaged), zipfile.ZipFile(io.BytesIO(raw)) as file:
        return {member.filename: member.file_size for member in file.infolist()}
    return {}


def _sheets(raw: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, sheets, cells, letters = CalamineWorkbook.from_filelike(io.BytesIO(raw)), Sheets(), 0, 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            sheets[about.name] = None
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > MAX_CELLS:
                raise InputError(_TOO_LARGE)
            sheets[about.name] = rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            if (letters := letters + sum(len(cell) for row in rows for cell in row)) > MAX_UNPACKED_BYTES:
                raise InputError(_TOO_LARGE)
    return sheets


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _main() -> None:
    from python_calamine import CalamineError, PasswordError

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    reply: Sheets | str
    try:
        reply = _sheets(sys.stdin.buffer.read())
    except InputError as error:
        reply = str(error)
    except PasswordError:
        reply = "has a password. Save a copy without one."
    except CalamineError as error:
        reply = _TOO_LARGE if "limit" in str(error) else f"is not a spreadsheet, or is damaged ({error})."
    sys.stdout.write(json.dumps(reply))


if __name__ == "__main__":
    _main()
