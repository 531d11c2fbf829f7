"""The editor and the forms under a real finger: what moves, what is hidden, and what can be mended."""

import base64

from opfor.app.storage.boards import board_path, read_photo
from opfor.app.storage.layouts import laid_out, lay_out
from opfor.engine import find_mission
from opfor.maps.formats.loading import board_from_dict
from support.touch import Touches

SCREENS = [(360, 640), (667, 375), (1280, 800)]
SETTLED = """async () => {
    while (document.body.hasAttribute("aria-busy")) await new Promise((done) => setTimeout(done, 10));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""
BUTTON = """(name) => {
    const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
    const button = buttons.find((one) => one.checkVisibility() && (one.ariaLabel ?? one.innerText).includes(name));
    button.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = button.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left, top, right, bottom];
})"""
ON_SCREEN = """([x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(document.querySelector(".world").getScreenCTM());
    return [at.x, at.y];
}"""
LETTERS = """() => [...document.querySelectorAll(".world text")].map((text) => {
    const { a, b } = text.getScreenCTM();
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
})"""
RED_ON_THE_LEFT = """() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 200 });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "red" });
    context.fillRect(0, 0, 200, 200);
    return canvas.toDataURL("image/jpeg").split(",")[1];
}"""
RED_CORNERS = """async (data) => {
    const photo = Object.assign(new Image(), { src: `data:image/jpeg;base64,${data}` });
    await photo.decode();
    const context = new OffscreenCanvas(10, 10).getContext("2d");
    context.drawImage(photo, 0, 0, 10, 10);
    return [[1, 1], [8, 1], [1, 8], [8, 8]].map(([x, y]) => context.getImageData(x, y, 1, 1).data[0] > 128);
}"""


class Finger:
    def __init__(self, thumb, address, selector):
        self.page, self.touches = thumb.page, Touches(thumb.page)
        self.page.goto(f"{thumb.server.url}#/{address}")
        self.page.wait_for_selector(selector)

    def press(self, *names):
        for name in names:
            self.touches.click(*self.page.evaluate(BUTTON, name))
            self.page.evaluate(SETTLED)
        return self

    def tap(self, *points):
        """Each is in the drawing's units."""
        for point in points:
            self.touches.click(*self.page.evaluate(ON_SCREEN, point))
            self.page.evaluate(SETTLED)
        return self

    def boxes(self, selector):
        return self.page.evaluate(BOXES, selector)

    def save(self):
        self.press("Menu", "Check and save", "Save and use it").page.wait_for_selector(".mission")


def editing(device, name, **changes):
    """The editor, on a copy of a mission's stand-in board."""
    mission = find_mission(name)
    lay_out(mission, 1, board_from_dict(mission.boards[0].to_dict() | {"name": "Mine"} | changes))
    return Finger(device(), f"editor/{mission.id}/1", ".editor"), mission


def overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > 1


def test_a_save_moves_no_row_and_puts_nothing_new_under_the_finger(device):
    finger = Finger(device(), "numbers/incursion/zombie-country", ".forms")
    page, rows = finger.page, "details[open] :is(.entry, input, select)"
    page.locator("summary", has_text="Sturmzombie").tap()
    same = page.locator("details[open]").get_by_label("Same: AP", exact=True)
    same.scroll_into_view_if_needed()
    aim, before = finger.boxes("details[open] [aria-label='Same: AP']")[0], finger.boxes(rows)
    same.tap()
    page.wait_for_selector("details[open] [aria-label='Reset: AP']")
    assert finger.boxes(rows) == before
    assert [box for box in finger.boxes("details[open] button") if overlap(box, aim)] == []
    finger.press("Reset: AP")
    same.wait_for()
    assert finger.boxes(rows) == before

    page.locator("summary", has_text="Booby Trap").tap()
    effect = page.locator("details[open] .effect select")
    effect.first.select_option(label="Place a token")
    assert effect.last.inner_text() == "On Fire"
    effect.first.select_option(label="Bring in figures")
    assert "Blitzhund Mark V" in effect.last.inner_text()
    page.evaluate("import('/static/home/numbers.js').then((forms) => forms.allEntered())")


def test_on_every_screen_the_drawing_holds_still_and_the_tools_and_labels_can_be_read(device):
    finger, mission = editing(device, "dawn")
    page = finger.page
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        (drawing,) = finger.boxes(".drawing")
        assert (drawing[2] - drawing[0]) * (drawing[3] - drawing[1]) >= width * height / 2 - 1
        finger.press("Border")
        (panel,), (thumbs,) = finger.boxes(".panel"), finger.boxes(".thumbs")
        assert panel[3] == thumbs[1]
        assert max(box[3] for box in finger.boxes(".panel > *")) <= panel[3]
        finger.press("Mark the places")
        assert finger.boxes(".drawing") == [drawing]
        assert not any(overlap(box, drawing) for box in finger.boxes("button, a"))
        is_cut = finger.boxes(".checklist")[0][3] > panel[3]
        assert page.locator(".more-below").count() == is_cut
        labels = finger.boxes(".world text")
        assert [(a, b) for index, a in enumerate(labels) for b in labels[:index] if overlap(a, b)] == []
        assert min(page.evaluate(LETTERS)) >= 11
        finger.press("Trace")

    finger.press("Mark the places")
    board, numbers = mission.boards[0], page.locator(".world .number")
    assert numbers.all_text_contents() == ["1", "2", "3", "4"]
    for zone, (left, top, right, bottom) in zip(board.places["waypoints"], finger.boxes(".number"), strict=True):
        x, y = page.evaluate(ON_SCREEN, [100 * (ord(zone[0]) - 64.5), 100 * (int(zone[1:]) - 0.5)])
        assert left < x < right
        assert top < y < bottom
    assert "Deploy" in page.locator(".world text").all_text_contents()


def test_the_big_button_leads_on_from_every_prompt(device):
    finger, _ = editing(device, "zombie")
    page = finger.page
    finger.press("Mark the places")
    for place, way_on in ("Room 1", "Done"), ("Another: entry", "Skip it"), ("Control Panels", "Done"):
        prompt = finger.press(place).page.inner_text(".prompt")
        assert finger.press(way_on).page.inner_text(".prompt") != prompt
        assert page.inner_text(".primary") == "Check and save"


def test_a_sideways_photo_is_turned_with_what_was_traced_on_it(device):
    finger = Finger(device(), "editor/infinity/candy-cloud/1", ".editor")
    page = finger.page
    photo = base64.b64decode(page.evaluate(RED_ON_THE_LEFT))
    page.set_input_files("input[type=file]", {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": photo})
    page.wait_for_selector("text=4 to go")
    finger.tap([5, 5], [395, 5]).press("Turn").tap([5, 5], [5, 395]).press("Straighten", "Outline")
    finger.tap([100, 100], [500, 100], [100, 400], [100, 100]).press("Turn").save()
    board = laid_out(find_mission("candy-cloud"), 1)
    saved = base64.b64encode(read_photo(board_path(board.name))).decode()
    assert page.evaluate(RED_CORNERS, saved) == [False, True, False, True], "after two turns, the left is on the right"
    (piece,) = (piece for piece in board.pieces if not piece.fixed)
    assert [(round(x), round(y)) for x, y in piece.shape] == [(46, 2), (46, 10), (40, 2)]


def test_a_miscounted_row_of_squares_is_mended_and_the_tracing_kept(device):
    finger, mission = editing(device, "zombie")
    old = mission.boards[0]
    finger.press("Size").tap([50, 150]).press("Add a row above")
    finger.page.get_by_label("Columns").fill(str(old.width + 1))
    finger.press("Back to tracing").save()
    new = laid_out(mission, 1)
    through = "".join("." if pair == (".", ".") else "#" for pair in zip(*old.rows[:2], strict=True))
    assert "." in through
    assert list(new.rows) == [f"{row}#" for row in (old.rows[0], through, *old.rows[1:])]

    def lower(square):
        return square if square[1:] == "1" else f"{square[0]}{int(square[1:]) + 1}"

    assert new.places == {name: tuple(map(lower, inside)) for name, inside in old.places.items()}
    assert {d.between for d in new.doors.values()} == {tuple(map(lower, d.between)) for d in old.doors.values()}


def test_a_row_of_zones_too_many_is_taken_out_and_the_board_turned(device):
    mission = find_mission("dawn")
    places = dict.fromkeys(mission.boards[0].places, "A1") | {"security-room": "C3", "waypoints": ["B3", "B2", "B1"]}
    board = {"name": "Nine", "plan": "...\n...\n...", "borders": [{"between": ["B3", "C3"]}], "places": places}
    lay_out(mission, 1, board_from_dict(board))
    finger = Finger(device(), f"editor/{mission.id}/1", ".editor")
    finger.press("Size").tap([150, 150]).press("Take out this row")
    assert "removed: 1 of the patrol route's waypoints" in finger.page.inner_text(".callout")
    finger.press("Turn").save()
    new = laid_out(mission, 1)
    assert sorted(new.zones) == ["A1", "A2", "A3", "B1", "B2", "B3"]
    assert (new.places["waypoints"], new.places["security-room"]) == (("A2", "B2"), ("A3",))
    assert [door.between for door in new.doors.values()] == [("A2", "A3")]
