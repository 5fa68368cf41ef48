"""Servers are killed under load, while the players send again what was not answered.

TILESLEUTH_KILLS=50 makes the full run.
"""

import asyncio
import os
import random
import re
from contextlib import ExitStack

import httpx
import pytest

from benchmarks.load.players import Player, Tally, seat_players
from benchmarks.load.processes import UNLIMITED, ServerProcess
from tests.server.harness import PATIENCE, on_postgresql
from tilesleuth import read_record
from tilesleuth.server.players import counting, moderation

KILLS = int(os.environ.get("TILESLEUTH_KILLS", "3"))


class Quitter(Player):
    """Resigns instead of making its fourth move."""

    COMMAND = "resign"
    has_quit = False

    def _go_on(self):
        if self._state.get("legal") and len(self.acknowledged) >= 3 and not self.has_quit:
            self.has_quit = True
            self._send({"type": self.COMMAND, "number": 1})
        else:
            super()._go_on()


class Voter(Quitter):
    """Votes to abort instead, and then waits for the others to do the same."""

    COMMAND = "abort"

    def _go_on(self):
        if not (self.has_quit and self._state["status"] == "playing"):
            super()._go_on()


TABLES = [
    {"game": "davinci", "people": 3, "player": Quitter, "absence": "wait", "clock": 3600},
    {"game": "code777", "rules": "target=9", "people": 3, "player": Voter, "absence": "forfeit"},
    {"game": "davinci"},
    {"game": "davinci", "rated": True, "absence": "wait"},
    {"game": "davinci", "rated": True, "people": 3, "player": Quitter},
    {"game": "davinci", "bots": ["easy"], "rated": True},
    {"game": "code777", "rules": "target=1", "people": 3},
    {"game": "code777", "rules": "target=1", "bots": ["easy"]},
] * 3
AS_MOVE = {
    "draws (.).*": r"draw \1",
    "places (.*)": r"place \1",
    r"guesses (.*) \w+": r"guess \1",
    "stops": "stop",
    r"reveals (\d+).*": r"reveal \1",
}


def moves_in(record, seat):
    """A seat's moves, by the record. In Code 777 there is one for each card."""
    moves = []
    for line in map(str, record.events):
        own = line.removeprefix(f"P{seat + 1} ")
        if " answers " in line:
            moves.append("pass")
        elif own.startswith("calls"):
            moves[-1] = f"call {own[6:11]}"
        else:
            moves += [
                found.expand(move) for event, move in AS_MOVE.items() if (found := re.fullmatch(event, own))
            ]
    return moves


def check_game(record, results, players):
    assert record.over
    (outcome,) = [result["outcome"] for result in results]
    assert (outcome["winner"], outcome["reason"]) == (record.winner, record.outcome.reason)
    quitters = {player.seat for player in players if getattr(player, "has_quit", False)}
    resigned = [event.seat for event in record.events if " resigns" in str(event)]
    assert sorted(resigned) == (sorted(quitters) if type(players[0]) is Quitter else [])
    assert (outcome["reason"] == "aborted") == (type(players[0]) is Voter)
    for player in players:
        seat = player.seat
        assert player.shown == list(map(str, record.view(seat).events))
        stored = moves_in(record, seat)
        if type(player) is Voter:  # Nobody chose on the last card.
            stored.pop()
        elif record.game == "code777" and stored[-1] == "pass":  # a call after the winner's is never opened
            stored[-1] = player.acknowledged[-1]
        assert stored == player.acknowledged


def check_player(profile, rated):
    """Each rated game has counted once, and has begun from the rating with which another one ended."""
    seats = [(one, result) for result in rated for one in result["players"] if one["player"] == profile["id"]]
    rating = profile["ratings"]["davinci"]
    assert 0 < len(seats) == rating["games"] == profile["played"]
    assert sum(one["wins"] + one["ties"] + one["losses"] for one in profile["rivals"]) == sum(
        len(result["players"]) - 1 for _, result in seats
    )
    befores, afters = ([seat["rating"][when] for seat, _ in seats] for when in ("before", "after"))
    assert sorted([*befores, rating["rating"]]) == sorted([1500, *afters])


def check_ratings_follow_from_results(database):
    with moderation.transaction(database, writes=False) as connection:
        found = counting.recount(connection, repair=False)
    assert (found.results > 0, found.ratings, found.different) == (True, 4, 0)


async def play_through(urls, faults):
    """Each of ``faults`` strikes after a random number of further moves. Gives the finished games' players."""
    tally, rng, games, striking = Tally(), random.Random(0), [], True

    async def keep_playing(wish):
        while striking:
            # The same few players sit at all the rated tables, so that their results come at the same time.
            tokens = rng.sample([one["token"] for one in accounts], 3) if wish.get("rated") else [None] * 3
            players = await seat_players(http, urls, tally, tokens=tokens, **wish)
            await asyncio.gather(*(player.play() for player in players))
            games.append(players)

    async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE) as http, asyncio.TaskGroup() as group:
        accounts = [(await http.post(f"{urls[0]}/api/players", json={})).json() for _ in range(4)]
        tables = [group.create_task(keep_playing(wish)) for wish in TABLES]
        for fault in faults:
            due = len(tally.waits) + rng.randrange(20, 300)
            async with asyncio.timeout(2 * PATIENCE):
                while len(tally.waits) < due:
                    await asyncio.sleep(0.005)
            await asyncio.to_thread(fault)
        striking = False
        await asyncio.wait_for(asyncio.gather(*tables), 2 * PATIENCE)
        rated = []
        for players in games:
            path = f"{urls[0]}/api/tables/{players[0].code}/games"
            record, results = await http.get(f"{path}/1/record"), await http.get(path)
            check_game(read_record(record.content), results.json()["games"], players)
            rated += [result for result in results.json()["games"] if result["rated"]]
        for account in accounts:
            check_player((await http.get(f"{urls[0]}/api/players/{account['id']}")).json(), rated)
    print(f"{len(faults)} faults, {len(games)} games, {len(tally.waits)} moves, {tally.resent} sent again")
    assert tally.resent
    assert {type(players[0]) for players in games} == {Player, Quitter, Voter}
    return games


@pytest.fixture
def start(database, tmp_path):
    """Starts server processes. Their log must hold no traceback, and nothing that looks like a token or a tile."""
    with (tmp_path / "log").open("w") as log, ExitStack() as servers:
        options = *UNLIMITED, "--pace", "0", "--grace", "3600", "--log-level", "info"
        yield lambda: servers.enter_context(ServerProcess(database, *options, log=log))
    assert (
        re.findall(
            r".*(?:Traceback|File |[\w-]{32}|\b[BW]\d|[a-z]{3}[1-7]\b).*", (tmp_path / "log").read_text()
        )
        == []
    )


def restarting(server):
    return lambda: server.kill() or server.start()


def test_one_process_on_sqlite(start, database):
    server = start()
    assert asyncio.run(play_through([server.url], [restarting(server)] * KILLS))
    check_ratings_follow_from_results(database)


@pytest.mark.slow
@on_postgresql
def test_two_processes_and_postgresql_itself(start, postgres, database):
    servers = start(), start()
    faults = [restarting(servers[kill % 2]) for kill in range(KILLS)]
    for place in range(1, KILLS, 10):
        faults.insert(place, lambda: postgres.crash() or postgres.start())
    assert asyncio.run(play_through([server.url for server in servers], faults))
    check_ratings_follow_from_results(database)
