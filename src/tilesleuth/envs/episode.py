"""One game, played by actions and seen through observations."""

from typing import Any, Generic, SupportsIndex

from tilesleuth.core.errors import IllegalMoveError, TilesleuthError
from tilesleuth.core.game import Game
from tilesleuth.core.state import V
from tilesleuth.core.view import M, R
from tilesleuth.envs.encoding import Encoding, Mask, Observation, final_rewards, loss


class Episode(Generic[R, M, V]):
    """A live game with an observer for each seat. All moves must go through `act` or `play`."""

    def __init__(self, encoding: Encoding[R, M, V], game: Game[R, Any, M, V]) -> None:
        self.encoding, self.game = encoding, game
        self._observers = [encoding._observer(seat) for seat in range(game.players)]
        self._partial_views = encoding._partial_views(game)
        self._view: V | None = None

    def view(self, seat: int) -> V:
        return self.game.view(seat)

    def _partial_view(self, seat: int) -> V:
        """As much of the seat's view as the encoding reads. The last one is kept until the next move."""
        if self._view is None or self._view.seat != seat:
            self._view = self._partial_views(seat)
        return self._view

    def observe(self, seat: int) -> Observation:
        return self.encoding._observe(self._observers[seat], self._partial_view(seat))

    def mask(self, seat: int) -> Mask:
        return self.encoding._mask_array(self._partial_view(seat))

    def act(self, seat: int, action: SupportsIndex) -> None:
        """Play the move that an action stands for. Raises `IllegalMoveError`, and then nothing has changed."""
        move = self.encoding.move(self._partial_view(seat), action)
        try:
            self.play(seat, move)
        except IllegalMoveError as error:
            raise type(error)(f"action {action} ({move}) is not legal: {error}") from None

    def play(self, seat: int, move: M) -> None:
        self.game.play(move, seat)
        self._view = None

    def results(self) -> dict[int, float]:
        """The reward of each seat whose game has ended."""
        game = self.game
        if game.over:
            return dict(enumerate(final_rewards(game.players, game.winner)))
        out = self.encoding._players_out(self._partial_view(game.to_move))
        return dict.fromkeys(out, loss(game.players)) if out else {}

    @property
    def truncated(self) -> bool:
        return self.game.over and self.game.winner is None


AnyEpisode = Episode[Any, Any, Any]


def started(episode: Episode[R, M, V] | None) -> Episode[R, M, V]:
    """An environment's episode. Raises `TilesleuthError` if the environment has not been reset yet."""
    if episode is None:
        raise TilesleuthError("the environment has no game yet: call reset() first")
    return episode
