"""A real server, and a player's thumb on a real page."""

import json
import re
import subprocess
import sys
import threading
from http.client import HTTPConnection
from itertools import takewhile

import uvicorn
from starlette.datastructures import MutableHeaders

from opfor.ai.loading import seat_for
from opfor.app.storage.saves import latest_save
from opfor.app.web.listening import listen
from opfor.engine.core import Option
from opfor.engine.record.following import verify
from opfor.engine.record.reading import read_log
from opfor.engine.tactics.orders import acts_in
from support.api import shared_app
from support.playing import view_of

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}

# Each of these is one trip to the page, where Playwright's own actions take a dozen.
SETTLED = """async () => {
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    while (document.body.hasAttribute("aria-busy")) await new Promise((done) => setTimeout(done, 10));
    await drawn();
}"""
BUTTON = """async ([selector, pattern]) => {
    const named = (button) => (button.ariaLabel ?? button.innerText).replace(/\\s+/g, " ").trim();
    const all = () => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)];
    for (let tries = 0; tries < 100; tries++) {
        const fitting = all().filter((one) => new RegExp(pattern, "i").test(named(one)));
        const shown = fitting.find((one) => one.checkVisibility());
        const button = shown ?? fitting.find((one) => one.matches(".folds > *"))?.parentElement.querySelector(".more");
        for (const block of button && !button.disabled ? ["nearest", "center"] : []) {
            button.scrollIntoView({ block, inline: "nearest" });
            const { x, y, width, height } = button.getBoundingClientRect();
            const middle = [x + width / 2, y + height / 2];
            if (button.contains(document.elementFromPoint(...middle))) return [...middle, !shown];
        }
        await new Promise((done) => setTimeout(done, 50));
    }
    throw new Error(`No ${selector} like /${pattern}/ can be pressed. There are: ${all().map(named).join(" | ")}`);
}"""
DRAWN = """() => Object.fromEntries([...document.querySelectorAll("[data-figure]")].map((token) => {
    const { e, f } = new DOMMatrix(token.style.transform);
    return [token.dataset.figure, { xy: [e, f] }];
}))"""
POINTS = """(points) => points.map(([x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(document.querySelector(".world").getScreenCTM());
    return [at.x, at.y, Boolean(document.elementFromPoint(at.x, at.y)?.closest(".board"))];
})"""


def _with_a_cached_page(app):
    """The page's own files do not change during a run, so the browser need fetch and compile them only once."""

    async def cached(scope, receive, send):
        async def stamped(message):
            if message["type"] == "http.response.start" and scope["path"].startswith("/static/"):
                MutableHeaders(scope=message)["cache-control"] = "max-age=86400"
            await send(message)

        await app(scope, receive, stamped)

    return cached


class Server:
    """The app on a thread, which spares each test the imports and the reading of every mission."""

    def __init__(self):
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self):
        listener = listen(self.port, lan=False)
        self.port = listener.getsockname()[1]
        app, self.games = shared_app()
        config = uvicorn.Config(_with_a_cached_page(app), log_config=None, proxy_headers=False, ws="none")
        self.running = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.running.run, args=[[listener]], daemon=True)
        self.thread.start()

    def kill(self):
        self.running.should_exit = True
        self.thread.join()

    def call(self, path, body=None):
        """The reply's JSON, or None if it is empty."""
        connection = HTTPConnection("127.0.0.1", self.port)
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, f"/api/{path}", data, {"content-type": "application/json", "connection": "close"})
        with connection.getresponse() as reply:
            text = reply.read()
        assert reply.status < 300, (body, text)
        return json.loads(text or "null")

    def game(self, mission, *lines, **options):
        """A new game with our stand-ins, as far as some typed lines go. One that starts with ! is a correction."""
        game = self.call("games", {"mission": mission, "seed": 1, "box": "stand-ins"} | options)["id"]
        self.give(game, *lines)
        return game

    def give(self, game, *lines):
        """Type some lines, reading on past any instructions, and return the state."""
        state = self.call(f"games/{game}")["state"]

        def send(do, text=""):
            return self.call(f"games/{game}/inputs", {"version": state["version"], "do": do, "text": text})

        for line in (*lines, None):
            while state["news"]["needsNext"]:
                state = send("next")
            if line is not None:
                state = send("correct" if line.startswith("!") else "say", line.removeprefix("!"))
        return state


class Command(Server):
    """`opfor serve` itself, in a process that can die without warning."""

    def start(self):
        command = ["-c", "from opfor.app.cli import main; main()", "serve", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True)
        self.port = int(re.search(r"http://127.0.0.1:(\d+)/", self.process.stdout.readline())[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Thumb:
    """Does only what a player can do, and counts the inputs."""

    def __init__(self, page, server):
        self.page, self.server, self.inputs, self.pointer = page, server, 0, page.mouse
        self.game = None

    def open(self, game):
        self.page.evaluate("document.querySelector('#app main')?.remove()")  # or the last game would pass for this one
        self.page.goto(f"{self.server.url}#/play/{game}")
        return self.ready()

    def home(self, seed, *, newcomer=False):
        """The home screen, from which any new game has this seed."""
        self.page.goto(self.server.url)
        if newcomer:
            self.page.evaluate("localStorage.habits = null")
            self.page.reload()
        self.page.evaluate(
            f"""() => {{
            const send = fetch;
            window.fetch = (url, how) => send(url, url !== "/api/games" ? how
                : {{ ...how, body: JSON.stringify({{ ...JSON.parse(how.body), seed: {seed} }}) }});
            }}"""
        )
        return self

    def ready(self):
        self.page.wait_for_selector(".thumbs [data-key=undo]")
        self.game = self.page.url.rpartition("/")[2]
        opened = self.server.call(f"games/{self.game}")
        self.stage, self.boards, self._state = opened["stage"], opened["stage"]["boards"], opened["state"]
        return self

    @property
    def state(self):
        """The server's own, which it sends only if it has changed."""
        since = f"games/{self.game}/since?version={self._state['version']}"
        self._state = self.server.call(since) or self._state
        return self._state

    @property
    def panel(self):
        return self.page.inner_text(".panel")

    @property
    def next_label(self):
        return self.page.evaluate("document.querySelector('[data-key=next]').innerText")

    @property
    def in_sheet(self):
        return self.page.evaluate("Boolean(document.querySelector('dialog[open]'))")

    def figure(self, name):
        return next((f for f in self.state["scene"]["figures"] if name in (f["id"], f["at"])), None)

    def press(self, name="", selector="button"):
        """The first button whose name has this text or pattern. It must be enabled, and have nothing over it."""
        pattern = name.pattern if isinstance(name, re.Pattern) else re.escape(name)
        spot = self.page.evaluate(BUTTON, [selector, pattern])
        self.pointer.click(*spot[:2])
        return self._done().press(name) if spot[2] else self._done()

    def follow(self, name, screen):
        """A link, and the screen that it opens."""
        self.press(name, "a").page.wait_for_selector(f"{screen}:not([inert])")
        return self

    def read_on(self):
        while self.next_label.startswith("Read on"):
            self.press(selector="[data-key=next]")
        return self

    def next(self):
        return self.read_on().press(selector="[data-key=next]")

    def read_orders(self):
        while self.read_on().next_label == "Next":
            self.next()
        return self

    def read_all(self):
        """What the panel says on each page, from here to the question."""
        pages = [self.panel]
        while self.next_label == "Next" or self.next_label.startswith("Read on"):
            pages.append(self.press(selector="[data-key=next]").panel)
        return "\n".join(pages)

    def tap(self, name):
        """A figure, a door or a square."""
        self.pointer.click(*self._on_screen(name)[0])
        return self._done()

    def drag(self, figure, square):
        start, end = self._on_screen(figure, square)
        mouse, held = self.pointer, self.figure(figure)
        corner = ("covers" in held and self.point(held["at"])) or start  # a large figure is held by its middle
        mouse.move(*start)
        mouse.down()
        mouse.move(start[0] + 9, start[1])
        x, y = self.point(square) or end
        mouse.move(x + start[0] - corner[0], y + start[1] - corner[1])
        mouse.up()
        return self._done()

    def stroke(self, start, end=None):
        """A tap or a drag, between points of the board's drawing."""
        first, last = (point[:2] for point in self.page.evaluate(POINTS, [start, end or start]))
        mouse = self.pointer
        if first == last:
            mouse.click(*first)
        else:
            mouse.move(*first)
            mouse.down()
            mouse.move(*last, steps=2)
            mouse.up()
        return self._done()

    def point(self, name):
        """Where something is on the screen, or None if it is out of view."""
        return self._points([name])[0]

    def _points(self, names):
        scene = self.state["scene"]
        board = self.boards[scene["map"]]
        things = board["locations"] | board["doors"] | {figure["id"]: figure for figure in scene["figures"]}
        things |= self.page.evaluate(DRAWN)
        inch = board["free"] and board["free"]["inch"]
        xys = [things[name]["xy"] if name in things else [float(n) * inch for n in name.split(",")] for name in names]
        found = self.page.evaluate(POINTS, xys)
        return [(x, y) if in_view else None for x, y, in_view in found]

    def _on_screen(self, *names):
        points = self._points(names)
        return points if all(points) else self.press("Show the whole board")._points(names)

    def _done(self):
        self.inputs += 1
        self.page.evaluate(SETTLED)
        return self


def horde(*squares):
    """The lines that put two tough Grunts in Zombie Country's corridor, with a Sturmzombie on each square."""
    return [
        "!set g1.dp 9",
        "!set g2.dp 9",
        "!put g1 H11 W",
        "!put g2 I11 E",
        *(f"!add sturmzombie {square}" for square in squares),
        "activate g1",
    ]


def advice(thumb):
    """What the standard policy would answer."""
    with thumb.server.games.use(thumb.game) as (_, opened):
        session = opened.game.session
    policy, pause = seat_for("standard", session.log.mission, session.side).policy, session.pause
    view = view_of(pause.state, session.side, pause.question.figure, pause.world)
    choice = policy.choose(view, pause.question)
    return choice.option if choice else pause.question.default


def _exactly(label):
    return re.compile(f"^{re.escape(label)}$")


def play_by_touch(thumb, option):
    """Give an answer, or the first action of a chain, with taps and drags alone."""
    question = thumb.read_orders().state["question"]
    if option.name == (question["default"] or {}).get("name"):
        return thumb.next()
    if option.then and option.then[-1].name == question["default"]["name"]:  # a whole deployment
        for part in (option, *option.then[:-1]):
            if part.do == "go":
                thumb.drag(*part.args[:2])
        return thumb.next()
    listed = next((choice for choice in question["options"] if choice["name"] == option.name), None)
    if not listed and "actors" in question and option.args[:1] and option.args[0] in question["actors"]:
        return _command(thumb, question["actors"], option)
    if thumb.boards and thumb.boards[0]["free"] and option.args[:1] and "," in option.args[0]:
        return _tap_the_point(thumb if option.do == "go" else thumb.press(f"{option.do} at a point"), option.args[0])
    if listed is None:
        return _count_out(thumb, question["tally"], option)
    if len(listed["route"]) == 1 and "actors" not in question:
        thumb.tap(listed["route"][0])
        return thumb.press(listed["label"]) if thumb.in_sheet else thumb
    alike = [choice for choice in question["options"] if choice["group"] == listed["group"]]
    if listed["group"] and (len(alike) > 1 or "actors" in question):
        thumb.press(f"{listed['group']}…")
    return thumb.press(re.compile(f"^({listed['do']} )?{re.escape(listed['label'])}$"))


def _count_out(thumb, tally, option):
    thumb.press(re.compile("Change it|Something else|Make my own choice"))
    for index, (name, label, _, step) in enumerate(tally["items"]):
        more = (option.args.count(name) - (tally["start"][index] if tally["start"] else 0)) // step
        for _ in range(abs(more)):
            thumb.press(f"{'More' if more > 0 else 'Less'}: {label}")
    return thumb.press(selector=".primary")


def _command(thumb, actors, option):
    if thumb.boards[0]["free"]:
        return _command_on_a_table(thumb, actors[option.args[0]]["offers"], option)
    name, (do, target) = option.args[0], acts_in(option)[0]
    walk = takewhile(lambda act: act[0] in ("go", "move", "enter", "turn"), acts_in(option))
    if do != "turn" and (squares := [square for verb, square in walk if verb != "turn"]):
        return thumb.drag(name, squares[-1] if thumb.stage["mode"] == "table" else squares[0])
    _select(thumb, name)
    offers = actors[name]["offers"]
    offer = next(offer for offer in offers if offer["name"] == Option(option.do, option.args).name)
    if offer["odds"]:
        thumb.tap(target)
        return thumb.press(offer["label"]) if thumb.in_sheet else thumb
    if offer["aim"] in ("", "square", "figure") and sum(other["verb"] == offer["verb"] for other in offers) > 1:
        thumb.press(f"{offer['verb']}…")
        if offer["aim"] == "square":
            return thumb.tap(target)
    return thumb.press(_exactly(offer["label"]))


def _select(thumb, name):
    if not thumb.page.locator(f'.selected[data-figure="{name}"]').count():
        if not thumb.page.locator(".roster").count() and thumb.page.locator(".token.selected").count():
            thumb.press("Pick another figure")
        if not thumb.page.locator(".roster").count():
            thumb.press("Pick a trooper")
        thumb.press(selector=f":is(.roster, .choices) [data-key={name}]")


def _command_on_a_table(thumb, offers, option):
    """A point is tapped as exactly as the screen allows. Points to go by, and a split Burst, are left out."""
    name, *rest = option.args
    at = rest[0] if rest and "," in rest[0] else ""
    words = [word for word in rest[bool(at) :] if not {*word} & {",", ":"}]
    if option.do == "go" and not words and at != thumb.figure(name)["at"]:
        return thumb.drag(name, at)
    forms = [" ".join(filter(None, (option.do, name, point, *words))) for point in (at, at and "POINT")]
    offer = next(
        offer
        for form in forms
        for offer in offers
        if offer["aim"] != "route" and f"{offer['name']}-".startswith((f"{form} ", f"{form}-"))
    )
    _select(thumb, name)
    if offer["attacks"]:
        return thumb.tap(offer["target"]).press(offer.get("weapon", offer["label"]))
    if offer["aim"] == "facing":
        thumb.press("Face…")
    elif sum(other["verb"] == offer["verb"] for other in offers) > 1:
        thumb.press(f"{offer['verb']}…")
    thumb.press(_exactly(offer["label"]))
    return _tap_the_point(thumb, at) if offer["aim"] == "point" else thumb


def _tap_the_point(thumb, at):
    """A throw shows its odds before it is declared."""
    return thumb.next() if thumb.tap(at).next_label == "Declare it" else thumb


def play_to_the_end(thumb):
    """Follow the standard policy's advice by touch, verify the log, and give the result."""
    while (before := thumb.read_orders().state)["question"]:
        play_by_touch(thumb, option := advice(thumb))
        assert thumb.state["version"] > before["version"], option
    result = thumb.state["scene"]["result"]
    assert result["text"] in thumb.panel
    assert verify(read_log(latest_save()).log) is None
    return result
