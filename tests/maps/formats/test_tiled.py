"""What moves or hides a wall in a Tiled map. The expected squares follow Tiled's "TMX Map Format" reference."""

import pytest

from opfor.maps import InputError
from opfor.maps.formats.importing import import_map
from opfor.maps.formats.tiled import Solids

FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
SOLID = '<properties><property name="solid" type="bool" value="true"/></properties>'


def tileset(inside="", size=(10, 10), attributes=""):
    return f'<tileset firstgid="1" tilewidth="{size[0]}" tileheight="{size[1]}" {attributes}>{inside}</tileset>'


def layer(gid=1, name="collision", attributes=""):
    """It has one tile, in B3."""
    gids = ",".join(str(gid * (index == 9)) for index in range(16))
    return f'<layer name="{name}" width="4" height="4" {attributes}><data encoding="csv">{gids}</data></layer>'


def objects(*things, name="collision", attributes=""):
    return f'<objectgroup name="{name}" {attributes}>{"".join(things)}</objectgroup>'


@pytest.fixture
def read(tmp_path):
    """Imports a map of 4 by 4 squares of 10 pixels, and gives its solid squares, its board and its notes."""

    def read(*parts, **solids):
        head = '<map orientation="orthogonal" width="4" height="4" tilewidth="10" tileheight="10">'
        (tmp_path / "map.tmx").write_text(f"{head}{''.join(parts)}</map>")
        board, notes = import_map(tmp_path / "map.tmx", Solids(**solids))
        solid = [f"{'ABCD'[x]}{y + 1}" for y, row in enumerate(board.rows) for x in range(4) if row[x] == "#"]
        return " ".join(solid), board, " ".join(notes)

    return read


@pytest.mark.parametrize(
    ("alignment", "solid"),
    [
        ("unspecified", "C1 D1 C2 D2"),
        ("bottomleft", "C1 D1 C2 D2"),
        ("bottom", "B1 C1 B2 C2"),
        ("bottomright", "A1 B1 A2 B2"),
        ("left", "C2 D2 C3 D3"),
        ("center", "B2 C2 B3 C3"),
        ("right", "A2 B2 A3 B3"),
        ("topleft", "C3 D3 C4 D4"),
        ("top", "B3 C3 B4 C4"),
        ("topright", "A3 B3 A4 B4"),
    ],
)
def test_a_tile_object_hangs_from_its_tilesets_alignment(read, alignment, solid):
    thing = '<object gid="1" x="20" y="20" width="20" height="20"/>'
    assert read(tileset(attributes=f'objectalignment="{alignment}"'), objects(thing))[0] == solid


@pytest.mark.parametrize(
    ("thing", "solid"),
    [
        ('<object x="10" y="10" width="20" height="10"/>', "B2 C2"),
        ('<object x="10" y="10" width="20" height="10" rotation="90"/>', "A2 A3"),
        ('<object gid="1" x="10" y="10" width="20" height="10" rotation="90"/>', "B2 B3"),
        ('<object gid="1" x="10" y="10"/>', "B1"),
        ('<object x="0" y="0" width="40" height="20"><ellipse/></object>', "A1 B1 C1 D1 A2 B2 C2 D2"),
        ('<object x="10" y="10"><polygon points="0,0 22,0 0,22"/></object>', "B2 C2 B3"),
        ('<object x="10" y="10" width="20" height="20"><text>Wall</text></object>', ""),
        ('<object x="15" y="15"><point/></object>', ""),
    ],
)
def test_an_object_is_solid_where_it_is_drawn(read, thing, solid):
    assert read(tileset(), objects(thing))[0] == solid


def test_a_polyline_makes_thin_walls(read):
    board = read(objects('<object x="20" y="0"><polyline points="0,0 0,20"/></object>'))[1]
    assert board.walls == (("B1", "C1"), ("B2", "C2"))


def test_the_offsets_of_a_layer_its_groups_and_its_tileset_add_up(read):
    grouped = '<group name="all" offsetx="10">' + layer(attributes='offsety="-10"') + "</group>"
    solid, _, notes = read(tileset('<tileoffset x="10" y="0"/>'), grouped)
    assert (solid, "Moved by their offsets" in notes) == ("D2", True)


@pytest.mark.parametrize(
    ("flags", "attributes", "solid"),
    [(0, "", "B2 B3"), (FLIPPED_DIAGONALLY, "", "B3 C3"), (0, 'tilerendersize="grid"', "B3")],
)
def test_a_tall_tile_stands_on_the_bottom_left_of_its_square(read, flags, attributes, solid):
    assert read(tileset(size=(10, 20), attributes=attributes), layer(1 | flags))[0] == solid


@pytest.mark.parametrize(
    ("flags", "solid"), [(0, "B2"), (FLIPPED_ACROSS, "C2"), (FLIPPED_DOWN, "B3"), (FLIPPED_ACROSS | FLIPPED_DOWN, "C3")]
)
def test_a_collision_shape_is_flipped_with_its_tile(read, flags, solid):
    corner = '<tile id="0"><objectgroup><object x="0" y="0" width="10" height="10"/></objectgroup></tile>'
    assert read(tileset(corner, (20, 20)), layer(1 | flags, "art"))[0] == solid


def test_a_tile_placed_as_an_object_has_the_tiles_properties_unless_it_overrides_them(read):
    open_one = f'<object gid="1" x="20" y="10">{SOLID.replace("true", "false")}</object>'
    things = objects('<object gid="1" x="0" y="10"/>', open_one, name="props")
    assert read(tileset(f'<tile id="0">{SOLID}</tile>'), things)[0] == "A1"


def test_an_object_takes_from_its_template_what_it_does_not_say(read, tmp_path):
    (tmp_path / "block.tx").write_text('<template><object width="20" height="10"/></template>')
    (tmp_path / "start.tx").write_text('<template><object name="Start" width="10" height="10"/></template>')
    blocks = '<object template="block.tx" x="0" y="0"/>', '<object template="block.tx" x="0" y="20" width="10"/>'
    solid, board, _ = read(objects(*blocks), objects('<object template="start.tx" x="30" y="30"/>', name="places"))
    assert (solid, board.places) == ("A1 B1 A3", {"start": ("D4",)})


def test_a_wall_whose_template_is_missing_is_not_guessed_at(read):
    with pytest.raises(InputError, match=r"the template block\.tx was not found"):
        read(objects('<object template="block.tx" x="0" y="0"/>'))


@pytest.mark.parametrize("name", ["non-collision", "No Collisions", "noncolliding", "collision free", "not solid"])
def test_a_layer_whose_name_denies_it_is_not_solid(read, name):
    wall = objects('<object x="0" y="0" width="10" height="10"/>', name="Walls")
    assert read(tileset(), layer(name=name), wall)[0] == "A1"


@pytest.mark.parametrize("hidden", ['visible="0"', 'opacity="0"'])
def test_the_notes_say_what_was_hidden_or_passed_over(read, hidden):
    wall = objects('<object x="0" y="0" width="10" height="10"/>', name="Walls")
    solid, _, notes = read(tileset(), layer(attributes=hidden), wall, '<imagelayer name="Backdrop"/>')
    assert solid == "B3"
    assert "Hidden in Tiled, but still read for walls: the layer 'collision'." in notes
    assert "Passed over: the layer 'Walls', which would block 1 more" in notes
    assert "Pictures are not read: the layer 'Backdrop'." in notes


def test_collision_shapes_can_be_asked_for_over_a_named_layer(read):
    shaped = '<tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>'
    parts = tileset(shaped), layer(name="art"), objects('<object x="0" y="0" width="10" height="10"/>')
    assert (read(*parts)[0], read(*parts, shapes=True)[0]) == ("A1", "B3")
