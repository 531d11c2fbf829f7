import base64
import os
import re

from opfor.app.storage.layouts import laid_out
from opfor.engine import find_mission
from opfor.maps.drawing.svg import board_svg
from opfor.maps.formats.grid import from_dict
from opfor.maps.grid.squares import square_xy
from support.effort import only_in_full

FLOOR = [
    "A10:T10",
    "C3:C18",
    "C3:R3",
    "R3:R18",
    "C18:R18",
    "J1:J20",
    "H8:L12",
    "E5:G6",
    "F4:F4",
    "M13:O15",
    "N16:N17",
    "L5:P7",
    "N4:N4",
    "R15:T15",
]
DOORS = [("F4", "F5"), ("N15", "N16"), ("N4", "N5"), ("G10", "H10")]
PLACES = {
    "start": "A10",
    "exit": "T10",
    "sentry": "S10",
    "entry-1": "J1",
    "entry-2": "J20",
    "entry-3": "T15",
    "room-1": "E5:G6",
    "room-2": "M13:O15",
    "room-3": "L5:P7",
    "gcp": ["I9", "K9"],
}
SLANTED = """<body style="margin:0;background:#654;perspective:900px;height:900px">
<div style="position:absolute;left:250px;top:130px;width:640px;height:640px;overflow:hidden;background:#d9d3c5;
transform:rotateX(28deg) rotateZ(7deg)">
<img src="data:image/svg+xml;base64,{}" style="margin:-32px;width:704px">{}</div>"""
CORNER = '<i style="position:absolute;left:{}px;top:{}px"></i>'


def real_board():
    rectangles = from_dict({"grid": "\n".join(["." * 20] * 20), "places": {"floor": FLOOR}})
    floor = {rectangles.xy[square] for square in rectangles.places["floor"]}
    grid = "\n".join("".join("." if (x, y) in floor else "#" for x in range(20)) for y in range(20))
    walls = [("K11", "K12"), ("L11", "L12"), ("H8", "I8")]
    return from_dict({"grid": grid, "walls": walls, "doors": [{"between": door} for door in DOORS], "places": PLACES})


def centre(square):
    return [100 * n + 50 for n in square_xy(square)]


def between(one, other):
    return [(a + b) / 2 for a, b in zip(centre(one), centre(other), strict=True)]


@only_in_full
def test_a_skewed_photo_is_traced_exactly_in_under_eighty_gestures_and_played_on(device, server, tmp_path):
    board, camera = real_board(), device({"width": 1200, "height": 900}).page
    marks = "".join(CORNER.format(x, y) for x, y in ((640, 640), (0, 0), (0, 640), (640, 0)))
    unlabelled = re.sub("<text.*?</text>", "", board_svg(board))
    camera.set_content(SLANTED.format(base64.b64encode(unlabelled.encode()).decode(), marks))
    camera.screenshot(path=tmp_path / "photo.png")
    corners = camera.evaluate(
        "[...document.querySelectorAll('i')].map((i) => i.getBoundingClientRect()).map((r) => [r.x, r.y])"
    )

    thumb = device()
    page, gesture = thumb.page, thumb.stroke

    def over(rectangle):
        gesture(*map(centre, rectangle.split(":")))

    def picture(name):
        if folder := os.environ.get("OPFOR_SHOTS"):
            page.screenshot(path=f"{folder}/trace-{name}.png")

    page.goto(f"{server.url}#/mission/incursion/zombie-country")
    page.get_by_role("link", name="Your map 1").click()
    page.set_input_files("input[type=file]", tmp_path / "photo.png")
    page.wait_for_selector("text=four corners 4 to go")
    for side in ("Columns", "Rows"):
        page.get_by_label(side).fill("20")
    thumb.inputs = 5
    for corner in corners:
        gesture(corner)
    picture("corners")
    thumb.next().page.wait_for_selector("text=Trace the board")

    # Trace what the straightened picture shows: its light squares must be the floor.
    light = page.evaluate(
        """async () => {
            const photo = Object.assign(new Image(), { src: document.querySelector(".photo").getAttribute("href") });
            await photo.decode();
            const context = new OffscreenCanvas(photo.width, photo.height).getContext("2d");
            context.drawImage(photo, 0, 0);
            const [wide, high, twenty] = [photo.width / 20, photo.height / 20, [...Array(20).keys()]];
            const red = (x, y) => context.getImageData((x + 0.3) * wide, (y + 0.27) * high, 1, 1).data[0];
            return twenty.map((y) => twenty.map((x) => red(x, y) > 230 ? "." : "#").join(""));
        }"""
    )
    assert tuple(light) == board.rows

    for rectangle in FLOOR:
        over(rectangle)
    over("A1:B2")
    page.reload()
    thumb.press("Undo")
    thumb.press("Wall")
    gesture(between("K11", "K12"), between("L11", "L12"))
    gesture(between("H8", "I8"))
    thumb.press("Door")
    for door in DOORS:
        gesture(between(*door))
    picture("traced")
    thumb.next()
    assert (
        "Missing: the Allied entry."
        in thumb.press("Menu").press("Check and save").page.wait_for_selector("dialog").inner_text()
    )
    thumb.press("Close")
    for place, squares in PLACES.items():
        if place == "gcp":
            thumb.press("if any")
        for rectangle in [squares] if isinstance(squares, str) else squares:
            over(rectangle)
    picture("places")
    thumb.press("Done").next().page.wait_for_selector("dialog")
    thumb.press("Save and use it").page.wait_for_selector(".mission")
    print(f"{thumb.inputs} gestures")  # shown by pytest -rP
    assert thumb.inputs < 80

    traced = laid_out(find_mission("zombie"), 1)
    assert (traced.rows, set(traced.walls), traced.doors, traced.places) == (
        board.rows,
        set(board.walls),
        board.doors,
        board.places,
    )
    page.get_by_label("OpFor's stand-ins").check()
    thumb.press("Start").ready().press("Go first").drag("grunt-1", "C10").next()
    picture("play")
    assert (thumb.figure("grunt-1")["at"], page.locator(".photo").count()) == ("C10", 1)
    assert "Sturmzombie waiting at entry" in thumb.panel
    assert thumb.read_orders().state["scene"]["turn"] == 2


def test_the_forms_count_stand_ins_and_what_is_entered_reaches_the_next_game(device, server):
    thumb = device()
    page = thumb.page
    page.goto(f"{server.url}#/numbers/incursion/zombie-country")
    zombie, trap = (
        page.locator("details", has=page.locator("summary", has_text=name)) for name in ("Sturmzombie", "Booby Trap")
    )
    zombie.get_by_text("3 stand-ins").click()
    zombie.get_by_role("spinbutton", name="AP", exact=True).fill("2")
    zombie.get_by_label("Same: DP").click()
    zombie.get_by_text("1 stand-in").wait_for()
    trap.locator("summary").click()
    trap.get_by_role("combobox", name="Effect").select_option("heal")
    trap.get_by_label("Reset: effects").wait_for()
    briefing = str(server.call("missions/incursion/zombie-country")["briefing"])
    assert "['Sturmzombie: AP 2, DP 1', 'yours']" in briefing
    assert "Booby Trap: heals 1 wound." in briefing
    zombie.get_by_role("button", name="Reset: AP", exact=True).click()
    zombie.get_by_text("2 stand-ins").wait_for()


@only_in_full
def test_adding_renaming_and_removing_a_card_of_your_own(device, server):
    page = device().page
    page.goto(f"{server.url}#/numbers/incursion/zombie-country")

    def name(button, text):
        page.get_by_label(button).click()
        page.get_by_label("Name", exact=True).fill(text)
        page.get_by_role("button", name="Save").click()

    def briefing():
        return str(server.call("missions/incursion/zombie-country")["briefing"])

    page.locator("summary", has_text="Booby Trap").click()
    name("Copy Booby Trap", "Pit <b>")
    pit = page.locator('details[data-entry="card.pit-b"]')
    pit.wait_for()
    assert 0 <= pit.bounding_box()["y"] < 400, "the new form is brought into view"
    pit.get_by_role("spinbutton", name="Copies in the deck").fill("3")
    name("Rename Pit <b>", "Яма")
    page.get_by_label("Remove Яма").click()
    pit.wait_for(state="detached")
    assert "Яма" not in briefing()
    page.get_by_role("button", name="Undo: Remove Яма").click()
    pit.wait_for()
    assert "3 x Яма" in briefing()
    for last in ("Rename Pit <b>", "Pit <b>, copies", "Add Pit <b>"):
        page.get_by_role("button", name=f"Undo: {last}").click()
    pit.wait_for(state="detached")
    assert "Pit" not in briefing()
