"""The commands for the time before a game, and between games."""

import unicodedata
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from tilesleuth.server.identity.lookup import Identity
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.settings import MAX_CLOCK, MAX_NAME
from tilesleuth.server.tables import rematch
from tilesleuth.server.tables.commands.base import PlayerCommand, other_member
from tilesleuth.server.tables.members import Difficulty, Member
from tilesleuth.server.tables.names import visible_name
from tilesleuth.server.tables.rated import SHORTEST_RATED_CLOCK, check_rated
from tilesleuth.server.tables.table import Absence, Table
from tilesleuth.server.wire import Text


def plain_name(name: str) -> str:
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in name):
        raise ValueError("a name cannot hold control characters")
    return visible_name(name)


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(plain_name)]
Clock = Annotated[int, Field(ge=1, le=MAX_CLOCK)]


def _check_host(table: Table, sender: Member) -> None:
    if sender.key != table.host:
        raise RefusalError("not_host", "only the host can do that")


def _check_host_between_games(table: Table, sender: Member) -> None:
    table.check_not_fixed()
    table.check_between_games()
    _check_host(table, sender)


class Tie(NamedTuple):
    """Tie the seat that a token holds to a player, unless it has one already, or the player has another seat here."""

    token: str
    who: Identity

    def carry_out(self, table: Table) -> bool:
        person = table.holder_of(self.token)
        if person is None or person.player or person.shared or table.seat_tied_to(self.who.ids):
            return False
        person.tie_to(self.who)
        return True


class Join(NamedTuple):
    """Seat a person, unless their token or their player has a seat already. That accepts any challenge to them."""

    name: str
    token: str
    who: Identity | None = None

    def carry_out(self, table: Table) -> bool:
        who = self.who
        if table.holder_of(self.token) or (who and table.seat_tied_to(who.ids)):
            return who is not None and Tie(self.token, who).carry_out(table)
        table.join(self.name, self.token, who)
        check_rated(table)
        if who and table.challenge and table.challenge.player in who.ids:
            table.start()
        return True


class Rename(PlayerCommand):
    """Change one's own name."""

    type: Literal["rename"]
    name: Name
    for_game: int | None = None
    """The number of the game for which the name was entered. It then counts even if that game has started since."""

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        table.check_not_fixed()
        if self.for_game != table.number:
            table.check_between_games()
        table.rename(sender, self.name)


class Configure(PlayerCommand):
    """Change the settings that are named, and leave the others. A change withdraws all requests for a rematch."""

    type: Literal["configure"]
    rules: Text | None = None
    options: dict[Text, Text] = Field({})
    coach: bool | None = None
    clock: Clock | None = None
    absence: Absence | None = None
    rated: bool | None = None
    """Turning it on also turns the coach off, and makes a table with stand-ins one that forfeits."""
    public: bool | None = None
    """Whether the table is listed for strangers."""

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_host_between_games(table, sender)
        if self.clock or self.public or self.absence not in (None, "wait"):
            table.check_not_shared()
        before = replace(table)
        with refused_as("rules"):
            base = table.rules if self.rules is None else table.kind.rules.parse(self.rules)
            options = base.options() | self.options
            table.rules = base.parse(" ".join(f"{name}={value}" for name, value in options.items()))
        if "clock" in self.model_fields_set:
            table.clock = self.clock
        if self.rated is not None:
            table.rated = self.rated
        if self.rated:
            table.coach, table.absence = False, "forfeit" if table.absence == "bot" else table.absence
        if self.coach is not None:
            table.coach = self.coach
        table.absence = self.absence or table.absence
        check_rated(table)
        if table.rated and table.clock and table.clock < SHORTEST_RATED_CLOCK and len(table.people) > 1:
            raise RefusalError(
                "rated",
                f"once others have sat down, a rated table's clock is {SHORTEST_RATED_CLOCK} seconds or more",
            )
        if table != before:
            rematch.withdraw_requests(table)
        if self.public is not None:
            table.public = self.public
        if self.public and not sender.player:
            raise RefusalError("no_player", "only a host who has sat down as a player can list a table")


class AddBot(PlayerCommand):
    """Give the next seat to a bot. That withdraws all requests for a rematch."""

    type: Literal["add_bot"]
    level: Difficulty

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_host_between_games(table, sender)
        table.add_bot(self.level)
        rematch.withdraw_requests(table)


class Remove(PlayerCommand):
    """Leave the table, or as the host remove someone else. They cannot sit down again until the host allows it."""

    type: Literal["remove"]
    key: int

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        table.check_not_fixed()
        table.check_between_games()
        if self.key == sender.key:
            table.unseat(sender, "left")
        else:
            _check_host(table, sender)
            table.unseat(other_member(table, self.key), "removed")


class Allow(PlayerCommand):
    """As the host, let someone who was removed sit down again."""

    type: Literal["allow"]
    key: int

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_host(table, sender)
        table.former = tuple(
            replace(one, reason="left") if one.key == self.key else one for one in table.former
        )


class MoveUp(PlayerCommand):
    """Swap a member's seat with the one before it."""

    type: Literal["move_up"]
    key: int

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_host_between_games(table, sender)
        seat = table.members.index(other_member(table, self.key))
        table.members.insert(max(0, seat - 1), table.members.pop(seat))


class Start(PlayerCommand):
    """As the host, deal to everyone who has a seat. At a rated table, or after the first game, nobody may be away."""

    type: Literal["start"]

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_host_between_games(table, sender)
        if table.status == "over" or table.rated:
            rematch.check_nobody_missing(table, present)
        table.start()


class Rematch(PlayerCommand):
    """Ask for another game. It starts when every person has asked and, unless the table waits, is there."""

    type: Literal["rematch"]
    number: int
    """The number of the game that has ended."""
    without_absent: bool = False
    """Whether to start without the people who are away, once the others have asked. Those lose their seats."""
    withdraw: bool = False
    """Whether to take the request back instead."""

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        if table.status != "over" or self.number != table.number:
            raise RefusalError("stale", "that is not the game that has just ended")
        if self.without_absent or table.tournament:
            table.check_not_fixed()
        for person in table.spoken_for(sender):
            person.rematch = not self.withdraw
        if self.withdraw:
            return
        if self.without_absent and len(table.members) >= table.kind.rules.PLAYERS[0]:
            rematch.leave_out_absent(table, {*present, sender.key})
        table.check_can_start()
        if rematch.is_agreed(table, present):
            table.start()
