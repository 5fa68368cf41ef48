"""One game, played by actions and seen through observations."""

from typing import Any, SupportsIndex

from tilesleuth.core.errors import IllegalMoveError, TilesleuthError
from tilesleuth.core.game import AnyGame
from tilesleuth.core.view import View
from tilesleuth.envs.encoding import AnyEncoding, Mask, Observation, final_rewards, loss


class Episode:
    def __init__(self, encoding: AnyEncoding, game: AnyGame) -> None:
        self.encoding, self.game = encoding, game
        self._observers = [encoding._observer(seat) for seat in range(game.players)]
        self._glances = encoding._glances(game)
        self._view: View[Any, Any, Any] | None = None

    def view(self, seat: int) -> View[Any, Any, Any]:
        view: View[Any, Any, Any] = self.game.view(seat)
        return view

    def _glance(self, seat: int) -> View[Any, Any, Any]:
        if self._view is None or self._view.seat != seat:
            self._view = self._glances(seat)
        assert self._view is not None
        return self._view

    def observe(self, seat: int) -> Observation:
        return self.encoding._observe(self._observers[seat], self._glance(seat))

    def mask(self, seat: int) -> Mask:
        return self.encoding._mask_array(self._glance(seat))

    def act(self, seat: int, action: SupportsIndex) -> None:
        """Raises `IllegalMoveError`, and then nothing has changed."""
        move = self.encoding.move(self._glance(seat), action)
        try:
            self.play(seat, move)
        except IllegalMoveError as error:
            raise type(error)(f"action {action} ({move}) is not legal: {error}") from None

    def play(self, seat: int, move: Any) -> None:
        self.game.play(move, seat)
        self._view = None

    def results(self) -> dict[int, float]:
        """The reward of each seat whose game has ended."""
        game = self.game
        if game.over:
            return dict(enumerate(final_rewards(game.players, game.winner)))
        out = self.encoding._players_out(self._glance(game.to_move))
        return dict.fromkeys(out, loss(game.players)) if out else {}

    @property
    def truncated(self) -> bool:
        return self.game.over and self.game.winner is None


def started(episode: Episode | None) -> Episode:
    if episode is None:
        raise TilesleuthError("the environment has no game yet: call reset() first")
    return episode
