"""Entering what comes next on the analysis board: a move with its outcome, or any line, by the companion's taps."""

from collections.abc import Sequence
from typing import NamedTuple

from tilesleuth.core.events import Move
from tilesleuth.study import companion
from tilesleuth.study.board.position import Position


class Entry(NamedTuple):
    position: Position
    move: Move | None
    """The seat's move, if its outcome is still being chosen."""
    taps: list[str]
    """The taps of the line that is not finished yet."""
    offered: list[str]
    refused: bool = False
    """Whether a tap did not fit. It is left out, with those after it."""


def enter(position: Position, move: str | None, taps: Sequence[str]) -> Entry:
    """Where a move and then some taps lead. They may finish several lines. Raises `IllegalMoveError` for the move."""
    chosen = None if move is None else position.legal_move(move)
    entry = _entry(position.with_pass(), None, []) if move == "pass" else _entry(position, chosen, [])
    for tap in taps:
        if tap not in entry.offered:
            return entry._replace(refused=True)
        entry = _entry(entry.position, entry.move, [*entry.taps, tap])
    return entry


def _entry(position: Position, move: Move | None, taps: list[str]) -> Entry:
    offered = companion.next_taps(position.record, taps, move)
    if isinstance(offered, str):
        return _entry(position.with_line(offered), None, [])
    own_call = f"caller:{position.seat}"
    passed_up = {None: [], "call": [own_call], "stake": [own_call, "word:stake"]}[position.passed]
    return Entry(position, move, taps, [tap for tap in offered if tap not in passed_up])
