"""`Table.apply` makes the next version of a table, and says what is different in it."""

from dataclasses import fields
from typing import NamedTuple

import pytest

from tests.server.harness import TOKENS, now, seeded
from tilesleuth import davinci
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.access import Claim
from tilesleuth.server.tables.commands import Back, Move
from tilesleuth.server.tables.commands.base import Sent
from tilesleuth.server.tables.members import Member
from tilesleuth.server.tokens import hash_token

FIRST = Claim(0, hash_token(TOKENS[0]))


def move(text, command_id="a"):
    return Sent(Move(type="move", id=command_id, move=text, step=0), FIRST, present=set)


def test_a_move_changes_the_game_of_a_copy_and_counts_once():
    table = seeded(davinci.Game(first=0, seed=1))
    record = table.game.record()
    change = table.apply(move("draw B"), now())
    assert (change.game, change.overview, change.table.version) == (True, False, 1)
    assert change.table.apply(move("draw B"), now()) is None
    with pytest.raises(RefusalError):
        table.apply(move("stop"), now())
    assert (table.game.record(), table.version, table.members[0].step, table.members[0].done) == (
        record,
        0,
        0,
        (),
    )


def test_a_command_that_edits_nothing_changes_neither_part():
    change = seeded(davinci.Game()).apply(Sent(Back(type="back", id="a"), FIRST, present=set), now())
    assert (change.game, change.overview) == (False, False)


class SetField(NamedTuple):
    name: str

    def carry_out(self, table):
        setattr(table.members[1], self.name, object())
        return True


@pytest.mark.parametrize("name", sorted({field.name for field in fields(Member)} - {"step", "done"}))
def test_any_field_of_a_seat_counts_as_a_change_during_a_game(name):
    assert seeded(davinci.Game()).apply(SetField(name), now()).overview
