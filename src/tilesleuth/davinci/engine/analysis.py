"""``davinci.analyse``. Unlike most of the engine, this module does not load Numba until it is used."""

from collections.abc import Callable, Iterable
from functools import cache

from tilesleuth.core.analysis import DEFAULT_EFFORT, Analysis, Request, check_request, decided
from tilesleuth.core.patience import say_if_compiling
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.moves import Move
from tilesleuth.davinci.view import View


@cache
def load_search() -> Callable[[View, Request[Move]], Analysis[Move]]:
    """Import the search and run it once, so that its kernels are loaded. Returns `search`."""
    with say_if_compiling(
        "Getting the Da Vinci Code analysis ready. The first time, this takes about a minute."
    ):
        from tilesleuth.davinci.engine.search import search
        from tilesleuth.davinci.solver.samples import sample_game

        game = Game(seed=0, first=0)
        for _ in ("draw", "place"):
            game.play(game.legal_moves()[0])
        search(game.view(0), Request(0, None, 1, 0))
        sample_game(game.view(0), 0)  # Openings and large ranges are sampled.
    return search


def analyse(
    view: View,
    moves: Iterable[Move | str] | None = None,
    *,
    effort: int = DEFAULT_EFFORT,
    seed: int | None = None,
) -> Analysis[Move]:
    """A seat's chance of winning if everyone plays on as ``master``, and its chance after each of some moves.

    ``moves`` are legal moves or their text. By default they are all the legal moves, but of the guesses only about
    twenty: ``master``'s favourites and the likeliest. The work grows in proportion to ``effort``, and the same
    arguments always give the same result.

    Raises as `check_request` does, and `ContradictionError` if no deal explains the view.
    """
    request = check_request(Game, view, moves, effort, seed)
    if view.is_out(request.seat):
        return Analysis(request.seat, 0.0, 0.0, ())
    return decided(view, request.seat) or load_search()(view, request)
