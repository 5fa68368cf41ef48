"""Splitting a record into numbered lines, whichever editor saved them."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tilesleuth.core.decoding import check_decoded, to_text
from tilesleuth.core.errors import NotationError, RecordError
from tilesleuth.core.faults import Fault
from tilesleuth.core.text import fold

MAX_BYTES = 1_000_000
MAX_LINE = 1_000
MOST_LINES = MAX_BYTES // 10
"""Legal lines take over ten bytes on average. So a longer record has a fault among these, and the rest is skipped."""

_COMMENT = re.compile("[#＃]")
_BREAK = re.compile(r"\r\n|\r|\n")

# These are matched after `fold`. Signs that people use to strike a line out, such as // and ~~, are no bullets.
_BULLETS = "-*+>»›•‣⁃∙⦁·・■-◿→⇒➔-➾☞✓✔✅☐☑★☆※❖⚪⚫⭐👉🔴-🔻❶-➓\u119e\uf0a7\uf0b7\ufe0f"
_NUMBER = r"[(\[【]?[0-9]{1,6}(?:[.):\]】/번番]|\ufe0f?\u20e3|-(?=[0-9])|(?= |[pr][0-9]))"
_MARKER = re.compile(
    rf"(?:[{_BULLETS}]|\[[ x]?\]|(?:(?:turn|round|step|move|no\.) ?)?{_NUMBER}"
    r"|\(?(?:[a-z가나다라마바사아자차카타파하]|[ivx]{1,5})[.)] |[oー\u1100-\u1112] |=>"
    r"|\(?[一二三四五六七八九十]{1,3}(?:[.)]|(?= [pr][0-9]))| )*+"
)
_DIVIDER = re.compile(rf"[{_BULLETS}=_─━ ]*|```[a-z]*")


class Line(NamedTuple):
    number: int
    raw: str
    plain: str
    """The text after `fold`, without its comment. It is never empty."""

    @property
    def marker(self) -> str:
        """The bullets and numbers with which `plain` starts, if the line is an item of a list."""
        marker = _MARKER.match(self.plain)
        return marker[0] if marker and marker.end() < len(self.plain) else ""

    @property
    def item(self) -> str:
        """`plain` without `marker`. It is never empty."""
        return self.plain[len(self.marker) :]

    def check(self) -> None:
        """Raise `RecordError` if the line is too long or has bytes that could not be decoded.

        Titles and comments are not checked, since such faults cannot change the game there.
        """
        if len(_squeezed(self.raw)) > MAX_LINE:
            raise RecordError(self.number, Fault("line_too_long", most=MAX_LINE))
        try:
            check_decoded(self.plain)
        except NotationError as error:
            raise RecordError.of(self.number, error) from None


def without_comment(text: str) -> str:
    return _COMMENT.split(text, maxsplit=1)[0]


def _squeezed(raw: str) -> str:
    return " ".join(without_comment(raw).split())


def too_large(line: int) -> RecordError:
    return RecordError(line, Fault("record_too_large"))


def check_size(data: str | bytes, line: int = 1) -> None:
    if len(data) > MAX_BYTES or (isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES):
        raise too_large(line)


def decode(data: str | bytes) -> str:
    """The text of one record. Raises `RecordError`."""
    text = to_text(data)
    check_size(data)
    return text


def make_line(number: int, raw: str) -> Line | None:
    """``None`` for a line that is blank, or only a comment, an empty bullet or a divider such as ``-----``.

    A long line is cut before `fold` normalises it, since that can take quadratic time.
    """
    plain = raw and fold(_squeezed(raw)[:MAX_LINE]).strip()
    return Line(number, raw, plain) if plain and not _DIVIDER.fullmatch(plain) else None


def split_lines(text: str, first: int = 1) -> list[Line]:
    """The lines that say something, numbered from ``first``, up to `MOST_LINES`."""
    lines = (make_line(number, raw) for number, raw in enumerate(_BREAK.split(text), first))
    return list(islice(filter(None, lines), MOST_LINES))


def line_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each line starts and ends, one by one."""
    start = 0
    for found in _BREAK.finditer(text):
        yield start, found.start()
        start = found.end()
    yield start, len(text)


def comment_of(raw: str) -> str:
    """The text of a line that is only a comment."""
    line = raw.strip()
    return line[1:].strip() if _COMMENT.match(line) else ""


def closing_comment(text: str) -> str:
    """The text of the last line, if that is a comment."""
    return comment_of(_BREAK.split(text.rstrip()[-MAX_LINE:])[-1])
