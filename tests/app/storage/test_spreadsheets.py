import io
import tomllib
import zipfile

import openpyxl
import pytest

from opfor.app.storage.numbers import remember
from opfor.engine import find_mission
from opfor.engine.content.owner import owner_facts
from support.playing import run

CSV = "Name,AP,Fortitude\nAPE Grunt,5,4\nSturmzombie,3,\n"
ROWS = [["My cards"], [], ["Name", "AP", "Fortitude"], ["APE Grunt", 5, "4+"], ["Sturmzombie", 3.0]]
VALUES = {"type.ape-grunt.ap": 5, "type.ape-grunt.fortitude": 4, "type.sturmzombie.ap": 3}


def entered(mission="zombie"):
    return {key: fact.value for key, fact in owner_facts(find_mission(mission)).items()}


@pytest.fixture
def take_in(tmp_path):
    def take_in(content, *options, name="stats.csv"):
        (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("pack", "import", path, *options)

    return take_in


def xlsx(sheets, stray=None):
    """A sheet whose name starts with "Old" is hidden. `stray` is a cell to fill in each."""
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name.startswith("Old") else "visible"
        for row in rows:
            sheet.append(row)
        if stray:
            sheet[stray] = "x"
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows, repeats=1):
    """With the million empty rows that LibreOffice writes after the last."""

    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        repeated = f'table:number-columns-repeated="{repeats}"'
        return f"<table:table-cell office:value-type={kind} {repeated}><text:p>{value}</text:p></table:table-cell>"

    blank = '<table:table-cell table:number-columns-repeated="1000"/>'
    table = "".join(
        f'<table:table-row table:number-rows-repeated="{count}">{"".join(map(cell, row))}{blank}</table:table-row>'
        for row, count in [*((row, repeats) for row in rows), ([], 1_000_000)]
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        body = f'<office:spreadsheet><table:table table:name="Cards">{table}</table:table></office:spreadsheet>'
        archive.writestr("content.xml", f"<office:document-content>{body}</office:document-content>")
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CSV.encode(),
        CSV.encode("utf-16"),
        CSV.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        ("Mes unités;;\n\n" + CSV.replace(",", " ; ").replace("\n", "\n;;\n")).encode("cp1252"),
        CSV.replace(",", "\t").upper().replace("4", "4+").replace("5", "5.0").encode(),
    ],
    ids=["plain", "utf-16", "semicolons", "title and empty rows", "tabs and spelling"],
)
def test_stat_lines_import_however_the_spreadsheet_saved_them(take_in, content):
    assert (take_in(content).exit_code, entered()) == (0, VALUES)


@pytest.mark.parametrize("name", ["stats.xlsx", "stats.ods", "upload"])
def test_stat_lines_come_from_a_workbook(take_in, name):
    result = take_in(ods(ROWS) if name.endswith("ods") else xlsx({"Cards": ROWS}), name=name)
    assert (result.stderr, entered()) == ("", VALUES)


def test_each_sheet_goes_to_its_own_game_and_the_others_are_named(take_in):
    sheets = {"A": ROWS, "B": [["Unit", "Health"], ["Patrol", 6]], "Notes": [["Buy dice"]], "Old": [["Name", "AP"]]}
    output = take_in(xlsx(sheets), name="all.xlsx").stdout
    assert (entered(), entered("crossfire")) == (VALUES, {"type.patrol.health": 6})
    assert ("'Notes' has no Name column" in output, "'Old' is hidden" in output) == (True, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CSV + "Sturmzombie,4,\n", "line 4: AP is '4': an earlier line gave 3"),
        (CSV + "Blitzhunt,4,\n", "Did you mean 'blitzhund'?"),
        (CSV + "Drohne,2.5,\n", "line 4: AP is '2.5'"),
        (CSV + "Drohne,2,5,4\n", "more cells than the header"),
        (CSV.replace("Fortitude", "ap"), "two columns for AP"),
        ("a,b\n1,2\n", "no header row"),
        ("Name,Health,Defense\npatrol,6,7\nreaverr,3,3\n", "line 3: unknown type 'reaverr'. Did you mean 'reaver'?"),
        ("Name,Defense\nguard,3\n", "could be for"),
        (CSV + "Drohne,2,\n" * 10_000, "over the limit of 10,000 filled rows"),
        ("Name,AP" + ",x" * 500, "over the limit of 500 columns"),
        (lambda: CSV + ",\n" * 2**23, "over the limit of 16 MB"),
        (lambda: xlsx({"A": ROWS, "B": [["Name", "AP"], [], ["Drohne", 2.5]]}), "sheet 'B': row 3: AP is '2.5'"),
        (lambda: xlsx({"A": ROWS, "B": [["Name", "AP"], ["Sturmzombie", 4]]}), "an earlier sheet gave 3"),
        (lambda: xlsx({"A": ROWS}, stray="Z100000"), "over the limit of 1,000,000 cells"),
        (lambda: xlsx({"A": ROWS}, stray="XFD1048576"), "over the limit of 1,000,000 cells"),
        (lambda: ods([["x"]], repeats=9000), "over the limit of 1,000,000 cells"),
        (lambda: xlsx({"A": ROWS})[:2000], "is damaged"),
    ],
    ids=range(17),
)
def test_a_spreadsheet_that_cannot_be_used_names_the_cause_and_changes_nothing(take_in, home, content, message):
    result = take_in(content() if callable(content) else content)
    assert (result.exit_code, list(home.glob("*/*"))) == (2, [])
    assert message in result.stderr


def test_the_name_column_picks_a_model_and_does_not_rename_it(take_in):
    remember(find_mission("dark-mist"), {"type.trooper-a.name": "Captain"})
    take_in("Name,BS\ntrooper-a,13\n")
    take_in("Name,CC\nCaptain,15\n")
    take_in("Model,Name,BS\ntrooper-b,Zoe\u0308\xa02.0,1.2E+01\n")
    names = {"type.trooper-a.name": "Captain", "type.trooper-b.name": "Zoë 2.0"}
    assert entered("dark-mist") == names | {"type.trooper-a.bs": 13, "type.trooper-a.cc": 15, "type.trooper-b.bs": 12}


def test_a_stat_line_holds_in_every_mission_that_has_its_figure(take_in, home):
    take_in("Name,Health\nSeer,30\nPatrol,2\n")
    take_in("Name,Reserves\nGuard,7\n", "--game", "level7")
    assert entered("true-threat") == {"type.seer.health": 30, "type.patrol.health": 2}
    assert tomllib.loads((home / "data" / "level7.toml").read_text())["type"] == {"guard": {"reserves": 7}}


def test_a_value_that_is_replaced_is_shown(take_in):
    take_in(CSV)
    assert "Sturmzombie: AP is 6. It was 3." in take_in("Name,AP\nSturmzombie,6\n").stdout
