"""Waiting for kernels before a study request waits for a worker, so that it holds up no request that needs none."""

from collections.abc import Iterable

from tilesleuth.core.errors import RecordError
from tilesleuth.core.header_reader import read_header
from tilesleuth.core.lines import decode, split_lines
from tilesleuth.games import GAMES
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.workers.warming import Warming


def game_of(record: str) -> str:
    """The game that a record's header names. Unlike reading it all, this needs no solver. Raises `RecordError`."""
    return read_header(split_lines(decode(record)), GAMES).kind.name


def games_of_notes(notes: str) -> list[str]:
    """The games that some notes may turn out to be of. The companion reads on above a line that is at fault."""
    try:
        return [game_of(notes)]
    except RecordError:
        return list(GAMES)


class Readiness:
    """Lets a bounded number of requests wait."""

    def __init__(self, warming: Warming, most_waiting: int) -> None:
        self._warming, self._places = warming, most_waiting

    def has(self, games: Iterable[str], *needs: str) -> bool:
        return all(self._warming.is_ready(game, need) for game in games for need in needs)

    async def wait_for(self, game: str, *needs: str) -> None:
        """Refuses at once, as ``busy``, if it would have to wait and too many do already."""
        if self.has([game], *needs):
            return
        if not self._places:
            raise RefusalError("busy", "the server is still getting ready; try again in a moment")
        self._places -= 1
        try:
            for need in needs:
                await self._warming.ready(game, need)
        finally:
            self._places += 1
