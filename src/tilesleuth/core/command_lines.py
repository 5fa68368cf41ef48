"""Splitting and quoting command lines, by the rules of the system that this runs on."""

import re
import shlex
import sys
from collections.abc import Iterable

WINDOWS = sys.platform == "win32"

_WINDOWS_WORD = re.compile(
    r"""'(?P<single>[^']*)'(?!\S)|(?:\\\\|\\"|"(?:\\.|[^"\\])*+"|[^\s"])+|(?P<open>")"""
)
_WINDOWS_QUOTE = re.compile(r'(\\*)"')
_PLAIN_ON_WINDOWS = re.compile(r"[\w\\/:.-]+")


def split(line: str) -> list[str]:
    """The words of a command, without their quotes. Raises `ValueError` if a quote is not closed.

    On Windows a backslash is part of a path, except before a double quote. A whole word may also stand in single
    quotes there, which spares nesting double ones.
    """
    if not WINDOWS:
        return shlex.split(line)
    words = []
    for word in _WINDOWS_WORD.finditer(line):
        if word["open"]:
            raise ValueError("No closing quotation")
        words.append(_WINDOWS_QUOTE.sub(_unquote, word[0]) if word["single"] is None else word["single"])
    return words


def _unquote(found: re.Match[str]) -> str:
    """Before a quote, each two backslashes stand for one, and an odd one keeps the quote."""
    pairs, is_escaped = divmod(len(found[1]), 2)
    return "\\" * pairs + '"' * is_escaped


def join(words: Iterable[str]) -> str:
    """A command of programs, options and file names, for a person to paste into a shell."""
    if not WINDOWS:
        return shlex.join(words)
    return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)
