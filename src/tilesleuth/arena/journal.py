"""The finished batches of a match, kept on disk so that a stopped run can go on."""

import json
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Generic, TypeVar

from tilesleuth.arena.match import Match
from tilesleuth.arena.playing import Result
from tilesleuth.core.errors import TilesleuthError

R = TypeVar("R", bound=Result)


class Journal(Generic[R]):
    """A file of JSON lines: first the match's settings, then the results of each finished batch.

    With no path, the results are kept only in memory.
    """

    def __init__(self, path: Path | None, match: Match, result_type: type[R]) -> None:
        self._path = path
        self.batches: dict[int, list[R]] = {}
        """The finished batches, by the number of each one's first game."""
        if path is None:
            return
        settings = asdict(match)
        if not match.keep_bots:  # Journals from before that setting must go on matching.
            del settings["keep_bots"]
        heading = json.dumps(settings)
        first, *lines = (path.read_text(errors="replace") if path.exists() else "").split("\n")
        if not first and not lines:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(heading)
        elif first != heading:
            raise TilesleuthError(f"{path} is not the journal of this match")
        for line in lines:
            try:
                results = [result_type(**result) for result in json.loads(line)]
            except ValueError:  # cut short by the stop
                continue
            self.batches[results[0].number] = results

    def add(self, results: list[R]) -> None:
        self.batches[results[0].number] = results
        if self._path:
            with self._path.open("a") as file:
                file.write("\n" + json.dumps(list(map(vars, results))))

    def results(self) -> list[R]:
        return sorted(chain.from_iterable(self.batches.values()), key=lambda result: result.number)
