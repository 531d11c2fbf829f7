import base64
import gzip
import json
import struct
import zlib
from xml.etree import ElementTree

import pytest

from opfor.engine import find_mission
from opfor.maps import InputError, load_board
from opfor.maps.formats.importing import import_map
from opfor.maps.formats.tiled import Solids
from opfor.maps.formats.tiled.documents import zstd
from opfor.maps.grid.board import GridBoard
from support.paths import EXAMPLES
from support.playing import run

CELLAR = EXAMPLES / "maps" / "cellar.tmx"
GIDS, ROWS = [0, 2, 0, 0, 0, 2 | 0x80000000], (".#.", "..#")


def tiled(*layers, **more):
    return {"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": list(layers), **more}


def tiles(name, data=GIDS, **more):
    return {"type": "tilelayer", "name": name, "width": 3, "height": 2, "data": data, **more}


def packed(compress):
    return base64.b64encode(compress(struct.pack("<6I", *GIDS))).decode()


def uvtt(walls=(), doors=(), origin=(0, 0)):
    def points(line):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in line]

    resolution = {"map_origin": points([(0, 0)])[0], "map_size": {"x": 4, "y": 4}}
    return {
        "resolution": resolution,
        "line_of_sight": list(map(points, walls)),
        "portals": [{"bounds": points(d)} for d in doors],
    }


@pytest.fixture
def read(tmp_path):
    def read(document, name="map.tmj", **solids):
        (tmp_path / name).write_text(document if isinstance(document, str) else json.dumps(document))
        return import_map(tmp_path / name, Solids(**solids))

    return read


def tileset(tile):
    return {"tilesets": [{"firstgid": 1, "tiles": [{"id": 1, **tile}]}]}


@pytest.mark.parametrize(
    "document",
    [
        tiled(tiles("Ground", [1] * 6), tiles("Collisions")),
        tiled({"type": "group", "name": "Walls", "layers": [tiles("art")]}),
        tiled(tiles("World"), **tileset({"properties": [{"name": "collides", "value": True}]})),
        tiled(tiles("World"), **tileset({"objectgroup": {"objects": [{}]}})),
        tiled(tiles("solid", packed(zlib.compress), compression="zlib")),
        tiled(tiles("solid", packed(gzip.compress), compression="gzip")),
        tiled(tiles("solid", packed(zstd.compress), compression="zstd")),
        tiled(
            {
                "type": "objectgroup",
                "name": "collision",
                "objects": [
                    {"x": 10, "width": 10, "height": 10},
                    {"x": 20, "y": 20, "width": 10, "height": 10, "gid": 1},
                    {"x": 900, "width": 5, "height": 5},
                ],
            }
        ),
    ],
    ids=["layer", "group", "property", "tile shape", "zlib", "gzip", "zstd", "objects"],
)
def test_solid_squares_are_found_by_the_usual_names(read, document):
    board, notes = read(document)
    assert (board.rows, "Solid squares are taken from" in notes[0]) == (ROWS, True)


def test_where_walls_cannot_be_told_the_layers_are_listed_and_a_flag_chooses(read):
    document = tiled(tiles("Rocks"), tiles("Grass", [1] * 6))
    with pytest.raises(InputError, match="Its layers are: 'Rocks', 'Grass'"):
        read(document)
    assert read(document, layers=("rocks",)).board.rows == ROWS
    assert read(document, floor="Rocks").board.rows == ("#.#", "##.")


def test_an_infinite_map_is_cut_to_its_tiles(read):
    chunk = {"x": -16, "y": 16, "width": 3, "height": 2, "data": GIDS}
    assert read(tiled(tiles("solid", None, chunks=[chunk]), infinite=True)).board.rows == ("#.", ".#")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tmx_reads_with_its_places_and_an_external_tileset_however_it_was_saved(tmp_path, encoding):
    text = CELLAR.read_text()
    inline = text[text.index(" <tileset") : text.index(" <layer")]
    (tmp_path / "stone.tsx").write_text(inline)
    (path := tmp_path / "map.tmx").write_text(
        text.replace(inline, '<tileset firstgid="1" source="stone.tsx"/>'), encoding, newline="\r\n"
    )
    board = load_board(path)
    assert (board.rows[1], board.places) == ("#..#..#", {"start": ("B2",), "room-1": ("E2", "E3", "F2", "F3")})


def test_uvtt_walls_and_doors_are_cropped_and_put_between_squares(read):
    walls, doors = [[(2, -5), (2, 1)], [(2, 2), (2, 9)], [(50, 0), (50, 4)]], [[(2, 1), (2, 2)], [(60, 1), (60, 2)]]
    board, notes = read(uvtt(walls, doors, origin=(7, 12)), "map.dd2vtt")
    assert (board.walls, list(board.doors)) == ((("B1", "C1"), ("B3", "C3"), ("B4", "C4")), ["B2-C2"])
    assert "1 wall lines lie outside the map" in " ".join(notes)


def test_a_slanting_wall_leaks_nowhere_and_a_narrow_door_is_kept(read):
    board, notes = read(uvtt([[(0, 0), (4, 4)]]), "map.uvtt")
    assert (board.route("D1", "A4"), board.sees("D1", "A4"), "leave the grid" in notes[0]) == (None, False, True)
    assert list(read(uvtt([[(2, 0), (2, 4)]], [[(2, 0.6), (2, 0.9)]]), "map.uvtt").board.doors) == ["B1-C1"]


@pytest.mark.parametrize(("name", "windows", "doors"), [("a.dd2vtt", 1, []), ("a.df2vtt", 0, ["B2-C2"])])
def test_only_in_dungeondraft_is_a_portal_that_is_not_closed_a_window(read, name, windows, doors):
    document = uvtt([[(2, 0), (2, 1)], [(2, 2), (2, 4)]], [[(2, 1), (2, 2)]])
    document["portals"][0]["closed"] = False
    board = read(document, name).board
    assert (len(board.windows), list(board.doors), board.sees("A2", "D2")) == (windows, doors, True)
    assert (board.route("A2", "D2") is None) == bool(windows)


def test_a_board_too_large_to_play_on_is_refused_as_a_game_starts():
    with pytest.raises(InputError, match="has 263,169 floor squares"):
        find_mission("zombie-country").setup(boards=[GridBoard(["." * 513] * 513)])


@pytest.mark.parametrize(
    ("document", "name", "message"),
    [
        (tiled(tiles("solid"), width=5000), "map.tmj", "from 1 to 1024"),
        (
            tiled(tiles("solid", base64.b64encode(zlib.compress(bytes(10**7))).decode(), compression="zlib")),
            "map.tmj",
            "does not hold 3 by 2",
        ),
        (tiled(tiles("solid", "AAAA", compression="zstd")), "map.tmj", "its tiles are damaged"),
        (tiled(tiles("solid"), orientation="isometric"), "map.tmj", "Only orthogonal"),
        (tiled({"name": "odd"}), "map.tmj", "is damaged"),
        ("[" * 100_000, "map.tmj", "nested too deeply"),
        ("<map>" + "<group>" * 5000 + "</group>" * 5000 + "</map>", "map.tmx", "nested too deeply"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "map.tmx", "entities"),
        ({"portals": []}, "map.uvtt", "'resolution' is missing"),
    ],
    ids=range(9),
)
def test_a_bad_or_oversized_map_is_refused_with_the_cause(read, document, name, message):
    with pytest.raises(InputError, match=message):
        read(document, name)


def test_the_map_commands(tmp_path):
    board, picture = tmp_path / "cellar.toml", tmp_path / "cellar.svg"
    assert "'collides'" in run("map", "import", CELLAR, "-o", board).stderr
    assert run("map", "import", CELLAR, "-o", board).exit_code == 2
    assert load_board(board).to_dict() == load_board(CELLAR).to_dict()
    assert run("map", "route", board, "b2", "e2", "--moves", "orthogonal").stdout.startswith("7: B2 ")
    assert run("map", "sight", board, "B2", "E2").stdout == "B2 does not see E2.\n"
    run("map", "show", board, "--svg", picture)
    assert "room-1" in "".join(ElementTree.parse(picture).getroot().itertext())
    checked = run("map", "check", board, "--mission", "zombie")
    assert (run("map", "check", board).exit_code, checked.exit_code) == (0, 1)
    assert "Missing: exit (the Allied exit)." in checked.stdout
    assert "room-1 needs a door." in checked.stdout
    board.write_text(board.read_text().replace("#.....#", "#..#..#"))
    assert "cannot be reached" in run("map", "check", board).stdout
