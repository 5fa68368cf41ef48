"""All that can be done to a tournament. Each change is one transaction, together with what it does at the tables."""

import random
import time
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from tilesleuth.core.outcome import places_by
from tilesleuth.games import GAMES
from tilesleuth.server.identity.lookup import Identity
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.commands.transfers import LINK_SECONDS, BadLinkError
from tilesleuth.server.tables.creation import add_fixed_table
from tilesleuth.server.tables.members import Member
from tilesleuth.server.tables.store import TableStore, check_table_limit
from tilesleuth.server.tables.table import Now, Table, TableCommand
from tilesleuth.server.tokens import hash_token
from tilesleuth.server.tournaments import store, swiss, table_commands
from tilesleuth.server.tournaments.model import EntryStatus, Tournament
from tilesleuth.server.tournaments.schema import entries, pairings, tournaments

MOST_ENTRIES = 500


@dataclass
class Changes:
    """Changes to a tournament that has been loaded with `store.load_to_change`."""

    connection: Connection
    tournament: Tournament
    tables: TableStore
    now: Now

    def _at_tables(self, commands: dict[str, TableCommand]) -> None:
        self.tables.edit(self.connection, commands, self.now)

    def _change_entry(self, number: int, **values: object) -> None:
        store.change_entry(self.connection, self.tournament, self.tournament.entry(number).number, **values)

    def enter(self, who: Identity, name: str) -> int:
        """Enter a player, or take back one who had left. Returns their entry's number."""
        if (entry := self.tournament.entry_of(who.ids)) is None:
            if not self.tournament.is_open:
                raise RefusalError("entries_closed", "the organiser has closed the entries")
            return self.add_entry(name or who.name, who.player)
        if entry.status == "withdrawn":
            raise RefusalError("withdrawn", "the organiser has withdrawn this entry, and must take it back")
        self._change_entry(entry.number, status="in")
        return entry.number

    def add_entry(self, name: str, player: str | None = None) -> int:
        """Without a player, it is a latecomer's. A repeat finds the entry with that name that is still unclaimed."""
        self.tournament.check_not_over()
        for entry in self.tournament.entries if player is None else ():
            if (entry.player, entry.name, entry.status) == (None, name, "in"):
                return entry.number
        if len(self.tournament.entries) >= MOST_ENTRIES:
            raise RefusalError("full", f"a tournament takes at most {MOST_ENTRIES} players")
        number = 1 + max((one.number for one in self.tournament.entries), default=0)
        row = {
            "tournament": self.tournament.code,
            "number": number,
            "player": player,
            "name": name,
            "status": "in",
        }
        self.connection.execute(insert(entries).values(row))
        return number

    def set_status(self, number: int, status: EntryStatus) -> None:
        """Someone who goes out forfeits any game that they are in."""
        self._change_entry(number, status=status)
        if status != "in":
            seats = self.tournament.open_seat(number)
            self._at_tables({code: table_commands.Forfeit(seat) for code, seat in seats.items()})

    def rename(self, number: int, name: str) -> None:
        self._change_entry(number, name=name)
        seats = self.tournament.open_seat(number)
        self._at_tables({code: table_commands.Rename(seat, name) for code, seat in seats.items()})

    def offer_entry(self, number: int, secret: str) -> None:
        self._change_entry(
            number, transfer_hash=hash_token(secret), transfer_expires=time.time() + LINK_SECONDS
        )

    def claim_entry(self, secret: str, who: Identity) -> int:
        """Give an entry, and its seat in an open game, to another player. A repeat changes nothing."""
        is_offered = (entries.c.transfer_hash == hash_token(secret)) & (
            entries.c.tournament == self.tournament.code
        )
        row = self.connection.execute(select(entries).where(is_offered)).first()
        own = self.tournament.entry_of(who.ids)
        if row and own and own.number == row.number:
            return own.number
        if row is None or row.transfer_expires < time.time():
            raise BadLinkError
        if own and self.tournament.has_been_paired(own.number):
            if own.status != "withdrawn":
                raise RefusalError(
                    "entered", "this device plays another entry, which the organiser must withdraw first"
                )
            self._change_entry(own.number, player=None)
        elif own:  # They had entered a second time, before they asked the organiser.
            self.connection.execute(delete(entries).where(store.is_entry(self.tournament, own.number)))
        self._change_entry(row.number, player=who.player, transfer_expires=0.0)
        seats = self.tournament.open_seat(row.number)
        self._at_tables({code: table_commands.HandOver(seat, who.player) for code, seat in seats.items()})
        return int(row.number)

    def offer_role(self, secret: str) -> None:
        offer = {"transfer_hash": hash_token(secret), "transfer_expires": time.time() + LINK_SECONDS}
        store.change(self.connection, self.tournament.code, **offer)

    def claim_role(self, secret: str, token: str) -> None:
        """Make a token the organiser's, which ends the old one and the links that it has made."""
        if store.is_organiser(self.tournament, token):  # The request was repeated.
            return
        row = tournaments.c
        is_offered = (row.transfer_hash == hash_token(secret)) & (row.transfer_expires > time.time())
        claim = update(tournaments).where((row.code == self.tournament.code) & is_offered)
        if not self.connection.execute(
            claim.values(token_hash=hash_token(token), transfer_hash=None)
        ).rowcount:
            raise BadLinkError
        own_entries = entries.c.tournament == self.tournament.code
        self.connection.execute(update(entries).where(own_entries).values(transfer_expires=0.0))

    def configure(self, paused: bool | None, is_open: bool | None, rounds: int | None) -> None:
        if rounds is not None and rounds < self.tournament.round:
            raise RefusalError("stale", f"round {self.tournament.round} has already begun")
        values = {"paused": paused, "open": is_open, "rounds": rounds}
        if given := {name: value for name, value in values.items() if value is not None}:
            store.change(self.connection, self.tournament.code, **given)
        if paused is not None:
            self._at_tables(
                dict.fromkeys(self.tournament.open_tables, table_commands.SetPaused(paused, self.now))
            )

    def set_places(self, code: str, places: list[int] | None) -> None:
        """Give a table its places, which ends its game if that is open. With ``None``, the game's own count again."""
        if (meeting := next((one for one in self.tournament.meetings if one.code == code), None)) is None:
            raise RefusalError("no_table", "this tournament has no table with that code")
        if places is None and meeting.aborted:
            raise RefusalError("illegal", "that game has no result of its own to go back to")
        if places is not None:
            if len(places) != len(meeting.entries):
                raise RefusalError("malformed", f"places: that table has {len(meeting.entries)} seats")
            self._at_tables({code: table_commands.Stop()})
        given = list(places_by([-place for place in places])) if places else []
        is_its = (pairings.c.tournament == self.tournament.code) & (pairings.c.code == code)
        self.connection.execute(update(pairings).where(is_its).values(places=given))

    def start_round(self, number: int | None, most_tables: int) -> None:
        """Pair the next round, and deal. If the round with that ``number`` has begun already, nothing is done."""
        tournament, following = self.tournament, self.tournament.round + 1
        if number is not None and number < following:
            return
        tournament.check_not_over()
        if tournament.open_tables or number not in (None, following):
            raise RefusalError(
                "round_open", f"round {tournament.round} still has games; wait for them, or settle them"
            )
        by_player = {
            one.player: one for one in reversed(tournament.entries) if one.status == "in" and one.player
        }
        for entry in tournament.entries:
            if entry.status == "in" and by_player.get(entry.player or "", entry) != entry:
                self._change_entry(entry.number, status="withdrawn")  # See `Tournament.entry_of`.
        entrants = [
            swiss.Entrant(one.entry.number, float(one.points), one.games, one.byes)
            for one in tournament.standings()
            if by_player.get(one.entry.player or "") == one.entry
        ]
        if len(entrants) < 2:
            raise RefusalError("too_few", "a round needs two players")
        rng = random.Random()
        paired = swiss.pair(
            entrants, [one.entries for one in tournament.meetings], tournament.table_size, rng
        )
        seatings = [rng.sample(table, len(table)) for table in paired.tables]
        rows: list[dict[str, object]] = [
            {"code": self._add_table(seating), "entries": seating} for seating in seatings
        ]
        rows += [{"code": None, "entries": [paired.bye]}] if paired.bye else []
        check_table_limit(self.connection, most_tables)
        place = {"tournament": tournament.code, "round": following}
        self.connection.execute(
            insert(pairings), [row | place | {"number": n} for n, row in enumerate(rows, 1)]
        )
        store.change(self.connection, tournament.code, round=following, paused=False)

    def _add_table(self, seating: list[int]) -> str:
        tournament = self.tournament
        kind, seated = GAMES[tournament.rules.GAME], map(tournament.entry, seating)
        table = Table(
            "",
            kind,
            tournament.rules,
            tournament.clock,
            "forfeit",
            origin="tournament",
            tournament=tournament.code,
        )
        add_fixed_table(
            self.connection,
            self.tables,
            table,
            [Member(0, one.name, player=one.player) for one in seated],
            self.now,
        )
        return table.code
