"""Every error that bad input can cause."""

from tilesleuth.core.faults import Fault

_GAME_OVER = Fault("game_over")
_IMPOSSIBLE_VIEW = Fault("impossible_view")


class TilesleuthError(ValueError):
    """Bad input of any kind. The message names the cause. A `Fault` may be given in its place."""

    fault: Fault | None = None
    """The cause as data. Every fault of a record, of a move's text or of a choice of rules has it."""

    def __init__(self, *args: object) -> None:
        if args and isinstance(args[0], Fault):
            self.fault, args = args[0], (str(args[0]),)
        super().__init__(*args)


class RulesError(TilesleuthError):
    """An unknown or impossible game, preset, option or number of players."""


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

    def __init__(self, message: str | Fault = _GAME_OVER) -> None:
        super().__init__(message)


class ContradictionError(TilesleuthError):
    """A view that no deal could explain."""

    def __init__(self, message: str | Fault = _IMPOSSIBLE_VIEW) -> None:
        super().__init__(message)


class MissingExtraError(TilesleuthError, ImportError):
    """A feature whose optional packages are not installed. The message says how to get them."""


class RecordError(TilesleuthError):
    """A record that cannot be read, with the first line at fault (counted from 1)."""

    names: tuple[str, ...] | None = None
    """The players' names, if the fault lies below a sound header. One that the header does not give is empty."""

    def __init__(self, line: int, cause: str | Fault, source: str | None = None) -> None:
        self.line = line
        self.cause = str(cause)
        self.source = source
        self.fault = cause if isinstance(cause, Fault) else None
        super().__init__(line, self.cause, source)

    @classmethod
    def of(cls, line: int, error: TilesleuthError) -> "RecordError":
        """Another error, as the fault of a line. One that has a line already keeps it."""
        return error if isinstance(error, RecordError) else cls(line, error.fault or str(error))

    def __str__(self) -> str:
        where = f"line {self.line}" if self.source is None else f"{self.source}:{self.line}"
        return f"{where}: {self.cause}"


class TooLongError(RecordError):
    """A record with more events than a limit allows. The line is that of the first event beyond it."""
