"""A view's events as JSON. Seats and racks count from 0."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.code777.cards import Answer
from tilesleuth.code777.events import (
    Aborted,
    Answered,
    Called,
    Dealt,
    Drew,
    Event,
    LimitReached,
    Resigned,
    Shuffled,
    Staked,
)
from tilesleuth.code777.wire.position import RACK_TEXTS, Code777Rack


class _Event(TypedDict):
    line: str
    """The event as a line of a record."""
    stand_in: NotRequired[bool]
    """True if a bot chose this in a person's name."""


class Code777DealEvent(_Event):
    """A rack gets three new tiles. Any old ones go out of play."""

    kind: Literal["gets"]
    rack: int
    tiles: Code777Rack
    """Null if the viewer cannot see them."""


class Code777ShuffleEvent(_Event):
    """The tiles out of play go back into the pile."""

    kind: Literal["shuffle"]


class Code777StakeEvent(_Event):
    """A player stakes a token on their own rack holding a number, and is told whether it does."""

    kind: Literal["stakes"]
    seat: int
    number: int
    right: bool


class Code777DrawEvent(_Event):
    """The player on turn draws a card face up, for another player to answer."""

    kind: Literal["draws"]
    seat: int
    card: int


class Code777AnswerEvent(_Event):
    """A question card is answered."""

    kind: Literal["answers"]
    seat: int
    """The player on turn."""
    answerer: int
    card: int
    answer: Answer
    """A count, or one of "first", "second", "equal", "yes" and "no"."""


class Code777CallEvent(_Event):
    """A player's call of their own rack is resolved."""

    kind: Literal["calls"]
    seat: int
    call: list[str]
    """The three numbers that were named, or the three tiles where calls name colours."""
    right: bool
    tiles: Code777Rack
    """The rack that a right call showed. Null after a wrong call, and if the viewer may not see it."""


class Code777ResignEvent(_Event):
    """A player resigns. Their rack stays as it is."""

    kind: Literal["resigns"]
    seat: int
    abandoned: bool
    """Whether they stayed away or ran out of time, and did not choose to resign."""


class Code777AbortEvent(_Event):
    """The game ends with no result."""

    kind: Literal["aborted"]


class Code777LimitEvent(_Event):
    """The game has grown too long, and ends with no winner."""

    kind: Literal["limit"]


Code777Event: TypeAlias = (
    Code777DealEvent
    | Code777ShuffleEvent
    | Code777StakeEvent
    | Code777DrawEvent
    | Code777AnswerEvent
    | Code777CallEvent
    | Code777ResignEvent
    | Code777AbortEvent
    | Code777LimitEvent
)


def event_json(event: Event) -> Code777Event:
    """One of a view's ``events``. Raises `TypeError` for sealed choices and for steps that have no line."""
    line = str(event)
    if type(event) is Dealt:
        return {"kind": "gets", "rack": event.rack, "tiles": RACK_TEXTS[event.tiles], "line": line}
    if type(event) is Called:
        return {
            "kind": "calls",
            "seat": event.seat,
            "call": list(map(str, event.call.code)),
            "right": event.right,
            "tiles": RACK_TEXTS[event.tiles],
            "line": line,
        }
    if type(event) is Answered:
        return {
            "kind": "answers",
            "seat": event.seat,
            "answerer": event.answerer,
            "card": event.card,
            "answer": event.answer,
            "line": line,
        }
    if type(event) is Shuffled:
        return {"kind": "shuffle", "line": line}
    if type(event) is Staked:
        return {
            "kind": "stakes",
            "seat": event.seat,
            "number": event.number,
            "right": event.right,
            "line": line,
        }
    if type(event) is Drew:
        return {"kind": "draws", "seat": event.seat, "card": event.card, "line": line}
    if type(event) is Resigned:
        return {"kind": "resigns", "seat": event.seat, "abandoned": event.abandoned, "line": line}
    if type(event) is Aborted:
        return {"kind": "aborted", "line": line}
    if type(event) is LimitReached:
        return {"kind": "limit", "line": line}
    raise TypeError(f"{type(event).__name__} is never among a view's events")
