import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opfor.maps import InputError, load_board
from opfor.maps.drawing.text import draw
from opfor.maps.formats.files import decode, parse_toml, toml_string
from opfor.maps.formats.grid import from_dict
from opfor.maps.grid.squares import square_name, square_xy
from support.boards import boards

BOARD = '''[board]
name = "Crypte dorée"
grid = """
#####
#...#
#...#
#####
"""
walls = [["B2", "B3"]]
doors = [{ between = ["C2", "D2"], open = false }]

[board.places]
room-1 = "D2:D3"
'''


def load(tmp_path, content, name="board.toml"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_board(path)


def test_squares_are_named_as_in_a_spreadsheet():
    for name, xy in {"A1": (0, 0), "Z3": (25, 2), "AA10": (26, 9), "SR512": (511, 511)}.items():
        assert square_name(*xy) == name
        assert square_xy(name.lower()) == xy


@pytest.mark.parametrize(
    "content",
    [
        BOARD.encode("utf-8-sig"),
        BOARD.encode("utf-16"),
        BOARD.encode("utf-16-le"),
        BOARD.encode("cp1252"),
        BOARD.replace("\n", "\r\n"),
        BOARD.replace("\n#", "\n    #").replace("#\n", "#  \n"),
        BOARD.replace("D2", "d2").replace("room-1", '"Room 1"'),
    ],
    ids=["bom", "utf-16", "utf-16-bare", "windows", "crlf", "indented", "case"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    assert load(tmp_path, content).to_dict() == load(tmp_path, BOARD).to_dict()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#...#\n#...#", "#...#\n#..#", "board.grid: row 3 is 4 squares long"),
        ("#...#\n#...#", "#...#\n#.x.#", "board.grid: C3 is 'x'"),
        ("walls", "wals", "board: unknown key 'wals'. Did you mean 'walls'?"),
        ("open =", "opne =", "board.doors 1: unknown key 'opne'. Did you mean 'open'?"),
        ('"B3"', '"C3"', "board.walls 1: B2 and C3 do not share a side"),
        ('"C2", "D2"', '"D2", "E2"', "board.doors 1: E2 is solid"),
        ('"C2", "D2"', '"B3", "B2"', "already a wall or a door"),
        ("D2:D3", "D2:Q9", "board.places.room-1: Q9 is off the board"),
        ('"D2:D3"', "7", "board.places.room-1: should be a valid string"),
        ("[board]", "[board", "line 1"),
    ],
)
def test_a_bad_board_names_the_place(tmp_path, old, new, message):
    with pytest.raises(InputError, match=r"board\.toml") as error:
        load(tmp_path, BOARD.replace(old, new))
    assert message in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_short_file_keeps_its_characters(encoding):
    for word in ("", "é", "™", "™ Æon", "€5", "ÄÖÜ", "Größe", "½", "地下室", "Зомби", "🎲"):
        for form in ("# {}\n", 'name = "{}"', "Name\tAP\tNote\nDrohne\t4\t{}\n"):
            text = form.format(word).encode(encoding, "replace").decode(encoding)
            assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    ["a" + ".a" * 30_000 + " = 1", "[a" + ' . "b"' * 16 + "]", "a = [" + "[]," * 250_001 + "]"],
    ids=["dotted key", "quoted table", "many lists"],
)
def test_toml_that_would_take_gigabytes_is_refused(text):
    with pytest.raises(InputError, match=r"16 parts at most|over the limit of 500,000"):
        parse_toml(text)


def test_what_stands_in_strings_and_comments_counts_toward_no_limit():
    dots = "a." * 500_001
    text = f'''# {dots}\na = "\\"{dots}"\nb = '{dots}'\nc = """""\n{dots}\\""""""\nd = \'''\n{dots}\'''\n'''
    assert parse_toml(text) == tomllib.loads(text)


@given(st.text())
def test_any_text_can_be_written_as_toml(text):
    assert tomllib.loads(f"a = {toml_string(text + chr(127))}") == {"a": text + chr(127)}


def test_a_file_that_names_itself_as_its_board_is_refused(tmp_path):
    with pytest.raises(InputError, match="only names another file"):
        load(tmp_path, 'board = "board.toml"')


def test_a_name_that_no_file_can_have_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be the name of a file"):
        load(tmp_path, r'board = "a\u0000b.toml"')


def test_moving_ai_maps_load(tmp_path):
    board = load(tmp_path, "type octile\nheight 2\nwidth 3\nmap\n.T.\nG.@\n", "tiny.map")
    assert list(board.graph) == ["A1", "C1", "A2", "B2"]
    assert board.route("A1", "B2").cost == 2
    with pytest.raises(InputError, match="header says 3 rows"):
        load(tmp_path, "type octile\nheight 3\nwidth 3\nmap\n...\n", "short.map")


def test_a_blocked_place_stops_movement_and_sight(tmp_path):
    board = from_dict({"grid": "...", "places": {"panel": "B1"}}).blocking(["panel"])
    assert board.route("A1", "C1") is None
    assert not from_dict(board.to_dict()).sees("A1", "C1")


@given(boards)
def test_a_board_survives_being_written_and_read(board):
    again = from_dict(board.to_dict())
    assert (again.xy, again.walls, again.doors) == (board.xy, board.walls, board.doors)


def test_the_drawing_shows_walls_and_doors(tmp_path):
    board = load(tmp_path, BOARD)
    lines = ["".join(mark.text for mark in line).rstrip() for line in draw(board, {}, board.closed)]
    assert lines == ["   B  C  D", "  ┌────────┐", "2 │·  · ║· │", "  ├──╴     │", "3 │·  ·  · │", "  └────────┘"]
