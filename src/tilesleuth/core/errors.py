"""Every error that bad input can cause."""


class TilesleuthError(ValueError):
    """Bad input of any kind. The message names the cause."""


class RulesError(TilesleuthError):
    """An unknown or impossible game, preset, option or number of players."""


class TooFewTilesError(RulesError):
    """Rules whose set is too small for the opening tiles of so many players."""

    def __init__(self, numbers: str, players: int, needed: int, available: int) -> None:
        super().__init__(numbers, players, needed, available)
        self.numbers = numbers
        self.players = players
        self.needed = needed
        self.available = available

    def __str__(self) -> str:
        return (
            f"numbers={self.numbers} is too few to deal: "
            f"{self.players} players need {self.needed} opening tiles, and there are {self.available}"
        )


class SeatError(TilesleuthError):
    """A seat that does not exist, or that cannot be used for what was asked."""


class NotationError(TilesleuthError):
    """Text that cannot be read as a move or an event."""


class IllegalMoveError(TilesleuthError):
    """A move that can be read but that the rules forbid. The game is unchanged."""


class OutOfTurnError(IllegalMoveError):
    """A move by a seat that has nothing to decide now."""


class GameOverError(IllegalMoveError):
    """A move after the end of the game."""

    def __init__(self, message: str = "the game is over") -> None:
        super().__init__(message)


class ContradictionError(TilesleuthError):
    """A view that no deal could explain."""

    def __init__(self, message: str = "no deal of the tiles fits this view") -> None:
        super().__init__(message)


class MissingExtraError(TilesleuthError, ImportError):
    """A feature whose optional packages are not installed. The message says how to get them."""


class RecordError(TilesleuthError):
    """A record that cannot be read, with the first line at fault (counted from 1)."""

    def __init__(self, line: int, cause: str, source: str | None = None) -> None:
        super().__init__(line, cause, source)
        self.line = line
        self.cause = cause
        self.source = source

    def __str__(self) -> str:
        where = f"line {self.line}" if self.source is None else f"{self.source}:{self.line}"
        return f"{where}: {self.cause}"


class TooLongError(RecordError):
    """A record with more events than a limit allows. The line is that of the first event beyond it."""
