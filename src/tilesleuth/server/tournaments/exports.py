"""A tournament's standings as CSV, and its games as one file of records."""

import csv
import io
import re
import unicodedata
from fractions import Fraction

from sqlalchemy import Connection, select

from tilesleuth.server.players.history import dated
from tilesleuth.server.tables.schema import games, results
from tilesleuth.server.tournaments.model import Tournament

_NOT_TAKEN_AS_TEXT = re.compile(r"\s*[=+\-@].*|[\d\s.,:/%eE-]*\d[\d\s.,:/%eE-]*|true|false", re.IGNORECASE)
"""What a spreadsheet would run as a formula, or turn into a number, a date or a truth value."""


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_TAKEN_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", name)) else name


def _figure(points: Fraction | None) -> str:
    return "" if points is None else f"{float(points):.4f}".rstrip("0").rstrip(".")


def standings_csv(tournament: Tournament) -> bytes:
    """In UTF-8 with a byte order mark, without which Excel would garble Korean names."""
    text, rounds = io.StringIO(), range(1, tournament.round + 1)
    writer = csv.writer(text)
    writer.writerow(
        ["place", "name", "points", "opposition", "wins", "withdrawn", *(f"round {n}" for n in rounds)]
    )
    for one in tournament.standings():
        if one.by_round or one.entry.status == "in":
            name, withdrawn = (
                _as_text(one.entry.name) or f"#{one.entry.number}",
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
    """The finished games, round by round. Places that the organiser has given follow a record as a comment."""
    finished = select(games.c.code, games.c.record, results.c.ended).join(
        results, results.c.code == games.c.code
    )
    codes = [one.code for one in tournament.meetings]
    found = {row.code: row for row in connection.execute(finished.where(games.c.code.in_(codes)))}
    parts = []
    for one in tournament.meetings:
        if row := found.get(one.code):
            title = tournament.name.replace("#", "No. ")  # The sign would start a comment.
            event = ", ".join(filter(None, [title, f"round {one.round}", f"table {one.number}"]))
            places = " ".join(map(str, one.places or ()))
            parts.append(
                dated(row.record, row.ended, event)
                + (f"# The organiser's places: {places}\n" if one.corrected else "")
            )
    return "\n".join(parts)
