"""Outside bots whose processes stay from one batch of a run to the next."""

import threading
from collections.abc import Callable

from tilesleuth.arena.outside import OutsideBot

_kept: dict[tuple[int, int], tuple[str, OutsideBot]] = {}
"""By thread and by the bot's index, each with the run that it belongs to."""


def kept_bot(run: str, index: int, make: Callable[[], OutsideBot]) -> OutsideBot:
    """This thread's process for one of a run's bots. One of an earlier run may know the deals, and is ended."""
    key = threading.get_ident(), index
    if key in _kept and _kept[key][0] != run:
        _kept.pop(key)[1].close()
    if key not in _kept:
        _kept[key] = run, make()
    return _kept[key][1]


def release(run: str) -> None:
    """End a run's bots in this process. Those in a worker process end with it, when their input does."""
    for key, (own, bot) in list(_kept.items()):
        if own == run:
            del _kept[key]
            bot.close()
