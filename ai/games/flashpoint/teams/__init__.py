"""The Operatives' policy for each mission: the class `Operatives` in the module that is named after it."""

from importlib import import_module

from opfor.ai.games.flashpoint.team import Team
from opfor.ai.policy import Policy
from opfor.engine.content.mission import Mission, bundled_missions


def team_for(mission: Mission, side: str) -> Policy | None:
    if side != mission.info.player:
        return None
    if mission not in bundled_missions(mission.game):
        return Team()
    team: Policy = import_module(f"{__name__}.{mission.name.replace('-', '_')}").Operatives()
    return team
