"""Running a match."""

import os
import secrets
from collections.abc import Callable
from concurrent.futures import Executor, as_completed
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tilesleuth.arena.journal import Journal, R
from tilesleuth.arena.kept import release
from tilesleuth.arena.match import Match, derive_seed
from tilesleuth.arena.outside import check_class, check_command, command_for
from tilesleuth.arena.playing import Result, play_batch, warm_up
from tilesleuth.arena.standings import Report, report
from tilesleuth.arena.workers import local_workers
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import quote
from tilesleuth.games import GAMES, LEVELS


def _levels_in(name: str) -> list[str]:
    """The built-in levels whose compiled code a bot is likely to need.

    They are compiled before the match, so that no worker repeats it and it does not use up an outside bot's time.
    """
    if name.startswith("py:"):
        return ["baseline"]  # for the solver
    if (command := command_for(name)) is not None:
        return [word for word in command if word in LEVELS]
    if ":" in name:
        raise TilesleuthError(f"an outside bot's name starts with py: or cmd:, as in {quote('py:' + name)}")
    return [name]


def run(
    match: Match,
    *,
    executor: Executor | None = None,
    records: str | os.PathLike[str] | None = None,
    journal: str | os.PathLike[str] | None = None,
    progress: Callable[[int], None] = lambda games: None,
) -> Report:
    """Play a match, on all cores unless an executor is given.

    ``records`` is a folder for every game's record. ``journal`` is a file that keeps finished games, and
    from which the same match goes on. ``progress`` is told how many games are done.
    """
    for name in dict.fromkeys(match.bots):
        if name.startswith("py:"):
            check_class(name, match.bot_output)
        for level in _levels_in(name):
            warm_up(match.game, level)
        if name.startswith("cmd:"):
            trial = GAMES[match.game].game(match.seats, match.rules, derive_seed(match.seed, "trial"))
            check_command(name, trial.view(trial.to_move), match.timeout, match.bot_output)
    this_run = secrets.token_hex(8)
    try:
        return report(
            match,
            play_batches(
                match, partial(play_batch, run=this_run), Result, executor, records, journal, progress
            ),
        )
    finally:
        release(this_run)


def play_batches(
    match: Match,
    play: Callable[[Match, range, bool], list[tuple[R, str]]],
    result_type: type[R],
    executor: Executor | None,
    records: str | os.PathLike[str] | None,
    journal: str | os.PathLike[str] | None,
    progress: Callable[[int], None],
) -> list[R]:
    """Have workers ``play`` each batch that the journal lacks. Returns the results of all the games, in order."""
    if records is not None:
        Path(records).mkdir(parents=True, exist_ok=True)
    kept = Journal(None if journal is None else Path(journal), match, result_type)
    done = len(kept.results())
    progress(done)

    with ExitStack() as stack:
        workers = executor or stack.enter_context(local_workers())
        to_play = [games for games in match.batches() if games.start not in kept.batches]
        futures = {workers.submit(play, match, games, records is not None) for games in to_play}
        stack.callback(lambda: [future.cancel() for future in futures])
        for future in as_completed(futures.copy()):
            futures.remove(future)  # its records need not stay in memory
            batch = future.result()
            for result, record in batch if records is not None else []:
                file = Path(records or "") / f"{match.game}-seed{match.seed}-{result.number + 1:06}.tiles"
                file.write_text(record, encoding="utf-8")
            kept.add([result for result, _ in batch])
            progress(done := done + len(batch))
    return kept.results()
