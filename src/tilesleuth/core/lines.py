"""From a file's bytes to numbered lines, whatever saved them."""

import codecs
import re
from typing import NamedTuple

from tilesleuth.core.errors import RecordError
from tilesleuth.core.text import fold

MAX_BYTES = 1_000_000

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
    """Folded, without its comment, and never empty."""

    def check_encoding(self) -> None:
        """Bytes that could not be decoded matter only outside titles and comments."""
        if "\ufffd" in self.plain:
            raise RecordError(self.number, "this line is not UTF-8 or UTF-16 text; save the file as UTF-8")


def without_comment(text: str) -> str:
    return _COMMENT.split(text, maxsplit=1)[0]


def split_lines(data: str | bytes) -> list[Line]:
    """The lines that hold something."""
    if len(data) > MAX_BYTES or (isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES):
        raise RecordError(1, "the record is larger than the limit of 1 MB")
    text = data if isinstance(data, str) else data.decode(_encoding(data), errors="replace")
    lines = (Line(n, raw, fold(without_comment(raw)).strip()) for n, raw in enumerate(_BREAK.split(text), 1))
    return [line for line in lines if line.plain]


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 8:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return "utf-8"
