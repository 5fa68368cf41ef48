"""An analysis: which moves are judged, and how the work is shared between them."""

from collections.abc import Callable, Sequence
from functools import partial
from math import sqrt

import numpy as np

from tilesleuth.core.analysis import DEFAULT_EFFORT, Analysis, MoveValue, Request, best_first
from tilesleuth.core.errors import ContradictionError
from tilesleuth.davinci.engine.decision import has_sample
from tilesleuth.davinci.engine.evaluation import Estimate, Evaluator, evaluate_opening
from tilesleuth.davinci.engine.networks import NO_CUTOFF
from tilesleuth.davinci.engine.ranges import Ranges
from tilesleuth.davinci.engine.reading import Reading, shipped_reader
from tilesleuth.davinci.moves import Move, Stop
from tilesleuth.davinci.solver.odds import is_possible
from tilesleuth.davinci.view import Phase, View

WORK = 30_000
"""The work for each unit of effort, as `playouts.work_of_move` counts it."""
DEPTH, LEAST_DEPTH = 900.0, 400.0
"""The work that one playout may spend on moves at the default effort. It grows with the root of the effort."""
LISTED, LIKELIEST, REFINED = 20, 3, 5
"""How many guesses are listed, how many of those for their chance to hit, and how many get a second, longer look."""
MOST_PLAYED = 30
"""If the policy plays more moves than this, only its favourites are listed, and the position is judged by itself."""
FIRST_LOOK = 0.3
"""The share of the work that goes to the first look at all the moves."""
READ_AT_ONCE = 24
"""Moves are read this many at a time, which bounds the memory."""

_Evaluate = Callable[[Move | None, float], Estimate]


def search(view: View, request: Request[Move], beliefs: Ranges | None = None) -> Analysis[Move]:
    """Analyse an open game for a seat that is still in. It may have other ``beliefs`` than the engine's."""
    if not is_possible(view):
        raise ContradictionError
    reader, work = shipped_reader(), WORK * request.effort
    plays = reader.probabilities(view) if view.legal_moves else {}
    listed, read, most_played = view.legal_moves, lambda moves: None, MOST_PLAYED
    evaluate: _Evaluate = partial(evaluate_opening, reader, view, seed=request.seed)
    if view.turn:
        reading = reader.read(view)
        depth = max(LEAST_DEPTH, DEPTH * sqrt(request.effort / DEFAULT_EFFORT))
        evaluator = Evaluator(reading, view, depth, request.seed, beliefs)
        evaluate, read = evaluator.evaluate, evaluator.read
        most_played = 2 if has_sample(reading.ranges) else MOST_PLAYED
        if view.legal_moves and view.phase is Phase.GUESS:
            listed = _usual_guesses(view, reading, evaluator)
    if not view.legal_moves:
        overall = evaluate(None, work)
        return Analysis(request.seat, overall.win, overall.full_margin(view), ())

    asked = listed if request.moves is None else request.moves
    weights = plays if len(plays) <= most_played else {}
    found = _estimates(evaluate, read, asked, weights, work)
    if weights:
        # The moves share their deals, so their errors may all lean one way, and the margins are added in full.
        overall = Estimate(*np.dot(list(weights.values()), [found[move] for move in weights]).tolist())
    else:
        overall = evaluate(None, FIRST_LOOK * work)
    values = (MoveValue(move, found[move].win, found[move].margin, plays.get(move, 0.0)) for move in asked)
    return Analysis(request.seat, min(1.0, overall.win), overall.full_margin(view), best_first(values))


def _estimates(
    evaluate: _Evaluate,
    read: Callable[[Sequence[Move]], None],
    asked: Sequence[Move],
    plays: dict[Move, float],
    work: float,
) -> dict[Move, Estimate]:
    """Look at the moves that are asked for or played, and then again at the best that are asked for."""
    moves, found = list(dict.fromkeys([*plays, *asked])), {}
    for start in range(0, len(moves), READ_AT_ONCE):
        read(batch := moves[start : start + READ_AT_ONCE])
        for move in batch:
            found[move] = evaluate(move, FIRST_LOOK * work * (1 / len(moves) + plays.get(move, 0)) / 2)
    refined: list[Move] = []
    # A second look may drop a move below one that has had none, so there are a few rounds.
    for _ in range(3):
        best = sorted(asked, key=lambda move: -found[move].win)[:REFINED]
        due = [move for move in best if move not in refined]
        if len(moves) > READ_AT_ONCE:
            read(due)
        for move in due:
            found[move] = evaluate(move, (1 - FIRST_LOOK) * work / min(len(asked), REFINED + 1))
        refined += due
    return found


def _usual_guesses(view: View, reading: Reading, evaluator: Evaluator) -> tuple[Move, ...]:
    """The moves that the policy plays or nearly plays, the likeliest guesses, and the stop."""
    liking = reading.chances(view, networks=reading.networks._replace(cutoff=NO_CUTOFF))
    hits = {move: evaluator.hit_chance(reading.position.choice(move)) for move in reading.moves}
    favourites = sorted(reading.moves, key=lambda move: (-liking.get(move, 0), -hits[move]))
    likeliest = sorted(reading.moves, key=lambda move: -hits[move])[:LIKELIEST]
    stop = [move for move in view.legal_moves if type(move) is Stop]
    if has_sample(reading.ranges):
        return tuple(
            dict.fromkeys([*favourites[:2], likeliest[0], *stop])
        )  # Playouts are too costly for more.
    count = max(LISTED - LIKELIEST, min(MOST_PLAYED, len(reading.chances(view))))
    return tuple(dict.fromkeys([*favourites[:count], *likeliest, *stop]))
