"""Finished reviews, which are kept so that a game is worked out only once. Any of them may be deleted."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from opfor.app.storage.disk import write_whole
from opfor.engine.content.owner import home
from opfor.engine.content.paths import changed_at, read_or_none
from opfor.maps.errors import InputError

_MOST = 500


def _path(key: str) -> Path:
    return home() / "reviews" / f"{key}.json"


def kept(key: str) -> Any:
    """What was kept under a key, or None if nothing was, or if it is damaged."""
    with suppress(ValueError, RecursionError):
        return json.loads(read_or_none(_path(key)) or b"")
    return None


def keep(key: str, review: object) -> None:
    """Keep a review if the disk allows, and drop the oldest of too many."""
    with suppress(InputError, OSError):
        write_whole(path := _path(key), json.dumps(review))
        for old in sorted(path.parent.glob("*.json"), key=changed_at)[:-_MOST]:
            old.unlink()
