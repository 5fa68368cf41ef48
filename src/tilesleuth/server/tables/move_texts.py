"""Writing the legal moves of a state as text, which would otherwise be the costliest part of a move.

A state can list a few hundred moves, and the games hand out the same objects again and again: Da Vinci Code the same
moves, and Code 777 even the same tuple of them. So texts are remembered by the objects' identity, which is much quicker
to look up than their hash. docs/benchmarks.md has the gain.
"""

from tilesleuth.core.events import Move

MOST_REMEMBERED = 10_000


class MoveTexts:
    def __init__(self) -> None:
        self._texts: dict[int, str] = {}
        self._remembered: list[Move] = []
        """Keeps the moves alive, since another object could otherwise be given the same id."""
        self._last: tuple[tuple[Move, ...], list[str]] = (), []

    def of(self, moves: tuple[Move, ...]) -> list[str]:
        """The same as ``[str(move) for move in moves]``. The result must not be changed."""
        if not moves:
            return []
        if moves is not self._last[0]:
            try:
                self._last = moves, list(map(self._texts.__getitem__, map(id, moves)))
            except KeyError:
                self._remember(moves)
                return self.of(moves)
        return self._last[1]

    def _remember(self, moves: tuple[Move, ...]) -> None:
        if len(self._remembered) > MOST_REMEMBERED:
            self._texts, self._remembered = {}, []
        new = [move for move in moves if id(move) not in self._texts]
        self._remembered += new
        self._texts.update({id(move): str(move) for move in new})
