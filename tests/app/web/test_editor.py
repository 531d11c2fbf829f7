"""Saving boards from the editor: no save changes what its author has not seen or asked for."""

from urllib.parse import quote

import pytest

from opfor.app.storage.layouts import laid_out
from opfor.engine import find_mission
from opfor.maps.formats.loading import board_from_dict, board_toml
from support.api import Api

PHOTO = b"\xff\xd8\xff a photo"
PAIRS = {
    "grid": ("incursion/guns-of-gibraltar", "incursion/unstoppable"),
    "zones": ("flashpoint/dawn-of-a-new-horror", "flashpoint/grim-harvest"),
    "table": ("infinity/candy-cloud", "infinity/dark-mist"),
}
every_kind = pytest.mark.parametrize("kind", PAIRS)


@pytest.fixture
def api():
    return Api()


def traced(mission, name="Crypt", variant=0):
    """A board that serves a mission. Its `variant`s differ in what missions share."""
    mission = find_mission(mission)
    kind = mission.game.board_kind
    if kind == "table":
        return {"name": name, "terrain": [{"box": [1, 1, 2 + variant, 2]}]}
    first = find_mission(PAIRS[kind][0]).boards[0]
    if kind == "zones":
        places = {name: "C1" if mission.info.place(name).shut else "A1" for name in mission.boards[0].places}
        borders = [{"between": ["B1", "C1"]}, {"between": ["C1", "C2"], "kind": "wall"}]
        return {"name": name, "plan": f"...\n...\n..{'.~='[variant]}", "borders": borders, "places": places}
    table = first.to_dict() | {"name": name, "blocked": [], "rolls": {}}
    table["grid"] += ("#" * first.width + "\n") * variant
    if mission.boards[0] is not first:
        table["places"] = {"start": "U7", "generator": "Q3", "generator-room": "P2:R4", "entry-1": "A7"}
    return table


def save(api, mission, board, status=200, **how):
    reply = api.post(f"missions/{mission}/maps/1", status, board=board, save=True, **how)
    assert reply.get("faults", []) == []
    return reply


def editor(api, mission):
    return api.get(f"missions/{mission}/maps/1")


def opened(saved):
    """A saved board as the editor sends it back, and its origin."""
    return saved["file"], saved["origin"]


def afresh(api, mission):
    return {"origin": {"board": "", "version": "", "layout": editor(api, mission)["layout"]}, "keep_photo": False}


def in_use(mission):
    return laid_out(find_mission(mission), 1).to_dict()


def photo_in_play(api, mission):
    photo = api.get(f"missions/{mission}")["stage"]["boards"][0].get("photo")
    return photo and api.client.get(photo["href"]).content


def photo_in_editor(api, mission):
    href = editor(api, mission)["current"]["photo"]
    return href and api.client.get(href).content


def files_in(home):
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in home.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "borders",
    [
        {"B1-C1": "security-door", "C1-C2": "wall"},
        {"B1-C1": "wall", "C1-C2": "door"},
        {"B1-C1": "door", "C1-C2": "wall", "A2-A3": "door"},
        {"C1-C2": "door"},
    ],
)
def test_a_zone_boards_doors_are_each_missions_own(api, home, borders):
    first, second = PAIRS["zones"]
    rows = [{"between": pair.split("-"), "kind": kind} for pair, kind in borders.items()]
    save(api, first, traced(first))
    before = in_use(first)
    save(api, second, traced(second) | {"borders": rows})
    assert in_use(first) == before
    assert {"-".join(row["between"]): row["kind"] for row in in_use(second)["borders"]} == borders
    assert len(list((home / "boards").iterdir())) == 1

    theirs, before["borders"][0]["open"] = in_use(second), True
    save(api, first, before)
    assert (in_use(first), in_use(second)) == (before, theirs)


def test_a_change_to_a_shared_zone_board_that_is_agreed_to_leaves_each_mission_its_doors(api):
    first, second = PAIRS["zones"]
    save(api, first, traced(first))
    save(api, second, traced(second))
    doors = [{"between": ["B1", "C1"], "kind": "wall"}, {"between": ["C1", "C2"], "kind": "door"}]
    save(api, second, traced(second, variant=1) | {"borders": doors}, replace=True)
    assert [in_use(mission)["zones"]["C3"]["terrain"] for mission in (first, second)] == ["water", "water"]
    assert [[row["kind"] for row in in_use(one)["borders"]] for one in (first, second)] == [
        ["door", "wall"],
        ["wall", "door"],
    ]


@every_kind
def test_a_board_that_missions_share_changes_for_all_only_when_asked(api, home, kind):
    first, second = PAIRS[kind]
    save(api, first, traced(first))
    save(api, second, traced(second))
    files, before = files_in(home), in_use(first)
    assert find_mission(first).title in save(api, second, traced(second, variant=1), 409)["error"]
    assert files_in(home) == files
    save(api, second, traced(second, variant=1), replace=True)
    assert in_use(first) != before


def test_a_change_that_would_cut_off_another_missions_place_is_refused_even_when_asked(api):
    first, second = PAIRS["grid"]
    save(api, first, traced(first))
    save(api, second, traced(second))
    board = laid_out(find_mission(first), 1)
    alone = board.places["entry-3"][0]
    walls = [[alone, other] for other, edge in board.graph[alone].items() if "flanks" not in edge]
    table = traced(second)
    reply = save(api, second, table | {"walls": table["walls"] + walls}, 422, replace=True)
    assert "Guns of Gibraltar uses this board too, and would break" in reply["error"]


@every_kind
def test_an_edit_from_another_device_is_not_erased_by_saving_what_was_opened_before_it(api, kind):
    mission = PAIRS[kind][0]
    save(api, mission, traced(mission))
    board, origin = opened(editor(api, mission)["current"])
    save(api, mission, traced(mission, variant=1), origin=origin)
    edited = in_use(mission)
    assert "changed elsewhere" in save(api, mission, board, 409, origin=origin)["error"]
    assert in_use(mission) == edited


def test_nor_is_an_edit_of_only_the_doors(api):
    mission = PAIRS["grid"][0]
    save(api, mission, traced(mission))
    board, origin = opened(editor(api, mission)["current"])
    save(api, mission, board | {"doors": []}, origin=origin)
    assert "doors or places" in save(api, mission, board, 409, origin=origin)["error"]
    assert in_use(mission)["doors"] == []


@every_kind
def test_saving_a_board_as_it_was_opened_changes_no_file(api, home, kind):
    mission = PAIRS[kind][0]
    save(api, mission, traced(mission))
    files = files_in(home)
    board, origin = opened(editor(api, mission)["current"])
    save(api, mission, board, origin=origin)
    assert files_in(home) == files


@every_kind
def test_a_used_name_is_saved_over_only_when_asked_and_a_copy_is_kept(api, home, kind):
    first, second = PAIRS[kind]
    save(api, first, traced(first))
    api.upload("photos/crypt", PHOTO)
    api.post(f"missions/{first}/maps/1/ours")
    files, new = files_in(home), traced(second, "CRYPT", variant=1)
    assert "already have a board called Crypt" in save(api, second, new, 409, **afresh(api, second))["error"]
    assert files_in(home) == files
    save(api, second, new, replace=True, **afresh(api, second))
    (copies,) = home.glob("replaced-*")
    assert files_in(copies) == {name: files[name] for name in ("boards/crypt.toml", "boards/crypt.jpg")}
    assert photo_in_editor(api, second) is None


@every_kind
def test_a_photo_follows_its_board_through_an_edit_and_a_new_name_but_not_a_new_drawing(api, kind):
    mission = PAIRS[kind][0]
    save(api, mission, traced(mission))
    api.upload("photos/crypt", PHOTO)
    save(api, mission, traced(mission, variant=1), origin=editor(api, mission)["current"]["origin"])
    save(api, mission, traced(mission, "Vault", variant=1), origin=editor(api, mission)["current"]["origin"])
    assert (in_use(mission)["name"], photo_in_editor(api, mission)) == ("Vault", PHOTO)
    save(api, mission, traced(mission, "Vault", variant=2), replace=True, **afresh(api, mission))
    assert (photo_in_editor(api, mission), photo_in_play(api, mission)) == (None, None)


def test_any_name_is_a_board_of_its_own_with_its_own_photo(api):
    mission, long = PAIRS["table"][0], "\N{CJK UNIFIED IDEOGRAPH-20000}" * 59
    names = ["Мой", "Мои", "がけ", "かけ", "किला", "काला", "قبو", "🧟", "🏰", "???", "CON", "..", "a/b #1?", '"\\<b>']
    names += [long + "a", long + "b"]
    for number, name in enumerate(names):
        stem = save(api, mission, traced(mission, name, number % 3), **afresh(api, mission))["origin"]["board"]
        api.upload(f"photos/{quote(stem)}", PHOTO + name.encode())
        assert (in_use(mission)["name"], photo_in_play(api, mission)) == (name, PHOTO + name.encode())
    saved = {one["file"]["name"]: api.client.get(one["photo"]).content for one in editor(api, mission)["saved"]}
    assert saved == {name: PHOTO + name.encode() for name in names}
    assert "needs a name" in save(api, mission, traced(mission, " "), 422)["error"]


def test_a_board_whose_file_has_another_name_is_edited_in_that_file_and_keeps_its_photo(api, home):
    mission = PAIRS["grid"][0]
    (home / "boards").mkdir(parents=True)
    text = "# Traced in the spring.\n" + board_toml(board_from_dict(traced(mission, "Мой склеп")).to_dict())
    (home / "boards" / "Old one.toml").write_text(text, encoding="utf-8")
    (home / "boards" / "Old one.jpg").write_bytes(PHOTO)
    board, origin = opened(editor(api, mission)["saved"][0])
    save(api, mission, board | {"doors": [], "rolls": {"entry-1": [1, 2, 3]}}, origin=origin)
    assert files_in(home / "boards") == {"Old one.toml": text.encode(), "Old one.jpg": PHOTO}
    assert (in_use(mission)["rolls"], photo_in_play(api, mission)) == ({"entry-1": [1, 2, 3]}, PHOTO)


@every_kind
def test_going_back_to_the_stand_in_board_can_be_undone(api, kind):
    mission = PAIRS[kind][0]
    save(api, mission, traced(mission))
    mine = in_use(mission)
    for _ in range(2):
        api.post(f"missions/{mission}/maps/1/ours")
    page = api.get(f"missions/{mission}")
    assert (page["maps"], page["previous"]) == (["stand-in"], ["Crypt"])
    api.post(f"missions/{mission}/maps/1/previous")
    assert (in_use(mission), api.get(f"missions/{mission}")["previous"]) == (mine, [None])


def test_so_can_moving_a_mission_to_another_board(api):
    mission = PAIRS["grid"][0]
    save(api, mission, traced(mission) | {"doors": []})
    mine = in_use(mission)
    save(api, mission, traced(mission, "Vault", 1), **afresh(api, mission))
    api.post(f"missions/{mission}/maps/1/previous")
    assert (in_use(mission), api.get(f"missions/{mission}")["previous"]) == (mine, ["Vault"])


DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:19] + b'"'),
    "binary": lambda path: path.write_bytes(bytes(range(256))),
    "other keys": lambda path: path.write_text("board = 3\nplayed = 1\ntype = 2\n"),
    "missing": lambda path: path.unlink(),
    "a folder": lambda path: (path.unlink(), path.mkdir()),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("file", ["boards/crypt.toml", "layouts/infinity.candy-cloud.1.toml", "boards/crypt.jpg"])
def test_a_damaged_file_stops_no_page_and_its_mission_can_be_given_a_board_again(api, home, file, damage):
    hurt, well = PAIRS["table"]
    save(api, hurt, traced(hurt))
    api.upload("photos/crypt", PHOTO)
    save(api, well, traced(well, "Vault"))
    DAMAGE[damage](home / file)

    assert (api.get(f"missions/{well}")["problems"], editor(api, well)["current"]["file"]["name"]) == ([], "Vault")
    save(api, well, traced(well, "Vault", variant=1))
    stopped = file.endswith(".toml") and (file.startswith("boards") or damage != "missing")
    for page in api.get(f"missions/{hurt}"), editor(api, hurt):
        assert [file.rpartition("/")[2] in problem for problem in page["problems"]] == [True] * stopped
    if stopped:  # the stand-in that the page shows is not played on unasked
        api.post("games", 422, mission=hurt)
    save(api, hurt, traced(hurt, "Cellar"), **afresh(api, hurt))
    assert api.get(f"missions/{hurt}")["maps"] == ["yours"]
