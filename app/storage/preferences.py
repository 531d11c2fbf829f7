"""What the player has said once about a game, and is not asked again: whether they play by their own box."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from opfor.app.storage.disk import editing, write_whole
from opfor.engine.content.game import Game
from opfor.engine.content.owner import home
from opfor.engine.content.paths import read_or_none
from opfor.maps.errors import InputError

MINE, STAND_INS = "mine", "stand-ins"
BOXES = {MINE: "My box", STAND_INS: "OpFor's stand-ins"}


def _path(game: Game) -> Path:
    return home() / "preferences" / f"{game.id}.box"


def chosen_box(game: Game) -> str | None:
    """One of `BOXES`, or None if the player has never said."""
    stored = (read_or_none(_path(game), 100) or b"").decode(errors="replace").strip()
    return stored if stored in BOXES else None


def settle_box(game: Game, given: str | None) -> str:
    """The box for a new table game: the one `given`, which is then remembered, or else the last, or else their own."""
    if given and given != chosen_box(game):
        with suppress(InputError), editing():  # if it cannot be written, they are asked again next time
            write_whole(_path(game), f"{given}\n")
    return given or chosen_box(game) or MINE
