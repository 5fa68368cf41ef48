"""The fast batch as a Gymnasium vector environment: one learner in each game, against an opponent."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.extras import need_extra
from tilesleuth.envs.arrays import Step
from tilesleuth.envs.batch import Batch

with need_extra("rl", "A Gymnasium environment"):
    from gymnasium.spaces import Discrete
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

    from tilesleuth.envs.aec import observation_box

__all__ = ["BatchEnv"]

LEARNER = 0

Policy: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.int8]], ArrayLike]
"""From some observations and their masks to one action for each."""


class BatchEnv(VectorEnv[NDArray[np.uint8], NDArray[np.int64], NDArray[Any]]):
    """``num_envs`` games under the ``standard`` rules, in which the learner has seat 0.

    ``opponent`` is the level ``random``, or a `Policy`. A game that ends is dealt anew in the same step.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int,
        players: int = 2,
        *,
        opponent: str | Policy = "random",
        history: bool = True,
        threads: int = 1,
        **others: object,
    ) -> None:
        if others:
            raise TilesleuthError(
                f"a batch takes no {' or '.join(map(repr, others))}. It plays the standard rules, without odds; "
                "the environments that have no 'Batch' in their name take every option"
            )
        if opponent != "random" and not callable(opponent):
            raise TilesleuthError(
                "a batch's opponent is 'random', or a function from observations and masks to actions, "
                f"not {opponent!r}. The other levels play in the environments that have no 'Batch' in their name"
            )
        self._batch = Batch(game, num_envs, players, threads=threads, history=history)
        self._policy = opponent if callable(opponent) else None
        self.num_envs, self.encoding = num_envs, self._batch.encoding
        self.single_observation_space = observation_box(self.encoding)
        self.single_action_space = Discrete(self.encoding.actions.size)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._last: Step | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        super().reset(seed=seed)
        self._last = step = self._batch.reset(seed)
        self._let_opponents_play(step)
        return step.observation, {"action_mask": step.mask}

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Raises `IllegalMoveError` if a mask rules out any of the actions, and then no game has changed."""
        before, step = self._last, self._batch.step(actions)
        assert before is not None
        self._last = step
        rewards, terminated, truncated = self._let_opponents_play(step)
        info: dict[str, Any] = {"action_mask": step.mask}
        if (ended := terminated | truncated).any():
            # A batch keeps no finished game, so this is the observation for which the last action was chosen.
            final = np.full(self.num_envs, None, object)
            for game in np.flatnonzero(ended):
                final[game] = before.observation[game].copy()
            info |= {"final_obs": final, "_final_obs": ended, "final_info": {}, "_final_info": ended}
        return step.observation, rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now in each game."""
        self._batch._check_dealt()
        return self._batch._legal.astype(np.bool_)

    def sample(self) -> NDArray[np.int64]:
        """A random legal action for each game. The action space's own samples know of no masks."""
        return self._batch.sample()

    def _let_opponents_play(
        self, step: Step
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Play on until the learner is to move in every game. Gives the first ending that each game has met.

        A new game that is over before the learner has had a decision counts for nothing.
        """
        rewards, terminated, truncated = (
            step.rewards[:, LEARNER].copy(),
            step.terminated.copy(),
            step.truncated.copy(),
        )
        while (theirs := step.seat != LEARNER).any():
            chosen = (
                None
                if self._policy is None
                else np.asarray(self._policy(step.observation[theirs], step.mask[theirs]), np.int64)
            )
            self._batch._step_some(step, theirs, chosen)
            counts = theirs & ~(terminated | truncated)
            rewards[counts] = step.rewards[counts, LEARNER]
            terminated[counts], truncated[counts] = step.terminated[counts], step.truncated[counts]
        self._batch._legal[:] = step.mask
        return rewards, terminated, truncated
