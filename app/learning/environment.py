"""The PettingZoo environment."""

from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from random import Random
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv

from opfor.ai.loading import seat_for
from opfor.ai.policy import Policy
from opfor.app.cli.screen import Screen
from opfor.app.learning.actions import at_least
from opfor.app.learning.encoding import Encoding
from opfor.app.service.matches import Match
from opfor.app.service.visibility import ONLOOKERS, new_seed
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Option
from opfor.maps.errors import InputError
from opfor.maps.names import unknown

_RENDER_MODES = "ansi", "human"
_MOST_RUNNING = 50_000
"""More decisions in a row than this, by a side's policy, are taken for a loop."""
_MOST_DEALS = 100


class Environment(AECEnv[str, dict[str, Any], Any]):
    """Games of one mission. `start` takes a `seed`, and returns a new game."""

    metadata = {"name": "opfor_v0", "render_modes": list(_RENDER_MODES), "is_parallelizable": False}

    def __init__(
        self,
        start: Callable[..., Match],
        player: str | Policy | None,
        policy: str | Policy | None,
        max_options: int,
        max_steps: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *_RENDER_MODES):
            raise unknown("render mode", str(render_mode), _RENDER_MODES)
        if player is not None and policy is not None:
            raise InputError("give 'policy' or 'player', so that one side is left to learn. simulate() takes both.")
        self._start, self.render_mode = start, render_mode
        self._max_options, self._max_steps = (
            at_least(2, "max_options", max_options),
            at_least(1, "max_steps", max_steps),
        )
        self._seeds, self._steps = Random(new_seed()), 0
        self._encodings: dict[str, Encoding] = {}

        self.game = start(seed=0)
        """The game as it stands, with both sides' secrets."""
        mission = mission_of(self.game.world)
        seats = ("player_0", mission.info.player, player), ("opponent_0", mission.info.opponent, policy)
        self.sides = {agent: side for agent, side, given in seats if given is None}
        """The side that each agent plays."""
        self._seats = {side: seat_for(given, mission, side) for _, side, given in seats if given is not None}
        self._turn_cap = mission.spec.turn_cap

        self.possible_agents = list(self.sides)
        sample = self._encoding(self.possible_agents[0])
        self.columns = sample.columns
        """The names of the columns of each array in an observation."""
        self.action_spaces = {agent: spaces.Discrete(self._max_options) for agent in self.sides}
        self.observation_spaces = {agent: _space_of(sample) for agent in self.sides}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the game that `new_game` gives for this seed. The seeds of later games follow from it.

        A game that a policy finishes before the agent has had a decision is passed over, as PettingZoo requires.
        """
        if seed is None:
            seed = self._seeds.getrandbits(52)
        else:
            self._seeds = Random(seed := at_least(0, "seed", seed))
        for _ in range(_MOST_DEALS):
            game = self._after_policies(self._start(seed=seed))
            if game.question and game.world.turn <= self._turn_cap:
                break
            seed = self._seeds.getrandbits(52)
        else:
            raise InputError(f"in {_MOST_DEALS} games against this policy, the agent had nothing to decide.")
        self.agents, self._steps = list(self.possible_agents), 0
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._stop_at(game)

    def step(self, action: Any) -> None:
        """Answer the question. An action that the mask rules out raises `InputError`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        choices = self.choices
        number = at_least(0, "an action", action[()] if isinstance(action, np.ndarray) else action)
        if number >= len(choices):
            raise InputError(f"action {number} is masked. This question takes 0 to {len(choices) - 1}.")
        later = self._after_policies(self.game.play(choices[number]))
        self._steps += 1
        self._stop_at(later)

    def observe(self, agent: str) -> dict[str, Any]:
        return self._encoding(agent).arrays()

    @property
    def choices(self) -> list[Option]:
        """The option that each of the selected agent's actions stands for."""
        return list(self._encoding(self.agent_selection).choices)

    def render(self) -> str | None:
        """Draw the board as the terminal does, with only what every agent knows."""
        if self.render_mode is None:
            logger.warn("render() needs a render_mode, such as pettingzoo_env(..., render_mode='ansi').")
            return None
        if self.render_mode == "human":
            self._draw()
            return None
        with redirect_stdout(StringIO()) as text:
            self._draw()
        return text.getvalue()

    def close(self) -> None:
        """There is nothing to release."""

    def _draw(self) -> None:
        side, *others = self.sides.values()
        screen, world = Screen(), self.game.world.seen_by(ONLOOKERS if others else side)
        screen.board(world)
        screen.status(world)
        if world.result:
            screen.say(world.result.why)

    def _encoding(self, agent: str) -> Encoding:
        if agent not in self._encodings:
            question, side = self.game.question, self.sides[agent]
            is_asked = question and question.side == side and not self._is_out_of_time(self.game)
            self._encodings[agent] = Encoding(self.game.world, side, question if is_asked else None, self._max_options)
        return self._encodings[agent]

    def _is_out_of_time(self, game: Match) -> bool:
        return game.world.turn > self._turn_cap or self._steps >= self._max_steps

    def _after_policies(self, game: Match) -> Match:
        """The game once a side's policy has played up to an agent's next question."""
        for _ in range(_MOST_RUNNING):
            question = game.question
            if not question or question.side not in self._seats or game.world.turn > self._turn_cap:
                return game
            game = game.play(self._seats[question.side].choose(game.view, question))
        raise InputError(f"the policy has made {_MOST_RUNNING} decisions running, and seems never to finish.")

    def _stop_at(self, game: Match) -> None:
        """Select the agent that must decide, or give out the rewards."""
        self.game, self._encodings, result = game, {}, game.result
        self.terminations = dict.fromkeys(self.agents, result is not None)
        self.truncations = dict.fromkeys(self.agents, result is None and self._is_out_of_time(game))
        winner = result.winner if result else None
        self.rewards = {agent: 1.0 if side == winner else -1.0 if winner else 0.0 for agent, side in self.sides.items()}
        self._accumulate_rewards()
        for agent, side in self.sides.items():
            if game.question and game.question.side == side:
                self.agent_selection = agent
        if self.render_mode == "human":
            self.render()


def _space_of(encoding: Encoding) -> spaces.Dict:
    boxes = {name: spaces.Box(0, 1, array.shape, array.dtype.type) for name, array in encoding.arrays().items()}
    return spaces.Dict(dict[str, spaces.Space[Any]](boxes))
