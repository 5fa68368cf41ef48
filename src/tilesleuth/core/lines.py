"""Decoding a record's bytes and splitting them into numbered lines, whichever editor saved them."""

import codecs
import re
from typing import NamedTuple

from tilesleuth.core.errors import RecordError
from tilesleuth.core.text import fold

MAX_BYTES = 1_000_000
MAX_LINE = 1_000

_MARKS = [  # UTF-32 first, since its little-endian mark starts with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_COMMENT = re.compile("[#＃]")
_BREAK = re.compile(r"\r\n|\r|\n")


class Line(NamedTuple):
    number: int
    raw: str
    plain: str
    """The text after `fold`, without its comment. It is never empty."""

    def check(self) -> None:
        """Raise `RecordError` if the line is too long or has bytes that could not be decoded.

        Titles, comments and JSON names are not checked, since such faults cannot change the game there.
        """
        if len(_squeezed(self.raw)) > MAX_LINE:
            raise RecordError(self.number, f"this line is longer than the limit of {MAX_LINE:,} characters")
        if "\ufffd" in self.plain:
            raise RecordError(self.number, "this line is not UTF-8 or UTF-16 text; save the file as UTF-8")


def without_comment(text: str) -> str:
    return _COMMENT.split(text, maxsplit=1)[0]


def _squeezed(raw: str) -> str:
    return " ".join(without_comment(raw).split())


def decode(data: str | bytes) -> str:
    if not isinstance(data, str | bytes):
        raise RecordError(1, f"a record is text or bytes, not {type(data).__name__}")
    if len(data) > MAX_BYTES or (isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES):
        raise RecordError(1, "the record is larger than the limit of 1 MB")
    return data if isinstance(data, str) else data.decode(_encoding(data), errors="replace")


def split_lines(text: str) -> list[Line]:
    """The lines that are neither blank nor only a comment.

    A long line is cut before `fold` normalises it, since that can take quadratic time.
    """
    numbered = enumerate(_BREAK.split(text), 1)
    lines = (Line(number, raw, fold(_squeezed(raw)[:MAX_LINE]).strip()) for number, raw in numbered if raw)
    return [line for line in lines if line.plain]


def closing_comment(text: str) -> str:
    """The text of the last line, if that is a comment."""
    last = _BREAK.split(text.rstrip()[-MAX_LINE:])[-1].strip()
    return last[1:].strip() if _COMMENT.match(last) else ""


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 8:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return "utf-8"
