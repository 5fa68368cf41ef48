"""When the next game at a table starts, and who is in it. ``present`` has the keys of the people who are connected."""

from collections.abc import Collection

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.members import STAND_IN, Member
from tilesleuth.server.tables.table import Table

LONG_CLOCK = 3600
"""With a shorter clock, a table cannot be said to wait for someone who is away."""


def is_ready(table: Table, person: Member, present: Collection[int]) -> bool:
    """Someone who asked and then went away is dealt in only where the table will wait for them."""
    return person.rematch and (person.key in present or _will_wait(table))


def _will_wait(table: Table) -> bool:
    return table.absence == "wait" and (table.clock is None or table.clock >= LONG_CLOCK)


def check_nobody_missing(table: Table, present: Collection[int]) -> None:
    """Refuse to deal another game to someone who has gone away since the last."""
    if not all(person.key in present or is_ready(table, person, present) for person in table.people):
        raise RefusalError("away", "a player is away; wait for them, or start without them")


def is_agreed(table: Table, present: Collection[int]) -> bool:
    """Whether every person is ready for another game, someone is there, and it can be dealt."""
    people = table.people
    if (
        table.status != "over"
        or not present
        or not all(is_ready(table, person, present) for person in people)
    ):
        return False
    try:
        table.check_can_start()
    except RefusalError:
        return False
    return True


def leave_out_absent(table: Table, present: Collection[int]) -> None:
    """If everyone who is there is ready, unseat those who are not. A bot fills in where too few would be left."""
    unready = [person for person in table.people if not is_ready(table, person, present)]
    if not any(person.key in present for person in unready):
        for person in unready:
            table.unseat(person, "absent")
        while len(table.members) < table.kind.rules.PLAYERS[0]:
            table.add_bot(STAND_IN)


def withdraw_requests(table: Table) -> None:
    """The next game will not be the one that people asked for."""
    for member in table.members:
        member.rematch = False
