"""Putting a mission's cards together from `cards/core.toml` and the mission's own file.

Each file has a table for the Germans and one for the Allies, and `core.toml` has one for `both`. A table's keys are
parts, and each part is a list of branches. A mission's part replaces the core's part of the same name.
"""

from pathlib import Path
from typing import Any

from opfor.ai.trees.files import titled
from opfor.ai.trees.tree import ANY
from opfor.engine.content.mission import Mission
from opfor.engine.core import STAND_IN
from opfor.engine.games.incursion.rules import core
from opfor.maps.formats.files import read_toml

_FOLDER = Path(__file__).parent.parent / "cards"
_LINES = "task", "weapon", "attack", "move"
"""The parts of a model's card, from the top. Each gives it one line at most."""
_DECISIONS = {
    core.FORCE: "Buying a force",
    core.BID: "Bidding",
    core.ENTRIES: "Where arrivals enter",
    core.PLACING: "Setting up",
    core.ACTING: "The action phase",
    core.RESPONSE: "Battle cards out of turn",
    core.CHOOSE: "Anything else",
}


def cards_text(mission: Mission) -> str:
    """The trees of a mission's opponent, as a user would write them."""
    import tomlkit

    side, wants = mission.info.opponent, mission.spec.wants
    shared, own = (
        read_toml(_FOLDER / f"{name}.toml") for name in ("core", f"wants-{wants}" if wants else mission.name)
    )
    table = core.GERMANS if side == core.GERMANS else core.ALLIES
    parts = {**shared["both"], **shared[table], **own.get("both", {}), **own.get(table, {})}

    def branches(*names: str) -> list[dict[str, Any]]:
        return [{**branch, "source": str(STAND_IN)} for name in names for branch in parts.get(name, ())]

    trees = [{"name": "Each model", "for": ANY, "branch": branches(*_LINES)}]
    for step, name in () if wants else _DECISIONS.items():
        trees.append({"name": name, "for": side, "during": step, "branch": branches(step)})
    document = {"order": ["by-type", "front-first"], "order_source": str(STAND_IN), "tree": trees}
    return titled(tomlkit.dumps(document), mission, f"The cards for {mission.title}")
