"""Flashpoint's enemies, which are logic trees, and policies for the Operatives."""

from pathlib import Path

from opfor.ai.games.flashpoint.teams import team_for
from opfor.ai.games.flashpoint.words import WORDS
from opfor.ai.playbook import Playbook
from opfor.engine.mission import Mission

_TREES = Path(__file__).parent / "trees"
_SPLICE = "# A mission's own branches go here.\n"


def trees_for(mission: Mission) -> str:
    """The core trees, with a mission's file spliced in: its first branches into the moves, and its trees at the end."""
    path = _TREES / f"{mission.name}.toml"
    branches, start, trees = (path.read_text(encoding="utf-8") if path.exists() else "").partition("[[tree]]")
    core = (
        (_TREES / "core.toml")
        .read_text(encoding="utf-8")
        .replace(_SPLICE + "\n", branches and f"{branches.strip()}\n\n")
    )
    return f'title = "The Xethan in {mission.title}"\nmission = "{mission.id}"\n{core}\n{start}{trees}'.strip() + "\n"


PLAYBOOK = Playbook(WORDS, trees_for, {"standard": team_for})
