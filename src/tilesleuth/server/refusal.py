"""Refusals: the errors that clients are told of, each with a code that the pages translate."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.core.errors import RecordError, TilesleuthError
from tilesleuth.core.faults import FaultJson

RefusalCode: TypeAlias = Literal[
    "malformed",
    "too_large",
    "too_fast",
    "too_many_tables",
    "too_many_watchers",
    "storage",
    "no_route",
    "no_table",
    "no_game",
    "bad_token",
    "not_seated",
    "not_host",
    "no_coach",
    "busy",
    "too_costly",
    "work_failed",
    "record",
    "not_over",
    "full",
    "started",
    "too_few",
    "away",
    "removed",
    "moved",
    "bad_link",
    "shared",
    "no_player",
    "no_profile",
    "banned",
    "bad_code",
    "closed",
    "rated",
    "unrated_player",
    "fixed",
    "no_challenge",
    "challenged",
    "opponents",
    "no_tournament",
    "no_entry",
    "not_organiser",
    "entries_closed",
    "withdrawn",
    "entered",
    "round_open",
    "tournament_over",
    "stale",
    "illegal",
    "rules",
]

STATUS: dict[RefusalCode, int] = {
    "malformed": 422,
    "too_large": 413,
    "too_fast": 429,
    "too_many_tables": 503,
    "too_many_watchers": 503,
    "storage": 503,
    "no_route": 404,
    "no_table": 404,
    "no_game": 404,
    "bad_token": 403,
    "not_seated": 403,
    "not_host": 403,
    "no_coach": 403,
    "busy": 503,
    "too_costly": 422,
    "work_failed": 500,
    "record": 422,
    "not_over": 403,
    "full": 409,
    "started": 409,
    "too_few": 409,
    "away": 409,
    "removed": 403,
    "moved": 403,
    "bad_link": 403,
    "shared": 409,
    "no_player": 403,
    "no_profile": 404,
    "banned": 403,
    "bad_code": 403,
    "closed": 403,
    "rated": 409,
    "unrated_player": 409,
    "fixed": 409,
    "no_challenge": 403,
    "challenged": 409,
    "opponents": 409,
    "no_tournament": 404,
    "no_entry": 404,
    "not_organiser": 403,
    "entries_closed": 403,
    "withdrawn": 403,
    "entered": 409,
    "round_open": 409,
    "tournament_over": 409,
    "stale": 409,
    "illegal": 409,
    "rules": 422,
}
"""The HTTP status of each refusal."""


class PlacedFault(FaultJson):
    """A fault, and for one in a record, where it is."""

    line: NotRequired[int]
    """The first line at fault, counted from 1."""
    names: NotRequired[list[str]]
    """One for each player, if the header is sound. It is empty where the record gives none."""
    bots: NotRequired[Sequence[str | None]]
    """Beside ``names``, if any seat was a bot's: its difficulty, or null for a person."""


def placed_fault(error: TilesleuthError) -> PlacedFault | None:
    if error.fault is None:
        return None
    fault = PlacedFault(kind=error.fault.kind, values=error.fault.json()["values"])
    if isinstance(error, RecordError):
        fault["line"] = error.line
        if error.names:
            fault["names"] = sendable(error.names)
    return fault


def sendable(names: Iterable[str]) -> list[str]:
    """A record's names as UTF-8 can carry them. Its JSON can spell half a surrogate pair, which becomes ``?``."""
    return [name.encode(errors="replace").decode() for name in names]


class Refusal(TypedDict):
    """Why a request or a command was not carried out. The message is in English."""

    code: RefusalCode
    message: str
    retry_after: NotRequired[float]
    """With ``too_fast``, the seconds until one more is allowed."""
    fault: NotRequired[PlacedFault]
    """With ``record``, ``rules`` and ``illegal``, the message as data."""


class RefusalBody(TypedDict):
    """The body of every HTTP answer with a status of 400 or more."""

    error: Refusal


class RefusalError(Exception):
    """Raise it in a route or a command, and the client gets it as a `Refusal`."""

    def __init__(
        self,
        code: RefusalCode,
        message: str,
        retry_after: float | None = None,
        fault: PlacedFault | None = None,
    ) -> None:
        super().__init__(message)
        self.code: RefusalCode = code
        self.status = STATUS[code]
        self.retry_after = retry_after
        self.fault = fault

    def __reduce__(self) -> tuple[object, ...]:
        return RefusalError, (self.code, str(self), self.retry_after, self.fault)

    def json(self) -> Refusal:
        refusal = Refusal(code=self.code, message=str(self))
        if self.retry_after is not None:
            refusal["retry_after"] = self.retry_after
        if self.fault is not None:
            refusal["fault"] = self.fault
        return refusal


@contextmanager
def refused_as(code: RefusalCode) -> Iterator[None]:
    """Turn the library's errors about bad input into a refusal with this code, and the same message and fault."""
    try:
        yield
    except TilesleuthError as error:
        raise RefusalError(code, str(error), fault=placed_fault(error)) from None
