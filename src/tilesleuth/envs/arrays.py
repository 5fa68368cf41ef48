"""What the compiled batches of both games share."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from tilesleuth.core.compiled import bare_kernel
from tilesleuth.core.dice import Dice, roll

Array = NDArray[Any]


SKIP = -2
"""In place of an action: the game, and its part of the step's arrays, stay as they are. -1 deals it anew."""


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


@bare_kernel
def settle(step: Step, game: int, over: bool, winner: int) -> None:
    """A winner of -1 is none."""
    players = step.rewards.shape[1]
    step.terminated[game], step.truncated[game] = over and winner >= 0, over and winner < 0
    for seat in range(players):
        step.rewards[game, seat] = (
            0 if not over or winner < 0 else 1 if seat == winner else -1 / (players - 1)
        )


@bare_kernel
def place_of(seat: int, viewer: int, players: int) -> int:
    """A seat as counted from the viewer."""
    return seat - viewer + players * (seat < viewer)


def _copy(_: Any, source: Any, target: Any) -> Any:
    def compile_it(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        origin, goal = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        cgutils.raw_memcpy(builder, goal.data, origin.data, origin.nitems, 1)  # type: ignore[no-untyped-call]

    return (types.void(source, target), compile_it) if source.layout == target.layout == "C" else None


copy: Any = intrinsic(_copy)
"""Copies all of one contiguous array of bytes to the start of another, as fast as C does."""


@bare_kernel
def fill(target: Array, value: int) -> None:
    """Several times faster than Numba's assignment to a slice."""
    for index in range(len(target)):
        target[index] = value


@bare_kernel
def unpack(bits: int, count: int, cleared: Array) -> None:
    """Write each of the lowest bits as an entry."""
    if bits:
        for bit in range(count):
            cleared[bit] = bits >> bit & 1


@bare_kernel
def _total(mask: Array) -> int:
    total = 0
    for action in range(len(mask)):
        total += mask[action]
    return total


@bare_kernel
def sample(start: int, stop: int, dice: Dice, mask: Array, actions: Array) -> None:
    for game in range(start, stop):
        legal = mask[game]
        left, action = roll(dice[game], _total(legal)), 0
        passed = _total(legal[:32])
        while left >= passed:
            left, action = left - passed, action + 32
            passed = _total(legal[action : action + 32])
        while left >= legal[action]:
            left, action = left - legal[action], action + 1
        actions[game] = action


@bare_kernel
def first_illegal(mask: Array, actions: Array) -> int:
    """The first game whose action is not legal, or -1."""
    for game in range(len(actions)):
        if not 0 <= actions[game] < mask.shape[1] or not mask[game, actions[game]]:
            return game
    return -1
