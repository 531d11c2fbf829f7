"""A finger on a touch screen, and a watcher of the play screen's layout."""

import re
import time
from pathlib import Path

from support.browser import Thumb, advice, play_by_touch

LAYOUT = (Path(__file__).parent / "layout.js").read_text(encoding="utf-8").partition("*/")[2].rstrip(";\n")
JARGON = re.compile(r"\b[a-z]+(_[a-z]+)+\b|\b[a-z]+(-[a-z]+)*-(\d+|mk\d)\b|\b[Tt]ype '|(?<!\w)--[a-z]+|\bopfor [a-z]+")


class Touches:
    """Sends real touch events in the mouse's place. They carry their own time, so that no test need wait."""

    time = 0.0
    """It never goes back, since tests share a page."""

    def __init__(self, page):
        self.session, self.at, self.is_down = page.context.new_cdp_session(page), (0, 0), False

    def _send(self, kind, after):
        # A press that is dated before its page was loaded crashes Chromium.
        Touches.time = max(Touches.time + after, time.time() if kind == "touchStart" and after > 0.5 else 0)
        points = [] if kind == "touchEnd" else [dict(zip("xy", self.at, strict=True))]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.time})

    def move(self, x, y, steps=2):
        start = self.at
        for step in range(1, steps + 1):
            self.at = tuple(old + (new - old) * step / steps for old, new in zip(start, (x, y), strict=True))
            if self.is_down:
                self._send("touchMove", 0.1)

    def down(self, after=0.6):
        self.is_down = True
        self._send("touchStart", after)

    def up(self):
        self.is_down = False
        self._send("touchEnd", 0.05)

    def click(self, x, y, after=0.6):
        self.at = x, y
        self.down(after)
        self.up()


class Finger(Thumb):
    """Checks the layout after every input, and that no instruction was passed unread."""

    def __init__(self, thumb):
        super().__init__(thumb.page, thumb.server)
        self.pointer, self.faults, self.boards_seen, self._unread, self._version = (
            Touches(self.page),
            [],
            set(),
            {},
            None,
        )

    def ready(self):
        self.boards_seen, self._unread = set(), {}
        return super().ready().look()

    def again(self):
        """The second half of a double tap."""
        self.pointer.click(*self.pointer.at, after=0.15)
        return self._done()

    def look(self):
        if not (seen := self.page.evaluate(LAYOUT)) or not self.game:
            return self
        if self._version != (version := self.state["version"]):
            self.faults += [f"passed unread: {line}" for line, is_read in self._unread.items() if not is_read]
            self._unread, self._version = {}, version
        self._unread = dict.fromkeys(seen["todo"], False) | self._unread | dict.fromkeys(seen["read"], True)
        self.boards_seen |= {seen["board"]} - {None}
        self.faults += seen["faults"] + ["the board has moved"] * (len(self.boards_seen) > 1)
        self.faults += [f"jargon: {found[0]}" for found in JARGON.finditer(seen["words"])]
        return self

    def _done(self):
        return super()._done().look()

    def play(self, inputs):
        """Follow the standard policy's advice, for about that many inputs. Dice are left to OpFor."""
        while self.inputs < inputs and (question := self.read_orders().state["question"]):
            if question["chance"]:
                self.next()
            elif (option := advice(self)).do in ("activate", "done") and "actors" in question:
                # On the page, the next figure's first action does this.
                given = {"version": self.state["version"], "do": "answer", "text": option.name}
                with self.page.expect_response(lambda reply: reply.status == 200):
                    self.server.call(f"games/{self.game}/inputs", given)
                    self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
                self._done()
            else:
                play_by_touch(self, option)
        return self
