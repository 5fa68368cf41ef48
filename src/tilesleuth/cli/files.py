"""Commands that answer once for each record file."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from tilesleuth.cli.output import complain
from tilesleuth.core.errors import RecordError, SeatError, TilesleuthError
from tilesleuth.core.event_limits import RECORD_LIMIT, EventLimit
from tilesleuth.core.faults import Fault
from tilesleuth.core.reader import read_piece
from tilesleuth.core.record import Record
from tilesleuth.core.seats import Roster, Viewer
from tilesleuth.core.splitting import MAX_FILE_BYTES, split_records
from tilesleuth.games import GAMES, read_file

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Records; - is standard input.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each record.")]


def answer_each(
    files: Sequence[str],
    as_json: bool,
    data: Callable[[Record], Mapping[str, object]],
    show: Callable[[str, Record], None],
    limit: EventLimit = RECORD_LIMIT,
) -> None:
    """Read each record of each file, then print its ``data`` as a line of JSON or ``show`` it to a person.

    A refused record or file does not stop the others, but makes the exit status 1.
    """
    refused = False

    @contextmanager
    def reporting(file: str, start: int | None = None) -> Iterator[None]:
        """Report a fault. ``start`` is the line to name if the fault has none of its own."""
        nonlocal refused
        try:
            yield
        except BrokenPipeError:
            raise
        except (TilesleuthError, OSError) as error:
            refused = True
            line, cause, fault = _described(error)
            line = line or start
            if as_json:
                facts: Mapping[str, object] = fault.json() if fault else {}
                print(json.dumps({"ok": False, "line": line, "error": cause, **facts}), flush=True)
            else:
                complain(f"{file}: {cause}" if line is None else f"{file}:{line}: {cause}")

    for file in files:
        with reporting(file):
            content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if file == "-" else read_file(file)
            for piece in split_records(content, GAMES):
                with reporting(file, None if piece.alone else piece.start):
                    record = read_piece(piece, GAMES, limit)
                    if as_json:
                        print(json.dumps(data(record)), flush=True)
                    else:
                        show(file if piece.alone else f"{file}:{piece.start}", record)
    if refused:
        raise typer.Exit(1)


def _described(error: TilesleuthError | OSError) -> tuple[int | None, str, Fault | None]:
    """An error's line, if it has one, and its cause in English and as data."""
    if isinstance(error, RecordError):
        return error.line, error.cause, error.fault
    if isinstance(error, TilesleuthError):
        return None, str(error), error.fault
    fault = Fault("unreadable_file", reason=error.strerror)
    return None, str(fault), fault


def chosen_seat(record: Record, option: str | None) -> Viewer:
    """The seat that ``--seat`` and the record agree on."""
    viewer = record.seat if option is None else Roster(record.players, record.names).viewer(option)
    if viewer is None:
        raise SeatError(Fault("seat_flag_needed"))
    if record.seat is not None and viewer != record.seat:
        raise SeatError(Fault("seat_flag_differs", word=option, seat=record.seat))
    return viewer
