"""Who may have the coach's advice at a table, and the note in the result that they had it."""

from typing import NamedTuple

from tilesleuth.games import GameView
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.table import Table


def view_for_coach(table: Table, key: int, unrate: bool = False) -> GameView:
    """The view of the member with a key, unless the coach is not theirs to ask.

    In a rated game they must agree, with ``unrate``, that it will no longer be one.
    """
    if not table.coach_allowed:
        raise RefusalError("no_coach", "the host has not allowed the coach at this table")
    if table.game is None or (seat := table.seat_in_game(key)) is None:
        raise RefusalError("no_game", "the game has not started")
    if table.is_game_rated and table.member(key) in table.still_in and not unrate:
        raise RefusalError("rated", "the coach would make this game unrated; to accept that, add unrate=true")
    view: GameView = table.game.view(seat)
    return view


class NoteCoaching(NamedTuple):
    """Record that a member is about to be advised on a game, unless they are out of it by now."""

    key: int
    number: int

    def carry_out(self, table: Table) -> bool:
        members = [member for member in table.still_in if member.key == self.key and not member.coached]
        if not members or table.number != self.number:
            return False
        members[0].coached = True
        return True
