"""Tables in short, for lists. They are read from the stored rows, without loading any game."""

from sqlalchemy import ColumnElement, Connection, select

from tilesleuth.server.tables.game_json import result_json
from tilesleuth.server.tables.members import Challenge, Member
from tilesleuth.server.tables.rows import challenge_of, members_of
from tilesleuth.server.tables.schema import tables
from tilesleuth.server.tables.store import results_among
from tilesleuth.server.tables.wire import ChallengeJson, MemberJson, Summary


def member_json(member: Member) -> MemberJson:
    return {
        "key": member.key,
        "name": member.name,
        "bot": member.bot,
        "wins": member.wins,
        "player": member.player,
    }


def challenge_json(challenge: Challenge | None) -> ChallengeJson | None:
    if challenge is None:
        return None
    return {"player": challenge.player, "name": challenge.name, "declined": challenge.declined}


def summaries(
    connection: Connection, condition: ColumnElement[bool], most: int | None = None
) -> list[Summary]:
    """Those of the tables that meet a condition, the last changed first."""
    rows = connection.execute(
        select(tables).where(condition).order_by(tables.c.updated.desc()).limit(most)
    ).all()
    over = [row.code for row in rows if row.status == "over"]
    games = select(tables.c.code, tables.c.number).where(tables.c.code.in_(over)).subquery()
    results = results_among(connection, games) if over else {}
    return [
        {
            "code": row.code,
            "game": row.game,
            "status": row.status,
            "number": row.number,
            "waiting": row.waiting,
            "updated": row.updated,
            "seats": list(map(member_json, members_of(row))),
            "rules": row.rules,
            "rated": row.rated,
            "clock": row.clock,
            "origin": row.origin,
            "challenge": challenge_json(challenge_of(row)),
            "result": result_json(result) if (result := results.get((row.code, row.number))) else None,
        }
        for row in rows
    ]
