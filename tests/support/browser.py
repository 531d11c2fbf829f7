"""A real server, and a player's thumb on a real page."""

import json
import re
import subprocess
import sys
import urllib.request

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}


class Server:
    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        command = ["-c", "from opfor.app.cli import main; main()", "serve", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True)
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = int(re.search(r":(\d+)/", self.url)[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def call(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.url}api/{path}", data, {"content-type": "application/json"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)

    def game(self, mission, *lines, **options):
        """A new game, taken as far as some typed lines go. A line that starts with ! is a correction."""
        game = self.call("games", {"mission": mission, "seed": 1} | options)["id"]
        state = self.call(f"games/{game}")["state"]
        for line in lines:
            given = {"do": "correct" if line.startswith("!") else "say", "text": line.removeprefix("!")}
            state = self.call(f"games/{game}/inputs", {"version": state["version"], **given})
        self.call(f"games/{game}/inputs", {"version": state["version"], "do": "seen", "number": 99})
        return game


class Thumb:
    """Does only what a player can do, and counts the inputs."""

    def __init__(self, page, server):
        self.page, self.server, self.inputs = page, server, 0

    def open(self, game):
        self.page.goto(f"{self.server.url}#/play/{game}")
        return self.ready()

    def ready(self):
        self.page.wait_for_selector(".thumbs [data-key=undo]")
        self.game = self.page.url.rpartition("/")[2]
        self.boards = self.server.call(f"games/{self.game}")["stage"]["boards"]
        return self

    @property
    def state(self):
        return self.server.call(f"games/{self.game}")["state"]

    @property
    def panel(self):
        return self.page.inner_text(".panel")

    @property
    def next_label(self):
        return self.page.inner_text("[data-key=next]")

    def figure(self, name):
        return next((f for f in self.state["scene"]["figures"] if name in (f["id"], f["at"])), None)

    def press(self, name):
        scope = self.page.locator("dialog[open]") if self.page.locator("dialog[open]").count() else self.page
        scope.get_by_role("button", name=name).first.click()
        return self._done()

    def next(self):
        self.page.click("[data-key=next]")
        return self._done()

    def read_orders(self):
        while self.next_label.startswith("Next"):
            self.next()
        return self

    def tap(self, name):
        """A figure, a door or a square."""
        self.page.mouse.click(*self._on_screen(name)[0])
        return self._done()

    def drag(self, figure, square):
        start, end = self._on_screen(figure, square)
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(start[0] + 9, start[1])
        mouse.move(*self.point(square) or end, steps=2)
        mouse.up()
        return self._done()

    def stroke(self, start, end=None):
        """A tap or a drag, between points of the board's drawing."""
        script = (
            "([x, y]) => new DOMPoint(x, y).matrixTransform(document.querySelector('.world').getScreenCTM()).toJSON()"
        )
        first, last = (self.page.evaluate(script, point) for point in (start, end or start))
        mouse = self.page.mouse
        mouse.move(first["x"], first["y"])
        mouse.down()
        mouse.move(last["x"], last["y"], steps=3)
        mouse.up()
        return self._done()

    def point(self, name):
        """Where something is on the screen, or None if it is out of view."""
        scene = self.state["scene"]
        board = self.boards[scene["map"]]
        things = board["locations"] | board["doors"] | {figure["id"]: figure for figure in scene["figures"]}
        return self.page.evaluate(
            """([x, y]) => {
                const at = new DOMPoint(x, y).matrixTransform(document.querySelector(".world").getScreenCTM());
                return document.elementFromPoint(at.x, at.y)?.closest(".board") ? [at.x, at.y] : null;
            }""",
            things[name]["xy"],
        )

    def _on_screen(self, *names):
        if not all(map(self.point, names)):
            self.press("Show the whole board")
        return [self.point(name) for name in names]

    def _done(self):
        self.inputs += 1
        self.page.wait_for_selector("body:not([aria-busy])", state="attached")
        self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        return self
