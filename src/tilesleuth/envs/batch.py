"""Thousands of games in one call. Import this late: it loads Numba."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilesleuth.core.dice import new_dice
from tilesleuth.core.errors import IllegalMoveError, TilesleuthError
from tilesleuth.envs import arrays
from tilesleuth.envs.arrays import Array, Games, Step
from tilesleuth.envs.code777.batch import Games as Code777Games
from tilesleuth.envs.davinci.batch import Games as DaVinciGames
from tilesleuth.envs.encoding import AnyEncoding
from tilesleuth.envs.registry import encoding_of

__all__ = ["Batch", "Step"]

_GAMES: dict[str, Callable[[AnyEncoding, int], Games]] = {"davinci": DaVinciGames, "code777": Code777Games}
MAX_GAMES = 10_000_000
MAX_THREADS = 256


@cache
def _thread_pool(process: int) -> ThreadPoolExecutor:
    """The threads that all batches share. There is a pool for each process id, since a fork inherits no threads."""
    return ThreadPoolExecutor(MAX_THREADS, "batch")


def _check_count(name: str, count: object, most: int) -> int:
    if not isinstance(count, Integral) or not 1 <= int(count) <= most:
        raise TilesleuthError(f"{name} is a whole number from 1 to {most:,}, not {count!r}")
    return int(count)


class Batch:
    """``size`` games under the ``standard`` rules. Each step takes one action in each, for the seat to move.

    A game that ends is dealt anew in the same step. The same ``seed`` and actions give the same games with
    any number of ``threads``. The arrays that are returned are yours to keep.
    """

    def __init__(
        self,
        game: str,
        size: int,
        players: int = 2,
        *,
        seed: int | None = None,
        threads: int = 1,
        history: bool = True,
    ) -> None:
        self.encoding = encoding_of(game, players, history=history)
        self.size = _check_count("size", size, MAX_GAMES)
        threads = min(_check_count("threads", threads, MAX_THREADS), self.size)
        self._shares = list(pairwise(self.size * thread // threads for thread in range(threads + 1)))
        self._games = _GAMES[self.encoding.rules.GAME](self.encoding, self.size)
        self._dice, self._sampling_dice = new_dice(seed, 2, self.size)
        self._legal = np.zeros((self.size, self.encoding.actions.size), np.int8)
        self._dealt = False

    def reset(self, seed: int | None = None) -> Step:
        """Deal every game anew, with a seed as a new batch would."""
        if seed is not None:
            self._dice, self._sampling_dice = new_dice(seed, 2, self.size)
        self._dealt = True
        return self._run(np.full(self.size, -1))

    def step(self, actions: ArrayLike) -> Step:
        """Raises `IllegalMoveError` if a mask rules out any of the actions, and then no game has changed."""
        self._check_dealt()
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"a step takes {self.size} whole numbers, not an array of {given.dtype} with shape {given.shape}"
            )
        chosen = given.astype(np.int64)
        if (game := arrays.first_illegal(self._legal, chosen)) >= 0:
            raise IllegalMoveError(f"action {given[game]} is not legal in game {game}")
        return self._run(chosen)

    def sample(self) -> NDArray[np.int64]:
        """A random legal action for each game. It has no effect on what is dealt."""
        self._check_dealt()
        actions = np.empty(self.size, np.int64)
        self._run_in_threads(arrays.sample, self._sampling_dice, self._legal, actions)
        return actions

    def _step_some(self, step: Step, chosen: NDArray[np.bool_], actions: NDArray[np.int64] | None) -> None:
        """Take actions in the chosen games alone, or random ones with ``None``. It updates the last step in place."""
        given = np.full(self.size, arrays.SKIP)
        if actions is None:
            actions = np.empty(int(chosen.sum()), np.int64)
            dice = self._sampling_dice[chosen]
            arrays.sample(0, len(actions), dice, step.mask[chosen], actions)
            self._sampling_dice[chosen] = dice
        elif actions.shape != (chosen.sum(),) or arrays.first_illegal(step.mask[chosen], actions) >= 0:
            raise IllegalMoveError("the opponent must give one legal action for each observation")
        given[chosen] = actions
        self._run_in_threads(self._games.run, self._dice, given, step)

    def _check_dealt(self) -> None:
        if not self._dealt:
            raise TilesleuthError("the batch has no games yet: call reset() first")

    def _run(self, actions: Array) -> Step:
        """Take a legal action in each game, or with -1 deal it anew."""
        size, encoding = self.size, self.encoding
        step = Step(
            np.empty((size, encoding.observations.size), np.uint8),
            np.empty_like(self._legal),
            np.empty(size, np.int64),
            np.empty((size, encoding.players), np.float32),
            np.empty(size, np.bool_),
            np.empty(size, np.bool_),
        )
        self._run_in_threads(self._run_share, actions, step)
        return step

    def _run_share(self, start: int, stop: int, actions: Array, step: Step) -> None:
        self._games.run(start, stop, self._dice, actions, step)
        self._legal[start:stop] = step.mask[start:stop]

    def _run_in_threads(self, work: Callable[..., None], *arguments: Any) -> None:
        """Call ``work(start, stop, *arguments)`` for each thread's share of the games, and wait for them all."""
        own, *others = self._shares
        futures = [_thread_pool(os.getpid()).submit(work, *share, *arguments) for share in others]
        work(*own, *arguments)
        for future in futures:
            future.result()
