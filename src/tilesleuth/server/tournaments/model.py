"""A tournament as it is stored, and the standings that follow from it. It does no I/O."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from tilesleuth.core.rules import Rules
from tilesleuth.server.refusal import RefusalError

EntryStatus: TypeAlias = Literal["in", "left", "withdrawn"]
"""Someone who has ``left`` by themselves can come back. Only the organiser can undo ``withdrawn``."""
Phase: TypeAlias = Literal["waiting", "playing", "between", "over"]

BYE_POINTS = Fraction(1)


class Entry(NamedTuple):
    number: int
    player: str | None
    """Their id after any merges."""
    name: str
    status: EntryStatus


class Meeting(NamedTuple):
    """One table of one round, or a bye."""

    round: int
    number: int
    code: str | None
    """``None`` for a bye."""
    entries: tuple[int, ...]
    """By seat."""
    places: tuple[int, ...] | None
    """``None`` while the game is open."""
    corrected: bool
    """Whether the organiser has given the places."""
    forfeited: tuple[int, ...]
    """The seats that stayed away, ran out of time or dropped out. There are none once it is ``corrected``."""
    aborted: bool
    """Whether the game has ended with no result of its own, since it was settled or nobody came."""

    def is_won_by(self, seat: int) -> bool:
        return self.places is not None and self.places[seat] == 1 and seat not in self.forfeited

    def points(self) -> Sequence[Fraction]:
        """Each seat's share of the others at the table whom it has beaten. A tie counts half, and a forfeit 0."""
        if self.code is None:
            return [BYE_POINTS]
        places = self.places or ()
        halves = [sum(2 * (own < other) + (own == other) for other in places) - 1 for own in places]
        return [
            Fraction(0 if seat in self.forfeited else count, 2 * (len(places) - 1))
            for seat, count in enumerate(halves)
        ]


@dataclass
class Standing:
    entry: Entry
    by_round: dict[int, Fraction] = field(default_factory=dict)
    met: list[int] = field(default_factory=list)
    """The entries that they have played, once for each game."""
    games: int = 0
    byes: int = 0
    wins: int = 0
    """The games in which they were first, alone or not."""
    opposition: Fraction = Fraction(0)
    """The mean of the points that those whom they have played have now."""
    place: int = 0

    @property
    def points(self) -> Fraction:
        return sum(self.by_round.values(), Fraction(0))


class Tournament(NamedTuple):
    code: str
    token_hash: str
    name: str
    rules: Rules
    rounds: int
    table_size: int
    clock: int | None
    round: int
    paused: bool
    is_open: bool
    entries: tuple[Entry, ...]
    meetings: tuple[Meeting, ...]

    @property
    def open_tables(self) -> dict[str, Meeting]:
        return {one.code: one for one in self.meetings if one.code and one.places is None}

    @property
    def phase(self) -> Phase:
        if not self.round:
            return "waiting"
        return "playing" if self.open_tables else "over" if self.round >= self.rounds else "between"

    def check_not_over(self) -> None:
        if self.phase == "over":
            raise RefusalError("tournament_over", "the last round has been played")

    def entry(self, number: int) -> Entry:
        if (found := next((one for one in self.entries if one.number == number), None)) is None:
            raise RefusalError("no_entry", "this tournament has no such entry")
        return found

    def entry_of(self, ids: Collection[str]) -> Entry | None:
        """A player's entry. If they have linked two devices that had both entered, it is the first that is in."""
        own = [one for one in self.entries if one.player in ids]
        return min(own, key=lambda one: one.status != "in", default=None)

    def open_seat(self, entry: int) -> dict[str, int]:
        """The code of the table whose open game has an entry, if there is one, with their seat."""
        return {
            code: one.entries.index(entry) for code, one in self.open_tables.items() if entry in one.entries
        }

    def has_been_paired(self, entry: int) -> bool:
        return any(entry in one.entries for one in self.meetings)

    def standings(self) -> list[Standing]:
        """Everyone, by points, then by their opposition, then by wins. Those who are equal in all share a place."""
        by_number = {one.number: Standing(one) for one in self.entries}
        for meeting in self.meetings:
            for seat, points in enumerate(meeting.points()):
                own = by_number[meeting.entries[seat]]
                own.by_round[meeting.round] = points
                own.met += [other for other in meeting.entries if other != own.entry.number]
                own.byes += meeting.code is None
                own.games += meeting.code is not None
                own.wins += meeting.is_won_by(seat)
        totals = {number: one.points for number, one in by_number.items()}
        for one in by_number.values():
            one.opposition = sum((totals[other] for other in one.met), Fraction(0)) / max(1, len(one.met))

        def merit(one: Standing) -> tuple[bool, Fraction, Fraction, int]:
            has_taken_part = bool(one.by_round) or one.entry.status == "in"
            return has_taken_part, totals[one.entry.number], one.opposition, one.wins

        ranked = sorted(by_number.values(), key=merit, reverse=True)
        for index, one in enumerate(ranked):
            one.place = (
                ranked[index - 1].place if index and merit(one) == merit(ranked[index - 1]) else index + 1
            )
        return ranked
