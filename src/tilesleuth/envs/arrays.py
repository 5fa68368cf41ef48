"""What the compiled batches of both games share."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tilesleuth.core.compiled import kernel
from tilesleuth.core.dice import Dice, roll

Array = NDArray[Any]


class Step(NamedTuple):
    """Where each game of a batch stands. The first axis of every array is the game."""

    observation: NDArray[np.uint8]
    """Of the seat to move."""
    mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """For each seat, from the game that the last action ended; 0 if it ended none."""
    terminated: NDArray[np.bool_]
    """Whether the last action led to a win. The observation, mask and seat are then a new game's."""
    truncated: NDArray[np.bool_]
    """The same for a game that was cut off at the card limit."""


class Games(Protocol):
    def run(self, start: int, stop: int, dice: Dice, actions: Array, step: Step) -> None:
        """In some of the games, take a legal action, or with -1 deal anew. Then fill in their part of ``step``."""


@kernel
def settle(step: Step, game: int, over: bool, winner: int) -> None:
    """A winner of -1 is none."""
    players = step.rewards.shape[1]
    step.terminated[game], step.truncated[game] = over and winner >= 0, over and winner < 0
    for seat in range(players):
        step.rewards[game, seat] = (
            0 if not over or winner < 0 else 1 if seat == winner else -1 / (players - 1)
        )


@kernel
def place_of(seat: int, viewer: int, players: int) -> int:
    """A seat as counted from the viewer."""
    return seat - viewer + players * (seat < viewer)


@kernel
def copy(source: Array, target: Array) -> None:
    """Several times faster than Numba's assignment to a slice."""
    for index in range(len(source)):
        target[index] = source[index]


@kernel
def sample(start: int, stop: int, dice: Dice, mask: Array, actions: Array) -> None:
    for game in range(start, stop):
        legal, count = mask[game], 0
        for action in range(len(legal)):
            count += legal[action]
        left, action = roll(dice[game], count) - legal[0], 0
        while left >= 0:
            action += 1
            left -= legal[action]
        actions[game] = action


@kernel
def first_illegal(mask: Array, actions: Array) -> int:
    """The first game whose action is not legal, or -1."""
    for game in range(len(actions)):
        if not 0 <= actions[game] < mask.shape[1] or not mask[game, actions[game]]:
            return game
    return -1
