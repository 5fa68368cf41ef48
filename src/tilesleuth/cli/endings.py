"""How a game ended, in words."""

from collections.abc import Callable, Sequence

from tilesleuth.core.endings import Resigned, is_halted
from tilesleuth.core.events import Event
from tilesleuth.core.outcome import Outcome
from tilesleuth.core.text import listing

_ORDINALS = "1st", "2nd", "3rd", "4th", "5th"


def cause(outcome: Outcome, events: Sequence[Event], name: Callable[[int], str]) -> str:
    """A clause that says what ended the game. It is empty if the game was played out."""
    last = events[-1]
    if outcome.reason == "aborted":
        return "the game was aborted"
    if outcome.reason == "limit":
        return "the game grew too long" if is_halted(events) else "the bots reached the card limit"
    if isinstance(last, Resigned):
        return f"{name(last.seat)} {'stayed away or ran out of time' if last.abandoned else 'resigned'}"
    return ""


def places(outcome: Outcome, name: Callable[[int], str]) -> str:
    """``1st P2, 2nd P1 and P3``. It is empty after an abort."""
    seats: dict[int, list[str]] = {}
    for seat, place in enumerate(outcome.places or ()):
        seats.setdefault(place, []).append(name(seat))
    return ", ".join(f"{_ORDINALS[place - 1]} {listing(seats[place])}" for place in sorted(seats))


def assistance(outcome: Outcome, name: Callable[[int], str]) -> str:
    """A clause that names the seats for which a stand-in moved. It is empty if there are none."""
    return f"a stand-in moved for {listing(map(name, outcome.assisted))}" if outcome.assisted else ""
