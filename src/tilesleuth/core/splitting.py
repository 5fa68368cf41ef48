"""Cutting a file of several records into one piece for each."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tilesleuth.core.decoding import UNDECODED, to_text
from tilesleuth.core.errors import RecordError
from tilesleuth.core.faults import Fault
from tilesleuth.core.header_lines import COLON, KEYS, SETTINGS, key_of, opens_header
from tilesleuth.core.kind import AnyKind
from tilesleuth.core.lines import (
    MAX_BYTES,
    MOST_LINES,
    Line,
    check_size,
    closing_comment,
    comment_of,
    line_spans,
    make_line,
    too_large,
)

MAX_FILE_BYTES = 50_000_000


class Piece(NamedTuple):
    """One record's share of a file. Lines keep the numbers that they have in the file."""

    start: int
    """The number of its first line."""
    lines: list[Line]
    closing_comment: str
    alone: bool
    """Whether the file has no other record."""
    has_undecoded: bool
    """Whether some of its bytes were not text, be it only in a comment."""


def is_header(lines: Iterable[Line]) -> bool:
    """Whether header lines that follow an event begin a record, and are not one setting in the wrong place."""
    settings = [key for key in map(key_of, lines) if key in SETTINGS]
    return "game" in settings or len(settings) > 1


def split_records(data: str | bytes, kinds: Mapping[str, AnyKind]) -> Iterator[Piece]:
    """The pieces, one by one, and always at least one. Raises `RecordError` for what is no text, or too large."""
    text = to_text(data)
    if len(data) > MAX_FILE_BYTES:
        raise RecordError(1, Fault("file_too_large"))
    start, offset = 1, 0  # where this record begins, as a line and in the text
    lines: list[Line] = []
    has_header = has_event = False
    comment = ""  # the first below the last event; any others may be about the next record
    next_header: list[Line] = []
    next_offset = 0
    for number, (left, right) in enumerate(line_spans(text), 1):
        if left - offset > 2 * MAX_BYTES or right - left > MAX_BYTES:
            raise too_large(start)
        if len(lines) > MOST_LINES and has_event and not next_header and not COLON.search(text, left, right):
            continue  # This record is faulty, and all that matters is where the next one starts.
        if not (line := make_line(number, text[left:right])):
            comment = comment or ("" if next_header else comment_of(text[left:right]))
            continue
        lines.append(line)
        key = key_of(line)
        if not has_header:
            has_header = opens_header(line, kinds)
        elif key is None:
            has_event, comment, next_header = True, "", []
        elif has_event and key in KEYS and len(next_header) < len(KEYS):
            next_offset = next_offset if next_header else left
            next_header.append(line)
            if is_header(next_header):
                check_size(text[offset:next_offset], start)
                cut = next_header[0].number
                above = [line for line in lines if line.number < cut]
                yield Piece(start, above, comment, False, UNDECODED in text[offset:next_offset])
                start, offset, lines = cut, next_offset, [line for line in lines if line.number >= cut]
                has_event, comment, next_header = False, "", []
    check_size(text[offset:], start)
    yield Piece(start, lines, closing_comment(text), start == 1, UNDECODED in text[offset:])
