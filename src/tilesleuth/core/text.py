"""Typed text: how it is folded into plain words, and how it is quoted back safely."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys(",、", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
)
QUOTES = "\"'“”„‟‘’‚‛＂«»‹›「」｢｣『』《》〈〉〝〞〟"


def fold(text: str) -> str:
    """Drop the differences that typing makes: case, full-width forms, kinds of dash, commas."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN)


def words(text: str) -> list[str]:
    return fold(text).split()


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= 6


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal."""
    return "".join(c if c.isprintable() or c in "\u3000\u200d" else ascii(c)[1:-1] for c in text)


def excerpt(text: str) -> str:
    """A user's text, made short and safe enough for an error message."""
    return printable(text if len(text) <= 40 else text[:37] + "...")


def quote(text: str) -> str:
    return f"'{excerpt(text)}'"


def listing(items: Iterable[object], joint: str = "and") -> str:
    """``a``, ``a and b``, ``a, b and c``."""
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if abs(count) == 1 else f"{count} {noun}s"


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word[:40], list(known), n=1, cutoff=0.7)), None)


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """The message for a word that is none of the known ones."""
    known = list(known)
    if likely := nearest(word, known):
        return f"unknown {what} {quote(word)}; did you mean '{likely}'?"
    return f"unknown {what} {quote(word)}; use {listing(known, 'or')}"


_NOT_TAKEN_AS_TEXT = re.compile(
    r"""
    \s*[=+\-@\#].*  # a formula, or an error's value
    | true | false
    | (?=.*\d) (?: [\d\s.,:/%()$€£¥₩-] | [e年月日년월일] | [ap]m  # a number, a sum of money, a date or a time
        | (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) (?:r?uary|ch|il|y|ust|t?ember|o?ber)? )++
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def as_spreadsheet_text(text: str) -> str:
    """A cell of a CSV file, with an apostrophe first if a spreadsheet would take it for a formula, number or date."""
    text = re.sub(r';(?=[\s"]*[=+\-@])', ";'", text)  # In some countries, a semicolon starts the next cell.
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", text)) else text
