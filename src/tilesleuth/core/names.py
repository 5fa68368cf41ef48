"""Reading the players' names from a header."""

import json
import re

from tilesleuth.core.errors import NotationError
from tilesleuth.core.faults import Fault
from tilesleuth.core.lines import MAX_LINE, without_comment
from tilesleuth.core.text import QUOTES

_DOUBLE, _SINGLE = '"“”„‟＂〝〞〟«»', "'‘’‚‛‹›"
_PAIRS = [(_DOUBLE, _DOUBLE), (_SINGLE, _SINGLE), ("「｢", "」｣"), ("『", "』"), ("《〈", "》〉")]
_AFTER = rf"(?:\s*(?:[,，、]|$)|\s*(?=[「｢『《〈“])|\s+(?=[{QUOTES}]))"
_QUOTED = re.compile(rf"\s*(?:{'|'.join(f'[{left}](.*?)[{right}]' for left, right in _PAIRS)}){_AFTER}")
_BARE = re.compile("([^,，、]*)[,，、]?")
_FORM = Fault("unreadable_names")


def read_names(text: str) -> tuple[str, ...]:
    """Read a JSON array, or names with commas between them. Any kind of quotation marks may stand around each."""
    if not text.startswith(("[", "［")):
        if text.endswith(tuple(",，、")) or not all(names := _listed(text, _BARE)) or not names:
            raise NotationError(Fault("missing_name"))
        return names
    try:
        parsed, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        text = without_comment(text).strip()
        if len(text) > MAX_LINE or not text.endswith(("]", "］")):
            raise NotationError(_FORM) from None
        return _listed(text[1:-1].strip(), None)
    if without_comment(text[end:]).strip() or not all(isinstance(name, str) for name in parsed):
        raise NotationError(_FORM)
    return tuple(parsed)


def _listed(text: str, bare: re.Pattern[str] | None) -> tuple[str, ...]:
    """The names of a list. ``bare`` matches one that has no quotation marks, where that is allowed."""
    names, start = [], 0
    while start < len(text):
        if found := _QUOTED.match(text, start):
            name = found[found.lastindex or 0]
            if not bare and ("\\" in name or '"' in name):  # JSON with a fault, which could be misread
                raise NotationError(_FORM)
        elif bare and (found := bare.match(text, start)):
            name = found[1].strip()
        else:
            raise NotationError(_FORM)
        names.append(name)
        start = found.end()
    return tuple(names)
