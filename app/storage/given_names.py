"""The names that the player gives to saves and campaigns. Each is in a small file beside the one that it names."""

from contextlib import suppress
from pathlib import Path

from opfor.app.storage.disk import write_whole, writing
from opfor.engine.content.paths import changed_at
from opfor.engine.core.data import Field
from opfor.maps.errors import InputError
from opfor.maps.formats.files import read_text

SUFFIX = ".name"
_NAME, _MAX_BYTES = Field("a name", "text"), 1000


def _beside(path: Path) -> Path:
    return path.with_name(path.name + SUFFIX)


def name_of(path: Path) -> str:
    """The name given to a file, or "" if it has none that can be read."""
    with suppress(InputError):
        if changed_at(_beside(path)):
            return str(_NAME.check(read_text(_beside(path), _MAX_BYTES)))
    return ""


def give_name(path: Path, name: str) -> None:
    """Name a file, which is itself not touched. A blank name takes the name away."""
    if name.strip():
        write_whole(_beside(path), f"{_NAME.check(name)}\n")
    elif changed_at(_beside(path)):
        with writing(_beside(path)):
            _beside(path).unlink(missing_ok=True)
