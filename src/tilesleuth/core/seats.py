"""Seats. In Python they count from 0; in text they are ``P1``, ``P2`` and so on."""

from collections.abc import Sequence
from numbers import Integral
from typing import Final, Literal, TypeAlias

from tilesleuth.core.errors import NotationError, SeatError
from tilesleuth.core.faults import Fault
from tilesleuth.core.text import QUOTES, is_number, nearest, words

SPECTATOR: Final = "spectator"

Viewer: TypeAlias = int | Literal["spectator"]
"""Whoever has a view of a game: a player's seat, or `SPECTATOR`."""


def label(seat: Viewer) -> str:
    """A seat as text writes it: ``P1`` for seat 0, or ``spectator``."""
    return SPECTATOR if seat == SPECTATOR else f"P{seat + 1}"


def check_seat(seat: object, players: int) -> int:
    if (type(seat) is int or isinstance(seat, Integral)) and 0 <= int(seat) < players:
        return int(seat)
    raise SeatError(f"there is no seat {seat!r}: the seats of this game are 0 to {players - 1}")


def check_viewer(seat: object, players: int) -> Viewer:
    return SPECTATOR if seat == SPECTATOR else check_seat(seat, players)


def check_names(names: Sequence[str] | None, players: int) -> tuple[str, ...] | None:
    if names is None:
        return None
    if isinstance(names, str) or not all(isinstance(name, str) for name in names):
        raise SeatError("names must be a list of strings")
    if len(names) != players:
        raise SeatError(Fault("name_count", players=players, count=len(names)))
    return tuple(names)


class Roster:
    """Reads the word for a seat: a ``P`` number, or a player's one-word name."""

    def __init__(self, players: int, names: Sequence[str] | None = None) -> None:
        self.players = players
        self._has_names = any(names or ())
        self.names: dict[str, list[int]] = {}
        for seat, name in enumerate(names or ()):
            if len(name) <= 100 and len(parts := words(name)) == 1:
                self.names.setdefault(parts[0], []).append(seat)

    def seat(self, word: str) -> int:
        """The seat that a word stands for. The word must have been through `fold`. Raises `NotationError`."""
        numbered = word.startswith("p") and is_number(word[1:])
        if numbered and 1 <= int(word[1:]) <= self.players:
            return int(word[1:]) - 1
        seats = self.names.get(word, [])
        if len(seats) > 1:
            raise NotationError(Fault("shared_name", word=word))
        if not seats:
            advice = Fault("use_a_seat", players=self.players)
            if likely := nearest(word, self.names):
                advice = Fault("did_you_mean", likely=likely)
            elif self._has_names and not is_number(word):
                advice = Fault("use_a_seat_or_name", players=self.players)
            if numbered:
                raise NotationError(Fault("unknown_seat", word=word.upper(), advice=advice))
            raise NotationError(Fault("unknown_player", word=word, advice=advice))
        return seats[0]

    def knows(self, word: str) -> bool:
        """Whether a folded word is a name, or has the form of a seat or a rack."""
        return word in self.names or (word.startswith(("p", "r")) and is_number(word[1:]))

    def unquoted(self, word: str) -> str:
        """A folded word without the quotation marks around it, unless they are part of a name."""
        return word if word in self.names else word.strip(QUOTES) or word

    def viewer(self, text: str) -> Viewer:
        word = " ".join(words(text))
        return SPECTATOR if word == SPECTATOR else self.seat(word)
