"""The routes for a game's review, for a hint, and for the player's record."""

from threading import Lock, Thread

from fastapi import FastAPI
from typing_extensions import TypedDict

from opfor.app.review import parts, report
from opfor.app.review.record import PlayersRecord, record
from opfor.app.service import advice, saved_games
from opfor.app.web import open_games, replies, scenes
from opfor.app.web.open_games import OpenGames
from opfor.engine.record.log import Log
from opfor.engine.record.reading import read_log
from opfor.maps.errors import InputError


class Reviewing(TypedDict):
    """A `review` once it is ready, and until then the share of it that is `done`."""

    done: float
    review: parts.Review | None


class _Job(Thread):
    """Works out one review while the page waits. It does not keep the server from stopping."""

    def __init__(self, game: str, log: Log) -> None:
        super().__init__(daemon=True)
        self.game, self.log, self.done = game, log, 0.0
        self.outcome: parts.Review | InputError = InputError("the review failed. The server's window may say why.")
        self.start()

    def run(self) -> None:
        try:
            self.outcome = report.review(self.log, progress=lambda share: setattr(self, "done", share))
        except InputError as error:
            self.outcome = error


def add_reviews(app: FastAPI, games: OpenGames) -> None:
    job: _Job | None = None
    lock = Lock()

    @app.post("/api/games/{game}/review")
    def review(game: str) -> Reviewing:
        """A review uses every core, so one is made at a time. The page asks again until its own is ready."""
        nonlocal job
        with lock:
            if job and job.is_alive():
                return {"done": job.done * (job.game == game), "review": None}
            log, last, job = read_log(open_games.path_of(game)).log, job, None
            if last and last.game == game and last.log.head == log.head:
                if isinstance(last.outcome, InputError):
                    raise last.outcome
                return {"done": 1, "review": last.outcome}
            job = None if (kept := report.kept_review(log)) else _Job(game, log)
            return {"done": float(bool(kept)), "review": kept}

    @app.get("/api/games/{game}/hint")
    def hint(game: str) -> replies.Passage:
        with games.use(game) as (_, opened):
            move = advice.hint(opened.game)
            return scenes.passage(move.told, move.world, {})

    @app.get("/api/record")
    def players_record() -> PlayersRecord:
        return record(saved_games.every_path())
