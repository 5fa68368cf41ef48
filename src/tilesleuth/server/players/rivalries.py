"""Head-to-head scores. Whoever has the better place in a game has beaten the other, however many played."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, delete, func, insert, literal, or_, select

from tilesleuth.server.identity.schema import players
from tilesleuth.server.players.schema import rivalries
from tilesleuth.server.players.wire import HeadToHead
from tilesleuth.server.storage.upserts import Upsert, write_all
from tilesleuth.server.tables.results import Result
from tilesleuth.server.tables.schema import participants

BOT = "bot:"
MOST_SHOWN = 20


class _Score(NamedTuple):
    player: str
    rival: str
    wins: int = 0
    ties: int = 0
    losses: int = 0
    last: float = 0.0


def add_result(connection: Connection, result: Result, owners: Sequence[str | None]) -> None:
    """Add a game to the scores. ``owners`` has each seat's player, if it has one."""
    names = [
        BOT + one.bot if one.bot else owner for one, owner in zip(result.participants, owners, strict=True)
    ]
    among = rivalries.c.player.in_(filter(None, owners)) & rivalries.c.rival.in_(filter(None, names))
    stored = {
        (row.player, row.rival): _Score(*row) for row in connection.execute(select(rivalries).where(among))
    }
    for seat, other in permutations(range(len(names)), 2):
        player, rival = owners[seat], names[other]
        place, rival_place = result.participants[seat].place, result.participants[other].place
        if player and rival and player != rival and place and rival_place:
            old = stored.get((player, rival), _Score(player, rival))
            stored[player, rival] = old._replace(
                wins=old.wins + (place < rival_place),
                ties=old.ties + (place == rival_place),
                losses=old.losses + (place > rival_place),
                last=result.ended or 0.0,
            )
    write_all(connection, [Upsert(rivalries, score) for score in stored.values()])


def forget(connection: Connection, player: str) -> None:
    connection.execute(
        delete(rivalries).where(or_(rivalries.c.player == player, rivalries.c.rival == player))
    )


def count_again(connection: Connection, player: str) -> None:
    """Work out all of a player's scores from their games, and the others' scores against them."""
    own, other = participants.alias(), participants.alias()
    rival = func.coalesce(literal(BOT) + other.c.bot, other.c.player).label("rival")

    def count(condition: ColumnElement[bool]) -> ColumnElement[int]:
        return func.sum(case((condition, 1), else_=0))

    met = (
        select(rival, own.c.place, other.c.place.label("rival_place"), own.c.finished)
        .join_from(own, other, (own.c.code == other.c.code) & (own.c.number == other.c.number))
        .where((own.c.player == player) & own.c.place.is_not(None))
        .subquery()
        .c
    )
    outcomes = met.place < met.rival_place, met.place == met.rival_place, met.place > met.rival_place
    totals = select(met.rival, *map(count, outcomes), func.max(met.finished)).where(met.rival != player)
    scores = [_Score._make([player, *row]) for row in connection.execute(totals.group_by(met.rival))]
    scores += [
        _Score(one.rival, player, one.losses, one.ties, one.wins, one.last)
        for one in scores
        if not one.rival.startswith(BOT)
    ]
    forget(connection, player)
    if scores:
        connection.execute(insert(rivalries), [score._asdict() for score in scores])


def scores_of(connection: Connection, player: str, against: str | None = None) -> list[HeadToHead]:
    """A player's scores against those whom they have met last, or against one other player."""
    query = select(rivalries).where(rivalries.c.player == player).order_by(rivalries.c.last.desc())
    latest = (query.where(rivalries.c.rival == against) if against else query).limit(MOST_SHOWN).subquery()
    named = select(latest, players.c.name, players.c.status).outerjoin(
        players, players.c.id == latest.c.rival
    )
    return [
        {
            "id": row.rival if row.status else None,
            "name": row.name or "",
            "bot": None if row.status else row.rival.removeprefix(BOT),
            "wins": row.wins,
            "ties": row.ties,
            "losses": row.losses,
        }
        for row in connection.execute(named.order_by(latest.c.last.desc()))
        if row.status in (None, "active")
    ]
