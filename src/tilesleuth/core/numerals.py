"""Reading a typed number."""

from tilesleuth.core.errors import NotationError
from tilesleuth.core.faults import Fault
from tilesleuth.core.text import is_number


def number(word: str, fault_kind: str) -> int:
    """The number that a folded word spells. Otherwise raises `NotationError`, with a fault of this kind."""
    if not is_number(word):
        raise NotationError(Fault(fault_kind, word=word))
    return int(word)
