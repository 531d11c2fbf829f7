"""Games as arrays, for programs that learn to play. Only `environment` needs the `rl` extra."""

from functools import partial
from typing import TYPE_CHECKING, Any

from opfor.ai.policy import Policy
from opfor.app.learning.actions import MAX_OPTIONS
from opfor.app.service.matches import new_game
from opfor.app.service.setups import Boards
from opfor.engine.content.overrides import Settings

if TYPE_CHECKING:
    from pettingzoo import AECEnv


def pettingzoo_env(
    mission: str,
    *,
    policy: str | Policy | None = None,
    player: str | Policy | None = None,
    side: str | None = None,
    board: Boards = None,
    settings: Settings = (),
    max_options: int = MAX_OPTIONS,
    max_steps: int = 10_000,
    render_mode: str | None = None,
) -> "AECEnv[str, Any, Any]":
    """A mission as a PettingZoo AEC environment, whose agents are "player_0" and "opponent_0".

    `policy` hands the opponent's side to a policy, and `player` the player's, which leaves one agent. `side`, `board`
    and `settings` are as for `new_game`. A game is truncated at the mission's turn cap, or after `max_steps` actions.
    """
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        advice = """Install OpFor with its 'rl' extra: in its folder, pip install ".[rl]"."""
        raise ModuleNotFoundError(f"pettingzoo_env needs PettingZoo. {advice}", name=error.name) from error
    from opfor.app.learning.environment import Environment

    start = partial(new_game, mission, side=side, board=board, settings=settings)
    return OrderEnforcingWrapper(Environment(start, player, policy, max_options, max_steps, render_mode))
