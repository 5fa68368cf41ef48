"""Reading a record: each line is parsed, then checked against the rules."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile

from tilesleuth.core.decoding import UNDECODED
from tilesleuth.core.errors import IllegalMoveError, NotationError, RecordError, RulesError, TilesleuthError
from tilesleuth.core.event_limits import RECORD_LIMIT, EventLimit
from tilesleuth.core.events import Event
from tilesleuth.core.faults import Fault
from tilesleuth.core.header import Header
from tilesleuth.core.header_lines import KEYS, key_of
from tilesleuth.core.header_reader import Heading, read_header
from tilesleuth.core.kind import AnyKind
from tilesleuth.core.lines import Line, closing_comment, decode, split_lines
from tilesleuth.core.record import Record
from tilesleuth.core.referee import check_still_in
from tilesleuth.core.seats import Roster
from tilesleuth.core.splitting import Piece, is_header
from tilesleuth.core.stand_ins import Handover, Handovers, parse_handover
from tilesleuth.core.state import AnyState

MOST_UNREADABLE = 100

_FULL_STOP = re.compile(r"(?<=[^.。;!])[.。;!]$")
"""One mark that ends a sentence. Several may stand for something that was left out."""


def read(data: str | bytes, kinds: Mapping[str, AnyKind], limit: EventLimit = RECORD_LIMIT) -> Record:
    """Read and check a record of one of the games in ``kinds``.

    For any bad input it raises `RecordError`, which names the first line at fault.
    """
    text = decode(data)
    piece = Piece(1, split_lines(text), closing_comment(text), alone=True, has_undecoded=UNDECODED in text)
    return read_piece(piece, kinds, limit)


def read_piece(piece: Piece, kinds: Mapping[str, AnyKind], limit: EventLimit = RECORD_LIMIT) -> Record:
    """Read and check one of a file's records, as `read` does."""
    heading = read_header(piece.lines, kinds, piece.has_undecoded)
    try:
        return _read_body(heading, piece.closing_comment, limit)
    except RecordError as error:
        error.names = heading.names or ("",) * heading.roster.players
        raise


def _read_body(heading: Heading, comment: str, limit: EventLimit) -> Record:
    events, fault = _parse(heading, limit)
    first = heading.first
    if first is None:
        first = heading.kind.state.first_actor([event for _, event in events if isinstance(event, Event)])
    header = Header(
        heading.rules, heading.roster.players, first, heading.seat, heading.names, heading.occasion
    )
    state = heading.kind.state(header.rules, header.players, first, header.seat)
    log: list[Event] = []
    numbers: list[int] = []  # the line of each of the state's events
    handovers: list[tuple[int, Handover]] = []
    standing_in: set[int] = set()
    for number, event in events:
        try:
            if isinstance(event, Handover):
                _check_handover(state, standing_in, event)
                handovers.append((len(state.events), event))
                standing_in ^= {event.seat}
            else:
                log += heading.kind.referee.apply_line(state, event)
        except TilesleuthError as error:
            fault = RecordError.of(number, error)
            break
        numbers += [number] * (len(state.events) - len(numbers))
    if (
        header.seat is not None
        and (index := heading.kind.first_impossible(state.view(header.seat))) is not None
    ):
        raise RecordError(numbers[index], Fault("impossible_line"))
    if fault:
        raise fault
    if not state.dealt:  # a set-up position may use a set that is too small to deal from
        try:
            header.rules.check_deal(header.players)
        except RulesError as error:
            raise RecordError.of(heading.rules_line, error) from None
    log += heading.kind.referee.apply_end(state, comment)
    return Record(heading.kind, header, log, state, Handovers(tuple(handovers), frozenset(standing_in)))


def _check_handover(state: AnyState, standing_in: set[int], handover: Handover) -> None:
    check_still_in(state, handover.seat)
    if handover.to_stand_in == (handover.seat in standing_in):
        raise IllegalMoveError(
            Fault("has_stand_in" if handover.to_stand_in else "has_no_stand_in", seat=handover.seat)
        )


def _parse(
    heading: Heading, limit: EventLimit
) -> tuple[list[tuple[int, Event | Handover]], RecordError | None]:
    """What each line says, with its number, up to the first line that cannot be read, and that line's error."""
    events: list[tuple[int, Event | Handover]] = []
    count = 0
    for index, line in enumerate(heading.body):
        try:
            events.append((line.number, _parse_line(heading, index)))
        except TilesleuthError as error:
            return events, RecordError.of(line.number, error)
        count += isinstance(events[-1][1], Event)
        limit.check(count, line.number)
    return events, None


def parse_each_line(heading: Heading) -> Iterator[tuple[Line, Event | Handover | None]]:
    """What each line below a header says, legal or not. It is ``None`` for a line that cannot be read.

    Such a line is slow to refuse, so after `MOST_UNREADABLE` of them the rest are not tried.
    """
    unreadable = 0
    for index, line in enumerate(heading.body):
        said = None
        if unreadable < MOST_UNREADABLE:
            with suppress(TilesleuthError):
                said = _parse_line(heading, index)
        unreadable += said is None
        yield line, said


def _parse_line(heading: Heading, index: int) -> Event | Handover:
    line, roster = heading.body[index], heading.roster
    line.check()
    parts = _words(line, roster)
    if key_of(line) in KEYS:
        if index and is_header(takewhile(key_of, heading.body[index : index + len(KEYS)])):
            raise NotationError(Fault("second_record"))
        raise NotationError(Fault("header_below_events", key=key_of(line)))
    if parts[0] in KEYS and parts[0] not in roster.names:
        raise NotationError(Fault("header_without_colon", key=parts[0]))
    if len(parts) > 2 and roster.knows(parts[1]) and not roster.knows(parts[0]):
        roster.seat(parts[0])  # This blames an unknown bullet, and not the seat that follows it.
    return parse_handover(parts, roster) or heading.kind.parse_event(parts, roster)


def _words(line: Line, roster: Roster) -> list[str]:
    """An event's words, without a bullet or number in front or a full stop behind. A name that looks like one stays."""
    words, item = line.plain.split(), line.item.split()
    skipped = len(words) - len(item)
    if words[skipped] in roster.names:
        item = words[skipped:]
    elif skipped and words[skipped - 1] in roster.names and not roster.knows(item[0]):
        item = words[skipped - 1 :]
    return [roster.unquoted(word) for word in (*item[:-1], _FULL_STOP.sub("", item[-1]))]
