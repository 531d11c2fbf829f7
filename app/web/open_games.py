"""The games that the server has open. A request names one by an opaque id, never by a path."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from opfor.app.service import hosting, secrecy, sharing
from opfor.app.service.history import put_back
from opfor.app.storage.saves import latest_save, saves_folder
from opfor.app.web import instructions, prompts, scenes
from opfor.app.web.scenes import Json
from opfor.engine.core.chance import digest
from opfor.engine.core.events import Event
from opfor.engine.record.reading import read_log, showing_a_log
from opfor.engine.record.replay import frames
from opfor.engine.record.session import Session
from opfor.maps.errors import InputError

IDLE_SECONDS = 30
"""An open page asks every second. Once none has for this long, the save is unlocked for the terminal."""


class NoSuchGame(InputError):
    pass


def id_of(path: Path) -> str:
    return f"{digest(path.resolve()):016x}"


def saves() -> dict[str, Path]:
    paths = list(saves_folder().glob("*.jsonl"))
    with suppress(InputError):
        paths.append(latest_save())
    return {id_of(path): path for path in paths}


def path_of(game: str) -> Path:
    if (path := saves().get(game)) is None:
        raise NoSuchGame("There is no such game here.")
    return path


def listing() -> list[Json]:
    """Every save, latest first."""
    found = []
    for game, path in saves().items():
        with suppress(OSError):
            stat = path.stat()
            found.append({"id": game, "played": stat.st_mtime, **_summary(path, stat.st_mtime_ns, stat.st_size)})
    return sorted(found, key=lambda save: -save["played"])


@lru_cache(1024)
def _summary(path: Path, *stamp: int) -> Json:
    try:
        log = read_log(path).log
        shown = [frame.world for frame in frames(log, log.head)]
        with showing_a_log():
            scene = scenes.scene(shown[-1]) if shown else {"turn": 0, "result": None}
    except InputError as error:
        return {"title": path.name, "problem": str(error).removeprefix(f"{path}: ")}
    info = log.setup.info
    progress = f"{info.turn.capitalize()} {scene['turn']}" if scene["turn"] else "Set-up"
    return {
        "title": info.title,
        "mode": log.setup.mode,
        "turn": scene["turn"],
        "progress": progress,
        "result": scene["result"],
    }


@dataclass
class Table:
    session: Session
    seen: int = 0
    """How many beats the player has stepped past. Every device shows the same one."""
    put_back: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    _shown: Json = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.notices += sharing.notices(self.session.log)

    @property
    def version(self) -> int:
        """Rises with every change, and survives a restart."""
        return secrecy.version(self.session.log)

    def change(self, act: Callable[[], list[Event]], *, rewinds: bool = False) -> None:
        before = self.session.world
        act()
        hosting.keep_real_values(self.session, before)
        self.notices.clear()
        self.put_back = list(put_back(before, self.session.world)) if rewinds else []
        self.seen = 10**6 if rewinds else 0

    def state(self) -> Json:
        session = self.session
        self.notices += session.notices
        session.notices.clear()
        if self._shown.get("version") != self.version:
            self._shown = self._show()
        self.seen = min(self.seen, len(self._shown["beats"]))
        return self._shown | {"seen": self.seen, "putBack": self.put_back, "notices": self.notices}

    def _show(self) -> Json:
        """What a tap of Next or another device's visit leaves as it is."""
        session, world = self.session, secrecy.shown_world(self.session)
        news, rest = instructions.news(session)
        return {
            "version": self.version,
            "beats": news,
            "recap": rest,
            "scene": scenes.scene(world),
            "question": prompts.pending(session),
            "fix": prompts.correctable(world, secrecy.audience(session.log)),
            "keepers": {side: world.setup.info.called(side) for side in secrecy.secret_keepers(session.log)},
            "canUndo": session.can_undo,
            "canRedo": bool(session.log.redoable),
        }


class OpenGames:
    """One lock serves all: a household's requests are few, and each is quick."""

    def __init__(self, trusted: Sequence[str]) -> None:
        self._trusted, self._lock = trusted, threading.Lock()
        self._open: dict[str, tuple[Table, float]] = {}
        self._seen: dict[str, tuple[int, int]] = {}

    def adopt(self, begin: Callable[[], Session]) -> str:
        with self._lock:
            session = begin()
            assert session.save
            self._open[game := id_of(session.save.path)] = Table(session), time.monotonic()
            return game

    @contextmanager
    def use(self, game: str) -> Iterator[tuple[str, Table]]:
        """The table, and its id, which is a new one if the save was damaged or is a shared log."""
        with self._lock, showing_a_log("played on from"):
            if game not in self._open:
                game = id_of(path := sharing.playable(path_of(game)))
            if game in self._open:
                table = self._open[game][0]
            else:
                table = Table(hosting.resume(path, trusted=self._trusted))
                assert table.session.save
                game = id_of(table.session.save.path)
                version, seen = self._seen.pop(game, (0, 0))
                table.seen = seen if version == table.version else 0
            self._open[game] = table, time.monotonic()
            yield game, table

    def close_idle(self, seconds: float = IDLE_SECONDS) -> None:
        with self._lock:
            for game, (table, used) in list(self._open.items()):
                if time.monotonic() - used >= seconds:
                    table.session.close()
                    self._seen[game] = table.version, table.seen
                    del self._open[game]
