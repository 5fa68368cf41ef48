"""``code777.analyse``. Unlike the rest of the engine, this module does not load Numba until it is used."""

from collections.abc import Callable, Iterable
from functools import cache

from tilesleuth.code777.game import Game
from tilesleuth.code777.moves import PASS, Call, Move
from tilesleuth.code777.tiles import code_of
from tilesleuth.code777.view import View
from tilesleuth.core.analysis import DEFAULT_EFFORT, Analysis, Request, check_request, decided
from tilesleuth.core.patience import say_if_compiling


@cache
def load_search() -> Callable[[View, Request[Move]], Analysis[Move]]:
    """Import the search and run it once, so that its kernels are loaded. Returns `search`."""
    with say_if_compiling("Getting the Code 777 analysis ready. The first time, this takes about a minute."):
        from tilesleuth.code777.engine.search import search

        game = Game(seed=0)  # It is stopped just after a right call, where the search needs every kernel.
        game.play(Call(code_of(game.view(1).racks[0] or ())), 0)
        game.play(PASS, 1)
        search(game.view(0), Request(0, None, 1, 0))
    return search


def analyse(
    view: View,
    moves: Iterable[Move | str] | None = None,
    *,
    effort: int = DEFAULT_EFFORT,
    seed: int | None = None,
) -> Analysis[Move]:
    """A seat's chance of winning if everyone plays on as ``master``, and its chance after each of some moves.

    ``moves`` are legal moves or their text. By default they are all the legal moves, but of the calls only the five
    likeliest and any others that ``master`` makes. A move's result does not depend on which others are asked for.
    The work grows in proportion to ``effort``, and the same arguments always give the same result.

    Raises as `check_request` does, and `ContradictionError` if no deal explains the view.
    """
    request = check_request(Game, view, moves, effort, seed)
    return decided(view, request.seat) or load_search()(view, request)
