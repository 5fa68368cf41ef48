"""What one move is worth: the mean of playouts over the deals that a seat reckons with, and its margin."""

import random
from collections.abc import Sequence
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.dice import new_dice
from tilesleuth.davinci.engine.decision import has_sample, move_likelihoods, seats_in
from tilesleuth.davinci.engine.playouts import NO_MOVE, after_move, play_out
from tilesleuth.davinci.engine.position import GUESS, REVEAL, STOP
from tilesleuth.davinci.engine.ranges import Ranges, after_choice
from tilesleuth.davinci.engine.reading import Reader, Reading, shipped_reader
from tilesleuth.davinci.engine.worlds import draw_worlds, games_of, opening_of
from tilesleuth.davinci.moves import Draw, Move
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.counting import VALUES
from tilesleuth.davinci.solver.samples import sample_game
from tilesleuth.davinci.view import View

Z = 1.96
"""A 95% interval is this many standard errors to each side."""
MOVE_ERROR = 0.019
"""The standard error of the value network near 50%, as far as it differs between the moves of one position."""
SHARED_ERROR, SHARED_ERROR_ELSEWHERE = 0.045, 0.08
"""The part of its error that those moves share: for two players under the standard rules, and in other games.
``python -m benchmarks.margins`` checks all three against playing the games to the end."""
WORLDS = 4000
FEWEST_PLAYOUTS = 4
OPENING_WORK, SAMPLE_WORK = 9000, 100_000
"""The work of one playout from an unfinished opening, and for each seat of one with a range that is a sample."""


class Estimate(NamedTuple):
    win: float
    margin: float
    """It covers the errors that matter when moves of one position are compared."""
    doubt: float
    """How open the games were when the value network judged them: 1 if they were even, and 0 if they were over."""

    def full_margin(self, view: View) -> float:
        """The margin that also covers the error which all the moves of the position share."""
        error = SHARED_ERROR if (view.rules, view.players) == (Rules(), 2) else SHARED_ERROR_ELSEWHERE
        return min(1.0, hypot(self.margin, Z * self.doubt * error))


def combined(parts: Sequence[tuple[float, Floats]], worlds: float = np.inf) -> Estimate:
    """The estimate from the playouts of some cases, each with its chance.

    The margin covers the luck of the playouts, that of the ``worlds`` from which they were taken, and `MOVE_ERROR`.
    """
    win = sum(chance * wins.mean() for chance, wins in parts)
    luck = mean_doubt = 0.0
    for chance, wins in parts:
        doubt = 2 * np.sqrt(wins * (1 - wins)).mean()
        # A rare result may be missing from the playouts, above all from those that end in a sure win or loss.
        variance = wins.var() + (1.1 - doubt) / len(wins)
        luck += chance**2 * min(0.25, variance) / len(wins) + chance * ((wins - win) ** 2).mean() / worlds
        mean_doubt += chance * float(doubt)
    margin = Z * hypot(sqrt(luck), mean_doubt * MOVE_ERROR)
    return Estimate(min(1.0, float(win)), min(1.0, margin), mean_doubt)


class Evaluator:
    """Judges the moves of one view after the opening. They all get the same deals and draws, so they compare well.

    ``depth`` is the work that a playout may spend on moves before the value network judges it. The deals are drawn by
    the ``beliefs``, which are the reading's own ranges unless others are given.
    """

    def __init__(
        self, reading: Reading, view: View, depth: float, seed: int, beliefs: Ranges | None = None
    ) -> None:
        assert isinstance(view.seat, int)
        self._reading, self._seat, self._depth, self._seed = reading, view.seat, depth, seed
        rng = np.random.default_rng(random.Random(seed).getrandbits(64))
        self.worlds = draw_worlds(view, reading.position, beliefs or reading.ranges, WORLDS, rng)
        self._likelihoods: dict[int, np.ndarray] = {}

    def hit_chance(self, choice: int) -> float:
        return 0.0 if choice == STOP else float(self._hits(choice).mean())

    def read(self, moves: Sequence[Move]) -> None:
        """Work out what these moves would tell the others, in one pass. It replaces what was read before."""
        reading = self._reading
        tiles, state, _ = reading.position
        if moves and state.phase in (GUESS, REVEAL):
            choices = [reading.position.choice(move) for move in moves]
            likelihoods = move_likelihoods(reading.ranges, tiles, state, reading.options, np.array(choices))
            self._likelihoods = dict(zip(choices, likelihoods, strict=True))

    def evaluate(self, move: Move | None, work: float) -> Estimate:
        """The seat's chance after a move that has been `read`, or with ``None`` as the game stands."""
        position, ranges, cases = self._reading.position, self._reading.ranges, [self.worlds]
        choice = NO_MOVE if move in (None, Draw()) else position.choice(move)
        if choice in self._likelihoods:
            ranges = after_choice(ranges, self._seat, self._likelihoods[choice])
        if position.state.phase == GUESS and choice >= 0:
            # The ranges after a hit differ from those after a miss, and to fix their shares takes out most of the luck.
            cases = [self.worlds[self._hits(choice)], self.worlds[~self._hits(choice)]]
        chances = [len(worlds) / len(self.worlds) for worlds in cases]
        parts = [
            (chance, self._play(ranges, worlds, choice, chance * work))
            for chance, worlds in zip(chances, cases, strict=True)
            if chance
        ]
        return combined(parts, len(self.worlds))

    def _hits(self, choice: int) -> np.ndarray:
        tile_index, value = divmod(choice, VALUES)
        hits: np.ndarray = self.worlds[:, tile_index] == value
        return hits

    def _play(self, ranges: Ranges, worlds: Ints, choice: int, work: float) -> Floats:
        position = self._reading.position
        if choice != NO_MOVE:
            board, states = games_of(position, worlds[:1])
            ranges = after_move(ranges, board, states[0], choice)
        each = self._depth + 50 + len(ranges.hands) * seats_in(ranges) / 60
        count = max(FEWEST_PLAYOUTS, round(work / each))
        if has_sample(ranges):
            count = max(1, round(work / (SAMPLE_WORK * seats_in(ranges))))
        games = games_of(position, worlds[np.arange(count) % len(worlds)])
        dice = new_dice(self._seed, count)
        wins = play_out(self._reading.networks, ranges, *games, choice, self._seat, self._depth, dice)
        if has_sample(ranges) and ranges.seats["columns"][self._seat]:
            # These few playouts each end in 0 or 1. An even game among them keeps luck from looking like certainty.
            return np.append(wins, 1 / seats_in(ranges))
        return wins


def believed_hit_chance(view: View, guess: Move) -> float:
    """The chance that a guess hits, after reading the other players."""
    reading = shipped_reader().read(view)
    return Evaluator(reading, view, depth=0, seed=0).hit_chance(reading.position.choice(guess))


def evaluate_opening(reader: Reader, view: View, move: Move | None, work: float, seed: int) -> Estimate:
    """The same as `Evaluator.evaluate`, while the opening goes on. The plain rules play the rest of it."""
    assert isinstance(view.seat, int)
    rng, wins, count = random.Random(seed), [], max(FEWEST_PLAYOUTS, round(work / OPENING_WORK))
    for dice in new_dice(seed, count, 1):
        game = sample_game(view, rng.getrandbits(32))
        if move is not None:
            game.play(move)
        while not game.over and not game._state.turn:
            game.play(rng.choice(list(reader.probabilities(game.view(game.to_move)))))
        if game.over:
            wins.append(float(game.winner == view.seat))
        else:
            ranges, games = opening_of(game)
            wins.append(play_out(reader.networks, ranges, *games, NO_MOVE, view.seat, 0.0, dice)[0])
    return combined([(1.0, np.array(wins))])
