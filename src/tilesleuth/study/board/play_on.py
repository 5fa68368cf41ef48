"""Playing on from a position against bots. Nothing is stored: a seed and the player's moves make the whole game."""

import random
from collections.abc import Sequence

from tilesleuth import code777, davinci
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.faults import Fault
from tilesleuth.core.game import AnyGame
from tilesleuth.games import GAMES, GameView
from tilesleuth.study.board.position import Position

MOST_MOVES = 200
"""Each request plays the game again from its start, so a game ends without a winner after this many of the player's."""


def play_on(position: Position, level: str, seed: int, moves: Sequence[str]) -> GameView:
    """The seat's view after its ``moves`` and the bots' replies, at its next decision or at the game's end.

    What the seat cannot see is dealt from the seed, with its exact odds. Raises `IllegalMoveError` for a move, and
    `TilesleuthError` if there is nothing to play.
    """
    if not position.is_playable:
        raise TilesleuthError(Fault("nothing_to_play", seat=position.seat))
    rng, seat = random.Random(seed), position.seat
    game = _sample_game(position.before_pass or position.view, rng.getrandbits(62))
    game.bots_only = False
    bots = [GAMES[position.record.game].bot(level, rng.getrandbits(62)) for _ in range(game.players)]

    def let_bots_move() -> None:
        while not game.over and seat not in game.waiting:
            game.play(bots[game.to_move].choose(game.view(game.to_move)))

    if position.before_pass:
        game.play("pass", seat)
    let_bots_move()
    for move in moves:
        game.play(move, seat)
        let_bots_move()
    if len(moves) >= MOST_MOVES and not game.over:
        game.end_at_limit()
    view: GameView = game.view(seat)
    return view


def _sample_game(view: GameView, seed: int) -> AnyGame:
    if isinstance(view, davinci.View):
        return davinci.sample_game(view, seed)
    return code777.sample_game(view, seed)
