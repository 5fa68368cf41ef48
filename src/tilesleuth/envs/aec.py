"""The PettingZoo environment, for either game."""

import random
from typing import Any, Generic, SupportsIndex

import numpy as np

from tilesleuth.core.errors import GameOverError, SeatError
from tilesleuth.core.extras import need_extra
from tilesleuth.core.game import Game, check_seed
from tilesleuth.core.state import V
from tilesleuth.core.text import unknown
from tilesleuth.core.view import M, R
from tilesleuth.envs import rendering
from tilesleuth.envs.encoding import AnyEncoding, Encoding
from tilesleuth.envs.episode import Episode, started

with need_extra("rl", "A PettingZoo environment"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

_SET_BY_RESET = "agents", "agent_selection", "rewards", "terminations", "truncations", "infos"


def observation_box(encoding: AnyEncoding) -> "spaces.Space[Any]":
    dtype: Any = encoding.dtype.type
    return spaces.Box(0, encoding.observations.high.astype(dtype), dtype=dtype)


class Env(AECEnv, Generic[R, M, V]):  # type: ignore[misc]
    """Agent ``player_0`` has seat 0, and so on. The seat that starts is random."""

    def __init__(self, encoding: Encoding[R, M, V], render_mode: str | None = None) -> None:
        super().__init__()
        self.encoding = encoding
        self.render_mode = rendering.check_mode(render_mode)
        self.metadata = {
            "name": f"{encoding.rules.GAME}_v0",
            "render_modes": rendering.MODES,
            "is_parallelizable": False,
        }
        self._seats = {f"player_{seat}": seat for seat in range(encoding.players)}
        self.possible_agents = list(self._seats)
        actions = encoding.actions.size
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_box(encoding), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self._seats
        }
        self._episode: Episode[R, M, V] | None = None
        self._seeds = random.Random()

    def __getattr__(self, name: str) -> Any:
        if name in _SET_BY_RESET:
            raise AttributeError(f"the environment has no {name} yet: call reset() first")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    @property
    def game(self) -> Game[R, Any, M, V]:
        """A copy of the game, hidden tiles and all: for its record, never for a policy."""
        return started(self._episode).game.copy()

    def view(self, agent: str) -> V:
        """What an agent knows, in the form that bots and the solver take."""
        return started(self._episode).view(self._seat(agent))

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the game that ``Game(seed=seed)`` does. Later resets without a seed follow from it."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(f"after {check_seed(seed)}")
        game = self.encoding._new_game(seed)
        self._episode = Episode(self.encoding, game)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection: str = self.possible_agents[game.to_move]
        self._skip_agent_selection = None
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        """An agent's observation and action mask.

        Only the agent that moves next has legal actions, even where the game waits for several seats.
        """
        episode, seat = started(self._episode), self._seat(agent)
        selected = seat in episode.game.waiting[:1]
        return {
            "observation": episode.observe(seat),
            "action_mask": episode.mask(seat) if selected else np.zeros(self.encoding.actions.size, np.int8),
        }

    def step(self, action: SupportsIndex | None) -> None:
        """Raises `IllegalMoveError` for an action that the mask rules out, and then nothing has changed."""
        episode = started(self._episode)
        if not self.agents:
            raise GameOverError("the game is over: call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        episode.act(self._seats[agent], action)  # type: ignore[arg-type]
        if not episode.game.over:
            self.agent_selection = self.possible_agents[episode.game.to_move]
        results = episode.results()
        if results and len(results) > len(self._seats) - len(self.agents):
            self._settle(results, self.truncations if episode.truncated else self.terminations)
        if self.render_mode == "human":
            self.render()

    def _settle(self, results: dict[int, float], ended: dict[str, bool]) -> None:
        """Give each agent whose game has ended its reward, and mark it in ``ended``.

        That is the agent's only reward. PettingZoo clears ``rewards`` again at the agent's last step.
        """
        for agent in self.agents:
            if self._seats[agent] in results:
                self.rewards[agent] = self._cumulative_rewards[agent] = results[self._seats[agent]]
                ended[agent] = True
        self._deads_step_first()

    def render(self) -> Any:
        """The table as the selected agent sees it."""
        episode = started(self._episode)
        return rendering.render(episode.view(self._seats[self.agent_selection]), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _seat(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except KeyError:
            raise SeatError(unknown("agent", str(agent), self._seats)) from None
