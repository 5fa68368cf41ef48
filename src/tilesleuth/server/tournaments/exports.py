"""A tournament's standings as CSV, and its games as one file of records."""

import csv
import io
from collections import Counter
from fractions import Fraction

from sqlalchemy import Connection, select

from tilesleuth.core.header import with_name
from tilesleuth.core.text import as_spreadsheet_text
from tilesleuth.server.players.history import dated
from tilesleuth.server.settings import MAX_NAME
from tilesleuth.server.tables.schema import games, results
from tilesleuth.server.tournaments.model import Tournament


def _distinct_names(tournament: Tournament) -> dict[int, str]:
    """Each entry's name, with its number where that is needed to tell it from another's."""
    counts = Counter(one.name for one in tournament.entries)
    return {
        one.number: one.name
        if one.name and counts[one.name] == 1
        else f"{one.name[: MAX_NAME - 5] or 'No.'} {one.number}"
        for one in tournament.entries
    }


def _figure(points: Fraction | None) -> str:
    return "" if points is None else f"{float(points):.4f}".rstrip("0").rstrip(".")


def standings_csv(tournament: Tournament) -> bytes:
    """In UTF-8 with a byte order mark, without which Excel would garble Korean names."""
    text, rounds = io.StringIO(), range(1, tournament.round + 1)
    writer, names = csv.writer(text), _distinct_names(tournament)
    writer.writerow(
        ["place", "name", "points", "opposition", "wins", "withdrawn", *(f"round {n}" for n in rounds)]
    )
    for one in tournament.standings():
        if one.by_round or one.entry.status == "in":
            name, withdrawn = (
                as_spreadsheet_text(names[one.entry.number]),
                "" if one.entry.status == "in" else "yes",
            )
            by_round = [_figure(one.by_round.get(number)) for number in rounds]
            writer.writerow(
                [
                    one.place,
                    name,
                    _figure(one.points),
                    _figure(one.opposition),
                    one.wins,
                    withdrawn,
                    *by_round,
                ]
            )
    return text.getvalue().encode("utf-8-sig")


def records(connection: Connection, tournament: Tournament) -> str:
    """The finished games, round by round, with the names of the standings.

    Places that the organiser has given follow a record as a comment.
    """
    finished = select(games.c.code, games.c.record, results.c.ended).join(
        results, results.c.code == games.c.code
    )
    codes = [one.code for one in tournament.meetings]
    found = {row.code: row for row in connection.execute(finished.where(games.c.code.in_(codes)))}
    parts, names = [], _distinct_names(tournament)
    for one in tournament.meetings:
        if row := found.get(one.code):
            title = tournament.name.replace("#", "No. ")  # The sign would start a comment.
            event = ", ".join(filter(None, [title, f"round {one.round}", f"table {one.number}"]))
            places = " ".join(map(str, one.places or ()))
            record = row.record
            for seat, entry in enumerate(one.entries):
                record = with_name(record, seat, names[entry])
            parts.append(
                dated(record, row.ended, event)
                + (f"# The organiser's places: {places}\n" if one.corrected else "")
            )
    return "\n".join(parts)
