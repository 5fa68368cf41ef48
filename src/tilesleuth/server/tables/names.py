"""People's names. One that would show as nothing counts as no name. The pages' `visibleName` does the same."""

import re
import unicodedata

_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159"
"""Fillers and the like, which Unicode counts as letters or symbols although they draw nothing."""
_RESERVED = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
"""Code points that draw nothing even while they are unassigned. Other unassigned ones may be new emoji."""


def _draws_something(character: str) -> bool:
    category = unicodedata.category(character)
    is_blank = category[0] in "MZ" or category in ("Cc", "Cf") or character in _BLANKS
    return not (is_blank or _RESERVED.match(character))


def visible_name(name: str) -> str:
    """A name from its first visible character on, or ``""``. Marks and joiners after that stay, as emoji need them."""
    start = next((index for index, character in enumerate(name) if _draws_something(character)), len(name))
    return name[start:].rstrip()
