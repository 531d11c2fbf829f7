"""A new game's package, written from the files in `template`."""

import os
import re
from importlib.metadata import entry_points
from pathlib import Path
from string import Template

from opfor.app.storage.disk import write_new
from opfor.engine.content.paths import is_taken
from opfor.maps.errors import InputError
from opfor.maps.names import is_portable, slug

_TEMPLATE = Path(__file__).with_name("template")
_LONGEST_NAME = 40


def write_game(folder: Path) -> str:
    """Write the package, and return the game's id. If any of its files is there already, nothing is written."""
    names = _names_for(Path(os.path.normpath(folder.absolute())).name)
    files = {}
    for source in sorted(_TEMPLATE.rglob("*.tmpl")):
        parts = source.relative_to(_TEMPLATE).with_suffix("").parts
        path = folder.joinpath(*(names["package"] if part == "package" else part for part in parts))
        files[path] = Template(source.read_text(encoding="utf-8")).substitute(names)
    for path in files:
        if is_taken(path):
            raise InputError(f"{path}: already exists, so nothing was written. Give another folder.")
        if blocker := next((above for above in path.parents if is_taken(above) and not above.is_dir()), None):
            raise InputError(f"{blocker}: is not a folder, so nothing was written. Give another folder.")
    if names["id"] in entry_points(group="opfor.games").names:
        raise InputError(f"a game called {names['id']} is installed already. Give the folder another name.")
    for path, text in files.items():
        write_new(path, text)
    return names["id"]


def _names_for(name: str) -> dict[str, str]:
    """The game's id, title, package and class. Whatever is allowed here is safe inside quotes in Python and TOML."""
    game = slug(name)
    if not re.fullmatch(r"[a-z][a-z0-9-]*", game) or re.search(r'["\\]', name) or not name.isprintable():
        rule = "The folder's name should start with a letter, and hold only Latin letters, digits, spaces and hyphens"
        raise InputError(f"{name!r:.60} cannot name a game. {rule}, such as space-rats.")
    if len(name) > _LONGEST_NAME:
        raise InputError(f"the folder's name is too long for a game's. It may have {_LONGEST_NAME} characters.")
    if not is_portable(name):
        raise InputError(f"{name!r} cannot name a game, since Windows allows no folder of that name.")
    title = " ".join(word.capitalize() for word in re.split(r"[-_\s]+", name) if word) if name.islower() else name
    package, kind = f"opfor_{game.replace('-', '_')}", game.title().replace("-", "") + "Game"
    return {"id": game, "title": title.strip(), "package": package, "class": kind}
