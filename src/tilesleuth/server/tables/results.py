"""The result of a game at a table. `result_of` is the one place where results are made."""

from collections.abc import Sequence
from typing import NamedTuple

from tilesleuth.core.endings import Resigned
from tilesleuth.core.game import AnyGame
from tilesleuth.core.outcome import Reason
from tilesleuth.core.rules import Rules
from tilesleuth.server.tables.members import Difficulty, Member
from tilesleuth.server.tokens import new_id


class Participant(NamedTuple):
    """Who had a seat in a game, and how they did."""

    key: int
    name: str
    bot: Difficulty | None
    place: int | None
    """``None`` if the game was aborted."""
    assisted: bool | None
    """Whether a stand-in moved for them. This and ``coached`` are ``None`` where that was not recorded."""
    coached: bool | None
    credited: bool
    """Whether the game counts as their win."""
    player: str | None = None
    forfeited: bool | None = None
    """Whether they were put out for staying away or running out of time, or ``None`` if that was not recorded."""
    rating_before: float | None = None
    """This and the next two are worked out when a rated result is stored."""
    rating_after: float | None = None
    provisional: bool | None = None
    accuracy: float | None = None
    """From their review, once somebody has asked for that."""


class Result(NamedTuple):
    number: int
    rules: Rules
    winner: int | None
    reason: Reason
    started: float | None
    ended: float | None
    participants: tuple[Participant, ...]
    """By seat."""
    id: str
    """Names the game in public. Unlike the table's code, it lets nobody in."""
    rated: bool

    def seat_of(self, key: int | None) -> int | None:
        return next((seat for seat, player in enumerate(self.participants) if player.key == key), None)


def result_of(
    game: AnyGame, number: int, members: Sequence[Member], started: float | None, ended: float, rated: bool
) -> Result:
    """The result of a game that has just ended. ``started`` is ``None`` if it began before starts were recorded."""
    outcome = game.outcome
    assert outcome is not None
    otherwise = None if started is None else False  # Help from before that was not recorded either.
    forfeited = {event.seat for event in game.events if isinstance(event, Resigned) and event.abandoned}
    participants = tuple(
        Participant(
            member.key,
            member.name,
            member.bot,
            place=None if outcome.places is None else outcome.places[seat],
            assisted=seat in outcome.assisted or otherwise,
            coached=member.coached or otherwise,
            credited=seat == outcome.winner and not _finished_by_stand_in(game, seat, member),
            player=member.player,
            forfeited=seat in forfeited,
        )
        for seat, member in enumerate(members)
    )
    rated = rated and outcome.places is not None
    return Result(
        number, game.rules, outcome.winner, outcome.reason, started, ended, participants, new_id(), rated
    )


def _finished_by_stand_in(game: AnyGame, seat: int, member: Member) -> bool:
    """Whether a stand-in made the winning move, or has moved and still had the seat at the end."""
    moved_last = any(span.seat == seat and span.end is None for span in game.stand_ins)
    return moved_last and (
        member.stand_in is not None or game.stand_in_events.get(game.event_count - 1) == seat
    )
