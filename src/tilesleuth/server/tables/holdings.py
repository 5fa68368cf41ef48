"""Which players have a place at a table. These are stored beside the table, so that a player's tables can be found."""

from typing import Literal, NamedTuple, TypeAlias

from tilesleuth.server.sockets.topics import topic
from tilesleuth.server.tables.table import Change, Table

Stage: TypeAlias = Literal["challenged", "waiting", "playing", "out", "over", "former"]
OPEN_STAGES: tuple[Stage, ...] = "challenged", "waiting", "playing", "out"

PLAYER = "player"
"""The kind of topic that says that one of a player's tables has news."""
CHALLENGED_KEY = -1
"""In place of a member's key, for someone who is challenged and has no seat yet."""


class Holding(NamedTuple):
    key: int
    player: str
    stage: Stage


def holdings(table: Table) -> list[Holding]:
    found = [Holding(one.key, one.player, _stage(table, one.key)) for one in table.members if one.player]
    found += [Holding(one.key, one.player, "former") for one in table.former if one.player]
    if table.challenge:
        stage: Stage = "former" if table.challenge.declined else "challenged"
        found.append(Holding(CHALLENGED_KEY, table.challenge.player, stage))
    return found


def _stage(table: Table, key: int) -> Stage:
    if table.status != "playing":
        return table.status
    return "playing" if any(one.key == key for one in table.still_in) else "out"


def player_topic(player: str) -> str:
    return topic(PLAYER, player)


def is_news_for_players(change: Change) -> bool:
    """Whether a list of tables would now show this one differently."""
    return change.overview or change.before is None or change.before.waiting != change.table.waiting
