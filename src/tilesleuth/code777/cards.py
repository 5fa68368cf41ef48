"""The question cards.

Every answer is made the same way: each rack in question is tallied, the tallies are added, and the
card judges the total. The solver relies on that to answer a card for all 251 racks at once.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from tilesleuth.code777.rules import Rules
from tilesleuth.code777.tiles import (
    BLACK,
    BLUE,
    BROWN,
    GREEN,
    NUMBERS,
    PINK,
    RACKS,
    RED,
    SUPPLY,
    YELLOW,
    Colour,
    Rack,
    Tile,
    code_of,
)
from tilesleuth.core.errors import NotationError

Answer: TypeAlias = int | str
"""A count, or one of ``first``, ``second``, ``equal``, ``yes`` and ``no``."""
Tally: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Side:
    """One of the two groups of tiles that a card compares."""

    name: str
    tiles: frozenset[Tile]


@dataclass(frozen=True, eq=False)
class Card:
    number: int
    question: str
    answers: Sequence[Answer]
    tally: Callable[[Rack], Tally]
    judge: Callable[[Tally], Answer]
    sides: tuple[Side, ...] = ()
    personal: bool = False
    """Whether it is about the rack of the player on turn alone."""

    @cached_property
    def tallies(self) -> dict[Rack, Tally]:
        return {rack: self.tally(rack) for rack in RACKS}

    def subjects(self, racks: int, reader: int, answerer: int) -> list[int]:
        """Which racks the answer is about."""
        return [reader] if self.personal else [rack for rack in range(racks) if rack != answerer]

    def answer(self, racks: Iterable[Rack]) -> Answer:
        """The true answer about these racks."""
        try:
            return self.judge(add([self.tallies[rack] for rack in racks]))
        except KeyError as error:
            raise NotationError(
                f"a card is answered about known racks of three sorted tiles, not {error}"
            ) from None

    def __reduce__(self) -> tuple[Any, ...]:
        return card, (self.number, Rules(card2="more" if self is _TWELVE_OR_MORE else "less"))


def add(tallies: Iterable[Tally]) -> Tally:
    return tuple(map(sum, zip(*tallies)))  # noqa: B905 (a keyword doubles the time)


def _rack_count(number: int, what: str, holds: Callable[[Rack], bool]) -> Card:
    return Card(number, f"How many racks {what}?", range(5), lambda rack: (int(holds(rack)),), sum)


def _total(rack: Rack) -> int:
    return sum(code_of(rack))


def _by_colour(rack: Rack) -> Tally:
    return tuple(sum(tile.colour == colour for tile in rack) for colour in Colour)


def _by_number(rack: Rack) -> Tally:
    return tuple(code_of(rack).count(number) for number in NUMBERS)


def _side(colour: Colour, number: int | None = None) -> Side:
    if number is None:
        return Side(f"{colour} tiles", frozenset(tile for tile in SUPPLY if tile.colour == colour))
    return Side(f"{colour} {number}s", frozenset({Tile(number, colour)}))


def _comparison(number: int, first: Side, second: Side) -> Card:
    return Card(
        number,
        f"Do you see more {first.name} or more {second.name}?",
        ("first", "second", "equal"),
        lambda rack: (sum((tile in first.tiles) - (tile in second.tiles) for tile in rack),),
        lambda lead: "first" if lead[0] > 0 else "second" if lead[0] < 0 else "equal",
        (first, second),
    )


def _personal(number: int, what: str, holds: Callable[[int], bool]) -> Card:
    return Card(
        number,
        f"Is any number on my rack {what}?",
        ("yes", "no"),
        lambda rack: (sum(map(holds, code_of(rack))),),
        lambda count: "yes" if count[0] else "no",
        personal=True,
    )


_CARDS = (
    _rack_count(1, "add up to 18 or more", lambda rack: _total(rack) >= 18),
    _rack_count(2, "add up to 12 or less", lambda rack: _total(rack) <= 12),
    _rack_count(3, "hold one number in two colours", lambda rack: len(set(code_of(rack))) < len(set(rack))),
    _rack_count(4, "hold three different colours", lambda rack: len({tile.colour for tile in rack}) == 3),
    _rack_count(5, "are all even or all odd", lambda rack: len({tile.number % 2 for tile in rack}) == 1),
    _rack_count(6, "hold at least two identical tiles", lambda rack: len(set(rack)) < 3),
    _rack_count(
        7,
        "hold three consecutive numbers",
        lambda rack: rack[0].number + 1 == rack[1].number == rack[2].number - 1,
    ),
    Card(8, "How many colours do you see?", range(8), _by_colour, lambda seen: 7 - seen.count(0)),
    Card(
        9,
        "How many colours do you see at least three times?",
        range(5),
        _by_colour,
        lambda seen: sum(count >= 3 for count in seen),
    ),
    Card(10, "How many numbers do you not see at all?", range(8), _by_number, lambda seen: seen.count(0)),
    Card(
        11,
        "How many of green 1, black 5 and pink 7 do you see?",
        range(4),
        lambda rack: (sum(SUPPLY[tile] == 1 for tile in rack),),
        sum,
    ),
    _comparison(12, Side("3s", _side(BLACK, 3).tiles), _side(PINK, 6)),
    _comparison(13, _side(GREEN, 6), _side(YELLOW, 7)),
    _comparison(14, _side(YELLOW, 2), _side(YELLOW, 7)),
    _comparison(15, _side(PINK, 6), _side(GREEN, 6)),
    _comparison(16, _side(BLUE, 7), Side("7s of other colours", frozenset({Tile(7, PINK), Tile(7, YELLOW)}))),
    _comparison(17, _side(BROWN), _side(BLUE)),
    _comparison(18, _side(RED), _side(PINK)),
    _comparison(19, _side(GREEN), _side(BLUE)),
    _comparison(20, _side(YELLOW), _side(PINK)),
    _comparison(21, _side(BLACK), _side(BROWN)),
    _comparison(22, _side(BLACK), _side(RED)),
    _comparison(23, _side(GREEN), _side(YELLOW)),
    _personal(24, "odd", lambda number: number % 2 == 1),
    _personal(25, "above 5", lambda number: number > 5),
)
CARDS = {card.number: card for card in _CARDS}
_TWELVE_OR_MORE = _rack_count(2, "add up to 12 or more", lambda rack: _total(rack) >= 12)


def card(number: int, rules: Rules) -> Card:
    """A question card as these rules print it."""
    if number not in CARDS:
        raise NotationError(f"there is no card {number!r}; they are 1 to {len(CARDS)}")
    return _TWELVE_OR_MORE if number == 2 and rules.card2 == "more" else CARDS[number]


def answer_text(card: Card, answer: Answer) -> str:
    if not card.sides:
        return str(answer).capitalize()
    if answer == "equal":
        return "As many of each"
    return f"More {card.sides[answer == 'second'].name}"
