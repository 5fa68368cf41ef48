"""The options and presets of Da Vinci Code."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MethodType
from typing import Any, ClassVar, Literal

from tilesleuth.core import rules
from tilesleuth.core.errors import RulesError
from tilesleuth.core.faults import Fault
from tilesleuth.core.rules import Option
from tilesleuth.davinci.tiles import JOKER, Colour, Tile

_SPANS = {f"{low}-{high}": (low, high) for low in range(12) for high in range(11, low - 1, -1)}


class _AlsoOnTheClass:
    """A method that answers for the standard rules when it is called on the class, as the first release allowed."""

    def __init__(self, method: Callable[[Any, int], int]) -> None:
        self._method = method

    def __get__(self, rules: object, owner: type) -> Callable[[int], int]:
        return MethodType(self._method, owner() if rules is None else rules)


@dataclass(frozen=True)
class Rules(rules.Rules):
    """The options in force. The defaults are the ``standard`` preset."""

    penalty: Literal["chosen", "drawn"] = "chosen"
    insert: Literal["first", "last"] = "first"
    jokers: bool = True
    opening_jokers: bool = False
    tie: Literal["black", "white", "free"] = "black"
    draw: Literal["chosen", "blind"] = "chosen"
    opening: Literal["dealt", "chosen"] = "dealt"
    numbers: tuple[int, int] = (0, 11)
    """The lowest and the highest number."""
    hand: int | Literal["auto"] = "auto"
    """How many opening tiles each player has. ``auto`` is 4, or 3 with four players."""

    GAME = "davinci"
    TITLE = "Da Vinci Code"
    PLAYERS = range(2, 5)
    OPTIONS: ClassVar[Mapping[str, Option]] = {
        "penalty": Option.of("chosen", "drawn"),
        "insert": Option.of("first", "last"),
        "jokers": Option.of(True, False),
        "opening_jokers": Option.of(False, True),
        "tie": Option.of("black", "white", "free"),
        "draw": Option.of("chosen", "blind"),
        "opening": Option.of("dealt", "chosen"),
        "numbers": Option(_SPANS, "a range from low to high within 0-11, such as 0-7"),
        "hand": Option.of("auto", 1, 2, 3, 4, 5, 6),
    }
    PRESETS: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "standard": {},
        "korean": {"penalty": "drawn", "opening": "chosen"},
        "coda": {"penalty": "drawn", "insert": "last", "opening": "chosen", "opening_jokers": True},
        "algo": {"penalty": "drawn", "insert": "last", "jokers": False, "draw": "blind"},
        "tiny": {"jokers": False, "numbers": (0, 2), "hand": 1, "penalty": "drawn", "draw": "blind"},
    }
    RESEARCH_PRESETS = frozenset(["tiny"])

    @cached_property
    def values(self) -> tuple[int, ...]:
        """The values that each colour has."""
        low, high = self.numbers
        return (*range(low, high + 1), *([JOKER] if self.jokers else []))

    @cached_property
    def value_bits(self) -> int:
        return sum(1 << value for value in self.values)

    @cached_property
    def opening_values(self) -> tuple[int, ...]:
        """The values that an opening tile can have."""
        return tuple(value for value in self.values if value != JOKER or self.opening_jokers)

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(Tile(colour, value) for colour in Colour for value in self.values)

    @property
    def arranged(self) -> bool:
        """Whether players arrange their opening rows, which all must if any might have a choice."""
        return self.opening_jokers or self.tie == "free"

    @property
    def needs_format_2(self) -> bool:
        return self.hand != "auto"

    @_AlsoOnTheClass
    def opening_size(self, players: int) -> int:
        if self.hand == "auto":
            return 3 if players == 4 else 4
        return self.hand

    def check_deal(self, players: int) -> None:
        super().check_deal(players)
        needed, there = players * self.opening_size(players), 2 * len(self.opening_values)
        if needed > there:
            raise RulesError(
                Fault(
                    "too_few_tiles",
                    range=self.options()["numbers"],
                    players=players,
                    needed=needed,
                    available=there,
                )
            )
