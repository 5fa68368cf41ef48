"""What single events say about a seat's own rack.

A set of racks is an int here, with bit ``i`` for ``RACKS[i]``.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from tilesleuth.code777.cards import Answer, Card, Tally, add, card
from tilesleuth.code777.events import Answered, Called, Dealt, Event, Staked
from tilesleuth.code777.moves import Call
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.tiles import RACKS, Code, Rack, Tile, code_of, ways
from tilesleuth.code777.view import View

ALL_RACKS = (1 << len(RACKS)) - 1


class Clue(NamedTuple):
    """An event that rules out some racks."""

    at: int
    """Where the event stands in the view's events."""
    event: Answered | Staked | Called
    allows: int
    """The set of racks that fit it."""
    racks: tuple[Rack | None, ...]
    """All the racks, as they stood then."""


def racks_where(holds: Callable[[Rack], bool]) -> int:
    """The set of racks that pass a test."""
    return sum(1 << index for index, rack in enumerate(RACKS) if holds(rack))


def members(racks: int) -> Iterator[Rack]:
    """The racks in a set, in the order of `RACKS`."""
    while racks:
        lowest = racks & -racks
        yield RACKS[lowest.bit_length() - 1]
        racks ^= lowest


def codes_of(racks: int) -> list[Code]:
    """The codes that the racks in a set make, in order."""
    return sorted({code_of(rack) for rack in members(racks)})


def racks_from(stock: Counter[Tile]) -> int:
    """The set of racks that can be picked from some tiles."""
    return racks_where(lambda rack: ways(rack, stock) > 0)


@cache
def holding(number: int) -> int:
    """The set of racks that hold a number."""
    return racks_where(lambda rack: number in code_of(rack))


@cache
def fitting(call: Call) -> int:
    """The set of racks for which a call is right."""
    return racks_where(call.fits)


@cache
def by_tally(question: Card) -> dict[Tally, int]:
    """For each tally that a card can count on one rack, the set of racks that have it."""
    groups: dict[Tally, int] = {}
    for index, rack in enumerate(RACKS):
        tally = question.tallies[rack]
        groups[tally] = groups.get(tally, 0) | 1 << index
    return groups


@lru_cache(maxsize=8192)
def _split(question: Card, others: Tally) -> dict[Answer, int]:
    """For each answer, the set of racks that give it when the other racks add up to ``others``."""
    groups: dict[Answer, int] = {}
    for tally, racks in by_tally(question).items():
        answer = question.judge(tuple(map(operator.add, tally, others)) if others else tally)
        groups[answer] = groups.get(answer, 0) | racks
    return groups


def outcomes(
    question: Card, racks: Sequence[Rack | None], seat: int, reader: int, answerer: int
) -> dict[Answer, int]:
    """For each answer, the racks of ``seat`` that would give it. Empty if the card is not about that rack."""
    subjects = question.subjects(len(racks), reader, answerer)
    if seat not in subjects:
        return {}
    tallies = question.tallies
    return _split(question, add([tallies[racks[s] or ()] for s in subjects if s != seat]))


def allowed_by(event: Event, racks: Sequence[Rack | None], seat: int, rules: Rules) -> int:
    """The racks of ``seat`` that fit an event, given the other racks as they stood."""
    if type(event) is Answered:
        split = outcomes(card(event.card, rules), racks, seat, event.seat, event.answerer)
        return split.get(event.answer, 0) if split else ALL_RACKS
    if type(event) is Staked and event.seat == seat:
        return holding(event.number) if event.right else ALL_RACKS ^ holding(event.number)
    if type(event) is Called and event.seat == seat:
        return fitting(Call(event.tiles)) if event.tiles else ALL_RACKS ^ fitting(event.call)
    return ALL_RACKS


def rack_start(view: View) -> int:
    """The index of the event that dealt the seat's present rack."""
    for index in range(len(view.events) - 1, -1, -1):
        if type(event := view.events[index]) is Dealt and event.rack == view.seat:
            return index
    return 0


def with_racks(view: View, start: int = 0) -> Iterator[tuple[int, Event, tuple[Rack | None, ...]]]:
    """The events from ``start`` on, each with its index and the racks as they stood after it."""
    racks: list[Rack | None] = [None] * len(view.racks)
    for index, event in enumerate(view.events):
        if type(event) is Dealt:
            racks[event.rack] = event.tiles
        if index >= start:
            yield index, event, tuple(racks)


def clues(view: View) -> list[Clue]:
    """The answers, stakes and calls that bear on a player's present rack, oldest first."""
    assert isinstance(view.seat, int)
    return [
        Clue(index, event, allows, racks)
        for index, event, racks in with_racks(view, rack_start(view))
        if isinstance(event, Answered | Staked | Called)
        and (allows := allowed_by(event, racks, view.seat, view.rules)) != ALL_RACKS
    ]
