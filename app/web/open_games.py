"""The games that the server has open. A request names one by an opaque id, never by a path."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from opfor.app.service import saved_games, sharing, visibility
from opfor.app.service.errors import explaining_failure
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.web import instructions, prompts, replies, scenes
from opfor.engine.core.chance import digest
from opfor.maps.errors import InputError

IDLE_SECONDS = 30
"""An open page asks every second. Once none has for this long, the save is unlocked for the terminal."""


class NoSuchGame(InputError):
    """No save has the id that a request names."""


def id_of(path: Path) -> str:
    return f"{digest(path.resolve()):016x}"


def saves() -> dict[str, Path]:
    return {id_of(path): path for path in reversed(saved_games.paths())}


def path_of(game: str) -> Path:
    if (path := saves().get(game)) is None:
        raise NoSuchGame("There is no such game here. If it was deleted, Saved games can bring it back.")
    return path


@dataclass
class OpenGame:
    """A game in play, and what every device shows of it."""

    game: GameInPlay
    _shown: replies.GameState | None = field(default=None, init=False)

    def state(self) -> replies.GameState:
        if not self._shown or self._shown["version"] != self.game.version:
            self._shown = self._show()
        return {**self._shown, "notices": list(self.game.notices)}

    def _show(self) -> replies.GameState:
        """The state, with the parts that change only with an input filled in."""
        game, world = self.game, self.game.world
        return {
            "version": game.version,
            "news": instructions.news(game),
            "scene": scenes.scene(world),
            "question": prompts.pending(game),
            "fix": prompts.correctable(world, visibility.audience(game.log)),
            "keepers": {side: world.setup.info.called(side) for side in visibility.secret_keepers(game.log)},
            "profiles": prompts.profiles(world),
            "canUndo": game.can_undo,
            "canRedo": bool(game.log.redoable),
            "notices": [],
        }


class OpenGames:
    """One lock serves all: a household's requests are few, and each is quick."""

    def __init__(self, trusted: Sequence[str]) -> None:
        self._trusted, self._lock = trusted, threading.Lock()
        self._open: dict[str, tuple[OpenGame, float]] = {}

    def adopt(self, begin: Callable[[], GameInPlay]) -> str:
        """Start a game, keep it open, and return its id."""
        with self._lock:
            started = begin()
            self._open[game := id_of(started.path)] = OpenGame(started), time.monotonic()
            return game

    @contextmanager
    def use(self, game: str) -> Iterator[tuple[str, OpenGame]]:
        """Yield a game's id and the open game. The id is a new one if the save was damaged or is a shared log."""
        with self._lock, explaining_failure("played on"):
            if game not in self._open:
                game = id_of(path := sharing.playable(path_of(game)))
            if game in self._open:
                opened = self._open[game][0]
            else:
                opened = OpenGame(saved_games.resume(path, trusted=self._trusted, paced=True))
                game = id_of(opened.game.path)
            self._open[game] = opened, time.monotonic()
            yield game, opened

    @contextmanager
    def closed(self, game: str) -> Iterator[None]:
        """Close a game if it is open, and let no request open it meanwhile."""
        with self._lock:
            if found := self._open.pop(game, None):
                found[0].game.close()
            yield

    def close_idle(self, seconds: float = IDLE_SECONDS) -> None:
        with self._lock:
            for game, (opened, used) in list(self._open.items()):
                if time.monotonic() - used >= seconds:
                    opened.game.close()
                    del self._open[game]
