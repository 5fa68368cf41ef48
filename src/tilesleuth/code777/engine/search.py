"""Winning chances by short playouts in sampled worlds, each ended by the value network."""

import random
from collections.abc import Sequence
from itertools import islice
from math import sqrt

import numpy as np

from tilesleuth.code777.engine.belief import Belief
from tilesleuth.code777.engine.decision import Replay, call_chances, move_probabilities, replay_view
from tilesleuth.code777.engine.encoding import move_number
from tilesleuth.code777.engine.networks import shipped_networks
from tilesleuth.code777.engine.playouts import new_workspace, play_out
from tilesleuth.code777.engine.policy import MASTER_TUNING
from tilesleuth.code777.engine.rack_sets import clue_tables
from tilesleuth.code777.engine.table import DICE, UNDECIDED, Table
from tilesleuth.code777.engine.worlds import World, WorldSampler
from tilesleuth.code777.moves import PASS, Move
from tilesleuth.code777.view import Phase, View
from tilesleuth.core.analysis import DEFAULT_EFFORT, Analysis, MoveValue, Request, best_first
from tilesleuth.core.arrays import Floats
from tilesleuth.core.dice import Dice, new_dice
from tilesleuth.core.game import new_random

HORIZON = 4
"""A playout goes on for this many cards. Below the default effort it is shorter, since few playouts need less luck."""
_NO_HORIZON = 1000
LIKELIEST_CALLS = 5
"""How many calls are judged when the caller names no moves."""
WORK_PER_EFFORT = 950_000
"""In the units of `Belief.work`."""
_WORK_PER_WORLD, _WORK_PER_PLAYOUT = 15_000, 8_000
"""What they cost apart from the work of their beliefs."""
FEWEST_WORLDS = 6
MOVE_ERROR, FULL_ERROR = 0.045, 0.09
"""The standard error that the value network adds to a chance p, as a multiple of the square root of p (1 - p): the part
that differs between the moves of one position, and all of it. ``python -m benchmarks.margins`` checks both."""


class _Playouts:
    """Plays on from the worlds of one view."""

    def __init__(self, view: View, seat: int, horizon: int) -> None:
        self._rules, self._seat, self._horizon = view.rules, seat, horizon
        self._clues, self._workspace = clue_tables(view.rules), new_workspace()
        self.world = World(Table.zeros(1), Belief.zeros(view.players))
        """Where the latest playout ended."""

    def run(self, start: World, move: Move | None, dice: Dice) -> float:
        """The seat's chance at the end of one playout after the move. The arguments are left as they are."""
        start.copy_to(self.world)
        return play_out(
            self.world.tables[0],
            self.world.beliefs,
            self._clues,
            shipped_networks(),
            MASTER_TUNING,
            dice.copy(),
            self._seat,
            UNDECIDED if move is None else move_number(move, self._rules),
            self._horizon,
            self._workspace,
        )


def search(view: View, request: Request[Move], to_the_end: bool = False) -> Analysis[Move]:
    """Analyse an open game for a seat that is still in.

    Playouts that go ``to_the_end`` need no value network. They are much noisier, and serve to measure its error.
    """
    horizon = max(1, round(HORIZON * sqrt(min(1, request.effort / DEFAULT_EFFORT))))
    horizon, move_error, full_error = (_NO_HORIZON, 0, 0) if to_the_end else (horizon, MOVE_ERROR, FULL_ERROR)
    known, rng = replay_view(view), new_random(request.seed)
    plays = move_probabilities(view, known) if view.legal_moves else {}
    usual = list(dict.fromkeys([*plays, *_candidate_moves(view, known)]))
    wanted = usual if request.moves is None else request.moves
    tried: list[Move | None] = [*dict.fromkeys([*plays, *wanted])] or [None]

    sampler, playouts = WorldSampler(view, known), _Playouts(view, request.seat, horizon)
    work = _work_per_world(sampler, playouts, max(1, len(usual)))
    count = max(FEWEST_WORLDS, round(request.effort * WORK_PER_EFFORT / work))
    wins = _stratified_playouts(sampler, playouts, tried, count, rng)

    values = [MoveValue(move, *_estimate(wins[move], move_error), plays.get(move, 0.0)) for move in wanted]
    overall = np.sum([chance * wins[move] for move, chance in plays.items()], axis=0) if plays else wins[None]
    return Analysis(request.seat, *_estimate(overall, full_error), best_first(values))


def _candidate_moves(view: View, known: Replay) -> Sequence[Move]:
    """All the legal moves, or in a round of calls the pass and the likeliest calls."""
    if view.phase is not Phase.CALL or not view.legal_moves:
        return view.legal_moves
    return [PASS, *islice(call_chances(view, known), LIKELIEST_CALLS)]


def _work_per_world(sampler: WorldSampler, playouts: _Playouts, moves: int) -> float:
    """Estimate the work of a world and its playouts, from two trials. It depends on neither the seed nor the clock."""
    work, rng = 0, random.Random(0)
    for trial, rack in enumerate(sampler.racks_at(np.array([0.25, 0.75])).tolist()):
        world = sampler.sample(rack, rng)
        playouts.run(world, None, new_dice(trial, DICE))
        work += world.work + moves * (playouts.world.work - world.work)
    return work / 2 + sampler.work + _WORK_PER_WORLD + moves * _WORK_PER_PLAYOUT


def _stratified_playouts(
    sampler: WorldSampler, playouts: _Playouts, moves: Sequence[Move | None], count: int, rng: random.Random
) -> dict[Move | None, Floats]:
    """For each move, its result in each of ``count`` worlds.

    One world is taken from each of that many equal slices of the odds, so a call is right in very nearly its true
    share of them. Within a world, all moves get the same cards and the same random numbers.
    """
    quantiles = (np.arange(count) + [rng.random() for _ in range(count)]) / count
    wins, dice = {move: np.empty(count) for move in moves}, new_dice(rng.getrandbits(64), count, DICE)
    for at, rack in enumerate(sampler.racks_at(quantiles).tolist()):
        world = sampler.sample(rack, rng)
        for move in moves:
            wins[move][at] = playouts.run(world, move, dice[at])
    return wins


def _estimate(wins: Floats, value_error: float) -> tuple[float, float]:
    """The mean of the results of `_stratified_playouts`, and the half-width of its 95% interval.

    The sampling variance comes from the differences between neighbouring slices. Half a game's swing is added to
    them, for what is too rare to have come up.
    """
    count, mean = len(wins), float(np.clip(wins.mean(), 0, 1))
    sampling = (np.sum(np.diff(wins) ** 2) + 0.5) / (2 * count * (count - 1))
    sampling *= (1 + 2.75 / (count - 1)) ** 2  # near Student's t, since few worlds give an unsure variance
    return mean, 1.96 * float(np.sqrt(sampling + value_error**2 * mean * (1 - mean)))
