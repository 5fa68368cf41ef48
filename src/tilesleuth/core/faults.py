"""What is wrong with an input, as data: a kind and its values. The pages word it in the player's language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from numbers import Integral
from string import Formatter
from typing import Any, TypeAlias

from typing_extensions import TypeAliasType, TypedDict

from tilesleuth.core.fault_messages import MESSAGES
from tilesleuth.core.text import excerpt, listing, nearest, plural

Plain: TypeAlias = int | str | list[int | str]
FaultValues = TypeAliasType("FaultValues", "dict[str, Plain | FaultJson]")

_TYPED = ("word", "likely")
"""The names of values that hold a user's own text."""


class FaultJson(TypedDict):
    """A kind of fault, and its values by name. A value may be another fault, such as what must come next."""

    kind: str
    values: FaultValues


class Fault:
    """A kind from `MESSAGES`, with a value for each blank of its message. ``str`` gives the English message.

    Values are kept as JSON can hold them: a tile as its notation, a user's text short and printable. A fault about
    an option also has the ``game``.
    """

    def __init__(self, kind: str, /, **values: object) -> None:
        self.kind = kind
        self.values: dict[str, Plain | Fault] = {
            name: excerpt(str(value)) if name in _TYPED else _plain(value) for name, value in values.items()
        }

    def json(self) -> FaultJson:
        values = self.values.items()
        return {"kind": self.kind, "values": {k: v.json() if isinstance(v, Fault) else v for k, v in values}}

    def __str__(self) -> str:
        return _ENGLISH.vformat(MESSAGES[self.kind], (), self.values)

    def __repr__(self) -> str:
        return f"Fault({', '.join([repr(self.kind), *(f'{k}={v!r}' for k, v in self.values.items())])})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fault) and (self.kind, self.values) == (other.kind, other.values)


def advice_on(word: str, known: Iterable[str]) -> Fault:
    """What to write in place of a word that is none of the known ones."""
    known = list(known)
    if likely := nearest(word, known):
        return Fault("did_you_mean", likely=likely)
    return Fault("use_one_of", choices=known)


def _plain(value: Any) -> Plain | Fault:
    if type(value) in (int, str, Fault):
        return value  # type: ignore[no-any-return]
    if type(value) in (list, tuple, range):  # exactly these, since a tile is a named tuple
        return list(map(_scalar, value))
    return _scalar(value)


def _scalar(value: object) -> int | str:
    return int(value) if isinstance(value, Integral) and not isinstance(value, Enum | bool) else str(value)


def _seat(seat: int | str) -> str:
    return f"P{seat + 1}" if isinstance(seat, int) else seat


def _racks(racks: list[int]) -> list[str]:
    return [f"R{rack + 1}" for rack in racks]


_WRITERS: dict[str, Callable[[Any], object]] = {
    "seat": _seat,
    "other": _seat,
    "viewer": lambda seat: _seat(seat) if isinstance(seat, int) else f"a {seat}",
    "rack": lambda rack: _racks([rack])[0],
    "racks": _racks,
    "either_rack": _racks,
    "game": {"davinci": "Da Vinci Code", "code777": "Code 777"}.get,
}
"""How English writes the values of these names. Seats and racks count from 0. Other values are written as they are."""


class _English(Formatter):
    """``{choices:or}`` joins a list with that word, and ``{count:tile}`` counts that noun."""

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        name = str(key)
        return _WRITERS[name](kwargs[name]) if name in _WRITERS else kwargs[name]

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return listing(value, format_spec) if format_spec else " ".join(map(str, value))
        return plural(value, format_spec) if format_spec.isalpha() else format(value, format_spec)


_ENGLISH = _English()
